/** A deal of Guandan. */
import { PLAYING_CARDS, RANKS, WITH_JOKERS } from "../decks";
import { printedRank } from "../faces";
import { action, type Game, type State, type Steps } from "../game";
import { range } from "../lists";
import type { Made, Table } from "../table";
import { text } from "../text";
import { playedPiles } from "../tricks";
import { after, allows, FIRST_STATE, isOver, levelTeam, nextStanding, partner } from "./match";
import type { Options, Standing } from "./match";
import { beats, isMade, KNOWN_RANKS, PATTERNS, type Play } from "./patterns";
import { Tribute } from "./tribute";

const FACES = [...WITH_JOKERS, ...WITH_JOKERS];

const playing = (seat: number) => action(seat, "play", [1, 27], { args: ["pattern", "rank"] });
const teamIsOut = (out: number[]) => out.some((seat) => out.includes(partner(seat)));
const isAmong = (names: readonly unknown[], name: unknown) => names.includes(name);

function needNames(table: Table, holds: boolean): void {
  table.rule(holds, "There is no such pattern or rank.", "没有这种牌型或点数。");
}

function* drawLeader(table: Table): Steps<number> {
  const [slot] = yield* table.roll("marked", FACES.length);
  const leader = slot % 4;
  const marked = yield* table.turnUp([slot]);
  table.fact(
    text(`Seat ${leader} led, having got the marked card`, `座位 ${leader} 抓到明牌，先出牌`),
    marked,
  );
  return leader;
}

/** Gives the seats that went out, in that order. */
function* playJudged(table: Table, leader: number, level: string, longestBomb: number): Steps<number[]> {
  const out: number[] = [];
  let latest: (Play & { seat: number }) | null = null;
  let seat = leader;
  let passes = 0;
  while (!teamIsOut(out)) {
    const move: Made = yield* table.offer(latest ? [playing(seat), action(seat, "pass")] : [playing(seat)]);
    if (move.action === "play") {
      const { pattern, rank } = move.args;
      needNames(table, isAmong(PATTERNS, pattern) && isAmong(KNOWN_RANKS, rank));
      const play = { pattern: String(pattern), rank: String(rank), faces: move.faces, seat };
      table.rule(
        isMade(play, level, longestBomb),
        "The cards do not make the pattern named.",
        "这些牌组不成所报的牌型。",
      );
      table.rule(
        !latest || beats(play, latest, level),
        "The play does not beat the last one.",
        "这手牌压不过上一手。",
      );
      latest = play;
      passes = 0;
      if (table.hand(seat).length === 0) out.push(seat);
    } else if (latest) {
      const player: number = latest.seat;
      const rivals = table.seats.filter((other) => other !== player && !out.includes(other));
      if (++passes === rivals.length) {
        seat = out.includes(player) ? partner(player) : player;
        latest = null;
        continue;
      }
    }
    do seat = after(seat);
    while (out.includes(seat));
  }
  return out;
}

function* playUnjudged(table: Table): Steps<number[]> {
  const out: number[] = [];
  while (!teamIsOut(out)) {
    const holding = table.seats.filter((seat) => !out.includes(seat));
    const move = yield* table.offer(holding.flatMap((seat) => [playing(seat), action(seat, "pass")]));
    if (move.action === "pass") continue;
    const { pattern, rank } = move.args;
    needNames(table, isAmong([...PATTERNS, "other"], pattern) && isAmong([...KNOWN_RANKS, "other"], rank));
    if (table.hand(move.seat).length === 0) out.push(move.seat);
  }
  return out;
}

function* playDeal(table: Table, options: Options): Steps<State> {
  const standing = table.state as Standing;
  const level = RANKS[standing.levels[levelTeam(standing)] - 2];
  const printed = printedRank(level);
  table.spread = () => playedPiles(table);
  table.fact(text(`Played at level ${printed}, with the wild card`, `本局打 ${printed}，逢人配`), [
    `${level}h`,
  ]);
  for (const seat of table.seats) table.deal(seat, range(seat, FACES.length, 4));

  let leader = standing.order[0];
  if (standing.deals === 0) leader = yield* drawLeader(table);
  else if (options.tribute) leader = yield* new Tribute(table, options, level, standing.order).play();

  const out = yield* options.judge_plays
    ? playJudged(table, leader, level, options.longest_bomb)
    : playUnjudged(table);
  const next = nextStanding(standing, out, options);
  const [order, [even, odd]] = [next.order, next.levels.map((each) => printedRank(RANKS[each - 2]))];
  table.fact(text(`Seats finished in the order ${order.join(", ")}`, `座位名次：${order.join("、")}`));
  table.fact(
    text(
      `Levels after the deal: ${even} for seats 0 and 2, and ${odd} for seats 1 and 3`,
      `本局之后的级数：座位 0 和 2 打 ${even}，座位 1 和 3 打 ${odd}`,
    ),
  );
  if (next.winners.length > 0) {
    const [one, other] = next.winners;
    table.fact(text(`Seats ${one} and ${other} won the match`, `座位 ${one} 和 ${other} 赢得比赛`));
  }
  return next;
}

export function guandan(options: Options): Game {
  return {
    name: "guandan",
    title: text("Guandan", "掼蛋"),
    notChecked: options.judge_plays
      ? text("Stakes and time limits are not checked.", "不验证输赢结算和出牌时限。")
      : text(
          "Patterns, whose turn it is, stakes and time limits are not checked.",
          "不验证牌型、出牌顺序、输赢结算和出牌时限。",
        ),
    faces: FACES,
    sets: PLAYING_CARDS,
    seats: { least: 4, most: 4 },
    firstState: FIRST_STATE,
    allows: (state) => allows(state, options),
    isOver: (state) => isOver(state, options),
    play: (table) => playDeal(table, options),
  };
}
