import assert from "node:assert/strict";
import { afterEach, beforeEach, describe, mock, test } from "node:test";
import { IDBFactory } from "fake-indexeddb";
import { commitment } from "../src/crypto/seed";
import { lockHash } from "../src/formats/hashes";
import { exportReceipt, listReceipts } from "../src/player";
import { Ledger } from "../src/player/ledger";
import { openStore } from "../src/player/store";
import { parseReceipt } from "../src/protocol/read";
import { verify, verifyHeld } from "../src/verifier";
import { vectors } from "./page-support";
import { Dealer, openPlayers, openTab } from "./player-support";
import { until } from "./waiting";

const drawn = (lines) => lines.filter(({ type }) => type === "randomness");
const distinct = (values) => [...new Set(values)];

let dealer: Dealer;
beforeEach(() => {
  globalThis.indexedDB = new IDBFactory();
  dealer = new Dealer();
});
afterEach(async () => {
  mock.restoreAll();
  await Promise.all(openPlayers.splice(0).map((player) => player.close()));
});

/** Makes the transaction abort after a line with this text was written to it, as a full disk does. */
function failSaving(text) {
  const { add } = IDBObjectStore.prototype;
  return mock.method(IDBObjectStore.prototype, "add", function (line, key) {
    const request = add.call(this, line, key);
    if (line.includes(text)) request.addEventListener("success", () => this.transaction.abort());
    return request;
  });
}

describe("the exchange", () => {
  test("saves durably before it commits and before it reveals", async () => {
    const transactions = mock.method(IDBDatabase.prototype, "transaction");
    const tab = await openTab(dealer);
    const lastSaved = [];
    tab.onSend = async () =>
      void lastSaved.push(
        (await exportReceipt({ match: dealer.match, seat: 0 })).trimEnd().split("\n").at(-1),
      );
    await dealer.shuffle();
    const [randomness, seal] = lastSaved.map((line) => JSON.parse(line));
    assert.equal(randomness.lock, lockHash(dealer.log[1].entry));
    assert.deepEqual(dealer.values("commit"), [commitment(randomness.lock, 0, randomness.value)]);
    assert.deepEqual(seal.update, dealer.log[2]);
    assert.deepEqual(dealer.values("reveal"), [randomness.value]);
    assert.deepEqual(distinct(transactions.mock.calls.map((call) => call.arguments[2].durability)), [
      "strict",
    ]);
  });

  test("many tabs at once, with no locks, keep one receipt and one value a batch", async () => {
    const tabs = await Promise.all([1, 2, 3].map(() => openTab(dealer)));
    for (let deal = 1; deal <= 3; deal++) {
      await dealer.shuffle();
      assert.equal(distinct(dealer.values("commit")).length, 1);
      assert.equal(distinct(dealer.values("reveal")).length, 1);
      dealer.finish();
    }
    for (const tab of tabs) await tab.caughtUp();
    const lines = await tabs[0].lines();
    assert.equal(distinct(drawn(lines).map(({ value }) => value)).length, 3);
    assert.equal(lines.length, dealer.log.length + 3);
    assert.deepEqual(tabs[2].updates, dealer.log);
  });

  test("a reload repeats the same commitment, and then the same reveal", async () => {
    dealer.lock();
    for (const type of ["commit", "reveal"]) {
      for (const times of [1, 2]) {
        const tab = await openTab(dealer);
        await until(() => dealer.values(type).length === times);
        await tab.player.close();
      }
      assert.equal(distinct(dealer.values(type)).length, 1);
      if (type === "commit") await dealer.seal();
    }
  });

  test("a message that was lost is sent again", async () => {
    const tab = await openTab(dealer);
    let lost = 0;
    tab.onSend = async () => assert.ok(lost++ > 0, "lost");
    await dealer.shuffle();
    assert.match(await tab.error("transport"), /lost/);
    assert.equal(drawn(await tab.lines()).length, 1);
  });

  test("catching up is saved as late, and draws nothing for a batch that is sealed", async () => {
    dealer.lock();
    dealer.add({ type: "seal", commitments: [] });
    const tab = await openTab(dealer);
    await tab.caughtUp();
    dealer.add({ type: "reveals", reveals: [] }, ["As", "Kd"]);
    await tab.caughtUp();
    assert.deepEqual(
      (await tab.lines()).slice(1).map(({ late }) => late),
      [true, true, false],
    );
    assert.deepEqual(dealer.sent, []);
  });

  test("it does not commit when sitting out, nor reveal to a seal without its commitment", async () => {
    const tab = await openTab(dealer);
    dealer.lock({ seats: [1, 2] });
    await tab.caughtUp();
    dealer.add({ type: "abort", reason: "" });
    dealer.lock({ retry: true });
    await dealer.received("commit");
    dealer.add({ type: "seal", commitments: [{ seat: 0, value: "00".repeat(32) }] });
    await tab.caughtUp();
    assert.deepEqual(
      dealer.sent.map(({ type, deal }) => [type, deal]),
      [["commit", 2]],
    );
  });

  test("a move saved in one tab is no forgery in another", async () => {
    const [first, second] = [await openTab(dealer), await openTab(dealer)];
    await assert.rejects(first.player.recordMove({ action: "fold" }), { code: "bad-call" });
    await dealer.shuffle();
    await first.caughtUp();
    await assert.rejects(first.player.recordMove({ action: "Fold!" }), { code: "bad-call" });
    const move = await first.player.recordMove({ action: "fold" });
    const expected = {
      type: "move",
      match: dealer.match,
      deal: 1,
      index: 4,
      action: "fold",
      cards: [],
      args: {},
    };
    assert.deepEqual([move, (await second.lines()).at(-1)], [expected, expected]);
    dealer.move(0, "fold", false);
    await second.caughtUp();
    assert.deepEqual(second.errors, []);
  });

  test("an unusable bundle gives an error and no report", async () => {
    const onReport = mock.fn();
    const tab = await openTab(dealer, { onReport });
    await dealer.shuffle();
    dealer.finish();
    await tab.error("bad-bundle");
    assert.equal(onReport.mock.callCount(), 0);
  });
});

