/** What the site's proofs show, what they do not, and what a player can do about each finding. */
import { text, type Text } from "../games/text";
import type { Outcome } from "../typed/compare";
import { failure } from "./outcomes";
import type { Fault } from "./proofs/checking";
import type { Proof } from "./proofs/formats";

export const SHOWS = text(
  "With the commitment saved before you revealed your seed, that seed and the cards that you saw, it can show that the deck held each card once and was fixed in advance, that your seed went into its order, and that your cards are those at your positions.",
  "有了公开种子之前保存的承诺值、你的种子和你看到的牌，它可以证明牌堆不多不少且事先已定，你的种子参与了排序，且你的牌正是你的位置上的牌。",
);

const STEERING = text(
  "The commitment does not cover the players' seeds. The site sees them first, and could steer the deal by leaving one out or by choosing one for a seat of its own. Bots and people are not told apart.",
  "承诺值不涵盖玩家的种子。网站最先看到这些种子，可以靠漏掉某个种子，或替自己控制的座位挑选种子来操纵发牌。文件也不区分机器人和真人。",
);
const UNBOUND = text(
  "This format binds neither the game, nor the seats dealt in, nor the seats that withheld a seed. The site could rewrite them, and so change who holds which cards. The game is told from the positions opened: compare it and the seats with your table.",
  "此格式不锁定玩法、参与发牌的座位和未公开种子的座位。网站可以改写它们，从而改变谁拿到哪些牌。玩法是根据已公开的位置判断的：请把玩法和座位与你的牌桌核对。",
);
const LISTS = text(
  "The list of seed hashes is not bound either: entries can be removed from it, or added afterwards.",
  "种子哈希值的列表同样没有被锁定：其中的条目可以被删掉，也可以事后添加。",
);
const KNOWS = text(
  "The site holds the key, and knew every card during play.",
  "网站持有密钥，牌局中知道每一张牌。",
);
const UNCHECKED = text(
  "No proof covers which card an id is, who gets a position, the order in which you saw the cards, play, payouts or abandoned deals. The site chooses which cards the file opens.",
  "编号对应哪张牌、各位置发给谁、你看到牌的先后、出牌、结算和被放弃的牌局，都不在证明范围内。文件公开哪些牌由网站决定。",
);
const DISCARDS = text(
  "Nothing shows that a reshuffle's cards were the discard pile, or that the starting discard was the right one.",
  "无法证明重洗的牌就是弃牌堆，也无法证明开局翻出的正是该翻的那一张。",
);
const UNSIGNED = text(
  "The record is not signed, so nothing shows that it came from the site.",
  "记录没有签名，无法证明它出自该网站。",
);
const UNCONFIRMED = text(
  "fairdeal reads this format as the site's published code writes it. No file from the live site has confirmed that.",
  "fairdeal 按网站公开的代码所写的格式读取此文件，尚未用线上网站的文件确认过。",
);

export function limitsOf({ scheme, game }: Proof): Text[] {
  const [unbound, discards] = [
    scheme === "pf-shuffle-v2" ? UNBOUND : LISTS,
    game === "colorcards" ? [DISCARDS] : [],
  ];
  return [STEERING, unbound, KNOWS, UNCHECKED, ...discards, UNSIGNED, UNCONFIRMED];
}

export function faultInWords({ part, check, position }: Fault): Outcome {
  const { en, zh } =
    position === undefined
      ? text(check, check)
      : text(`${check}, position ${position}`, `${check}，位置 ${position}`);
  switch (part) {
    case "format":
      return failure(
        "format-rule-broken",
        `The file breaks a rule of its format (${en}).`,
        `文件违反了其格式的规则（${zh}）。`,
      );
    case "seed":
      return failure(
        "wrong-seed",
        "This seat's seed does not give the hash listed for it.",
        "该座位的种子算不出为它列出的哈希值。",
      );
    case "commitment":
      return failure(
        "deck-not-locked",
        "The file's deck does not give the file's own commitment.",
        "文件中的牌堆算不出文件自己的承诺值。",
      );
    case "shuffle":
      return failure(
        "wrong-shuffle-proof",
        `The proof that the deck holds each card once is wrong (${en}).`,
        `“牌堆中每张牌恰好一张”的证明不成立（${zh}）。`,
      );
    case "opening":
      return failure(
        "wrong-card",
        `An opened card is not proven to be where the listed seeds put it (${en}).`,
        `无法证明某张已公开的牌位于所列种子决定的位置上（${zh}）。`,
      );
  }
}

