/** Reports on each deal as it ends, and again when another deal's end changes what is found. */
import type { Report } from "../verifier";
import type { PlayerError } from "./errors";
import type { Ledger } from "./ledger";

interface Hooks {
  fetch(deal: number): Promise<string>;
  judge(deal: number, bundle: string): Promise<Report>;
  report(deal: number, report: Report): void;
  complain(error: PlayerError): void;
}

const gist = ({ verdict, findings }: Report) =>
  [verdict, ...[...new Set(findings.map(({ code }) => code))].sort()].join();

export class Reporter {
  /** Resolves when every report that is due so far has been given. */
  idle: Promise<void> = Promise.resolve();
  private ended: number;
  private revised: number;
  private readonly given = new Map<number, string>();
  /** The bundles of deals that wait for another deal, so that a better verdict does not depend on the dealer. */
  private readonly waiting = new Map<number, string>();

  /** Of the deals that have ended already, it reports on the last `past`. */
  constructor(
    ledger: Ledger,
    past: number,
    private readonly hooks: Hooks,
  ) {
    this.ended = Math.max(ledger.ended.length - past, 0);
    this.revised = ledger.revised.length;
  }

  /** Whether a report may still change, when a deal at another table ends. */
  get provisional(): boolean {
    return this.waiting.size > 0;
  }

  /** Looks at what the ledger has taken since the last call. */
  update({ ended, revised, runningDeal }: Ledger): void {
    const deals = new Set([...revised.slice(this.revised), ...ended.slice(this.ended)]);
    [this.ended, this.revised] = [ended.length, revised.length];
    for (const deal of deals) {
      if (deal === runningDeal && !ended.includes(deal, -1)) continue;
      this.idle = this.idle.then(() => this.give(deal)).catch(this.hooks.complain);
    }
  }

  private async give(deal: number): Promise<void> {
    const bundle = this.waiting.get(deal) ?? (await this.hooks.fetch(deal));
    const report = await this.hooks.judge(deal, bundle);
    if (report.findings.some(({ code }) => code === "other-deal-open")) this.waiting.set(deal, bundle);
    else this.waiting.delete(deal);
    if (this.given.get(deal) === gist(report)) return;
    this.given.set(deal, gist(report));
    this.hooks.report(deal, report);
  }
}
