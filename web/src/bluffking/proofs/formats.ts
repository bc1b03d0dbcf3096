/** Reads each of the three formats into one `Proof`, and notes what each requires of its own fields. */
import { fromHex, join, toHex, utf8 } from "../../crypto/bytes";
import { same } from "../../formats/json";
import { refuse } from "../../formats/refusal";
import type { Shaped } from "../../formats/shape";
import { range } from "../../games/lists";
import { deckHash, littleEndian, tagged, uuid } from "./hashing";
import { pick32, pick64, type Pick as Picker } from "./order";
import { cardShuffle, isObject, looseJson, pokerShuffle, V3, zjhShuffle, type Attestation } from "./shapes";

type CardShuffle = Shaped<typeof cardShuffle>;
type PokerShuffle = Shaped<typeof pokerShuffle>;

/** The cards and the seats of each game that `card-shuffle-v1` is known to deal. */
const GAMES = new Map(
  Object.entries({
    "guandan chengdu zhuoji": [108, 4],
    "niuniu sangong blackjack laoyancai": [52, 6],
    colorcards: [108, 10],
    ddz: [54, 3],
    shortdeck: [36, 6],
    paigow: [32, 6],
    kwx: [84, 3],
    baccarat: [416, 1],
    zjh: [52, 10],
    "zjh-jokers": [54, 10],
    shisanshui: [52, 4],
    tenhalf: [52, 12],
    shanghai: [144, 4],
  }).flatMap(([names, sizes]) => names.split(" ").map((name) => [name, sizes])),
);

/** One shuffle, as its file claims it. Nothing is checked until `firstFault` has found none. */
export interface Proof {
  scheme: "card-shuffle-v1" | "pf-shuffle-v2" | "zjh-pf-shuffle-v2";
  /** Null for `pf-shuffle-v2`, which says only whether the deck is short. */
  game: string | null;
  shortDeck?: boolean;
  handId: string;
  seats: number[];
  /** The deck's cards. */
  ids: number[];
  /** The commitment that the file states, and the one that its deck gives. */
  commitment: string;
  expectedCommitment: string;
  seeds: Map<number, string>;
  /** Null if the file lists none. */
  seedHashes: Map<number, string> | null;
  withheld: number[];
  key: Uint8Array;
  party: string;
  orderKey: Uint8Array;
  pick: Picker;
  shuffle: CardShuffle["shuffle_proof"];
  /** The two points of each ciphertext in turn. */
  deck: Uint8Array[];
  openings: CardShuffle["openings"];
  /** The card id that the file claims for each opened position, in the file's order. */
  opened: Map<number, number>;
  /** Whether each of the format's own rules holds. */
  rules: Record<string, boolean>;
  roster?: string;
  epoch: number;
  previous: string | null;
}

export const pointsOf = (deck: Attestation["output_deck"]): Uint8Array[] =>
  deck.flatMap(({ c1, c2 }) => [c1, c2]);

const ascends = (numbers: readonly number[], limit: number) =>
  numbers.length > 0 && numbers.every((number, i) => number < (numbers[i + 1] ?? limit));

const seedParts = (seeds: Proof["seeds"]) =>
  [...seeds].flatMap(([seat, seed]) => [Uint8Array.of(seat), fromHex(seed)]);

const withheldOf = (hashes: Proof["seedHashes"], seeds: Proof["seeds"]) =>
  [...(hashes?.keys() ?? [])].filter((seat) => !seeds.has(seat));

function shared({ public_key, client_seeds, shuffle_proof, openings }: CardShuffle | PokerShuffle) {
  return {
    key: fromHex(public_key),
    seeds: client_seeds,
    shuffle: shuffle_proof,
    deck: pointsOf(shuffle_proof.attestation.output_deck),
    openings,
    opened: new Map(openings.map(({ position, card }) => [position, card])),
  };
}

