/** The player on the app's own storage, randomness and requests. */
import assert from "node:assert/strict";
import { randomBytes } from "node:crypto";
import { afterEach, describe, mock, test } from "node:test";
import { runInNewContext } from "node:vm";
import { fromBase64, utf8 } from "../src/crypto/bytes";
import { exportReceipt, httpTransport, listReceipts } from "../src/player";
import { Journal } from "../src/player/journal";
import { openStore } from "../src/player/store";
import { Dealer, openPlayers, openTab } from "./player-support";
import { until } from "./waiting";

afterEach(async () => {
  mock.restoreAll();
  await Promise.all(openPlayers.splice(0).map((player) => player.close()));
});

/** Asynchronous storage that keeps each write in order, so that any moment of its past can be brought back. */
function disk(writes = []) {
  const saved = new Map(writes);
  const self = {
    saved,
    writes: [...writes],
    reads: 0,
    full: false,
    async get(key) {
      self.reads++;
      return saved.get(key) ?? null;
    },
    async set(key, value) {
      await new Promise(setImmediate);
      if (self.full) throw new Error("the storage is full");
      saved.set(key, value);
      self.writes.push([key, value]);
    },
  };
  return self;
}

const linesOf = async (storage, { match }) =>
  (await exportReceipt({ storage, match, seat: 0 })).trimEnd().split("\n");
const ofType = (lines, type) => lines.map((line) => JSON.parse(line)).filter((line) => line.type === type);

async function playDeal(storage, dealer, finish = true) {
  const tab = await openTab(dealer, { storage });
  await dealer.shuffle();
  if (finish) dealer.finish();
  await tab.caughtUp();
  return tab;
}

/** Two tables, of which the second lists the first and is told of its end. Each message notes how much was written. */
async function twoTables() {
  const storage = disk();
  const first = new Dealer();
  const dealers = [first, new Dealer(first.secret)];
  const sent = [];
  const tabs = [];
  for (const dealer of dealers) {
    dealer.sent.push = (message) => {
      sent.push({ message, written: storage.writes.length });
      return Array.prototype.push.call(dealer.sent, message);
    };
    tabs.push(await playDeal(storage, dealer, false));
  }
  for (const [i, dealer] of dealers.entries()) {
    dealer.finish();
    await tabs[i].caughtUp();
    await tabs[i].player.close();
  }
  return { storage, dealers, sent };
}

/** All that a wallet says, but for the times. */
const contents = (storage, { key }) =>
  openStore({ storage }).transact("readonly", async (shelf) => {
    const receipts = [];
    for (const record of await shelf.list()) {
      const deal = await shelf.deal(key, { match: record.match, deal: 1 });
      receipts.push({ ...record, started: 0, texts: await shelf.read(record), deal });
    }
    return { receipts, toList: await shelf.toList(key) };
  });

