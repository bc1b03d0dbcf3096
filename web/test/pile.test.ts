import assert from "node:assert/strict";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { judgePile, SIZE_LIMIT, sortPile, type PileOptions } from "../src/pile";
import { groupHands } from "../src/pile/bluffking";
import { ofKind, readEntries } from "../src/pile/sort";
import { judgeEvidence, verify } from "../src/verifier";
import { added, layer, tar, vectorFiles, vectors, zip } from "./pile-support";

const judge = (files, options?: PileOptions) => judgePile(added(files), options);
const notices = ({ items }) =>
  Object.fromEntries(items.filter(({ notice }) => notice).map(({ name, notice }) => [name, notice.code]));
const lines = (receipt: string) => receipt.trimEnd().split("\n");
const perDeal = (text: string) => {
  const bundle = JSON.parse(text);
  return bundle.deals.map((deal, at) => [`deal-${at + 1}`, JSON.stringify({ ...bundle, deals: [deal] })]);
};

const honest = vectorFiles("holdem");
const other = vectorFiles("doudizhu");
const { header, seat } = JSON.parse(honest.bundle);
const PNG = Buffer.from("89504e470d0a1a0a", "hex");
const STRAYS = { "说明.txt": "请妥善保存", ".nomedia": "", "__MACOSX/._a": "x", "shots/1.png": PNG };

test("a bundle and its receipt are verified under any names, and the result is plain data", () => {
  const steps: number[][] = [];
  const files = added({ "receipt.png": honest.bundle, "bundle.json": honest.receipt });
  const result = judgePile(files, {}, (...step) => steps.push(step));
  assert.deepEqual(
    [result.verdict, result.caveat, result.wallet, notices(result)],
    ["verified", null, null, {}],
  );
  assert.deepEqual(result.matches[0].report, verify(result.matches[0].input));
  assert.deepEqual(structuredClone(result), result);
  assert.deepEqual(sortPile(files), result.items);
  const total = steps[0][1];
  assert.deepEqual(
    [steps[0], steps.at(-1)],
    [
      [0, total],
      [total, total],
    ],
  );
  assert.ok(steps.every(([done], at) => done >= (steps[at - 1]?.[0] ?? 0)));
});

test("a pile gives the conformance vectors their verdicts, and verifies no file that must be refused", () => {
  const all = vectors.filter(({ name, input }) => input.deal === null && !/^(definition|header)-/.test(name));
  let compared = 0;
  for (const { name, input, output } of process.env.CI ? all : all.filter((_, at) => at % 6 === 0)) {
    const files = { ...input.bundles, ...(input.receipt !== null && { "r.jsonl": input.receipt }) };
    const pins = { dealerKey: input.dealer_key ?? undefined, gameHash: input.game_hash ?? undefined };
    const { verdict } = judge(files, pins);
    if (["verified", "failed", "incomplete"].includes(output.verdict)) {
      assert.equal(verdict, output.verdict, name);
      compared++;
    } else {
      // The verifier refuses another seat's bundle, which a pile sets aside.
      assert.equal(verdict === "verified", name === "two-seats", name);
    }
  }
  assert.ok(compared > 30);
});

test("per-deal bundles give one result in any order, loose or packed, and once however often they are added", () => {
  const { input } = vectors.find(({ name }) => name === "per-deal-bundles");
  const deals = input.bundles.flatMap(perDeal).map(([, text], at) => [`deal-${at + 1}`, text]);
  assert.ok(deals.length > 1);
  const files = added({ ...Object.fromEntries(deals), receipt: input.receipt });
  const atOnce = judgePile(files);
  assert.equal(atOnce.verdict, "verified");
  assert.deepEqual(judgePile([...files].reverse()), atOnce);

  const lastAlone = judgePile(files.slice(-2));
  assert.equal(lastAlone.verdict, "incomplete");
  assert.match(lastAlone.items[1].notice!.text.en, /missing: match \w{8}…, seat \d, deals? 1/);

  const packed = Object.fromEntries([...deals].reverse());
  const pretty = JSON.stringify(JSON.parse(deals[0][1]), null, 2);
  const twice = judge({
    a: zip({ ...packed, ...STRAYS }),
    b: gzipSync(tar(packed)),
    z: pretty,
    r: input.receipt,
    s: input.receipt,
  });
  assert.deepEqual([twice.verdict, twice.wallet], ["verified", null]);
  assert.deepEqual(
    twice.matches.map(({ report }) => report),
    [atOnce.matches[0].report],
  );
  assert.equal(twice.matches[0].input.bundles.length, deals.length);
});

