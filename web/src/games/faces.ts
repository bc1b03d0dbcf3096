/** How faces are named, drawn and sorted for a person. A face is read by the first of the game's `sets` that has it. */
import { SETS, type SetName } from "./decks";
import { text, type Text } from "./text";

export interface Look {
  kind: "card" | "tile" | "color" | "word";
  /** The full name, as for a screen reader. */
  name: Text;
  /** What is printed on the card: its rank, and under it its suit, which may be empty. */
  rank: Text;
  suit: Text;
  color: "black" | "red" | "yellow" | "green" | "blue";
  /** A red five, which colour alone would not tell from a five of characters. */
  marked?: true;
}

const same = (word: string) => text(word, word);
const BLANK = same("");
const SUITS: Record<string, [string, Text]> = {
  s: ["♠", text("spades", "黑桃")],
  h: ["♥", text("hearts", "红桃")],
  d: ["♦", text("diamonds", "方块")],
  c: ["♣", text("clubs", "梅花")],
};
const COURT: Record<string, string> = { J: "jack", Q: "queen", K: "king", A: "ace" };
export const TILE_SUIT_NAMES: Record<string, Text> = {
  m: text("characters", "万"),
  p: text("dots", "筒"),
  s: text("bamboo", "条"),
};
const SHORT_SUITS: Record<string, string> = { m: "char", p: "dots", s: "bam" };
const HONOURS = [
  text("east wind", "东风"),
  text("south wind", "南风"),
  text("west wind", "西风"),
  text("north wind", "北风"),
  text("white dragon", "白板"),
  text("green dragon", "发财"),
  text("red dragon", "红中"),
];
const FLOWERS = [
  text("spring", "春"),
  text("summer", "夏"),
  text("autumn", "秋"),
  text("winter", "冬"),
  text("plum", "梅"),
  text("orchid", "兰"),
  text("bamboo", "竹"),
  text("chrysanthemum", "菊"),
];
export const COLOR_NAMES: Record<string, string> = { red: "红", yellow: "黄", green: "绿", blue: "蓝" };
const SPECIALS: Record<string, [string, Text]> = {
  skip: ["⊘", text("skip", "跳过")],
  reverse: ["⇄", text("reverse", "反转")],
  draw2: ["+2", text("draw two", "加二")],
};

export const printedRank = (rank: string): string => (rank === "T" ? "10" : rank);

function playingCard(face: string): Look {
  if (face === "SJ" || face === "BJ") {
    const big = face === "BJ";
    const name = big ? text("big joker", "大王") : text("small joker", "小王");
    const [rank, suit] = [text(face, name.zh[0]), text("★", name.zh[1])];
    return { kind: "card", name, rank, suit, color: big ? "red" : "black" };
  }
  const rank = printedRank(face[0]);
  const [symbol, suit] = SUITS[face[1]];
  const name = text(`${COURT[rank] ?? rank} of ${suit.en}`, suit.zh + rank);
  return {
    kind: "card",
    name,
    rank: same(rank),
    suit: same(symbol),
    color: "hd".includes(face[1]) ? "red" : "black",
  };
}

function tile(face: string): Look {
  const i = Number(face[0]) - 1;
  if (face[1] === "z") {
    const color = i === 6 ? "red" : i === 5 ? "green" : "black";
    const rank = text(["E", "S", "W", "N", "White", "Green", "Red"][i], "东南西北白发中"[i]);
    return { kind: "tile", name: HONOURS[i], rank, suit: text(i < 4 ? "wind" : "dragon", ""), color };
  }
  const suit = TILE_SUIT_NAMES[face[1]];
  const rank = text(face[0], "一二三四五六七八九"[i]);
  const name = text(`${rank.en} of ${suit.en}`, rank.zh + suit.zh);
  const color = face[1] === "m" ? "red" : face[1] === "p" ? "blue" : "green";
  return { kind: "tile", name, rank, suit: text(SHORT_SUITS[face[1]], suit.zh), color };
}

function redFive(face: string): Look {
  const five = tile(`5${face[1]}`);
  return { ...five, name: text(`red ${five.name.en}`, `赤${five.name.zh}`), color: "red", marked: true };
}

function flower(face: string): Look {
  const i = Number(face[0]) - 1;
  const { en, zh } = FLOWERS[i];
  const name = text(`${en} ${i < 4 ? "season" : "flower"}`, `花牌${zh}`);
  // "Chrysanthemum" fits on no tile.
  const rank = text(i === 7 ? "Chrys." : en[0].toUpperCase() + en.slice(1), zh);
  return { kind: "tile", name, rank, suit: same("✿"), color: i < 4 ? "red" : "blue" };
}

function colorCard(face: string): Look {
  const [color, rank] = face.split("-");
  if (color === "wild") {
    const name = rank ? text("wild draw four", "万能加四") : text("wild", "万能牌");
    return { kind: "color", name, rank: same(rank ? "+4" : "★"), suit: BLANK, color: "black" };
  }
  const [symbol, word] = SPECIALS[rank] ?? [rank, same(rank)];
  const name = text(`${color} ${word.en}`, `${COLOR_NAMES[color]}色${word.zh}`);
  const suit = text(color[0].toUpperCase(), COLOR_NAMES[color]);
  return { kind: "color", name, rank: same(symbol), suit, color: color as Look["color"] };
}

const LOOKS: Record<SetName, (face: string) => Look> = {
  standard: playingCard,
  jokers: playingCard,
  "suited-tiles": tile,
  "honour-tiles": tile,
  "red-fives": redFive,
  flowers: flower,
  "color-cards": colorCard,
};

const setOf = (sets: readonly SetName[], face: string) => sets.find((set) => SETS[set].includes(face));

export function faceLook(sets: readonly SetName[], face: string): Look {
  const set = setOf(sets, face);
  if (set) return LOOKS[set](face);
  return { kind: "word", name: same(face), rank: same(face), suit: BLANK, color: "black" };
}

export const faceName = (sets: readonly SetName[], face: string): Text => faceLook(sets, face).name;

/** Low to high, as in the deck, with a red five among its fives. Faces of no set keep the order in which they came. */
export function sortFaces(sets: readonly SetName[], faces: readonly string[]): string[] {
  const order = sets.flatMap((set) => SETS[set]);
  const place = (face: string) => order.indexOf(setOf(sets, face) === "red-fives" ? `5${face[1]}` : face);
  return [...faces].sort((a, b) => place(a) - place(b));
}
