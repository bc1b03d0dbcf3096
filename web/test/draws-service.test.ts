/** Games with fresh draws against the real service. Each seat has a wallet of its own, and acts on its view alone. */
import assert from "node:assert/strict";
import { afterEach, beforeEach, describe, test } from "node:test";
import { IDBFactory } from "fake-indexeddb";
import { SHIPPED } from "../src/games/defined/shipped";
import { httpTransport, joinMatch } from "../src/player";
import { openPlayers } from "./player-support";
import { commandLine, operator, request, skip, url, withService } from "./service-support";
import { until } from "./waiting";

const errors = [];

/** The deadlines are so long that a player who misses one batch stops the test. */
async function openTable(game, options, count, more = {}) {
  const labels = Array.from({ length: count }, (_, seat) => ({ label: `Seat ${seat}` }));
  const made = await operator("", { game, options, seats: labels });
  const { match } = made;
  const seats = await Promise.all(
    made.seats.map(async ({ token }, seat) => {
      const own = { sent: [], seen: 0, view: null, report: null };
      const http = httpTransport({ url, match, seat, token });
      const player = await joinMatch({
        match,
        seat,
        database: `seat-${seat}`,
        transport: {
          ...http,
          send: (message, ...rest) => (own.sent.push(message), http.send(message, ...rest)),
        },
        onUpdate: () => own.seen++,
        onView: (view) => (own.view = view),
        onReport: (_, report) => (own.report = report),
        onError: (error) => errors.push(error),
        ...more,
      });
      openPlayers.push(player);
      return Object.assign(own, { player });
    }),
  );

  /** Takes a step, and waits until its draws are over and every seat has seen them. */
  async function step(name, body = {}) {
    await operator(`/${match}/${name}`, body);
    await until(async () => {
      const { phase, next_index } = await operator(`/${match}`);
      return !["commit", "reveal"].includes(phase) && seats.every(({ seen }) => seen === next_index);
    });
  }
  return {
    match,
    seats,
    step,
    house: (action) => step("moves", { seat: null, action, auto: true }),
    move: async (seat, move) => step(`seats/${seat}/messages`, await seats[seat].player.recordMove(move)),
    /** Closes the deal, which the library and the command line must verify for each seat with just these remarks. */
    async close(...remarks) {
      await step("close");
      await until(() => seats.every(({ report }) => report));
      const codes = (findings) => findings.map(({ code }) => code).filter((code) => code !== "came-late");
      for (const [seat, { report, player }] of seats.entries()) {
        const { verdict, printed } = await commandLine(match, seat, await player.exportReceipt());
        assert.deepEqual([report.verdict, codes(report.findings)], ["verified", remarks[seat]]);
        assert.deepEqual([verdict, codes(JSON.parse(printed).findings)], ["verified", remarks[seat]]);
      }
    },
  };
}

const batches = ({ sent }, type) => [
  ...new Set(sent.filter((message) => message.type === type).map(({ batch }) => batch)),
];

function total(faces) {
  const sum = faces.reduce((all, [rank]) => all + (rank === "A" ? 1 : Number(rank) || 10), 0);
  return sum <= 11 && faces.some(([rank]) => rank === "A") ? sum + 10 : sum;
}

describe("fresh draws, with the real dealer", { skip }, () => {
  withService();
  beforeEach(() => void (globalThis.indexedDB = new IDBFactory()));
  afterEach(async () => {
    await Promise.all(openPlayers.splice(0).map((player) => player.close()));
    assert.deepEqual(errors.splice(0), []);
  });

  test("five-card draw: a folded seat sends nothing, and a move that a draw overtook can be made again", async () => {
    const gameHash = SHIPPED.get("five-card-draw 1");
    const table = await openTable("five-card-draw", { draws: "fresh" }, 3, { gameHash });
    const [first, second, folded] = table.seats;
    await table.step("lock");
    await table.move(0, { action: "check" });
    await table.move(1, { action: "check" });
    await table.move(2, { action: "fold" });
    await table.house("open-draw");
    assert.deepEqual(first.view.seatsIn, [0, 1]);
    assert.deepEqual(
      folded.view.offers.map(({ action }) => action),
      ["show"],
    );
    assert.deepEqual(
      first.view.offers.find(({ action }) => action === "draw"),
      { action: "draw", least: 0, most: 5, from: "hand", among: null, args: [] },
    );

    const { hand } = first.view;
    const change = { action: "draw", cards: second.view.hand.slice(0, 1) };
    const overtaken = await second.player.recordMove(change);
    await table.move(0, { action: "draw", cards: hand.slice(0, 2) });
    const refusal = await request(`/${table.match}/seats/1/messages`, overtaken);
    assert.deepEqual([refusal.status, (await refusal.json()).error.code], [409, "illegal-step"]);
    await table.move(1, change);
    assert.deepEqual(first.view.piles, [{ name: "muck", seat: null, size: 3, cards: [] }]);

    for (const seat of [0, 1]) await table.move(seat, { action: "show", cards: table.seats[seat].view.hand });
    await table.house("end");
    await table.close([], [], ["drawn-without-you"]);
    assert.deepEqual(first.view.hand, [...hand.slice(2), ...first.report.deals[0].drawn]);
    assert.ok(first.view.ended && first.report.gamePinned);
    for (const type of ["commit", "reveal"])
      assert.deepEqual(
        table.seats.map((seat) => batches(seat, type)),
        [[1, 2, 3], [1, 2, 3], [1]],
      );
  });

  test("a whole shoe of blackjack, which one seat leaves after a round", async () => {
    const table = await openTable("blackjack", { decks: 1, cut: 50 }, 2);
    const [you, other] = table.seats;
    const piles = (name) => you.view.piles.filter((pile) => pile.name === name).map(({ cards }) => cards);
    await table.step("lock");
    let rounds = 0;
    for (; you.view.offers.length > 0; rounds++) {
      await table.move(0, { action: "bet", args: { amount: 5 } });
      if (rounds < 2) await table.move(1, { action: rounds === 0 ? "pass" : "leave" });
      await table.house("deal");
      assert.deepEqual(you.view.hand, piles("hand")[0]);
      assert.equal(you.view.piles.at(-1).size, 2);
      if ("ATJQK".includes(piles("house")[0][0][0])) {
        // The test cannot see the hole card, but the dealer refuses the answer that is false.
        const { ok } = await request(`/${table.match}/moves`, {
          seat: null,
          action: "blackjack",
          auto: true,
        });
        if (ok) {
          await until(() => piles("house")[0].length === 2);
          continue;
        }
        await table.house("no-blackjack");
      }
      while (you.view.offers.some(({ action }) => action === "hit"))
        await table.move(0, { action: total(you.view.hand) < 17 ? "hit" : "stand" });
      const opposed = total(you.view.hand) < (you.view.hand.length === 2 ? 21 : 22);
      while (opposed && total(piles("house")[0]) < 17) await table.house("draw");
      await table.house("stand");
    }
    await table.close([], ["drawn-without-you"]);
    assert.ok(rounds >= 2);
    assert.equal(you.report.deals[0].facts.at(-1).round, rounds);
    assert.ok(batches(other, "commit").length < batches(you, "commit").length);
  });
});