test("several matches each get a report, and a file without its partner says what is missing", () => {
  const both = judge({
    a: honest.bundle,
    b: other.bundle,
    wallet: zip({ a: honest.receipt, b: other.receipt, ...STRAYS }),
  });
  assert.deepEqual([both.verdict, both.matches.length], ["verified", 2]);

  const crossed = judge({ bundle: honest.bundle, receipt: other.receipt });
  assert.equal(crossed.verdict, "incomplete");
  assert.deepEqual(notices(crossed), { bundle: "receipt-missing", receipt: "bundle-missing" });
  assert.ok(crossed.items[0].notice!.text.zh.includes(header.match.slice(0, 8)));
  assert.deepEqual(crossed.matches.map(({ onlyLacksBundles }) => onlyLacksBundles).sort(), [false, true]);
});

test("a stray file leaves the verdict alone, and one that may be a lost bundle or receipt does not", () => {
  const secret = "5e".repeat(32);
  const strays = {
    ...STRAYS,
    log: '<mjloggm ver="2.3">',
    key: `{"format":"fairdeal-dealer-key","version":1,"secret":"${secret}"}`,
  };
  const result = judge({ ...honest, ...strays });
  assert.equal(result.verdict, "verified");
  assert.ok(!JSON.stringify(result).includes(secret));
  assert.equal(judge(strays).verdict, null);

  const doubtful = {
    cut: other.bundle.slice(0, 999),
    torn: other.receipt.replace("\n", "\n{\n"),
    zip: zip(other).subarray(0, -30),
    inner: zip({ "a.gz": gzipSync(other.bundle).subarray(0, -3) }),
    rar: "Rar!\x1a\x07",
    login: "<title>Sign in</title>",
    error: '{"error": "expired"}',
    "lost.jsonl": "",
    "saved-times.jsonl": other.receipt,
    proof: '{"scheme": "pf-shuffle-v2", "hand_id"',
  };
  for (const [name, content] of Object.entries(doubtful)) {
    const { verdict, caveat, items } = judge({ ...honest, [name]: content });
    assert.deepEqual([verdict, !!caveat], ["incomplete", true], name);
    assert.ok(items.find(({ doubt }) => doubt)!.notice!.next!.zh, name);
  }
  assert.equal(judgePile([...added(honest), { id: 1, name: "gone", bytes: null }]).verdict, "incomplete");
});

test("a receipt that is packed with bundles is never the player's own", () => {
  const alone = judge({ zip: zip(honest) });
  assert.deepEqual([alone.verdict, notices(alone)["zip/receipt"]], ["incomplete", "packed-with-bundles"]);
  assert.equal(
    judge({ zip: zip({ a: zip({ b: honest.bundle }), c: zip({ r: honest.receipt }) }) }).verdict,
    "incomplete",
  );
  assert.equal(judge({ zip: zip(honest), own: honest.receipt }).verdict, "verified");
  const own = lines(honest.receipt).slice(0, -1).join("\n");
  assert.equal(judge({ zip: zip(honest), own }).matches[0].input.receipt, own);

  const rigged = judge({ zip: zip(vectorFiles(vectors.find(({ check }) => check === 45).name)) });
  assert.deepEqual([rigged.verdict, rigged.matches[0].role], ["failed", "set-aside"]);
});

