/** The wallet against a scripted dealer: what it saves, what it costs, and what it makes of version 1's database. */
import assert from "node:assert/strict";
import { afterEach, beforeEach, describe, mock, test } from "node:test";
import { IDBFactory } from "fake-indexeddb";
import { strFromU8, unzipSync } from "fflate";
import { catchUp, exportReceipt, exportWallet, listReceipts } from "../src/player";
import { Ledger } from "../src/player/ledger";
import { result } from "../src/player/indexed-db/shelf";
import { parseReceipt } from "../src/protocol/read";
import { Dealer, openPlayers, openTab } from "./player-support";
import { until } from "./waiting";

let dealer: Dealer;
beforeEach(() => {
  globalThis.indexedDB = new IDBFactory();
  dealer = new Dealer();
});
afterEach(async () => {
  mock.restoreAll();
  await Promise.all(openPlayers.splice(0).map((player) => player.close()));
});

const another = () => new Dealer(dealer.secret);
const firstDeal = ({ match }) => ({ match, deal: 1 });
const receipt = ({ match }) => exportReceipt({ match, seat: 0 });
const lines = async (table, wanted) =>
  parseReceipt(await receipt(table)).lines.filter(({ type }) => type === wanted);
const listed = async (table) => (await lines(table, "listed")).flatMap(({ deals }) => deals);
const ends = async (table) => (await lines(table, "ended")).map(({ state }) => state);

async function inMidDeal(table = dealer) {
  const tab = await openTab(table);
  await table.shuffle();
  await tab.caughtUp();
  return tab;
}

/** Plays a whole deal in a new match, and gives what it listed. */
async function nextMatch(table = another()) {
  const tab = await inMidDeal(table);
  table.finish();
  await tab.caughtUp();
  await tab.player.close();
  return listed(table);
}

describe("listing", () => {
  test("an open deal is listed under its own key, until it is answered", async () => {
    await (await inMidDeal()).player.close();
    assert.equal((await listReceipts())[0].unfinishedDeal, 1);
    assert.deepEqual(await nextMatch(new Dealer()), []);
    assert.deepEqual(await nextMatch(), [firstDeal(dealer)]);
    assert.deepEqual(await nextMatch(), []);
  });

  test("a deal is not listed before its seal", async () => {
    await openTab(dealer);
    dealer.lock();
    await dealer.received("commit");
    assert.deepEqual(await nextMatch(), []);
  });

  test("an aborted deal's end follows its listing at once, and its own retry needs neither line", async () => {
    const tab = await inMidDeal();
    dealer.add({ type: "abort", reason: "" });
    await dealer.shuffle({ retry: true });
    await tab.caughtUp();
    const next = another();
    await inMidDeal(next);
    assert.deepEqual(
      [await listed(dealer), (await listed(next)).length, await ends(next)],
      [[], 2, ["aborted"]],
    );
  });

  test("every receipt that lists a deal is told of its end, with no player open on it", async () => {
    const tab = await inMidDeal();
    const listers = [another(), another()];
    for (const table of listers) await (await inMidDeal(table)).player.close();
    await tab.player.recordMove({ action: "fold" });
    for (const table of listers) assert.deepEqual(await ends(table), ["left"]);
  });

  test("a repeated reveal lists the deals that have opened since the first", async () => {
    const tab = await openTab(dealer);
    dealer.lock();
    await dealer.received("commit");
    let online = false;
    tab.onSend = async () => assert.ok(online, "lost");
    await dealer.seal();
    await tab.error("transport");
    const next = another();
    await inMidDeal(next);
    online = true;
    await dealer.order();
    assert.deepEqual(await listed(dealer), [firstDeal(next)]);
  });

  for (const type of ["listed", "ended"]) {
    test(`a step whose ${type} line cannot be saved is not taken, and is taken whole later`, async () => {
      const first = await inMidDeal();
      const { add } = IDBObjectStore.prototype;
      const failing = mock.method(IDBObjectStore.prototype, "add", function (line, key) {
        if (line.includes(`"${type}"`)) throw new Error("the disk is full");
        return add.call(this, line, key);
      });
      const next = another();
      const second = await openTab(next);
      const shuffled = next.shuffle();
      if (type === "listed") {
        await second.error("storage");
        assert.deepEqual(next.values("reveal"), []);
      } else {
        await shuffled;
        dealer.finish();
        await first.error("storage");
        assert.equal(first.updates.length, 4);
      }
      failing.mock.restore();
      await shuffled;
      if (type === "listed") dealer.finish();
      await first.caughtUp();
      assert.deepEqual([await listed(next), await ends(next)], [[firstDeal(dealer)], ["cut-short"]]);
    });
  }

  test("a deal costs the same after many matches as after none", async () => {
    async function cost() {
      const taken = mock.method(Ledger.prototype, "take");
      const reads = [IDBObjectStore, IDBIndex].map(({ prototype }) => mock.method(prototype, "getAll"));
      const table = another();
      await nextMatch(table);
      const values = reads.flatMap((read) => read.mock.calls.flatMap((call) => call.result.result));
      const foreign = values.filter((value) => typeof value !== "string" && value.match !== table.match);
      const counts = [taken.mock.callCount(), foreign.length];
      mock.restoreAll();
      return counts;
    }
    const atFirst = await cost();
    for (let i = 0; i < 5; i++) await nextMatch();
    assert.deepEqual(await cost(), atFirst);
  });
});

