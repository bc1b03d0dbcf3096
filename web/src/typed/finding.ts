import type { Text } from "../games/text";
import type { Severity, Verdict } from "../verifier/report";

/** A finding that carries its own words, since no numbered check stands behind it. No dealer signed it. */
export interface WordedFinding {
  /** The command line's code. */
  code: string;
  severity: Severity;
  /** Null if it counts against every deal. */
  deal: number | null;
  seat: number | null;
  text: Text;
  /** What the player can do about it. */
  advice: Text | null;
  /** The cards that `text` names, for drawing. One whose suit is not known is only its rank, such as "10". */
  cards: string[];
}

/** The verdict that stands once these findings are taken in. */
export function worse(verdict: Verdict, findings: readonly WordedFinding[]): Verdict {
  const all = [verdict, ...findings.map(({ severity }) => severity)];
  return (["failed", "incomplete"] as const).find((bad) => all.includes(bad)) ?? "verified";
}