test("of two copies of a receipt the longer is used, and two that differ are both judged", () => {
  const shorter = judge({ ...honest, a: lines(honest.receipt).slice(0, 4).join("\n") });
  assert.deepEqual([shorter.verdict, notices(shorter)], ["verified", { a: "shorter-copy" }]);

  const withoutRandomness = lines(honest.receipt).filter((line) => !line.includes('"randomness"'));
  const differing = judge({ ...honest, a: withoutRandomness.join("\n") });
  assert.deepEqual(
    differing.matches.map(({ report }) => report.verdict),
    ["incomplete", "verified"],
  );
  assert.deepEqual(notices(differing), { a: "receipts-differ", receipt: "receipts-differ" });
});

test("a match that the user was never dealt into does not count, unless it is the only kind", () => {
  const headerAlone = lines(other.receipt)[0];
  const result = judge({ ...honest, headerAlone });
  assert.deepEqual([result.verdict, notices(result)], ["verified", {}]);
  assert.deepEqual(
    result.matches.map(({ role }) => role),
    ["counted", "never-dealt"],
  );
  assert.equal(judge({ headerAlone }).verdict, "incomplete");
});

test("a wallet's times reach the deals, and change nothing else", () => {
  const line = (time: number, more = {}) =>
    JSON.stringify({
      format: "fairdeal-saved-time",
      version: 1,
      match: header.match,
      seat,
      deal: 1,
      time,
      ...more,
    });
  const times = ["{", line(1, { extra: 1 }), line(2 ** 40), line(2, { seat: 9 }), line(4e9), line(5)].join(
    "\n",
  );
  const savedAt = (files) => judge(files).matches[0].report.deals[0].savedAt;
  const wallet = zip({ r: honest.receipt, "saved-times.jsonl": times });
  assert.deepEqual(savedAt({ b: honest.bundle, wallet }), new Date(4e12));
  assert.equal(judge({ b: honest.bundle, wallet }).verdict, "verified");
  assert.equal(
    savedAt({ r: honest.receipt, zip: zip({ b: honest.bundle, "saved-times.jsonl": times }) }),
    undefined,
  );
});

test("the states of a wallet's deals are those of the conformance vectors", () => {
  for (const { name, input, output } of layer("wallet")) {
    const found = judge({ wallet: zip({ ...input.receipts }) })
      .matches.filter(({ report }) => report.dealerKey === input.dealer_key)
      .flatMap(({ report, states }) =>
        Object.entries(states).map(([deal, state]) => `${report.match} ${deal} ${state}`),
      );
    assert.deepEqual(
      found.sort(),
      output.deals.map((each) => `${each.match} ${each.deal} ${each.state}`).sort(),
      name,
    );
  }
});

