/** BluffKing's proofs get the command line's answers, for the project's own prover and for the site's samples. */
import assert from "node:assert/strict";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, describe, test } from "node:test";
import { checkProofs, judgeDecks, recogniseBluffKing } from "../src/bluffking";
import { readDecks } from "../src/bluffking/links";
import { pick32, pick64, publicOrder } from "../src/bluffking/proofs/order";
import { roundsFor } from "../src/bluffking/proofs/shuffle";
import { FileRefusal } from "../src/files/problem";
import { Refusal } from "../src/formats/refusal";
import { honestProof } from "./bluffking-support";
import { commandLines, flags, python, skip } from "./python-support";

const checked = new Map();

/** Many cases share a file, whose proofs are then checked only once. */
function ours({ files, seat, ...given }) {
  if (!checked.has(files.join())) {
    const read = files.map((name) => ({ name, text: readFileSync(name, "utf8") }));
    for (const { name, text } of read) assert.equal(recogniseBluffKing(text), "shuffle-proof", name);
    checked.set(files.join(), readDecks(read));
  }
  return judgeDecks(checked.get(files.join()), { ...given, seat: seat ?? undefined });
}

/** Gives each case's report, or null where both refuse it. */
function agreed(cases) {
  const commands = cases.map(({ files, commitments, seeds, seat, typed }) => [
    ...[
      "verify",
      ...files,
      "--json",
      "--lang=en",
      ...flags("commitment", commitments),
      ...flags("my-seed", seeds),
    ],
    ...[...flags("seat", (seat ?? null) === null ? [] : [seat]), ...flags("seen", typed)],
  ]);
  return commandLines(commands).map(({ status, out }, i) => {
    const about = commands[i].join(" ");
    if (status === 2) return (assert.throws(() => ours(cases[i]), Refusal, about), null);
    const [report, theirs] = [ours(cases[i]), JSON.parse(out)];
    const face = (spelled) => spelled?.replace("T?", "10").replace("?", "") ?? null;
    // The words of a proof's fault name the check. Those of other findings may name an option of the command line.
    const finding = ({ code, severity, deal, seat }, words) => [
      code,
      severity,
      deal,
      seat,
      /\((.*)\)\.$/.exec(words)?.[1],
    ];
    assert.deepEqual(
      {
        head: [
          report.verdict,
          report.seat,
          report.protocol,
          report.game.name,
          report.shows.en,
          report.limits.map(({ en }) => en),
        ],
        findings: report.findings.map((each) => finding(each, each.text.en)),
        deals: report.deals.map((deal) => [
          [
            deal.deal,
            deal.verdict,
            deal.handId,
            deal.seats,
            deal.withheldSeats,
            deal.facesBasis,
            deal.layoutBasis,
          ],
          [deal.dealt, deal.board, deal.openings],
        ]),
      },
      {
        head: [theirs.verdict, theirs.seat, theirs.protocol, theirs.game, theirs.shows, theirs.limits],
        findings: theirs.findings.map((each) => finding(each, each.message)),
        deals: theirs.deals.map((deal) => [
          [
            deal.deal,
            deal.verdict,
            deal.hand_id,
            deal.seats,
            deal.withheld_seats,
            deal.faces_basis,
            deal.layout_basis,
          ],
          [
            deal.cards.dealt.map(face),
            deal.board.map(face),
            deal.openings.map((each) => ({ ...each, face: face(each.face) })),
          ],
        ]),
      },
    );
    assert.deepEqual(structuredClone(report), report);
    for (const { code, text, advice } of report.findings) {
      assert.ok(advice || code === "seen-matches", code);
      assert.doesNotMatch(JSON.stringify([text, advice]), /--[a-z]|undefined/);
    }
    return report;
  });
}

const codesIn = (reports) =>
  new Set(reports.flatMap((report) => report?.findings.map(({ code }) => code) ?? []));

test("the site's fixed values", () => {
  assert.deepEqual(publicOrder(new Uint8Array(32), 10, pick32), [7, 2, 4, 0, 9, 3, 5, 8, 6, 1]);
  assert.deepEqual(publicOrder(new Uint8Array(32), 10, pick64), [9, 7, 3, 6, 1, 4, 8, 5, 2, 0]);
  const rounds = [1, 71, 72, 108, 416].map((cards) => roundsFor("reenc-shuffle-ristretto-v3", cards));
  assert.deepEqual(rounds, [2, 2, 3, 4, 14]);
});

