/** The file of spec/wallet.md, "When deals were saved". */
import * as is from "./shape";

export const TIMES_FILE = "saved-times.jsonl";
export const TIMES_FORMAT = "fairdeal-saved-time";
const LAST_TIME = 253402214399;

export interface SavedTime {
  deal: number;
  /** Whole seconds since 1970, by the device's clock. */
  time: number;
}

/** A clock may be set to anything, and a stored time may be damaged. */
export function isSavedTime(value: Partial<SavedTime> | null | undefined): value is SavedTime {
  try {
    is.integer(1)(value?.deal, "deal");
    is.integer(0, LAST_TIME)(value?.time, "time");
    return true;
  } catch {
    return false;
  }
}

export function timeLine({ match, seat, deal, time }: SavedTime & { match: string; seat: number }): string {
  return `${JSON.stringify({ format: TIMES_FORMAT, version: 1, match, seat, deal, time })}\n`;
}