test("evidence is judged beside the matches", () => {
  const evidence = (name: string) => layer("evidence").find((each) => each.name === name).input.text;
  const [holds, baseless] = [evidence("two-locks"), evidence("no-statements")];
  const result = judge({ ...honest, holds, again: `\`\`\`\n${holds}\n\`\`\`` });
  assert.deepEqual([result.verdict, !!result.caveat], ["failed", true]);
  assert.deepEqual(
    result.evidence.map(({ report }) => report),
    [judgeEvidence(holds)],
  );
  assert.match(result.caveat!.en, /not the key of any match/);
  const [underThatKey] = layer("wallet").find(({ name }) => name === "another-dealer").input.receipts;
  assert.match(judge({ underThatKey, holds }).caveat!.en, /a dealer's key broke/);
  assert.equal(judge({ ...honest, baseless }).verdict, "verified");
  assert.equal(judge({ baseless }).verdict, null);
  assert.equal(judge({ holds }, { dealerKey: "0".repeat(64) }).verdict, null);
  assert.equal(judge({ ...honest, bad: evidence("unknown-field") }).verdict, "incomplete");
});

test("pins apply to every match, and typed cards to their own", () => {
  assert.equal(judge(honest, { dealerKey: header.dealer_key }).matches[0].report.keyPinned, true);
  for (const pin of [{ dealerKey: "0".repeat(64) }, { gameHash: "0".repeat(64) }])
    assert.equal(judge(honest, pin).verdict, "failed");
  assert.throws(() => judge({}, { dealerKey: "x" }), /64 hexadecimal/);

  const files = { ...honest, b: other.bundle, r: other.receipt };
  const typing = (cards: string) =>
    judge(files, { seen: [{ match: header.match, seat, typed: [`1: ${cards}`] }] });
  const { dealt } = judge(honest).matches[0].report.deals[0];
  assert.equal(typing(dealt.join(" ")).verdict, "verified");
  const wrong = typing(
    ["As", "Ks", "Qs", "Js"]
      .filter((card) => !dealt.includes(card))
      .slice(0, 2)
      .join(" "),
  );
  assert.deepEqual(
    wrong.matches.map(({ report }) => report.verdict),
    ["failed", "verified"],
  );
  assert.ok(wrong.matches[0].seen.length > 0);
  const unread = typing("no such card");
  assert.deepEqual(
    [unread.verdict, unread.matches.filter(({ refused }) => refused).length],
    ["incomplete", 1],
  );
});

test("the limits hold for the pile as a whole, and leave the small files their room", () => {
  const filler = (byte: number) =>
    Buffer.concat(
      Array(130).fill(gzipSync(Buffer.alloc(2 ** 20, Buffer.from([0x25, 0x50, 0x44, 0x46, 0x2d, byte])))),
    );
  const items = sortPile(added({ a: filler(1), b: filler(2), ...honest }));
  assert.deepEqual(
    items.map(({ kind }) => kind),
    ["pdf", "unreadable", "bundle", "receipt"],
  );
  assert.match(items[1].notice!.text.en, /too large/);

  const many = Buffer.concat(Array(20_001).fill(gzipSync("")));
  assert.deepEqual(
    sortPile(added({ a: many, b: many })).map(({ kind }) => kind),
    ["empty", "unreadable"],
  );
  const starts = added({ a: PNG, b: honest.bundle }).map((file) => ({ ...file, size: SIZE_LIMIT + 1 }));
  assert.deepEqual(
    sortPile(starts).map(({ doubt }) => doubt),
    [false, true],
  );
});

test("a colour-cards deck and its reshuffles make one hand", () => {
  const deck = (id: string, epoch: number, previous: string | null, game = "colorcards") =>
    JSON.stringify({
      commitment: {
        scheme: "card-shuffle-v1",
        context: { game, hand_id: id, epoch, previous },
        commitment: id,
      },
    });
  const hands = (...decks: string[]) =>
    groupHands(ofKind(readEntries(added({ ...decks })), "bluffking")).map(
      ({ hand, files }) => `${hand} ${files.length}`,
    );
  const [a, b] = [
    [deck("a", 0, null), deck("a1", 1, "a"), deck("a2", 2, "a1")],
    [deck("b", 0, null), deck("b1", 1, "b")],
  ];
  assert.deepEqual(hands(...b, ...a.reverse(), deck("c", 0, null, "zjh")), ["a 3", "b 2", "c 1"]);
  assert.deepEqual(hands(deck("a", 0, null), deck("x", 1, "wrong")), ["a 2"]);
});

test("no cut or changed byte makes a failed match's files pass for stray ones", () => {
  const rigged = vectorFiles(vectors.find(({ check }) => check === 45).name);
  assert.equal(judge(rigged).verdict, "failed");
  const forms = [rigged.bundle, rigged.receipt].flatMap((text) => [
    Buffer.from(text),
    Buffer.from(text, "utf16le"),
    gzipSync(text),
    zip({ text }),
    tar({ text }),
  ]);
  for (const [form, bytes] of forms.entries())
    for (const at of [0, 1, 2, 3, 5, 13, 21, 34, 148, 259, 600, bytes.length >> 1, bytes.length - 9]) {
      const changed = [0, 0x3c, 0xff].map((value) =>
        bytes.map((byte, index) => (index === at ? value : byte)),
      );
      for (const content of [
        bytes.subarray(Math.min(at, 600)),
        bytes.subarray(0, Math.max(at, 34)),
        ...changed,
      ]) {
        const items = sortPile(added({ content }));
        assert.ok(
          items.some(({ used, doubt }) => used || doubt),
          `form ${form}, byte ${at}: ${items[0].kind}`,
        );
      }
    }
});
