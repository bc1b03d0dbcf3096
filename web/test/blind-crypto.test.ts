/** The proofs of blind tables, in both back ends and against the Python's. */
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { buildSync } from "esbuild";
import { fairdeal, skip } from "./service-support";

const MODULES = ["blind", "deck", "equations", "group", "prover", "shuffle"];
const { text: source } = buildSync({
  stdin: {
    contents: `${MODULES.map((name) => `export * from "./${name}";`).join("")} export { noble } from "./noble";`,
    resolveDir: fileURLToPath(new URL("../src/crypto", import.meta.url)),
  },
  bundle: true,
  write: false,
  format: "iife",
  globalName: "library",
}).outputFiles[0];
const load = (webAssembly: unknown) => new Function("WebAssembly", `${source}; return library;`)(webAssembly);
const [fast, plain] = [load(WebAssembly), load(undefined)];

const seeded = (seed: string) => new Uint8Array(createHash("sha256").update(seed).digest());
const [lock, random] = [seeded("lock"), seeded("random")];
const CARDS = [0, 3, 4, 9];
const POSITIONS = [0, 1, 2, 3];
const SEATS = [1, 4];
const secretOf = (seat: number) => seeded(`secret ${seat}`);

/** What two seats send in a deal, where each gives every share. */
function play(crypto) {
  const keyed = SEATS.map((seat) => crypto.proveKey({ lock, seat, secret: secretOf(seat), random }));
  const keys = keyed.map(({ key }) => key);
  const first = crypto.proveShuffle({ lock, seat: SEATS[0], keys, inputs: CARDS, random });
  const last = crypto.proveShuffle({ lock, seat: SEATS[1], keys, inputs: first.deck, random });
  const shares = SEATS.map((seat) =>
    crypto.proveShares({ lock, seat, secret: secretOf(seat), deck: last.deck, positions: POSITIONS, random }),
  );
  return {
    lock,
    seats: SEATS,
    keyed,
    shuffles: [first, last],
    shares: shares.map((each) => ({ ...each, positions: POSITIONS })),
  };
}

/** The first check that fails, or else the last deck and each seat's shares. */
function check(crypto, { lock, seats, keyed, shuffles, shares }, cards = CARDS) {
  const keys = keyed.map(({ key }) => crypto.decodePoint(key));
  const holders = seats.map((seat, i) => ({ lock, seat, key: keys[i] }));
  const decks = shuffles.map(({ deck }, i) => crypto.shuffledDeck(lock, keys, seats[i], deck));
  const deck = decks.at(-1);
  const points = shares.map((each) =>
    crypto.decodeAll(each.points, each.points.length / 32, crypto.decodePoint),
  );
  const equations = [
    ...keyed.map(({ proof }, i) => crypto.keyEquations(holders[i], proof)),
    ...shuffles.map(({ proof }, i) => crypto.shuffleEquations(decks[i], decks[i - 1] ?? cards, proof)),
    ...shares.map(({ positions, proof }, i) =>
      crypto.sharesEquations(holders[i], deck, positions, points[i], proof),
    ),
  ];
  return { failed: equations.includes(null) ? 25 : crypto.firstFalse(equations.flat())?.check, deck, points };
}

const honest = play(fast);

test("both back ends make the same proofs, accept them, and read the same cards", () => {
  assert.deepEqual(play(plain), honest);
  const [order, again] = [fast, plain].map((crypto) => {
    const { failed, deck, points } = check(crypto, honest);
    assert.equal(failed, undefined);
    return POSITIONS.map((at) => {
      const [theirs, mine] = points.map((each) => each[at]);
      const card = crypto.openCard(deck, at, [theirs, mine], CARDS);
      assert.equal(crypto.openCard(deck, at, [theirs], CARDS, { secret: secretOf(SEATS[1]), lock }), card);
      assert.equal(crypto.openCard(deck, at, [theirs], CARDS), null);
      assert.equal(crypto.openCard(deck, at, [theirs], CARDS, { secret: secretOf(SEATS[0]), lock }), null);
      return card;
    });
  });
  assert.deepEqual(again, order);
  assert.deepEqual(order.sort(), CARDS);
});

