/** Holds a definition to the rules of spec/defined-games.md, "The form", and fills in its defaults. */
import { last } from "../../formats/builtins";
import type { ActionForm, Bounds, Condition, EffectForm, Form, Title } from "../../formats/definition";
import { SETS, type SetName } from "../decks";
import { need } from "../game";
import { repeat, sum } from "../lists";
import { text, type Text } from "../text";

export const MOST = 1024;

export interface Place {
  name: string;
  title: Text;
  kind: "stock" | "hand" | "up" | "down";
  /** Whether each seat has one. */
  ofSeat: boolean;
}

/** "mover", "each", the name of an arg, or a number of places on. */
export type Whose = string | number;

export interface CardsEffect {
  type: "move" | "show";
  from: Place;
  /** Null for a show. */
  to: Place | null;
  /** Null if the effect is about no seat. */
  seat: Whose | null;
  toSeat: Whose | null;
  /** Bounds mean that the mover chooses the cards. */
  count: number | "all" | "same" | Required<Bounds>;
  orFewer: boolean;
  public: boolean;
}

export interface RollEffect {
  type: "roll";
  name: string;
  title: Text;
  sides: number | "seats" | string[];
  dice: number;
}

export type Effect = CardsEffect | RollEffect | { type: "out" | "rest"; seat: Whose };

export interface DefinedAction {
  name: string;
  title: Text;
  by: ActionForm["by"];
  /** Infinite where there is no limit. */
  perSeat: number;
  perDeal: number;
  args: ReadonlyMap<string, "seat" | "number" | "word">;
  /** An action with no `when` has the one condition that always holds. */
  when: Condition[];
  effects: Effect[];
}

export interface Rules {
  title: Text;
  seats: Form["seats"];
  faces: string[];
  sets: SetName[];
  piles: Place[];
  opening: Effect[];
  actions: DefinedAction[];
  end: Condition[];
  reshuffle: { pile: Place; keep: number } | null;
}

export const STOCK: Place = { name: "stock", title: text("the stock", "牌库"), kind: "stock", ofSeat: false };
export const HAND: Place = { name: "hand", title: text("hand", "手牌"), kind: "hand", ofSeat: true };

export const filled = ({ least = 0, most = MOST }: Bounds = {}): Required<Bounds> => ({ least, most });
export const hasCards = (effect: Effect): effect is CardsEffect => "from" in effect;
export const isArg = (whose: Whose | null): boolean =>
  typeof whose === "string" && whose !== "mover" && whose !== "each";

/** The `move` effects that take from any of these kinds of place. */
export const movesFrom = (effects: readonly Effect[], ...kinds: Place["kind"][]): CardsEffect[] =>
  effects.filter(hasCards).filter(({ type, from }) => type === "move" && kinds.includes(from.kind));

const titled = (title: Title): Text => (typeof title === "string" ? text(title, title) : title);
const distinct = (names: readonly string[]) => new Set(names).size === names.length;

function readBounds(bounds: Bounds | undefined): Required<Bounds> {
  const { least, most } = filled(bounds);
  need(least <= most, "a least is above its most", "least 大于 most");
  return { least, most };
}

function readDeck(deck: Form["deck"]): string[] {
  // A face keeps the place of its first mention, as a map's key does.
  const counts = new Map<string, number>();
  for (const { set, faces, copies = 1 } of deck) {
    need(!set !== !faces, "a part of the deck needs a set or faces", "牌的每一部分须有 set 或 faces 之一");
    const listed = set ? SETS[set] : faces!;
    need(
      copies > 0 || listed.every((face) => counts.has(face)),
      "a part with no copies lists a face that no earlier part has",
      "copies 为 0 的部分列出了之前没有的牌面",
    );
    for (const face of listed) counts.set(face, 0);
    for (const face of listed) counts.set(face, counts.get(face)! + copies);
  }
  const size = sum([...counts.values()]);
  need(size >= 2 && size <= MOST, "the deck needs 2 to 1,024 cards", "整副牌须有 2 到 1024 张");
  return [...counts].flatMap(([face, times]) => repeat(face, times));
}

