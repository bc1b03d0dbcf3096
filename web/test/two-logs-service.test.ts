/**
 * One match in two seats of one wallet. The real dealer plays seat 1's log, so that its bundles are sound. A scripted
 * dealer with the same key plays another log at seat 0.
 */
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { afterEach, beforeEach, describe, test } from "node:test";
import { IDBFactory } from "fake-indexeddb";
import { httpTransport, joinMatch } from "../src/player";
import { Dealer, memory, openPlayers, openTab } from "./player-support";
import { folder, operator, skip, url, withService } from "./service-support";
import { until } from "./waiting";

async function openTable(wallet, game = "holdem", options = {}) {
  const labels = [{ label: "One" }, { label: "Two" }];
  const { match, seats } = await operator("", { game, options, seats: labels });
  const step = (name, body = {}) => operator(`/${match}/${name}`, body);
  const http = (seat) => httpTransport({ url, match, seat, token: seats[seat].token });
  const log = async () => (await http(0).receive(0, false, new AbortController().signal)).updates;

  async function sit(seat, options = {}) {
    const tab = { sent: [], errors: [], verdicts: [], seen: [], view: null };
    const transport = http(seat);
    const player = await joinMatch({
      match,
      seat,
      ...wallet,
      ...options,
      transport: {
        ...transport,
        send: (message, ...rest) => transport.send(message, ...rest).then(() => tab.sent.push(message.type)),
      },
      onUpdate: ({ entry }) => tab.seen.push(entry.type),
      onView: (view) => (tab.view = view),
      onReport: (_, { verdict }) => tab.verdicts.push(verdict),
      onError: (error) => tab.errors.push(error),
    });
    openPlayers.push(player);
    return Object.assign(tab, { player });
  }

  /** A dealer whose log starts with the first `count` entries of the real one. */
  async function fork(count) {
    const key = JSON.parse(readFileSync(join(folder, "data", "dealer.key"), "utf8"));
    const secret = Buffer.from(key.secret, "hex");
    const real = await log();
    const dealer = Object.assign(new Dealer(secret), { match, log: real.slice(0, count) });
    if (count === 0) dealer.add({ ...dealer.header, match });
    dealer.deal = count > 1 ? 1 : 0;
    return dealer;
  }

  /** Seat 0 reveals to that dealer, which then says no more. The page is closed afterwards. */
  async function drop(dealer) {
    const tab = await openTab(dealer, wallet);
    await dealer.seal();
    await dealer.received("reveal");
    await tab.player.close();
  }

  async function close() {
    await step("moves", { seat: 0, action: "fold", auto: true });
    await step("moves", { seat: null, action: "end", auto: true });
    await step("close");
  }

  /** Plays the locked deal at seat 1 as far as the device goes along, and gives its verdict or its error's code. */
  async function outcome(options = {}) {
    const tab = await sit(1, options);
    const reaches = (condition) => until(() => tab.errors.length > 0 || condition());
    await reaches(() => tab.sent.includes("commit"));
    if (tab.errors.length === 0) await step("seal");
    await reaches(() => tab.seen.at(-1) === "reveals");
    if (tab.errors.length === 0) await close();
    await reaches(() => tab.verdicts.length > 0);
    await tab.player.close();
    if (tab.errors.length === 0) return tab.verdicts.at(-1);
    assert.match(tab.errors[0].message, /two histories/);
    assert.deepEqual([tab.errors.length, tab.sent.includes("reveal")], [1, false]);
    return tab.errors[0].code;
  }

  await step("lock");
  return { match, step, sit, fork, drop, close, outcome };
}

const inMemory = (saved?) => ({ storage: memory(saved) });

describe("one match in two seats", { skip }, () => {
  withService();
  beforeEach(() => void (globalThis.indexedDB = new IDBFactory()));
  afterEach(() => Promise.all(openPlayers.splice(0).map((player) => player.close())));

  test("a deal is verified under whichever of the pinned keys its header names", async () => {
    const table = await openTable({});
    const dealerKey = [new Dealer().key, (await table.fork(1)).key];
    assert.equal(await table.outcome({ dealerKey }), "verified");
  });

  for (const [where, wallet] of Object.entries({ IndexedDB: () => ({}), "the app's storage": inMemory })) {
    test(`in ${where}, seat 1 is verified if nothing was dropped`, async () => {
      assert.equal(await (await openTable(wallet())).outcome(), "verified");
    });

    test(`in ${where}, a dropped deal is not played again under another header`, async () => {
      const table = await openTable(wallet());
      const dealer = await table.fork(0);
      dealer.lock();
      await table.drop(dealer);
      assert.equal(await table.outcome(), "dealer-failed");
    });

    test(`in ${where}, a dropped deal is not played again under another seal, after a reload either`, async () => {
      const table = await openTable(wallet());
      await table.drop(await table.fork(2));
      assert.equal(await table.outcome(), "dealer-failed");
      assert.equal(await table.outcome(), "dealer-failed");
    });

    test(`in ${where}, a dropped deal is not played again under another number`, async () => {
      const table = await openTable(wallet());
      const dealer = await table.fork(1);
      dealer.lock();
      dealer.add({ type: "abort", reason: "" });
      dealer.lock({ retry: true });
      await table.drop(dealer);
      assert.equal(await table.outcome(), "dealer-failed");
    });

    test(`in ${where}, logs that part after seat 1's last reveal give no "verified"`, async () => {
      const shared = wallet();
      const table = await openTable(shared);
      const tab = await table.sit(1);
      await until(() => tab.sent.includes("commit"));
      await table.step("seal");
      await until(() => tab.seen.at(-1) === "reveals");
      const dealer = await table.fork(4);
      dealer.add({ type: "abort", reason: "" });
      await (await openTab(dealer, shared)).caughtUp();
      await table.close();
      await until(() => tab.verdicts.length + tab.errors.length > 0);
      assert.deepEqual([tab.verdicts, tab.errors[0]?.code], [[], "dealer-failed"]);
      await assert.rejects(tab.player.verifyDeal(1), { code: "dealer-failed" });
    });

    test(`in ${where}, two honest seats are verified, with fresh draws and a reload`, async () => {
      const table = await openTable(wallet(), "five-card-draw", { draws: "fresh" });
      const tabs = [await table.sit(0), await table.sit(1)];
      const settled = () =>
        until(async () => {
          const { phase, next_index } = await operator(`/${table.match}`);
          return (
            !["commit", "reveal"].includes(phase) && tabs.every(({ seen }) => seen.length === next_index)
          );
        });
      await settled();
      await tabs[1].player.close();
      tabs[1] = await table.sit(1);
      const move = async (seat, action, cards = []) => {
        await table.step(`seats/${seat}/messages`, await tabs[seat].player.recordMove({ action, cards }));
        await settled();
      };
      await settled();
      for (const seat of [0, 1]) await move(seat, "check");
      await table.step("moves", { seat: null, action: "open-draw", auto: true });
      await settled();
      for (const seat of [0, 1]) await move(seat, "draw", tabs[seat].view.hand.slice(0, 2));
      for (const seat of [0, 1]) await move(seat, "show", tabs[seat].view.hand);
      await table.step("moves", { seat: null, action: "end", auto: true });
      await table.step("close");
      await until(() => tabs.every(({ verdicts }) => verdicts.length > 0));
      for (const { verdicts, errors, seen } of tabs) {
        assert.deepEqual([verdicts, errors], [["verified"], []]);
        assert.equal(seen.filter((type) => type === "reveals").length, 3);
      }
    });
  }
});
