/** When deals were saved, in both kinds of storage. */
import assert from "node:assert/strict";
import { afterEach, beforeEach, describe, mock, test } from "node:test";
import { IDBFactory } from "fake-indexeddb";
import { strFromU8, unzipSync } from "fflate";
import { exportWalletBytes, listDeals } from "../src/player";
import { Dealer, openPlayers, openTab } from "./player-support";

const TIME = 1798234980;

afterEach(async () => {
  mock.restoreAll();
  await Promise.all(openPlayers.splice(0).map((player) => player.close()));
});

for (const kind of ["IndexedDB", "the app's storage"]) {
  describe(`times in ${kind}`, () => {
    let storage, clock, failing, dealer;
    beforeEach(() => {
      globalThis.indexedDB = new IDBFactory();
      [clock, failing, dealer] = [TIME, [], new Dealer()];
      mock.method(Date, "now", () => clock * 1000 + 999);
      const guard = (use, key) => assert.ok(!(failing.includes(use) && /\btime\b/.test(key?.lower ?? key)));
      for (const [name, use, at] of [
        ["put", "write", 1],
        ["get", "read", 0],
        ["getAll", "read", 0],
      ]) {
        const real = IDBObjectStore.prototype[name];
        mock.method(IDBObjectStore.prototype, name, function (...args) {
          guard(use, args[at]);
          return real.apply(this, args);
        });
      }
      const saved = new Map();
      const get = (key) => (guard("read", key), saved.get(key));
      const set = (key, text) => (guard("write", key), saved.set(key, text));
      storage = kind === "IndexedDB" ? undefined : { get, set };
    });

    async function play(table, time) {
      clock = time;
      const tab = await openTab(table, { storage });
      await table.shuffle();
      clock += 30;
      table.finish();
      await tab.caughtUp();
      await tab.player.close();
      assert.deepEqual(
        tab.errors.filter(({ code }) => code !== "bad-bundle"),
        [],
      );
    }
    const times = async () =>
      (await listDeals({ storage })).map(({ deal, savedAt }) => [deal, savedAt / 1000]);
    const files = async () => unzipSync(await exportWalletBytes({ storage }));

    test("each deal keeps the time of its lock through reloads, and is listed and exported in that order", async () => {
      const other = new Dealer();
      const deals = [
        [dealer, 1, TIME],
        [other, 1, TIME + 60],
        [dealer, 2, TIME + 120],
      ];
      for (const [table, , time] of deals) await play(table, time);
      assert.deepEqual(
        await listDeals({ storage }),
        deals.map(([{ match, key }, deal, time]) => ({
          match,
          seat: 0,
          dealerKey: key,
          deal,
          savedAt: new Date(time * 1000),
        })),
      );
      const line = ([{ match }, deal, time]) =>
        `{"format":"fairdeal-saved-time","version":1,"match":"${match}","seat":0,"deal":${deal},"time":${time}}\n`;
      assert.equal(strFromU8((await files())["saved-times.jsonl"]), deals.map(line).join(""));
    });

    test("deals that are saved in one step each get a time", async () => {
      for (const retry of [false, true]) {
        dealer.lock({ retry });
        dealer.add({ type: "abort", reason: "" });
      }
      await (await openTab(dealer, { storage })).caughtUp();
      assert.deepEqual(await times(), [
        [1, TIME],
        [2, TIME],
      ]);
    });

    test("a time that cannot be written stops nothing, and is not made up later", async () => {
      failing = ["write"];
      await play(dealer, TIME);
      assert.equal(Object.keys(await files()).length, 1);
      failing = [];
      await play(dealer, TIME + 60);
      assert.deepEqual(await times(), [[2, TIME + 60]]);
    });

    test("times that cannot be read stop neither a deal nor the export", async () => {
      await play(dealer, TIME);
      assert.equal(Object.keys(await files()).length, 2);
      failing = ["read"];
      await play(dealer, TIME + 60);
      assert.equal(Object.keys(await files()).length, 1);
    });

    test("a clock that is out of range gives no time", async () => {
      for (const time of [-1, 0, 253402214399, 253402214400]) await play(dealer, time);
      assert.deepEqual(await times(), [
        [2, 0],
        [3, 253402214399],
      ]);
    });
  });
}
