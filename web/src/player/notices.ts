/**
 * Tells a receipt's players, in any tab, that it has a new line. A notice only saves time: one that is lost is made
 * up for when the player next hears from the dealer.
 */
import type { ReceiptId } from "./shelf";

/** Those who listen in an engine that has no channels. */
const nearby = new Set<{ name: string; heard: () => void }>();

const nameOf = (database: string, { match, seat }: ReceiptId) => `${database}/${match}/${seat}`;

function channel(name: string): BroadcastChannel | null {
  try {
    return typeof BroadcastChannel === "undefined" ? null : new BroadcastChannel(name);
  } catch {
    return null;
  }
}

export function notify(database: string, id: ReceiptId): void {
  const name = nameOf(database, id);
  const sender = channel(name);
  sender?.postMessage(null);
  sender?.close();
  for (const each of nearby) if (each.name === name) each.heard();
}

/** Gives the function that stops listening. */
export function listen(database: string, id: ReceiptId, heard: () => void): () => void {
  const entry = { name: nameOf(database, id), heard };
  const listener = channel(entry.name);
  if (!listener) {
    nearby.add(entry);
    return () => nearby.delete(entry);
  }
  listener.onmessage = heard;
  // In Node, listening alone must not keep the process running.
  (listener as { unref?(): void }).unref?.();
  return () => listener.close();
}
