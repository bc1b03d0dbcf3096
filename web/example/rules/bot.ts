/** A simple bot. It is given its own cards and the board, and nothing else. */
import { betTo, type Bet, type Choices } from "./betting";
import { HAND_NAMES, rank } from "./ranking";

/** From 0 for nothing to 2 for a hand that is worth a raise. */
function strength(own: readonly string[], board: readonly string[]): number {
  if (board.length === 0)
    return own[0][0] === own[1][0] ? 2 : Number(own.some((card) => "AKQ".includes(card[0])));
  return Math.min(HAND_NAMES.length - 1 - HAND_NAMES.indexOf(rank([...own, ...board]).name), 2);
}

export function botBet(own: readonly string[], board: readonly string[], choices: Choices, pot: number): Bet {
  const { paid, stay, leastRaise, allIn } = choices;
  const worth = strength(own, board);
  if (leastRaise !== null && paid === 0 && Math.random() < [0.05, 0.25, 0.6][worth])
    return betTo(choices, Math.min(Math.max(leastRaise, stay + Math.round(pot / 2)), allIn))!;
  const dear = stay - paid > allIn * [0.03, 0.15, 1][worth];
  return dear && Math.random() < 0.8 ? { action: "fold" } : betTo(choices, stay)!;
}