describe("failing storage", () => {
  for (const [line, sentBefore] of [
    ['"randomness"', []],
    ['"seal"', ["commit"]],
  ]) {
    test(`if the ${line} line cannot be saved, it says so and waits until it can`, async () => {
      const failing = failSaving(line);
      const tab = await openTab(dealer);
      const shuffled = dealer.shuffle();
      await until(() => tab.errors.length > 1);
      assert.match(await tab.error("storage"), /cannot save your receipt/);
      assert.deepEqual(
        dealer.sent.map(({ type }) => type),
        sentBefore,
      );
      failing.mock.restore();
      await shuffled;
      assert.deepEqual(dealer.values("reveal"), [drawn(await tab.lines())[0].value]);
    });
  }

  test("a move that cannot be saved is not handed out", async () => {
    const tab = await openTab(dealer);
    await dealer.shuffle();
    await tab.caughtUp();
    failSaving('"fold"');
    await assert.rejects(tab.player.recordMove({ action: "fold" }), { code: "storage" });
  });

  test("joining fails without IndexedDB, or with a newer schema", async () => {
    await new Promise((resolve) => (indexedDB.open("fairdeal", 3).onsuccess = resolve));
    await assert.rejects(openTab(dealer), { code: "storage" });
    globalThis.indexedDB = undefined;
    await assert.rejects(openTab(dealer), { code: "storage" });
  });

  test("a damaged line is reported without being quoted", async () => {
    const summary = { dealerKey: dealer.key, unfinishedDeal: null, inMidDeal: false };
    await openStore({}).transact("readwrite", (shelf) =>
      shelf.append({ match: dealer.match, seat: 0 }, ["secret"], summary),
    );
    await assert.rejects(
      openTab(dealer),
      ({ code, message }) => code === "storage" && !/secret/.test(message),
    );
  });

  test("a receipt cleared in play stops the player, which can still export it", async () => {
    const tab = await openTab(dealer);
    await tab.caughtUp();
    globalThis.indexedDB = new IDBFactory();
    dealer.lock();
    assert.match(await tab.error("storage"), /deleted/);
    assert.deepEqual([dealer.sent, (await tab.lines()).length], [[], 1]);
  });
});

