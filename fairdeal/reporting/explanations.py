"""What each check says when it does not hold, and each remark, in words for a player.

A finding's seat is `{who}` or `{whose}`, which become "you" and "your" for the reader's own. It only
says whom a finding concerns, so a failure's words name the dealer as the one who acted.
"""

import re
from collections import Counter

from fairdeal.core.checks import Check, Fault, Observation, Remark
from fairdeal.core.messages import Mode
from fairdeal.games.base import Game
from fairdeal.reporting import blind_words
from fairdeal.reporting.definitions.summary import is_defined, is_own
from fairdeal.reporting.phrases import card_names, quoted
from fairdeal.text import Text, plain, printable

_SHUFFLE = Text(
    "The shuffle proof is wrong: the locked deck may not have held exactly the game's cards.",
    "洗牌证明不成立：锁定的牌堆可能不是一副完整无误的牌。",
)
_DECRYPTION = Text(
    "A decryption proof is wrong: the file claims a card that is not the one at that position.",
    "解密证明不成立：文件声称的某张牌并不是该位置上的牌。",
)
_SHARE = Text(
    "The dealer accepted a share with a wrong proof in {whose} name. It could make a card read as another.",
    "发牌方以{who}的名义接受了一个证明不成立的解密份额，它可能让一张牌被读成另一张。",
)

