import { python } from "./python-support";

/** A small honest BluffKing file, and all that its player needs for the verdict "verified". It needs fairdeal. */
export function honestProof(): {
  text: string;
  commitment: string;
  seed: string;
  seat: number;
  typed: string;
} {
  return python("bluffking_hand");
}
