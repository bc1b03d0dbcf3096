/** The five kinds of mahjong. */
import { HONOUR_TILES, RED_DRAGON, SUITED_TILES } from "../decks";
import { isEmpty, type Game, type State } from "../game";
import { hasExactly, isInteger, isPermutation, repeat } from "../lists";
import { text, type Text } from "../text";
import { open, type Options, type Variant } from "./opening";
import { Play } from "./play";

function allows(state: State, { style }: Variant): boolean {
  if (isEmpty(state)) return true;
  if (!isInteger(state.banker, 0, 3)) return false;
  if (style !== "beijing") return hasExactly(state, ["banker"]);
  return hasExactly(state, ["banker", "winds"]) && isPermutation(state.winds, 4);
}

function notChecked({ judge_wins, declare_ready, settle_losers }: Variant): Text {
  const parts = [
    text(
      "Which of several calls comes first, and scores, are not checked.",
      "不验证吃碰杠和的优先顺序和计分。",
    ),
  ];
  if (declare_ready || settle_losers) {
    parts.push(text("Nor is whether a hand is one tile from winning.", "也不验证是否真的听牌。"));
  }
  if (!judge_wins) {
    parts.push(
      text("A win with no winning shape gives only a warning.", "和牌不成牌型时只给出警告，不影响结论。"),
    );
  }
  return text(parts.map(({ en }) => en).join(" "), parts.map(({ zh }) => zh).join(""));
}

function mahjong(name: string, title: Text, extraTiles: string[], variant: Variant): Game {
  return {
    name: `mahjong-${name}`,
    title,
    notChecked: notChecked(variant),
    faces: [...SUITED_TILES, ...extraTiles],
    sets: ["suited-tiles", "honour-tiles"],
    seats: { least: 4, most: 4 },
    firstState: {},
    allows: (state) => allows(state, variant),
    isOver: () => false,
    *play(table) {
      return yield* new Play(table, variant, yield* open(table, variant)).run();
    },
  };
}

export const beijing = (options: Options, version: number): Game =>
  mahjong("beijing", text("Beijing mahjong", "北京麻将"), HONOUR_TILES, {
    ...options,
    style: "beijing",
    dragonsAscend: version === 1,
  });

export const bengbu = (options: Options): Game =>
  mahjong("bengbu", text("Bengbu mahjong", "蚌埠麻将"), HONOUR_TILES, { ...options, style: "bengbu" });

export const xueliu = (options: Options): Game =>
  mahjong("xueliu", text("Xueliu mahjong", "血流成河"), [], { ...options, style: "xueliu" });

export const hongzhongXueliu = ({ red_dragons: reds, ...options }: Options & { red_dragons: number }): Game =>
  mahjong("hongzhong-xueliu", text("Hongzhong Xueliu mahjong", "红中血流"), repeat(RED_DRAGON, reds), {
    ...options,
    style: "xueliu",
  });

export const hongzhong = (options: Options): Game =>
  mahjong("hongzhong", text("Hongzhong mahjong", "红中麻将"), repeat(RED_DRAGON, 4), {
    ...options,
    style: "hongzhong",
  });
