/** Which card each id of a proof is, and who got each position. No proof checks any of this. */
import { COLOR_CARDS, JOKERS, PLAYING_CARDS, RANKS, STANDARD, WITH_JOKERS } from "../games/decks";
import { range, repeat } from "../games/lists";
import { text, type Text } from "../games/text";
import { ANY_SUIT, plain, printable, type Deck } from "../typed/names";
import type { Proof } from "./proofs/formats";
import type { Basis } from "./report";

type Hands = Map<number, number[]>;

/** One deck's faces by id, and its positions by where they went. */
export interface Layout {
  game: Deck;
  title: Text;
  /** Empty if they are not known. */
  faces: readonly string[];
  facesBasis: Basis;
  basis: Basis;
  hands: Hands;
  board: number[];
  boardTitle: Text;
  /** They went to seats that the file does not name. */
  draws: number[];
  /** Whether one seat picks up the board. */
  takesBoard?: boolean;
  /** Where the game is only told from the openings: what each seat would see in the other game. */
  rival?: Hands;
}

const TITLES = {
  holdem: text("Texas hold'em", "德州扑克"),
  "short-deck": text("Short-deck hold'em", "短牌德州"),
  "niu-niu": text("Niu niu", "牛牛"),
  "zha-jin-hua": text("Zha jin hua", "炸金花"),
  "zha-jin-hua-jokers": text("Zha jin hua with jokers", "炸金花（带王）"),
  guandan: text("Guandan", "掼蛋"),
  "color-cards": text("Colour cards", "彩色牌"),
  doudizhu: text("Dou dizhu", "斗地主"),
  "san-gong": text("San gong", "三公"),
  blackjack: text("Blackjack", "二十一点"),
  baccarat: text("Baccarat", "百家乐"),
};
const ACE_FIRST = [..."A23456789TJQK"];

const bySuit = (ranks: readonly string[], suits = "shcd") =>
  [...suits].flatMap((suit) => ranks.map((rank) => rank + suit));

const handsOf = (seats: readonly number[], hand: (place: number, seat: number) => number[]): Hands =>
  new Map(seats.map((seat, place) => [seat, hand(place, seat)]));

const inBlocks = (seats: readonly number[], size: number) => ({
  hands: handsOf(seats, (place) => range(size * place, size * (place + 1))),
});

const asHoldem = (seats: readonly number[]) => ({
  hands: handsOf(seats, (place) => [place, seats.length + place]),
  board: range(2 * seats.length, 2 * seats.length + 5),
});

/** `dealt` are the cards that a player can have seen, if they are not all of `faces`. */
function layout(
  name: keyof typeof TITLES,
  faces: readonly string[],
  basis: Basis,
  places: Partial<Layout>,
  dealt = faces,
): Layout {
  const game: Deck =
    name === "color-cards"
      ? { name, faces, sets: [name], defined: false }
      : {
          name,
          faces: WITH_JOKERS.filter((face) => dealt.includes(face)),
          sets: PLAYING_CARDS,
          defined: false,
        };
  const nowhere = { hands: new Map(), board: [], boardTitle: text("Board", "公共牌"), draws: [] };
  return { game, title: TITLES[name], faces, facesBasis: basis, basis, ...nowhere, ...places };
}

function poker({ scheme, seats, shortDeck, opened }: Proof): Layout {
  const shown = (name: keyof typeof TITLES, places: Partial<Layout>) =>
    layout(name, STANDARD, "shown", places, STANDARD.slice(shortDeck ? 16 : 0));
  if (scheme === "zjh-pf-shuffle-v2") return shown("zha-jin-hua", inBlocks(seats, 3));
  const [holdem, fives] = [asHoldem(seats), inBlocks(seats, 5)];
  if (shortDeck) return shown("short-deck", holdem);
  // The file does not name its game. Niu niu opens every hand, which is more than hold'em deals.
  if (opened.size !== 5 * seats.length || Math.max(...opened.keys()) >= opened.size)
    return shown("holdem", { ...holdem, rival: fives.hands });
  return shown("niu-niu", {
    ...fives,
    rival: handsOf(seats, (_, seat) => [...holdem.hands.get(seat)!, ...holdem.board]),
  });
}

function colorCards({ seats, epoch, ids, opened }: Proof): Layout {
  if (epoch) return layout("color-cards", COLOR_CARDS, "shown", { draws: range(0, ids.length).reverse() });
  const stock = range(0, 108 - 7 * seats.length);
  const board = stock.filter((at) => /-\d$/.test(COLOR_CARDS[opened.get(at) ?? -1] ?? "")).slice(0, 1);
  return layout("color-cards", COLOR_CARDS, "shown", {
    hands: handsOf(seats, (place) => range(0, 7).map((card) => 107 - place - card * seats.length)),
    board,
    boardTitle: text("The starting discard", "开局翻出的牌"),
    draws: stock.filter((at) => at !== board[0]).reverse(),
  });
}

function blackjack({ seats }: Proof): Layout {
  const pair = (place: number) => [51 - 2 * place, 50 - 2 * place];
  const places = {
    hands: handsOf(seats, pair),
    board: pair(seats.length),
    boardTitle: text("The dealer's first cards", "庄家的起手牌"),
    draws: range(0, 50 - 2 * seats.length).reverse(),
  };
  // The player saw suits and may type them, though only the ranks can be compared.
  return layout("blackjack", bySuit(ACE_FIRST, ANY_SUIT.repeat(4)), "inferred", places, STANDARD);
}

export function layoutOf(proof: Proof): Layout {
  const { seats } = proof;
  if (proof.scheme !== "card-shuffle-v1") return poker(proof);
  switch (proof.game) {
    case "guandan":
      return layout("guandan", repeat([...bySuit(RANKS, "cdsh"), ...JOKERS], 2).flat(), "shown", {
        hands: handsOf(seats, (_, seat) => range(seat, 108, 4)),
      });
    case "colorcards":
      return colorCards(proof);
    case "zjh":
      return layout("zha-jin-hua", bySuit(RANKS), "shown", inBlocks(seats, 3));
    case "zjh-jokers":
      return layout("zha-jin-hua-jokers", [...bySuit(RANKS), ...JOKERS], "shown", inBlocks(seats, 3));
    case "ddz":
      return layout("doudizhu", [...STANDARD.slice(4), ...STANDARD.slice(0, 4), ...JOKERS], "inferred", {
        ...inBlocks(seats, 17),
        board: range(51, 54),
        boardTitle: text("The landlord's cards", "底牌"),
        takesBoard: true,
      });
    case "shortdeck":
      return layout("short-deck", bySuit(RANKS.slice(4)), "inferred", asHoldem(seats));
    case "sangong":
      return layout("san-gong", bySuit(ACE_FIRST), "inferred", inBlocks(seats, 3));
    case "niuniu":
      return layout("niu-niu", bySuit(ACE_FIRST), "inferred", inBlocks(seats, 5));
    case "blackjack":
      return blackjack(proof);
  }
  const shoe = layout("baccarat", repeat(bySuit(ACE_FIRST, "cdhs"), 8).flat(), "inferred", {
    basis: "unknown",
  });
  if (proof.game === "baccarat") return shoe;
  const name = printable(proof.game!);
  const game = { name, faces: [], sets: [], defined: false };
  return { ...shoe, game, title: plain(name), faces: [], facesBasis: "unknown" };
}
