import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { answerRules, type RulesInput, type RulesOutput } from "../src/games/conformance";

const { vectors } = JSON.parse(
  readFileSync(new URL("../../vectors/rules.json", import.meta.url), "utf8"),
) as {
  vectors: { name: string; input: RulesInput; output: RulesOutput }[];
};

for (const { name, input, output } of vectors) {
  test(`rules vector ${name}`, () => assert.deepEqual(answerRules(input), output));
}
