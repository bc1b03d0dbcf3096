/** A sitting against scripted dealers, through an imitation of the service's routes. */
import assert from "node:assert/strict";
import { afterEach, beforeEach, mock, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { IDBFactory } from "fake-indexeddb";
import { zipSync } from "fflate";
import { exportReceipt, joinSitting, listReceipts } from "../src/player";
import { Ledger } from "../src/player/ledger";
import { parseReceipt } from "../src/protocol/read";
import { Dealer, hurried, memory, openPlayers, patient } from "./player-support";
import { until } from "./waiting";

const SITTING = "5".repeat(32);

class Room {
  first = new Dealer();
  dealers = new Map();
  matches = [];
  ended = false;
  paths = [];
  exports = false;
  /** Matches whose long polls are never answered, and matches for which no request is. */
  stalled = new Set();
  unreachable = new Set();

  add(dealer = new Dealer(this.first.secret)) {
    this.dealers.set(dealer.match, dealer);
    this.matches.push({ match: dealer.match, seat: 0 });
    return dealer;
  }

  asked = ({ match }, route) => this.paths.filter((path) => path.includes(`${match}/seats/0/${route}`));

  request = async ({ url, headers, body, signal }) => {
    assert.equal(headers.Authorization, "Bearer secret");
    const { pathname, search, searchParams } = new URL(url);
    this.paths.push(pathname + search);
    const [, , kind, id, , , route] = pathname.split("/");
    const [start, wait] = ["start", "wait"].map((name) => Number(searchParams.get(name)));
    const answer = (value) => ({ status: 200, body: JSON.stringify(value) });
    const hold = async (condition) => {
      while (condition() && !signal.aborted) await sleep(2);
    };
    if (kind === "sittings") {
      await hold(() => wait && this.matches.length <= start && !this.ended);
      const ended = this.ended && this.matches.length <= start + 1000;
      const matches = this.matches.slice(start, start + 1000);
      return answer({ sitting: id, table: "t", player: "p", matches, ended });
    }
    const dealer = this.dealers.get(id);
    await hold(() => this.unreachable.has(dealer));
    if (route === "messages") return answer(dealer.sent.push(JSON.parse(body)));
    if (route === "bundle") return answer(this.exports ? dealer.bundle() : "There is no bundle.");
    await hold(() => wait && (dealer.log.length <= start || this.stalled.has(dealer)));
    return answer({ updates: dealer.log.slice(start) });
  };

  async join(options = {}) {
    const tab = { seen: [], errors: [] };
    const sitting = await joinSitting({
      url: "http://unused",
      sitting: SITTING,
      token: "secret",
      request: this.request,
      timers: patient,
      onMatch: (place) => tab.seen.push(place && place.match),
      onUpdate: ({ match, entry }) => tab.seen.push(match === sitting.current.match ? entry.type : "hidden"),
      onEnd: () => tab.seen.push("end"),
      onError: (error) => error.code !== "bad-bundle" && tab.errors.push(error),
      ...options,
    });
    openPlayers.push(sitting);
    return Object.assign(tab, {
      sitting,
      sees: (last) => until(() => tab.seen.at(-1) === last),
      shows: ({ match }) => until(() => sitting.current?.match === match),
    });
  }

  /** A tab that has its cards in the first deal of a further match. */
  async inMidDeal(options = {}) {
    const dealer = this.add();
    const tab = await this.join(options);
    await dealer.shuffle();
    await tab.sees("reveals");
    return [dealer, tab];
  }
}

let room: Room;
beforeEach(() => {
  globalThis.indexedDB = new IDBFactory();
  room = new Room();
});
afterEach(async () => {
  mock.restoreAll();
  await Promise.all(openPlayers.splice(0).map((player) => player.close()));
});

const lines = async ({ match }, wanted) =>
  parseReceipt(await exportReceipt({ match, seat: 0 })).lines.filter(({ type }) => type === wanted);
const listed = async (dealer) =>
  (await lines(dealer, "listed")).flatMap(({ deals }) => deals.map(({ match }) => match));
const judged = (dealer, deal = 1) => until(() => room.asked(dealer, `bundle?deal=${deal}`).length > 0);
const DEAL = ["header", "lock", "seal", "reveals", "move", "move", "close"];

for (const how of ["in order", "to a poll that is stalled", "only after the news"]) {
  test(`with a close that comes ${how}, the user sees each deal end and the next lists nothing`, async () => {
    const [first, tab] = await room.inMidDeal();
    if (how === "to a poll that is stalled") room.stalled.add(first);
    if (how !== "only after the news") first.finish();
    if (how === "in order") await tab.sees("close");
    const asked = room.asked(first, "updates").length;
    const second = room.add();
    const shuffled = second.shuffle();
    if (how === "only after the news") {
      await until(() => room.asked(first, "updates").length > asked + 1);
      await assert.rejects(tab.sitting.recordMove({ action: "fold" }), { code: "bad-call" });
      first.finish();
    }
    await shuffled;
    await tab.sees("reveals");
    assert.equal((await tab.sitting.recordMove({ action: "show" })).match, second.match);
    second.finish();
    room.ended = true;
    await tab.sees("end");
    assert.deepEqual(tab.seen, [first.match, ...DEAL, second.match, ...DEAL, null, "end"]);
    assert.deepEqual([await listed(second), tab.errors, tab.sitting.current], [[], [], null]);
    assert.ok((await lines(second, "update")).every(({ late }) => !late));
    for (const dealer of [first, second]) await judged(dealer);
  });
}

test("a match that is superseded in mid-deal is listed, and is followed out of sight to that deal's end", async () => {
  const [first, tab] = await room.inMidDeal({ timers: hurried });
  const second = room.add();
  await second.shuffle();
  assert.deepEqual(await listed(second), [first.match]);
  first.finish();
  first.lock();
  await judged(first);
  assert.equal((await lines(first, "update")).at(-1).update.entry.type, "close");
  assert.deepEqual([first.sent.length, (await lines(second, "ended")).length], [2, 1]);
  assert.ok(!tab.seen.includes("hidden") && !tab.seen.includes("close"));
});

test("from the news on, the old match gets no reveal and no commitment, though it is still in view", async () => {
  const first = room.add();
  const tab = await room.join();
  first.lock();
  await first.received("commit");
  const asked = room.asked(first, "updates").length;
  const second = room.add();
  await until(() => room.asked(first, "updates").slice(asked).join().includes("wait=0"));
  await first.seal();
  await tab.sees("seal");
  first.add({ type: "abort", reason: "" });
  first.lock({ retry: true });
  await tab.sees("lock");
  first.add({ type: "abort", reason: "" });
  await second.shuffle();
  assert.deepEqual(
    first.sent.map(({ type }) => type),
    ["commit"],
  );
});

test("of several matches that come at once, only the latest is asked for anything", async () => {
  const [first] = await room.inMidDeal();
  first.finish();
  const hidden = [room.add(), room.add()];
  for (const dealer of hidden) dealer.lock();
  await room.add().shuffle();
  assert.deepEqual(
    hidden.flatMap((dealer) => room.asked(dealer, "")),
    [],
  );
});

test("a deal that the seat sat out is reported, even if it ends out of sight", async () => {
  const first = room.add();
  const tab = await room.join({ timers: hurried });
  first.lock({ seats: [1, 2] });
  await tab.sees("lock");
  await tab.shows(room.add());
  first.add({ type: "abort", reason: "" });
  await judged(first);
});

test("a report waits while the dealer has not answered for the match before", async () => {
  const [first, tab] = await room.inMidDeal({ timers: hurried });
  room.unreachable.add(first);
  room.stalled.add(first);
  first.finish();
  const second = room.add();
  await second.shuffle();
  second.finish();
  await tab.sees("close");
  await sleep(50);
  assert.deepEqual(room.asked(second, "bundle"), []);
  room.unreachable.clear();
  await judged(second);
  assert.equal((await lines(second, "ended")).length, 1);
});

test("a reload reports the last deal that had ended, though matches with no deal have come since", async () => {
  const [played, before] = await room.inMidDeal();
  played.finish();
  await judged(played);
  const empty = room.add();
  await before.sees("header");
  await before.sitting.close();
  room.add();
  room.paths = [];
  await room.join();
  await judged(played);
  assert.deepEqual(room.asked(empty, ""), []);
});

test("a match that is listed again is not played", async () => {
  const [first, tab] = await room.inMidDeal({ timers: hurried });
  room.matches.push({ match: first.match, seat: 1 });
  await until(() => tab.errors.length > 0);
  assert.match(tab.errors[0].message, /one match twice/);
  assert.deepEqual([tab.sitting.current, room.paths.join().includes("seats/1")], [null, false]);
});

for (const reloads of [false, true]) {
  for (const pinned of [false, true]) {
    test(`another ${pinned ? "pinned" : "dealer"} key is taken only once no deal stays open${reloads ? ", after a reload too" : ""}`, async () => {
      const second = new Dealer();
      const options = { timers: hurried, dealerKey: pinned ? [room.first.key, second.key] : undefined };
      const [first, before] = await room.inMidDeal(options);
      if (reloads) await before.sitting.close();
      room.add(second).lock();
      const tab = reloads ? await room.join(options) : before;
      await until(() => tab.errors.length > 0);
      assert.deepEqual([tab.errors[0].code, second.sent], ["ignored-update", []]);
      first.finish();
      await second.received("commit");
    });
  }
}

test("with a list of keys, a rotation to one of them is followed, and one to any other is not", async () => {
  const next = new Dealer();
  const [first, tab] = await room.inMidDeal({ dealerKey: [next.key, room.first.key] });
  first.finish();
  await room.add(next).shuffle();
  next.finish();
  await judged(next);
  assert.deepEqual(tab.errors, []);
  const unknown = room.add(new Dealer());
  unknown.lock();
  await until(() => tab.errors.length > 0);
  assert.match(tab.errors[0].message, /not the pinned one/);
  assert.deepEqual(unknown.sent, []);
});

test("a reload after 200 matches replays and polls only those that need it", async () => {
  const storage = memory();
  room.exports = true;
  const [cutOff, tab] = await room.inMidDeal({ storage, timers: hurried });
  let previous;
  for (let count = 2; count < 200; count++) {
    previous = room.add();
    previous.lock({ seats: [1, 2] });
    previous.add({ type: "abort", reason: "" });
    await judged(previous);
  }
  assert.ok(tab.sitting.seats.size <= 3);
  await tab.sitting.close();
  cutOff.finish();
  const latest = room.add();
  room.paths = [];
  const taken = mock.method(Ledger.prototype, "take");
  const again = await room.join({ storage });
  await latest.shuffle();
  for (const dealer of [cutOff, previous]) await judged(dealer);
  const named = (texts) =>
    new Set(texts.flatMap((text) => /(?:matches\/|"match":")(\w+)/.exec(text)?.[1] ?? []));
  const needed = new Set([cutOff, previous, latest].map(({ match }) => match));
  assert.deepEqual(
    [named(room.paths), named(taken.mock.calls.map((call) => call.arguments[0]))],
    [needed, needed],
  );
  assert.deepEqual([again.seen[0], again.errors], [latest.match, []]);
  assert.equal((await listReceipts({ storage })).length, 200);
});

test("a list of several pages, with deleted matches, is read to its end before any match is joined", async () => {
  room.matches = Array(999).fill(null);
  const passed = room.add();
  const [latest, tab] = await room.inMidDeal();
  assert.deepEqual([tab.seen[0], room.asked(passed, "")], [latest.match, []]);
});

test("a sitting that has ended is only followed", async () => {
  const [first, before] = await room.inMidDeal();
  await before.sitting.close();
  first.finish();
  first.lock();
  room.ended = true;
  const tab = await room.join();
  await tab.sees("end");
  await judged(first);
  assert.deepEqual([tab.seen, first.sent.length], [["end"], 2]);
});

test("leaving follows the deal to its end, and joins no later match", async () => {
  const [first, tab] = await room.inMidDeal();
  const left = tab.sitting.leave();
  const second = room.add();
  second.lock();
  await assert.rejects(tab.sitting.recordMove({ action: "fold" }), { code: "bad-call" });
  first.finish();
  await left;
  assert.deepEqual([room.asked(first, "bundle").length, room.asked(second, "")], [1, []]);
  assert.deepEqual([tab.seen.at(-1), tab.errors], ["reveals", []]);
});

for (const stop of ["leave", "close"]) {
  test(`${stop} during a change of match keeps the player out of the next`, async () => {
    const [first, tab] = await room.inMidDeal();
    const asked = room.asked(first, "updates").length;
    const second = room.add();
    second.lock();
    await until(() => room.asked(first, "updates").length > asked + 1);
    const stopped = tab.sitting[stop]();
    first.finish();
    await stopped;
    await sleep(50);
    assert.deepEqual([tab.seen.at(-1), tab.errors, room.asked(second, "")], ["reveals", [], []]);
  });
}

test("a match that cannot be opened for a failure of storage is tried again", async () => {
  const [first, tab] = await room.inMidDeal({ timers: hurried });
  first.finish();
  await judged(first);
  const failing = mock.method(IDBObjectStore.prototype, "getAll", () => assert.fail("the disk failed"));
  const second = room.add();
  await tab.sees(null);
  assert.equal(tab.errors[0].code, "storage");
  failing.mock.restore();
  await second.shuffle();
});

test("bad options and senseless answers are errors", async () => {
  for (const options of [
    { sitting: "../key" },
    { token: undefined },
    ...["00", [], ["00"]].map((dealerKey) => ({ dealerKey })),
  ])
    await assert.rejects(room.join(options), { code: "bad-call" });
  for (const body of ["<html>", '{"matches":[]}', '{"matches":[{"match":"..","seat":0}],"ended":false}']) {
    const tab = await room.join({ request: async () => ({ status: 200, body }) });
    await until(() => tab.errors.length > 0);
    assert.match(tab.errors[0].message, /not a list of a sitting's matches/);
    await assert.rejects(tab.sitting.recordMove({ action: "fold" }), { code: "bad-call" });
  }
});

test("the zip is fetched as bytes, again if it was cut short, and never as text", async () => {
  const zip = zipSync({ "bundle.json": new Uint8Array(99) });
  const answers = [{ bytes: zip.slice(0, -30) }, { bytes: zip.slice().buffer }, { body: "PK" }];
  const request = async (asked) => (asked.binary ? { status: 200, ...answers.shift() } : room.request(asked));
  const { sitting } = await room.join({ request });
  assert.deepEqual(await sitting.fetchBundles(), zip);
  await assert.rejects(sitting.fetchBundles(), { code: "bad-call", message: /must give `bytes`/ });
});
