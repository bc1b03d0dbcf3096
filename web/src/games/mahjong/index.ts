/** The five kinds of mahjong. */
import { HONOUR_TILES, RED_DRAGON, SUITED_TILES } from "../decks";
import { isEmpty, type Game, type State } from "../game";
import { hasExactly, isInteger, isPermutation, repeat } from "../lists";
import { text, type Text } from "../text";
import { open, type Variant } from "./opening";
import { Play } from "./play";

function allows(state: State, { style }: Variant): boolean {
  if (isEmpty(state)) return true;
  if (!isInteger(state.banker, 0, 3)) return false;
  if (style !== "beijing") return hasExactly(state, ["banker"]);
  return hasExactly(state, ["banker", "winds"]) && isPermutation(state.winds, 4);
}

function mahjong(name: string, title: Text, extraTiles: string[], variant: Variant): Game {
  return {
    name: `mahjong-${name}`,
    title,
    notChecked: text(
      "Whether a hand has a winning shape, which of several calls comes first, and scores are not checked.",
      "不验证是否成和牌牌型、吃碰杠和的优先顺序和计分。",
    ),
    faces: [...SUITED_TILES, ...extraTiles],
    seats: { least: 4, most: 4 },
    firstState: {},
    allows: (state) => allows(state, variant),
    isOver: () => false,
    *play(table) {
      return yield* new Play(table, variant, yield* open(table, variant)).run();
    },
  };
}

export const beijing = mahjong("beijing", text("Beijing mahjong", "北京麻将"), HONOUR_TILES, {
  style: "beijing",
});
export const bengbu = mahjong("bengbu", text("Bengbu mahjong", "蚌埠麻将"), HONOUR_TILES, {
  style: "bengbu",
});
export const xueliu = mahjong("xueliu", text("Xueliu mahjong", "血流成河"), [], { style: "xueliu" });

export const hongzhongXueliu = (reds: number): Game =>
  mahjong("hongzhong-xueliu", text("Hongzhong Xueliu mahjong", "红中血流"), repeat(RED_DRAGON, reds), {
    style: "xueliu",
  });

export const hongzhong = (birds: number): Game =>
  mahjong("hongzhong", text("Hongzhong mahjong", "红中麻将"), repeat(RED_DRAGON, 4), {
    style: "hongzhong",
    birds,
  });