/** What a list of effects may refer to. */
interface Scope {
  places: readonly Place[];
  hasMover: boolean;
  args: DefinedAction["args"];
}

function placeNamed(name: string, places: readonly Place[]): Place {
  const place = places.find((each) => each.name === name);
  need(place !== undefined, `there is no place “${name}”`, `没有名为“${name}”的位置`);
  return place;
}

function readWhose(whose: Whose, { hasMover, args }: Scope): Whose {
  need(whose !== 0, "a seat cannot be 0 places on", "座位的偏移不能为 0");
  need(whose !== "mover" || hasMover, "an effect with no mover needs a seat", "没有行动者的效果须指明座位");
  need(
    !isArg(whose) || args.get(String(whose)) === "seat",
    `“${whose}” is not an arg that names a seat`,
    `“${whose}”不是表示座位的参数`,
  );
  return whose;
}

function readCount(
  form: Extract<EffectForm, { from: string }>,
  from: Place,
  before: Effect | undefined,
  scope: Scope,
): CardsEffect["count"] {
  const { count, choose, seat = "mover" } = form;
  need(!count !== !choose, "an effect needs either count or choose", "效果须有 count 或 choose 之一");
  need(
    form.or_fewer === undefined || (!!count && count !== "all"),
    "or_fewer needs a count other than all",
    "or_fewer 只能与 all 以外的 count 同用",
  );
  if (count) {
    need(from !== HAND || count === "all", "a hand's count can only be all", "手牌的 count 只能是 all");
    need(
      count !== "same" || (!!before && hasCards(before) && before.seat !== "each"),
      "the count same must follow a move or show that is not for each seat",
      "count 为 same 时，前一个效果须是不针对每个座位的 move 或 show",
    );
    return count;
  }
  need(
    !before && scope.hasMover,
    "only the first effect of a seat's action may choose",
    "只有座位动作的第一个效果可以选牌",
  );
  need(
    from === HAND ? seat === "mover" : from.kind === "up" && seat !== "each",
    "cards are chosen from the mover's hand, or from one face-up pile",
    "只能从行动者的手牌或一个明牌堆中选牌",
  );
  const bounds = readBounds(typeof choose === "number" ? { least: choose, most: choose } : choose);
  need(bounds.most >= 1, "choose must allow a card", "choose 须至少允许选一张牌");
  return bounds;
}

function readEffect(form: EffectForm, before: Effect | undefined, scope: Scope): Effect {
  if (form.type === "roll") {
    const { type, name, title = name, sides, dice = 1 } = form;
    return { type, name, title: titled(title), sides, dice };
  }
  const seat = () => readWhose(form.seat ?? "mover", scope);
  if (form.type === "out" || form.type === "rest") return { type: form.type, seat: seat() };

  const from = placeNamed(form.from, scope.places);
  need(
    form.type === "move" ? form.to !== undefined : form.to === undefined && form.public === undefined,
    "a move needs to, and a show has neither to nor public",
    "move 须有 to，show 不能带 to 或 public",
  );
  const to = form.to === undefined ? null : placeNamed(form.to, scope.places);
  need(form.to_seat !== "each", "to_seat cannot be each", "to_seat 不能是 each");
  const toSeat = form.to_seat === undefined ? null : readWhose(form.to_seat, scope);
  if (to) {
    need(to !== STOCK, "no card can move to the stock", "牌不能移回牌库");
    need(
      toSeat === null ? from !== to : from.ofSeat && to.ofSeat,
      "a move needs two different places, or to_seat and two places of seats",
      "move 须有两个不同的位置，或者带 to_seat 且两个位置都属于座位",
    );
  } else {
    need(
      from === HAND || from.kind === "down",
      "a show is from a hand or a face-down pile",
      "show 只能用于手牌或暗牌堆",
    );
  }
  const aboutSeat = from.ofSeat || !!to?.ofSeat || typeof toSeat === "number";
  need(
    aboutSeat || form.seat === undefined,
    "an effect that is about no seat has a seat",
    "与座位无关的效果不能带 seat",
  );
  return {
    type: form.type,
    from,
    to,
    seat: aboutSeat ? seat() : null,
    toSeat,
    count: readCount(form, from, before, scope),
    orFewer: form.or_fewer ?? false,
    public: form.type === "move" ? !!form.public || from.kind === "up" || to?.kind === "up" : toSeat === null,
  };
}

