/** What making and judging evidence give. All of it is plain data. */
import type { Header } from "../formats/messages";
import type { SetName } from "../games/decks";
import type { Text } from "../games/text";
import type { CheckCode } from "../protocol/checks";

/** Hidden cards that a reader of the evidence learns. */
export interface Disclosure {
  deal: number | null;
  /** Whose they are, or null for cards that were opened for no seat. */
  seat: number | null;
  cards: string[];
}

/** What a file of evidence is about, and what its reader learns. */
interface EvidenceFile {
  /** The accused key. It is the operator's only if it is the one that the operator published. */
  dealerKey: string;
  match: string;
  disclosed: Disclosure[];
  /** How to read the faces, as in a report. It is empty if the file names no game that is known. */
  sets: SetName[];
}

/** Evidence that is ready to be saved. */
export interface MadeEvidence extends EvidenceFile {
  result: "made";
  /** The file's content. */
  text: string;
  code: CheckCode;
  /** Null if the fault belongs to no deal. */
  deal: number | null;
}

export interface NoEvidence {
  /** Either nothing failed, or what failed is not covered by the dealer's signature. */
  result: "nothing-failed" | "not-signed";
  reason: Text;
}

export interface EvidenceReport extends EvidenceFile {
  /** Only "holds" accuses the key. The others say why the evidence does not hold, which clears nobody. */
  result: "holds" | "other-key" | "not-genuine" | "no-fault";
  /** The result, as a sentence. */
  reason: Text;
  /** Both are null unless it holds. The deal is null also if the fault belongs to none. */
  code: CheckCode | null;
  deal: number | null;
  /** Whether a key was given to compare with. */
  keyPinned: boolean;
  /** Null unless the file is genuine, and has a header whose game is known. */
  mode: Header["mode"] | null;
}
