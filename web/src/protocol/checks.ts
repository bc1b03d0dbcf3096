/** The numbered checks of spec/verifying.md, and what each one's finding is. */
import type { Entry } from "../formats/messages";
import { CheckFailure, type Contrast, type Move } from "../games/game";
import type { Text } from "../games/text";

type Row = readonly [
  code: string,
  severity: "failed" | "incomplete",
  scope: "key" | "bundle" | "receipt",
  signed: "yes" | "no" | "if both",
];

/** A number is only a name: nothing follows from it. */
const CHECKS = {
  1: ["wrong-dealer-key", "failed", "key", "no"],
  2: ["header-mismatch", "failed", "bundle", "if both"],
  3: ["bad-signature", "failed", "bundle", "no"],
  4: ["entry-out-of-order", "failed", "bundle", "yes"],
  5: ["second-lock", "failed", "bundle", "yes"],
  6: ["broken-link", "failed", "bundle", "yes"],
  7: ["wrong-seats", "failed", "bundle", "yes"],
  8: ["wrong-state", "failed", "bundle", "yes"],
  9: ["wrong-batch-cards", "failed", "bundle", "yes"],
  10: ["late-commitment", "failed", "bundle", "yes"],
  11: ["double-commitment", "failed", "bundle", "yes"],
  12: ["bad-seal", "failed", "bundle", "yes"],
  13: ["bad-reveal", "failed", "bundle", "yes"],
  14: ["bad-reveal", "failed", "bundle", "yes"],
  15: ["wrong-roll", "failed", "bundle", "yes"],
  16: ["illegal-move", "failed", "bundle", "yes"],
  17: ["hand-rule-broken", "failed", "bundle", "yes"],
  18: ["card-not-held", "failed", "bundle", "yes"],
  19: ["wrong-public-card", "failed", "bundle", "yes"],
  20: ["hidden-move-changed", "failed", "bundle", "yes"],
  21: ["hidden-restart", "failed", "bundle", "yes"],
  22: ["bad-export", "failed", "bundle", "yes"],
  23: ["deck-not-locked", "failed", "bundle", "yes"],
  24: ["bad-opening", "failed", "bundle", "yes"],
  25: ["bad-encoding", "failed", "bundle", "yes"],
  26: ["bad-encoding", "failed", "bundle", "yes"],
  27: ["bad-shuffle-proof", "failed", "bundle", "yes"],
  28: ["bad-shuffle-proof", "failed", "bundle", "yes"],
  29: ["bad-shuffle-proof", "failed", "bundle", "yes"],
  30: ["bad-shuffle-proof", "failed", "bundle", "yes"],
  31: ["bad-shuffle-proof", "failed", "bundle", "yes"],
  32: ["bad-shuffle-proof", "failed", "bundle", "yes"],
  33: ["bad-shuffle-proof", "failed", "bundle", "yes"],
  34: ["bad-decryption-proof", "failed", "bundle", "yes"],
  35: ["bad-decryption-proof", "failed", "bundle", "yes"],
  36: ["log-mismatch", "failed", "bundle", "yes"],
  37: ["broken-link", "failed", "bundle", "yes"],
  38: ["hidden-restart", "failed", "bundle", "yes"],
  39: ["wrong-state", "failed", "bundle", "yes"],
  40: ["receipt-damaged", "failed", "receipt", "no"],
  41: ["second-lock", "failed", "receipt", "yes"],
  42: ["log-mismatch", "failed", "receipt", "yes"],
  43: ["log-mismatch", "failed", "receipt", "yes"],
  44: ["broken-link", "failed", "receipt", "yes"],
  45: ["wrong-card", "failed", "receipt", "yes"],
  46: ["forged-move", "failed", "receipt", "no"],
  47: ["deal-aborted", "incomplete", "bundle", "no"],
  48: ["deal-aborted", "incomplete", "bundle", "no"],
  49: ["deal-aborted", "incomplete", "receipt", "no"],
  50: ["contribution-withheld", "incomplete", "bundle", "no"],
  51: ["card-not-opened", "incomplete", "bundle", "no"],
  52: ["card-not-opened", "incomplete", "receipt", "no"],
  53: ["no-receipt", "incomplete", "receipt", "no"],
  54: ["no-receipt", "incomplete", "receipt", "no"],
  55: ["no-receipt", "incomplete", "receipt", "no"],
  56: ["own-contribution-missing", "incomplete", "receipt", "no"],
  57: ["own-contribution-missing", "incomplete", "receipt", "no"],
  58: ["no-seen-cards", "incomplete", "receipt", "no"],
  59: ["no-seen-cards", "incomplete", "receipt", "no"],
  60: ["deal-not-exported", "incomplete", "receipt", "no"],
  61: ["other-deal-open", "incomplete", "receipt", "no"],
  62: ["deal-aborted", "incomplete", "receipt", "no"],
  63: ["deal-not-exported", "incomplete", "receipt", "no"],
  64: ["dealer-ran-ahead", "incomplete", "receipt", "no"],
  65: ["wrong-definition", "failed", "bundle", "yes"],
  66: ["wrong-game", "failed", "key", "no"],
  67: ["bad-keys", "failed", "bundle", "yes"],
  68: ["bad-key-proof", "failed", "bundle", "yes"],
  69: ["shuffle-skipped", "failed", "bundle", "yes"],
  70: ["share-skipped", "failed", "bundle", "yes"],
  71: ["bad-share", "failed", "bundle", "yes"],
  72: ["bad-share-proof", "failed", "bundle", "yes"],
  73: ["bad-share-proof", "failed", "bundle", "yes"],
  74: ["bad-choice", "failed", "bundle", "yes"],
  75: ["forced-show", "failed", "bundle", "yes"],
  76: ["bad-stall", "failed", "bundle", "yes"],
  77: ["bad-stall", "failed", "bundle", "yes"],
  78: ["forged-shuffle", "failed", "receipt", "no"],
  79: ["share-not-logged", "incomplete", "receipt", "no"],
} as const satisfies Record<number, Row>;