_MESSAGES: dict[Check, Text] = {
    Check.PINNED_KEY: Text(
        "The file was made with another key than the dealer key that you gave.",
        "该文件所用的密钥与你指定的发牌方公钥不同。",
    ),
    Check.SAME_HEADER: Text(
        "The files are of one match, but disagree on its dealer key, rules or seats.",
        "这些文件属于同一场比赛，但发牌方公钥、规则或座位不一致。",
    ),
    Check.DEAL_SIGNATURE: Text(
        "The dealer's signature does not match this deal: the file was changed or damaged.",
        "发牌方的签名与本局内容不符：文件被改动过或已损坏。",
    ),
    Check.ENTRY_ORDER: Text(
        "The log has an entry where the protocol does not allow it.", "记录中出现了协议不允许的条目。"
    ),
    Check.LOCK_ONCE: Text(
        "The dealer locked a second deck where one was already locked.",
        "牌堆已经锁定，发牌方却又锁定了一次。",
    ),
    Check.LOCK_LINKS: Text(
        "A lock does not belong at its place in this match's log.", "锁定记录与它在本场比赛中的位置不符。"
    ),
    Check.LOCK_SEATS: Text(
        "The dealt seats are not ones that this table and game allow.",
        "参与发牌的座位不符合本桌或本游戏的规定。",
    ),
    Check.LOCK_STATE: Text(
        "The deal starts from a state that the game does not allow.", "本局的起始状态不符合游戏规则。"
    ),
    Check.LOCK_CARDS: Text(
        "The cards locked for the shuffle are not the ones that the rules call for.",
        "锁定用于洗牌的牌与规则要求的牌不一致。",
    ),
    Check.SEAL_ONCE: Text(
        "The commitments were listed again after the seal, so one could be added late.",
        "封存之后又重新列出了承诺，可能有承诺是事后加入的。",
    ),
    Check.SEAL_ONE_EACH: Text(
        "The dealer sealed more than one commitment for {who}, which allows a choice among deals.",
        "发牌方为{who}封存了多个承诺，可以借此挑选发牌结果。",
    ),
    Check.SEAL_SEATS: Text(
        "The seal lists a seat that was not dealt or is out, or lists seats out of order.",
        "封存记录中有未参与本局或已出局的座位，或座位顺序不对。",
    ),
    Check.REVEAL_SEATS: Text(
        "Randomness was revealed twice, out of order, or for a seat that had not committed.",
        "随机数被重复公开、顺序不对，或来自没有做过承诺的座位。",
    ),
    Check.REVEAL_VALUE: Text(
        "The dealer logged randomness for {who} that does not match {whose} commitment.",
        "发牌方为{who}记下的随机数与当初的承诺不符。",
    ),
    Check.ROLL: Text(
        "A roll, such as the dice, is not the one that the players' randomness gives.",
        "掷骰等随机结果与玩家随机数算出的结果不同。",
    ),
    Check.RULE: Text(
        "The dealer logged a move that breaks the game's rules.", "发牌方记下了一步违反游戏规则的操作。"
    ),
    Check.CLAIM: Text(
        "The dealer let a rule be broken, as {whose} cards show.",
        "从{who}的手牌可以看出，发牌方放行了违规操作。",
    ),
    Check.CARD_HELD: Text(
        "The dealer logged a move for {who} with a card that the rules had not put in that hand.",
        "发牌方为{who}记下的一步操作，用到了按规则并不在这手牌里的牌。",
    ),
    Check.PUBLIC_FACE: Text(
        "A card shown to the table is not the card at its position.", "桌面上亮出的某张牌并不是该位置上的牌。"
    ),
    Check.HIDDEN_MOVE: Text(
        "The dealer changed the hidden cards that {who} set aside, after the move was logged.",
        "{who}暗中选出的牌，在记录之后被发牌方更换了。",
    ),
    Check.DEAL_ENDED: Text(
        "The deal was neither closed nor aborted, which could hide a restart.",
        "本局既没有结束也没有中止的记录，可能隐瞒了重新发牌。",
    ),
    Check.EXPORT_FITS: Text(
        "The positions or proofs in the bundle do not fit the deal's log.",
        "证明文件中的位置或证明与本局记录对不上。",
    ),
    Check.DECK_HASH: Text(
        "The deck in the bundle is not the deck that was locked.", "证明文件中的牌堆不是当初锁定的那一副。"
    ),
    Check.OPENING_FORM: Text(
        "The bundle opens a position or a card that the deck does not have, or opens one twice.",
        "证明文件打开了牌堆中不存在的位置或牌，或重复打开了同一位置。",
    ),
    Check.ENCODING: Text("A key, deck or proof is not validly encoded.", "密钥、牌堆或证明的编码无效。"),
    Check.IDENTITY_KEY: Text("The deck's key is one that hides nothing.", "牌堆使用的密钥起不到加密作用。"),
    **{check: _SHUFFLE for check in Check if check.code == "bad-shuffle-proof"},
    Check.DECRYPTION_1: _DECRYPTION,
    Check.DECRYPTION_2: _DECRYPTION,
    Check.SAME_DEAL: Text(
        "The dealer signed two different logs for this deal.", "发牌方为本局签署了两份不同的记录。"
    ),
    Check.FOLLOWS: Text(
        "This deal does not follow on from the one before: part of the log is missing or changed.",
        "本局与上一局接不上：部分记录缺失或被改动。",
    ),
    Check.RETRY_MARKED: Text(
        "The lock misstates whether the deal before it was aborted.", "锁定记录没有如实说明上一局是否被中止。"
    ),
    Check.STATE_CARRIED: Text(
        "The deal does not start from the state in which the last one ended.",
        "本局的起始状态与上一局结束时的状态不同。",
    ),
    Check.RECEIPT_SIGNATURE: Text(
        "The dealer's signature does not match a line of the receipt: it was changed or damaged.",
        "回执中有一行与发牌方的签名不符：回执被改动过或已损坏。",
    ),
    Check.SAME_LOCK: Text(
        "The dealer signed two different locks for one shuffle.",
        "发牌方为同一次洗牌签署了两个不同的锁定记录。",
    ),
    Check.SAME_UPDATE: Text(
        "The dealer sent {who} two different versions of one entry.",
        "发牌方向{who}发送了同一条记录的两个不同版本。",
    ),
    Check.SAME_LOG: Text(
        "The log in the bundle differs from the one that {who} saw during play.",
        "证明文件中的记录与{who}在牌局中看到的不同。",
    ),
    Check.UPDATE_HEAD: Text(
        "An update that the dealer sent {who} does not follow from the ones before it.",
        "{who}收到的某条消息与之前的消息接不上。",
    ),
    Check.NOTE: Text(
        "The dealer showed {who} a card that is not the one at its position.",
        "发牌方给{who}看的某张牌，并不是该位置上的牌。",
    ),
    Check.OWN_MOVE: Text(
        "The log has a move as {whose} own, which {whose} device did not send for that turn.",
        "记录中有一步被记作{who}本人的操作，但{who}的设备在那一轮并未发出过。",
    ),
    Check.NOT_ABORTED: Text(
        "The dealer stopped this deal before its end. A dealer can abort deals that it does not like.",
        "发牌方在本局结束前将其中止。发牌方可能借中止来放弃不想要的牌局。",
    ),
    Check.NOT_A_RETRY: Text(
        "This deal replaces one that was aborted, so the dealer had a second try.",
        "本局是上一局被中止后重发的，发牌方因此多了一次机会。",
    ),
    Check.NOT_RESTARTED: Text(
        "Your last deal with this dealer was aborted or never ended, so this one may be a second try.",
        "你与该发牌方的上一局被中止或没有结束，本局可能是重发的。",
    ),
    Check.ALL_REVEALED: Text(
        "The randomness that {who} committed to is missing from the {shuffle}. "
        "The file cannot tell whether the device or the dealer dropped it.",
        "{who}承诺过的随机数没有参与{shuffle}。无法从文件判断是设备还是发牌方丢弃了它。",
    ),
    Check.ALL_OPENED: Text(
        "The bundle has no proof for a card that was shown.", "有一张亮出过的牌在证明文件中没有证明。"
    ),
    Check.OWN_BUNDLE: Text(
        "This is the public bundle, which does not prove {whose} cards.",
        "这是公开版证明文件，其中没有{who}手牌的证明。",
    ),
    Check.HAS_RECEIPT: Text(
        "No receipt was given, so nothing shows that the deck was locked before your randomness was known.",
        "没有提供回执，无法确认牌堆是在你的随机数公开之前锁定的。",
    ),
    Check.BATCH_SAVED: Text(
        "The receipt has no record of this {shuffle}.", "回执中没有这次{shuffle}的记录。"
    ),
    Check.STATE_KNOWN: Text(
        "What this deal carries over from earlier deals could not be confirmed.",
        "无法确认本局从之前各局继承的状态。",
    ),
    Check.CONTRIBUTED: Text(
        "{whose} randomness is not in this {shuffle}: the device was offline or late, or was left out.",
        "{who}的随机数没有参与这次{shuffle}：可能当时离线或超时，也可能被发牌方略去。",
    ),
    Check.TOOK_PART: Text(
        "{who} {was} dealt into none of this match's deals.", "{who}没有参与本场比赛的任何一局。"
    ),
    Check.ALL_SAVED: Text(
        "The receipt stops before the end of this deal, so not all that you saw could be compared.",
        "回执在本局结束前就中断了，无法核对你看到的全部内容。",
    ),
    Check.NO_GAP: Text(
        "Lines are missing from the middle of the receipt, so the rest of it could not be used.",
        "回执中间缺了若干行，其后的内容无法使用。",
    ),
    Check.EXPORTED: Text(
        "This deal took place, but is not in the bundle.", "这一局确实进行过，但证明文件中没有它。"
    ),
    Check.OTHERS_ENDED: Text(
        "When this deal began, another of yours with this dealer was open. It is still being played, or was "
        "abandoned, so this one may be a second try.",
        "本局开始时，你与该发牌方还有别的牌局没有结束。那一局或仍在进行，或已被放弃，因此本局可能是重发的。",
    ),
    Check.OTHERS_NOT_ABORTED: Text(
        "Another deal of yours with this dealer was aborted, so this one may be a second try.",
        "你与该发牌方的另一局被中止了，因此本局可能是重发的。",
    ),
    Check.SOMETHING_DEALT: Text(
        "The receipt holds no deal, and the match has no bundle.",
        "回执中没有任何牌局，这场比赛也没有证明文件。",
    ),
    Check.NOT_RUN_AHEAD: Text(
        "One of {whose} moves was logged after a draw that it was made before. The dealer could see the new "
        "cards before it decided to take that move.",
        "{who}的一步操作是在某次摸牌之前做出的，却被记在了它之后。"
        "发牌方可以先看到新牌，再决定是否接受这步操作。",
    ),
    Check.SHIPPED_CONTENT: Text(
        "The match has the name of a game that comes with fairdeal, but its definition has been changed.",
        "这场比赛使用了 fairdeal 自带玩法的名称，但其定义已被改动。",
    ),
    Check.KEY_SEATS: Text(
        "The dealer's list of keys does not have exactly one for each seat in the deal.",
        "发牌方列出的密钥与本局的座位对不上：每个座位应恰好有一个。",
    ),
    Check.KEY_PROOF: Text(
        "The dealer accepted a key with a wrong proof in {whose} name. Such a key could cancel the others, "
        "and lay the deck open.",
        "发牌方以{who}的名义接受了一个证明不成立的密钥。这样的密钥可能抵消其他人的密钥，使整副牌暴露。",
    ),
    Check.SHUFFLER: Text(
        "The dealer went on without {whose} shuffle, which was due.",
        "本该轮到{who}洗牌，发牌方却跳过了这一步。",
    ),
    Check.SHARES_FIRST: Text(
        "The dealer went on while a card still lacked a seat's share, so that only some could read it.",
        "有一张牌还缺某个座位的解密份额，只有部分人能读到它，发牌方却继续了牌局。",
    ),
    Check.SHARE_SLOTS: Text(
        "The dealer logged shares in {whose} name for cards that the rules did not call for.",
        "发牌方以{who}的名义记入了规则并未要求的解密份额。",
    ),
    Check.SHARE_1: _SHARE,
    Check.SHARE_2: _SHARE,
    Check.CHOICE: Text(
        "The dealer logged a move in {whose} name that does not say properly where its cards lay.",
        "发牌方以{who}的名义记入的操作没有正确注明所用牌的位置。",
    ),
    Check.OWN_SHOW: Text(
        "The dealer tried to show {whose} hidden cards by a move that was not {whose} own.",
        "发牌方企图用并非{who}本人做出的操作亮出{who}的暗牌。",
    ),
    Check.STALL_SEATS: Text(
        "The dealer named a seat as silent although nothing was awaited from it.",
        "发牌方把某个座位记为未响应，但当时并没有在等它。",
    ),
    Check.STALL_FOLD: Text(
        "The dealer folded a silent seat where the rules call for the deal to be voided.",
        "按规则本局应当作废，发牌方却让未响应的座位弃牌。",
    ),
    Check.OWN_SHUFFLE: Text(
        "The dealer logged a shuffle in your name that your device did not make.",
        "发牌方以你的名义记入了一次并非由你的设备完成的洗牌。",
    ),
    Check.SHARES_LOGGED: Text(
        "Your device sent its share of a card, but the log does not have it. The others may have read that "
        "card without the log saying so.",
        "你的设备发出了某张牌的解密份额，但记录中没有它。其他人可能在记录之外读到了那张牌。",
    ),
    Check.PINNED_GAME: Text(
        "The match was not dealt by the definition whose hash you gave.",
        "这场比赛所用的玩法定义与你指定的哈希值不符。",
    ),
}

