/** The short names of cards, which players type and the command line prints. */
import { SETS, STANDARD, JOKERS, WITH_JOKERS, type SetName } from "../games/decks";
import { joined, text, type Text } from "../games/text";

/** As much of a game as typed cards need. */
export interface Deck {
  name: string;
  /** One face for each card. */
  faces: readonly string[];
  sets: readonly SetName[];
  /** Whether a definition of version 2 gives the game, whose deck may mix cards and tiles. */
  defined: boolean;
}

export type Family = "cards" | "tiles" | "colors";

/** Ends a rank that was typed alone. */
export const ANY_SUIT = "?";
export const NUMERALS = "一二三四五六七八九";
export const COLORS = { red: "红", yellow: "黄", green: "绿", blue: "蓝" };

// Players of these games speak of ranks alone. Nothing tells whether those of an operator's own game do.
const BY_RANK = "doudizhu house-doudizhu pao-de-kuai guandan blackjack baccarat niu-niu san-gong custom";

const pairs = (en: string, zh: string) => en.split(" ").map((name, i) => text(name, zh.split(" ")[i]));
const TILE_SUITS = pairs("characters dots bamboo", "万 筒 条");
const HONOURS = pairs("East South West North White Green Red", "东风 南风 西风 北风 白板 发财 红中");
const FLOWERS = pairs(
  "Spring Summer Autumn Winter Plum Orchid Bamboo Chrysanthemum",
  "春 夏 秋 冬 梅 兰 竹 菊",
);
const SYMBOLS: Record<string, Text> = {
  skip: text("skip", "禁止"),
  reverse: text("reverse", "反转"),
  draw2: text("+2", "+2"),
};

export const plain = (words: string | number): Text => text(`${words}`, `${words}`);

const rankName = (face: string) => (face[0] === "T" ? "10" : face[0]);

/** Somebody else's text, with control and direction characters spelled out so that it stays text. */
export function printable(words: string): string {
  return words.replace(/(?! )[\p{C}\p{Z}]/gu, (character) => {
    if ("\t\n\r".includes(character)) return JSON.stringify(character).slice(1, -1);
    const code = character.codePointAt(0)!;
    const [letter, digits] = code < 0x100 ? ["x", 2] : code < 0x10000 ? ["u", 4] : ["U", 8];
    return `\\${letter}${code.toString(16).padStart(digits, "0")}`;
  });
}

/** Null for a face that is only a word. */
export function familyOf({ sets }: Deck, face: string): Family | null {
  const set = sets.find((each) => SETS[each].includes(face));
  if (set === undefined) return WITH_JOKERS.includes(face) ? "cards" : null;
  return set === "standard" || set === "jokers" ? "cards" : set === "color-cards" ? "colors" : "tiles";
}

export const goesByRank = (deck: Deck): boolean =>
  BY_RANK.split(" ").includes(deck.name) && deck.faces.every((face) => familyOf(deck, face) === "cards");

/** What stands for every playing card of this one's rank. A joker stands for itself. */
export const anySuit = (card: string): string => (JOKERS.includes(card) ? card : card[0] + ANY_SUIT);

/** A face as a report gives it, in which a card with no suit is only its rank. */
export const asReported = (deck: Deck, face: string): string =>
  face[1] === ANY_SUIT && !deck.faces.includes(face) ? rankName(face) : face;

function cardName(face: string): Text {
  if (!STANDARD.includes(face))
    return face === "SJ" ? text("small joker", "小王") : text("big joker", "大王");
  const symbol = "♠♥♦♣"["shdc".indexOf(face[1])];
  return text(rankName(face) + symbol, symbol + rankName(face));
}

function tileName([digit, letter]: string): Text {
  const [number, suit] = [Number(digit), TILE_SUITS["mps".indexOf(letter)]];
  if (!suit) return (letter === "z" ? HONOURS : FLOWERS)[number - 1];
  if (number === 0) return text(`red-5-${suit.en}`, `赤五${suit.zh}`);
  return text(`${number}-${suit.en}`, NUMERALS[number - 1] + suit.zh);
}

function colorName(face: string): Text {
  const [color, rank] = face.split("-");
  if (color === "wild") return rank ? text("wild+4", "变色+4") : text("wild", "变色");
  const { en, zh } = SYMBOLS[rank] ?? plain(rank);
  return text(`${color}-${en}`, COLORS[color as keyof typeof COLORS] + zh);
}

export function shortName(deck: Deck, face: string): Text {
  const family = familyOf(deck, face);
  if (family === null) return plain(asReported(deck, face));
  return { cards: cardName, tiles: tileName, colors: colorName }[family](face);
}

export function shortNames(deck: Deck, faces: readonly string[]): Text {
  const { en, zh } = joined(
    faces.map((face) => shortName(deck, face)),
    plain(" "),
  );
  return text(printable(en), printable(zh));
}
