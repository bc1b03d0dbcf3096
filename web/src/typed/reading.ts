/** Reads cards as people type them. Nothing that may be meant as a card is ever passed over. */
import { refuse } from "../formats/refusal";
import { anySuit, goesByRank, printable, shortNames, type Deck } from "./names";
import { fold, SPACE, spellingsOf, type Spelling } from "./spellings";

const MOST_CHARACTERS = 2000;
const SEPARATOR = /[\p{P}\p{Z}\p{Cc}\p{Cf}\p{Sm}\p{Sk}]/u;

interface Reading {
  end: number;
  faces: string[];
  ambiguous?: boolean;
}

type InDeck = (faces: readonly string[]) => boolean;

/** Every way in which the spellings read on from `start`, the longest first. */
function readings(
  text: string,
  start: number,
  before: string,
  spellings: Spelling[],
  inDeck: InDeck,
): Reading[] {
  const found = spellings.flatMap(({ pattern, faces, exact, notAfter }) => {
    pattern.lastIndex = start;
    const match = notAfter?.test(before) ? null : pattern.exec(text);
    return match ? [{ end: pattern.lastIndex, faces: faces(match), exact: match[0] === exact }] : [];
  });
  const prefer = (options: typeof found, test: (option: (typeof found)[number]) => boolean) =>
    options.some(test) ? options.filter(test) : options;
  const ends = [...new Set(found.map(({ end }) => end))].sort((a, b) => b - a);
  return ends.map((end) => {
    const options = found.filter((option) => option.end === end);
    const meanings = prefer(
      prefer(options, ({ exact }) => exact),
      ({ faces }) => inDeck(faces),
    );
    const ambiguous = new Set(meanings.map(({ faces }) => JSON.stringify(faces))).size > 1;
    return { end, faces: meanings[0].faces, ambiguous };
  });
}

/** Cuts the text so that the least is left unread, and among such cuts takes the longest names first. */
function split(text: string, spellings: Spelling[], inDeck: InDeck) {
  const characters = [...text];
  const best = new Map<number, { unread: number; end: number; reading?: Reading }>();
  const unreadFrom = (start: number) => best.get(start)?.unread ?? 0;
  for (let at = characters.length - 1, end = text.length; at >= 0; end -= characters[at--].length) {
    const start = end - characters[at].length;
    const ways = readings(text, start, characters[at - 1] ?? "", spellings, inDeck);
    if (SEPARATOR.test(characters[at])) ways.push({ end, faces: [] });
    best.set(start, { unread: unreadFrom(end) + 1, end });
    for (const reading of ways) {
      const unread = unreadFrom(reading.end);
      if (unread < unreadFrom(start)) best.set(start, { unread, end: reading.end, reading });
    }
  }
  const pieces: { words: string; reading?: Reading }[] = [];
  for (let start = 0; start < text.length;) {
    const { end, reading } = best.get(start)!;
    pieces.push({ words: text.slice(start, end), reading });
    start = end;
  }
  return pieces;
}

const quoted = (words: readonly string[]) =>
  [...new Set(words)].map((word) => `"${printable(word)}"`).join(", ");

/** Widens each unread part to a word that holds it: "11h" tells more than "1". */
function wholeWords(text: string, parts: readonly string[]): string[] {
  const words = text.split(new RegExp(`[${SPACE},;、]+`, "u"));
  return parts.map((part) =>
    words.includes(part) ? part : (words.find((word) => word.includes(part)) ?? part),
  );
}

/** The faces that a text names, in order. Where players ignore suits a rank may stand alone, as in `anySuit`. */
export function readCards(typed: string, deck: Deck): string[] {
  if ([...typed].length > MOST_CHARACTERS)
    refuse(
      `the typed cards run to more than ${MOST_CHARACTERS} characters`,
      `输入的牌超过了 ${MOST_CHARACTERS} 个字符`,
    );
  const known = new Set([...deck.faces, ...(goesByRank(deck) ? deck.faces.map(anySuit) : [])]);
  const inDeck: InDeck = (faces) => faces.every((face) => known.has(face));
  const text = fold(typed);
  const pieces = split(text, spellingsOf(deck), inDeck);
  const where = (test: (reading: Reading) => boolean | undefined) =>
    quoted(pieces.flatMap(({ words, reading }) => (test(reading!) ? [words] : [])));

  const marked = pieces.map(({ words, reading }) => (reading ? "\0" : words)).join("");
  const unread = quoted(wholeWords(text, marked.split("\0").filter(Boolean)));
  if (unread) {
    const { en, zh } = shortNames(deck, [...new Set([deck.faces[0], deck.faces[deck.faces.length - 1]])]);
    refuse(
      `cannot read ${unread} as cards of this game; write them like this: ${en}`,
      `无法把 ${unread} 识别为本游戏的牌；请参照这样的写法：${zh}`,
    );
  }
  const unclear = where(({ ambiguous }) => ambiguous);
  if (unclear)
    refuse(
      `${unclear} could be more than one card of this game; write it exactly as the report does`,
      `${unclear} 在本游戏中可能指不止一种牌；请完全按报告中的写法输入`,
    );
  const absent = where(({ faces }) => !inDeck(faces));
  if (absent) refuse(`this game's deck has no ${absent}`, `本游戏的牌里没有 ${absent}`);
  return pieces.flatMap(({ reading }) => reading!.faces);
}
