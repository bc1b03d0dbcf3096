/** The worth of five to seven cards. The evaluator names cards as fairdeal does, such as "As" and "Td". */
import { evaluateStrings, rankBoard } from "@pokertools/evaluator";

/** From the best, as the evaluator numbers them. */
export const HAND_NAMES = [
  "straight-flush",
  "four-of-a-kind",
  "full-house",
  "flush",
  "straight",
  "three-of-a-kind",
  "two-pair",
  "pair",
  "high-card",
] as const;

export type HandName = (typeof HAND_NAMES)[number];

export interface Ranking {
  /** The lower place wins. */
  place: number;
  name: HandName;
}

export function rank(cards: readonly string[]): Ranking {
  return { place: evaluateStrings([...cards]), name: HAND_NAMES[rankBoard(cards.join(" "))] };
}
