/**
 * Compares the cards that a player saw with those that a proof opens.
 *
 * The site chooses what to open. So a card that is not found is wrong only if no closed position could hold it, and
 * cards agree only if they are found where they belong.
 */
import { without } from "../games/lists";
import { text, type Text } from "../games/text";
import { aboutCards, matches, type Outcome } from "../typed/compare";
import { readEntries, type Typed } from "../typed/entries";
import { alike } from "../typed/multiset";
import { ANY_SUIT, anySuit } from "../typed/names";
import type { ShuffledDeck } from "./deck";
import type { Layout } from "./layouts";
import { gap, outcome } from "./outcomes";

export function readSeen(
  entries: readonly string[],
  { basis, game, faces }: Layout,
  numbers: readonly number[],
): Map<number, Typed> {
  if (basis === "unknown") return new Map();
  const typed = readEntries(entries, game, numbers);
  if (faces[0].endsWith(ANY_SUIT))
    for (const [number, { own, table }] of typed)
      typed.set(number, { own: own.map(anySuit), table: table.map(anySuit) });
  return typed;
}

const isCertain = ({ basis, facesBasis }: Layout) => basis === "shown" && facesBasis === "shown";

/** A rank that was typed alone stands for the first opened card of that rank that is still free. */
function withSuits(typed: readonly string[], opened: readonly string[]): string[] {
  const free = without(opened, typed);
  return typed.map((face) => {
    const found = free.findIndex((card) => card !== face && anySuit(card) === face);
    return found < 0 ? face : free.splice(found, 1)[0];
  });
}

/** Whether the player typed a whole hand of the other game that this file could be. */
function fitsRival(deck: ShuffledDeck, seat: number, { own }: Typed): boolean {
  const [rival, size] = [
    deck.at(deck.layout.rival?.get(seat) ?? []),
    deck.layout.game.name === "holdem" ? 5 : 2,
  ];
  return rival.length >= size && alike(own.slice(0, size), rival.slice(0, size));
}

function mismatch(deck: ShuffledDeck, hand: readonly number[], typed: Typed): Outcome | null {
  const { game, board, draws, hands } = deck.layout;
  const own = without(typed.own, deck.at([...hand, ...board, ...draws]));
  const table = without(typed.table, deck.at(deck.positions));
  if (own.length + table.length === 0) return null;
  const about = (code: string, say: (names: Text) => Text, cards = [...own, ...table]) =>
    aboutCards(code, code === "seen-mismatch" ? "failed" : "incomplete", game, cards, say);
  if (!isCertain(deck.layout))
    return about("seen-not-as-inferred", ({ en, zh }) =>
      text(
        `These typed cards do not fit the inferred layout: ${en}. Either the deal or the inference is wrong.`,
        `你输入的这些牌与推断出的发牌方式不符：${zh}。可能是发牌有问题，也可能是推断有误。`,
      ),
    );

  const dealt = [...board, ...draws, ...[...hands.values()].flat()];
  const [allOpen, shown] = [deck.at(dealt).length === dealt.length, deck.at(board).length];
  const hasBoard = shown === board.length;
  const ownWrong = draws.length
    ? typed.own.length >= hand.length && typed.own.slice(0, hand.length).some((face) => own.includes(face))
    : hasBoard || typed.own.length <= hand.length + shown;
  const tableWrong = !draws.length && shown > 0 && (hasBoard || typed.table.length <= shown);
  if (game.name === "guandan" && own.length === 1 && !(table.length && allOpen)) {
    const say = ({ en, zh }: Text) =>
      text(
        `${en} was not dealt to you. You may have got it in the tribute, which the file does not record.`,
        `${zh} 不是发给你的牌。它可能是进贡或还贡时得到的，而文件不记录进贡。`,
      );
    return about("tribute-not-recorded", say, own);
  }
  if (allOpen || (own.length && ownWrong) || (table.length && tableWrong))
    return about("seen-mismatch", ({ en, zh }) =>
      text(
        `You typed cards that are neither among yours nor among the public ones: ${en}. Other seats' cards go after "table:".`,
        `你输入的这些牌，不在这副牌发给你的牌或公共牌之中：${zh}。其他座位的牌请写在“桌面：”之后。`,
      ),
    );
  return about("card-not-opened", ({ en, zh }) =>
    text(
      `The file does not open these typed cards where they belong, but it leaves positions closed: ${en}.`,
      `文件没有在相应位置公开你输入的这些牌，但还有一些位置未公开：${zh}。`,
    ),
  );
}

