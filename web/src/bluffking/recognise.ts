/** Tells BluffKing's files by their members' names, without parsing, so that a cut file is still known. */

/** A `shuffle-proof` is for `checkProofs`. A `revealed-seed` is hold'em's version 1, which only the command line reads. */
export type BluffKingKind = "shuffle-proof" | "revealed-seed";

const SCHEME =
  /"scheme"\s*:\s*"(?:card-shuffle-v1|(?:zjh-)?pf-shuffle-v2|(?:reenc-shuffle|cp-threshold)-ristretto-v\d)"/;
const OLDER =
  /"(hand_id|server_seed|seed_commit|client_seeds|num_players|dealt_seats|hole_cards|community)"\s*:/g;

export function recogniseBluffKing(text: string): BluffKingKind | null {
  // A writer that sorts members puts the long proof before the schemes, where a cut file may end.
  if (SCHEME.test(text) || /"shuffle_proof"\s*:\s*\{\s*"attestation"/.test(text)) return "shuffle-proof";
  const names = new Set(Array.from(text.matchAll(OLDER), (match) => match[1]));
  return names.size >= 4 && (names.has("seed_commit") || names.has("hole_cards")) ? "revealed-seed" : null;
}