_REMARKS: dict[Remark, Text] = {
    Remark.CARDS_EXPOSED: Text(
        "The bundle opens {count} card(s) that its reader was not entitled to see.",
        "证明文件公开了 {count} 张其持有者无权看到的牌。",
    ),
    Remark.HAND_EXPOSED: Text(
        "{whose} hidden cards were exposed outside a showdown, and not by {whose} own move.",
        "{who}的暗牌在摊牌之外被公开了，而且不是本人亮出的。",
    ),
    Remark.NO_CONTRIBUTIONS: Text(
        "No player's randomness went into this {shuffle}, so the dealer could choose the cards.",
        "没有任何玩家的随机数参与这次{shuffle}，发牌方可以任意挑选牌面。",
    ),
    Remark.FOLDED_AUTOMATICALLY: Text(
        "The dealer folded {who} automatically. That may be a time-out, but it also rids the dealer of "
        "a deal that it does not like.",
        "发牌方自动替{who}弃了牌。这可能是超时，但发牌方也能借此甩掉不想要的牌局。",
    ),
    Remark.OTHER_DEAL_CUT_SHORT: Text(
        "Another deal of yours was open when this one began, and ended with an automatic fold or with no "
        "move of yours. The dealer could have ended it that way for its cards.",
        "本局开始时你还有别的牌局没有结束，那一局后来以自动弃牌告终，或在你没有任何操作时就结束了。"
        "发牌方有可能是看了牌才这样结束它的。",
    ),
    Remark.UNEQUAL_HANDS: Text(
        "This game, as the operator defined it, deals the seats different numbers of cards.",
        "按运营方的定义，这个玩法发给各座位的牌数不一样。",
    ),
    Remark.STAGES_UNDEALT: Text(
        "The deal ended with cards left to turn up, since a game with one seat never turns them.",
        "本局结束时还有应翻的牌没有翻开：只有一个座位的玩法不会翻开它们。",
    ),
    Remark.NO_WINNING_SHAPE: Text(
        "The dealer let {who} win with tiles that are no winning shape. A false win ends a deal early, "
        "for a new one.",
        "发牌方让{who}用不成胡牌牌型的牌胡了牌。诈胡可以提前结束一局，从而换来重新发牌。",
    ),
    Remark.NO_PATTERN: Text(
        "The dealer let {who} make a play that is no pattern, or does not beat the one before. Such plays "
        "can end a deal early, for a new one.",
        "发牌方放行了{who}的一手牌，它不成牌型，或压不过上一手。这样出牌可以提前结束一局，从而换来重新发牌。",
    ),
    Remark.OPTIONAL_DRAW: Text(
        "The table could choose whether, or how often, to do this, while it knew the hands: {moves}.",
        "以下操作做不做、做几次，由已知各家手牌的发牌方决定：{moves}。",
    ),
    Remark.TABLE_PICKS_SEAT: Text(
        "The table could choose which seat this is done to, with the cards known to it: {moves}.",
        "以下操作针对哪个座位，由已知牌面的发牌方决定：{moves}。",
    ),
    Remark.UNGUARDED_END: Text(
        "This game lets the table end a deal without any seat's move, so it can drop deals that it dislikes.",
        "这个玩法允许发牌方不等任何座位操作就结束一局，它可以借此放弃不想要的牌局。",
    ),
    Remark.PLAY_DECIDED_CARDS: Text(
        "For {count} card(s), the play decided who got them, and not the shuffle alone. They came from "
        "another's share of the stock, or from a pile that was not their receiver's.",
        "有 {count} 张牌归谁是由打牌过程决定的，而不只取决于洗牌："
        "它们借自别处那一份牌库，或取自不属于得牌者的牌堆。",
    ),
    Remark.AUTOMATIC_DRAWS: Text(
        "The dealer drew or rolled {count} time(s) in {whose} name.",
        "发牌方以{who}的名义自动摸牌或掷骰 {count} 次。",
    ),
    Remark.DRAWN_WITHOUT_YOU: Text(
        "After {who} {was} out, {count} card(s) were drawn without {whose} randomness.{public}",
        "{who}出局后，有 {count} 张牌的抽取没有用到{who}的随机数。{public}",
    ),
    Remark.MOVES_NOT_LOGGED: Text(
        "Your device saved these moves, which the dealer did not log: {moves}.",
        "你的设备保存了以下操作，但发牌方没有记入：{moves}。",
    ),
    Remark.AUTOMATIC_MOVES: Text(
        "A bot or a time-out made these moves in {whose} name: {moves}.",
        "以下操作由托管或超时代{who}做出：{moves}。",
    ),
    Remark.CLAIM_UNCHECKED: Text(
        "Some of {whose} cards stay closed, so this could not be shown in full: {rule}.",
        "{who}有牌未公开，因此无法完全核对：{rule}。",
    ),
    Remark.CAME_LATE: Text(
        "Your device was offline for {count} of this deal's entries, and saved them later.",
        "本局有 {count} 条记录是你的设备离线后补收的。",
    ),
    Remark.STALLED: Text(
        "The dealer says that {whose} device did not answer in time. The files cannot show whether the "
        "device was silent, or the dealer dropped its message.",
        "发牌方称{who}的设备没有及时响应。文件无法区分是设备没有响应，还是发牌方丢弃了它的消息。",
    ),
    Remark.CALLED_OFF: Text(
        "This deal was called off before anybody could know a card, so it does not count as aborted.",
        "本局在任何人有可能知道任何一张牌之前就取消了，因此不算中止。",
    ),
    Remark.SAT_OUT: Text("{who} sat this deal out.", "{who}没有参与本局。"),
}

