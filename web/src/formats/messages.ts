/** Every object of spec/formats.md, as a shape and as a type. */
import { definition } from "./definition";
import * as is from "./shape";

const number = is.integer(0);
const ordinal = is.integer(1);
const seat = is.integer(0, 9);
const word = is.text(1, 40);
const label = is.text(0, 200);
const hash = is.hex(32);
const match = is.hex(16);
const signature = is.hex(64);
const version = is.literal(1);
const faces = is.list(word, 1024);
const numbers = is.list(number, 1024);
const numberOrWord = is.either("number", number, word);
const args = is.named(numberOrWord, 16);
const contributions = is.list(is.record({ seat, value: hash }), 1024);
const shuffled = { deck: is.base64, proof: is.base64 };
const shares = { slots: numbers, points: is.base64, proofs: is.base64 };
const choice = is.record(shares);

const header = is.record({
  type: is.literal("header"),
  version: is.oneOf(1, 2),
  mode: is.oneOf("dealer", "blind"),
  match,
  dealer_key: hash,
  game: is.record({
    name: is.name,
    version: ordinal,
    options: is.named(is.either("boolean", is.boolean, numberOrWord), 32),
    definition: is.nullable(definition),
  }),
  roster: is.list(is.record({ seat, label, bot: is.boolean }), 10),
});

const entry = is.tagged({
  header,
  lock: is.record({
    type: is.literal("lock"),
    header: hash,
    index: ordinal,
    previous: hash,
    parent: is.nullable(hash),
    deal: ordinal,
    batch: ordinal,
    seats: is.list(seat, 10),
    state: is.named(is.either("number", number, numbers), 32),
    retry: is.boolean,
    cards: is.nullable(numbers),
    deck: is.nullable(hash),
  }),
  seal: is.record({ type: is.literal("seal"), commitments: contributions }),
  reveals: is.record({ type: is.literal("reveals"), reveals: contributions }),
  roll: is.record({ type: is.literal("roll"), name: is.name, values: numbers }),
  turn: is.record({ type: is.literal("turn"), cards: faces }),
  move: is.record(
    {
      type: is.literal("move"),
      seat: is.nullable(seat),
      action: is.name,
      cards: faces,
      args,
      hidden: is.nullable(hash),
      auto: is.boolean,
    },
    { choice },
  ),
  keys: is.record({
    type: is.literal("keys"),
    keys: is.list(is.record({ seat, key: hash, proof: is.base64 }), 10),
  }),
  shuffle: is.record({ type: is.literal("shuffle"), seat, ...shuffled }),
  shares: is.record({ type: is.literal("shares"), seat, ...shares }),
  stall: is.record({ type: is.literal("stall"), seats: is.list(seat, 10), fold: is.boolean }),
  control: is.record({ type: is.literal("control"), seat, bot: is.boolean }),
  close: is.record({ type: is.literal("close") }),
  abort: is.record({ type: is.literal("abort"), reason: label }),
});

export const update = is.record({
  version,
  match,
  seat,
  index: number,
  head: hash,
  entry,
  note: faces,
  signature,
});

export const sentMove = is.record(
  { type: is.literal("move"), match, deal: ordinal, index: ordinal, action: is.name, cards: faces, args },
  { choice },
);

/** The most deals that one line of a receipt may name. */
export const MOST_LISTED = 10000;
const dealId = is.record({ match, deal: ordinal });

export const receiptStart = is.record({
  format: is.literal("fairdeal-receipt"),
  version,
  unfinished: is.list(dealId, MOST_LISTED),
  update,
});

export const receiptLine = is.tagged({
  update: is.record({ type: is.literal("update"), late: is.boolean, update }),
  randomness: is.record({ type: is.literal("randomness"), lock: hash, value: hash }),
  move: sentMove,
  secret: is.record({ type: is.literal("secret"), lock: hash, value: hash }),
  shuffle: is.record({ type: is.literal("shuffle"), match, deal: ordinal, batch: ordinal, ...shuffled }),
  shares: is.record({ type: is.literal("shares"), match, deal: ordinal, ...shares }),
  listed: is.record({
    type: is.literal("listed"),
    version: is.literal(2),
    deals: is.list(dealId, MOST_LISTED, 1),
  }),
  ended: is.record({
    type: is.literal("ended"),
    version: is.literal(2),
    match,
    deal: ordinal,
    state: is.oneOf("left", "aborted", "cut-short", "closed"),
  }),
});

const opening = is.nullable(
  is.record({ positions: is.list(number, 1024, 1), cards: numbers, proof: is.base64 }),
);

const exportedDeal = is.record({
  log: is.list(entry, Infinity, 1),
  shown: is.list(number),
  hidden: is.list(is.record({ slots: numbers, salt: hash })),
  batches: is.list(
    is.record({ key: hash, deck: is.base64, shuffle: is.base64, public: opening, own: opening }),
  ),
  signature,
});

export const bundle = is.record({
  format: is.literal("fairdeal-bundle"),
  version,
  header,
  seat: is.nullable(seat),
  deals: is.list(exportedDeal, 10000, 1),
});

export const evidence = is.record({
  format: is.literal("fairdeal-evidence"),
  version,
  dealer_key: hash,
  match,
  updates: is.list(update, 20000),
  exports: is.list(is.record({ header, seat: is.nullable(seat), deal: exportedDeal }), 8),
});

export type Entry = is.Shaped<typeof entry>;
export type EntryOf<T extends Entry["type"]> = Extract<Entry, { type: T }>;
export type Header = EntryOf<"header">;
export type Lock = EntryOf<"lock">;
export type MoveEntry = EntryOf<"move">;
export type Update = is.Shaped<typeof update>;
export type SentMove = is.Shaped<typeof sentMove>;
export type ReceiptStart = is.Shaped<typeof receiptStart>;
export type ReceiptLine = is.Shaped<typeof receiptLine>;
export type SentShuffle = Extract<ReceiptLine, { type: "shuffle" }>;
export type SentShares = Extract<ReceiptLine, { type: "shares" }>;
/** A seat's shares of some slots with their proofs, as a `shares` entry and a move's `choice` hold them. */
export type Shares = is.Shaped<typeof choice>;
/** A deal of some match. */
export type DealId = is.Shaped<typeof dealId>;
export type EndedState = Extract<ReceiptLine, { type: "ended" }>["state"];
export type ExportedDeal = is.Shaped<typeof exportedDeal>;
export type BatchProofs = ExportedDeal["batches"][number];
export type Bundle = is.Shaped<typeof bundle>;
export type Evidence = is.Shaped<typeof evidence>;
/** One signed deal with the header and seat of its bundle, which its signature covers too. */
export type Export = Evidence["exports"][number];

/** Whether an entry or a receipt's line is one that only a blind table has. */
export const isBlindOnly = (item: Entry | ReceiptLine): boolean =>
  "choice" in item || ["keys", "secret", "shuffle", "shares", "stall"].includes(item.type);

export const dealName = ({ match, deal }: DealId): string => `${match}/${deal}`;
