/** A definition in plain words, for a report. Its own titles are always in quotation marks. */
import { range } from "../lists";
import { joined, text, type Text } from "../text";
import { draws, endsUnguarded, picksSeat } from "./analysis";
import { HAND, hasCards, isArg, STOCK } from "./rules";
import type { CardsEffect, DefinedAction, Effect, Place, Rules, Whose } from "./rules";

/** What a definition deals, and what it does not fix. */
export interface Dealing {
  /** The number of cards in the deck. */
  deck: number;
  draws: "lanes" | "fresh";
  /** A sentence for each effect of the opening. */
  opening: Text[];
  /** A sentence for each action that draws or shows cards to one seat, and one for the reshuffle. */
  later: Text[];
  /** A sentence for each choice of the table that can change who gets what. */
  leftToTable: Text[];
}

export const quote = ({ en, zh }: Text): Text => text(`“${en}”`, `“${zh}”`);

function placeOf(place: Place, owner: Text): Text {
  if (place === STOCK) return place.title;
  if (place === HAND) return text(`the hand of ${owner.en}`, `${owner.zh}的手牌`);
  const { en, zh } = quote(place.title);
  const pile =
    place.kind === "up"
      ? text(`the pile ${en}`, `牌堆${zh}`)
      : text(`the face-down pile ${en}`, `暗牌堆${zh}`);
  return place.ofSeat ? text(`${pile.en} of ${owner.en}`, `${owner.zh}的${pile.zh}`) : pile;
}

export const placeName = (place: Place, seat: number | null): Text =>
  placeOf(place, text(`seat ${seat}`, `座位 ${seat} `));

/** `counted` says whether a number of places is counted from a seat, and not from the table's end. */
function whoseName(whose: Whose | null, counted: boolean): Text {
  if (isArg(whose)) return text("the seat that it names", "被指定座位");
  if (whose === "each") return text("each seat", "每个座位");
  if (typeof whose !== "number") return text("that seat", "该座位");
  const k = Math.abs(whose);
  if (!counted) {
    const [en, zh] = whose > 0 ? ["lowest", "最小"] : ["highest", "最大"];
    return text(`seat no. ${k} counting from the ${en}`, `从${zh}座位号数起第 ${k} 个座位`);
  }
  const [en, zh] = whose > 0 ? ["on", "后"] : ["back", "前"];
  return text(`the seat ${k} ${k === 1 ? "place" : "places"} ${en}`, `往${zh}数第 ${k} 个座位`);
}

function howMany({ count, orFewer }: CardsEffect): Text {
  if (count === "all") return text("all the cards", "全部的牌");
  if (count === "same") return text("as many cards", "同样多的牌");
  const { least, most } = typeof count === "number" ? { least: count, most: count } : count;
  const number =
    least === most ? text(`${most}`, ` ${most}`) : text(`${least} to ${most}`, ` ${least} 到 ${most}`);
  const chosen = typeof count === "object" ? text("chosen ", "自选的") : text("", "");
  const limit = orFewer ? text("up to ", "至多") : text("", "");
  return text(
    `${limit.en}${number.en} ${chosen.en}${most === 1 ? "card" : "cards"}`,
    `${limit.zh}${chosen.zh}${number.zh} 张牌`,
  );
}

function effectWords(effect: Effect, hasMover: boolean): Text {
  if (effect.type === "roll") {
    const { en, zh } = quote(effect.title);
    return text(`a roll for ${en}`, `随机决定${zh}`);
  }
  const seat = whoseName(effect.seat, hasMover);
  if (!hasCards(effect)) {
    const [en, zh] = effect.type === "out" ? ["is out", "出局"] : ["need not move again", "不必再行动"];
    return text(`${seat.en} ${en}`, seat.zh + zh);
  }
  if (!effect.to) {
    return effect.public
      ? text("cards are shown to everyone", "向所有人亮牌")
      : text("hidden cards are shown to one seat alone", "把暗牌只给某一个座位看");
  }
  const cards = howMany(effect);
  const from = placeOf(effect.from, seat);
  const to = placeOf(effect.to, effect.toSeat === null ? seat : whoseName(effect.toSeat, true));
  const face = effect.public ? text(", face up", "（明牌）") : text("", "");
  return text(
    `${cards.en} from ${from.en} to ${to.en}${face.en}`,
    `从${from.zh}取${cards.zh}，放入${to.zh}${face.zh}`,
  );
}