describe("leaving", () => {
  test("a table that was left is followed to the end of the deal, and no further", async () => {
    const tab = await inMidDeal();
    const left = tab.player.leave();
    await assert.rejects(tab.player.recordMove({ action: "fold" }), { code: "bad-call" });
    dealer.finish();
    dealer.lock();
    await left;
    assert.equal((await tab.lines()).at(-1).update.entry.type, "close");
    assert.deepEqual([tab.updates.length, dealer.sent.length], [4, 2]);
  });

  test("between deals there is nothing to follow", async () => {
    const tab = await openTab(dealer);
    await until(() => tab.polls > 1);
    await tab.player.leave();
    assert.deepEqual(tab.errors, []);
  });

  test("catching up sends no reveal, even one that is due, and can be stopped", async () => {
    const tab = await openTab(dealer);
    dealer.lock();
    await dealer.received("commit");
    tab.onSend = () => new Promise(() => {});
    await dealer.seal();
    await tab.caughtUp();
    await tab.player.close();
    const stop = new AbortController();
    const transport = { send: mock.fn(), receive: mock.fn(async () => ({ updates: [], late: false })) };
    const done = catchUp({ transportFor: () => transport, onError: assert.fail, signal: stop.signal });
    await until(() => transport.receive.mock.callCount() > 1);
    stop.abort();
    await done;
    assert.equal(transport.send.mock.callCount(), 0);
  });
});

test("the wallet is exported as one zip of plain receipts and their times", async () => {
  await assert.rejects(exportWallet(), { code: "bad-call" });
  const tables = [dealer, another()];
  for (const table of tables) await inMidDeal(table);
  const files = unzipSync(new Uint8Array(await (await exportWallet()).arrayBuffer()));
  assert.equal(Object.keys(files).length, 3);
  for (const table of tables)
    assert.equal(strFromU8(files[`${table.match}.seat-0.receipt.jsonl`]), await receipt(table));
});

describe("a database of version 1", () => {
  /** Plays in a wallet of its own, and gives the lines as version 1 saved them. */
  async function oldReceipt(table, unfinished, finished) {
    globalThis.indexedDB = new IDBFactory();
    await (finished ? nextMatch(table) : (await inMidDeal(table)).player.close());
    const [first, ...rest] = (await receipt(table)).trimEnd().split("\n");
    return { table, texts: [JSON.stringify({ ...JSON.parse(first), unfinished }), ...rest] };
  }

  async function install(saved) {
    globalThis.indexedDB = new IDBFactory();
    const request = indexedDB.open("fairdeal", 1);
    request.onupgradeneeded = () => {
      const receipts = request.result.createObjectStore("receipts", { keyPath: ["match", "seat"] });
      const store = request.result.createObjectStore("lines");
      saved.forEach(({ table: { match, key }, texts }, started) => {
        const standing = { lines: 1, unfinished: null, listed: [], sawClose: false };
        receipts.put({ match, seat: 0, dealerKey: key, started, lines: texts.length, standing });
        texts.forEach((text, at) => store.add(text, [match, 0, at]));
      });
    };
    (await result(request)).close();
  }

  test("opens whole, and lists what its receipts left open", async () => {
    const [answered, gone] = [another(), another()];
    const saved = [
      await oldReceipt(answered, [], false),
      await oldReceipt(another(), [firstDeal(answered)], true),
      await oldReceipt(dealer, [firstDeal(gone)], false),
      { table: another(), texts: ["damaged"] },
    ];
    await install(saved);
    assert.deepEqual(
      await listReceipts(),
      saved.map(({ table }, i) => ({
        match: table.match,
        seat: 0,
        dealerKey: dealer.key,
        started: new Date(i),
        unfinishedDeal: [1, null, 1, null][i],
      })),
    );
    for (const { table, texts } of saved) assert.equal(await receipt(table), `${texts.join("\n")}\n`);

    const next = another();
    assert.deepEqual(new Set(await nextMatch(next)), new Set([firstDeal(dealer), firstDeal(gone)]));
    const back = await openTab(dealer);
    dealer.finish();
    await back.caughtUp();
    assert.deepEqual(await ends(next), ["cut-short"]);
  });

  test("a deal that was passed on is listed unless a receipt gives it a state", async () => {
    const [closed, unseen] = [another(), another()];
    await install([
      await oldReceipt(closed, [], true),
      await oldReceipt(dealer, [firstDeal(closed), firstDeal(unseen)], false),
    ]);
    await (await openTab(unseen)).caughtUp();
    assert.deepEqual(new Set(await nextMatch()), new Set([firstDeal(dealer), firstDeal(unseen)]));
  });

  test("an upgrade that is cut off leaves it as it was", async () => {
    await install([await oldReceipt(dealer, [], false)]);
    const failing = mock.method(IDBObjectStore.prototype, "get", () => assert.fail("the disk failed"));
    await assert.rejects(listReceipts(), { code: "storage" });
    failing.mock.restore();
    assert.deepEqual(await indexedDB.databases(), [{ name: "fairdeal", version: 1 }]);
    assert.deepEqual(await nextMatch(), [firstDeal(dealer)]);
  });
});
