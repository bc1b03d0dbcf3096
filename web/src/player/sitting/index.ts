/** Plays a sitting's matches one after another. At most one of them is shown, and only that one is ever sent to. */
import { last } from "../../formats/builtins";
import type { SentMove } from "../../formats/messages";
import * as is from "../../formats/shape";
import type { Report } from "../../verifier";
import { checked, type Move, type PlayerOptions } from "../api";
import { asPlayerError, PlayerError } from "../errors";
import { seatTransport } from "../http";
import { ANSWER_SECONDS, httpClient, type Client, type ServiceOptions } from "../http-client";
import { atMost, backoff, pause } from "../pause";
import { checkPins } from "../pins";
import { callApp, randomBytesOf, timersOf, type Timers } from "../platform";
import { Seat } from "../player";
import type { ReceiptRecord, Store } from "../shelf";
import { controller, throwIfAborted } from "../signal";
import { openStore } from "../store";
import { unsettled } from "../verdicts";
import { fetchNews, fetchZip, type Place } from "./routes";
import { guarded } from "./transport";

/** How long the next match waits for the end of the last one's deal. It comes out of the time that a seat has to commit. */
export const HAND_OVER_MILLISECONDS = 2000;
/** How long a report waits for the dealer's word on earlier matches. One request may be lost in that time. */
const ANSWER_MILLISECONDS = ANSWER_SECONDS * 1500;

export interface SittingOptions extends Omit<PlayerOptions, "match" | "seat" | "transport">, ServiceOptions {
  sitting: string;
  /** Gets each match as it becomes the one to show, before any of its updates. It gets null if there is none any more. */
  onMatch?: (place: Place | null) => void;
  /** Called once the operator has ended the sitting. Reports may still follow. */
  onEnd?: () => void;
}

export interface Sitting {
  /** The match that is shown, with the player's seat. It is what `onMatch` last got. */
  readonly current: Place | null;
  /** Saves a move in the current match, as a player's `recordMove` does. */
  recordMove(move: Move): Promise<SentMove>;
  /** Asks `holdShares` again now. */
  releaseShares(): void;
  /** Verifies an ended deal of any of the sitting's matches again. */
  verifyDeal(match: string, deal: number): Promise<Report>;
  /** The zip of the player's bundles, as the dealer gives it. A `request` of the app's own must be able to give `bytes`. */
  fetchBundles(): Promise<Uint8Array>;
  /**
   * Leaves the table: nothing more is sent or shown, and no later match is joined. It resolves once the deals that are
   * followed have ended. Reports and errors keep coming until `close`. A blind deal still gets what it needs.
   */
  leave(): Promise<void>;
  /** Stops at once. `joinSitting` takes the sitting up again. */
  close(): Promise<void>;
}

class SittingPlayer implements Sitting {
  private readonly client: Client;
  private readonly store: Store;
  private readonly timers: Timers;
  private readonly closing = controller();
  private readonly leaving = controller();
  private running?: Promise<void>;
  private readonly places: (Place | null)[] = [];
  private ended = false;
  /** Whether the deals that were cut off before this page was loaded are being followed. */
  private resumed = false;
  private backlog?: Promise<void>;
  private shown?: Seat;
  /** What `onMatch` last got. */
  current: Place | null = null;
  /** Every seat that is not closed, the shown one included. */
  private readonly seats = new Set<Seat>();
  /** The seats that have nothing to follow, and are kept while their reports may change. */
  private readonly done = new Set<Seat>();
  /** Resolves when the dealer has answered for each superseded match, or has had the time to. Reports wait for it. */
  private answers: Promise<void> = Promise.resolve();
  /** The dealer keys of the superseded matches. */
  private readonly keys = new Set<string>();

  constructor(private readonly options: SittingOptions) {
    const onConnection = (connected: boolean) => this.call(() => options.onConnection?.(connected));
    this.client = httpClient({ ...options, onConnection });
    this.store = openStore(options);
    this.timers = timersOf(options);
  }

  async open(): Promise<void> {
    await this.store.transact("readonly", async () => {});
    // Callbacks wait until `joinSitting` has returned, so that they can use the sitting.
    this.running = new Promise<void>((resolve) => this.timers.setTimeout(resolve, 0)).then(() => this.run());
  }

  async recordMove(move: Move): Promise<SentMove> {
    if (!this.shown) throw new PlayerError("bad-call", "no match is being played");
    return this.shown.recordMove(move);
  }

