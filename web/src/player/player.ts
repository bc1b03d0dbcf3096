/** Drives one seat: it receives, saves, and only then sends. */
import { updateIsSigned } from "../formats/hashes";
import {
  sentMove,
  update as updateShape,
  type Header,
  type SentMove,
  type Update,
} from "../formats/messages";
import * as is from "../formats/shape";
import { gameHashOf, openMatch } from "../protocol/match";
import { verifyHeld, type Report } from "../verifier";
import { asPlayerError, PlayerError } from "./errors";
import { Journal } from "./journal";
import type { Ledger } from "./ledger";
import { listen } from "./notices";
import { backoff, pause } from "./pause";
import { callApp, drawSecret, randomBytesOf, timersOf } from "./platform";
import type { RandomBytes, TimerOptions, Timers } from "./platform";
import { receiptText } from "./receipts";
import { Reporter, TWO_HISTORIES } from "./reporter";
import type { Store } from "./shelf";
import { controller, throwIfAborted, unlessAborted, type Controller } from "./signal";
import { openStore, type StorageOptions } from "./store";
import { savedAt } from "./times";
import type { ContributionMessage, Delivery, Transport } from "./transport";
import { viewOf, type DealView } from "./view";

export interface PlayerOptions extends StorageOptions, TimerOptions {
  match: string;
  seat: number;
  transport: Transport;
  /** The source of the seat's randomness. It is `crypto.getRandomValues` by default. */
  randomBytes?: RandomBytes;
  /** The operator's published key, or a list of them. Without it, the key in the match's header is taken on trust. */
  dealerKey?: string | readonly string[];
  /** The hash of the definition that the user expects. The player takes no part in a match of any other game. */
  gameHash?: string;
  /** Gets each update once it is saved and checked, in order. After a reload it starts again from the header. */
  onUpdate?: (update: Update) => void;
  /** Gets the latest deal as the seat sees it, each time that `onUpdate` has had all the updates at hand. */
  onView?: (view: DealView) => void;
  /**
   * Gets the report on each deal as it ends, and after a reload on the last one that had ended. It gets a deal's
   * report again when the end of a deal at another table changes it. A deal whose bundle did not come is tried again
   * until it has a report, even after a reload, so reports may come out of order.
   */
  onReport?: (deal: number, report: Report) => void;
  /** Gets whatever goes wrong in the background. Show it: the user may not be taking part in the shuffle. */
  onError: (error: PlayerError) => void;
}

export interface Move {
  action: string;
  /** Faces, hidden ones too. */
  cards?: readonly string[];
  args?: Readonly<Record<string, number | string>>;
}

export interface Player {
  /**
   * Saves a move that the user made, and gives the message for the game server to forward unchanged. If the dealer
   * refuses it, as when a fresh draw came first, nothing is harmed: record it again once the game offers it again.
   */
  recordMove(move: Move): Promise<SentMove>;
  /** Fetches a deal's bundle and checks it against the receipt, as is done when the deal ends. */
  verifyDeal(deal: number): Promise<Report>;
  /** The receipt as JSON Lines. It holds the seat's hidden cards and randomness, so keep it private during a deal. */
  exportReceipt(): Promise<string>;
  /** The seat's bundle for all deals that have ended, as the dealer gives it. */
  fetchBundle(): Promise<string>;
  /**
   * Leaves the table: nothing more is sent or passed to `onUpdate`. A deal that the device takes part in is followed
   * to its end, and then this resolves. Reports and errors keep coming until `close`.
   */
  leave(): Promise<void>;
  /** Stops at once. The receipt stays saved, and `catchUp` can follow a deal that had not ended. */
  close(): Promise<void>;
}

export function checked<T>(shape: is.Shape<T>, value: unknown, name: string): T {
  try {
    return shape(value, name);
  } catch (error) {
    throw new PlayerError("bad-call", error);
  }
}

const pinnedKeys = ({ dealerKey = [] }: PlayerOptions) =>
  typeof dealerKey === "string" ? [dealerKey] : dealerKey;

const copy = <T>(json: T): T => JSON.parse(JSON.stringify(json));

/** A follower's receipt stops with the deal that it follows, since the device has no part in the next. */
function untilDealEnds(updates: Update[], next: number): Update[] {
  const end = updates.find(({ index, entry }) => index >= next && ["close", "abort"].includes(entry.type));
  return updates.filter(({ index }) => index <= (end?.index ?? Infinity));
}

