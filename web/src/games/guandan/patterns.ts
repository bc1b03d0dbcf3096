/** The strength of Guandan's cards, and which cards make which pattern. `level` is the level rank. */
import { JOKERS, RANKS } from "../decks";
import { allSame, count } from "../lists";

export const KNOWN_RANKS = [...RANKS, ...JOKERS];
const RUN_ORDER = ["A", ...RANKS];
const SETS = ["single", "pair", "triple"];
const RUNS = new Map([
  ["straight", { length: 5, width: 1 }],
  ["straight-flush", { length: 5, width: 1 }],
  ["three-pairs", { length: 3, width: 2 }],
  ["two-triples", { length: 2, width: 3 }],
]);
export const PATTERNS = [...SETS, ...RUNS.keys(), "bomb", "full-house", "four-jokers"];

export interface Play {
  pattern: string;
  rank: string;
  faces: readonly string[];
}

const isJoker = (faceOrRank: string) => JOKERS.includes(faceOrRank);
const rankOf = (face: string) => (isJoker(face) ? face : face[0]);
const numberOf = (rank: string) => RANKS.indexOf(rank) + 2;

export const isWild = (face: string, level: string): boolean => face === `${level}h`;

export function strength(faceOrRank: string, level: string): number {
  const rank = rankOf(faceOrRank);
  if (isJoker(rank)) return 16 + JOKERS.indexOf(rank);
  return rank === level ? 15 : numberOf(rank);
}

/** The play's pattern and rank must be known names. */
export function isMade({ pattern, rank, faces }: Play, level: string, longestBomb: number): boolean {
  const size = faces.length;
  const naturals = faces.filter((face) => !isWild(face, level));
  const ranks = naturals.map(rankOf);
  const others = ranks.filter((other) => other !== rank);

  const run = RUNS.get(pattern);
  if (run) {
    const start = RUN_ORDER.lastIndexOf(rank) + 1 - run.length;
    if (start < 0 || size !== run.length * run.width) return false;
    const within = RUN_ORDER.slice(start, start + run.length);
    if (!ranks.every((each) => within.includes(each) && count(ranks, each) <= run.width)) return false;
    return pattern !== "straight-flush" || allSame(naturals.map((face) => face[1]));
  }
  if (pattern === "four-jokers") return size === 4 && rank === "BJ" && faces.every(isJoker);
  if (pattern === "full-house") {
    if (size !== 5 || isJoker(rank) || count(ranks, rank) > 3) return false;
    return others.length === 1 ? !isJoker(others[0]) : others.length <= 2 && allSame(others);
  }
  const sizeFits = pattern === "bomb" ? size >= 4 && size <= longestBomb : size === SETS.indexOf(pattern) + 1;
  if (!sizeFits || others.length > 0) return false;
  if (naturals.length === 0) return rank === level;
  return !isJoker(rank) || naturals.length === size;
}

function tier({ pattern, faces }: Play): number {
  if (pattern === "four-jokers") return 100;
  if (pattern === "straight-flush") return 11;
  return pattern === "bomb" ? 2 * faces.length : 0;
}

export function beats(play: Play, other: Play, level: string): boolean {
  if (tier(play) !== tier(other)) return tier(play) > tier(other);
  const height = ({ pattern, rank }: Play) => (RUNS.has(pattern) ? numberOf(rank) : strength(rank, level));
  return play.pattern === other.pattern && height(play) > height(other);
}
