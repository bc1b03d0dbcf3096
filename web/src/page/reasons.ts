/**
 * What each finding means, for a reader who is no programmer. The numbers are those of spec/verifying.md.
 * The dealer writes the record, so a fault in a move is told as the dealer's, whoever the move is put down to.
 */
import { text as t, type Text } from "../games/text";
import { codeOf } from "../protocol/checks";
import type { RemarkCode, Report } from "../verifier/report";
import { BLIND_REASONS } from "./blind-reasons";

const shuffle = t(
  "The dealer's proof that the deck was whole does not hold. Cards may have been added, removed or changed.",
  "发牌方给出的“整副牌完整”证明不成立，牌可能被增减或调换过。",
);
const decryption = t(
  "The dealer's proof that these cards came from the locked deck does not hold.",
  "发牌方无法证明翻开的牌确实来自事先锁定的那副牌。",
);
const share = t(
  "The dealer accepted a share (one seat's part in decrypting a card) whose proof does not hold. It could make a card read as another.",
  "发牌方接受了一份证明不成立的解密份额，它可能让一张牌被读成另一张。",
);

const CHECKS: Record<number, Text> = {
  1: t(
    "The record names a different dealer key from the one you entered.",
    "记录里的发牌方公钥与你填写的不一致。",
  ),
  2: t(
    "The files disagree about the game, the players or the dealer.",
    "这些文件记载的玩法、玩家或发牌方互相矛盾。",
  ),
  3: t(
    "The dealer's signature does not fit this deal. The file may have been changed.",
    "这一局的签名对不上，文件可能被改动过。",
  ),
  4: t("A step of the deal happened out of order.", "这一局有步骤的先后顺序不对。"),
  5: t("The dealer locked a second deck in place of the first.", "发牌方锁定一副牌之后，又换了一副。"),
  6: t("A locked deck is not linked to what came before it.", "锁定的牌与之前的记录衔接不上。"),
  7: t(
    "The seats dealt in are not allowed, or changed during the deal.",
    "参与发牌的座位不合规则，或在中途被改动。",
  ),
  8: t(
    "The deal's starting conditions are not allowed, or changed during the deal.",
    "这一局的开局状态不合规则，或在中途被改动。",
  ),
  9: t(
    "The cards that were shuffled are not the ones that the rules call for.",
    "拿去洗的牌不是规则要求的那些牌。",
  ),
  10: t(
    "The dealer added randomness after it had closed the list of contributions.",
    "随机数名单封存之后，发牌方又加入了内容。",
  ),
  11: t(
    "The dealer took randomness twice from one seat, which lets it choose between results.",
    "发牌方收下了同一个座位的两份随机数，可以借此挑选结果。",
  ),
  12: t(
    "The list of contributions is out of order, or names a seat that was not dealt in or was already out.",
    "随机数名单顺序有误，或包含没有参加本局或已经出局的座位。",
  ),
  13: t(
    "The revealed random numbers do not match the list of contributors.",
    "公开的随机数与封存的名单对不上。",
  ),
  14: t(
    "The dealer used a random number that is not the one that was promised.",
    "发牌方采用的随机数，不是事先承诺的那一个。",
  ),
  15: t(
    "The dice, or another random choice, are not what the shared randomness gives.",
    "骰子点数等随机结果，与大家的随机数算出来的不一致。",
  ),
  16: t("The dealer recorded a move that the rules do not allow.", "发牌方记录了一步规则不允许的操作。"),
  17: t(
    "The dealer, which knew the cards, let a move stand that broke a rule about the hand.",
    "发牌方明知各家手牌，却放行了一步与手牌不符的违规操作。",
  ),
  18: t(
    "The dealer recorded a move with a card that the seat did not hold, or could not use.",
    "发牌方记录的一步操作，用到了该座位手里没有、或此时不能用的牌。",
  ),
  19: t(
    "The dealer showed the table a card that is not the one that the deck had there.",
    "发牌方亮在桌面上的牌，不是按牌序本该出现的那一张。",
  ),
  20: t(
    "Cards that were chosen face down were changed afterwards in the dealer's record.",
    "扣着选定的牌，事后在发牌方的记录里被换掉了。",
  ),
  21: t("A deal was dropped or restarted without saying so.", "有一局没有正常结束，被悄悄中断或重开了。"),
  22: t("The details in the record do not fit its own list of moves.", "记录里的牌张明细与出牌过程对不上。"),
  23: t(
    "The deck that was used is not the one locked before the deal.",
    "实际使用的牌不是开局前锁定的那一副。",
  ),
  24: t(
    "The record opens cards or positions that do not fit the deck.",
    "记录里翻开的牌或位置与这副牌对不上。",
  ),
  25: t("The encrypted deck or a proof is not written in a valid form.", "加密的牌或证明数据格式无效。"),
  26: t("The deck was encrypted with a key that hides nothing.", "加密这副牌的密钥无效，起不到保密作用。"),
  ...Object.fromEntries([27, 28, 29, 30, 31, 32, 33].map((check) => [check, shuffle])),
  34: decryption,
  35: decryption,
  36: t("The dealer signed two different accounts of the same deal.", "发牌方为同一局签署了两份不同的记录。"),
  37: t("This deal does not follow on from the one before it.", "这一局与上一局衔接不上。"),
  38: t(
    "The record does not say truthfully whether this deal replaces a cancelled one.",
    "记录没有如实说明这一局是不是作废后重发的。",
  ),
  39: t("This deal does not start from where the last one left off.", "这一局的开局状态与上一局的结果不符。"),
  40: t(
    "Your receipt holds something that the dealer did not sign. It may be damaged or edited.",
    "你的回执里有内容对不上发牌方的签名，回执可能已损坏或被改动。",
  ),
  41: t("The dealer locked two different decks for the same deal.", "发牌方为同一局锁定了两副不同的牌。"),
  42: t(
    "Your device was told two different things about the same step.",
    "同一个步骤，你的设备先后收到了两种不同的说法。",
  ),
  43: t(
    "The dealer's record differs from what your device saw during play.",
    "发牌方的记录与你的设备在比赛时看到的不一样。",
  ),
  44: t(
    "A message sent to your device does not fit the record of the match.",
    "你的设备收到的消息与比赛记录衔接不上。",
  ),
  45: t(
    "The dealer showed you cards other than those that the deck gave you.",
    "发牌方给你看的牌，不是按牌序本该发给你的牌。",
  ),
  46: t(
    "The dealer recorded a move as yours, but your device has no record of making it.",
    "发牌方把一步操作记在你名下，但你的设备没有做过这步操作的记录。",
  ),
  47: t("The dealer cancelled this deal before it ended.", "这一局还没打完就被发牌方作废了。"),
  48: t(
    "This deal came after a cancelled one, so the dealer had a second try.",
    "这一局是在作废一局之后发的，发牌方等于多了一次机会。",
  ),
  49: t(
    "A deal in an earlier match was left unfinished, so this may be a second try.",
    "之前的比赛里有一局没打完，这一局可能是重发的。",
  ),
  50: t(
    "A promised random number was never revealed. A player or the dealer may have held it back.",
    "有一份承诺过的随机数始终没有公开，可能是玩家或发牌方扣下了。",
  ),
  51: t(
    "The dealer left out the proof for a card that you or the table saw.",
    "有些你看到的牌或公开的牌，发牌方没有给出证明。",
  ),
  52: t(
    "This is the public record, which does not cover your own cards. Ask for your seat's bundle.",
    "这是公开版记录，不含你的手牌。请索取你所在座位的证明文件。",
  ),
  53: t(
    "No receipt was given, so nothing shows which cards you saw or that your randomness was used.",
    "没有提供回执，无法核对你看到的牌，也无法确认用上了你的随机数。",
  ),
  54: t("Your receipt does not cover the shuffling for this deal.", "你的回执没有完整记下这一局的洗牌过程。"),
  55: t(
    "An earlier deal is missing, unfinished or failed, so this one cannot be confirmed.",
    "前面有一局缺失、没打完或未通过，因此这一局无法确认。",
  ),
  56: t("Your own randomness did not go into this shuffle.", "这次洗牌没有用上你的随机数。"),
  57: t("You were not dealt into any of these deals.", "这些牌局你一局也没有参加。"),
  58: t("Your receipt stops before the end of this deal.", "你的回执没有记到这一局结束。"),
  59: t("Part of your receipt is missing.", "你的回执中间缺了一段。"),
  60: t("Your receipt has this deal, but the bundles do not.", "你的回执里有这一局，证明文件里却没有。"),
  61: t(
    "When this deal was shuffled, another of yours was open, and your receipt does not show its end. It is still being played, or the dealer dropped it.",
    "这一局洗牌时，你还有另一局没打完，回执里也没有它结束的记录。那一局可能还在进行，也可能被发牌方丢弃了。",
  ),
  62: t(
    "Another deal of yours was cancelled, so this one may be a second try.",
    "你的另一局被作废了，这一局可能是重发的。",
  ),
  63: t(
    "There is no bundle, and your receipt holds no deal.",
    "没有提供证明文件，你的回执里也没有任何一局。",
  ),
  64: t(
    "The dealer held back a move of yours until after a draw, so it could see the new cards before accepting it.",
    "发牌方把你的一步操作压到摸牌之后才记录，等于可以先看到新牌，再决定是否接受这步操作。",
  ),
  65: t(
    "The game carries the name of one that comes with fairdeal, but its definition is different.",
    "这个游戏用了 fairdeal 自带玩法的名称，玩法定义却不一样。",
  ),
  66: t(
    "This is not the game whose definition's hash you entered.",
    "这场比赛的玩法与你填写的玩法定义哈希值不符。",
  ),
  67: t(
    "The dealer's list of keys does not have exactly the seats that were to shuffle.",
    "发牌方列出的密钥，与应当参加洗牌的座位对不上。",
  ),
  68: t(
    "The dealer accepted a key whose proof does not hold. Such a key could cancel the others, and open every card.",
    "发牌方接受了一个证明不成立的密钥。这样的密钥可以抵消其他人的密钥，从而解开所有的牌。",
  ),
  69: t("The dealer passed over a seat's turn to shuffle.", "轮到某个座位洗牌时，发牌方跳过了它。"),
  70: t(
    "The dealer went on with the game while a share of a card was still missing.",
    "还有解密份额没有给出，发牌方就让牌局继续了。",
  ),
  71: t(
    "The dealer recorded a share that the rules do not call for.",
    "发牌方记录了规则并未要求的解密份额。",
  ),
  72: share,
  73: share,
  74: t(
    "The dealer recorded a move that does not say properly which cards it takes.",
    "发牌方记录的一步操作，没有正确写明用的是哪几张牌。",
  ),
  75: t(
    "The dealer tried to show a seat's hidden card without that seat's own move.",
    "发牌方试图不经本人操作，就亮出某个座位的暗牌。",
  ),
  76: t(
    "The dealer's record of who did not answer does not fit whom the deal was waiting for.",
    "发牌方记录的未响应名单，与当时正在等待的座位对不上。",
  ),
  77: t(
    "The dealer folded a seat for not answering, where the rules do not allow that.",
    "发牌方以未响应为由判某个座位弃牌，但规则此时不允许这样做。",
  ),
  78: t(
    "The dealer recorded a shuffle as yours, but your device did not make it.",
    "发牌方把一次洗牌记在你名下，但你的设备没有做过这次洗牌。",
  ),
  79: t(
    "Your device gave its share (its part in decrypting a card), and the record lacks it. The others may have seen that card.",
    "你的设备给出过一张牌的解密份额，记录里却没有。其他人可能已经看到了那张牌。",
  ),
};

