/** Sittings against the real service, with the command line's verdict on each wallet beside the library's. */
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterEach, describe, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { zipSync } from "fflate";
import { exportWalletBytes, joinSitting, listDeals, listReceipts } from "../src/player";
import { requestOf } from "../src/player/request";
import { hurried, openPlayers } from "./player-support";
import { fairdeal, folder, operator, seatPlayers, skip, url, VERDICTS, withService } from "./service-support";
import { until } from "./waiting";

const errors = [];
let devices = 0;

class Device {
  database = `device-${devices++}`;
  /** Every report that was given, as "match/deal" and the report. */
  reports = [];
  sitting;
  view;
  ended = false;

  async join(options) {
    this.sitting = await joinSitting({
      ...options,
      url,
      database: this.database,
      onMatch: () => (this.view = undefined),
      onView: (view) => (this.view = view),
      onReport: (deal, report) => this.reports.push([`${report.match}/${deal}`, report]),
      onEnd: () => (this.ended = true),
      onError: (error) => errors.push(error),
    });
    openPlayers.push(this.sitting);
  }

  hasCards = (match) =>
    until(() => this.sitting.current?.match === match && this.view?.hand.length > 0 && !this.view.ended);
  reportsOn = (name) => this.reports.filter(([each]) => each === name).map(([, report]) => report);

  async commandLine(bundles) {
    const [wallet, sitting] = [join(folder, "wallet.zip"), join(folder, "sitting.zip")];
    writeFileSync(wallet, await exportWalletBytes(this));
    writeFileSync(sitting, bundles);
    const run = spawn(fairdeal, ["verify", "--wallet", wallet, sitting]);
    const [out, err, [status]] = await Promise.all([
      run.stdout.toArray(),
      run.stderr.toArray(),
      once(run, "exit"),
    ]);
    return { verdict: VERDICTS[status], printed: Buffer.concat([...out, ...err]).toString() };
  }
}

/** Plays the deal that is locked to a showdown of these devices, and of no others. */
async function showDown(match, players, folding = []) {
  for (const device of players) await device.hasCards(match);
  for (const seat of folding) await operator(`/${match}/moves`, { seat, action: "fold", auto: true });
  if (players.length > 1)
    for (let stage = 0; stage < 3; stage++)
      await operator(`/${match}/moves`, { seat: null, action: "stage", auto: true });
  for (const { sitting, view } of players) {
    const { next_index: next } = await operator(`/${match}`);
    await until(() => sitting.shown.shown === next);
    const move = await sitting.recordMove({ action: "show", cards: view.hand });
    await operator(`/${match}/seats/${sitting.current.seat}/messages`, move);
  }
  await operator(`/${match}/moves`, { seat: null, action: "end", auto: true });
  await operator(`/${match}/close`, {});
}

