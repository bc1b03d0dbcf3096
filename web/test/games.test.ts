import assert from "node:assert/strict";
import { test } from "node:test";
import { findGame } from "../src/games/catalogue";
import type { RulesInput } from "../src/games/conformance";
import { faceName, sortFaces } from "../src/games/faces";
import { isHidden } from "../src/games/game";
import { BadGame, CheckFailure, suitsGame, Table, type View } from "../src/games/table";
import { layer } from "./page-support";

const inputs: RulesInput[] = layer("rules").map((vector: { input: RulesInput }) => vector.input);

const find = (name: string, options = {}, definition: unknown = null, version = 1) =>
  findGame({ name, version, options, definition });
const gameOf = (input: RulesInput) => find(input.game, input.options, input.definition, input.game_version);
const competition = inputs[0].options;
const definition = {
  format: "fairdeal-game",
  version: 1,
  title: "High card",
  faces: ["a", "b", "c"],
  seats: { least: 1, most: 2 },
  hands: [[0], [1]],
  stages: [{ title: "Cut", positions: [2] }],
};

/** Knows no card, and believes whatever the log names. */
const blind: View = {
  face: () => undefined,
  tell() {},
  turn() {},
  find(move, action, pool) {
    const size = move.cards.length || action.least;
    if (pool.length < size) throw new CheckFailure(18, { en: "Not held.", zh: "没有这些牌。" });
    return pool.slice(0, size);
  },
};

test("a header must name a known game with exactly its options", () => {
  for (const choose of [
    () => find("constructor"),
    () => find("holdem", {}, null, 2),
    () => find("holdem", { birds: 2 }),
    () => find("holdem", {}, definition),
    () => find("custom"),
    () => find("mahjong-hongzhong"),
    () => find("mahjong-hongzhong", { birds: "2" }),
    () => find("guandan", { ...competition, tribute: 1 }),
  ]) {
    assert.throws(choose, BadGame, String(choose));
  }
});

test("a header has the earliest version that can state its options", () => {
  const off = { judge_wins: false, rob_after_meld: false };
  assert.ok(find("doudizhu", { judge_plays: true }, null, 2));
  assert.ok(find("mahjong-beijing", off, null, 2));
  for (const choose of [
    () => find("doudizhu", { judge_plays: false }, null, 2),
    () => find("doudizhu", { judge_plays: true }),
    () => find("doudizhu", { judge_plays: true }, null, 3),
    () => find("mahjong-beijing", off),
    () => find("mahjong-beijing", {}, null, 2),
    () => find("mahjong-xueliu", { judge_wins: true }, null, 2),
  ]) {
    assert.throws(choose, BadGame, String(choose));
  }
});

test("each fault in a definition refuses it", () => {
  assert.equal(find("custom", {}, { ...definition, title: "🂡".repeat(40) }).faces.length, 3);
  for (const change of [
    { extra: 1 },
    { version: true },
    { title: "x".repeat(41) },
    { faces: ["a", "b", ""] },
    { seats: { least: 3, most: 2 } },
    { hands: [[0]] },
    { hands: [[0], []] },
    { hands: [[0], [3]] },
    { hands: [[0], [-1]] },
    { hands: [[0], [2]] },
    { stages: [{ positions: [2] }] },
  ]) {
    assert.throws(() => find("custom", {}, { ...definition, ...change }), BadGame, JSON.stringify(change));
  }
});

test("seats may have gaps only where their number is not fixed", () => {
  assert.ok(suitsGame(find("holdem"), [2, 7]));
  assert.ok(!suitsGame(find("holdem"), [7, 2]));
  assert.ok(!suitsGame(find("holdem"), [2]));
  assert.ok(!suitsGame(find("doudizhu"), [0, 1, 3]));
});