  releaseShares(): void {
    this.shown?.releaseShares();
  }

  async verifyDeal(match: string, deal: number): Promise<Report> {
    const place = this.places.find((each) => each?.match === match);
    if (!place) throw new PlayerError("bad-call", "the sitting has no such match");
    const seat = await this.read(place, false);
    try {
      return await seat.verifyDeal(deal);
    } finally {
      this.drop(seat);
    }
  }

  async fetchBundles(): Promise<Uint8Array> {
    return fetchZip(this.client, this.options.sitting, this.closing.signal).catch((error) => {
      throw asPlayerError("transport", error);
    });
  }

  async leave(): Promise<void> {
    this.leaving.abort();
    const leaveAll = () => Promise.all([...this.seats].map((seat) => seat.leave()));
    // The first call stops the sending at once. The second waits for the seats that were being opened too.
    await Promise.all([leaveAll(), this.running?.then(leaveAll)]);
    await this.backlog;
    // The last deal to end may have changed the verdicts of the others.
    await Promise.all([...this.seats].map((seat) => seat.review()));
  }

  async close(): Promise<void> {
    this.closing.abort();
    this.leaving.abort();
    for (const seat of this.seats) this.drop(seat);
  }

  private async run(): Promise<void> {
    const { signal } = this.leaving;
    let caughtUp = false;
    for (let idle = 0; !signal.aborted;) {
      if (idle > 0) await pause(backoff(idle), signal, this.timers);
      const asked = Date.now();
      try {
        const news = await fetchNews(this.client, this.options.sitting, this.places.length, caughtUp, signal);
        for (const place of news.places) this.places.push(place);
        this.ended ||= news.ended;
        await this.turnTo(this.ended ? null : (last(this.places) ?? null), caughtUp && !news.late);
        if (this.ended) return this.call(() => this.options.onEnd?.());
        // Only a service that keeps answering at once with nothing new is slowed down.
        idle = news.places.length > 0 || !caughtUp || Date.now() - asked > 1000 ? 0 : idle + 1;
        caughtUp = true;
      } catch (error) {
        if (!signal.aborted) this.complain(asPlayerError("transport", error));
        caughtUp = false;
        idle++;
      }
    }
  }

  /** Makes this the match that is shown. After a failure, it is called again. */
  private async turnTo(place: Place | null, punctual: boolean): Promise<void> {
    const { signal } = this.leaving;
    throwIfAborted(signal);
    if (this.resumed && this.current === place) return;
    if (this.shown) await this.handOver([this.shown]);
    let seat: Seat | undefined;
    try {
      // A deal never lists its own match and number, so a second seat would let the dealer run that deal twice.
      if (place && this.places.some((other) => other !== place && other?.match === place.match))
        throw new PlayerError("transport", "the sitting lists one match twice");
      if (place) seat = await this.read(place, true);
      if (!this.resumed) await this.resume(place, !seat?.ledger.ended.length);
      throwIfAborted(signal);
    } catch (error) {
      if (seat) this.drop(seat);
      if (!signal.aborted) this.show(null);
      throw error;
    }
    seat?.start({ punctual });
    this.show(place, seat);
  }

  private show(place: Place | null, seat?: Seat): void {
    this.shown = seat;
    if (place === this.current) return;
    this.current = place;
    this.call(() => this.options.onMatch?.(place));
  }

  /**
   * Follows the earlier matches that were cut off in mid-deal, and replays and polls no others. With `previousToo`, it
   * adds the last one whose receipt has more than a header, since that holds the last deal to have ended.
   */
  private async resume(latest: Place | null, previousToo: boolean): Promise<void> {
    const records: ReceiptRecord[] = [];
    const owing = new Set<ReceiptRecord>();
    await this.store.transact("readonly", async (shelf) => {
      for (const place of this.places) {
        const record = place && place !== latest && (await shelf.receipt(place));
        if (!record) continue;
        records.push(record);
        if (await unsettled(shelf, record)) owing.add(record);
      }
    });
    this.resumed = true;
    const previous = previousToo && last(records.filter(({ lines }) => lines > 1));
    const earlier: Seat[] = [];
    for (const record of records) {
      const { match, seat, dealerKey, inMidDeal } = record;
      this.keys.add(dealerKey);
      if (!inMidDeal && record !== previous) continue;
      owing.delete(record);
      try {
        earlier.push(await this.read({ match, seat }, false));
      } catch (error) {
        // Its deal stays open in the wallet, so the user may safely play on.
        if (!this.leaving.signal.aborted) this.complain(asPlayerError("storage", error));
      }
    }
    for (const seat of earlier) seat.start({ past: seat.ledger.runningDeal === null ? 1 : 0 });
    await this.handOver(earlier);
    this.backlog = this.judgeEarlier([...owing]);
  }

