/** The shape that the schema gives a definition, in both versions. Its further rules are tested when its game is looked up. */
import { SET_NAMES } from "../games/decks";
import * as is from "./shape";

const word = is.text(1, 40);
const amount = is.integer(0, 1024);
const positive = is.integer(1, 1024);
const format = is.literal("fairdeal-game");
const seats = is.record({ least: is.integer(1, 10), most: is.integer(1, 10) });
const positions = is.list(is.integer(0, 1023), 1024, 1);

const layout = is.record({
  format,
  version: is.literal(1),
  title: word,
  faces: is.list(word, 1024, 2),
  seats,
  hands: is.list(positions, 10),
  stages: is.list(is.record({ title: word, positions }), 1024),
});

const title = is.either("string", word, is.record({ en: word, zh: word }));
const bounds = is.record({}, { least: amount, most: amount });
const whose = is.either("string", is.name, is.integer(-9, 9));
const names = is.list(is.name, 16, 1);

const condition = is.record(
  {},
  {
    after: names,
    before: names,
    after_own: names,
    before_own: names,
    seats_in: bounds,
    empty_hands: bounds,
    stock: bounds,
    all_moved: is.boolean,
  },
);

const cards = is.record(
  { type: is.oneOf("move", "show"), from: is.name },
  {
    to: is.name,
    seat: whose,
    to_seat: whose,
    count: is.either("string", is.oneOf("all", "same"), positive),
    choose: is.either("number", positive, bounds),
    or_fewer: is.boolean,
    public: is.boolean,
  },
);

const sides = is.either(
  "number",
  is.integer(2, 1_000_000),
  is.either("string", is.literal("seats"), is.list(word, 64, 2)),
);

const effect = is.tagged({
  move: cards,
  show: cards,
  roll: is.record({ type: is.literal("roll"), name: is.name, sides }, { title, dice: is.integer(1, 16) }),
  out: is.record({ type: is.literal("out") }, { seat: whose }),
  rest: is.record({ type: is.literal("rest") }, { seat: whose }),
});

const action = is.record(
  { name: is.name, by: is.oneOf("seat", "any", "table") },
  {
    title,
    per_seat: positive,
    per_deal: positive,
    args: is.named(is.oneOf("seat", "number", "word"), 8),
    when: is.list(condition, 8, 1),
    effects: is.list(effect, 16),
  },
);

const part = is.record({}, { set: is.oneOf(...SET_NAMES), faces: is.list(word, 1024, 1), copies: amount });
const pile = is.record({ name: is.name, face: is.oneOf("up", "down") }, { title, per_seat: is.boolean });

export const form = is.record(
  {
    format,
    version: is.literal(2),
    title,
    seats,
    deck: is.list(part, 64, 1),
    opening: is.list(effect, 16),
    actions: is.list(action, 64),
    end: is.list(condition, 8, 1),
  },
  { piles: is.list(pile, 16), reshuffle: is.record({ pile: is.name, keep: amount }) },
);

/** A definition of version 2, as it is written: no default is filled in, so that it hashes as it came. */
export type Form = is.Shaped<typeof form>;
export type ActionForm = is.Shaped<typeof action>;
export type EffectForm = is.Shaped<typeof effect>;
export type Condition = is.Shaped<typeof condition>;
export type Bounds = is.Shaped<typeof bounds>;
export type Title = is.Shaped<typeof title>;

export const isLayout = (value: unknown): boolean => (value as { version?: unknown } | null)?.version === 1;

export const definition: is.Shape<is.Shaped<typeof layout> | Form> = (value, path) =>
  (isLayout(value) ? layout : form)(value, path);