test("a state that no match reaches is not allowed", () => {
  const game = find("guandan", competition);
  const state = { deals: 3, levels: [14, 5], failures: [0, 0], order: [0, 2, 3, 1], winners: [] };
  assert.ok(game.allows(state));
  assert.ok(
    find("guandan", { ...competition, failing_at_ace: "back-to-two" }).allows({ ...state, failures: [2, 0] }),
  );
  for (const change of [
    { deals: 0 },
    { deals: 24 },
    { levels: [15, 5] },
    { levels: 2 },
    { failures: [1, 0] },
    { order: [0, 2, 1, 3] },
    { order: [0, 1, 1, 3] },
    { winners: [0, 2] },
    { winners: 0 },
  ]) {
    assert.ok(!game.allows({ ...state, ...change }), JSON.stringify(change));
  }
  assert.ok(!find("mahjong-beijing").allows({ banker: 1 }));
  assert.ok(!find("mahjong-bengbu").allows({ banker: 1, winds: [0, 1, 2, 3] }));
  assert.ok(!find("mahjong-bengbu").allows({ banker: 4 }));
});

test("a stock said to hold no number card fails check 19", () => {
  const table = new Table(find("color-cards"), [0, 1], {}, blind);
  table.start();
  table.rolled([0]);
  for (let slot = 14; slot < 107; slot++) table.turned(["wild"]);
  assert.throws(() => table.turned(["wild"]), { check: 19 });
});

test("no lock fits a reshuffle of more twins than the game has", () => {
  const wait = new Table(find("color-cards"), [0, 1], {}, blind).shuffle(["red-0", "red-0"]).next().value;
  assert.deepEqual(wait, { kind: "shuffle", ids: [0, -1], faces: ["red-0", "red-0"] });
});

test("a log of random faces and moves ends the deal or fails a check, and throws nothing else", () => {
  let seed = 1;
  const below = (bound: number) => (seed = (seed * 48271) % 2147483647) % bound;
  const pick = <T>(items: readonly T[]) => items[below(items.length)];
  const values = [1, 3, "m", "red", "single", "other", "A", "BJ", "constructor"];
  let ended = 0;
  for (let round = 0; round < 15 * inputs.length; round++) {
    const input = inputs[round % inputs.length];
    const game = gameOf(input);
    const faces = round % 7 < 3 ? game.faces : [pick(game.faces)];
    const table = new Table(game, input.seats, input.state, blind);
    try {
      for (table.start(); table.wait && table.wait.kind !== "end";) {
        const { wait } = table;
        if (wait.kind === "turn") table.turned(wait.slots.map(() => pick(faces)));
        if (wait.kind === "roll") table.rolled(wait.bounds.map(below));
        if (wait.kind === "pick") table.picked(wait.bounds.map(below));
        if (wait.kind === "shuffle") table.shuffled();
        if (wait.kind !== "move") continue;
        if (wait.actions.length === 0 || table.moves.length > 500) break;
        const action = pick(wait.actions);
        const { seat, name, least, args, effect } = action;
        table.moved({
          seat,
          action: name,
          cards: Array.from({ length: isHidden(action) ? 0 : least }, () => pick(faces)),
          args: {
            ...Object.fromEntries(args.map((arg) => [arg, pick(values)])),
            ...(effect === "mark" && { count: least }),
          },
          hidden: isHidden(action) ? "00" : null,
        });
      }
      if (table.wait?.kind === "end") ended++;
    } catch (error) {
      if (!(error instanceof CheckFailure)) throw error;
    }
  }
  assert.ok(ended > 100);
});

test("each face has a name of its own in both languages", () => {
  for (const input of inputs) {
    const { faces: all, sets } = gameOf(input);
    const faces = [...new Set(all)];
    for (const language of ["en", "zh"] as const) {
      assert.equal(new Set(faces.map((face) => faceName(sets, face)[language])).size, faces.length);
    }
  }
  assert.deepEqual(faceName(find("holdem").sets, "Th"), { en: "10 of hearts", zh: "红桃10" });
  assert.deepEqual(faceName(find("mahjong-xueliu").sets, "2s"), { en: "2 of bamboo", zh: "二条" });
  assert.deepEqual(faceName(find("custom", {}, definition).sets, "2s"), { en: "2s", zh: "2s" });
  assert.deepEqual(sortFaces(find("guandan", competition).sets, ["BJ", "As", "SJ", "Th", "2c"]), [
    "2c",
    "Th",
    "As",
    "SJ",
    "BJ",
  ]);
});
