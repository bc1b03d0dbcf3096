import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { judgeEvidence, makeEvidence, Refusal, verify, type MadeEvidence } from "../src/verify";
import { judged, named } from "./report-support";
import { fairdeal, skip } from "./service-support";

test("a signed failure gives evidence that holds, and an honest dealer none", () => {
  for (const { name, bundles, receipt, output } of judged) {
    if (output.verdict !== "failed" && !/^(holdem|doudizhu|per-deal-bundles)$/.test(name)) continue;
    const made = makeEvidence(bundles, receipt);
    if (made.result === "made") {
      assert.equal(output.verdict, "failed", name);
      const { result, code } = judgeEvidence(made.text, made.dealerKey);
      assert.deepEqual([result, code], ["holds", made.code], name);
    } else {
      assert.equal(made.result, output.verdict === "failed" ? "not-signed" : "nothing-failed", name);
      assert.deepEqual(
        verify(bundles, receipt).findings.filter(({ signed }) => signed),
        [],
        name,
      );
    }
  }
});

test("evidence holds only unchanged, and only against its own key", () => {
  const { bundles, receipt } = named("cheat-loaded-dice");
  const { text, dealerKey } = makeEvidence(bundles, receipt) as MadeEvidence;
  const pinned = judgeEvidence(text, dealerKey.toUpperCase());
  assert.deepEqual([pinned.result, pinned.keyPinned, judgeEvidence(text).keyPinned], ["holds", true, false]);
  const otherKey = "ab".repeat(32);
  assert.equal(judgeEvidence(text, otherKey).result, "other-key");
  assert.equal(makeEvidence(bundles, receipt, { dealerKey: otherKey }).result, "not-signed");
  assert.equal(judgeEvidence(text.replace('"retry":false', '"retry":true')).result, "not-genuine");
  assert.equal(
    judgeEvidence(JSON.stringify({ ...JSON.parse(text), updates: [], exports: [] })).result,
    "no-fault",
  );
  assert.throws(() => judgeEvidence(text, "key"), Refusal);
  assert.throws(() => judgeEvidence(text.slice(0, -9)), Refusal);
});

test("a receipt that its player edited accuses nobody", () => {
  const { bundles, receipt } = named("holdem");
  assert.equal(makeEvidence(bundles, receipt).result, "nothing-failed");
  const edited = receipt.replace(/"note": ?\[("..", ?)("..")\]/, '"note":[$2,$2]');
  assert.equal(makeEvidence(bundles, edited).result, "not-signed");
});

for (const [game, cheat] of [
  ["holdem", "wrong-card"],
  ["holdem", "equivocate"],
  ["holdem", "swap-deck"],
  ["five-card-draw", "wrong-lane"],
  ["mahjong-bengbu", "loaded-dice"],
]) {
  test(`the command line and the library accept each other's evidence: ${cheat}`, { skip }, (t) => {
    const cwd = mkdtempSync(join(tmpdir(), "fairdeal-test-"));
    t.after(() => rmSync(cwd, { recursive: true }));
    const run = (line: string) =>
      JSON.parse(spawnSync(fairdeal, [...line.split(" "), "--json"], { cwd, encoding: "utf8" }).stdout);
    const read = (file: string) => readFileSync(join(cwd, file), "utf8");
    run(`demo --game ${game} --cheat ${cheat} --deals 2 --seed evidence --out m`);
    const [bundle, receipt] = ["m/seat-0.bundle.json", "m/seat-0.receipt.jsonl"];
    const theirs = run(`evidence ${bundle} --receipt ${receipt} --out theirs.json --yes`);
    const ours = makeEvidence(read(bundle), read(receipt)) as MadeEvidence;
    writeFileSync(join(cwd, "ours.json"), ours.text);
    const [checked, judgedHere] = [run("evidence --check ours.json"), judgeEvidence(read("theirs.json"))];
    for (const { code, deal } of [ours, checked, judgedHere])
      assert.deepEqual([code, deal], [theirs.code, theirs.deal]);
    assert.ok(ours.text.length <= read("theirs.json").length);
    if (cheat !== "wrong-card") return;
    // The reader learns the hand that the seat was shown.
    const { shown } = verify(read(bundle), read(receipt)).deals.find(({ deal }) => deal === ours.deal)!;
    assert.deepEqual(
      ours.disclosed.map(({ deal, seat }) => [deal, seat]),
      [[ours.deal, 0]],
    );
    for (const { face } of shown) assert.ok(ours.disclosed[0].cards.includes(face!));
  });
}
