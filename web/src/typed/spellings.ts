/** Every way in which people write a game's cards: `2s` is a spade in one game and a bamboo in another. */
import { COLOR_CARDS, SETS, WITH_JOKERS } from "../games/decks";
import { ANY_SUIT, COLORS, NUMERALS, familyOf, goesByRank, printable, shortName } from "./names";
import type { Deck, Family } from "./names";

export interface Spelling {
  /** It is sticky. */
  pattern: RegExp;
  faces(match: RegExpExecArray): string[];
  /** The game's own spelling, which wins when it is typed letter for letter. */
  exact?: string;
  /** A character that may not stand just before it. Safari before 16.4 has no lookbehind. */
  notAfter?: RegExp;
}

export const SPACE = "\\p{Z}\\t-\\r\\x1c-\\x1f\\x85";
const GAP = `[${SPACE}_·-]*`;
const VARIANTS = ["♤♡❤♢♧紅黃綠藍萬餅條東發髮財風塊變轉過伍蘭", "♠♥♥♦♣红黄绿蓝万饼条东发发财风块变转过五兰"];
/** Stands for a card that the deck lacks, though it has another that is spelled the same. */
const FOREIGN = "\0";

const RANK = "10|[2-9tjqka]";
const RANK_WORDS = "ace|king|queen|jack|ten";
const SUITS = {
  s: ["♠|黑桃|葵扇", "spades?"],
  h: ["♥|红桃|红心", "hearts?"],
  d: ["♦|方块|方片|方砖", "diamonds?"],
  c: ["♣|梅花|草花", "clubs?"],
};
const JOKERS = { SJ: "sj|小王|小鬼|(?:small|little|black) joker", BJ: "bj|大王|大鬼|(?:big|red) joker" };
const TILE_SUITS = { m: "characters?|man|万|m|w", p: "dots?|pin|筒|饼|p", s: "bamboos?|sou|条|索|s" };
const NAMED_TILES = {
  "1z": "east(?: wind)?|东风?",
  "2z": "south(?: wind)?|南风?",
  "3z": "west(?: wind)?|西风?",
  "4z": "north(?: wind)?|北风?",
  "5z": "white(?: dragon)?|白板?",
  "6z": "green(?: dragon)?|发财?",
  "7z": "red(?: dragon)?|红?中",
  "1s": "幺鸡",
  "3f": "fall",
  "5f": "梅花",
  "6f": "兰花",
  "7f": "竹子",
  "8f": "菊花",
};
const DRAW = "(?:\\+|draw|加) ";
const COLOR_RANKS = [
  ...[..."0123456789"].map((digit) => [digit, digit]),
  ["skip", "skip|禁止|跳过|禁"],
  ["reverse", "reverse|反转|转向"],
  ["draw2", `${DRAW}[2二]`],
];
const WILD = "(?:wild|变色牌?|万能牌?)";

export function fold(typed: string): string {
  const [from, to] = VARIANTS;
  return [...typed.normalize("NFKC").replace(/[\ufe0e\ufe0f]/g, "")]
    .map((character) => to[from.indexOf(character)] ?? character)
    .join("");
}

/** A space in the pattern stands for any gap, or none. */
function spell(pattern: string, faces: Spelling["faces"]): Spelling {
  return { pattern: new RegExp(pattern.replace(/ /g, GAP), "iuy"), faces };
}

const named = (names: Record<string, string>) =>
  Object.entries(names).map(([face, pattern]) => spell(pattern, () => [face]));

function ranks(suit: string): Spelling["faces"] {
  const each = new RegExp(`${RANK_WORDS}|10|.`, "gi");
  return (match) => match[1].match(each)!.map((rank) => (rank === "10" ? "T" : rank[0].toUpperCase()) + suit);
}

function playingCards(): Spelling[] {
  const rank = `(${RANK_WORDS}|${RANK})`;
  const suited = Object.entries(SUITS).flatMap(([suit, [signs, word]]) =>
    [
      `${rank} (?:${signs}|(?:of )?${word})`,
      `${rank} ${suit}`,
      `(?:${signs}|${word}) ${rank}`,
      `(?:${signs}) ((?:${RANK}){2,})`,
    ].map((pattern) => spell(pattern, ranks(suit))),
  );
  return [...suited, ...named(JOKERS)];
}

/** Only whole words are read so, since "44♠5" does not say which card is the spade. A joker may adjoin. */
function bareRanks(): Spelling {
  const adjoins = "[\\p{L}\\p{N}_♠♥♦♣]";
  return {
    ...spell(`((?:${RANK})+)(?!(?![大小])${adjoins})`, ranks(ANY_SUIT)),
    notAfter: new RegExp(`(?![王鬼])${adjoins}`, "u"),
  };
}

