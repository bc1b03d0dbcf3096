"""What a report says of a blind table, where the usual words would be untrue or say too little."""

from fairdeal.core.checks import Check, Remark
from fairdeal.text import Text

BLIND_TABLE = Text("blind table", "盲发牌桌")
MODE_DETAIL = (
    Text("Mode", "发牌方式"),
    Text(
        "blind table, which means that the seats shuffle and hold the keys",
        "盲发牌桌，即由各座位洗牌并保管密钥",
    ),
)
PROMISE = Text(
    "The deck held the right cards, and nobody chose its order, since your own device shuffled it too. This "
    "was a blind table: the server and the other players, even together, could not decrypt your hidden "
    "cards, or any card before your device gave its share of it.",
    "牌堆完整无误；你自己的设备也洗过牌，所以没有人能挑选牌序。这是盲发牌桌：服务器和其他玩家即使联手，"
    "也解不开你的暗牌；在你的设备给出某张牌的解密份额之前，他们也解不开那张牌。",
)
NOTHING_DEALT = Text(
    "The deal was called off before anybody could know a card. Its record is in order, but there is no hand "
    "to prove.",
    "这一局在任何人有可能知道牌面之前就取消了。它的记录没有问题，但也没有可供证明的手牌。",
)
CALLED_OFF = Text("called off", "已取消")
LIMITS = (
    Text(
        "That nobody gained by a stall. Whoever gives the last share of a card sees it first, and can void "
        "the deal by keeping that share back.",
        "不能证明没有人靠不响应获利：最后给出某张牌解密份额的一方会先看到这张牌，扣下份额就能让这一局作废。",
    ),
    Text(
        "That the other players did not show each other their cards. Where every card is dealt or drawn, "
        "they know your hand between them.",
        "不能证明其他玩家没有互相通牌：如果所有的牌都发完或摸完了，他们合起来就能推算出你的手牌。",
    ),
    Text(
        "That nothing can be told from your moves. All can see whether a card that you play was just drawn, "
        "and the dealer sees a card that you try to play even if it refuses the move.",
        "不能证明你的操作没有透露信息：人人都能看出你打出的牌是不是刚摸到的；"
        "你想打出的牌，即使被发牌方拒绝，它也已经看到了。",
    ),
    Text(
        "That each card came at the right moment of the betting, or that your app kept your cards to itself. "
        "An app that the operator serves could send them home.",
        "不能证明每张牌都发在下注的正确时机，也不能证明你的客户端没有泄露你的牌："
        "运营方提供的客户端有可能把牌传回去。",
    ),
)

_SHUFFLE = Text(
    "The dealer accepted a shuffle with a wrong proof in {whose} name. It may have copied, dropped or marked "
    "a card.",
    "发牌方以{who}的名义接受了一次证明不成立的洗牌，其中可能有牌被复制、丢掉或做了记号。",
)

