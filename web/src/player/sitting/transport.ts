/** What a sitting adds to the transport of each of its matches. */
import type { Transport } from "../transport";

interface Guards {
  /** Rejects if the device must not start a receipt under the key that a header names. */
  admit(dealerKey: unknown): Promise<void>;
  /** A bundle is fetched only after this. */
  beforeBundle(): Promise<void>;
}

type Unchecked = { entry?: { type?: unknown; dealer_key?: unknown } } | null;

export function guarded(transport: Transport, { admit, beforeBundle }: Guards): Transport {
  return {
    async receive(start, wait, signal) {
      const delivery = await transport.receive(start, wait, signal);
      for (const update of start === 0 ? (delivery.updates as Unchecked[]) : [])
        if (update?.entry?.type === "header") await admit(update.entry.dealer_key);
      return delivery;
    },
    send: transport.send,
    async bundle(deal, signal) {
      await beforeBundle();
      return transport.bundle(deal, signal);
    },
  };
}