export class Seat implements Player {
  private readonly store: Store;
  private readonly journal: Journal;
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
  /** The message that is on its way or has arrived, and the means to stop repeating it. */
  private sending?: { text: string; stale: Controller };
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
    this.sending?.stale.abort();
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
    const move = checked(sentMove, { ...fields, cards: [...cards], args: { ...args } }, "move");
    await this.journal.save(() => {
      if (this.ledger.runningDeal !== deal) throw new PlayerError("bad-call", "the deal has ended");
      return [move];
    });
    return move;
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
    this.joined = false;
    this.sending?.stale.abort();
    await this.refresh();
    if (!this.awaitsEnd) this.receiving.abort();
    await this.running;
    await this.reporter?.idle;
  }

  async close(): Promise<void> {
    this.closing.abort();
    this.receiving.abort();
    this.sending?.stale.abort();
    this.stopListening?.();
  }

  /** The pinned key to hold a header to. Of a list, it is the one that the header names, if that is in it. */
  private pinFor(header: Header | undefined): string | undefined {
    const keys = pinnedKeys(this.options);
    return keys.find((key) => key === header?.dealer_key) ?? keys[0];
  }

  /** What is wrong with a header, given the user's pins. */
  private objection(header: Header): string | undefined {
    const { gameHash } = this.options;
    if (header.dealer_key !== (this.pinFor(header) ?? header.dealer_key)) return "another dealer key";
    return gameHash === undefined || gameHashOf(header) === gameHash ? undefined : "another game";
  }

  /** A tab that pinned nothing may have started the receipt, before this one was opened or since. */
  private get unpinned(): PlayerError | undefined {
    const other = this.ledger.header && this.objection(this.ledger.header);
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
    const pins = { dealerKey: this.pinFor(this.ledger.header), gameHash: this.options.gameHash };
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
    return inMidDeal || (this.superseded && runningDeal !== null && !failure);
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
        if (complete) await this.act();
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
    const genuine: Update[] = [];
    const pinned = pinnedKeys(this.options);
    // Among several pinned keys, it is for the header to name one.
    let key = this.ledger.header?.dealer_key ?? (pinned.length === 1 ? pinned[0] : undefined);
    for (const value of updates) {
      try {
        const update = this.authenticate(value, key);
        if (update.entry.type === "header") key ??= update.entry.dealer_key;
        genuine.push(update);
      } catch (error) {
        this.complain(new PlayerError("ignored-update", error));
      }
    }
    genuine.sort((a, b) => a.index - b.index);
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

  private authenticate(value: unknown, key: string | undefined): Update {
    const update = updateShape(copy(value), "update");
    const { entry } = update;
    if (update.match !== this.options.match) throw new Error("it is of another match");
    if (update.seat !== this.options.seat) throw new Error("it is for another seat");
    if (update.index === 0 && !this.ledger.header) {
      if (entry.type !== "header" || entry.match !== update.match)
        throw new Error("it is not the match's header");
      openMatch(entry, update.seat);
      if (entry.dealer_key !== (key ??= this.pinFor(entry) ?? entry.dealer_key)) {
        throw new Error("its dealer key is not the pinned one");
      }
      if (this.objection(entry)) throw new Error("its game's definition is not the pinned one");
    }
    if (!key) throw new Error("it came before the header");
    if (!updateIsSigned(update, key)) throw new Error("its signature is bad");
    return update;
  }

  private get takesPart(): boolean {
    return this.joined && !this.superseded && !this.signal.aborted && !this.journal.fork;
  }

  private async act(): Promise<void> {
    if (this.ledger.lockWithoutRandomness && this.takesPart) {
      // A transaction cannot wait for the app. If another tab saves its value first, this one is never used.
      const value = await unlessAborted(drawSecret(randomBytesOf(this.options)), this.round.signal);
      await this.journal.save(() => {
        const lock = this.ledger.lockWithoutRandomness;
        if (!lock || !this.takesPart) return [];
        return [{ type: "randomness", lock, value }];
      });
    }
    const message = this.ledger.due;
    const text = JSON.stringify(message);
    if (text === this.sending?.text) return;
    this.sending?.stale.abort();
    this.sending = undefined;
    if (!message || !this.takesPart) return;
    this.sending = { text, stale: controller() };
    void this.send(message, this.sending.stale);
  }

  /** Repeats a message until it arrives or is no longer due. Updates keep coming in meanwhile. */
  private async send(message: ContributionMessage, stale: Controller): Promise<void> {
    const { signal } = stale;
    const prepare = async () => {
      if (message.type === "reveal" && !(await this.journal.listBefore(message))) {
        stale.abort();
        if (this.journal.fork) this.announce();
      }
      throwIfAborted(signal);
    };
    for (let failures = 1; !signal.aborted; failures++) {
      try {
        await prepare();
        return await this.options.transport.send(message, signal, prepare);
      } catch (error) {
        if (!signal.aborted) this.complain(asPlayerError("transport", error));
        await pause(backoff(failures), signal, this.timers);
      }
    }
  }

  /** Passes on what has been saved since the last call, by this tab or another. */
  private announce(): void {
    if (this.unpinned) return;
    const { updates, follower } = this.ledger;
    const { fork } = this.journal;
    const failure = this.ledger.failure ?? fork;
    const before = this.shown;
    while (this.joined && !fork && this.shown < this.ledger.sound) {
      const update = copy(updates[this.shown++]);
      this.call(() => this.options.onUpdate?.(update));
    }
    if (follower && this.joined && this.shown > before)
      this.call(() => this.options.onView?.(viewOf(follower)));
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

export function checkPins({ dealerKey, gameHash }: Pick<PlayerOptions, "dealerKey" | "gameHash">): void {
  // An empty list must not pass for no pin.
  if (Array.isArray(dealerKey)) checked(is.list(is.hex(32), Infinity, 1), dealerKey, "dealerKey");
  else if (dealerKey !== undefined) checked(is.hex(32), dealerKey, "dealerKey");
  if (gameHash !== undefined) checked(is.hex(32), gameHash, "gameHash");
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
