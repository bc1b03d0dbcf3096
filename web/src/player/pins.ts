/** What the user expects of a match, and which updates are therefore the dealer's word to the seat. */
import { updateIsSigned } from "../formats/hashes";
import { update as updateShape, type Header, type Update } from "../formats/messages";
import * as is from "../formats/shape";
import { gameHashOf, openMatch } from "../protocol/match";
import { checked, type PlayerOptions } from "./api";
import type { ReceiptId } from "./shelf";

type Pins = Pick<PlayerOptions, "dealerKey" | "gameHash" | "mode">;

export const copy = <T>(json: T): T => JSON.parse(JSON.stringify(json));

export function checkPins({ dealerKey, gameHash, mode }: Pins): void {
  // An empty list must not pass for no pin.
  if (Array.isArray(dealerKey)) checked(is.list(is.hex(32), Infinity, 1), dealerKey, "dealerKey");
  else if (dealerKey !== undefined) checked(is.hex(32), dealerKey, "dealerKey");
  if (gameHash !== undefined) checked(is.hex(32), gameHash, "gameHash");
  if (mode !== undefined) checked(is.oneOf("dealer", "blind"), mode, "mode");
}

const pinnedKeys = ({ dealerKey = [] }: Pins) => (typeof dealerKey === "string" ? [dealerKey] : dealerKey);

/** The pinned key to hold a header to. Of a list, it is the one that the header names, if that is in it. */
export function pinFor(pins: Pins, header: Header | undefined): string | undefined {
  const keys = pinnedKeys(pins);
  return keys.find((key) => key === header?.dealer_key) ?? keys[0];
}

/** What is wrong with a header, given the user's pins. */
export function objection(pins: Pins, header: Header): string | undefined {
  const { gameHash, mode = header.mode } = pins;
  if (header.dealer_key !== (pinFor(pins, header) ?? header.dealer_key)) return "another dealer key";
  if (header.mode !== mode) return "another mode";
  return gameHash === undefined || gameHashOf(header) === gameHash ? undefined : "another game";
}

/** Gives the genuine updates by index, and the key that signed them. `saved` is the receipt's header, if it has begun. */
export function sift(
  options: Pins & ReceiptId,
  saved: Header | undefined,
  values: readonly unknown[],
  ignored: (cause: unknown) => void,
): { genuine: Update[]; key: string | undefined } {
  const genuine: Update[] = [];
  const pinned = pinnedKeys(options);
  // Among several pinned keys, it is for the header to name one.
  let key = saved?.dealer_key ?? (pinned.length === 1 ? pinned[0] : undefined);
  for (const value of values) {
    try {
      const update = authenticate(options, !!saved, value, key);
      if (update.entry.type === "header") key ??= update.entry.dealer_key;
      genuine.push(update);
    } catch (error) {
      ignored(error);
    }
  }
  return { genuine: genuine.sort((a, b) => a.index - b.index), key };
}

function authenticate(options: Pins & ReceiptId, begun: boolean, value: unknown, key?: string): Update {
  const update = updateShape(copy(value), "update");
  const { entry } = update;
  if (update.match !== options.match) throw new Error("it is of another match");
  if (update.seat !== options.seat) throw new Error("it is for another seat");
  if (update.index === 0 && !begun) {
    if (entry.type !== "header" || entry.match !== update.match)
      throw new Error("it is not the match's header");
    openMatch(entry, update.seat);
    if (entry.dealer_key !== (key ??= pinFor(options, entry) ?? entry.dealer_key))
      throw new Error("its dealer key is not the pinned one");
    if (entry.mode !== (options.mode ?? entry.mode)) throw new Error("its mode is not the pinned one");
    if (objection(options, entry)) throw new Error("its game's definition is not the pinned one");
  }
  if (!key) throw new Error("it came before the header");
  if (!updateIsSigned(update, key)) throw new Error("its signature is bad");
  return update;
}