_PUT_OUT = Text(
    "{who} {was} put out automatically, or by a move that was not {whose} own. That may be a time-out or the "
    "rules, but it also rids the dealer of a deal that it does not like.",
    "{who}被自动判为出局，或因别人的操作而出局。这可能是超时或规则使然，但发牌方也能借此甩掉不想要的牌局。",
)
_PUBLIC_ONES = Text(" Those that were public: {faces}.", "其中公开的有：{faces}。")
_LATER_ROUNDS = Text(" They are those of the later rounds.", "它们就是此后各轮的牌。")
_MOST_FACES = 24

_SHUFFLING = Text("shuffle", "洗牌")
_DRAWING = Text("draw or shuffle", "摸牌或洗牌")
_OTHER_DEAL = Text("deal {deal} of match {match}", "比赛 {match} 的第 {deal} 局")
_AND_MORE = Text("{first}, and {count} more", "{first}，另有 {count} 局")
_WITH_DETAIL = Text("{message} ({detail})", "{message}（{detail}）")
_IN_BATCH = Text("Batch {batch} of the deal: {message}", "本局第 {batch} 轮随机：{message}")
_IN_BATCHES = Text("In each of {count} batches: {message}", "共 {count} 轮随机都是如此：{message}")


def explain(fault: Fault, mode: Mode = "dealer") -> Text:
    message = _about(_words(fault.check, mode), fault.seat, None, shuffle=_SHUFFLING)
    return _placed(message, fault.detail, fault.batch)


