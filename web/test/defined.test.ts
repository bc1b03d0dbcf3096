/** Corners of defined games and shoes that show in no vector's answer: what a follower knows, and a report's words. */
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { findGame } from "../src/games/catalogue";
import { answerRules } from "../src/games/conformance";
import { optionalDraws } from "../src/games/defined/analysis";
import { readRules } from "../src/games/defined/rules";
import { SHIPPED } from "../src/games/defined/shipped";
import { faceName, sortFaces } from "../src/games/faces";
import { BadGame } from "../src/games/game";
import { range } from "../src/games/lists";
import { dueMove } from "../src/games/shoes/baccarat";
import { Ledger } from "../src/player/ledger";
import { viewOf } from "../src/player/view";
import { parseReceipt } from "../src/protocol/read";
import { Refusal, verify } from "../src/verifier";
import { vectorFiles, vectors } from "./page-support";

const move = (from, to, more = {}) => ({ type: "move", from, to, ...more });
const define = (changes = {}) => ({
  format: "fairdeal-game",
  version: 2,
  title: "Test",
  seats: { least: 2, most: 3 },
  deck: [{ faces: [..."abcdefgh"] }],
  piles: [{ name: "pot", face: "up" }],
  opening: [move("stock", "hand", { seat: "each", count: 1 })],
  actions: [],
  end: [{}],
  ...changes,
});
const find = (definition, name = "custom", version = 2) =>
  findGame({ name, version, options: { draws: "lanes" }, definition });
const made = (seat, action, cards = [], args = {}) => ({ seat, action, cards, args });

/** Plays these moves with lanes and the deck in order, and tries some more before the end. */
function play(definition, seats, moves, tries = []) {
  return answerRules({
    game: "custom",
    game_version: 2,
    options: { draws: "lanes" },
    definition,
    seats,
    state: {},
    batches: [[...find(definition).faces]],
    rolls: [],
    moves: [...moves, made(null, "end")],
    tries: tries.map((each) => ({ after: moves.length, move: each })),
  });
}

function reportOn(name, more = {}) {
  const { bundle, receipt } = vectorFiles(name);
  return verify({ bundles: [bundle], receipt, ...more });
}

test("the shipped hashes are those of the specification", () => {
  const page = readFileSync(new URL("../../spec/defined-games.md", import.meta.url), "utf8");
  const rows = [...page.matchAll(/^\| `([a-z-]+)` \| (\d+) \| `([0-9a-f]{64})`/gm)];
  assert.deepEqual(SHIPPED, new Map(rows.map(([, name, version, hash]) => [`${name} ${version}`, hash])));
});

