/** The pile against `fairdeal`, on files that it makes, and on other sites' real files where they are at hand. */
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, describe, test } from "node:test";
import { fileURLToPath } from "node:url";
import { judgePile, sortPile, type PileOptions } from "../src/pile";
import { judgeEvidence } from "../src/verifier";
import { honestProof } from "./bluffking-support";
import { added, layer, zip } from "./pile-support";
import { fairdeal, skip } from "./service-support";

const judge = (files, options?: PileOptions) => judgePile(added(files), options);
const notices = ({ items }) =>
  Object.fromEntries(items.filter(({ notice }) => notice).map(({ name, notice }) => [name, notice.code]));

describe("with fairdeal", { skip }, () => {
  const folder = mkdtempSync(join(tmpdir(), "fairdeal-test-"));
  after(() => rmSync(folder, { recursive: true, force: true }));
  const run = (...args: string[]) => spawnSync(fairdeal, args, { cwd: folder, encoding: "utf8" }).stdout;

  /** Demos with one seed have one key and one match id. */
  function demo(seed: string, ...args: string[]) {
    const out = join(folder, [seed, ...args].join(""));
    if (!existsSync(out))
      run("demo", "--game", "holdem", "--deals", "2", "--seed", seed, "--out", out, ...args);
    const read = (name: string) => readFileSync(join(out, name), "utf8");
    return {
      bundle: (seat: number | null) =>
        read(seat === null ? "public.bundle.json" : `seat-${seat}.bundle.json`),
      receipt: (seat: number) => read(`seat-${seat}.receipt.jsonl`),
    };
  }

  function agree(receipts: string[], bundles: string[]) {
    const named = (texts: string[], end: string) =>
      Object.fromEntries(texts.map((text, at) => [at + end, text]));
    const files = {
      "wallet.zip": zip(named(receipts, ".jsonl")),
      ...(bundles.length > 0 && { "bundles.zip": zip(named(bundles, ".json")) }),
    };
    for (const [name, bytes] of Object.entries(files)) writeFileSync(join(folder, name), bytes);
    const theirs = JSON.parse(run("verify", "--json", "--wallet", ...Object.keys(files)));
    const ours = judge(files);
    assert.equal(ours.verdict, theirs.verdict);
    const counts = ours.wallet!.byKey.map(({ dealerKey, cutShort, notExported, ...rest }) => ({
      ...rest,
      dealer_key: dealerKey,
      cut_short: cutShort,
      not_exported: notExported,
    }));
    const sorted = (list) => list.map((each) => JSON.stringify(each, Object.keys(each).sort())).sort();
    assert.deepEqual(sorted(counts), sorted(theirs.by_key));
    const outline = ({ match, seat, verdict, findings, deals }, stateOf) =>
      JSON.stringify([
        match,
        seat,
        verdict,
        [...new Set(findings.map(({ code, deal }) => `${code} ${deal}`))].sort(),
        deals.map((deal) => [deal.verdict, stateOf(deal) ?? null]),
      ]);
    assert.deepEqual(
      ours.matches.map(({ report, states }) => outline(report, ({ deal }) => states[deal])).sort(),
      theirs.matches.map((report) => outline(report, ({ state }) => state)).sort(),
    );
    assert.equal(ours.matches.filter(({ role }) => role === "never-dealt").length, theirs.not_counted.length);
    assert.equal(
      ours.matches.filter((each) => each.onlyLacksBundles).length,
      theirs.only_lacking_bundles.length,
    );
    return ours.verdict;
  }

  test("a wallet gets the command line's verdicts, findings, states and counts", () => {
    const seats = [0, 1, 2, 3];
    const whole = ({ receipt, bundle }) => agree(seats.map(receipt), [...seats, null].map(bundle));
    const [honest, second] = [demo("h"), demo("i")];
    assert.equal(whole(honest), "verified");
    for (const cheat of ["preopened-matches", "decoy-match", "abort-and-redeal", "omit-deal"])
      assert.equal(whole(demo("h", "--cheat", cheat)), "incomplete", cheat);
    assert.equal(whole(demo("h", "--cheat", "wrong-card")), "failed");

    const [receipt, bundle] = [honest.receipt(0), honest.bundle(0)];
    assert.equal(agree([receipt, second.receipt(1).split("\n")[0]], [bundle, honest.bundle(1)]), "verified");
    assert.equal(agree([receipt, second.receipt(1)], [bundle]), "incomplete");
    assert.equal(
      agree([receipt], [honest.bundle(null), second.bundle(null), second.bundle(2)]),
      "incomplete",
    );
  });

  test("so does one whose deals were abandoned, aborted or cut short", () => {
    const names = [
      "decoy",
      "lister-aborted",
      "folded-automatically",
      "close-after-a-failure",
      "only-committed",
      "closed",
    ];
    for (const { input } of layer("wallet").filter(({ name }) => names.includes(name)))
      agree(input.receipts, []);
  });

  test("other seats' files are named, and count only if they show a failure", () => {
    const honest = demo("h");
    const own = { bundle: honest.bundle(0), receipt: honest.receipt(0) };
    const beside = judge({ ...own, other: honest.bundle(2), public: honest.bundle(null) });
    assert.deepEqual([beside.verdict, beside.matches.length], ["verified", 1]);
    assert.deepEqual(notices(beside), { other: "other-seat", public: "public-bundle" });
    assert.match(beside.items[1].notice!.text.en, /seat 2, but your receipt is for seat 0/);

    const stranger = judge({ ...own, other: honest.receipt(1) });
    assert.deepEqual([stranger.verdict, notices(stranger)], ["incomplete", { other: "bundle-missing" }]);
    assert.match(stranger.items[1].notice!.next!.en, /another player's/);

    const edited = judge({ ...own, other: honest.bundle(2).replace('"auto":false', '"auto":true') });
    assert.deepEqual([edited.verdict, notices(edited)], ["incomplete", { other: "shows-failure" }]);
    const opened = demo("h", "--cheat", "false-opening");
    assert.equal(judge({ ...own, other: opened.bundle(0) }).verdict, "failed");
  });

  test("two histories of one match fail, although each verifies alone", () => {
    const [first, second] = [demo("h"), demo("h", "--seats", "3")];
    const own = { bundle: first.bundle(0), receipt: first.receipt(0) };
    const other = { b: second.bundle(1), r: second.receipt(1) };
    assert.deepEqual([judge(own).verdict, judge(other).verdict], ["verified", "verified"]);
    assert.equal(agree([own.receipt, other.r], [own.bundle, other.b]), "failed");
    const rigged = demo("h", "--cheat", "wrong-card");
    assert.equal(agree([rigged.receipt(0), other.r], [rigged.bundle(0), other.b]), "failed");
    const retried = demo("h", "--cheat", "abort-and-redeal");
    for (const [files, code] of [
      [{ ...own, ...other }, "header-mismatch"],
      [{ ...own, b: other.b }, "header-mismatch"],
      [{ ...own, b: retried.bundle(null) }, "log-mismatch"],
      [{ a: own.receipt, b: retried.receipt(0) }, "log-mismatch"],
    ] as const) {
      const result = judge(files);
      assert.ok(Object.values(notices(result)).includes("two-histories"));
      for (const { report, evidence } of result.matches) {
        assert.deepEqual([result.verdict, report.findings[0].code], ["failed", code]);
        assert.ok(report.deals.every(({ verdict }) => verdict === "failed"));
        assert.equal(judgeEvidence(evidence!.text).result, "holds");
      }
    }
  });

  test("what a player saved for a BluffKing hand is compared with that hand alone", () => {
    const { text, commitment, seed, seat, typed } = honestProof();
    const [{ hand, report }] = judge({ text }).bluffking;
    assert.equal(report.verdict, "incomplete");
    const entries = { hand, commitments: [commitment], seeds: [seed], seat, typed: [typed] };
    const entering = (change) =>
      judge({ text, again: `${text}\n` }, { bluffking: [{ ...entries, ...change }] });
    assert.deepEqual([entering({}).verdict, notices(entering({}))], ["verified", { text: "duplicate" }]);
    assert.equal(entering({ commitments: ["0".repeat(64)] }).verdict, "failed");
    assert.equal(entering({ commitments: ["0".repeat(64)], hand: "another" }).verdict, "incomplete");
    assert.ok(entering({ commitments: ["x"] }).bluffking[0].refused);
  });

  test("a report and a key that fairdeal wrote are recognised", () => {
    writeFileSync(join(folder, "b.json"), demo("h").bundle(0));
    run("verify", "b.json", "--html", "a", "--lang", "zh");
    run("keygen", "b");
    const files = added({ a: readFileSync(join(folder, "a")), b: readFileSync(join(folder, "b")) });
    assert.deepEqual(
      sortPile(files).map(({ kind }) => kind),
      ["report", "secret-key"],
    );
  });
});

const data = fileURLToPath(new URL("../../../shared/data", import.meta.url));

describe("with other sites' files", { skip: !existsSync(data) && "the outside test data is absent" }, () => {
  const read = (path: string) => readFileSync(join(data, path));

  test("each is known for what it is", () => {
    for (const folder of ["as-saved", "tenhou", "bluffking-v1"])
      for (const name of readdirSync(join(data, folder))) {
        const kind = name.startsWith("majsoul")
          ? "mahjong-soul"
          : name.startsWith("hand")
            ? "bluffking-older"
            : "tenhou";
        assert.equal(sortPile(added({ file: read(`${folder}/${name}`) }))[0].kind, kind, name);
      }
  });

  test("each BluffKing hand gets its own report", () => {
    const proofs = (...names: string[]) =>
      Object.fromEntries(names.map((name) => [name, read(`bluffking-current/${name}.json.gz`)]));
    const hands = judge(proofs("colorcards-reshuffle", "bad-proof", "colorcards-first", "shortdeck-pf2"));
    const outline = hands.bluffking.map(({ report }) => `${report.verdict} ${report.deals.length}`);
    assert.deepEqual(
      [hands.verdict, outline.sort()],
      ["failed", ["failed 1", "incomplete 1", "incomplete 2"]],
    );
  });
});
