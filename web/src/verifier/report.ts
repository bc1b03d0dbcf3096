/** What a verification finds. */
import type { Entry, Header } from "../formats/messages";
import type { SetName } from "../games/decks";
import type { Dealing } from "../games/defined/words";
import type { Fact } from "../games/game";
import type { OptionReport } from "../games/options";
import type { Text } from "../games/text";
import { describeCheck, type CheckCode, type Fault } from "../protocol/checks";

export type { OptionReport };
export type Verdict = "verified" | "failed" | "incomplete";
export type Severity = "failed" | "incomplete" | "warning" | "note";

const REMARKS = {
  "cards-exposed": "warning",
  "hand-exposed": "warning",
  "no-contributions": "warning",
  "folded-automatically": "warning",
  "other-deal-cut-short": "warning",
  "unequal-hands": "warning",
  "stages-undealt": "warning",
  "no-winning-shape": "warning",
  "no-pattern": "warning",
  "optional-draw": "warning",
  "table-picks-seat": "warning",
  "unguarded-end": "warning",
  stalled: "warning",
  "play-decided-cards": "note",
  "automatic-draws": "note",
  "drawn-without-you": "note",
  "automatic-moves": "note",
  "moves-not-logged": "note",
  "claim-unchecked": "note",
  "came-late": "note",
  "sat-out": "note",
  "called-off": "note",
} as const;

export type RemarkCode = keyof typeof REMARKS;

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

/** One card that the seat was shown (spec/reports.md). */
export interface ShownCard {
  /** As the lists of `DealReport`. A glimpsed card was shown to the seat alone, and stayed where it lay. */
  kind: "dealt" | "drawn" | "received" | "glimpsed";
  /** What the seat was shown, or null if no file says. */
  face: string | null;
  proof: "proven" | "unproven" | "wrong";
  /** For a wrong card, the face that the proofs give it. */
  trueFace: string | null;
}

/** The entry of the log at which a deal went wrong (spec/reports.md). */
export interface FaultStep {
  check: number;
  /** Its index in the match's log. */
  index: number;
  entry: Entry;
  /** Where the receipt and the bundle differ, `entry` is the receipt's and this is the bundle's. */
  exported: Entry | null;
  /** What the dealer said, and what it had to say: faces, or a roll's values. Both are empty if neither applies. */
  logged: string[] | number[];
  due: string[] | number[];
  /** What happened at this step, as a sentence. */
  text: Text;
}

/** The lists other than `shown` are empty for a deal that failed or was not exported. */
export interface DealReport {
  deal: number;
  verdict: Verdict;
  /** A blind deal that ended before anybody could know a card. Its verdict is about no hand. */
  calledOff: boolean;
  /** What players who sat at one table compare. Null also if the deck never got an order. */
  tableCode: string | null;
  /** The seat's faces from the deck before the first move, from the deck later, and from other seats or piles. */
  dealt: string[];
  drawn: string[];
  received: string[];
  /** Cards that were shown to the seat alone and stayed where they lay, each with the name of that place. */
  shownPrivately: Fact[];
  facts: Fact[];
  /** Every card that the seat was shown, in order, whatever the verdict. */
  shown: ShownCard[];
  /** Whether play began with the seat dealt in, by either file. */
  seated: boolean;
  /** The proven face of each card that all seats saw, once for each card, and the number of those not opened. */
  public: string[];
  unprovenPublic: number;
  /** Those of `public` that went from the deck to the table or to a pile, and that never reached the seat. */
  board: string[];
  /** Null if the deal has no failure, or none that lies in one entry. */
  fault: FaultStep | null;
  /** When the device first saved the deal, by its own clock. Only a player gives it, and only if its wallet knows. */
  savedAt?: Date;
}

/** What a definition of version 1 deals. */
export interface LayoutReport {
  /** The number of cards in the deck, and in the hand of each seat that is dealt, from the lowest. */
  deck: number;
  hands: number[];
  /** Whether every deal has all the seats, so that hand `i` is seat `i`'s. */
  fixedSeats: boolean;
  /** The titles are the operator's words. */
  stages: { title: string; cards: number }[];
}

export interface Report {
  verdict: Verdict;
  findings: Finding[];
  deals: DealReport[];
  proofsHold: boolean;
  match: string;
  /** At a blind table the server never knows the cards. */
  mode: Header["mode"];
  dealerKey: string;
  /** Whether a key was given to compare with. If it differs, check 1 fails. */
  keyPinned: boolean;
  /** Whether a hash was given to compare the definition with. If it differs, check 66 fails. */
  gamePinned: boolean;
  seat: number | null;
  /** Each roster seat's label. */
  labels: Record<number, string>;
  game: {
    /** It is "custom" for an operator's own game, whatever the header calls that. */
    name: string;
    title: Text;
    notChecked: Text;
    /** The definition's hash, or null for a built-in game. */
    hash: string | null;
    /** A face is read by the first of these sets that has it, and is otherwise only a word. */
    sets: SetName[];
    /** The face of each card of the deck. */
    faces: string[];
    layout: LayoutReport | null;
    /** What a definition of version 2 deals. */
    dealing: Dealing | null;
    options: OptionReport[];
  };
}

export function finding(deal: number | null, { check, seat, batch, detail }: Fault): Finding {
  const { code, severity, signed } = describeCheck(check);
  return {
    code,
    severity,
    deal,
    seat: seat ?? null,
    batch: batch ?? null,
    check,
    signed: signed === "yes",
    ...(detail && { detail }),
  };
}

export function remark(deal: number | null, code: RemarkCode, seat: number | null, detail?: Text): Finding {
  const severity = REMARKS[code];
  return { code, severity, deal, seat, batch: null, check: null, signed: false, ...(detail && { detail }) };
}

export function verdictOf(findings: readonly Finding[]): Verdict {
  const worst = (["failed", "incomplete"] as const).find((bad) =>
    findings.some(({ severity }) => severity === bad),
  );
  return worst ?? "verified";
}
