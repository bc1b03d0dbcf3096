/** The faces of each kind of deck, in the order of their card ids. */
import { range, repeat } from "./lists";

export const RANKS = [..."23456789TJQKA"];
export const JOKERS = ["SJ", "BJ"];
export const STANDARD = RANKS.flatMap((rank) => [..."shdc"].map((suit) => rank + suit));
export const WITH_JOKERS = [...STANDARD, ...JOKERS];

export const COLORS = ["red", "yellow", "green", "blue"];
const COLOR_RANKS = ["0", ...[..."123456789", "skip", "reverse", "draw2"].flatMap((rank) => [rank, rank])];
export const COLOR_CARDS = [
  ...COLORS.flatMap((color) => COLOR_RANKS.map((rank) => `${color}-${rank}`)),
  ...repeat("wild", 4),
  ...repeat("wild-draw4", 4),
];

export const TILE_SUITS = [..."mps"];
export const RED_DRAGON = "7z";
const tiles = (suit: string, highest: number) => range(1, highest + 1).flatMap((n) => repeat(n + suit, 4));
export const SUITED_TILES = TILE_SUITS.flatMap((suit) => tiles(suit, 9));
export const HONOUR_TILES = tiles("z", 7);

/** The sets that a definition can name, which also say how a report reads a face. */
export const SETS = {
  standard: STANDARD,
  jokers: JOKERS,
  "suited-tiles": [...new Set(SUITED_TILES)],
  "honour-tiles": [...new Set(HONOUR_TILES)],
  "red-fives": TILE_SUITS.map((suit) => `0${suit}`),
  flowers: range(1, 9).map((n) => `${n}f`),
  "color-cards": COLOR_CARDS,
};

export type SetName = keyof typeof SETS;
export const SET_NAMES = Object.keys(SETS) as SetName[];
export const PLAYING_CARDS: readonly SetName[] = ["standard", "jokers"];