function readEffects(forms: readonly EffectForm[], scope: Scope): Effect[] {
  const rolls = forms.flatMap((form) => (form.type === "roll" ? [form.name] : []));
  need(distinct(rolls), "two rolls share a name", "有两次掷骰同名");
  const effects: Effect[] = [];
  for (const form of forms) effects.push(readEffect(form, last(effects), scope));
  return effects;
}

function readConditions(conditions: Condition[], { actions }: Form, hasMover: boolean): Condition[] {
  for (const { after = [], before = [], after_own = [], before_own = [], ...guards } of conditions) {
    const own = [...after_own, ...before_own];
    need(
      hasMover || own.length === 0,
      "after_own and before_own are only for a seat's actions",
      "after_own 和 before_own 只能用于座位的动作",
    );
    for (const name of [...after, ...before, ...own]) {
      const known = actions.some((action) => action.name === name);
      need(known, `there is no action “${name}”`, `没有名为“${name}”的动作`);
    }
    [guards.seats_in, guards.empty_hands, guards.stock].forEach(readBounds);
  }
  return conditions;
}

function readAction(action: ActionForm, form: Form, places: readonly Place[]): DefinedAction {
  const { name, title = name, by, when = [{}], effects = [] } = action;
  const args = new Map(Object.entries(action.args ?? {}));
  const hasMover = by !== "table";
  need(hasMover || !action.per_seat, "the table's action has per_seat", "发牌方的动作不能带 per_seat");
  need(
    !["count", "mover", "each"].some((reserved) => args.has(reserved)),
    "an arg is named count, mover or each",
    "参数不能名为 count、mover 或 each",
  );
  return {
    name,
    title: titled(title),
    by,
    perSeat: action.per_seat ?? Infinity,
    perDeal: action.per_deal ?? Infinity,
    args,
    when: readConditions(when, form, hasMover),
    effects: readEffects(effects, { places, hasMover, args }),
  };
}

/** Throws `BadGame`. Whether the opening is possible and the end reachable is for the caller to test. */
export function readRules(form: Form): Rules {
  const piles = (form.piles ?? []).map(({ name, title = name, face, per_seat = false }): Place => ({
    name,
    title: titled(title),
    kind: face,
    ofSeat: per_seat,
  }));
  const places = [STOCK, HAND, ...piles];
  need(distinct(places.map(({ name }) => name)), "two places share a name", "有两个位置同名");
  need(
    distinct(["end", ...form.actions.map(({ name }) => name)]),
    "two actions share a name, or one is named end",
    "有两个动作同名，或有动作名为 end",
  );
  const opening = readEffects(form.opening, { places, hasMover: false, args: new Map() });
  need(
    opening.every((effect) => effect.type === "roll" || (hasCards(effect) && effect.from === STOCK)),
    "the opening may only roll, and move cards from the stock",
    "开局只能掷骰或从牌库发牌",
  );
  const reshuffle = form.reshuffle && { ...form.reshuffle, pile: placeNamed(form.reshuffle.pile, places) };
  need(
    !reshuffle || (reshuffle.pile.kind === "up" && !reshuffle.pile.ofSeat),
    "only a face-up pile of the table can be reshuffled",
    "只有公共的明牌堆可以重洗",
  );
  return {
    title: titled(form.title),
    seats: readBounds(form.seats),
    faces: readDeck(form.deck),
    sets: form.deck.flatMap(({ set }) => set ?? []),
    piles,
    opening,
    actions: form.actions.map((action) => readAction(action, form, places)),
    end: readConditions(form.end, form, false),
    reshuffle: reshuffle ?? null,
  };
}
