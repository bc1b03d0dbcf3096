/** What one receipt means for the wallet (spec/wallet.md, "The state of a deal" and "Listing"). */
import { last } from "../formats/builtins";
import { dealName } from "../formats/messages";
import type { DealId, EndedState, Lock, ReceiptStart, SentMove, Update } from "../formats/messages";
import type { Follower } from "../protocol/follow";
import { holdsOwn, type Randomness } from "../protocol/own-commitment";

export type DealState = "open" | EndedState;

/** What a line of a receipt tells of a deal. One that is `inherited` is under the first line's `unfinished`. */
export type Change = DealId &
  ({ kind: "state"; state: DealState } | { kind: "listed" | "answered" | "inherited" });

interface Running {
  lock: Lock;
  /** Null unless the device takes part. */
  state: DealState | null;
  /** What it lists by a line, by `dealName`. */
  lists: Map<string, DealId>;
  moved: boolean;
}

/** Takes a receipt's lines up to its first failure, each once it has been checked. */
export class Standing {
  /** The last deal that the device took part in, until it sees a deal of its seat close at the game's end. */
  unfinished: number | null = null;
  private running: Running | null = null;
  private readonly match: string;
  private readonly seat: number;
  /** The first line's deals, until a deal that names the seat has ended. */
  private inherited: DealId[];
  /** This receipt's aborted deals, until a retry answers them. */
  private aborted: DealId[] = [];

  constructor(
    { update, unfinished }: ReceiptStart,
    private readonly randomness: Randomness,
  ) {
    this.match = update.match;
    this.seat = update.seat;
    this.inherited = unfinished;
  }

  /** Whether the device takes part in a deal whose end it has not seen. */
  get inMidDeal(): boolean {
    return !!this.running?.state;
  }

  /** Those of these deals that the deal in progress has still to list. */
  unlisted(deals: readonly DealId[]): DealId[] {
    const { lock, lists } = this.running!;
    const covered = ({ match, deal }: DealId) =>
      match === this.match && (deal === lock.deal || (lock.retry && deal < lock.deal));
    return deals.filter((other) => !covered(other) && !lists.has(dealName(other)));
  }

  listed(deals: readonly DealId[]): Change[] {
    for (const other of deals) this.running?.lists.set(dealName(other), other);
    return deals.map((other) => ({ ...other, kind: "listed" }));
  }

  saved({ action }: SentMove, follower: Follower): Change[] {
    return follower.offers.some(({ name, leaves }) => leaves && name === action) ? this.settle("left") : [];
  }

  /** The device has saved what may let the others know a card. */
  takePart(): Change[] {
    if (!this.running || this.running.state) return [];
    const { deal } = this.running.lock;
    this.running.state = "open";
    this.unfinished = deal;
    return [{ match: this.match, deal, kind: "state", state: "open" }];
  }

  updated({ entry }: Update, { replay }: Follower): Change[] {
    if (entry.type === "lock" && entry.batch === 1) {
      const inherited = entry.seats.includes(this.seat) ? this.inherited : [];
      const lists = new Map(inherited.map((other) => [dealName(other), other]));
      this.running = { lock: entry, state: null, lists, moved: false };
    }
    const running = this.running!;
    const own = { match: this.match, deal: running.lock.deal };
    const sealed = ({ commitments, hash }: (typeof replay.batches)[number]) =>
      holdsOwn(commitments ?? [], hash, this.seat, this.randomness);
    if (entry.type === "seal" && sealed(last(replay.batches)!)) return this.takePart();
    if (entry.type === "move" && entry.seat === this.seat) running.moved ||= !entry.auto;
    if (!replay.ending) return [];

    const { aborted, calledOff } = replay.ending;
    const named = !calledOff && running.lock.seats.includes(this.seat);
    if (named) this.inherited = [];
    const changes = this.settle(
      aborted ? "aborted" : replay.table?.forcedOut.has(this.seat) || !running.moved ? "cut-short" : "closed",
    );
    this.running = null;
    if (running.state === "aborted") this.aborted.push(own);
    if (aborted || calledOff) return changes;
    if (named) this.unfinished = null;
    const contributed = replay.shares
      ? running.state
      : replay.batches.some(
          (batch) => sealed(batch) && batch.reveals?.some(({ seat }) => seat === this.seat),
        );
    if (!contributed) return changes;
    const answered = [...running.lists.values(), ...(running.lock.retry ? this.aborted.splice(0) : [])];
    return [...changes, ...answered.map((other): Change => ({ ...other, kind: "answered" }))];
  }

  private settle(state: EndedState): Change[] {
    if (this.running?.state !== "open") return [];
    this.running.state = state;
    return [{ match: this.match, deal: this.running.lock.deal, kind: "state", state }];
  }
}
