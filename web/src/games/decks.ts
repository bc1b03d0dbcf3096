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