def explain_observation(
    found: Observation, game: Game, reader: int | None = None, mode: Mode = "dealer"
) -> Text:
    shuffle = _DRAWING if game.fresh and (found.batch or 1) > 1 else _SHUFFLING
    if isinstance(found.kind, Check):
        message = _about(_words(found.kind, mode), found.seat, reader, shuffle=shuffle)
        return _placed(message, found.detail or _others(found), found.batch)
    values = {"count": found.how_many, "rule": found.detail, "moves": _moves(found, game)}
    public = _PUBLIC_ONES.fill(faces=card_names(game, found.faces, _MOST_FACES)) if found.faces else ""
    remark = _words(found.kind, mode)
    if found.kind is Remark.FOLDED_AUTOMATICALLY and (is_defined(game) or game.is_shoe):
        remark = _PUT_OUT
    message = _about(
        remark,
        found.seat,
        reader,
        **values,
        shuffle=shuffle,
        public=_LATER_ROUNDS if game.is_shoe else public,
    )
    return _placed(message, _others(found), found.batch)


def without_batch(text: Text, batch: int | None) -> Text:
    """A finding's words as they are in any batch."""
    start = _IN_BATCH.fill(batch=batch, message="")
    return Text(text.en.removeprefix(start.en), text.zh.removeprefix(start.zh))