export type CheckCode = (typeof CHECKS)[keyof typeof CHECKS][0];

export function describeCheck(check: number) {
  const [code, severity, scope, signed] = CHECKS[check as keyof typeof CHECKS];
  return { code, severity, scope, signed };
}

export const codeOf = (check: number): CheckCode => describeCheck(check).code;

/** A check that does not hold, and where, if that is known. */
export interface Fault {
  check: number;
  seat?: number | null;
  batch?: number;
  detail?: Text;
  contrast?: Contrast;
  /** The entry at which a verifier found it, with its place in the deal and its index in the match's log. */
  at?: { place: number; index: number; entry: Entry; exported?: Entry };
}

const NO_DETAIL: Text = { en: "", zh: "" };

export function demand(holds: boolean, check: number, contrast?: () => Contrast | undefined): asserts holds {
  if (!holds) throw new CheckFailure(check, NO_DETAIL, undefined, contrast?.());
}

/** Like `demand`, for a check that concerns one seat's key, shuffle or cards. */
export function demandOf(seat: number, holds: boolean, check: number): asserts holds {
  if (!holds) throw new CheckFailure(check, NO_DETAIL, seat);
}

/** Check 18 for a move's true slots. */
export function demandHeld(move: Move, slots: readonly number[], pool: readonly number[]): void {
  demand(new Set(slots).size === slots.length && slots.every((slot) => pool.includes(slot)), 18, () => ({
    logged: move.cards.filter((_, i) => !pool.includes(slots[i])),
    due: [],
  }));
}

/** Check 19 for one slot. */
export function demandFace(logged: string, known = logged): void {
  demand(known === logged, 19, () => ({ logged: [logged], due: [known] }));
}

/** Runs some checks, and gives the first that fails. */
export function attempt(checks: () => void): Fault | null {
  try {
    checks();
    return null;
  } catch (error) {
    if (!(error instanceof CheckFailure)) throw error;
    const { check, seat, text, contrast } = error;
    return {
      check,
      ...(seat !== undefined && { seat }),
      ...(text !== NO_DETAIL && { detail: text }),
      ...(contrast && { contrast }),
    };
  }
}

export function strictlyAscend(numbers: readonly number[]): boolean {
  return numbers.every((number, i) => i === 0 || numbers[i - 1] < number);
}
