/** The example table's betting, pots and hand ranks, with no dealer and no browser. */
import assert from "node:assert/strict";
import { test } from "node:test";
import { allows, Betting, betTo } from "../example/rules/betting";
import { botBet } from "../example/rules/bot";
import { LoggedBetting } from "../example/rules/logged";
import { awardPots } from "../example/rules/pots";
import { HAND_NAMES, rank } from "../example/rules/ranking";

const BLINDS = { small: 5, big: 10 };

/** Plays totals, or "fold", in turn. */
function play(betting: Betting, ...moves) {
  for (const move of moves)
    betting.play(move === "fold" ? { action: move } : betTo(betting.choices(betting.turn), move));
  return betting;
}
const shown = (...places) => new Map(places.map((place, seat) => [seat, { place, name: "pair" as const }]));
const paid = (awards) => awards.map(({ seat, chips, pot }) => [seat, chips, pot]);

test("the seat after the big blind starts, the big blind has the last word, and the small blind starts the flop", () => {
  const betting = new Betting([100, 100, 100, 100], 0, BLINDS);
  assert.equal(betting.turn, 3);
  play(betting, 10, 10, 10);
  assert.deepEqual([betting.turn, betTo(betting.choices(2), 10)], [2, { action: "check" }]);
  assert.equal(play(betting, 10).turn, null);
  betting.nextStreet();
  assert.deepEqual([betting.turn, betTo(betting.choices(1), 10)], [1, { action: "bet", amount: 10 }]);
});

test("between two, the button posts the small blind, and moves first only before the flop", () => {
  const betting = new Betting([100, 100], 1, BLINDS);
  assert.deepEqual([betting.turn, betting.stakes[1].paid], [1, 5]);
  play(betting, 10, 10).nextStreet();
  assert.equal(betting.turn, 0);
});

test("a raise is at least the last one, and a move must have its true name and amount", () => {
  const choices = play(new Betting([100, 100, 100], 0, BLINDS), 35).choices(1);
  assert.deepEqual(choices, { paid: 5, stay: 35, leastRaise: 60, allIn: 100 });
  const legal = [["call", 35], ["raise", 60], ["all-in", 100], ["fold"]];
  const amounts = [59, 60.5, "60", 100, 101, -1, NaN, null, undefined];
  const illegal = [["check"], ["call", 30], ["bet", 60], ["post", 35], ["fold", 0], ["all-in", 99], ["show"]];
  for (const [action, amount] of legal) assert.ok(allows(choices, { action, amount }), action);
  for (const [action, amount] of [...illegal, ...amounts.map((each) => ["raise", each])])
    assert.ok(!allows(choices, { action, amount }), `${action} ${amount}`);
});

test("an all-in that is short of a raise lets only those raise who have not had their turn", () => {
  const betting = play(new Betting([500, 60, 500], 0, BLINDS), 50, 60);
  assert.equal(betting.choices(2).leastRaise, 100);
  assert.deepEqual(play(betting, 60).choices(0), { paid: 50, stay: 60, leastRaise: null, allIn: 500 });
});

test("nobody is asked who has nothing to decide", () => {
  const short = new Betting([100, 3], 0, BLINDS);
  assert.deepEqual([short.turn, short.posted[1].bet], [null, { action: "all-in", amount: 3 }]);
  assert.deepEqual(paid(awardPots(short, shown(2, 1))), [
    [1, 6, "main"],
    [0, 2, "returned"],
  ]);
  const covered = play(new Betting([40, 100], 0, BLINDS), 40, 40);
  covered.nextStreet();
  assert.equal(covered.turn, null);
});

test("a short stack wins only the main pot, and a tie's odd chip goes to the seat after the button", () => {
  const allIn = play(new Betting([300, 50, 200], 0, BLINDS), 300, 50, 200);
  assert.deepEqual(paid(awardPots(allIn, shown(3, 1, 2))), [
    [1, 150, "main"],
    [2, 300, "side"],
    [0, 100, "returned"],
  ]);
  const tied = play(new Betting([100, 100, 100], 0, BLINDS), 10, "fold", 10);
  assert.deepEqual(paid(awardPots(tied, shown(1, 1, 1))), [
    [2, 13, "main"],
    [0, 12, "main"],
  ]);
});

