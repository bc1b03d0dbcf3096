/** Baccarat, whose third cards follow from a table (spec/shoes.md). */
import { action, type Game, type Steps } from "../game";
import { isInteger, sum } from "../lists";
import { text } from "../text";
import { pips, shoeGame, type Shoe, type ShoeOptions, type Spot } from "./shoe";

const total = (faces: readonly string[]) => sum(faces.map(pips)) % 10;

function bankerDraws(banker: number, third: number): boolean {
  if (banker <= 3) return banker <= 2 || third !== 8;
  return banker <= 6 && isInteger(third, 2 * (banker - 3), 7);
}

export function dueMove(player: readonly string[], banker: readonly string[]): string {
  if (banker.length === 3 || total(player.slice(0, 2)) >= 8 || total(banker) >= 8) return "stand";
  if (player.length === 2 && total(player) <= 5) return "player-draws";
  const draws = player.length === 2 ? total(banker) <= 5 : bankerDraws(total(banker), total([player[2]]));
  return draws ? "banker-draws" : "stand";
}

function* playRound(shoe: Shoe): Steps {
  const { table } = shoe;
  const [player, banker] = (shoe.spots = ["player", "banker"].map((name): Spot => ({
    name,
    seat: null,
    faces: [],
  })));
  yield* shoe.draw([player, banker, player, banker]);
  for (;;) {
    const move = yield* table.offer(
      ["player-draws", "banker-draws", "stand"].map((name) => action(null, name)),
    );
    table.rule(
      move.action === dueMove(player.faces, banker.faces),
      "The house did not keep the rules for a third card.",
      "没有按补牌规则发第三张牌。",
    );
    if (move.action === "stand") break;
    yield* shoe.draw([move.action === "player-draws" ? player : banker]);
  }
  shoe.fact(text(`Player: ${total(player.faces)}`, `闲家：${total(player.faces)} 点`), player);
  shoe.fact(text(`Banker: ${total(banker.faces)}`, `庄家：${total(banker.faces)} 点`), banker);
}

export const baccarat = (options: ShoeOptions): Game =>
  shoeGame(
    {
      name: "baccarat",
      title: text("Baccarat", "百家乐"),
      notChecked: text(
        "What was bet on, the sizes of bets, and payouts are not checked.",
        "不验证下注对象、下注金额和赔付。",
      ),
      seats: { least: 1, most: 10 },
    },
    options,
    { betArgs: ["on", "amount"], needsBet: false, play: playRound },
  );