function readCardShuffle(file: CardShuffle): Proof {
  const [dealt, { commitment, context }] = [shared(file), file.commitment];
  const { game, hand_id: handId, seats, roster, epoch = 0, previous = null, subset = null } = context;
  // A game that the site has added since has the deck that its commitment binds.
  const [cards, mostSeats] = GAMES.get(game) ?? [dealt.shuffle.attestation.input_deck.length, 256];
  const isFirst = epoch === 0 && previous === null && subset === null;
  const isReshuffle = game === "colorcards" && epoch > 0 && previous !== null && ascends(subset ?? [], cards);
  const ids = isReshuffle ? subset! : range(0, cards);
  const binding = tagged(
    "cards:context:v1",
    ...[utf8(game), uuid(handId), Uint8Array.from(seats), utf8(roster)],
    ...[littleEndian(epoch, 4), utf8(previous ?? ""), join(ids.map((id) => littleEndian(id, 2)))],
  );
  const seedHashes = file.commitments ?? null;
  return {
    ...dealt,
    ...{ game, handId, seats, ids, commitment, seedHashes, roster, epoch, previous },
    scheme: "card-shuffle-v1",
    expectedCommitment: toHex(tagged("cards:commit:v1", binding, dealt.key, deckHash(dealt.deck))),
    withheld: withheldOf(seedHashes, dealt.seeds),
    party: `cards:${toHex(binding)}`,
    orderKey: tagged("cards:order:v1", binding, fromHex(commitment), join(seedParts(dealt.seeds))),
    pick: pick32,
    rules: {
      seats: ascends(seats, mostSeats) && (game !== "shisanshui" || seats.length >= 2),
      epoch: isFirst || isReshuffle,
      "shuffle-scheme": dealt.shuffle.scheme === V3,
    },
  };
}

function readPoker(file: PokerShuffle): Proof {
  const { hand_id: handId, dealt_seats: seats, withheld_seats: withheld, commit: commitment } = file;
  const [dealt, shortDeck] = [shared(file), file.variant === "shortdeck"];
  return {
    ...dealt,
    ...{ handId, seats, withheld, commitment, shortDeck },
    ...{ game: null, seedHashes: null, epoch: 0, previous: null },
    scheme: "pf-shuffle-v2",
    ids: range(shortDeck ? 16 : 0, 52),
    expectedCommitment: toHex(tagged("pf2:commit:v2", uuid(handId), dealt.key, deckHash(dealt.deck))),
    party: "pf2:dealer",
    orderKey: tagged("pf2:order:v2", fromHex(commitment), ...seedParts(dealt.seeds), uuid(handId)),
    pick: pick64,
    rules: {
      seats: ascends(seats, 256) && seats.length >= 2 && seats.length <= 9,
      withheld: !withheld.some((seat) => dealt.seeds.has(seat)),
    },
  };
}

function readZjh({ hand_id: handId, commitments: seedHashes, deck }: Shaped<typeof zjhShuffle>): Proof {
  const inner = readPoker(deck);
  const { seats, opened } = inner;
  const context = tagged("pf2:zjh:context:v1", uuid(handId), Uint8Array.from(seats));
  const rules = {
    seats: ascends(seats, 10) && seats.length >= 2,
    withheld: same(inner.withheld, withheldOf(seedHashes, inner.seeds)),
    "inner-hand": toHex(uuid(inner.handId)) === toHex(context.slice(0, 16)),
    "dealt-positions": opened.size > 0 && Math.max(...opened.keys()) < 3 * seats.length,
  };
  return { ...inner, scheme: "zjh-pf-shuffle-v2", game: "zjh", handId, seedHashes, rules };
}

/** The proof in a file, bare or as the member `proof` of an object. Throws `Refusal`. */
export function readProof(json: string): Proof {
  for (let value = looseJson(json.trim()); isObject(value); value = value.proof) {
    const { commitment, scheme } = value;
    if (isObject(commitment) && commitment.scheme === "card-shuffle-v1")
      return readCardShuffle(cardShuffle(value, ""));
    if (scheme === "pf-shuffle-v2") return readPoker(pokerShuffle(value, ""));
    if (scheme === "zjh-pf-shuffle-v2") return readZjh(zjhShuffle(value, ""));
  }
  return refuse(
    "it is not one of the BluffKing proofs that fairdeal reads",
    "不是 fairdeal 能读取的 BluffKing 证明",
  );
}
