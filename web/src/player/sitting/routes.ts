/** The service's two routes for a sitting (docs/card-room.md, "The player's side"). */
import * as is from "../../formats/shape";
import { PlayerError } from "../errors";
import { ANSWER_SECONDS, EXPORT_SECONDS, EXPORT_TRIES, Outage, PAGE } from "../http-client";
import type { Client } from "../http-client";
import { isBytes } from "../platform";
import type { Signal } from "../signal";

/** One of a sitting's matches, with the player's seat in it. */
export interface Place {
  readonly match: string;
  readonly seat: number;
}

export interface News {
  /** A match that has been deleted is null. */
  places: (Place | null)[];
  ended: boolean;
  /** The connection was lost, and this was fetched afterwards. */
  late: boolean;
}

const ZIP_END_BYTES = 22;
const LONGEST_ZIP_COMMENT = 0xffff;

/** Other fields are ignored, since the service's answers may grow. */
function parsePage(text: string): Omit<News, "late"> {
  try {
    const { matches, ended } = JSON.parse(text);
    const place = ({ match, seat }: Place) =>
      Object.freeze({ match: is.hex(16)(match, "match"), seat: is.integer(0, 9)(seat, "seat") });
    if (typeof ended === "boolean")
      return { places: matches.map((each: Place | null) => (each === null ? null : place(each))), ended };
  } catch {
    // Every malformed answer gets the one error below.
  }
  throw new PlayerError("transport", "the answer is not a list of a sitting's matches");
}

/** Gives all the matches from number `start` on. With `wait`, it waits a while for one, or for the sitting's end. */
export function fetchNews(
  client: Client,
  sitting: string,
  start: number,
  wait: boolean,
  signal: Signal,
): Promise<News> {
  async function page(from: number, seconds: number) {
    const path = `/sittings/${sitting}?start=${from}&wait=${seconds}`;
    return parsePage((await client.request(path, seconds + ANSWER_SECONDS, signal)).body);
  }
  let attempts = 0;
  return client.retry(async () => {
    const late = attempts++ > 0;
    let last = await page(start, wait && !late ? client.pollSeconds : 0);
    let { places } = last;
    while (last.places.length >= PAGE && !last.ended) {
      last = await page(start + places.length, 0);
      places = places.concat(last.places);
    }
    return { places, ended: last.ended, late };
  }, signal);
}

function hasZipEnd(bytes: Uint8Array): boolean {
  const last = bytes.length - ZIP_END_BYTES;
  for (let at = last; at >= Math.max(last - LONGEST_ZIP_COMMENT, 0); at--)
    if ([0x50, 0x4b, 5, 6].every((byte, offset) => bytes[at + offset] === byte)) return true;
  return false;
}

export function fetchZip(client: Client, sitting: string, signal: Signal): Promise<Uint8Array> {
  async function attempt(): Promise<Uint8Array> {
    const { bytes } = await client.request(`/sittings/${sitting}/bundles`, EXPORT_SECONDS, signal, {
      binary: true,
    });
    if (!isBytes(bytes))
      throw new PlayerError(
        "bad-call",
        "a zip is not text, so `request` must give `bytes` when it is asked for `binary`",
      );
    const zip = new Uint8Array(bytes);
    // The zip comes in chunks with no length, so a host may take a broken connection for its end.
    if (!hasZipEnd(zip)) throw new Outage("the zip is cut short");
    return zip;
  }
  return client.retry(attempt, signal, EXPORT_TRIES);
}