test("only shipped content gets its own name and title", () => {
  const { definition } = JSON.parse(vectorFiles("riichi-lanes").bundle).header.game;
  const shipped = find(definition, "riichi", 1);
  assert.deepEqual([shipped.name, shipped.title, shipped.misnamed], ["riichi", definition.title, false]);
  for (const [game, misnamed] of [
    [find(definition), false],
    [find(definition, "riichi", 2), false],
    [find(definition, "stud", 1), true],
  ]) {
    assert.deepEqual([game.name, game.misnamed], ["custom", misnamed]);
    assert.match(game.title.en, /^The operator's own game/);
  }
});

test("a later part replaces a face's count, and a huge deck is refused before it is built", () => {
  const deck = [{ set: "jokers", copies: 2 }, { faces: ["x", "SJ", "x"] }];
  assert.deepEqual(find(define({ deck })).faces, ["SJ", "BJ", "BJ", "x", "x"]);
  const huge = range(0, 64).map((i) => ({ faces: range(0, 1024).map((j) => `${i}-${j}`), copies: 1024 }));
  assert.throws(() => find(define({ deck: huge })), /2 to 1,024 cards/);
});

test("names that every JavaScript object has are names like any other", () => {
  const pass = { name: "constructor", by: "seat", per_seat: 1 };
  const effects = [move("hand", "hand", { count: "all", to_seat: "constructor" })];
  assert.throws(() => find(define({ actions: [{ ...pass, effects }] })), BadGame);
  const definition = define({ actions: [{ ...pass, effects, args: { constructor: "seat" } }] });
  const give = (seat) => made(seat, "constructor", [], { constructor: 1 - seat });
  const { hands, allowed } = play(definition, [0, 1], [give(0)], [give(0), give(1), made(1, "constructor")]);
  assert.deepEqual(
    [hands, allowed],
    [
      [[], ["a", "b"]],
      [false, true, false],
    ],
  );
});

test("places are counted among the seats that are in, also from one that is out", () => {
  const leave = (to_seat) => ({
    name: "leave",
    by: "seat",
    effects: [{ type: "out" }, move("hand", "hand", { count: "all", to_seat })],
  });
  const hands = (places) => play(define({ actions: [leave(places)] }), [1, 4, 7], [made(4, "leave")]).hands;
  for (const places of [1, 3, -2]) assert.deepEqual(hands(places), [["a"], [], ["b", "c"]]);
  for (const places of [-1, 2, -9]) assert.deepEqual(hands(places), [["a", "b"], [], ["c"]]);
  const last = play(define({ actions: [leave(1)] }), [0, 1], [made(0, "leave")], [made(1, "leave")]);
  assert.deepEqual(last.allowed, [false]);
});

test("a lane's cards do not depend on who draws first, and an empty lane borrows from the end of the longest", () => {
  const definition = define({
    actions: [{ name: "draw", by: "seat", effects: [move("stock", "hand", { count: 1 })] }],
  });
  const hands = (...seats) =>
    play(
      definition,
      [0, 1],
      seats.map((seat) => made(seat, "draw")),
    ).hands.map((hand) => hand.join(""));
  assert.deepEqual(hands(0, 0, 1), ["ace", "bd"]);
  assert.deepEqual(hands(1, 0, 0), ["ace", "bd"]);
  assert.deepEqual(hands(0, 0, 0, 0, 1), ["acegh", "bd"]);
});

test("the banker's third card follows the printed table", () => {
  const rows = ["0123456789", "0123456789", "0123456789", "012345679", "234567", "4567", "67", ""];
  const card = (value) => `${"TA23456789"[value]}s`;
  rows.forEach((thirds, banker) => {
    const draws = range(0, 10).filter(
      (third) => dueMove(["Ks", "2s", card(third)], ["Qs", card(banker)]) === "banker-draws",
    );
    assert.equal(draws.join(""), thirds, `Banker has ${banker}`);
  });
});

test("a face is read by the first set that has it, and then as a playing card", () => {
  const name = (face, ...deck) =>
    faceName(find(define({ deck: [...deck, { faces: ["x", "y", face] }] })).sets, face);
  const [cards, tiles] = [{ set: "standard" }, { set: "suited-tiles" }];
  assert.deepEqual(name("2s", cards, tiles), { en: "2 of spades", zh: "黑桃2" });
  assert.deepEqual(name("2s", tiles, cards), { en: "2 of bamboo", zh: "二条" });
  assert.equal(name("2s").en, "2 of spades");
  assert.deepEqual(name("0p", { set: "red-fives" }), { en: "red 5 of dots", zh: "赤五筒" });
  assert.deepEqual(name("6f", { set: "flowers" }), { en: "orchid flower", zh: "花牌兰" });
  assert.equal(name("red-skip", { set: "color-cards" }).en, "red skip");
  assert.equal(name("0p", tiles).en, "0p");
  assert.deepEqual(sortFaces(["suited-tiles", "red-fives"], ["0p", "6p", "4p", "9m"]), [
    "9m",
    "4p",
    "0p",
    "6p",
  ]);
});

test("a report says what a definition deals, and what it leaves to the table", () => {
  const gift = {
    name: "gift",
    by: "table",
    args: { who: "seat" },
    effects: [move("stock", "hand", { seat: "who", count: 2 })],
  };
  const { opening, later, leftToTable } = find(define({ actions: [gift] })).dealing();
  assert.deepEqual(
    [...opening, ...later, ...leftToTable].map(({ en }) => en),
    [
      "1 card from the stock to the hand of each seat.",
      "“gift” (by the table): 2 cards from the stock to the hand of the seat that it names.",
      "Whether, or how often, to draw: “gift”.",
      "Which seat a move is about: “gift”.",
      "Whether to end a deal before any seat has moved.",
    ],
  );
  assert.deepEqual(reportOn("stud-lanes").game.dealing.leftToTable, []);
});

test("a draw that a seat calls for is not optional, and one that the table calls for is", () => {
  const optional = (by) => {
    const second = { name: "second", by: "table", per_deal: 1, when: [{ after: ["ask"] }] };
    const actions = [
      { name: "ask", by },
      { ...second, effects: [move("stock", "pot", { count: 1 })] },
    ];
    const end = [{ before: ["ask"] }, { after: ["second"] }];
    return optionalDraws(readRules(define({ actions, end }))).map(({ name }) => name);
  };
  assert.deepEqual([optional("seat"), optional("table")], [[], ["second"]]);
});

test("a report names the cards that were shown to the seat alone, as its notes did", () => {
  const { verdict, deals } = reportOn("zha-jin-hua-lanes");
  const shown = deals.flatMap(({ shownPrivately }) => shownPrivately.flatMap(({ cards }) => cards));
  const { lines } = parseReceipt(vectorFiles("zha-jin-hua-lanes").receipt);
  const compared = lines.flatMap(({ update }) => (update?.entry.action === "compare" ? update.note : []));
  assert.equal(verdict, "verified");
  assert.ok(shown.length > 0);
  assert.deepEqual(shown, compared);
});

test("a pinned hash is read in either case, and a malformed one gives no verdict", () => {
  const { game, gamePinned } = reportOn("stud-lanes");
  assert.deepEqual([game.hash, gamePinned], [SHIPPED.get("stud 1"), false]);
  assert.equal(reportOn("stud-lanes", { gameHash: game.hash.toUpperCase() }).verdict, "verified");
  assert.throws(() => reportOn("stud-lanes", { gameHash: "" }), Refusal);
});

test("a player knows every card of its hand at each offer, and no card of a face-down pile", () => {
  let views = 0;
  for (const { name, input, output } of vectors) {
    if (output.verdict !== "verified" || input.deal) continue;
    const { start, seat, lines, header } = parseReceipt(input.receipt);
    if (header.game.definition?.version !== 2 && header.game.name !== "blackjack") continue;
    const down = (header.game.definition?.piles ?? []).filter(({ face }) => face === "down");
    const ledger = new Ledger(seat);
    for (const line of [start, ...lines]) {
      ledger.take(JSON.stringify(line));
      const table = ledger.follower?.replay.table;
      if (table?.wait.kind !== "move") continue;
      if (ledger.follower.replay.shares?.owing.length) continue;
      const { hand, piles } = viewOf(ledger.follower);
      assert.equal(hand.length, table.hand(seat).length, name);
      for (const pile of piles.filter((each) => each.name !== "house"))
        assert.equal(pile.cards.length, down.some((each) => each.name === pile.name) ? 0 : pile.size, name);
      views++;
    }
  }
  assert.ok(views > 100);
});
