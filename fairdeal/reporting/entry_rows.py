"""One entry of a log as a line. No randomness is ever told, since the reader's own is among it."""

from collections.abc import Sequence

from fairdeal.core.messages import Entry, Lock, MoveEntry, SeatValue
from fairdeal.games.base import Game
from fairdeal.games.table import END, Action
from fairdeal.reporting.definitions.summary import is_defined, is_own
from fairdeal.reporting.layouts import card_count
from fairdeal.reporting.phrases import ITEMS, quoted, seat_name
from fairdeal.reporting.rows import Row
from fairdeal.text import Text, plain

_LOCK = Text("The dealer locks batch {batch}", "发牌方锁定第 {batch} 轮随机")
_LOCKED = Text("{count} cards, for {seats}", "{count} 张牌，{seats}")
_RETRY = Text("{locked}; it retries an aborted deal", "{locked}；这是中止后的重发")
_SEATS = Text("seat{s} {numbers}", "座位 {numbers}")
_NOBODY = Text("no seat", "没有任何座位")
_COMMITTED = Text("Committed to randomness", "提交随机数承诺")
_REVEALED = Text("Revealed randomness", "公开随机数")
_ROLL = Text('Roll "{name}" (counted from 0)', "随机取数“{name}”（从 0 起算）")
_TURNED = Text("Turned up", "翻开")
_MOVE = Text("{who} {action}{auto}", "{who}{action}{auto}")
_OWN_MOVE = Text("makes the move {title}", "做出操作{title}")
_AUTOMATIC = Text(" (automatic)", "（自动操作）")
_FACE_DOWN = Text("face down", "牌面不公开")
_TO_BOT = Text("A bot takes over {seat}", "{seat} 转为托管")
_TO_PLAYER = Text("The player takes back {seat}", "{seat} 取消托管")
_CLOSED = Text("The dealer closes the deal", "发牌方结束本局")
_ABORTED = Text("The dealer aborts the deal", "发牌方中止本局")
_KEYS = Text("Gave a key", "提交密钥")
_SHUFFLES = Text("{who} shuffles", "{who}洗牌")
_SHARES = Text("{who} gives its share of {cards}", "{who}给出 {cards}牌的解密份额")
_STALL = Text("The dealer says that no answer came from", "发牌方称以下座位未响应")
_FOLDS = Text("{seats}, folded for that", "{seats}，因此判为弃牌")
_HEADER = Text("A match header", "比赛信息")


def entry_row(
    game: Game,
    entry: Entry,
    action: Action | None = None,
    aside: Sequence[str | None] = (),
    reader: int | None = None,
) -> Row:
    """A move has its `action`, if the game has it, and the hidden cards that the reader set `aside` by it."""
    if entry["type"] == "move":
        return _move(game, entry, action, aside, reader)
    if entry["type"] == "lock":
        return _lock(game, entry)
    if entry["type"] == "seal":
        return Row(_COMMITTED, givers(entry["commitments"]))
    if entry["type"] == "reveals":
        return Row(_REVEALED, givers(entry["reveals"]))
    if entry["type"] == "keys":
        return Row(_KEYS, _seats([item["seat"] for item in entry["keys"]]))
    if entry["type"] == "shuffle":
        return Row(_SHUFFLES.fill(who=_who(entry["seat"], reader)))
    if entry["type"] == "shares":
        return Row(_SHARES.fill(who=_who(entry["seat"], reader), cards=card_count(len(entry["slots"]))))
    if entry["type"] == "stall":
        silent = _seats(entry["seats"])
        return Row(_STALL, _FOLDS.fill(seats=silent) if entry["fold"] else silent)
    if entry["type"] == "roll":
        return Row(_ROLL.fill(name=entry["name"]), ITEMS.join(map(plain, entry["values"])))
    if entry["type"] == "turn":
        return Row(_TURNED, faces=entry["cards"])
    if entry["type"] == "control":
        return Row((_TO_BOT if entry["bot"] else _TO_PLAYER).fill(seat=seat_name(entry["seat"])))
    if entry["type"] == "abort":
        return Row(_ABORTED, Text('"{reason}"', "“{reason}”").fill(reason=entry["reason"]))
    return Row(_CLOSED if entry["type"] == "close" else _HEADER)


def _lock(game: Game, lock: Lock) -> Row:
    count = len(game.faces if lock["cards"] is None else lock["cards"])
    locked = _LOCKED.fill(count=count, seats=_seats(lock["seats"]))
    return Row(_LOCK.fill(batch=lock["batch"]), _RETRY.fill(locked=locked) if lock["retry"] else locked)


def _move(
    game: Game, entry: MoveEntry, action: Action | None, aside: Sequence[str | None], reader: int | None
) -> Row:
    who = _who(entry["seat"], reader)
    title = action.title if action else plain(entry["action"])
    if action and action is not END and is_own(game.about) and is_defined(game):
        title = _OWN_MOVE.fill(title=quoted(action.title))
    name = _MOVE.fill(who=who, action=title, auto=_AUTOMATIC if entry["auto"] else "")
    remarks = [plain(f"{key}={value}") for key, value in entry["args"].items()]
    remarks += [_FACE_DOWN] if entry["hidden"] else []
    after = Text("({remarks})", "（{remarks}）").fill(remarks=ITEMS.join(remarks)) if remarks else None
    return Row(name, None, [*entry["cards"], *filter(None, aside)], after)


def _who(seat: int | None, reader: int | None) -> Text:
    if seat is None:
        return Text("The table", "牌桌")
    return Text("Your seat", "你的座位") if seat == reader else Text(f"Seat {seat}", f"座位 {seat} ")


def givers(values: Sequence[SeatValue]) -> Text:
    return _seats([item["seat"] for item in values])


def _seats(seats: Sequence[int]) -> Text:
    return _SEATS.fill(s="s" * (len(seats) > 1), numbers=ITEMS.join(map(plain, seats))) if seats else _NOBODY
