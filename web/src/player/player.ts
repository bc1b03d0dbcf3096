/** Drives one seat: it receives and saves updates, tells the app, and has the sender answer them. */
import { sentMove, type SentMove, type Update } from "../formats/messages";
import * as is from "../formats/shape";
import { verifyHeld, type Report } from "../verifier";
import { checked, type Move, type Player, type PlayerOptions } from "./api";
import { asPlayerError, PlayerError } from "./errors";
import { Journal } from "./journal";
import type { Ledger } from "./ledger";
import { listen } from "./notices";
import { backoff, pause } from "./pause";
import { checkPins, copy, objection, pinFor, sift } from "./pins";
import { callApp, randomBytesOf, timersOf, type Timers } from "./platform";
import { receiptText } from "./receipts";
import { Reporter, TWO_HISTORIES } from "./reporter";
import { Sender } from "./sender";
import type { Store } from "./shelf";
import { controller, throwIfAborted } from "./signal";
import { openStore } from "./store";
import { savedAt } from "./times";
import type { Delivery } from "./transport";
import { viewOf } from "./view";

/** A follower's receipt stops with the deal that it follows, since the device has no part in the next. */
function untilDealEnds(updates: Update[], next: number): Update[] {
  const end = updates.find(({ index, entry }) => index >= next && ["close", "abort"].includes(entry.type));
  return updates.filter(({ index }) => index <= (end?.index ?? Infinity));
}

export class Seat implements Player {
  private readonly store: Store;
  private readonly journal: Journal;
  private readonly sender: Sender;
  private readonly timers: Timers;
  private readonly closing = controller();
  private readonly signal = this.closing.signal;
  /** Aborts when there is nothing more to follow. */
  private readonly receiving = controller();
  /** Aborts to cut short the pause or the request that is under way. */
  private round = controller();
  /** A later match has taken this one's place in a sitting. */
  private superseded = false;
  /** Is there from then until the dealer has answered a request that was made afterwards. */
  private onAnswer?: () => void;
  private running?: Promise<void>;
  private reporter?: Reporter;
  private stopListening?: () => void;
  /** The blind deal in which the user left, and which the others cannot finish without the device. */
  private leftIn?: number;
  private shown = 0;
  private failureShown = false;

  /** At a table that the user has not `joined`, it only follows. */
  constructor(
    private readonly options: PlayerOptions,
    private joined: boolean,
  ) {
    this.store = openStore(options);
    this.timers = timersOf(options);
    this.journal = new Journal(this.store, options);
    this.sender = new Sender({
      options,
      journal: this.journal,
      timers: this.timers,
      signal: this.signal,
      takesPart: () => this.joined && this.maySend,
      isNeeded: () => (this.joined || this.finishing) && this.maySend,
      holdsShares: () => this.holdsShares(),
      announce: () => this.announce(),
      complain: (error) => this.complain(error),
    });
    this.receiving.signal.addEventListener("abort", () => this.round.abort());
  }

  get ledger(): Ledger {
    return this.journal.ledger;
  }

  get provisional(): boolean {
    return !!this.reporter?.provisional;
  }

  /** Replays the saved receipt. */
  async read(): Promise<void> {
    await this.journal.refresh();
    if (this.unpinned) throw this.unpinned;
  }

  async open(): Promise<void> {
    await this.read();
    this.start();
  }

  /**
   * Goes on from what was read, and reports on the last `past` deals that have ended already. With `punctual`, the match
   * has only just begun, so its first updates are not late.
   */
  start({ past = this.joined ? 1 : 0, punctual = false } = {}): void {
    if (this.signal.aborted) return;
    this.reporter = new Reporter(past, {
      id: this.options,
      store: this.store,
      timers: this.timers,
      signal: this.signal,
      ledger: () => this.ledger,
      fetch: (deal, signal) => this.bundle(deal, signal),
      judge: (deal, bundle) => this.judge(deal, bundle),
      report: (deal, report) => this.call(() => this.options.onReport?.(deal, report)),
      complain: (error) => this.complain(error),
    });
    this.stopListening = listen(this.store.name, this.options, () => void this.review());
    // Callbacks wait until `joinMatch` has returned, so that they can use the player.
    this.running = new Promise<void>((resolve) => this.timers.setTimeout(resolve, 0)).then(() =>
      this.run(punctual),
    );
  }

  /** Gives the reports that are due after what other tables have saved in this receipt. */
  async review(): Promise<void> {
    if (this.signal.aborted) return;
    await this.refresh();
    this.announce();
    await this.reporter?.idle;
  }

