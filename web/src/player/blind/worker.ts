/** The script `prover.js`, which makes a device's proofs away from the page's thread. */
import { proveHere } from "./proofs";

onmessage = ({ data: { id, kind, request } }) => postMessage({ id, proof: proveHere(kind, request) });
