/** The wallet against the real service, with the command line's verdict on each receipt beside the library's. */
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterEach, beforeEach, describe, test } from "node:test";
import { IDBFactory } from "fake-indexeddb";
import { catchUp, exportReceipt, exportWallet, httpTransport, joinMatch } from "../src/player";
import { parseReceipt } from "../src/protocol/read";
import { openPlayers } from "./player-support";
import { commandLine, fairdeal, folder, operator, skip, url, VERDICTS, withService } from "./service-support";
import { until } from "./waiting";

const errors = [];

/** A hold'em table. The other seat never commits, so the operator chooses when a deal is sealed. */
class Table {
  match;
  transport;
  player;
  updates = [];
  verdicts = [];
  committed = false;
  beforeReveal = async () => {};

  static async open() {
    const table = new Table();
    const seats = [{ label: "You" }, { label: "Other" }];
    const made = await operator("", { game: "holdem", seats });
    table.match = made.match;
    table.transport = httpTransport({ url, match: made.match, seat: 0, token: made.seats[0].token });
    await table.step("lock");
    return table;
  }

  static async joined(count) {
    const tables = await Promise.all(Array.from({ length: count }, Table.open));
    for (const table of tables) await table.join();
    await until(() => tables.every(({ committed }) => committed));
    return tables;
  }

  async join(send = this.transport.send) {
    const transport = {
      ...this.transport,
      send: async (message, ...rest) => {
        if (message.type === "reveal") await this.beforeReveal();
        await send(message, ...rest);
        this.committed = true;
      },
    };
    this.player = await joinMatch({
      match: this.match,
      seat: 0,
      transport,
      onUpdate: (update) => this.updates.push(update),
      onReport: (_, { verdict }) => this.verdicts.push(verdict),
      onError: (error) => errors.push(error),
    });
    openPlayers.push(this.player);
  }

  step = (name, body = {}) => operator(`/${this.match}/${name}`, body);
  seen = (type) => until(() => this.updates.some(({ entry }) => entry.type === type));
  reported = (verdict) => until(() => this.verdicts.at(-1) === verdict);

  async shuffle() {
    await this.step("seal");
    await this.seen("reveals");
  }

  async move(move) {
    await this.step("seats/0/messages", await this.player.recordMove(move));
  }

  async close(otherFolds = true) {
    if (otherFolds) await this.step("moves", { seat: 1, action: "fold", auto: true });
    await this.step("moves", { seat: null, action: "end", auto: true });
    await this.step("close");
  }

  async play() {
    await this.move({ action: "show", cards: this.updates.flatMap(({ note }) => note) });
    await this.close();
    await until(() => this.verdicts.length > 0);
  }

  /** The library and the command line must both give this verdict, for these codes. */
  async expect(verdict, ...codes) {
    await this.reported(verdict);
    const receipt = await exportReceipt({ match: this.match, seat: 0 });
    const { verdict: given, printed } = await commandLine(this.match, 0, receipt);
    assert.equal(given, verdict, printed);
    for (const code of codes) assert.ok(printed.includes(`"${code}"`), printed);
  }

  async listed() {
    const { lines } = parseReceipt(await exportReceipt({ match: this.match, seat: 0 }));
    return lines.flatMap((line) => (line.type === "listed" ? line.deals.map(({ match }) => match) : []));
  }
}