def in_batches(text: Text, count: int) -> Text:
    """One finding's words for many. With fresh draws, a seat that is offline misses hundreds of batches."""
    return _IN_BATCHES.fill(count=count, message=text)


def _words(kind: Check | Remark, mode: Mode) -> Text:
    usual = _MESSAGES[kind] if isinstance(kind, Check) else _REMARKS[kind]
    return blind_words.MESSAGES.get(kind, usual) if mode == "blind" else usual


def _about(message: Text, seat: int | None, reader: int | None, **values: object) -> Text:
    if seat is not None and seat == reader:
        who, whose, was, chinese = "you", "your", "were", "你"
    else:
        who, whose, was, chinese = f"seat {seat}", f"seat {seat}'s", "was", f"座位 {seat} "
    english = message.en.replace("{who}", who).replace("{whose}", whose).replace("{was}", was)
    # A number has a space after it in Chinese, but not before a stop.
    spaced = re.sub(" (?=[，。：])", "", message.zh.replace("{who}", chinese))
    return Text(english[0].upper() + english[1:], spaced).fill(**values)


def _placed(message: Text, detail: Text | None, batch: int | None) -> Text:
    if detail:
        message = _WITH_DETAIL.fill(message=message, detail=detail)
    return _IN_BATCH.fill(batch=batch, message=message) if batch and batch > 1 else message


def _others(found: Observation) -> Text | None:
    if not found.others:
        return None
    (match, deal), *more = found.others
    first = _OTHER_DEAL.fill(match=match, deal=deal)
    return _AND_MORE.fill(first=first, count=len(more)) if more else first


def _moves(found: Observation, game: Game) -> Text:
    def name(face: str) -> Text:
        # A move that was never logged may name anything.
        return game.face_name(face) if face in game.faces else plain(printable(face))

    listed = [
        [
            quoted(title) if is_own(game.about) else title,
            *map(name, faces),
            *([plain(f"×{count}")] if count > 1 else []),
        ]
        for (title, faces), count in Counter(found.moves).items()
    ]
    return Text(
        "; ".join(" ".join(word.en for word in move) for move in listed),
        "；".join(" ".join(word.zh for word in move) for move in listed),
    )