const REMARKS: Record<RemarkCode, Text> = {
  "cards-exposed": t(
    "The bundle opens cards that should have stayed hidden from you.",
    "证明文件翻开了本不该让你看到的牌。",
  ),
  "hand-exposed": t(
    "The dealer revealed cards of a player who did not have to show them.",
    "有玩家本不必亮牌，发牌方却公开了其手牌。",
  ),
  "no-contributions": t(
    "No person's randomness went into a shuffle, so the dealer alone chose its order.",
    "有一次洗牌没有用上任何真人玩家的随机数，牌序完全由发牌方决定。",
  ),
  "folded-automatically": t(
    "You were folded or put out by a bot, a time-out or somebody else's move, and not by your own choice.",
    "你被弃牌或判出局了。这来自托管、超时或别人的操作，不是你自己的选择。",
  ),
  "other-deal-cut-short": t(
    "Another deal of yours, open when this one was shuffled, ended with you put out by no choice of yours, or without a move of yours.",
    "这一局洗牌时你还有另一局没打完，那一局你被自动弃牌或判出局，或者没有你的任何操作就结束了。",
  ),
  "unequal-hands": t(
    "This game deals some seats more cards than others.",
    "这个游戏发给各座位的牌数不一样。",
  ),
  "stages-undealt": t(
    "Only one seat was dealt in, and some of the game's stages were never turned up.",
    "这一局只有一个座位参加，游戏里有些阶段的牌始终没有翻开。",
  ),
  "no-winning-shape": t(
    "The dealer accepted a win with tiles that are not a winning hand.",
    "发牌方认可了一次和牌，但那手牌不成和牌牌型。",
  ),
  "no-pattern": t(
    "The dealer accepted cards that form no pattern, or do not beat the play before.",
    "发牌方放行了一手不成牌型、或压不过上一手的牌。",
  ),
  "optional-draw": t(
    "The table could choose whether, or how often, to make a draw, and so could affect which cards came.",
    "有的发牌步骤做不做、做几次由发牌方决定，它可以借此影响发出的牌。",
  ),
  "table-picks-seat": t(
    "The table could choose which seat a step was about, such as who gets cards or is put out.",
    "有的步骤针对哪个座位由发牌方决定，例如谁拿牌、谁出局。",
  ),
  "unguarded-end": t(
    "This game lets the table end a deal although no seat has moved.",
    "这个游戏允许发牌方在各座位都没有行动时就结束一局。",
  ),
  stalled: t(
    "The dealer recorded that a seat did not answer. That does not show who was at fault, since the dealer could have dropped its message.",
    "发牌方记录有座位未响应。这不能说明是谁的责任，因为也可能是发牌方丢掉了它的消息。",
  ),
  "play-decided-cards": t(
    "The play, and not the shuffle alone, decided who got some cards, as bidding decides who gets a kitty.",
    "有些牌归谁不只取决于洗牌，还取决于牌局的进程，例如叫分决定谁拿底牌。",
  ),
  "automatic-draws": t(
    "A bot or a time-out drew cards or rolled in a player's name.",
    "托管或超时后，系统替玩家摸了牌或掷了骰子。",
  ),
  "drawn-without-you": t(
    "Some cards were drawn after you were out, so your randomness had no part in choosing them.",
    "有些牌是在你出局之后抽出的，没有用上你的随机数。",
  ),
  "moves-not-logged": t(
    "Your device saved moves that are not in the dealer's record.",
    "你的设备保存了一些操作，发牌方的记录里却没有。",
  ),
  "automatic-moves": t(
    "A bot or a time-out made some moves for you.",
    "有些操作是托管或超时后系统替你做的。",
  ),
  "claim-unchecked": t(
    "A rule about hidden hands could not be checked, as those cards stayed face down.",
    "有些牌始终没有亮出，与这些牌有关的规则无法核对。",
  ),
  "came-late": t(
    "Your device caught up on part of this deal afterwards.",
    "这一局有部分消息是你的设备事后补收的。",
  ),
  "sat-out": t("You sat this deal out.", "你没有参加这一局。"),
  "called-off": t(
    "This deal was called off before anybody could know a card. It has no hand to prove.",
    "这一局在任何人能看到牌之前就取消了，没有需要证明的牌。",
  ),
};

