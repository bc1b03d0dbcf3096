/** The slow work that the page hands to its worker. What goes in and comes out is plain data. */
import { cardPoint } from "../crypto/deck";
import { generator } from "../crypto/group";
import { type AddedFile, judgePile, type PileOptions, type Progress, sortPile } from "../pile";
import { makeEvidence, type EvidenceInput, replayDeal, type ReplayInput } from "../verifier";

export const TASKS = {
  judge: ({ files, options }: { files: AddedFile[]; options: PileOptions }, progress: Progress) =>
    judgePile(files, options, progress),
  sort: (files: AddedFile[]) => sortPile(files),
  replay: (input: ReplayInput) => replayDeal(input),
  evidence: (input: EvidenceInput) => makeEvidence(input),
};

export type Tasks = typeof TASKS;

const TWO_PACKS = 108;

/** Loads the WebAssembly, and makes the points that the proofs of most decks need. */
export function warmUp(): void {
  for (let card = 0; card < TWO_PACKS; card++) {
    cardPoint(card);
    generator(card);
  }
}