const sentence = ({ en, zh }: Text) => text(`${en[0].toUpperCase()}${en.slice(1)}.`, `${zh}。`);

function actionWords({ title, by, perSeat, perDeal, effects }: DefinedAction): Text {
  const mover = by === "table" ? text("the table", "发牌方") : text("a seat", "座位");
  const times = (n: number) => (n === 1 ? "once" : `${n} times`);
  const limits = [
    ...(perSeat < Infinity
      ? [text(`at most ${times(perSeat)} for each seat`, `每个座位至多 ${perSeat} 次`)]
      : []),
    ...(perDeal < Infinity ? [text(`at most ${times(perDeal)} in a deal`, `每局至多 ${perDeal} 次`)] : []),
  ];
  const who = joined([text(`by ${mover.en}`, `由${mover.zh}发起`), ...limits], text(", ", "，"));
  const phrases = effects.map((effect) => effectWords(effect, by !== "table"));
  // Shows in a row read alike, so one phrase stands for them all.
  const what = joined(phrases.filter(({ en }, i) => effects[i].type !== "show" || en !== phrases[i - 1]?.en));
  const { en, zh } = quote(title);
  return sentence(text(`${en} (${who.en}): ${what.en}`, `${zh}（${who.zh}）：${what.zh}`));
}

function leftToTable(rules: Rules, optional: readonly DefinedAction[]): Text[] {
  const about = (actions: readonly DefinedAction[], en: string, zh: string) => {
    const titles = joined(
      actions.map(({ title }) => quote(title)),
      text(", ", "、"),
    );
    return actions.length > 0 ? [sentence(text(`${en}: ${titles.en}`, `${zh}：${titles.zh}`))] : [];
  };
  const counts = range(rules.seats.least, rules.seats.most + 1);
  const unguarded = counts.filter((n) => endsUnguarded(rules, n));
  const when =
    unguarded.length === counts.length
      ? text("", "")
      : text(
          `, when the number of seats is ${unguarded.join(" or ")}`,
          `座位数为 ${unguarded.join("、")} 时，`,
        );
  return [
    ...about(optional, "whether, or how often, to draw", "是否取牌、取几次"),
    ...about(rules.actions.filter(picksSeat), "which seat a move is about", "动作针对哪个座位"),
    ...(unguarded.length > 0
      ? [
          text(
            `Whether to end a deal before any seat has moved${when.en}.`,
            `${when.zh}是否在各座位都还没行动时就结束一局。`,
          ),
        ]
      : []),
  ];
}

export function describeDealing(
  rules: Rules,
  kind: Dealing["draws"],
  optional: readonly DefinedAction[],
): Dealing {
  const showsPrivately = ({ effects }: DefinedAction) =>
    effects.some((each) => each.type === "show" && !each.public);
  const later = rules.actions.filter((action) => draws(action) || showsPrivately(action)).map(actionWords);
  if (rules.reshuffle) {
    const { en, zh } = placeName(rules.reshuffle.pile, null);
    later.push(text(`When the stock runs out, ${en} is reshuffled.`, `牌库用完时，重洗${zh}。`));
  }
  return {
    deck: rules.faces.length,
    draws: kind,
    opening: rules.opening.map((effect) => sentence(effectWords(effect, false))),
    later,
    leftToTable: leftToTable(rules, optional),
  };
}
