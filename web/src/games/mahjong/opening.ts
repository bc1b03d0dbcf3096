/** From the dice to the banker's first turn. */
import { RED_DRAGON, TILE_SUITS } from "../decks";
import { TILE_SUIT_NAMES } from "../faces";
import { action, pile, type Steps } from "../game";
import { allSame, ascending, count, range } from "../lists";
import type { Table } from "../table";
import { text } from "../text";

/** The options of spec/games.md. Each game has only some of them, and the others are off. */
export interface Options {
  /** How many tiles are turned up after a win. */
  birds?: number;
  judge_wins?: boolean;
  rob_after_meld?: boolean;
  settle_losers?: boolean;
  declare_ready?: boolean;
  several_winners?: boolean;
  red_in_claims?: boolean;
}

export interface Variant extends Options {
  /** The short name in spec/games.md. */
  style: "beijing" | "bengbu" | "xueliu" | "hongzhong";
  /** Beijing's version 1, whose dragons run White, Green, Red. */
  dragonsAscend?: boolean;
}

export interface Opening {
  banker: number;
  /** The seats in playing order. */
  winds: number[];
  wall: number[];
  wild: string | null;
  voidSuits: ReadonlyMap<number, string>;
}

const SEATS = [0, 1, 2, 3];

export const suitOf = (face: string): string => face[1];

export const seatAfter = (winds: readonly number[], seat: number, steps = 1): number =>
  winds[(winds.indexOf(seat) + steps) % 4];

function faceAfter(face: string, { dragonsAscend }: Variant): string {
  const dragons = dragonsAscend ? "567" : "765";
  const cycle = suitOf(face) !== "z" ? "123456789" : dragons.includes(face[0]) ? dragons : "1234";
  return cycle[(cycle.indexOf(face[0]) + 1) % cycle.length] + suitOf(face);
}

function* findBanker(table: Table, { style }: Variant): Steps<{ banker: number; winds: number[] }> {
  const { banker, winds = SEATS } = table.state as { banker?: number; winds?: number[] };
  if (banker !== undefined) return { banker, winds };
  if (style === "beijing") {
    const left = [...SEATS];
    const drawn = (yield* table.roll("winds", 4, 3, 2)).flatMap((index) => left.splice(index, 1));
    return { banker: drawn[0], winds: [...drawn, ...left] };
  }
  if (style === "bengbu") return { banker: (yield* table.roll("banker", 4))[0], winds };
  const [a, b] = yield* table.roll("banker", 6, 6);
  table.fact(
    text(
      `The dice for the first banker showed ${a + 1} and ${b + 1}`,
      `定庄的骰子点数为 ${a + 1} 和 ${b + 1}`,
    ),
  );
  return { banker: (a + b + 1) % 4, winds };
}

function* exchange(table: Table): Steps {
  const manyReds = count(table.game.faces, RED_DRAGON) === 8;
  const lacksThreeOfASuit = (slots: number[]) => {
    const suits = table.known(slots).map(suitOf);
    return TILE_SUITS.every((suit) => count(suits, suit) < 3);
  };
  const passed = new Map<number, number[]>();
  while (passed.size < 4) {
    const waiting = SEATS.filter((seat) => !passed.has(seat));
    const { seat, slots } = yield* table.offer(
      waiting.map((each) => action(each, "exchange", 3, { effect: "hide" })),
    );
    const faces = table.known(slots);
    table.claim(!faces.includes(RED_DRAGON), "A red dragon cannot be exchanged.", "红中不能用来换三张。");
    const excused = manyReds && lacksThreeOfASuit([...slots, ...table.hand(seat)]);
    table.claim(
      excused || allSame(faces.map(suitOf)),
      "The three tiles exchanged are not of one suit.",
      "换出的三张牌不是同一花色。",
    );
    passed.set(seat, ascending(slots));
  }
  yield* table.shuffle([]);
  const [direction] = yield* table.roll("direction", 3);
  const [en, zh] = [
    ["next", "下家"],
    ["opposite", "对家"],
    ["previous", "上家"],
  ][direction];
  table.fact(text(`Each seat passed three tiles to the ${en} seat`, `换三张：各家把牌换给${zh}`));
  for (const seat of SEATS) table.give(seatAfter(SEATS, seat, direction + 1), passed.get(seat) ?? []);
}

function* declareVoidSuits(table: Table): Steps<Map<number, string>> {
  const suits = new Map<number, string>();
  while (suits.size < 4) {
    const waiting = SEATS.filter((seat) => !suits.has(seat));
    const { seat, args } = yield* table.offer(
      waiting.map((each) => action(each, "void", 0, { args: ["suit"] })),
    );
    const suit = String(args.suit);
    table.rule(
      TILE_SUITS.includes(suit),
      "The void suit must be characters, dots or bamboo.",
      "定缺须为万、筒或条。",
    );
    suits.set(seat, suit);
    const { en, zh } = TILE_SUIT_NAMES[suit];
    table.fact(text(`Seat ${seat} gave up ${en}`, `座位 ${seat} 定缺${zh}`));
  }
  return suits;
}

export function* open(table: Table, variant: Variant): Steps<Opening> {
  const { banker, winds } = yield* findBanker(table, variant);
  if (variant.style === "beijing")
    table.fact(
      text(
        `East, South, West and North were seats ${winds.join(", ")}`,
        `东、南、西、北依次为座位 ${winds.join("、")}`,
      ),
    );
  table.fact(text(`Seat ${banker} was the banker`, `座位 ${banker} 坐庄`));
  const [a, b] = yield* table.roll("break", 6, 6);
  table.fact(text(`The dice showed ${a + 1} and ${b + 1}`, `骰子点数为 ${a + 1} 和 ${b + 1}`));
  const size = table.game.faces.length;
  const beijing = variant.style === "beijing";
  const wall = range(0, beijing ? size - 14 : size).map((i) => (i + 2 * (a + b + 2)) % size);

  for (const tiles of [4, 4, 4, 1]) {
    for (const steps of SEATS) table.deal(seatAfter(winds, banker, steps), wall.splice(0, tiles));
  }
  table.deal(banker, wall.splice(0, 1));

  const opening: Opening = { banker, winds, wall, wild: null, voidSuits: new Map() };
  const indicators: string[] = [];
  table.spread = () => [
    pile(text("Wall", "牌墙"), null, [], wall.length),
    pile(text("Indicator", "翻出的混儿指示牌"), null, indicators),
  ];
  if (beijing) {
    const [indicator] = yield* table.turnUp(wall.splice(0, 1));
    opening.wild = faceAfter(indicator, variant);
    indicators.push(indicator);
    table.fact(text("Indicator", "翻出的混儿指示牌"), [indicator]);
    table.fact(text("Wild tile", "混儿"), [opening.wild]);
  } else if (variant.style !== "bengbu" && table.game.faces.includes(RED_DRAGON)) {
    table.fact(text("Wild tile", "万能牌"), [RED_DRAGON]);
  }
  if (variant.style === "xueliu") {
    yield* exchange(table);
    opening.voidSuits = yield* declareVoidSuits(table);
  }
  return opening;
}
