/** The slow work that the page hands to its worker. What goes in and comes out is plain data. */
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