  /**
   * Sends nothing more, and asks at once for what is logged. The user still sees the table until `leave`. It resolves
   * when the dealer has answered, or there is no need to ask.
   */
  supersede(): Promise<void> {
    this.superseded = true;
    this.sender.stop();
    if (this.receiving.signal.aborted) return Promise.resolve();
    const { round } = this;
    this.round = controller();
    round.abort();
    return new Promise((resolve) => {
      this.onAnswer = resolve;
      this.receiving.signal.addEventListener("abort", () => resolve());
    });
  }

  /** Resolves when no verdict is owed, or the seat is closed. */
  async judged(): Promise<void> {
    await this.reporter?.done();
  }

  /** Resolves when there is nothing more to follow. */
  async finished(): Promise<void> {
    await this.running;
  }

  async recordMove({ action, cards = [], args = {} }: Move): Promise<SentMove> {
    const deal = this.ledger.runningDeal;
    if (this.signal.aborted) throw new PlayerError("bad-call", "the player is closed");
    if (!this.joined) throw new PlayerError("bad-call", "the player has left the table");
    if (this.superseded) throw new PlayerError("bad-call", "the table has gone on to another match");
    if (deal === null) throw new PlayerError("bad-call", "no deal is being played");
    // The index is what this tab has shown, so the dealer refuses a move that another tab has made already.
    const fields = { type: "move", match: this.options.match, deal, index: this.shown, action };
    return this.sender.record(checked(sentMove, { ...fields, cards: [...cards], args: { ...args } }, "move"));
  }

  releaseShares(): void {
    const { signal } = this.round;
    if (!this.ledger.duties) return;
    this.sender
      .act(signal)
      .catch((error) => signal.aborted || this.complain(asPlayerError("transport", error)));
  }

  async verifyDeal(deal: number): Promise<Report> {
    if (!this.ledger.ended.includes(deal)) throw new PlayerError("bad-call", `deal ${deal} has not ended`);
    return this.judge(deal, await this.bundle(deal));
  }

  async exportReceipt(): Promise<string> {
    await this.refresh();
    return receiptText(this.ledger.lines);
  }

  fetchBundle(): Promise<string> {
    return this.bundle(undefined);
  }

  async leave(): Promise<void> {
    const { duties, runningDeal } = this.ledger;
    if (this.joined && duties?.active && duties.secrets.size > 0) this.leftIn = runningDeal!;
    this.joined = false;
    this.sender.stop();
    await this.refresh();
    if (this.finishing) this.releaseShares();
    if (!this.awaitsEnd) this.receiving.abort();
    await this.running;
    await this.reporter?.idle;
  }

  async close(): Promise<void> {
    this.closing.abort();
    this.receiving.abort();
    this.sender.stop();
    this.stopListening?.();
  }

  /** A tab that pinned nothing may have started the receipt, before this one was opened or since. */
  private get unpinned(): PlayerError | undefined {
    const other = this.ledger.header && objection(this.options, this.ledger.header);
    return other
      ? new PlayerError("bad-call", `this match's saved receipt has ${other} than the pinned one`)
      : undefined;
  }

  /** If storage has failed, the lines in memory may be the only copy left, so the caller goes on with those. */
  private refresh(): Promise<void> {
    return this.journal.refresh().catch((error) => this.complain(error));
  }

  private async judge(deal: number, bundle: string): Promise<Report> {
    await this.refresh();
    const time = await savedAt(this.store, this.options, deal);
    const pins = { dealerKey: pinFor(this.options, this.ledger.header), gameHash: this.options.gameHash };
    try {
      const report = verifyHeld(bundle, this.ledger.held, deal, pins);
      // The verifier sees one receipt, so it passes a deal that the dealer chose from two logs.
      const { fork } = this.journal;
      if (fork && report.verdict === "verified") throw new PlayerError("dealer-failed", fork);
      return time ? { ...report, deals: report.deals.map((each) => ({ ...each, savedAt: time })) } : report;
    } catch (error) {
      throw asPlayerError("bad-bundle", error);
    }
  }

  private async bundle(deal: number | undefined, signal = this.signal): Promise<string> {
    try {
      return await this.options.transport.bundle(deal, signal);
    } catch (error) {
      throw asPlayerError("transport", error);
    }
  }

  /** A superseded match's last deal is followed even if the device has no part in it, so that it gets its report. */
  private get awaitsEnd(): boolean {
    const { inMidDeal, runningDeal, failure } = this.ledger;
    return inMidDeal || this.finishing || (this.superseded && runningDeal !== null && !failure);
  }