describe("a dishonest dealer", () => {
  const otherLock = () => ({ ...dealer.log[1].entry, deck: "11".repeat(32) });
  const cheats = {
    "a second lock for one index": ["second-lock", (tab) => tab.pushed.push(dealer.sign(otherLock(), [], 1))],
    "a second lock at the next index": ["second-lock", () => dealer.lock({ deal: 1 })],
    "a second seal": [
      "late-commitment",
      async () => {
        dealer.add({ type: "seal", commitments: [] });
        dealer.add({ type: "seal", commitments: [{ seat: 0, value: dealer.values("commit")[0] }] });
      },
    ],
    "two seals for one index": [
      "log-mismatch",
      (tab) => {
        tab.pushed.push(dealer.sign({ type: "seal", commitments: [] }));
        dealer.add({ type: "seal", commitments: [{ seat: 0, value: dealer.values("commit")[0] }] });
      },
    ],
    "a new deal with no end to the last": ["hidden-restart", () => dealer.lock()],
    "a retry that is not marked": [
      "hidden-restart",
      () => {
        dealer.add({ type: "abort", reason: "" });
        dealer.lock();
      },
    ],
    "a skipped deal number": [
      "broken-link",
      () => {
        dealer.add({ type: "abort", reason: "" });
        dealer.lock({ deal: 3, retry: true });
      },
    ],
    "a wrong head": [
      "broken-link",
      () => {
        const seal = { type: "seal", commitments: [{ seat: 0, value: dealer.values("commit")[0] }] };
        dealer.log.push(dealer.sign(seal, [], 2, { head: "22".repeat(32) }));
      },
    ],
  };
  for (const [name, [code, cheat]] of Object.entries(cheats)) {
    test(`${name} is saved, and nothing more is sent, even after a reload`, async () => {
      const tab = await openTab(dealer);
      dealer.lock();
      await dealer.received("commit");
      cheat(tab);
      const signed = [...dealer.log, ...tab.pushed];
      assert.match(await tab.error("dealer-failed"), new RegExp(code));
      await tab.player.close();
      const again = await openTab(dealer);
      await until(() => again.polls > 1);
      assert.match(await again.error("dealer-failed"), new RegExp(code));
      const lines = await again.lines();
      assert.deepEqual(
        lines.flatMap(({ update }) => update ?? []),
        signed,
      );
      assert.deepEqual([dealer.sent.length, drawn(lines).length], [1, 1]);
    });
  }

  test("a move that the device did not save is a forgery, and is not shown", async () => {
    const tab = await openTab(dealer);
    await dealer.shuffle();
    dealer.move(0, "fold", false);
    assert.match(await tab.error("dealer-failed"), /forged-move/);
    assert.equal(tab.updates.length, 4);
  });

  test("a move that was saved for an earlier turn is a forgery", async () => {
    const tab = await openTab(dealer);
    await dealer.shuffle({ seats: [0, 1, 2] });
    await tab.caughtUp();
    await tab.player.recordMove({ action: "fold" });
    dealer.add({ type: "move", seat: 0, action: "show", cards: ["As"], args: {}, hidden: null, auto: true });
    dealer.move(1, "fold");
    dealer.move(0, "fold", false);
    assert.match(await tab.error("dealer-failed"), /forged-move/);
  });

  test("moves are no forgery where another device's commitment got in first", async () => {
    const tab = await openTab(dealer);
    dealer.lock();
    await dealer.received("commit");
    const value = "33".repeat(32);
    dealer.add({
      type: "seal",
      commitments: [{ seat: 0, value: commitment(lockHash(dealer.log[1].entry), 0, value) }],
    });
    dealer.add({ type: "reveals", reveals: [{ seat: 0, value }] }, ["As", "Kd"]);
    dealer.move(0, "fold", false);
    await tab.caughtUp();
    assert.deepEqual([tab.errors, dealer.values("reveal")], [[], []]);
  });

  test("a note with too few cards fails", async () => {
    const tab = await openTab(dealer);
    dealer.lock();
    await dealer.seal();
    await dealer.order(["As"]);
    assert.match(await tab.error("dealer-failed"), /wrong-card/);
  });

  test("foreign, forged, repeated and early updates are not saved, and accuse nobody", async () => {
    const tab = await openTab(dealer);
    await tab.caughtUp();
    dealer.lock();
    dealer.add({ type: "seal", commitments: [] });
    const [lock, early] = dealer.log.splice(1);
    const foreign = [{ seat: 1 }, { match: "00".repeat(16) }].map((changes) =>
      dealer.sign(lock.entry, [], 1, changes),
    );
    tab.pushed.push(...foreign, { ...lock, note: ["As"] }, null, dealer.log[0], early);
    await until(() => tab.polls > 2);
    assert.deepEqual(
      tab.errors.map(({ code }) => code),
      Array(4).fill("ignored-update"),
    );
    assert.equal((await tab.lines()).length, 1);
    dealer.log.push(lock);
    await dealer.received("commit");
  });

  test("a header under another key than the pinned one starts no receipt", async () => {
    const tab = await openTab(dealer, { dealerKey: new Dealer().key });
    assert.match(await tab.error("ignored-update"), /pinned/);
    assert.deepEqual(await listReceipts(), []);
    await assert.rejects(exportReceipt({ match: dealer.match, seat: 0 }), { code: "bad-call" });
  });

  test("a pinned hash keeps the player out of another game, even if another tab starts its receipt", async () => {
    const gameHash = "ab".repeat(32);
    const pinned = await openTab(dealer, { gameHash });
    assert.match(await pinned.error("ignored-update"), /definition is not the pinned one/);
    assert.deepEqual(await listReceipts(), []);
    const other = await openTab(dealer);
    await other.caughtUp();
    await other.player.close();
    dealer.lock();
    assert.match(await pinned.error("bad-call"), /another game/);
    assert.deepEqual([dealer.sent, pinned.updates], [[], []]);
    await assert.rejects(openTab(dealer, { gameHash }), /another game/);
  });
});

