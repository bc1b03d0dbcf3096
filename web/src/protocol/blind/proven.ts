/**
 * The heads of blind entries whose proofs have held. A head covers its entry and all before it, back to a lock that
 * names the header, so it fixes all that a proof speaks of. A deal's several replays thus check each proof once.
 */
const heads = new Set<string>();
const MOST = 8192;

export const wasProven = (head: string): boolean => heads.has(head);

export function markProven(head: string): void {
  if (heads.add(head).size > MOST) heads.delete(heads.values().next().value!);
}

/** For a benchmark, or a test of a back end, which must see the proofs checked again. */
export const forgetProven = (): void => heads.clear();