  private async run(caughtUp: boolean): Promise<void> {
    for (let idle = 0; ;) {
      this.announce();
      const { signal } = this.round;
      const { onAnswer } = this;
      const watching = this.joined && (!this.superseded || onAnswer);
      if (signal.aborted || !(watching || this.awaitsEnd)) return this.receiving.abort();
      if (idle > 0) await pause(backoff(idle), signal, this.timers);
      const start = this.ledger.updates.length;
      const asked = Date.now();
      try {
        throwIfAborted(signal);
        const { updates, late } = await this.options.transport.receive(start, caughtUp && !onAnswer, signal);
        throwIfAborted(signal);
        const complete = await this.accept({ updates, late: late || !caughtUp });
        if (this.unpinned) throw this.unpinned;
        onAnswer?.();
        if (onAnswer) this.onAnswer = undefined;
        if (complete) await this.sender.act(this.round.signal);
        // Only a transport that keeps answering at once with nothing of use is slowed down.
        const waited = updates.length === 0 && (!caughtUp || !!onAnswer || Date.now() - asked > 1000);
        idle = this.ledger.updates.length > start || waited ? 0 : idle + 1;
        caughtUp = true;
      } catch (error) {
        idle = signal.aborted ? 0 : idle + 1;
        if (signal.aborted) continue;
        this.complain(asPlayerError("transport", error));
        caughtUp = false;
      }
    }
  }

  /** Saves a delivery, and says whether it had no gap. */
  private async accept({ updates, late }: Delivery): Promise<boolean> {
    const { genuine, key } = sift(this.options, this.ledger.header, updates, (cause) =>
      this.complain(new PlayerError("ignored-update", cause)),
    );
    const [first] = genuine;
    if (!this.ledger.header && first?.index === 0 && key) {
      await this.journal.save(() =>
        this.ledger.header || !this.joined
          ? []
          : [{ format: "fairdeal-receipt", version: 1, unfinished: [], update: first }],
      );
    }
    await this.journal.save(() => {
      const { ledger } = this;
      // Another tab may have started the receipt meanwhile, and then its key is the one that counts.
      if (ledger.header?.dealer_key !== key) return [];
      if (this.joined) return ledger.unsaved(genuine, late);
      return this.awaitsEnd ? ledger.unsaved(untilDealEnds(genuine, ledger.updates.length), late) : [];
    });
    return genuine.every(({ index }) => index < this.ledger.updates.length);
  }

  private get maySend(): boolean {
    return !this.superseded && !this.signal.aborted && !this.journal.fork && !this.unpinned;
  }

  private get finishing(): boolean {
    return this.leftIn === this.ledger.runningDeal && !!this.ledger.duties;
  }

  /** A callback that throws holds the shares too, since giving them cannot be undone. */
  private holdsShares(): boolean {
    const { holdShares } = this.options;
    const { duties } = this.ledger;
    if (!holdShares || !duties || !this.joined) return false;
    let held = true;
    this.call(() => (held = holdShares(viewOf(duties.follower, duties))));
    return held;
  }

  /** Passes on what has been saved since the last call, by this tab or another. */
  private announce(): void {
    if (this.unpinned) return;
    const { updates, follower, duties } = this.ledger;
    const { fork } = this.journal;
    const failure = this.ledger.failure ?? fork;
    const before = this.shown;
    while (this.joined && !fork && this.shown < this.ledger.sound) {
      const update = copy(updates[this.shown++]);
      this.call(() => this.options.onUpdate?.(update));
    }
    if (follower && this.joined && this.shown > before)
      this.call(() => this.options.onView?.(viewOf(follower, duties)));
    if (failure && !this.failureShown) {
      this.failureShown = true;
      this.condemn();
      this.complain(new PlayerError("dealer-failed", failure));
    }
    if (!this.signal.aborted) this.reporter?.update();
  }

  /** It comes before `onError`, so that a tally which is read there has the failure. */
  private condemn(): void {
    const { failedDeal, failure, runningDeal } = this.ledger;
    if (failedDeal) void this.reporter?.condemn(failedDeal.deal, failedDeal.code);
    else if (!failure && runningDeal !== null) void this.reporter?.condemn(runningDeal, TWO_HISTORIES);
  }

  private complain(error: PlayerError): void {
    this.call(() => this.options.onError(error));
  }

  private call(callback: () => void): void {
    if (!this.signal.aborted) callApp(callback);
  }
}

/**
 * Takes a seat in a match, or takes it again after a reload, and plays its part in each shuffle until it is
 * left or closed. Call it only for a table that the user chose and sees. No callback runs before this resolves.
 * It rejects if the wallet cannot be opened, or there is no source of randomness.
 */
export async function joinMatch(options: PlayerOptions): Promise<Player> {
  checked(is.hex(16), options.match, "match");
  checked(is.integer(0, 9), options.seat, "seat");
  checkPins(options);
  const seat = new Seat({ ...options, randomBytes: randomBytesOf(options) }, true);
  await seat.open();
  return seat;
}
