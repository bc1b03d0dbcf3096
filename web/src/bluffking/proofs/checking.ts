/** Every check of a `Proof` that needs nothing but the file. */
import { demand, firstFalse, Unmet } from "./claims";
import type { Proof } from "./formats";
import { seedHash } from "./hashing";
import { openingClaims } from "./openings";
import { Shuffle } from "./shuffle";

/** `check` names the rule or equation. A seed's fault has a `seat`, and an opening's equation a `position`. */
export interface Fault {
  part: "format" | "seed" | "commitment" | "shuffle" | "opening";
  check: string;
  seat?: number;
  position?: number;
}

/** With null, the committed deck holds each id once, and each opened card is where the seeds put it. */
export function firstFault(proof: Proof): Fault | null {
  const { seeds, seedHashes } = proof;
  let part: Fault["part"] = "format";
  try {
    for (const [rule, holds] of Object.entries(proof.rules)) demand(holds, rule);
    const seeded = [...seeds.keys(), ...(seedHashes?.keys() ?? [])];
    demand(
      seeded.every((seat) => proof.seats.includes(seat)),
      "seed-seats",
    );
    for (const [seat, seed] of seeds) {
      if (seedHashes && seedHashes.get(seat) !== seedHash(seed, proof.handId, seat))
        return { part: "seed", check: "seed-hash", seat };
    }
    part = "commitment";
    demand(proof.commitment === proof.expectedCommitment, "commitment");
    part = "shuffle";
    const shuffle = new Shuffle(proof);
    part = "opening";
    const wrong = firstFalse(shuffle.claims.concat(openingClaims(proof, shuffle)));
    if (wrong === null) return null;
    return {
      part: wrong.position === undefined ? "shuffle" : "opening",
      check: wrong.name,
      position: wrong.position,
    };
  } catch (error) {
    if (error instanceof Unmet) return { part, check: error.message };
    throw error;
  }
}