test("each kind of hand has its name, and beats the next", () => {
  const ranked = [
    "As 2s 3s 4s 5s Kd Kh",
    "9s 9h 9d 9c 2s 3d 4h",
    "9s 9h 9d 2c 2s 2d 4h",
    "As Js 8s 4s 2s Kd Qh",
    "As 2d 3s 4h 5s Kd Kh",
    "9s 9h 9d 2c Js 3d 4h",
    "9s 9h 2d 2c 3s 3d Kh",
    "As Ah 2d 7c 9s Jd Kh",
    "As Qh 2d 3c 4s Jd Kh",
  ].map((cards) => rank(cards.split(" ")));
  assert.deepEqual(
    ranked.map(({ name }) => name),
    HAND_NAMES,
  );
  assert.ok(ranked.every(({ place }, at) => at === 0 || ranked[at - 1].place < place));
  assert.ok(rank("As Ah Kd 7c 2s".split(" ")).place < rank("Ad Ac Qd 7c 2s".split(" ")).place);
});

test("over 2,000 seeded hands, chips are conserved, and nobody wins more than they could", (t) => {
  let state = 1;
  const random = () => (state = (state * 48271) % 2147483647) / 2147483647;
  const below = (count) => Math.floor(random() * count);
  t.mock.method(Math, "random", random);
  const sum = (numbers) => numbers.reduce((a, b) => a + b, 0);
  const met = new Set();
  for (let hand = 0; hand < 2000; hand++) {
    const deck = [..."23456789TJQKA"].flatMap((value) => [..."shdc"].map((suit) => value + suit));
    const draw = (count) => Array.from({ length: count }, () => deck.splice(below(deck.length), 1)[0]);
    const chips = Array.from({ length: 2 + below(5) }, () => 1 + below([12, 80, 1000][below(3)]));
    const [holes, board] = [chips.map(() => draw(2)), []];
    const betting = new Betting(chips, below(chips.length), BLINDS);
    const logged = new LoggedBetting([...chips.keys()]);
    const log = (seat, { action, amount }) => logged.take({ seat, action, args: amount ? { amount } : {} });
    for (const { seat, bet } of betting.posted) log(seat, bet);
    for (const [action, count] of Object.entries({ opening: 0, flop: 3, turn: 1, river: 1 })) {
      board.push(...draw(count));
      if (count > 0) betting.nextStreet();
      if (count > 0) log(null, { action });
      while (betting.turn !== null) {
        const choices = betting.choices(betting.turn);
        const { stay, leastRaise, allIn } = choices;
        const raise = leastRaise === null ? stay : Math.min(leastRaise + below(2) * below(300), allIn);
        const bots = botBet(holes[betting.turn], board, choices, betting.pot);
        const bet = [{ action: "fold" }, betTo(choices, stay), betTo(choices, raise), bots][below(4)];
        assert.ok(!logged.inShowdown(betting.turn));
        log(betting.turn, bet);
        betting.play(bet);
        met.add(bet.action);
      }
      const live = betting.seatsIn.map((seat) => betting.stakes[seat]);
      assert.ok(live.every((each) => each.chips === 0 || live.every(({ total }) => total <= each.total)));
    }
    const showing = [...chips.keys()].filter((seat) => logged.inShowdown(seat));
    assert.deepEqual(
      [logged.dealtEarly, showing],
      [false, betting.seatsIn.length > 1 ? betting.seatsIn.sort() : []],
    );
    const { seatsIn, stakes } = betting;
    const ranks = new Map(seatsIn.map((seat) => [seat, rank([...holes[seat], ...board])]));
    const awards = awardPots(betting, seatsIn.length > 1 ? ranks : new Map());
    assert.equal(sum([...stakes, ...awards].map((each) => each.chips)), sum(chips));
    stakes.forEach(({ chips: left, total, folded }, seat) => {
      const won = sum(awards.filter((award) => award.seat === seat).map((award) => award.chips));
      const most = folded ? 0 : sum(stakes.map((other) => Math.min(other.total, total)));
      assert.ok(left >= 0 && Number.isInteger(won) && won <= most, `hand ${hand}`);
      const beats = (other) => other === seat || ranks.get(seat).place < ranks.get(other).place;
      if (!folded && seatsIn.every(beats)) assert.equal(won, most, `hand ${hand}`);
    });
    for (const { pot } of awards) met.add(pot);
  }
  assert.equal([...met].sort().join(), "all-in,bet,call,check,fold,main,raise,returned,side");
});

test("by the log, a street is early while a seat has not had its turn, or has a raise to answer", () => {
  const early = (...moves: [number, string, number?][]) => {
    const logged = new LoggedBetting([0, 1]);
    for (const [seat, action, amount] of [[0, "post", 5], [1, "post", 10], ...moves, [null, "flop"]])
      logged.take({ seat, action, args: amount ? { amount } : {} });
    return logged.dealtEarly;
  };
  assert.equal(early([0, "call", 10], [1, "check"]), false);
  assert.equal(early([0, "call", 10]), true);
  assert.equal(early([0, "call", 10], [1, "raise", 30]), true);
});