  /** Gets the verdicts that earlier matches still lack. It takes one match at a time, and play does not wait for it. */
  private async judgeEarlier(records: ReceiptRecord[]): Promise<void> {
    for (const { match, seat: number } of records) {
      try {
        const seat = await this.read({ match, seat: number }, false);
        seat.start();
        await seat.leave();
        this.release(seat);
      } catch (error) {
        this.complain(asPlayerError("storage", error));
      }
    }
  }

  /**
   * An honest dealer has closed the deal before it starts another match, but the news of that may be the first to
   * arrive. So the old match stays in view for a moment, though nothing is sent to it. A deal that has not ended by then
   * is followed out of sight, and the next match's deal lists it.
   */
  private async handOver(earlier: Seat[]): Promise<void> {
    const answered = Promise.all(earlier.map((seat) => seat.supersede()));
    const bounded = atMost(ANSWER_MILLISECONDS, answered, this.closing.signal, this.timers);
    this.answers = this.answers.then(() => bounded);
    const finished = Promise.all(earlier.map((seat) => seat.finished()));
    await atMost(HAND_OVER_MILLISECONDS, finished, this.leaving.signal, this.timers);
    this.shown = undefined;
    for (const seat of earlier) {
      if (seat.ledger.header) this.keys.add(seat.ledger.header.dealer_key);
      void seat.leave().then(() => this.release(seat));
    }
  }

  /** Closes the seats that have nothing more to say, so that a long sitting does not fill the memory. */
  private release(seat: Seat): void {
    if (this.seats.has(seat)) this.done.add(seat);
    for (const each of this.done) if (!each.provisional) this.drop(each);
  }

  private drop(seat: Seat): void {
    this.seats.delete(seat);
    this.done.delete(seat);
    void seat.close();
  }

  /** Gives a seat that has replayed its receipt. Until it is started, it polls nothing and reports nothing. */
  private async read(place: Place, joined: boolean): Promise<Seat> {
    if (this.closing.signal.aborted) throw new PlayerError("bad-call", "the sitting is closed");
    const transport = guarded(seatTransport(this.client, place), {
      admit: (dealerKey) => this.admit(dealerKey),
      beforeBundle: () => this.answers,
    });
    const seat = new Seat({ ...this.options, ...place, transport }, joined);
    this.seats.add(seat);
    try {
      await seat.read();
      return seat;
    } catch (error) {
      this.drop(seat);
      throw error;
    }
  }

  /** A wallet lists deals under one key alone, so a change of key must not be a way to be rid of a deal. */
  private async admit(dealerKey: unknown): Promise<void> {
    for (const key of this.keys) {
      if (key === dealerKey) continue;
      const open = await this.store.transact("readonly", (shelf) => shelf.toList(key));
      if (open.some(({ match }) => this.places.some((place) => place?.match === match)))
        throw new PlayerError(
          "ignored-update",
          "the dealer's key has changed while a deal of this sitting stays open",
        );
    }
  }

  private complain(error: PlayerError): void {
    this.call(() => this.options.onError(error));
  }

  private call(callback: () => void): void {
    if (!this.closing.signal.aborted) callApp(callback);
  }
}

/**
 * Takes up a sitting, or takes it up again after a reload, and plays each of its matches as `joinMatch` would. Call it
 * only for a table that the user chose and sees. No callback runs before this resolves. It rejects if the wallet
 * cannot be opened, or there is no source of randomness.
 */
export async function joinSitting(options: SittingOptions): Promise<Sitting> {
  checked(is.hex(16), options.sitting, "sitting");
  for (const name of ["url", "token"] as const)
    if (typeof options[name] !== "string") throw new PlayerError("bad-call", `${name} must be text`);
  checkPins(options);
  const sitting = new SittingPlayer({ ...options, randomBytes: randomBytesOf(options) });
  await sitting.open();
  return sitting;
}