/** Every typed card is opened. Had the hand not to come first, one of it could pass for a public card. */
function* coverage(deck: ShuffledDeck, hand: readonly number[], typed: Typed): Generator<Outcome> {
  const [{ layout }, { own, table }] = [deck, typed];
  const [held, board] = [deck.at(hand), deck.at(layout.board)];
  const isLandlord = layout.takesBoard && alike(own, [...held, ...board]);
  if (!alike(own.slice(0, hand.length), held) && !isLandlord)
    yield gap(
      "no-seen-cards",
      `Your ${hand.length} cards have not all been compared with what you saw, apart from any others.`,
      `你的 ${hand.length} 张起手牌尚未全部单独与你看到的牌比对。`,
    );
  else if (own.length + table.length === 0)
    yield gap(
      "no-seen-cards",
      "No card of this deck has been compared with what you saw.",
      "这副牌中还没有任何一张与你看到的牌比对过。",
    );
  else if (layout.game.name === "holdem" && own.length === 5)
    yield gap(
      "no-seen-cards",
      "You typed five cards as your own, as in niu niu, but the file opens a hold'em deal.",
      "你像牛牛那样输入了五张自己的牌，但文件公开的是一手德州扑克。",
    );

  const further = [...without(own, held), ...table];
  const [common, unseen] = [without(further, deck.at(layout.draws)), without(board, further)];
  // With a public position closed, another seat's card could stand in for the one that lies there.
  const hasGap = deck.at(layout.board.slice(0, board.length)).length < board.length;
  if (hasGap || (board.length < layout.board.length && without(common, board).length))
    yield gap(
      "card-not-opened",
      "The file does not open every public card that was dealt or that you typed.",
      "已发出的或你输入的公共牌，文件没有全部公开。",
    );
  else if (unseen.length)
    yield aboutCards(
      "board-not-seen",
      common.length ? "incomplete" : "warning",
      layout.game,
      unseen,
      ({ en, zh }) =>
        text(
          `These public cards were not compared with what you saw: ${en}.`,
          `这些公共牌没有与你看到的牌比对：${zh}。`,
        ),
    );
  if (own.length + table.length) yield matches(layout.game, typed);
}

/** What the opened cards of a deck whose proofs hold show, and what they leave open. */
export function* againstSeen(
  deck: ShuffledDeck,
  seat: number | null,
  given: Typed = { own: [], table: [] },
): Generator<Outcome> {
  const { basis, game, board, draws, hands } = deck.layout;
  if (basis === "unknown")
    return yield gap(
      "layout-unknown",
      "The proofs hold, but fairdeal does not know who gets which position in this game. It shows the opened cards' ids, and cannot compare them with any that you saw.",
      "证明均成立，但 fairdeal 不知道此玩法中各位置发给谁。这里只列出已公开的牌的编号，无法与你看到的牌比对。",
    );
  if (!isCertain(deck.layout))
    yield outcome(
      "layout-inferred",
      "note",
      "Which card each id is, and who gets each position, are inferred from the site's rules for this game.",
      "编号对应哪张牌、各位置发给谁，是根据网站对此玩法的规则推断的。",
    );
  if (draws.length)
    yield outcome(
      "draws-not-attributed",
      "warning",
      "The file does not say who drew which card, so it cannot show that your draws were those due to you.",
      "文件没有说明哪张牌是谁摸的，因此无法证明你摸到的正是该你摸的牌。",
    );
  if (seat === null)
    return yield gap(
      "no-seen-cards",
      "No cards were compared, since your seat is not known. Say which seat was yours.",
      "不知道你的座位，因此没有比对任何牌。请填写你的座位。",
    );
  if (given.own.some((face) => face.endsWith(ANY_SUIT)) && !["doudizhu", "blackjack"].includes(game.name))
    yield gap(
      "no-seen-cards",
      "Suits count in this game, and you typed cards without them.",
      "此玩法中花色有用，而你输入的牌有的没有写花色。",
    );

  const hand = hands.get(seat) ?? [];
  const opened = deck.at(hand).length;
  if (opened < hand.length)
    return yield gap(
      "card-not-opened",
      `The file opens only ${opened} of your ${hand.length} cards.`,
      `你的 ${hand.length} 张牌中，文件只公开了 ${opened} 张。`,
    );
  const typed = {
    own: withSuits(given.own, deck.at([...hand, ...board, ...draws])),
    table: withSuits(given.table, deck.at([...new Set([...board, ...deck.positions])])),
  };
  const wrong = mismatch(deck, hand, typed);
  if (wrong === null) yield* coverage(deck, hand, typed);
  else if (!fitsRival(deck, seat, typed)) yield wrong;
  else
    yield gap(
      "seen-not-as-inferred",
      "This file does not say whether it dealt hold'em or niu niu. The cards that it opens suggest one, and those that you typed fit the other.",
      "此文件没有说明发的是德州扑克还是牛牛。它公开的牌像是其中一种，你输入的牌却符合另一种。",
    );
}