test("the player accuses nobody in any game's verified vectors", () => {
  const games = new Set();
  for (const { name, input, output } of vectors) {
    if (output.verdict !== "verified" || input.deal) continue;
    const { start, seat, lines, header } = parseReceipt(input.receipt);
    const ledger = new Ledger(seat);
    for (const line of [start, ...lines]) {
      // A player does not save an exact repeat.
      if (line.type !== "update" || ledger.unsaved([line.update], false).length)
        ledger.take(JSON.stringify(line));
    }
    assert.deepEqual([ledger.failure, ledger.summary.unfinishedDeal], [undefined, null], name);
    games.add(header.game.name);
  }
  assert.ok(games.size > 5);
});

test("a player's report on a deal is the verifier's, although it follows no earlier deal again", () => {
  let compared = 0;
  for (const { name, input, output } of vectors) {
    if (output.verdict === "refused" || !input.receipt || input.bundles.length !== 1) continue;
    const bundle = JSON.parse(input.bundles[0]);
    const { start, seat, lines } = parseReceipt(input.receipt);
    // A player saves no update that is badly signed.
    if (output.findings.some(({ code }) => code === "receipt-damaged")) continue;
    const ledger = new Ledger(seat);
    for (const line of [start, ...lines]) ledger.take(JSON.stringify(line));
    const deal = bundle.deals.at(-1).log[0].deal;
    const lists = lines.some(({ type }) => type === "listed") || start.unfinished.length > 0;
    if (!ledger.ended.includes(deal) || (deal === 1 && !lists)) continue;
    const alone = JSON.stringify({ ...bundle, deals: bundle.deals.slice(-1) });
    assert.deepEqual(
      verifyHeld(alone, ledger.held, deal),
      verify({ bundles: [alone], receipt: input.receipt, deal }),
      name,
    );
    compared++;
  }
  assert.ok(compared > 10);
});
