/** The numbered checks of spec/verifying.md, and their finding codes. */
import { CheckFailure } from "../games/game";
import type { Text } from "../games/text";

// prettier-ignore
const CHECKS = {
  "wrong-dealer-key": [1], "header-mismatch": [2], "bad-signature": [3], "entry-out-of-order": [4],
  "second-lock": [5, 41], "broken-link": [6, 37, 44], "wrong-seats": [7], "wrong-state": [8, 39],
  "wrong-batch-cards": [9], "late-commitment": [10], "double-commitment": [11], "bad-seal": [12],
  "bad-reveal": [13, 14], "wrong-roll": [15], "illegal-move": [16], "hand-rule-broken": [17],
  "card-not-held": [18], "wrong-public-card": [19], "hidden-move-changed": [20], "hidden-restart": [21, 38],
  "bad-export": [22], "deck-not-locked": [23], "bad-opening": [24], "bad-encoding": [25, 26],
  "bad-shuffle-proof": [27, 28, 29, 30, 31, 32, 33], "bad-decryption-proof": [34, 35],
  "log-mismatch": [36, 42, 43], "receipt-damaged": [40], "wrong-card": [45], "forged-move": [46],
  "deal-aborted": [47, 48, 49], "contribution-withheld": [50], "card-not-opened": [51, 52],
  "no-receipt": [53, 54, 55], "own-contribution-missing": [56, 57], "no-seen-cards": [58, 59],
  "deal-not-exported": [60],
};

export type CheckCode = keyof typeof CHECKS;

export function codeOf(check: number): CheckCode {
  return (Object.keys(CHECKS) as CheckCode[]).find((code) => CHECKS[code].includes(check))!;
}

/** A check that does not hold, and where, if that is known. */
export interface Fault {
  check: number;
  seat?: number | null;
  batch?: number;
  detail?: Text;
}

const NO_DETAIL: Text = { en: "", zh: "" };

export function demand(holds: boolean, check: number): asserts holds {
  if (!holds) throw new CheckFailure(check, NO_DETAIL);
}

/** Runs some checks, and gives the first that fails. */
export function attempt(checks: () => void): Fault | null {
  try {
    checks();
    return null;
  } catch (error) {
    if (!(error instanceof CheckFailure)) throw error;
    return error.text === NO_DETAIL ? { check: error.check } : { check: error.check, detail: error.text };
  }
}

export function strictlyAscend(numbers: readonly number[]): boolean {
  return numbers.every((number, i) => i === 0 || numbers[i - 1] < number);
}
