/** Tests many of the proofs' equations at the price of one. */
import { bytesToNumberLE } from "@noble/curves/utils.js";
import { sum, type Point, type Term } from "./group";

/** Terms that must add up to the identity, and the number of the check that says so. */
export interface Equation {
  check: number;
  terms: Term[];
}

const holds = ({ terms }: Equation) => sum(terms).is0();

/**
 * The weights are drawn here, after the proofs are fixed, so that errors cannot be made to cancel. An engine with no
 * randomness of its own tests each equation alone, which is slower and needs none.
 */
export function allHold(equations: readonly Equation[]): boolean {
  if (typeof crypto === "undefined" || !crypto?.getRandomValues) return equations.every(holds);
  const folded = new Map<Point, bigint>();
  for (const { terms } of equations) {
    const weight = bytesToNumberLE(crypto.getRandomValues(new Uint8Array(16)));
    for (const [scalar, point] of terms) folded.set(point, (folded.get(point) ?? 0n) + weight * scalar);
  }
  return sum([...folded].map(([point, scalar]) => [scalar, point])).is0();
}

export function firstFalse<T extends Equation>(equations: readonly T[]): T | undefined {
  return allHold(equations) ? undefined : equations.find((equation) => !holds(equation));
}
