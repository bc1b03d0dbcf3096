/** What goes into the page's one place for files, and what comes out. All of it is plain data, fit for `postMessage`. */
import type { ProofInput, ProofReport } from "../bluffking/report";
import type { FileKind } from "../files/kinds";
import type { Text } from "../games/text";
import type { DealState } from "../player/standing";
import type { WordedFinding } from "../typed/finding";
import type { EvidenceReport, Input, MadeEvidence, Report, Verdict } from "../verifier";

export type { DealState, FileKind };

export interface AddedFile {
  /** The caller's own. It only comes back in `PileItem.file`. */
  id: number;
  name: string;
  /** Null if the browser could not read the file. Of one over `SIZE_LIMIT`, give only the first 4,096 bytes. */
  bytes: Uint8Array | null;
  /** The whole file's size, if `bytes` is only its start. */
  size?: number;
}

export interface PileOptions {
  /** The operator's published key, and the hash of the expected definition, as 64 hexadecimal digits each. */
  dealerKey?: string;
  gameHash?: string;
  seen?: readonly SeenCards[];
  bluffking?: readonly BluffKingEntries[];
}

/** Cards that the player typed. They are passed over if the pile has no report of that match and seat. */
export interface SeenCards {
  /** As in that report. */
  match: string;
  seat: number | null;
  /** As `typedEntries` gives them. */
  typed: readonly string[];
}

/** What the player saved and typed for one hand. It is passed over if the pile has no such hand. */
export interface BluffKingEntries extends Omit<ProofInput, "files"> {
  /** As in `BluffKingResult`. */
  hand: string;
}

export type NoticeCode =
  /** The file is of a kind that is not checked here. Its `kind` says which. */
  | "other-kind"
  | "unusable"
  | "duplicate"
  | "shorter-copy"
  | "packed-with-bundles"
  | "other-seat"
  | "public-bundle"
  | "shows-failure"
  /** With these, the file is still used. */
  | "bundle-missing"
  | "receipt-missing"
  | "receipts-differ"
  | "two-histories";

/** What is the matter with a file. Neither sentence holds a file's name or any of its text. */
export interface Notice {
  code: NoticeCode;
  text: Text;
  /** The next step, for a player who has no terminal. Null if nothing need be done. */
  next: Text | null;
}

/** An added file, or one file out of an added archive. */
export interface PileItem {
  /** The id of the added file. */
  file: number;
  /** The added file's name, and then the path inside it. It is the user's text. */
  name: string;
  kind: FileKind;
  /** What it is, in a few words, with its seat and deals: "Bundle, seat 0, deals 1–3". */
  title: Text;
  /** The match of a bundle, a receipt or evidence. */
  match: string | null;
  /** Null also for a public bundle. */
  seat: number | null;
  /** The deals in a bundle or a receipt, ascending. */
  deals: number[];
  /** False if it was set aside, and `notice` then says why. */
  used: boolean;
  /** It was set aside, and keeps the pile from being verified: it may be a lost bundle or receipt, or shows a failure. */
  doubt: boolean;
  notice: Notice | null;
}

/** One seat's view of one match. */
export interface MatchResult {
  /** Its deals have `savedAt` where the wallet's times give it. */
  report: Report;
  /** The findings on typed cards. The report's verdicts already count them. */
  seen: WordedFinding[];
  /** Why the typed cards could not be read. The report is then without them, and the pile is not verified. */
  refused: Text | null;
  /** If the failure lies between this match's files and another seat's or copy, use this in place of `makeEvidence`. */
  evidence: MadeEvidence | null;
  /** The texts and pins that it was made from, for `replayDeal` and `makeEvidence`. */
  input: Input;
  /** The files that it was made from, as indexes of `PileResult.items`. */
  items: number[];
  /**
   * A match that the user was `never-dealt` into is listed, and does not count. One that is `set-aside` was made from
   * files that were not needed, and is given only because they show a failure.
   */
  role: "counted" | "never-dealt" | "set-aside";
  /** Nothing but the lack of its bundles keeps it from being verified. */
  onlyLacksBundles: boolean;
  /** The state of each deal in which the device took part (spec/wallet.md). It may be empty outside a wallet. */
  states: Record<number, DealState>;
}

/** Of the `deals` under one key in which the device took part. A deal may be in several counts. */
export interface KeyCounts {
  dealerKey: string;
  deals: number;
  verified: number;
  aborted: number;
  abandoned: number;
  cutShort: number;
  notExported: number;
}

export interface EvidenceResult {
  /** An index of `PileResult.items`. */
  item: number;
  report: EvidenceReport;
}

/** One hand, which in colour cards may have several files. */
export interface BluffKingResult {
  /** It names the hand for `PileOptions.bluffking`. It is taken from the file, so show it only as text. */
  hand: string;
  items: number[];
  report: ProofReport;
  /** Why the player's entries could not be read. The report is then without them. */
  refused: Text | null;
}

export interface PileResult {
  /**
   * The worst of the counted matches, the BluffKing hands, the evidence that holds and the failures in files that were set aside. It is at
   * best incomplete while an item has `doubt`. Null if there was nothing to judge, or only evidence that does not hold.
   */
  verdict: Verdict | null;
  /** Why the verdict is worse than those of the counted matches, if it is. */
  caveat: Text | null;
  /** Every added file has at least one. Their order does not depend on the order of adding. */
  items: PileItem[];
  /** Worst first, and then by time. */
  matches: MatchResult[];
  /** Null unless the receipts are several, or came as a wallet. */
  wallet: { byKey: KeyCounts[] } | null;
  evidence: EvidenceResult[];
  bluffking: BluffKingResult[];
}

/** Counts steps, most of which are deals, over the whole pile. */
export type Progress = (done: number, total: number) => void;