/** Takes the place of a sentence about "a player" when that player is the reader. */
const ABOUT_YOU: Record<string, Text> = {
  "contribution-withheld": t(
    "Your random number was left out of the shuffle. It may have come too late, or the dealer held it back.",
    "你的随机数没有被用于洗牌，可能是送达太晚，也可能是被发牌方扣下了。",
  ),
  "hand-exposed": t(
    "The dealer revealed your cards, although you did not have to show them.",
    "你本不必亮牌，发牌方却公开了你的手牌。",
  ),
  "automatic-draws": t(
    "A bot or a time-out drew cards or rolled in your name.",
    "托管或超时后，系统替你摸了牌或掷了骰子。",
  ),
};

/** `yours` says that the finding concerns the reader's seat. */
export function reason(
  { check, code }: { check: number | null; code: string },
  yours = false,
  mode: Report["mode"] | null = "dealer",
): Text {
  const text =
    (mode === "blind" && BLIND_REASONS[check ?? code]) ||
    (yours && ABOUT_YOU[code]) ||
    (CHECKS[check ?? 0] ?? REMARKS[code as RemarkCode]);
  if (!text) throw new Error(`No message for ${code}`);
  return text;
}

/** What evidence with this code shows. Its reader is not the player, so nothing here says "you". */
export function reasonInEvidence(code: string, mode?: Report["mode"] | null): Text {
  if (code === "wrong-card" && mode !== "blind")
    return t(
      "The dealer showed a player cards other than those that the deck gave.",
      "发牌方给玩家看的牌，不是按牌序本该发的牌。",
    );
  const checks = Object.keys(CHECKS).map(Number);
  return reason({ check: checks.find((check) => codeOf(check) === code)!, code }, false, mode);
}