function numbers(suit: string, zero = "5"): Spelling["faces"] {
  const digit = (typed: string) =>
    typed === "0" ? zero : typed === "幺" ? 1 : NUMERALS.indexOf(typed) + 1 || typed;
  return (match) => [...match[1]].map((typed) => digit(typed) + suit);
}

/** A red five that is not among `faces` is read as a five. */
function tiles(faces: readonly string[]): Spelling[] {
  const suited = Object.entries(TILE_SUITS).flatMap(([suit, names]) => {
    const zero = faces.includes(`0${suit}`) ? "0" : "5";
    return [
      spell(`([0-9${NUMERALS}幺]+) (?:${names})`, numbers(suit, zero)),
      spell(`[赤红][5五] (?:${names})`, () => [zero + suit]),
    ];
  });
  return [
    ...suited,
    ...[..."zf"].map((suit) => spell(`([1-9]+)${suit}`, numbers(suit))),
    ...named(NAMED_TILES),
  ];
}

function colorCards(): Spelling[] {
  const colored = Object.entries(COLORS).flatMap(([color, zh]) =>
    COLOR_RANKS.map(([rank, names]) =>
      spell(`(?:${color}|${color[0]}|${zh}色?) (?:${names})`, () => [`${color}-${rank}`]),
    ),
  );
  return [...colored, ...named({ wild: WILD, "wild-draw4": `(?:${WILD} )?${DRAW}[4四]` })];
}

/** Faces as the log spells them and as the command line prints them. */
function own(deck: Deck): Spelling[] {
  const rank = (flags: string) => new RegExp(`^(?:${RANK})$`, flags);
  // Faces that are ranks, with no suit, run together in only one way, unless other faces are numbers too.
  const ranksRun = deck.faces.every((face) => !/[0-9]/.test(face) || rank("").test(face));
  return [...new Set(deck.faces)].flatMap((face) => {
    const { en, zh } = shortName(deck, face);
    const names = new Set([face, en, zh].flatMap((name) => [fold(name), fold(printable(name))]));
    return [...names].filter(Boolean).map((name) => {
      const words = name.match(new RegExp(`[^${SPACE}]+`, "gu")) ?? [name];
      const pattern = words.map((word) => word.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")).join(GAP);
      // Without this a deck of 1 to 12 would read a mistyped 13 as a 1 and a 3.
      const edge = /[0-9a-z]$/i.test(name) && !(ranksRun && rank("i").test(name)) ? "(?![0-9a-z])" : "";
      return { pattern: new RegExp(pattern + edge, "iuy"), faces: () => [face], exact: name };
    });
  });
}

/** One deck may hold both cards and tiles, so each way of writing names only its own family's faces. */
function byFamily(deck: Deck): Spelling[] {
  const families = new Map(deck.faces.map((face) => [face, familyOf(deck, face)]));
  const ways: Record<Family, Spelling[]> = {
    cards: playingCards(),
    tiles: tiles(deck.faces),
    colors: colorCards(),
  };
  return [...new Set(families.values())].flatMap((family) =>
    (family ? ways[family] : []).map(({ pattern, faces }): Spelling => ({
      pattern,
      faces: (match) => faces(match).map((face) => (families.get(face) === family ? face : FOREIGN)),
    })),
  );
}

/** Without sets to say so, the faces themselves tell which families a deck has. */
function byFaces({ faces }: Deck): Spelling[] {
  const has = (some: readonly string[], others: readonly string[] = []) =>
    faces.some((face) => some.includes(face) && !others.includes(face));
  const allTiles = [...SETS["suited-tiles"], ...SETS["honour-tiles"]];
  const hasTiles = has(allTiles, WITH_JOKERS);
  return [
    ...(hasTiles ? tiles([]) : []),
    ...(has(WITH_JOKERS, hasTiles ? allTiles : []) ? playingCards() : []),
    ...(has(COLOR_CARDS) ? colorCards() : []),
  ];
}

const compiled = new WeakMap<Deck, Spelling[]>();

export function spellingsOf(deck: Deck): Spelling[] {
  if (!compiled.has(deck)) {
    const usual = deck.defined ? byFamily(deck) : byFaces(deck);
    compiled.set(deck, [...own(deck), ...usual, ...(goesByRank(deck) ? [bareRanks()] : [])]);
  }
  return compiled.get(deck)!;
}
