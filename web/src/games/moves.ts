/** A move in words. They hold no card, since a reader draws those. */
import { COLOR_NAMES, faceName, printedRank, TILE_SUIT_NAMES } from "./faces";
import type { Args, Game, Move } from "./game";
import { joined, text, type Text } from "./text";

const words = (rows: Record<string, readonly [string, string]>) =>
  new Map(Object.entries(rows).map(([name, [en, zh]]) => [name, text(en, zh)]));

/** The past tense is the same after "you" as after a seat. */
const VERBS = words({
  play: ["played", "出牌"],
  pass: ["passed", "过牌"],
  show: ["showed cards", "亮牌"],
  fold: ["folded", "弃牌"],
  stage: ["went on to the next cards", "继续发牌"],
  end: ["ended the play", "宣布打牌结束"],
  tribute: ["paid tribute", "进贡"],
  refuse: ["refused tribute", "抗贡"],
  return: ["returned a card", "还贡"],
  bid: ["bid", "叫分"],
  draw: ["drew", "摸牌"],
  wild: ["played a wild card", "打出万能牌"],
  exchange: ["chose three tiles to pass on", "选好要换的三张牌"],
  void: ["gave up a suit", "定缺"],
  ready: ["declared ready", "报听"],
  discard: ["discarded", "打出"],
  chow: ["made a chow", "吃"],
  pung: ["made a pung", "碰"],
  kong: ["made a kong", "杠"],
  "concealed-kong": ["made a concealed kong", "暗杠"],
  "added-kong": ["added a tile to a pung", "补杠"],
  "self-draw": ["declared a win by self-draw", "自摸"],
  win: ["declared a win", "和牌"],
  "four-wilds": ["won with four wild tiles", "以四张混儿和牌"],
  bet: ["bet", "下注"],
  leave: ["left the table", "离桌"],
  deal: ["began a round", "开始新的一轮"],
  insure: ["took insurance", "买保险"],
  hit: ["hit", "要牌"],
  stand: ["stood", "停牌"],
  double: ["doubled", "加倍"],
  split: ["split", "分牌"],
  surrender: ["surrendered", "投降"],
  blackjack: ["declared blackjack", "宣布是黑杰克"],
  "no-blackjack": ["declared no blackjack", "宣布不是黑杰克"],
  "player-draws": ["called a third card for Player", "给闲家补牌"],
  "banker-draws": ["called a third card for Banker", "给庄家补牌"],
});

const PATTERNS = words({
  single: ["single", "单张"],
  pair: ["pair", "对子"],
  triple: ["triple", "三同张"],
  straight: ["straight", "顺子"],
  "straight-flush": ["straight flush", "同花顺"],
  "three-pairs": ["three pairs in a row", "三连对"],
  "two-triples": ["two triples in a row", "钢板"],
  bomb: ["bomb", "炸弹"],
  "full-house": ["full house", "三带二"],
  "four-jokers": ["four jokers", "四王炸"],
  other: ["other", "其他"],
});
const SIDES = words({ player: ["Player", "闲家"], banker: ["Banker", "庄家"], tie: ["a tie", "和局"] });
const ARG_NAMES = words({ amount: ["amount", "金额"], count: ["cards", "张数"], seat: ["seat", "座位"] });

/** "you" for the viewer, and the dealer for no seat. */
export function seatName(seat: number | null, viewer: number | null): Text {
  if (seat === null) return text("the dealer", "发牌方");
  return seat === viewer ? text("you", "你") : text(`seat ${seat}`, `座位 ${seat} `);
}

/** A seat, and what it did. */
export function did(seat: number | null, viewer: number | null, deed: Text): Text {
  const { en, zh } = seatName(seat, viewer);
  return text(`${en[0].toUpperCase()}${en.slice(1)} ${deed.en}`, zh + deed.zh);
}

export const aside = (main: Text, { en, zh }: Text): Text =>
  text(`${main.en} (${en})`, `${main.zh}（${zh}）`);

/** An arg of a built-in game, if it has a value that such a game knows. */
function builtInArg(name: string, value: string): Text | undefined {
  if (name === "pattern") return PATTERNS.get(value);
  if (name === "points") return text(value === "1" ? "1 point" : `${value} points`, `${value} 分`);
  if (name === "suit") return new Map(Object.entries(TILE_SUIT_NAMES)).get(value);
  if (name === "on") {
    const side = SIDES.get(value) ?? text(`“${value}”`, `“${value}”`);
    return text(`on ${side.en}`, `押${side.zh}`);
  }
  if (name === "rank") {
    const rank = PATTERNS.get(value) ?? faceName(["jokers"], printedRank(value));
    return text(`rank ${rank.en}`, `点数 ${rank.zh}`);
  }
  const color = name === "color" && new Map(Object.entries(COLOR_NAMES)).get(value);
  return color ? text(`naming ${value}`, `指定${color}色`) : undefined;
}

function argWords(game: Game, args: Args): Text[] {
  return Object.entries(args).map(([name, value]) => {
    const { en, zh } = ARG_NAMES.get(name) ?? text(name, name);
    return (!game.titleOf && builtInArg(name, `${value}`)) || text(`${en}: ${value}`, `${zh}：${value}`);
  });
}

/** An action's name for a list of moves: a definition's title, or what its mover did. */
export function actionName(game: Game, action: string): Text {
  return game.titleOf?.("action", action) ?? VERBS.get(action) ?? text(action, action);
}

/** The move need not be legal. A definition's own words are always in quotation marks. */
export function moveText(game: Game, { seat, action, args, auto }: Move, viewer: number | null): Text {
  const title = game.titleOf?.("action", action);
  const { en, zh } = title ?? text(action, action);
  const verb = (!title && VERBS.get(action)) || text(`made the move “${en}”`, `选择“${zh}”`);
  const details = argWords(game, args);
  if (auto && seat !== null)
    details.push(text("automatic: the dealer made this move", "自动：由发牌方代为操作"));
  const sentence = did(seat, viewer, verb);
  return details.length > 0 ? aside(sentence, joined(details, text(", ", "，"))) : sentence;
}
