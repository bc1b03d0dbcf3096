/** What a verification finds. */
import type { Fact } from "../games/game";
import type { Text } from "../games/text";
import { codeOf, type CheckCode, type Fault } from "../protocol/checks";

export type Verdict = "verified" | "failed" | "incomplete";
export type Severity = "failed" | "incomplete" | "warning" | "note";
export type RemarkCode = "cards-exposed" | "automatic-moves" | "claim-unchecked" | "came-late" | "sat-out";

export interface Finding {
  code: CheckCode | RemarkCode;
  severity: Severity;
  /** Null if it counts against every deal. */
  deal: number | null;
  seat: number | null;
  batch: number | null;
  /** Null for a warning or a note. */
  check: number | null;
  /** Whether it is a failure that the dealer's signature covers. */
  signed: boolean;
  detail?: Text;
}

/** The lists are empty for a deal that failed or was not exported. */
export interface DealReport {
  deal: number;
  verdict: Verdict;
  /** The seat's faces from the deck before the first move, from the deck later, and from other seats. */
  dealt: string[];
  drawn: string[];
  received: string[];
  facts: Fact[];
}

export interface Report {
  verdict: Verdict;
  findings: Finding[];
  deals: DealReport[];
  proofsHold: boolean;
  match: string;
  dealerKey: string;
  /** Whether a key was given to compare with. If it differs, check 1 fails. */
  keyPinned: boolean;
  seat: number | null;
  /** Each roster seat's label. */
  labels: Record<number, string>;
  game: { name: string; title: Text; notChecked: Text };
}

const LAST_FAILURE = 46;
const UNSIGNED = [1, 3, 40, 46];

export function finding(deal: number | null, { check, seat, batch, detail }: Fault): Finding {
  const failed = check <= LAST_FAILURE;
  return {
    code: codeOf(check),
    severity: failed ? "failed" : "incomplete",
    deal,
    seat: seat ?? null,
    batch: batch ?? null,
    check,
    signed: failed && !UNSIGNED.includes(check),
    ...(detail && { detail }),
  };
}

export function remark(deal: number, code: RemarkCode, seat: number | null, detail?: Text): Finding {
  const severity = code === "cards-exposed" ? "warning" : "note";
  return { code, severity, deal, seat, batch: null, check: null, signed: false, ...(detail && { detail }) };
}

export function verdictOf(findings: readonly Finding[]): Verdict {
  const worst = (["failed", "incomplete"] as const).find((bad) =>
    findings.some(({ severity }) => severity === bad),
  );
  return worst ?? "verified";
}