test("a false statement fails its own check", () => {
  const other = seeded("other");
  const keys = honest.keyed.map(({ key }) => key);
  const copied = honest.shuffles[0].deck.slice().copyWithin(0, 64, 128);
  const cheats: [number, (deal) => unknown][] = [
    [68, (deal) => (deal.lock = other)],
    [68, (deal) => (deal.seats = [1, 5])],
    [25, (deal) => (deal.keyed[0].proof = deal.keyed[0].proof.subarray(1))],
    [25, (deal) => deal.keyed[0].proof.fill(255, 32)],
    [27, (deal) => deal.shuffles[1].deck.copyWithin(0, 64, 128)],
    [27, (deal) => (deal.shuffles[1] = fast.proveShuffle({ lock, seat: 4, keys, inputs: copied, random }))],
    [27, (deal) => (deal.shuffles[1] = fast.proveShuffle({ lock, seat: 4, keys, inputs: CARDS, random }))],
    [33, (deal) => (deal.shuffles[1].proof[deal.shuffles[1].proof.length - 32] ^= 1)],
    [25, (deal) => (deal.shuffles[1].deck = deal.shuffles[1].deck.subarray(64))],
    [72, (deal) => deal.shares[0].points.copyWithin(0, 32, 64)],
    [25, (deal) => (deal.shares[0].points = deal.shares[0].points.subarray(32))],
    [25, (deal) => (deal.shares[0].positions = [0, 1, 2, 4])],
    [73, (deal) => (deal.shares[0] = falseShare())],
  ];

  /** The proof is made with the seat's true secret, so only the second equation can tell. */
  function falseShare() {
    const { deck, points } = check(fast, honest);
    const [x, k] = [fast.seatScalar(secretOf(1), lock), 5n];
    const share = fast.sum([
      [1n, points[0][0]],
      [1n, fast.G],
    ]);
    const holder = { lock, seat: 1, key: fast.decodePoint(keys[0]) };
    const { transcript, weights } = fast.sharesStatement(holder, deck.bytes, [0], [share]);
    const masks = Buffer.concat(
      [
        [k, fast.G],
        [k * weights[0], deck.a[0]],
      ].map((term) => fast.sum([term]).toBytes()),
    );
    const s = fast.reduce(k + transcript.absorb("masks", masks).challenge("c") * x);
    return { positions: [0], points: share.toBytes(), proof: Buffer.concat([masks, fast.encodeScalar(s)]) };
  }

  assert.equal(check(fast, honest).failed, undefined);
  for (const [expected, cheat] of cheats) {
    const deal = structuredClone(honest);
    cheat(deal);
    assert.equal(check(fast, deal).failed, expected, `${cheat}`);
  }
});

test("fresh bytes change every nonce, and can give every order", () => {
  const request = { lock, seat: 1, secret: secretOf(1), deck: honest.shuffles[1].deck, positions: [0] };
  const mask = (prove, changes) => prove({ ...request, random, ...changes }).proof.slice(0, 32);
  for (const prove of [fast.proveKey, fast.proveShares])
    for (const changes of [{ random: seeded("other") }, { seat: 2 }, { secret: secretOf(2) }])
      assert.notDeepEqual(mask(prove, changes), mask(prove, {}));

  const [own, cards] = [{ secret: secretOf(1), lock }, [0, 1, 2]];
  const orders = Array.from({ length: 30 }, (_, i) => {
    const shuffle = { lock, seat: 1, keys: [honest.keyed[0].key], inputs: cards, random: seeded(`${i}`) };
    const deck = fast.decodeCiphertexts(fast.proveShuffle(shuffle).deck);
    return cards.map((at) => fast.openCard(deck, at, [], cards, own)).join("");
  });
  assert.deepEqual([...new Set(orders)].sort(), ["012", "021", "102", "120", "201", "210"]);
});