MESSAGES: dict[Check | Remark, Text] = {
    Check.LOCK_ONCE: Text("The dealer started the same shuffle twice.", "同一次洗牌，发牌方发起了两遍。"),
    Check.SEAL_ONE_EACH: Text(
        "The dealer sealed more than one commitment for {who}, which allows a choice among rolls.",
        "发牌方为{who}封存了多个承诺，可以借此挑选掷骰结果。",
    ),
    Check.HIDDEN_MOVE: Text(
        "The dealer logged a face-down move for {who} whose hash does not fit its positions.",
        "发牌方为{who}记下了一步暗牌操作，但其哈希值与所用牌的位置不符。",
    ),
    Check.EXPORT_FITS: Text(
        "The bundle has positions or proofs beside its log, which a blind table never does.",
        "证明文件在记录之外还带有位置或证明，盲发牌桌不应有这些内容。",
    ),
    Check.ENCODING: Text(
        "A key, deck, share or proof is not validly encoded.", "密钥、牌堆、解密份额或证明的编码无效。"
    ),
    Check.IDENTITY_KEY: Text(
        "A seat's key, or the sum of all the keys, is one that hides nothing.",
        "某个座位的密钥，或所有密钥之和，起不到加密作用。",
    ),
    **{check: _SHUFFLE for check in Check if check.code == "bad-shuffle-proof"},
    Check.NOTE: Text(
        "The dealer named cards to {who} privately, which it never does at a blind table.",
        "发牌方私下向{who}报了牌，而盲发牌桌的发牌方不应这样做。",
    ),
    Check.NOT_ABORTED: Text(
        "This deal was stopped after the shuffles and before its end. That is a way to be rid of a deal once "
        "some of its cards are known.",
        "本局在洗牌之后、结束之前被中止。有人可能在知道部分牌面之后，借中止来甩掉不想要的牌局。",
    ),
    Check.NOT_A_RETRY: Text(
        "This deal replaces one that was aborted, so the other seats may have had a second try.",
        "本局是上一局被中止后重发的，其他座位可能因此多了一次机会。",
    ),
    Check.ALL_REVEALED: Text(
        "The randomness that {who} committed to is missing from the rolls. The file cannot tell whether the "
        "device or the dealer dropped it.",
        "{who}承诺过的随机数没有参与掷骰。无法从文件判断是设备还是发牌方丢弃了它。",
    ),
    Check.HAS_RECEIPT: Text(
        "No receipt was given, so nothing shows that your own device held a key and shuffled. Without that, "
        "nothing is promised about the order or the secrecy of the cards, and your hidden cards cannot be "
        "read.",
        "没有提供回执，无法确认你自己的设备持有密钥并参与了洗牌。因此牌序是否公平、牌面是否保密都没有保证，"
        "也读不出你的暗牌。",
    ),
    Check.BATCH_SAVED: Text(
        "The receipt has no record of this shuffle or roll.", "回执中没有这次洗牌或掷骰的记录。"
    ),
    Check.CONTRIBUTED: Text(
        "Your device's key, or its randomness for a roll, was not used here. If it is the key, whoever holds "
        "the one in your seat's name could read your cards.",
        "这里没有用上你的设备的密钥，或它为掷骰提供的随机数。如果缺的是密钥，"
        "那么谁持有记在你座位名下的密钥，谁就能看你的牌。",
    ),
    Check.OTHERS_ENDED: Text(
        "During this deal, another of yours with this dealer was open. It is still being played, or was "
        "abandoned, so this one may be a second try.",
        "本局进行时，你与该发牌方还有别的牌局没有结束。那一局或仍在进行，或已被放弃，因此本局可能是重发的。",
    ),
    Remark.HAND_EXPOSED: Text(
        "The dealer made a show in {whose} name. At a blind table, that can only be of public cards.",
        "发牌方以{who}的名义亮了牌。在盲发牌桌上，这样亮出的只能是本已公开的牌。",
    ),
    Remark.NO_CONTRIBUTIONS: Text(
        "No player's randomness went into a roll, so the dealer could choose its result.",
        "没有任何玩家的随机数参与掷骰，发牌方可以任意挑选结果。",
    ),
    Remark.OTHER_DEAL_CUT_SHORT: Text(
        "Another deal of yours was open during this one, and ended with an automatic fold or with no move of "
        "yours. The others could have ended it that way for their cards.",
        "本局进行时你还有别的牌局没有结束，那一局后来以自动弃牌告终，或在你没有任何操作时就结束了。"
        "其他人有可能是看了自己的牌才这样结束它的。",
    ),
    Remark.OPTIONAL_DRAW: Text(
        "The table could choose whether, or how often, to do this: {moves}.",
        "以下操作做不做、做几次，由发牌方决定：{moves}。",
    ),
    Remark.TABLE_PICKS_SEAT: Text(
        "The table could choose which seat this is done to: {moves}.",
        "以下操作针对哪个座位，由发牌方决定：{moves}。",
    ),
    Remark.DRAWN_WITHOUT_YOU: Text(
        "After {who} {was} out, {count} card(s) came from a reshuffle that {whose} device had no part in."
        "{public}",
        "{who}出局后，有 {count} 张牌来自{who}的设备没有参与的重洗。{public}",
    ),
}
