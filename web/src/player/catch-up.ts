/** Follows the tables that were left in mid-deal before this page was loaded. */
import type { Report } from "../verifier";
import { asPlayerError, type PlayerError } from "./errors";
import type { TimerOptions } from "./platform";
import { Seat } from "./player";
import { describeReceipt, type SavedReceipt } from "./receipts";
import type { Signal } from "./signal";
import { openStore, type StorageOptions } from "./store";
import type { Transport } from "./transport";

export interface CatchUpOptions extends StorageOptions, TimerOptions {
  /** The connection to that receipt's table, since the wallet keeps no token. Give none to pass it over. */
  transportFor: (receipt: SavedReceipt) => Transport | undefined | Promise<Transport | undefined>;
  onReport?: (deal: number, report: Report) => void;
  onError: (error: PlayerError, receipt: SavedReceipt) => void;
  /** Stops the following. */
  signal?: Signal;
}

/**
 * Follows each table at which the device took part in a deal whose end it has not seen, and sends nothing to any.
 * It resolves when all those deals have ended, which an abandoned one never does: do not wait for it before play.
 */
export async function catchUp({
  database,
  storage,
  timers,
  transportFor,
  onReport,
  onError,
  signal,
}: CatchUpOptions): Promise<void> {
  const records = await openStore({ database, storage }).transact("readonly", (shelf) => shelf.list());
  const seats: Seat[] = [];
  const closeAll = () => seats.forEach((seat) => void seat.close());

  async function follow(receipt: SavedReceipt): Promise<void> {
    const complain = (error: PlayerError) => onError(error, receipt);
    try {
      const transport = await transportFor(receipt);
      if (!transport || signal?.aborted) return;
      const seat = new Seat(
        {
          match: receipt.match,
          seat: receipt.seat,
          database,
          storage,
          timers,
          transport,
          onReport,
          onError: complain,
        },
        false,
      );
      seats.push(seat);
      await seat.open();
      await seat.leave();
    } catch (error) {
      complain(asPlayerError("transport", error));
    }
  }

  signal?.addEventListener("abort", closeAll);
  try {
    await Promise.all(
      records
        .filter(({ inMidDeal }) => inMidDeal)
        .map(describeReceipt)
        .map(follow),
    );
    // The last deal to end may have changed the verdicts of the others.
    await Promise.all(seats.map((seat) => seat.review()));
  } finally {
    signal?.removeEventListener("abort", closeAll);
    closeAll();
  }
}
