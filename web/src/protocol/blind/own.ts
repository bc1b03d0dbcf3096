/** A blind log, held against what one device saved. */
import type { Entry } from "../../formats/messages";
import type { Batch } from "../replay";
import type { Secrets } from "./shares";

/** What a device saved in one deal: its first secret for each lock, and its first shuffle for each batch. */
export interface Saved {
  secrets: Secrets;
  shuffles: ReadonlyMap<number, { deck: string }>;
}

export const NOTHING_SAVED: Saved = { secrets: new Map(), shuffles: new Map() };

/** Whether the batch's `keys` entry has the device's key for the seat. */
export const holdsOwnKey = ({ mix, hash }: Batch, seat: number, secrets: Secrets): boolean =>
  !!mix?.hasKey(seat, secrets.get(hash));

/** Whether check 78 fails for an entry of the batch, which the replay has taken. */
export function forgesShuffle(
  entry: Entry,
  batch: Batch,
  seat: number,
  { secrets, shuffles }: Saved,
): boolean {
  if (entry.type !== "shuffle" || entry.seat !== seat) return false;
  return holdsOwnKey(batch, seat, secrets) && shuffles.get(batch.lock.batch)?.deck !== entry.deck;
}