describe("a sitting, with the real dealer", { skip }, () => {
  withService();
  afterEach(async () => {
    await Promise.all(openPlayers.splice(0).map((player) => player.close()));
    assert.deepEqual(errors.splice(0), []);
  });

  test("players join, leave, change seats and reload, and each one's whole sitting is verified", async () => {
    const started = Date.now() - 1000;
    const players = { a: new Device(), b: new Device(), c: new Device() };
    const played = { a: [], b: [], c: [] };
    const tickets = {};
    const { dealer_key: dealerKey } = await operator("", undefined, "key");

    async function seat(seats, deals = 1) {
      const made = await seatPlayers("low-7", seats);
      for (const { player, sitting, token } of made.seats) {
        if (!tickets[player]) await players[player].join({ sitting, token, dealerKey });
        tickets[player] = { sitting, token };
      }
      const names = Object.keys(seats);
      for (let deal = 1; deal <= deals; deal++) {
        await operator(`/${made.match}/lock`, {});
        await until(() =>
          names.every(
            (name) =>
              players[name].sitting.current?.match === made.match && players[name].view?.deal === deal,
          ),
        );
        await showDown(
          made.match,
          names.map((name) => players[name]),
        );
        for (const name of names) played[name].push(`${made.match}/${deal}`);
      }
      return made.match;
    }

    assert.equal(await seat({ a: 0 }, 0), null);
    const first = await seat({ a: 0, b: 4 }, 2);
    const unplayed = await seat({ a: 0, b: 4, c: 2 }, 0);
    for (const device of Object.values(players))
      await until(async () => (await listReceipts(device)).some(({ match }) => match === unplayed));
    await seat({ a: 4, b: 1, c: 2 });
    // A reload repeats the last report alone, and the service's first export takes a while.
    await until(() => players.a.reportsOn(`${first}/2`).length > 0);
    await players.a.sitting.close();
    await players.a.join(tickets.a);
    await seat({ a: 4, c: 1 });
    await seat({}, 0);

    for (const [name, device] of Object.entries(players)) {
      await until(() => device.ended && played[name].every((deal) => device.reportsOn(deal).length > 0));
      const deals = await listDeals(device);
      assert.deepEqual(
        deals.map(({ match, deal }) => `${match}/${deal}`),
        played[name],
      );
      for (const [
        deal,
        {
          verdict,
          findings,
          deals: [{ savedAt }],
        },
      ] of device.reports) {
        assert.deepEqual([verdict, findings.filter(({ severity }) => severity !== "note")], ["verified", []]);
        assert.deepEqual(savedAt, deals[played[name].indexOf(deal)].savedAt);
        assert.ok(started <= savedAt && savedAt <= Date.now());
      }
      const { verdict, printed } = await device.commandLine(await device.sitting.fetchBundles());
      assert.equal(verdict, "verified", printed);
    }
    assert.deepEqual(await players.b.sitting.verifyDeal(first, 1), players.b.reportsOn(`${first}/1`)[0]);
    await assert.rejects(players.c.sitting.verifyDeal(first, 1), { code: "bad-call" });
  });

  /** The service never changes match in mid-deal, so this dealer deals plain matches and makes up the sitting's list. */
  async function madeUpSitting() {
    const [matches, tokens, held] = [[], {}, new Set()];
    async function request(asked) {
      const { pathname, searchParams } = new URL(asked.url);
      const [, , kind, id] = pathname.split("/");
      const start = Number(searchParams.get("start"));
      if (kind === "sittings") {
        while (matches.length <= start && !asked.signal.aborted) await sleep(2);
        return { status: 200, body: JSON.stringify({ matches: matches.slice(start), ended: false }) };
      }
      const headers = { ...asked.headers, Authorization: `Bearer ${tokens[id]}` };
      const answer = await requestOf({})({ ...asked, headers });
      while (held.has(id) && !asked.signal.aborted) await sleep(2);
      return answer;
    }
    const device = new Device();
    await device.join({ sitting: "5".repeat(32), token: "unused", request, timers: hurried });
    async function deal() {
      const seats = [{ label: "You" }, { label: "Bot", bot: true }];
      const {
        match,
        seats: [{ token }],
      } = await operator("", { game: "holdem", seats });
      tokens[match] = token;
      matches.push({ match, seat: 0 });
      await operator(`/${match}/lock`, {});
      await device.hasCards(match);
      return match;
    }
    async function verdicts(match) {
      await until(() => device.reportsOn(`${match}/1`).length > 0);
      return device.reportsOn(`${match}/1`).map(({ verdict }) => verdict);
    }
    return { device, held, deal, verdicts };
  }

  test("a close that arrives after the whole of the next match's deal raises no alarm", async () => {
    const { device, held, deal, verdicts } = await madeUpSitting();
    const first = await deal();
    held.add(first);
    await operator(`/${first}/moves`, { seat: 1, action: "fold", auto: true });
    await operator(`/${first}/moves`, { seat: null, action: "end", auto: true });
    await operator(`/${first}/close`, {});
    const second = await deal();
    await showDown(second, [device], [1]);
    await until(() => device.view.ended);
    held.clear();
    assert.deepEqual([await verdicts(first), await verdicts(second)], [["verified"], ["verified"]]);
  });

  test("a dealer that starts another match in mid-deal gets incomplete, and no hidden deal", async () => {
    const { device, deal, verdicts } = await madeUpSitting();
    const dropped = await deal();
    const kept = await deal();
    await showDown(kept, [device], [1]);
    assert.deepEqual(await verdicts(kept), ["incomplete"]);
    const bundle = Buffer.from(JSON.stringify(await operator(`/${kept}/seats/0/bundle`)));
    const { verdict, printed } = await device.commandLine(zipSync({ "bundle.json": bundle }));
    assert.equal(verdict, "incomplete", printed);

    // The report is revised though its own match has been superseded since.
    await deal();
    await operator(`/${dropped}/abort`, {});
    await operator(`/${dropped}/lock`, {});
    assert.deepEqual(await verdicts(dropped), ["incomplete"]);
    await until(() => device.reportsOn(`${kept}/1`).length === 2);
    assert.deepEqual(
      device
        .reportsOn(`${kept}/1`)
        .map(({ findings }) => findings.filter(({ check }) => check).map(({ code }) => code)),
      [["other-deal-open"], ["deal-aborted"]],
    );
    assert.equal((await operator(`/${dropped}`)).phase, "commit");
  });
});
