/** The player library at blind tables of the real service. */
import assert from "node:assert/strict";
import { randomBytes, randomUUID } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { afterEach, before, describe, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { fromBase64, fromHex, toBase64 } from "../src/crypto/bytes";
import { proveShuffle } from "../src/crypto/prover";
import { lockHash } from "../src/formats/hashes";
import { listReceipts } from "../src/player";
import { closeDevices, expectAllVerified, openTable, pythonDevice, TWINS } from "./blind-player-support";
import { Dealer, memory } from "./player-support";
import { commandLines } from "./python-support";
import { folder, skip, withService } from "./service-support";
import { until } from "./waiting";

const ofType = (messages, type) => messages.filter((each) => each.type === type);
const distinct = (messages) => new Set(messages.map((each) => JSON.stringify(each))).size;
const failure = async ({ errors }) =>
  (await until(() => errors.find(({ code }) => code === "dealer-failed"))).message;

describe("a blind table", { skip }, () => {
  let dealerSecret;
  withService();
  before(() => {
    const [key, data] = [join(folder, "dealer.key"), join(folder, "data")];
    commandLines([
      ["keygen", key],
      ["dealer", "rotate", "--data", data, "--key-file", key],
    ]);
    dealerSecret = Buffer.from(JSON.parse(readFileSync(key, "utf8")).secret, "hex");
  });
  afterEach(closeDevices);

  test("JavaScript and Python devices play a hand, and each seat verifies in both verifiers", async () => {
    const { match, step, sit } = await openTable("house-holdem", 3);
    const [stayer, leaver] = [await sit(0, { mode: "blind" }), await sit(1, { storage: memory() })];
    const python = pythonDevice(match, 2);
    await step("lock");
    await python.beDealtIn();
    await stayer.move("call", [], { amount: 10 });
    assert.equal(leaver.view.blind.mayLeave, false);
    await leaver.move("fold");
    await until(() => leaver.view.blind.mayLeave);
    await leaver.player.close();
    for (const street of ["flop", "turn", "river"]) {
      await step("moves", { seat: 2, action: "check", auto: true });
      await step("moves", { seat: null, action: street });
      await until(() => String(stayer.view.blind.waitingFor?.seats) === "2");
      assert.deepEqual([stayer.view.blind.waitingFor.step, stayer.view.offers], ["shares", []]);
      await python.receive();
      await stayer.move("check");
    }
    await stayer.move("show", stayer.view.hand);
    await python.receive();
    await python.move("show", python.hand());
    await step("close");
    await python.receive();

    const { deals } = await stayer.expectVerified();
    const board = stayer.view.piles.find(({ name }) => name === "board").cards;
    assert.equal(new Set([...stayer.view.hand, ...leaver.view.hand, ...python.hand(), ...board]).size, 11);
    assert.match(deals[0].tableCode, /^\w{4}-\w{4}$/);
    for (const { view } of [stayer, leaver]) assert.equal(view.blind.tableCode, deals[0].tableCode);
    await (await sit(1, leaver.wallet)).expectVerified();
    await expectAllVerified(match, [await stayer.receipt(), await leaver.receipt(), python.receipt()]);
  });

  for (const kind of ["IndexedDB", "storage"]) {
    test(`with ${kind}, a crash at each message loses nothing, and the saved one is sent again`, async () => {
      const { step, sit } = await openTable();
      const wallet = { database: randomUUID(), storage: kind === "storage" ? memory() : undefined };
      const [lost, lives] = [[], []];
      const relay = {
        async drop(message, lines) {
          const saved = await lines(message.type === "key" ? "secret" : message.type);
          const name = `${message.type} ${message.slots ?? ""}`.trim();
          if (lost.some((each) => each.name === name)) return false;
          lost.push({ name, message, saved });
          await lives.at(-1).player.close();
          lives.push(await sit(0, { ...wallet, relay }));
          return true;
        },
      };
      lives.push(await sit(0, { ...wallet, relay }));
      const other = await sit(1);
      await step("lock");
      await other.move("draw");
      await other.settled();
      await lives.at(-1).move("fold");
      await step("close");

      const types = lost.map(({ message }) => message.type);
      assert.deepEqual(types, ["key", "shuffle", "shares", "shares"]);
      for (const [at, { message, saved }] of lost.entries()) {
        const [again] = lives[at + 1].sent;
        if (message.type === "key") assert.deepEqual([saved.length, again.key], [1, message.key]);
        else assert.deepEqual([saved.at(-1), again], [message, message]);
      }
      assert.equal((await lives[0].lines("shuffle")).length, 1);
      await lives.at(-1).expectVerified();
    });
  }

  test("two tabs have one key, one shuffle and one line of shares, and a lost message is repeated", async () => {
    const { step, sit } = await openTable();
    const first = await sit(0);
    const tabs = [first, await sit(0, first.wallet)];
    const repeatSoon = (wake, delay) => setTimeout(wake, delay > 1000 && delay < 5000 ? 200 : delay);
    const other = await sit(1, {
      timers: { setTimeout: repeatSoon, clearTimeout },
      relay: { drop: ({ type }) => type === "shuffle" && ofType(other.sent, type).length === 1 },
    });
    await step("lock");
    await other.move("fold");
    await step("close");
    const sent = tabs.flatMap((tab) => tab.sent);
    assert.equal(distinct(ofType(sent, "key").map(({ key }) => key)), 1);
    for (const type of ["secret", "shuffle", "shares"]) assert.equal((await first.lines(type)).length, 1);
    for (const type of ["shuffle", "shares"]) assert.equal(distinct(ofType(sent, type)), 1);
    assert.ok(ofType(other.sent, "shuffle").length > 1);
    for (const device of [...tabs, other]) await device.expectVerified();
  });

  test("a move names no hidden card, takes a public twin first, and is refused if it could show a card in vain", async () => {
    const { step, sit } = await openTable();
    const [mover, other] = [await sit(0), await sit(1)];
    await step("lock");
    await mover.settled();
    const twin = mover.view.hand.find((face, at, hand) => hand.indexOf(face) < at);
    for (const [action, cards, args] of [
      ["paly", [twin]],
      ["fold", [twin]],
      ["show", [], { extra: 1 }],
      ["play", mover.view.hand],
      ["play", [twin], { extra: 1 }],
      ["play", ["z"]],
    ])
      await assert.rejects(mover.player.recordMove({ action, cards, args }), { code: "bad-call" });
    assert.deepEqual(await mover.lines("move"), []);

    const unsent = await mover.player.recordMove({ action: "hide", cards: [twin] });
    const hidden = await mover.move("hide", [twin]);
    assert.deepEqual([hidden.cards, hidden.choice.points, hidden.choice], [[], "", unsent.choice]);
    assert.notEqual((await mover.move("play", [twin])).choice.points, "");
    await mover.move("show");
    await mover.settled();
    const [shown] = mover.view.hand;
    for (let draws = 0; draws < 5; draws++) await mover.move("draw");
    assert.equal((await mover.move("play", [shown])).choice.points, "");
    await other.move("hide");
    await step("close");
    for (const device of [mover, other]) await device.expectVerified();
  });

  test("a tab that has not shown the latest card cannot save a show of the whole hand", async () => {
    const { step, sit } = await openTable();
    const [current] = [await sit(0), await sit(1)];
    await step("lock");
    await current.settled();
    const behind = await sit(0, { ...current.wallet, relay: { receive: () => new Promise(() => {}) } });
    await behind.settled();
    await behind.player.recordMove({ action: "show" });
    await step("moves", { seat: 0, action: "draw", auto: true });
    await current.settled();
    await assert.rejects(behind.player.recordMove({ action: "show" }), /cards have changed since/);
    assert.equal((await current.lines("move")).length, 1);
  });

  test("rolls and a reshuffle are played by a device that has left, and by one that stays", async () => {
    const game = {
      ...TWINS,
      deck: [{ faces: ["x", "y"], copies: 3 }],
      seats: { least: 2, most: 2 },
      opening: [...TWINS.opening, { type: "roll", name: "first", sides: "seats" }],
      reshuffle: { pile: "played", keep: 0 },
    };
    const { step, status, sit } = await openTable(game);
    const [stayer, leaver] = [await sit(0), await sit(1)];
    await step("lock");
    await leaver.move("hide");
    const left = leaver.player.leave();
    await stayer.move("play", stayer.view.hand.slice(0, 2));
    await stayer.move("draw");
    await stayer.settled();
    await stayer.move("play", stayer.view.hand);
    await stayer.move("fold");
    await step("close");
    await left;
    assert.equal((await leaver.lines("shuffle")).length, 2);
    for (const device of [stayer, leaver]) await device.expectVerified();

    const sent = leaver.sent.length;
    await step("lock");
    await until(async () => String((await status()).waiting) === "1");
    await step("stall");
    await until(() => stayer.view.deal === 2 && stayer.view.ended);
    const { calledOff, stalled } = stayer.view.blind;
    assert.deepEqual([calledOff, stalled, leaver.sent.length], [true, [1], sent]);
  });

  test("the app holds shares back, and the wallet lists an open deal before they go", async () => {
    const [dropped, next] = [await openTable(), await openTable()];
    let hold = true;
    const first = await dropped.sit(0);
    const device = await next.sit(0, { ...first.wallet, holdShares: () => hold });
    const [, other] = [await dropped.sit(1), await next.sit(1)];
    await dropped.step("lock");
    await first.settled();
    await next.step("lock");
    await until(() => device.view?.hand.length === 3);
    assert.deepEqual([await device.lines("shares"), await device.lines("listed")], [[], []]);
    assert.deepEqual(device.view.blind.waitingFor, { step: "shares", seats: [0] });
    await assert.rejects(device.player.recordMove({ action: "show" }), /not open to the seat now/);
    hold = false;
    device.player.releaseShares();
    await other.move("fold");
    await next.step("close");
    assert.deepEqual((await device.lines("listed"))[0].deals, [{ match: dropped.match, deal: 1 }]);
    const { verdict, findings } = await until(() => device.reports[0]);
    assert.ok(verdict === "incomplete" && findings.some(({ code }) => code === "other-deal-open"));
    await other.expectVerified();
  });

  test("a device that insists on a blind table takes no part in another", async () => {
    const { step, sit } = await openTable(TWINS, 2, "dealer");
    const [insisting, trusting] = [await sit(0, { mode: "blind" }), await sit(1)];
    await step("lock");
    await until(() => trusting.sent.length > 0 && insisting.errors.length > 0);
    assert.equal(trusting.view.blind, undefined);
    assert.match(insisting.errors[0].message, /its mode is not the pinned one/);
    assert.deepEqual([insisting.sent, await listReceipts(insisting.wallet)], [[], []]);
    await assert.rejects(sit(1, { ...trusting.wallet, mode: "blind" }), /another mode/);
  });

  test("a worker that fails leaves the proving to the page", async (t) => {
    let posted = 0;
    globalThis.Worker = class {
      postMessage = () => setTimeout(() => this.onerror(posted++));
      terminate() {}
    };
    t.after(() => delete globalThis.Worker);
    const { step, sit } = await openTable();
    const [device] = [await sit(0, { workerUrl: "missing.js" }), await sit(1)];
    await step("lock");
    await device.move("fold");
    await step("close");
    await device.expectVerified();
    assert.equal(posted, 1);
  });

  describe("with a dishonest relay", () => {
    /** Gives a second chance to a device that has stopped: another tab, once the fault is saved. */
    async function expectStopped(table, device, code) {
      assert.match(await failure(device), code);
      const [sent, saved] = [device.sent.length, await device.lines("shares")];
      const reloaded = await table.sit(0, device.wallet);
      assert.match(await failure(reloaded), code);
      await assert.rejects(reloaded.player.recordMove({ action: "play", cards: ["x"] }), {
        code: "bad-call",
      });
      await sleep(100);
      assert.deepEqual([device.sent.length, reloaded.sent, await device.lines("shares")], [sent, [], saved]);
      return saved.length;
    }

    const forger = ({ match }, log) => Object.assign(new Dealer(dealerSecret), { match, log: [...log] });
    /** A relay that hands over these updates and no others, and passes nothing on. */
    const delivering = (updates) => ({
      receive: () => (updates.length ? { updates: updates.splice(0), late: false } : new Promise(() => {})),
      drop: () => true,
    });

    /** A true shuffle in a seat's name, which needs no secret of that seat's. */
    function shuffleAs(seat, updates, inputs) {
      const [, lock, { keys }] = updates.map(({ entry }) => entry);
      const { deck, proof } = proveShuffle({
        lock: fromHex(lockHash(lock)),
        seat,
        keys: keys.map(({ key }) => fromHex(key)),
        inputs,
        random: randomBytes(32),
      });
      return { deck: toBase64(deck), proof: toBase64(proof) };
    }

    test("a reload after any write makes no second shuffle, and gives no share for a second history", async () => {
      const table = await openTable();
      const [storage, moments, sent] = [memory(), [], []];
      const note = () => moments.push({ saved: new Map(storage.saved), before: [...sent] });
      const first = await table.sit(0, {
        storage: { ...storage, set: (key, text) => (note(), storage.set(key, text)) },
        relay: { drop: (message) => void sent.push(message) },
      });
      await table.sit(1);
      await table.step("lock");
      await first.settled();
      await first.player.close();
      note();

      // The second history parts from the first at the last shuffle.
      const dealer = forger(table, first.updates.slice(0, 4));
      const last = shuffleAs(1, dealer.log, fromBase64(dealer.log[3].entry.deck));
      dealer.add({ type: "shuffle", seat: 1, ...last });
      const outcomes = new Set();
      for (const { saved, before } of moments) {
        const logged = ofType(before, "shuffle").length ? 5 : before.length ? 3 : 2;
        const relay = delivering(dealer.log.slice(0, logged));
        const device = await table.sit(0, { ...first.wallet, storage: memory(saved), relay });
        outcomes.add(await until(() => device.errors[0]?.code ?? device.sent[0]?.type));
        await device.player.close();
        const all = [...before, ...device.sent];
        assert.equal(distinct(ofType(all, "key").map(({ key }) => key)), 1);
        for (const type of ["shuffle", "shares"]) assert.ok(distinct(ofType(all, type)) <= 1, type);
      }
      assert.deepEqual([...outcomes], ["key", "shuffle", "shares", "dealer-failed"]);
    });

    for (const madeAgain of [true, false]) {
      const outcome = madeAgain ? "gets its shares if the user made it again" : "gets no share";
      test(`a show that is held back until after a draw ${outcome}`, async () => {
        const table = await openTable();
        const [honest] = [await table.sit(0), await table.sit(1)];
        await table.step("lock");
        await honest.settled();
        await honest.player.recordMove({ action: "show" });
        await table.step("moves", { seat: 0, action: "draw", auto: true });
        await honest.settled();
        if (madeAgain) await honest.player.recordMove({ action: "show" });
        await honest.player.close();
        const relay = delivering([forger(table, honest.updates).sign({ ...show, auto: false })]);
        const device = await table.sit(0, { ...honest.wallet, relay });
        if (madeAgain) assert.equal((await until(() => device.sent[0])).slots.length, 4);
        else assert.deepEqual([await expectStopped(table, device, /forged-move/), device.sent], [1, []]);
      });
    }

    test("a shuffle that is forged in the seat's name gets no share", async () => {
      const table = await openTable();
      const device = await table.sit(0, { relay: { drop: ({ type }) => type === "shuffle" } });
      await table.sit(1);
      await table.step("lock");
      const own = await until(() => ofType(device.sent, "shuffle")[0]);
      const forged = shuffleAs(0, device.updates, [...Array(12).keys()]);
      await table.step("seats/0/messages", { ...own, ...forged });
      await until(async () => (await table.status()).phase === "share");
      assert.equal(await expectStopped(table, device, /forged-shuffle/), 0);
    });

    const show = { type: "move", seat: 0, action: "show", cards: [], args: {}, hidden: null };
    const cases = {
      "a show that is marked automatic": [/forced-show/, (sign) => [sign({ ...show, auto: true })]],
      "a show that the user did not make": [/forged-move/, (sign) => [sign({ ...show, auto: false })]],
      "a second version of an entry": [
        /log-mismatch/,
        (sign) =>
          ["draw", "show"].map((action) => sign({ ...show, seat: 1, action, auto: action === "draw" })),
      ],
    };
    for (const [name, [code, forge]] of Object.entries(cases)) {
      test(`${name} gets no further share`, async () => {
        const table = await openTable();
        const honest = await table.sit(0);
        await table.sit(1);
        await table.step("lock");
        await honest.settled();
        await honest.player.close();
        const dealer = forger(table, honest.updates);
        const relay = delivering(forge((entry) => dealer.sign(entry)));
        const device = await table.sit(0, { ...honest.wallet, relay });
        assert.equal(await expectStopped(table, device, code), 1);
        assert.deepEqual(device.sent, []);
      });
    }
  });
});