const AFTER_FAILURE = text(
  "Get the record again, and check that all you typed or copied is exact and from the same game. If it still fails, keep it and ask the site. The record is unsigned, so it cannot show who changed it.",
  "请重新获取记录，并确认输入或复制的内容准确且属于同一场比赛。若仍不通过，请保留记录并向网站询问。记录没有签名，无法证明是谁改动的。",
);
const ADVICE: Record<string, Text> = {
  "no-receipt": text(
    "Enter the commitment that you saved before you revealed your seed, one for each deck. One copied from this file shows nothing.",
    "请填写你在公开种子之前保存的承诺值，每副牌一个。从这份文件里复制的不能证明任何事。",
  ),
  "own-contribution-missing": text(
    "Enter the seed that you sent, one for each deck. If it was not used, no more can be shown for this deal; be wary if that happens often.",
    "请填写你提交的种子，每副牌一个。若它未被采用，这一局无法证明更多；经常如此就要当心。",
  ),
  "seed-at-other-seat": text(
    "Check your seat: the file counts seats from 0. If it is right, keep the file and ask the site.",
    "请检查你的座位：文件中的座位从 0 开始编号。若没有写错，请保留文件并向网站询问。",
  ),
  "seed-reused": text("Use a fresh seed for every deck.", "每副牌都要换一个新种子。"),
  "seed-withheld": text(
    "No more can be shown for this deal. A slow connection can cause it; be wary if it happens often.",
    "这一局无法证明更多。网络慢也会造成这种情况；经常如此就要当心。",
  ),
  "seeds-not-committed": text(
    "Save the commitment before you reveal a fresh seed, and compare seeds with players whom you trust.",
    "请先保存承诺值，再公开一个新种子，并与你信任的同桌玩家核对各自的种子。",
  ),
  "seat-not-given": text(
    "Check that it was your seat, or enter yours, counted from 0.",
    "请确认这就是你的座位，或填写你的座位（从 0 开始编号）。",
  ),
  "card-not-opened": text(
    "Check what you typed. Then download the file again after the hand, logged in as yourself.",
    "请检查输入的牌，然后在这手牌结束后，用你自己的账号登录并重新下载文件。",
  ),
  "no-seen-cards": text(
    'Type your whole hand as it was dealt, and then any public cards after "table:". With several decks, give each a line that starts with its number, as in "2: ...".',
    "请先输入发到手的全部起手牌，再把公共牌写在“桌面：”之后。有多副牌时，每副牌一行，以序号开头，例如“2：……”。",
  ),
  "board-not-seen": text(
    'Compare them with what you saw, or type them after "table:".',
    "请与你看到的牌核对，或把它们写在“桌面：”之后。",
  ),
  "tribute-not-recorded": text(
    "Type the hand as it was dealt: with the card that you gave, and without the one that you got. If there was no tribute, this card is wrong: keep the file and ask the site.",
    "请输入进贡、还贡之前的手牌：加上你给出的那张，去掉你收到的那张。如果这一局没有进贡，那么这张牌就是错的，请保留文件并向网站询问。",
  ),
  "draws-not-attributed": text(
    "Compare the order of the draws with what you remember.",
    "请把列出的摸牌顺序与你的记忆核对。",
  ),
  "layout-inferred": text(
    "Take the cards as fairdeal's reading of the file, and not as the site's word.",
    "列出的牌只是 fairdeal 对文件的解读，不是网站的说法。",
  ),
  "seen-not-as-inferred": text(
    "Check what you typed. If it is right, ask the site how it numbers and deals this game's cards.",
    "请检查输入的牌。若没有写错，请向网站询问此玩法的牌如何编号、如何发牌。",
  ),
  "layout-unknown": text(
    "Ask the site which card each id is and which positions were yours, and compare them yourself.",
    "请向网站询问各编号对应哪张牌、哪些位置属于你，然后自行核对。",
  ),
  "deck-missing": text(
    "Download the file of every deck of this game, and add them all.",
    "请下载这一局每副牌（包括每次重洗）的文件，并全部添加进来。",
  ),
  "discards-not-opened": text(
    "Download the earlier files again, after the game has ended.",
    "请在整局结束后重新下载之前各副牌的文件。",
  ),
};

export const adviceFor = ({ code, severity }: Outcome): Text | null =>
  ADVICE[code] ?? (severity === "failed" ? AFTER_FAILURE : null);
