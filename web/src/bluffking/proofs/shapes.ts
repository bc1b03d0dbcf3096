/** The JSON of the three formats. Where the site's own reader passes over an unknown member, so does this. */
import { fromHex } from "../../crypto/bytes";
import { hasOwn } from "../../formats/builtins";
import { parseJson } from "../../formats/json";
import { refuse } from "../../formats/refusal";
import { hex, integer, list, literal, nullable, oneOf, record, text } from "../../formats/shape";
import type { Shape, Shaped } from "../../formats/shape";

const MOST_CARDS = 416;
const MOST_ROUNDS = 14;
export const V3 = "reenc-shuffle-ristretto-v3";

/** Strict JSON, except that members which are not read may hold fractions. No shape takes the `false` put for one. */
export function looseJson(json: string): unknown {
  const tokens = /"[^"\\]*(?:\\.[^"\\]*)*"?|-?(?:0|[1-9]\d*)(\.\d+)?([eE][+-]?\d+)?/g;
  return parseJson(
    json.replace(tokens, (token, fraction, exponent) => (fraction || exponent ? "false" : token)),
  );
}

export const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null && !Array.isArray(value);

const malformed = (path: string): never => refuse(`${path} is malformed`, `${path} 的格式不对`);

const matching =
  (pattern: RegExp): Shape<string> =>
  (value, path) =>
    typeof value === "string" && pattern.test(value) ? value : malformed(path);

const openEnded: typeof record = (fields, optional) => {
  const [shape, names] = [record(fields, optional), Object.keys({ ...fields, ...optional })];
  const known = (value: Record<string, unknown>) =>
    Object.fromEntries(names.filter((name) => hasOwn(value, name)).map((name) => [name, value[name]]));
  return (value, path) => shape(isObject(value) ? known(value) : value, path);
};

const hash = hex(32);
const anyHex = matching(/^[0-9a-f]{64}$/i);
/** A point or a scalar, not yet decoded. */
const element: Shape<Uint8Array> = (value, path) => fromHex(anyHex(value, path));
const perCard = <T>(item: Shape<T>, least = 0) => list(item, MOST_CARDS, least);
const elements = perCard(element);
const uuid = matching(/^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$/);
const seat = integer(0, 255);
const seats = list(seat, 256);
const small = integer(0, 2 ** 16 - 1);

/** The map is in the order of the seats. */
const bySeat: Shape<Map<number, string>> = (value, path) => {
  if (!isObject(value) || !Object.keys(value).every((key) => /^(0|[1-9]\d{0,2})$/.test(key)))
    return malformed(path);
  // JavaScript lists the members whose names are whole numbers in ascending order.
  return new Map(
    Object.entries(value).map(([key, each]) => [
      seat(Number(key), `${path}.*`),
      hash(each, `${path}.${key}`),
    ]),
  );
};

const ciphertext = openEnded({ c1: element, c2: element });
const reencryption = openEnded({
  ...{ t1: element, t2: element, tf1: element, tf2: element, tb: elements },
  ...{ z_r: element, z_f: elements, z_b: elements },
});
const step = openEnded({ b_pt: element, b_prime: element, z_x: element, z_rx: element, z_rz: element });
const attested = openEnded({
  input_deck: perCard(ciphertext, 1),
  output_deck: perCard(ciphertext),
  joint_key: element,
  reenc_rounds: list(openEnded({ f_commitments: elements, reenc: reencryption }), MOST_ROUNDS),
  perm: openEnded({ p_commitments: elements, final_blind: element, steps: perCard(step) }),
});
export type Attestation = Shaped<typeof attested>;

/** It is written as the hex of its JSON. */
const attestation: Shape<Attestation> = (value, path) => {
  if (typeof value !== "string" || value.length > 8 * 2 ** 20) return malformed(path);
  let parsed: unknown;
  try {
    parsed = looseJson(new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(fromHex(value)));
  } catch {
    malformed(path);
  }
  return attested(parsed, path);
};

const share = openEnded({
  party_id: matching(/^/),
  d_i: element,
  dleq: openEnded({ a: element, b: element, s: element }),
});
const opening = {
  position: small,
  card: small,
  proof: openEnded({ scheme: literal("cp-threshold-ristretto-v1"), shares: list(share, 1, 1) }),
};
const dealt = {
  public_key: hash,
  client_seeds: bySeat,
  shuffle_proof: openEnded({
    scheme: oneOf("reenc-shuffle-ristretto-v2", V3),
    input_deck_hash: hash,
    output_deck_hash: hash,
    attestation,
  }),
};

const context = record(
  { game: text(1, 40), hand_id: uuid, seats, roster: hash },
  { epoch: integer(0, 2 ** 32 - 1), previous: nullable(hash), subset: nullable(perCard(small)) },
);
export const cardShuffle = record(
  {
    commitment: record({ scheme: literal("card-shuffle-v1"), commitment: hash, context }),
    ...dealt,
    openings: perCard(record(opening)),
  },
  { commitments: nullable(bySeat) },
);

export const pokerShuffle = openEnded(
  {
    scheme: literal("pf-shuffle-v2"),
    hand_id: uuid,
    commit: hash,
    dealt_seats: seats,
    withheld_seats: seats,
    ...dealt,
    openings: perCard(openEnded(opening)),
  },
  { variant: oneOf("holdem", "shortdeck") },
);

export const zjhShuffle = record({
  scheme: literal("zjh-pf-shuffle-v2"),
  hand_id: uuid,
  commitments: bySeat,
  deck: pokerShuffle,
});
