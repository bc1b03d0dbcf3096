/** The proofs that a device makes, as tasks that can be posted to a worker. */
import { proveKey, proveShares, proveShuffle } from "../../crypto/prover";

const PROOFS = { key: proveKey, shuffle: proveShuffle, shares: proveShares };

export type Kind = keyof typeof PROOFS;
export type Request<K extends Kind> = Parameters<(typeof PROOFS)[K]>[0];
export type Proof<K extends Kind> = ReturnType<(typeof PROOFS)[K]>;

export const proveHere = <K extends Kind>(kind: K, request: Request<K>) =>
  PROOFS[kind](request as never) as Proof<K>;