describe("key-value storage", () => {
  test("a crash at any write loses nothing that was sent, and the wallet goes on to the same end", async () => {
    const { storage, dealers, sent } = await twoTables();
    const whole = await contents(storage, dealers[0]);
    assert.deepEqual(
      ["listed", "ended"].map((type) => ofType(whole.receipts[1].texts, type).length),
      [1, 1],
    );
    assert.equal(sent.length, 4);
    // The lines in the order in which they were written. An `ended` line is the wallet's own to add.
    const lines = storage.writes
      .filter(([key, text]) => key.includes("/line/") && JSON.parse(text).type !== "ended")
      .map(([key, text]) => ({ match: key.split("/")[2], at: Number(key.split("/")[4]), text }));

    for (let count = 0; count <= storage.writes.length; count++) {
      const after = disk(storage.writes.slice(0, count));
      const { receipts } = await contents(after, dealers[0]);
      const textsOf = (match) => receipts.find((receipt) => receipt.match === match)?.texts ?? [];
      for (const { match, texts } of whole.receipts)
        assert.deepEqual(textsOf(match), texts.slice(0, textsOf(match).length));
      for (const { message } of sent.filter(({ written }) => written <= count)) {
        const texts = textsOf(message.match);
        assert.equal(ofType(texts, "randomness").length, 1);
        if (message.type !== "reveal") continue;
        assert.ok(ofType(texts, "update").some(({ update }) => update.entry.type === "seal"));
        assert.equal(ofType(texts, "listed").length, message.match === dealers[1].match ? 1 : 0);
      }

      const store = openStore({ storage: after });
      const journals = new Map(dealers.map(({ match }) => [match, new Journal(store, { match, seat: 0 })]));
      for (const { match, at, text } of lines)
        if (at >= textsOf(match).length) await journals.get(match).save(() => [JSON.parse(text)]);
      assert.deepEqual(await contents(after, dealers[0]), whole, `after ${count} writes`);
    }
  });

  for (const kept of [false, true]) {
    test(`any write may fail, ${kept ? "though it was kept" : "and be lost"}, and one value is still drawn`, async () => {
      const timers = { setTimeout: (callback) => setTimeout(callback, 1), clearTimeout };
      for (let failing = 1, writes = Infinity; failing <= writes; failing++) {
        const [dealer, real] = [new Dealer(), disk()];
        let stepFailed = false;
        writes = 0;
        async function set(key, value) {
          const fails = ++writes === failing;
          stepFailed ||= fails && !key.includes("/time/");
          if (kept || !fails) await real.set(key, value);
          if (fails) throw new Error("the write failed");
        }
        const tab = await openTab(dealer, { storage: { get: real.get, set }, timers });
        await dealer.shuffle();
        await tab.caughtUp();
        await tab.player.close();
        const drawn = ofType(await linesOf(real, dealer), "randomness").map(({ value }) => value);
        assert.deepEqual([...new Set(dealer.values("reveal"))], drawn);
        assert.equal(new Set(dealer.values("commit")).size, 1);
        assert.deepEqual(
          tab.errors.map(({ code }) => code),
          stepFailed ? ["storage"] : [],
        );
      }
    });
  }

  test("players that each wrap the storage take turns, inside the app's lock", async () => {
    const [dealer, real] = [new Dealer(), disk()];
    let inside = 0;
    const locked =
      (method) =>
      (...args) => {
        assert.equal(inside, 1);
        return method(...args);
      };
    const lock = (work) => (inside++, work().finally(() => inside--));
    const wrap = () => ({ get: locked(real.get), set: locked(real.set), lock });
    const tabs = await Promise.all([1, 2, 3].map(() => openTab(dealer, { storage: wrap() })));
    await dealer.shuffle();
    for (const tab of tabs) await tab.caughtUp();
    assert.equal(ofType(await linesOf(real, dealer), "randomness").length, 1);
    assert.deepEqual([new Set(dealer.values("commit")).size, tabs.flatMap(({ errors }) => errors)], [1, []]);
  });

  test("a match costs the same after many as after one", async () => {
    const { storage, dealers } = await twoTables();
    const lines = await linesOf(storage, dealers[0]);
    const wallet = disk();
    const costs = [];
    for (let i = 0; i < 9; i++) {
      const [reads, writes] = [wallet.reads, wallet.writes.length];
      const journal = new Journal(openStore({ storage: wallet }), { match: String(i).repeat(32), seat: 0 });
      for (const line of lines) await journal.save(() => [JSON.parse(line)]);
      costs.push([wallet.reads - reads, JSON.stringify(wallet.writes.slice(writes)).length]);
    }
    assert.deepEqual(costs[8], costs[2]);
  });

  test("a full wallet sends nothing, and can still be read", async () => {
    const [dealer, storage] = [new Dealer(), disk()];
    const tab = await playDeal(storage, dealer);
    const before = await linesOf(storage, dealer);
    storage.full = true;
    dealer.lock();
    assert.match(await tab.error("storage"), /is full/);
    assert.deepEqual([dealer.values("commit"), await linesOf(storage, dealer)], [[], before]);
  });

  test("a wallet that is damaged or of a later version is refused, and is not quoted", async () => {
    const { storage, dealers } = await twoTables();
    const changes = [
      ["head", "", /damaged/],
      ["head", "secret", /damaged/],
      ["head", '{"version":2}', /later version/],
      ["head", { version: 1 }, /other than text/],
      [`line/${dealers[0].match}/0/2`, "", /damaged/],
    ];
    assert.equal((await listReceipts({ storage })).length, 2);
    assert.deepEqual(await listReceipts({ storage, database: "another" }), []);
    for (const [key, value, cause] of changes) {
      await assert.rejects(
        openTab(dealers[0], { storage: disk([...storage.writes, [`fairdeal/${key}`, value]]) }),
        ({ code, message }) => code === "storage" && cause.test(message) && !/secret/.test(message),
      );
    }
  });

  test("without BroadcastChannel, a player still hears of a listed deal's end", async (t) => {
    const { BroadcastChannel } = globalThis;
    t.after(() => (globalThis.BroadcastChannel = BroadcastChannel));
    globalThis.BroadcastChannel = undefined;
    const [storage, dealer] = [disk(), new Dealer()];
    const first = await playDeal(storage, dealer, false);
    const second = await playDeal(storage, new Dealer(dealer.secret), false);
    await first.player.recordMove({ action: "fold" });
    await until(() => ofType(second.player.ledger.lines, "ended").length === 1);
  });
});

