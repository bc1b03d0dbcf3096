/** Follows the tables that were left in mid-deal, or without a verdict, before this page was loaded. */
import type { Report } from "../verifier";
import { asPlayerError, type PlayerError } from "./errors";
import { longBackoff, pauseIdly } from "./pause";
import { timersOf, type TimerOptions } from "./platform";
import { Seat } from "./player";
import { describeReceipt, type SavedReceipt } from "./receipts";
import type { ReceiptRecord } from "./shelf";
import { controller, type Signal } from "./signal";
import { openStore, type StorageOptions } from "./store";
import type { Transport } from "./transport";
import { unsettled } from "./verdicts";

export interface CatchUpOptions extends StorageOptions, TimerOptions {
  /** The connection to that receipt's table, since the wallet keeps no token. Give none to pass it over. */
  transportFor: (receipt: SavedReceipt) => Transport | undefined | Promise<Transport | undefined>;
  onReport?: (deal: number, report: Report) => void;
  onError: (error: PlayerError, receipt: SavedReceipt) => void;
  /** Stops the following, and the tries for verdicts. */
  signal?: Signal;
}

/**
 * Follows each table at which the device took part in a deal whose end it has not seen, and sends nothing to any. It
 * also gets the verdicts that ended deals still lack. It resolves when all those deals have ended, which an abandoned
 * one never does: do not wait for it before play. A verdict that has met a mishap by then is tried again afterwards.
 */
export async function catchUp({
  database,
  storage,
  timers,
  transportFor,
  onReport,
  onError,
  signal = controller().signal,
}: CatchUpOptions): Promise<void> {
  const [cutOff, owing]: ReceiptRecord[][] = [[], []];
  await openStore({ database, storage }).transact("readonly", async (shelf) => {
    for (const record of await shelf.list()) {
      if (record.inMidDeal) cutOff.push(record);
      else if (await unsettled(shelf, record)) owing.push(record);
    }
  });
  const seats = new Set<Seat>();
  const closeAll = () => seats.forEach((seat) => void seat.close());

  function closeWhenJudged(seat: Seat): void {
    void seat.judged().then(() => {
      void seat.close();
      if (seats.delete(seat) && seats.size === 0) signal.removeEventListener("abort", closeAll);
    });
  }

  /** Gives the seat if it may have more to say. */
  async function follow(record: ReceiptRecord, failures = 0): Promise<Seat | undefined> {
    const receipt = describeReceipt(record);
    const complain = (error: PlayerError) => onError(error, receipt);
    let seat: Seat | undefined;
    try {
      const transport = signal.aborted ? undefined : await transportFor(receipt);
      if (!transport || signal.aborted) return undefined;
      const id = { match: receipt.match, seat: receipt.seat };
      seat = new Seat({ ...id, database, storage, timers, transport, onReport, onError: complain }, false);
      if (seats.add(seat).size === 1) signal.addEventListener("abort", closeAll);
      await seat.open();
      await seat.leave();
      if (seat.provisional) return seat;
    } catch (error) {
      if (failures === 0) complain(asPlayerError("transport", error));
      // The app may need the network to find a token, so this is a mishap like any other.
      if (!seat) void followLater(record, failures + 1).catch(() => {});
    }
    if (seat) closeWhenJudged(seat);
    return undefined;
  }

  async function followLater(record: ReceiptRecord, failures: number): Promise<void> {
    await pauseIdly(longBackoff(failures), signal, timersOf({ timers }));
    const seat = await follow(record, failures);
    if (seat) closeWhenJudged(seat);
  }

  /** A wallet of an earlier release lacks every verdict, and must not have all its receipts replayed at once. */
  async function followInTurn(): Promise<(Seat | undefined)[]> {
    const followed = [];
    for (const record of owing) followed.push(await follow(record));
    return followed;
  }

  const followed = await Promise.all([...cutOff.map((record) => follow(record)), followInTurn()]);
  const unsure = followed.flat().flatMap((seat) => seat ?? []);
  // The last deal to end may have changed the verdicts of the others.
  await Promise.all(unsure.map((seat) => seat.review()));
  unsure.forEach(closeWhenJudged);
}
