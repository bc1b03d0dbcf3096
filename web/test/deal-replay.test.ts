import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { SETS, SET_NAMES } from "../src/games/decks";
import { faceLook } from "../src/games/faces";
import { without } from "../src/games/lists";
import { makeEvidence, Refusal, replayDeal, verify } from "../src/verify";
import { build } from "./page-support";
import { judged, named, vectorsOf } from "./report-support";

const CHINESE = /[\u3400-\u9fff]/;
const honest = judged.filter(
  ({ file, output }) => /games|shipped|shoes/.test(file) && output.verdict === "verified",
);
const exposing = vectorsOf("remarks").filter(
  ({ receipt, output }) => receipt && output.remarks.some(({ code }) => code === "cards-exposed"),
);

test("the vectors have honest deals, and bundles that open too much", () =>
  assert.ok(honest.length > 20 && exposing.length > 0));

for (const { name, bundles, receipt } of [...honest, ...exposing]) {
  test(`a replay shows what the device saw, and no more: ${name}`, () => {
    const { deals, game, seat } = verify(bundles, receipt);
    const { deal, shown } = deals.at(-1)!;
    const { steps } = replayDeal([], receipt, deal);
    assert.ok(steps.length > 2 && steps.every(({ atFault }) => !atFault));
    if (JSON.parse(bundles[0]).seat !== null)
      assert.deepEqual(replayDeal(bundles, undefined, deal).steps, steps);

    // A receipt that stops halfway cannot know what comes later.
    const half = steps[steps.length >> 1].index;
    const lines = receipt.trim().split("\n");
    const early = lines.slice(0, 1 + lines.findIndex((line) => JSON.parse(line).update?.index === half));
    assert.deepEqual(
      replayDeal([], early.join("\n"), deal).steps,
      steps.filter(({ index }) => index <= half),
    );
    if (JSON.parse(bundles[0]).seat !== null)
      assert.deepEqual(replayDeal(bundles, early.join("\n"), deal).steps, steps);

    const own = steps.flatMap(({ effects }) => effects.filter(({ text }) => text.en.startsWith("You ")));
    assert.deepEqual(own.flatMap(({ cards }) => cards).sort(), shown.map(({ face }) => face).sort());
    for (const step of steps) {
      const places = [...step.seats, ...step.piles];
      assert.deepEqual(
        without(
          places.flatMap(({ cards }) => cards),
          game.faces,
        ),
        [],
      );
      assert.ok(places.every(({ size, cards }) => cards.length <= size));
      assert.equal(step.text.en.startsWith("You "), step.text.zh.startsWith("你"));
      if (step.seat !== null) assert.equal(step.text.en.startsWith("You "), step.seat === seat);
      assert.equal(step.text.en.includes("automatic"), step.automatic);
      assert.match(step.text.zh, CHINESE);
      if (game.name !== "custom" && !game.dealing) assert.doesNotMatch(step.text.zh, /[a-z]{3}/);
    }
    assert.equal(game.options.length, Object.keys(JSON.parse(bundles[0]).header.game.options).length);
    for (const { title, valueText } of game.options) assert.doesNotMatch(title.zh + valueText.zh, /[a-z]/);
  });
}

for (const name of [
  "color-cards-reshuffle",
  "mahjong-bengbu-kongs",
  "mahjong-xueliu-exchange",
  "riichi-lanes",
  "doudizhu",
]) {
  test(`every card lies somewhere at the end: ${name}`, () => {
    const { bundles, receipt } = named(name);
    const { seats, piles } = replayDeal(bundles, receipt, 1).steps.at(-1)!;
    const total = [...seats, ...piles].reduce((sum, { size }) => sum + size, 0);
    assert.equal(total, verify([], receipt).game.faces.length);
  });
}

test("the replay of each failed deal ends at its fault", () => {
  for (const { name, bundles, receipt } of judged.filter(({ output }) => output.verdict === "failed")) {
    const { deals, findings } = verify(bundles, receipt);
    for (const { deal, fault } of deals) {
      if (!findings.some((each) => each.deal === deal && each.severity === "failed")) continue;
      const { steps } = replayDeal(bundles, receipt, deal);
      if (steps.length === 0)
        assert.ok(
          findings.some(({ check }) => check === 3),
          name,
        );
      assert.equal(
        steps.findIndex(({ atFault }) => atFault),
        steps.length - 1,
        name,
      );
      if (fault) assert.deepEqual([steps.at(-1)!.index, steps.at(-1)!.text], [fault.index, fault.text], name);
    }
  }
});

test("a deal that no file has is refused", () => {
  const { bundles, receipt } = named("holdem");
  for (const deal of [0, 99]) assert.throws(() => replayDeal(bundles, receipt, deal), Refusal);
});

test("no face needs Chinese to be read in English, and no two of a set look alike", () => {
  for (const set of SET_NAMES) {
    const looks = [...new Set(SETS[set])].map((face) => faceLook([set], face));
    const printed = looks.map(({ rank, suit }) => `${rank.en} ${suit.en}`);
    assert.doesNotMatch(printed.join(), CHINESE);
    assert.equal(new Set(printed).size, printed.length);
  }
});

const qjs = process.env.QJS ?? "qjs";
const skip = process.env.CI !== "true" && !!spawnSync(qjs, ["-e", "0"]).error && "QuickJS was not found";

test("QuickJS gives the same report, replay and evidence, and all are plain data", { skip }, (t) => {
  const folder = mkdtempSync(join(tmpdir(), "fairdeal-test-"));
  t.after(() => rmSync(folder, { recursive: true }));
  build(folder, "verify");
  const { receipt } = named("cheat-loaded-dice");
  const other = named("mahjong-xueliu-exchange").receipt;
  const script = `${readFileSync(join(folder, "verify.cjs"), "utf8")}
    ;{ const [receipt, other] = ${JSON.stringify([receipt, other])}, it = module.exports;
    const made = it.makeEvidence([], receipt);
    print(JSON.stringify([it.verify([], receipt), it.replayDeal([], other, 1), made, it.judgeEvidence(made.text).result])); }`;
  writeFileSync(join(folder, "run.js"), `var module = { exports: {} }, exports = module.exports;\n${script}`);
  assert.deepEqual(
    JSON.parse(execFileSync(qjs, [join(folder, "run.js")], { encoding: "utf8", maxBuffer: 1 << 26 })),
    structuredClone([verify([], receipt), replayDeal([], other, 1), makeEvidence([], receipt), "holds"]),
  );
});
