/** The example's game server, with the real dealer and the player library, and no browser. */
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { mkdirSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { afterEach, describe, test } from "node:test";
import { betTo } from "../example/rules/betting";
import { gameServer } from "../example/server/http";
import { joinSitting, listVerdicts } from "../src/player";
import { START, startProxy, startTable } from "./example-support";
import { memory } from "./player-support";
import { folder, operator, skip, url, withService } from "./service-support";
import { until } from "./waiting";

const HOUR = 3600;
const closers = [];
const operatorToken = () => readFileSync(join(folder, "data", "operator.token"), "utf8").trim();

async function serve(changes = {}) {
  const settings = { draws: "lanes", turnSeconds: HOUR, stallSeconds: HOUR, paceMilliseconds: 0 };
  const limits = { mostRooms: 10, idleMinutes: 30 };
  const server = gameServer({ ...settings, ...limits, url, token: operatorToken(), ...changes }, new Map());
  await once(server.listen(0, "127.0.0.1"), "listening");
  closers.push(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}`;
}

/** The game server's time runs out only when a test says so. */
function clockOf(t) {
  const [now, realTimeout] = [performance.now.bind(performance), setTimeout];
  let [skipped, endTurn] = [0, assert.fail];
  t.mock.method(performance, "now", () => now() + skipped);
  t.mock.method(globalThis, "setTimeout", (wake, milliseconds, ...args) => {
    if (milliseconds > HOUR * 500) endTurn = () => wake(...args);
    return realTimeout(wake, milliseconds, ...args);
  });
  return {
    endTurn: () => endTurn(),
    /** Lets hours pass until the hand is over, once the dealer waits for that seat alone. */
    async outwait(person, seat) {
      const { match } = await until(() => person.room.hand.id);
      await until(async () => String((await operator(`/${match}`)).waiting) === String(seat));
      await until(() => (skipped += HOUR * 1000) && !person.inHand);
    },
  };
}

/** Does what the page does, and keeps all that the game server has told it. */
class Person {
  secret = randomBytes(16).toString("hex");
  wallet = { database: this.secret, storage: memory() };
  told = "";
  room;
  sitting;
  view;
  entries = 0;
  silent = false;

  constructor(readonly origin) {}

  async call(name, fields = {}) {
    const response = await fetch(`${this.origin}/api/${name}`, {
      method: "POST",
      headers: { Authorization: `Bearer ${this.secret}` },
      body: JSON.stringify({ room: this.room?.room, ...fields }),
    });
    const text = await response.text();
    this.told += text;
    const answer = JSON.parse(text);
    if (answer.version >= (this.room?.version ?? 0)) this.room = answer;
    return answer.refusal ?? "ok";
  }

  async enter(room?) {
    assert.equal(await this.call("enter", { room }), "ok");
    void this.follow().catch(() => {});
    return this;
  }

  async follow() {
    for (; ; await this.call("news", { version: this.room.version })) {
      if (!this.room.ticket || this.sitting) continue;
      this.sitting = await joinSitting({
        ...this.room.ticket,
        ...this.wallet,
        url: `${this.origin}/dealer`,
        holdShares: () => this.silent,
        onUpdate: ({ index }) => (this.entries = index + 1),
        onView: (view) => (this.view = view),
        onError() {},
      });
      closers.unshift(() => this.sitting.close());
    }
  }

  get me() {
    return this.room.players.find(({ you }) => you);
  }

  get inHand() {
    return ["shuffling", "playing"].includes(this.room.hand.phase);
  }

  get isAsked() {
    const { hand } = this.room;
    return !!hand?.asked && hand.asked.seat === this.me.seat && this.entries >= hand.entries;
  }

  deal = () => this.call("deal", { turn: this.room.turn });
  record = ({ action, amount }) => this.sitting.recordMove({ action, args: amount ? { amount } : {} });

  async move(choose) {
    const { turn, hand } = this.room;
    const { choices } = hand.asked;
    const show = () => this.sitting.recordMove({ action: "show", cards: this.view.hand });
    return this.call("move", { turn, move: await (choices ? this.record(choose(choices)) : show()) });
  }

  has = (verdicts) =>
    until(async () => (await listVerdicts(this.wallet)).map(({ verdict }) => verdict).join() === verdicts);
}

const stay = (choices) => betTo(choices, choices.stay);
const shove = (choices) => betTo(choices, choices.allIn) ?? stay(choices);
const fold = () => ({ action: "fold" });

async function playOut(people, choose: (person) => typeof stay = () => stay) {
  const over = () =>
    people.every(({ room }) => room.hand.phase === "over" && room.turn === people[0].room.turn);
  for (;;) {
    await until(() => over() || people.some(({ isAsked }) => isAsked));
    const asked = people.find(({ isAsked }) => isAsked);
    if (!asked) return;
    assert.equal(await asked.move(choose(asked)), "ok");
  }
}

async function friends(origin, count, room?) {
  const people = [await new Person(origin).enter(room)];
  while (people.length < count) people.push(await new Person(origin).enter(people[0].room.room));
  return people;
}

async function deal(people) {
  assert.equal(await people[0].deal(), "ok");
  await until(() => people.every(({ room }) => room.turn > 0 && room.hand));
}

describe("the example's game server", { skip }, () => {
  withService();
  afterEach(async () => {
    for (const close of closers.splice(0)) await close();
  });

  describe("in a blind room", () => {
    const chips = ({ room }) => room.players.map((player) => player.chips);
    async function ending(person) {
      await until(() => !person.inHand);
      return [person.room.hand.phase, person.room.hand.silent, chips(person)];
    }

    test("a lone visitor plays a bot that has a device of its own", async () => {
      const [person] = await friends(await serve(), 1, "blind");
      await deal([person]);
      await playOut([person]);
      await person.has("verified");
      assert.ok(person.view.blind && person.room.hand.awards.every(({ hand }) => hand));
      assert.equal(chips(person)[0] + chips(person)[1], 2000);
    });

    test("a hand that is not shown in time forfeits the pot", async (t) => {
      const clock = clockOf(t);
      const people = await friends(await serve(), 2, "blind");
      await deal(people);
      for (const person of people) {
        await until(() => person.isAsked);
        await person.move(shove);
      }
      await until(() => people[1].isAsked);
      await people[1].move();
      await until(() => people[0].isAsked && !people[0].room.hand.asked.choices);
      clock.endTurn();
      assert.deepEqual(await ending(people[1]), ["over", [0], [0, 2000]]);
    });

    test("a silent seat is folded if that ends the hand, and otherwise the bets go back", async (t) => {
      const [origin, clock] = [await serve(), clockOf(t)];
      const stalled = async (count) => {
        const people = await friends(origin, count, "blind");
        await deal(people);
        for (const person of people) {
          await until(() => person.isAsked);
          people[0].silent = true;
          await person.move(stay);
        }
        await until(() => people[0].view.blind.waitingFor);
        await clock.outwait(people[1], 0);
        return ending(people[1]);
      };
      assert.deepEqual(
        [await stalled(2), await stalled(3)],
        [
          ["over", [0], [990, 1010]],
          ["void", [0], [1000, 1000, 1000]],
        ],
      );
    });

    test("a seat that is silent before the shuffle calls the hand off, and is left out of the next", async (t) => {
      const [origin, clock] = [await serve(), clockOf(t)];
      const people = await friends(origin, 2, "blind");
      const asleep = Object.assign(new Person(origin), { sitting: {} });
      await asleep.enter(people[0].room.room);
      await deal(people);
      await clock.outwait(people[0], 2);
      assert.deepEqual(await ending(people[0]), ["called-off", [2], [1000, 1000, 1000]]);
      await deal(people);
      await until(() => people.every(({ room }) => room.hand.phase === "playing"));
      await playOut(people, () => fold);
      assert.equal(asleep.me.seat, null);
      const verdicts = async () =>
        (await listVerdicts(people[1].wallet)).map((each) => each.calledOff ?? each.verdict);
      await until(async () => String(await verdicts()) === "true,verified");
    });
  });

  for (const draws of ["lanes", "fresh"]) {
    test(`with ${draws}, hands with a raise, a fold and unequal all-ins keep the chips and are verified`, async () => {
      const people = await friends(await serve({ draws }), 3);
      await deal(people);
      await until(() => people[0].isAsked);
      assert.equal(await people[0].move((choices) => betTo(choices, 40)), "ok");
      await playOut(people, (person) => (person === people[1] ? fold : stay));
      const [{ chips, hand }] = people[0].room.hand.awards;
      assert.ok([85, 43].includes(chips) && hand);
      await deal(people);
      await playOut(people, () => shove);
      assert.equal(
        people[0].room.players.reduce((sum, each) => sum + each.chips, 0),
        3000,
      );
      assert.equal(people[0].view.piles[0].cards.length, 5);
      for (const person of people) await person.has("verified,verified");
    });
  }

  test("a turn is answered once, legally, and only by its own player, who gets nobody else's secrets", async () => {
    const origin = await serve();
    const people = await friends(origin, 3);
    const [first, second] = people;
    const { turn: ready } = first.room;
    const dealt = await Promise.all([first, first, second].map((each) => each.call("deal", { turn: ready })));
    assert.deepEqual(dealt.sort(), ["ok", "turn-is-over", "turn-is-over"]);
    await until(() => first.isAsked && second.view?.hand.length);
    const { turn } = first.room;
    const move = await first.record({ action: "call", amount: 10 });
    assert.equal(await second.call("move", { turn, move }), "turn-is-over");
    assert.equal(await first.call("deal", { turn }), "turn-is-over");
    assert.equal(await new Person(origin).call("move", { room: first.room.room, turn, move }), "not-in-room");
    for (const bad of [null, "call", { ...move, type: "commit" }, { ...move, args: { amount: 5 } }])
      assert.equal(await first.call("move", { turn, move: bad }), "illegal-move");
    assert.equal(await first.call("move", { turn, move: { ...move, deal: 9 } }), "ok");
    await until(() => first.isAsked && first.room.mishap === "move-refused");
    assert.equal(await first.call("move", { turn, move }), "turn-is-over");
    const again = { turn: first.room.turn, move };
    const moved = await Promise.all([first.call("move", again), first.call("move", again)]);
    assert.deepEqual(moved.sort(), ["ok", "turn-is-over"]);

    const ask = async (path, token) =>
      (await fetch(`${origin}/dealer/v1${path}`, { headers: { Authorization: `Bearer ${token}` } })).status;
    const seats = `/matches/${first.room.hand.id.match}/seats`;
    const { token } = first.room.ticket;
    assert.equal(await ask(`${seats}/0/updates`, token), 200);
    assert.equal(await ask(`${seats}/1/updates`, token), 403);
    assert.equal(await ask(`/sittings/${second.room.ticket.sitting}`, token), 403);
    assert.equal(await ask(`${seats}/0/updates`, operatorToken()), 404);
    assert.equal(await ask("/tokens", token), 404);
    await playOut(people);
    for (const secret of [operatorToken(), second.secret, second.room.ticket.token])
      assert.ok(first.told.includes(token) && !first.told.includes(secret));
    assert.doesNotMatch(first.told, /"[2-9TJQKA][shdc]"/);
    await first.has("verified");
  });

  test("the clock folds a player who does not move, and a friend who comes in mid-hand is dealt the next", async (t) => {
    const [origin, clock] = [await serve(), clockOf(t)];
    const [host] = await friends(origin, 1);
    await deal([host]);
    const friend = await new Person(origin).enter(host.room.room);
    assert.deepEqual([friend.me.seat, friend.room.ticket], [null, null]);
    await until(() => host.isAsked);
    clock.endTurn();
    await until(() => host.room.hand.phase === "over");
    assert.deepEqual([host.room.mishap, host.me.folded, host.me.chips], ["timed-out", true, 1000]);
    await host.deal();
    await until(() => friend.view?.hand.length === 2);
    assert.deepEqual([friend.me.seat, friend.room.players.length], [1, 3]);
  });

  test("a step counts once although its answer is lost, and a hand that the dealer refuses costs nothing", async (t) => {
    const proxy = await startProxy(url);
    closers.push(proxy.close);
    const lost = new Set();
    proxy.fault = ({ path, body }, answer) =>
      answer &&
      /tables|lock|moves|close/.test(path) &&
      !lost.has(path + body) &&
      lost.add(path + body) &&
      "cut";
    const [host] = await friends(await serve({ url: proxy.url }), 1);
    await deal([host]);
    await playOut([host]);
    await host.has("verified");
    assert.ok(lost.size > 5 && host.told.includes('"dealerLost":true') && !host.room.dealerLost);

    t.mock.method(console, "error", () => {});
    const before = host.room.players.map(({ chips }) => chips || 1000);
    proxy.fault = ({ path }) => path.includes("/moves") && { status: 409, body: "{}" };
    await host.deal();
    await until(() => host.room.hand.phase === "void");
    assert.deepEqual(
      host.room.players.map(({ chips }) => chips),
      before,
    );
    await host.has("verified,incomplete");
  });

  test("rooms, their people, bodies, names and idle time are bounded", async (t) => {
    const origin = await serve({ mostRooms: 1 });
    const [host] = await friends(origin, 6);
    const { room } = host.room;
    const late = new Person(origin);
    assert.equal(await late.call("enter", { room }), "room-is-full");
    assert.equal(await late.call("enter"), "too-many-rooms");
    assert.equal(await late.call("enter", { room: ["x"] }), "no-such-room");
    assert.equal(await host.call("enter", { room: undefined }), "ok");
    assert.equal(await host.call("name", { name: "x".repeat(20) }), "ok");
    assert.equal(await host.call("name", { name: "x".repeat(21) }), "bad-request");
    assert.equal(await host.call("name", { name: "x".repeat(5000) }), "too-large");
    const later = Date.now() + 30 * 60_000;
    t.mock.method(Date, "now", () => later);
    assert.equal(await late.call("enter"), "ok");
    assert.equal(await host.call("enter"), "no-such-room");
  });

  test("the command listens on loopback, serves the verifier, and leaves nothing behind", async () => {
    const temporary = join(folder, "tmp");
    mkdirSync(temporary);
    const { origin, stop } = await startTable([], { TMPDIR: temporary });
    closers.push(stop);
    assert.match(origin, /^http:\/\/127\.0\.0\.1:/);
    assert.match(await (await fetch(`${origin}/verifier.html`)).text(), /default-src 'none'/);
    const own = () => readdirSync(temporary).filter((name) => name.startsWith("fairdeal-"));
    assert.equal(own().length, 1);
    assert.deepEqual([await stop(), own()], [[0, null], []]);
    const { status, stderr } = spawnSync(process.execPath, [START, "--port", "x"], { encoding: "utf8" });
    assert.deepEqual(
      [status, stderr],
      [2, "The table cannot start: --port must be a whole number from 0 to 65535.\n"],
    );
  });
});
