/** A dealer can sign anything that has the right shape, so no such log may crash a replay. */
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import type { Entry } from "../src/formats/messages";
import { Follower } from "../src/protocol/follow";
import { openMatch } from "../src/protocol/match";
import { parseBundle, parseReceipt } from "../src/protocol/read";
import { cutReceipt } from "../src/protocol/saved-deals";
import { checkExports } from "../src/verifier/exports";

const vectors = ["games", "shipped", "shoes"]
  .flatMap(
    (name) =>
      JSON.parse(readFileSync(new URL(`../../vectors/verify/${name}.json`, import.meta.url), "utf8")).vectors,
  )
  .filter(({ input }) => input.bundles.length > 0);
const ROUNDS = Number(process.env.FAIRDEAL_ROUNDS ?? 12);

let state = 1;
function below(bound: number): number {
  state = (state * 48271) % 2147483647;
  return state % bound;
}
const pick = <T>(items: readonly T[]): T => items[below(items.length)];

/** Gives one entry another's place, or one field of another entry of its type. */
function change(log: Entry[]): void {
  const at = 1 + below(log.length - 1);
  const other = pick(log.filter(({ type }) => type === log[at].type));
  const field = pick(Object.keys(other)) as keyof Entry;
  log[at] = below(3) === 0 ? pick(log) : ({ ...log[at], [field]: other[field] } as Entry);
}

for (const { name, input } of vectors) {
  test(`changed logs give faults and no crash: ${name}`, () => {
    const { header, seat, deals } = parseBundle(input.bundles[0]);
    const match = openMatch(header, seat);
    const saved = input.receipt ? [...cutReceipt(parseReceipt(input.receipt)).deals.values()].slice(1) : [];
    for (const { lock, steps } of saved) {
      const follower = new Follower(match, steps[0].update.seat, lock!);
      for (const { update } of steps) assert.equal(follower.take(update), null);
    }
    for (let round = 0; round < ROUNDS; round++) {
      const deal = structuredClone(pick(deals));
      for (let changes = 1 + below(3); changes > 0; changes--) change(deal.log);
      // Without its proofs the replay knows no face, and so goes furthest.
      deal.batches = [];
      const [result] = checkExports(match, [deal]);
      assert.ok(result?.fault);
      const follower = new Follower(match, -1, result.replay.first);
      const taken = deal.log.findIndex((entry) => follower.replay.take(entry));
      assert.ok(
        taken < 0 || taken >= result.replay.heads.length,
        "a follower accuses where the verifier does not",
      );
    }
  });
}