describe("the wallet, with the real dealer", { skip }, () => {
  withService();
  beforeEach(() => void (globalThis.indexedDB = new IDBFactory()));
  afterEach(async () => {
    await Promise.all(openPlayers.splice(0).map((player) => player.close()));
    assert.deepEqual(errors.splice(0), []);
  });

  /** A deal that closes well, from which the dealer left the device's commitment out. */
  async function decoy() {
    const table = await Table.open();
    await table.join(async () => {});
    await until(() => table.committed);
    await table.shuffle();
    await table.play();
    assert.deepEqual(table.verdicts, ["incomplete"]);
  }

  for (const decoys of [false, true]) {
    for (const abandons of [true, false]) {
      const name = `matches opened first, and ${abandons ? "abandoned" : "played"} one at a time${decoys ? ", with decoys" : ""}`;
      test(`${name}: the kept deal is ${abandons ? "incomplete" : "verified"}`, async () => {
        const [kept, ...others] = await Table.joined(4);
        for (const table of others) {
          await table.shuffle();
          if (!abandons) await table.play();
          if (decoys) await decoy();
        }
        await kept.shuffle();
        await kept.play();
        assert.equal((await kept.listed()).length, abandons ? 3 : 0);
        await (abandons ? kept.expect("incomplete", "other-deal-open") : kept.expect("verified"));
      });
    }
  }

  test("folding and changing table is verified at both", async () => {
    const [first, second] = await Table.joined(2);
    await first.shuffle();
    await first.move({ action: "fold" });
    const left = first.player.leave();
    await second.shuffle();
    await second.play();
    await second.expect("verified");
    await first.close(false);
    await left;
    await first.expect("verified");
  });

  test("leaving without a fold is verified once that deal has ended, unless it is aborted", async () => {
    for (const aborts of [false, true]) {
      const [first, second] = await Table.joined(2);
      await first.shuffle();
      const left = first.player.leave();
      await second.shuffle();
      await second.play();
      await (aborts ? first.step("abort") : first.close());
      await left;
      await until(() => second.verdicts.length === 2);
      await (aborts
        ? second.expect("incomplete", "deal-aborted")
        : second.expect("verified", "other-deal-cut-short"));
    }
  });

  test("four tables at once are all verified when the last has ended", async () => {
    const tables = await Table.joined(4);
    for (const table of tables) await table.shuffle();
    for (const table of [...tables].reverse()) await table.play();
    for (const table of tables) await table.expect("verified");
    assert.deepEqual(
      tables.map(({ verdicts }) => verdicts.join()),
      ["verified", ...Array(3).fill("incomplete,verified")],
    );
  });

  test("the command line reads the exported wallet", async () => {
    const tables = await Table.joined(2);
    for (const table of tables) await table.shuffle();
    for (const table of tables) await table.play();
    const [wallet, ...bundles] = ["wallet.zip", "first.json", "second.json"].map((name) =>
      join(folder, name),
    );
    writeFileSync(wallet, new Uint8Array(await (await exportWallet()).arrayBuffer()));
    for (const [i, { player }] of tables.entries()) writeFileSync(bundles[i], await player.fetchBundle());
    const verdict = (...files) =>
      VERDICTS[spawnSync(fairdeal, ["verify", ...files, "--wallet", wallet]).status];
    assert.deepEqual([verdict(...bundles), verdict(bundles[0])], ["verified", "incomplete"]);
  });

  test("a device that is killed and comes back is verified once it has caught up", async () => {
    const [first] = await Table.joined(1);
    await first.shuffle();
    await first.player.close();
    await first.close();
    await first.step("lock");
    const [second] = await Table.joined(1);
    await second.shuffle();
    await second.play();
    await second.expect("incomplete", "other-deal-open");
    await catchUp({
      transportFor: ({ match }) => (
        assert.equal(match, first.match),
        { ...first.transport, send: () => errors.push("sent") }
      ),
      onReport: (_, { verdict }) => first.verdicts.push(verdict),
      onError: (error) => errors.push(error),
    });
    await first.expect("verified");
    await second.expect("verified");
  });

  for (const abandons of [true, false]) {
    test(`of two tabs that reveal at the same moment, one lists the other, which is ${abandons ? "abandoned" : "played"}`, async () => {
      const tables = await Table.joined(2);
      let ready = 0;
      for (const table of tables) table.beforeReveal = () => (ready++, until(() => ready === 2));
      await Promise.all(tables.map((table) => table.shuffle()));
      const [later, earlier] = (await tables[0].listed()).length > 0 ? tables : tables.reverse();
      assert.deepEqual(await later.listed(), [earlier.match]);
      await later.play();
      if (abandons) return later.expect("incomplete", "other-deal-open");
      await earlier.play();
      for (const table of tables) await table.expect("verified");
    });
  }
});
