/** A log's entries in words, and what was wrong with the one at fault. */
import type { Entry } from "../formats/messages";
import { faceName } from "../games/faces";
import type { Contrast, Game } from "../games/game";
import { aside, did, moveText, seatName } from "../games/moves";
import { joined, text, type Text } from "../games/text";
import type { Fault } from "../protocol/checks";

const COMMA = text(", ", "、");

const ROLLS = new Map([
  ["marked", text("the marked card", "明牌的位置")],
  ["bidder", text("the first bidder", "谁先叫分")],
  ["first", text("the first to play", "谁先出牌")],
  ["winds", text("the winds", "各家的门风")],
  ["banker", text("the banker", "庄家")],
  ["break", text("the break in the wall", "开门的位置")],
  ["direction", text("the direction of the exchange", "换三张的方向")],
]);

export const cardCount = (count: number): Text =>
  text(count === 1 ? "1 card" : `${count} cards`, `${count} 张牌`);

export const cardsOf = (entry: Entry): string[] =>
  "cards" in entry && entry.type !== "lock" ? entry.cards : [];

/** The entry need not be legal. Its cards are left to the caller. */
export function entryText(game: Game, entry: Entry, viewer: number | null): Text {
  const dealer = (en: string, zh: string) => did(null, viewer, text(en, zh));
  switch (entry.type) {
    case "header":
      return dealer("began the match", "开始比赛");
    case "lock":
      if (entry.deck === null && entry.cards?.length !== 0) {
        const { en, zh } = entry.cards ? cardCount(entry.cards.length) : text("the deck", "整副牌");
        return dealer(`asked the seats to shuffle ${en}`, `请各座位洗${entry.cards ? " " : ""}${zh}`);
      }
      if (entry.deck === null) return dealer("asked for fresh randomness", "要求提供新的随机数");
      return entry.cards
        ? dealer(
            `locked ${entry.cards.length} cards to be reshuffled`,
            `锁定了要重洗的 ${entry.cards.length} 张牌`,
          )
        : dealer("locked the deck", "锁定了整副牌");
    case "keys":
      return text("The seats each added a key", "各座位各自加入了密钥");
    case "shuffle":
      return did(entry.seat, viewer, text("shuffled", "洗牌"));
    case "shares": {
      const { en, zh } = cardCount(entry.slots.length);
      return did(entry.seat, viewer, text(`gave shares of ${en}`, `给出了 ${zh}的解密份额`));
    }
    case "stall": {
      const names = entry.seats.map((seat) => seatName(seat, viewer));
      const { en, zh } = joined(names, COMMA);
      const logged = dealer(`logged no answer from ${en}`, `记录${zh}未响应`);
      return entry.fold ? aside(logged, text("counted as a fold", "按弃牌处理")) : logged;
    }
    case "seal":
      return dealer("sealed the seats' commitments", "封存了各座位的承诺");
    case "reveals":
      return entry.reveals.length > 0
        ? text("The seats' randomness decided the cards", "各座位的随机数决定了牌")
        : text("The cards were decided with no seat's randomness", "牌已确定，没有任何座位的随机数参与");
    case "roll": {
      const own = game.titleOf?.("roll", entry.name) ?? text(entry.name, entry.name);
      const { en, zh } = (!game.titleOf && ROLLS.get(entry.name)) || text(`“${own.en}”`, `“${own.zh}”`);
      return dealer(`rolled for ${en}`, `随机决定${zh}`);
    }
    case "turn": {
      const { en, zh } = cardCount(entry.cards.length);
      return dealer(`turned up ${en}`, `翻开 ${zh}`);
    }
    case "move":
      return moveText(game, entry, viewer);
    case "control":
      return did(
        entry.seat,
        viewer,
        entry.bot ? text("had a bot take over", "由机器人托管") : text("took back control", "取消了托管"),
      );
    case "close":
      return dealer("closed the deal", "结束了本局");
    case "abort": {
      const aborted = dealer("aborted the deal", "中止了本局");
      return entry.reason ? aside(aborted, text(`“${entry.reason}”`, `“${entry.reason}”`)) : aborted;
    }
  }
}

/** A roll's values count from 1 here, as on dice. */
function listed({ sets }: Game, items: readonly (string | number)[]): Text {
  if (items.length === 0) return text("none", "无");
  const name = (item: string | number) =>
    typeof item === "string" ? faceName(sets, item) : text(`${item + 1}`, `${item + 1}`);
  return joined(items.map(name), COMMA);
}

function withCards(game: Game, entry: Entry, viewer: number | null): Text {
  const [words, cards] = [entryText(game, entry, viewer), cardsOf(entry)];
  return cards.length > 0 ? joined([words, listed(game, cards)], text(": ", "：")) : words;
}

function contrastText(game: Game, check: number, contrast: Contrast): Text {
  const [logged, due] = [listed(game, contrast.logged), listed(game, contrast.due)];
  if (check === 9)
    return text(
      `Too many: ${logged.en}. Missing: ${due.en}.`,
      `多出的牌：${logged.zh}。缺少的牌：${due.zh}。`,
    );
  if (check === 15)
    return text(
      `It logged ${logged.en}, but the randomness gives ${due.en}.`,
      `记录的结果是 ${logged.zh}，而随机数决定的是 ${due.zh}。`,
    );
  if (check === 18)
    return text(`Not among the cards that could be used: ${logged.en}.`, `不在可用的牌之中：${logged.zh}。`);
  if (check === 19)
    return text(
      `The log names ${logged.en}, but that card is ${due.en}.`,
      `记录里是${logged.zh}，而那张牌其实是${due.zh}。`,
    );
  return text(
    `You were shown ${logged.en}, but the deck had ${due.en} there.`,
    `你看到的是${logged.zh}，而洗好的牌里那个位置是${due.zh}。`,
  );
}

/** Says what the dealer logged at the step at fault, and what was due if that is known. */
export function faultText(game: Game, { check, at, contrast, detail }: Fault, viewer: number | null): Text {
  const step = withCards(game, at!.entry, viewer);
  const parts = [text(`${step.en}.`, `${step.zh}。`)];
  if (contrast && contrast.logged.join() !== contrast.due.join())
    parts.push(contrastText(game, check, contrast));
  else if (detail) parts.push(detail);
  else if (check === 46) parts.push(text("Your device saved no such move.", "你的设备没有保存过这个动作。"));
  else if (check === 78) parts.push(text("Your device made no such shuffle.", "你的设备没有做过这次洗牌。"));
  else if (check === 41 || check === 43) {
    const other = at!.exported && withCards(game, at!.exported, viewer);
    parts.push(
      other && other.en !== step.en
        ? text(
            `That is what your device saved. The bundle says: ${other.en}.`,
            `这是你的设备保存的内容。证明文件里却是：${other.zh}。`,
          )
        : text(
            "The bundle does not have this step as your device saved it.",
            "证明文件里的这一步与你的设备保存的不同。",
          ),
    );
  }
  return joined(parts, text(" ", ""));
}
