/** Draws the players, the pot and the cards, and says how the hand stands. */
import { cardRow } from "../../src/page/cards";
import type { PlayerView, RoomView } from "../api";
import { saySilence, sayWaiting } from "./blind";
import { element, fill, quoted, type Child } from "./dom";
import type { Cards } from "./seat";
import { language, nameOf, say, sayAward, sayBet } from "./words";

const row = (cards: (string | null)[]) => cardRow(["standard"], cards, language);

function doing({ seat, away, folded, last, refilled }: PlayerView, { hand }: RoomView): string {
  if (away) return say("Away", "已离开");
  if (hand && seat === null) return say("In from the next hand", "下一局入座");
  if (folded) return sayBet({ action: "fold" });
  if (last) return sayBet(last);
  return refilled ? say("Got more chips", "已补充筹码") : "";
}

function drawPlayer(player: PlayerView, room: RoomView, cards?: Cards): HTMLElement {
  const { seat, you, folded, chips } = player;
  const { hand } = room;
  const undealt = hand?.phase === "shuffling" || hand?.phase === "called-off";
  const hidden = seat === null || folded || undealt ? [] : [null, null];
  const faces = (you && cards?.view.hand.length ? cards.view.hand : cards?.shown.get(seat)) ?? hidden;
  const won = hand?.awards.some((award) => award.seat === seat && award.pot !== "returned");
  const classes = ["player", folded && "folded", hand?.asked?.seat === seat && "asked", won && "winner"];
  const button = { class: "button", role: "img", "aria-label": say("has the button", "庄位") };
  return element(
    "div",
    { class: classes.filter(Boolean).join(" "), ...(you && { id: "mine" }) },
    element(
      "p",
      { class: "who" },
      element("b", {}, quoted(nameOf(player))),
      you && say(" (you)", "（你）"),
      hand?.button === seat && [" ", element("span", button, say("D", "庄"))],
    ),
    element("p", { class: "chips" }, say(`${chips} chips`, `筹码 ${chips}`)),
    row(faces),
    element("p", { class: "doing" }, doing(player, room)),
  );
}

export function drawFelt(room: RoomView, cards?: Cards): void {
  const { players, hand, blinds } = room;
  const mine = players.findIndex(({ you }) => you);
  const others = [...players.slice(mine + 1), ...players.slice(0, mine)];
  const [pot, stakes] = [hand?.pot ?? 0, `${blinds.small}/${blinds.big}`];
  fill(
    "felt",
    element(
      "div",
      { id: "others" },
      others.map((player) => drawPlayer(player, room, cards)),
    ),
    element(
      "div",
      { id: "board", role: "group", "aria-label": say("The board", "公共牌") },
      element("p", {}, say(`Pot ${pot} · Blinds ${stakes}`, `底池 ${pot} · 盲注 ${stakes}`)),
      row(cards?.board ?? []),
    ),
    drawPlayer(players[mine], room, cards),
  );
}

/** `mayMove` is false on the player's own turn for as long as the device has not seen what led to it. */
export function status(room: RoomView, mayMove: boolean, cards?: Cards): Child[] {
  const { players, hand } = room;
  if (!hand) return [say("Ready to deal.", "可以发牌了。")];
  const at = (seat: number) => players.find((player) => player.seat === seat)!;
  const silence = hand.silent.length > 0 ? saySilence(room) : [];
  if (silence.length > 0 && (hand.phase === "void" || hand.phase === "called-off")) return silence;
  if (hand.phase === "void")
    return [
      say(
        "The dealer could not finish that hand. All bets went back.",
        "发牌方没能完成这一局，下注已全部退回。",
      ),
    ];
  if (hand.phase === "over")
    return silence.concat(
      hand.awards.flatMap((award) => {
        const winner = at(award.seat);
        return [winner.you ? say("You", "你") : quoted(nameOf(winner)), sayAward(award, winner.you)];
      }),
    );
  const waitingFor = cards?.view.blind?.waitingFor;
  if (waitingFor) return sayWaiting(room, waitingFor);
  if (hand.phase === "shuffling")
    return [say("The players' devices are shuffling…", "各位玩家的设备正在洗牌……")];
  if (!hand.asked) return [say("Playing…", "进行中……")];
  const asked = at(hand.asked.seat);
  if (!hand.asked.choices)
    return [say("Waiting for ", "等待 "), quoted(nameOf(asked)), say(" to show…", " 亮牌……")];
  if (!asked.you) return [say("Waiting for ", "等待 "), quoted(nameOf(asked)), say("…", "……")];
  return [mayMove ? say("Your turn.", "轮到你了。") : say("Waiting for the dealer…", "正在等待发牌方……")];
}
