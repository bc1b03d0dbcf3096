import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { answer } from "../src/conformance/answer";
import { verify } from "../src/verifier";

const folder = new URL("../../vectors/", import.meta.url);
const files = readdirSync(folder, { recursive: true, encoding: "utf8" }).filter((name) =>
  name.endsWith(".json"),
);

test("the vectors are found", () => assert.ok(files.length > 0));

for (const file of files) {
  const { layer, vectors } = JSON.parse(readFileSync(new URL(file, folder), "utf8"));
  for (const { name, input, output, check } of vectors) {
    test(`${layer}: ${name}`, () => {
      assert.deepEqual(answer(layer, input), output);
      if (layer !== "verify" || check === null) return;
      // Several checks share a code, so the exchange alone does not show that the right one failed.
      const { findings } = verify({
        bundles: input.bundles,
        receipt: input.receipt ?? undefined,
        deal: input.deal ?? undefined,
        dealerKey: input.dealer_key ?? undefined,
        gameHash: input.game_hash ?? undefined,
      });
      const checks = findings.map((finding) => finding.check);
      assert.ok(checks.includes(check), `check ${check} is not among ${checks}`);
    });
  }
}