test("a pick reads again outside its zone", () => {
  const from =
    (...words: number[]) =>
    () =>
      words.shift()!;
  assert.equal(pick32(from(2 ** 31 - 1, 2 ** 31), 2), 1);
  assert.equal(pick64(from(2 ** 32 - 2, 2 ** 32 - 1, 1, 0), 2), 1);
});

test("an older record is told from a proof, and both from other files", () => {
  const older = { hand_id: "", server_seed: "", seed_commit: "", client_seeds: {}, num_players: 2 };
  assert.equal(recogniseBluffKing(JSON.stringify(older, null, 2)), "revealed-seed");
  for (const other of [
    { server_seed: "", client_seed: "", nonce: 1 },
    { scheme: "other" },
    { note: '"scheme": "pf-shuffle-v2"' },
  ])
    assert.equal(recogniseBluffKing(JSON.stringify(other)), null);
});

describe("against the command line", { skip }, () => {
  let folder, cases;
  const group = (name: string) => cases.filter((each) => each.group === name);
  before(() => (cases = python("bluffking_cases", (folder = mkdtempSync(join(tmpdir(), "fairdeal-test-"))))));
  after(() => rmSync(folder, { recursive: true, force: true }));

  test("an honest hand is verified, its example can be typed, and a cut file is refused by name", () => {
    const { text, commitment, seed, seat, typed } = honestProof();
    const given = { commitments: [`\u200b${commitment}`, " "], seeds: [seed], seat, typed: [typed] };
    const report = checkProofs({ files: [{ name: "hand.json", text }], ...given });
    assert.equal(report.verdict, "verified");
    const decks = readDecks([{ name: "hand.json", text }]);
    for (const example of Object.values(report.game.example!))
      assert.equal(judgeDecks(decks, { ...given, typed: [example] }).verdict, "failed");
    assert.throws(
      () => checkProofs({ files: [{ name: "cut.json", text: text.slice(0, -1) }], ...given }),
      (error) => error instanceof FileRefusal && error.file === "cut.json",
    );
  });

  test("each check stops the file that only it can stop, and no card is shown", () => {
    const named = { "seed-hash": "the hash listed for it", commitment: "the file's own commitment" };
    agreed(group("checks")).forEach(({ verdict, findings, deals }, i) => {
      const { check } = group("checks")[i];
      assert.equal(verdict, check ? "failed" : "incomplete");
      assert.equal(deals[0].openings.length, check ? 0 : 6);
      if (check)
        assert.ok(
          findings.some(({ text }) => text.en.includes(named[check] ?? `(${check}`)),
          check,
        );
    });
  });

  test("the same spellings are read, and the same refused", () => {
    const read = agreed(group("spellings")).flatMap((report, i) => (report ? [i] : []));
    assert.deepEqual(read, [0, 1, 2, 3, 15, 25]);
  });

  test("what the player saved and saw is compared alike in every layout", () => {
    const reports = agreed(group("hands"));
    const verified = reports.filter((report) => report?.verdict === "verified").map(({ game }) => game.name);
    assert.equal(new Set(verified).size, 9);
    assert.deepEqual([...codesIn(reports)].sort(), [
      ...["board-not-seen", "card-not-opened", "deck-missing", "deck-not-locked", "draws-not-attributed"],
      ...["layout-inferred", "layout-unknown", "no-receipt", "no-seen-cards", "own-contribution-missing"],
      ...["seat-not-given", "seed-at-other-seat", "seed-withheld", "seeds-not-committed", "seen-matches"],
      ...["seen-mismatch", "seen-not-as-inferred", "tribute-not-recorded", "wrong-seed"],
    ]);
  });

  test("reshuffles are linked alike", () => {
    const reports = agreed(group("reshuffles"));
    assert.equal(reports[0].verdict, "verified");
    for (const code of ["deck-missing", "discards-not-opened", "broken-link", "seed-reused", "wrong-seed"])
      assert.ok(codesIn(reports).has(code), code);
  });

  test("the site's own files", (t) => {
    const samples = group("samples");
    if (samples.length === 0) return t.skip("the outside test data is not beside this checkout");
    agreed(samples).forEach(({ verdict }, i) =>
      assert.equal(verdict, samples[i].verdict, samples[i].files[0]),
    );
  });
});
