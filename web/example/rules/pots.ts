/** Who gets the chips when the betting is over. */
import type { Betting } from "./betting";
import type { HandName, Ranking } from "./ranking";

export interface Award {
  seat: number;
  chips: number;
  /** The part of a bet that nobody called is "returned". */
  pot: "main" | "side" | "returned";
  /** Null if the hand was not shown. */
  hand: HandName | null;
}

/** `shown` has the ranking of each seat in a showdown, and is empty if all seats but one have folded. */
export function awardPots({ stakes, seatsIn }: Betting, shown: ReadonlyMap<number, Ranking>): Award[] {
  const [most, called] = stakes.map(({ total }) => total).sort((a, b) => b - a);
  const totals = stakes.map(({ total }) => Math.min(total, called));
  const upTo = (level: number) => totals.reduce((sum, total) => sum + Math.min(total, level), 0);
  const place = (seat: number) => shown.get(seat)?.place ?? 0;
  const levels = [...new Set(seatsIn.map((seat) => totals[seat]))].sort((a, b) => a - b);

  const awards = levels.flatMap((level, at): Award[] => {
    const size = upTo(at === levels.length - 1 ? Infinity : level) - upTo(levels[at - 1] ?? 0);
    const eligible = seatsIn.filter((seat) => totals[seat] >= level);
    const winners = eligible.filter((seat) => place(seat) === Math.min(...eligible.map(place)));
    // Chips that do not divide go to the winners who sit first after the button.
    return winners.map((seat, order) => ({
      seat,
      chips: Math.floor(size / winners.length) + (order < size % winners.length ? 1 : 0),
      pot: at === 0 ? "main" : "side",
      hand: shown.get(seat)?.name ?? null,
    }));
  });
  const seat = stakes.findIndex(({ total }) => total === most);
  return most > called ? [...awards, { seat, chips: most - called, pot: "returned", hand: null }] : awards;
}
