/** What the page says about a blind room. Its promises come from the device's view of the signed log alone. */
import type { DealView } from "../../src/player";
import type { RoomView } from "../api";
import { byId, element, fill, quoted, type Child } from "./dom";
import { tableCode } from "./tally";
import { nameOf, say } from "./words";

type Blind = NonNullable<DealView["blind"]>;

function namesAt({ players }: RoomView, seats: readonly number[]): Child[] {
  const named = players.filter(({ seat }) => seat !== null && seats.includes(seat));
  return named.flatMap((player, at) => [
    at > 0 && say(", ", "、"),
    quoted(nameOf(player)),
    player.you && say(" (you)", "（你）"),
  ]);
}

export function sayWaiting(room: RoomView, { step, seats }: NonNullable<Blind["waitingFor"]>): Child[] {
  const [before, after] = {
    keys: [say("Waiting for keys from ", "等待 "), say("…", " 的密钥……")],
    shuffle: [say("Waiting for ", "等待 "), say(" to shuffle…", " 洗牌……")],
    shares: [say("Waiting for shares from ", "等待 "), say("…", " 的解密份额……")],
  }[step];
  return [before, ...namesAt(room, seats), after];
}

/** Why a hand ended as it did, if devices did not answer. */
export function saySilence(room: RoomView): Child[] {
  const { silent, phase } = room.hand!;
  const outcome =
    phase === "called-off"
      ? say(
          "The hand was called off before anybody saw a card. The next is dealt without them.",
          "这一局已取消，没有人看到牌。下一局不给未响应的玩家发牌。",
        )
      : phase === "void"
        ? say("The hand could not go on, so all bets went back.", "这一局无法继续，下注已全部退回。")
        : say("That counts as a fold. ", "按弃牌处理。");
  return [say("No answer in time from ", ""), ...namesAt(room, silent), say(". ", " 未响应。"), outcome];
}

/** `view` is the device's of the latest hand, if it has got that far. */
export function drawBlind(room: RoomView, blindRoom: boolean, view?: DealView): void {
  const blind = view?.blind;
  const out = room.players.some(({ you, folded }) => you && folded);
  const line = (...children: Child[]) => element("p", {}, ...children);
  byId("blind").hidden = !blindRoom && !blind;
  byId("blind").className = blind ? "checked" : "";
  byId("other-room").setAttribute("href", blindRoom ? "#" : "#blind");
  fill(
    "other-room",
    blindRoom
      ? say("Go to an ordinary room", "去普通房间")
      : say(
          "Open a blind room, where the server cannot see your cards",
          "开一个盲发牌房间，服务器看不到你的牌",
        ),
  );
  if (!blind)
    return fill(
      "blind",
      line(
        say(
          "This room is meant to be blind: the players' devices shuffle, and not the server. Your device checks that, and plays no other kind of hand here.",
          "这个房间应当是盲发牌桌：洗牌的是各位玩家的设备，而不是服务器。你的设备会核对这一点，不符就不参与。",
        ),
      ),
    );
  fill(
    "blind",
    line(
      element(
        "b",
        {},
        say("Blind table: the server cannot see your cards.", "盲发牌桌：服务器看不到你的牌。"),
      ),
    ),
    !!blind.tableCode &&
      line(
        ...tableCode(blind.tableCode),
        say(". Your friends should see the same.", "。朋友看到的应当一样。"),
      ),
    !view.ended &&
      !blind.mayLeave &&
      line(say("Keep this page open: the others need your device.", "请不要关闭本页：其他人需要你的设备。")),
    !view.ended && blind.mayLeave && out && line(say("You may leave now.", "你现在可以离开了。")),
    line(
      say(
        "This page comes from that server. A dishonest copy of it could send your cards there.",
        "本页面由该服务器提供。如果页面被做了手脚，它仍可能把你的牌发给服务器。",
      ),
    ),
  );
}