test("only public values reach the sum whose time depends on them", (context) => {
  const { mock } = context.mock.method(plain.noble, "sum");
  const scalars = () => mock.calls.flatMap((call) => call.arguments[0]);
  const { keyed, shuffles, shares } = play(plain);
  const deck = plain.decodeCiphertexts(shuffles[1].deck);
  plain.openCard(deck, 0, [], CARDS, { secret: secretOf(1), lock });
  const weights = SEATS.flatMap((seat, i) => {
    const points = plain.decodeAll(shares[i].points, POSITIONS.length, plain.decodePoint);
    const holder = { lock, seat, key: plain.decodePoint(keyed[i].key) };
    return plain.sharesStatement(holder, deck.bytes, POSITIONS, points).weights;
  });
  // The small ones add up keys, and make the cards' points.
  assert.deepEqual(
    scalars().filter((scalar) => scalar > 10n),
    weights,
  );
});

test("the prover refuses what would not hide or prove anything", () => {
  const [{ key }] = honest.keyed;
  const opposite = fast.sum([[-1n, fast.decodePoint(key)]]).toBytes();
  const request = {
    lock,
    seat: 1,
    secret: secretOf(1),
    random,
    keys: [key],
    inputs: CARDS,
    deck: honest.shuffles[1].deck,
    positions: [3],
  };
  for (const [prove, changes] of [
    [fast.proveKey, { secret: new Uint8Array(0) }],
    [fast.proveShuffle, { random: new Uint8Array(16) }],
    [fast.proveShuffle, { keys: [key, opposite] }],
    [fast.proveShuffle, { inputs: new Uint8Array(128).fill(255) }],
    [fast.proveShares, { positions: [4] }],
    [fast.proveShares, { positions: [-2] }],
  ]) {
    prove(request);
    assert.throws(() => prove({ ...request, ...changes }), RangeError);
  }
});

test("the Python's proofs hold, and its secret gives the same key and shares here", { skip }, (context) => {
  const folder = mkdtempSync(join(tmpdir(), "fairdeal-test-"));
  context.after(() => rmSync(folder, { recursive: true }));
  const demo = ["demo", "--game", "house-holdem", "--mode", "blind", "--deals", "1", "--seats", "2"];
  execFileSync(fairdeal, [...demo, "--out", join(folder, "match")], { stdio: "pipe" });
  const receipt = readFileSync(join(folder, "match/seat-0.receipt.jsonl"), "utf8");
  const lines = receipt
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  const entries = (type: string) =>
    lines.map((line) => line.update?.entry).filter((entry) => entry?.type === type);
  const bytes = (text: string, encoding: BufferEncoding = "base64") =>
    new Uint8Array(Buffer.from(text, encoding));
  const saved = lines.find(({ type }) => type === "secret");
  const own = { lock: bytes(saved.lock, "hex"), secret: bytes(saved.value, "hex") };
  const deal = {
    lock: own.lock,
    seats: [0, 1],
    keyed: entries("keys")[0].keys.map(({ key, proof }) => ({ key: bytes(key, "hex"), proof: bytes(proof) })),
    shuffles: entries("shuffle").map(({ deck, proof }) => ({ deck: bytes(deck), proof: bytes(proof) })),
    shares: [0, 1].map((seat) => {
      const { slots, points, proofs } = entries("shares").find((entry) => entry.seat === seat);
      return { positions: slots, points: bytes(points), proof: bytes(proofs) };
    }),
  };
  const cards = Array.from({ length: 52 }, (_, id) => id);
  for (const crypto of [fast, plain]) {
    const { failed, deck, points } = check(crypto, deal, cards);
    assert.equal(failed, undefined);
    assert.deepEqual(crypto.proveKey({ ...own, seat: 0, random }).key, deal.keyed[0].key);
    const request = { ...own, seat: 0, deck: deck.bytes, positions: deal.shares[0].positions, random };
    assert.deepEqual(crypto.proveShares(request).points, deal.shares[0].points);
    const hole = deal.shares[1].positions.map((at, j) =>
      crypto.openCard(deck, at, [points[1][j]], cards, own),
    );
    assert.equal(new Set(hole.filter((card) => card !== null)).size, 2);
  }
});