describe("randomness", () => {
  test("it may come later, and from another realm", async () => {
    const dealer = new Dealer();
    const randomBytes = async (length) => runInNewContext(`new Uint8Array(${length}).fill(7).buffer`);
    await openTab(dealer, { storage: disk(), randomBytes });
    await dealer.shuffle();
    assert.deepEqual(dealer.values("reveal"), ["07".repeat(32)]);
  });

  const bad = {
    "too few bytes": () => randomBytes(31),
    "too many bytes": async () => randomBytes(33),
    "a buffer that was not filled": () => new ArrayBuffer(32),
    "a number": () => 32,
    "a list": () => [...randomBytes(32)],
    "a failure": () => Promise.reject(new Error("not allowed")),
  };
  for (const [name, source] of Object.entries(bad)) {
    test(`${name} is refused, and nothing takes its place`, async () => {
      const dealer = new Dealer();
      const randomBytes = mock.fn(source);
      const tab = await openTab(dealer, { storage: disk(), randomBytes });
      dealer.lock();
      await until(() => tab.errors.length > 0);
      assert.deepEqual([tab.errors[0].code, dealer.sent, (await tab.lines()).length], ["randomness", [], 2]);
    });
  }

  test("a source that never answers does not keep the user from leaving", async () => {
    const dealer = new Dealer();
    const randomBytes = mock.fn(() => new Promise(() => {}));
    const tab = await openTab(dealer, { storage: disk(), randomBytes });
    dealer.lock();
    await until(() => randomBytes.mock.callCount() > 0);
    await tab.player.leave();
    assert.deepEqual([dealer.sent, tab.errors], [[], []]);
  });
});

describe("a request function", () => {
  const { signal } = new AbortController();
  const table = { url: "unused", match: "m", seat: 0, token: "t" };

  test("one that never answers is given up on, and Retry-After is heeded", async () => {
    const answers = [
      new Promise(() => {}),
      { status: 429, body: "", headers: { "retry-after": "7" } },
      { status: 200, body: "text" },
    ];
    const waits = [];
    const timers = { setTimeout: (wake, wait) => (waits.push(wait), setTimeout(wake, 1)), clearTimeout };
    const transport = httpTransport({ ...table, timers, request: async () => answers.shift() });
    assert.equal(await transport.bundle(1, signal), "text");
    assert.equal(waits[3], 7000);
  });

  test("a body that was parsed is refused", async () => {
    const transport = httpTransport({ ...table, request: async () => ({ status: 200, body: {} }) });
    await assert.rejects(transport.bundle(1, signal), { code: "transport", message: /as text/ });
  });
});

test("text and base64 become the bytes that Node makes of them", () => {
  let text = "\udc00\ud800a";
  for (let code = 0; code <= 0x10ffff; code += code < 0x10100 ? 1 : 255) text += String.fromCodePoint(code);
  assert.deepEqual(utf8(`${text}\ud800`), new TextEncoder().encode(`${text}\ud800`));
  for (let size = 0; size < 260; size++) {
    const bytes = Uint8Array.from({ length: size }, (_, at) => at * 151 + size);
    assert.deepEqual(fromBase64(Buffer.from(bytes).toString("base64")), bytes);
  }
});
