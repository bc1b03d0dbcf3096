/** What a sitting adds to the transport of each of its matches. */
import type { Transport } from "../transport";

interface Guards {
  /** Rejects if the device must not start a receipt under the key that a header names. */
  admit(dealerKey: unknown): Promise<void>;
  /** A bundle is fetched only after this. */
  beforeBundle(): Promise<void>;
}

type Unchecked = { entry?: { type?: unknown; dealer_key?: unknown } } | null;

/**
 * The header is held back until the first deal is locked. Seats may change twice with no deal between, and a receipt
 * with a header alone would make the whole wallet incomplete (check 63).
 */
export function guarded(transport: Transport, { admit, beforeBundle }: Guards): Transport {
  return {
    async receive(start, wait, signal) {
      let { updates, late } = await transport.receive(start, wait, signal);
      if (start > 0) return { updates, late };
      if (updates.length === 1 && wait && !late) {
        const rest = await transport.receive(1, true, signal);
        [updates, late] = [updates.concat(rest.updates), rest.late];
      }
      if (updates.length <= 1) return { updates: [], late };
      for (const update of updates as Unchecked[])
        if (update?.entry?.type === "header") await admit(update.entry.dealer_key);
      return { updates, late };
    },
    send: transport.send,
    async bundle(deal, signal) {
      await beforeBundle();
      return transport.bundle(deal, signal);
    },
  };
}
