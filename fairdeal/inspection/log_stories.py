"""Tells a deal's log as it is written. The rules are followed only to learn names and whose cards are whose.

No commitment or revealed value is ever told, since a receipt's own randomness is among them.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from fairdeal.core.checks import Fault
from fairdeal.core.exports import ExportReplay
from fairdeal.core.follow import Follower
from fairdeal.core.log import DealLog
from fairdeal.core.match import Match
from fairdeal.core.messages import Entry, ExportedDeal, Lock, MoveEntry, SeatValue, Update
from fairdeal.games.base import Game
from fairdeal.games.table import COUNT, END, Action, Fact
from fairdeal.reporting.definitions.summary import is_defined, is_own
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
_FRESH_FROM = Text(
    "From batch {batch} on, each draw gets fresh randomness from",
    "从第 {batch} 轮随机起，每次摸牌的新随机数来自",
)
_ONLY_SOME = Text("{who}, though there are commitments of {committed}", "{who}（提交了承诺的是{committed}）")
_RENEWALS = Text(
    "Fresh randomness was exchanged {count} time(s). Its locks, commitments and reveals are not listed.",
    "本局共交换了 {count} 次新的随机数，其锁定、承诺和公开的记录没有逐条列出。",
)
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
_HEADER = Text("A match header", "比赛信息")
_YOU_GET = Text("You get", "你得到")
_YOU_SEE = Text("You alone are shown", "只亮给你看")
_YOU_GET_OR_SEE = Text("You get some of these, and are shown the rest", "以下的牌有的给了你，其余只亮给你看")
_UNOPENED = Text("(+{n} not in the file)", "（另有 {n} 张不在文件中）")
_NO_END = Text("The file holds no more of this deal.", "文件中本局的记录到此为止。")
_LOST = Text(
    "From here on the log is only listed, since it could not be followed. Your cards may be left out.",
    "从这里起记录无法按规则推演，因此只逐条列出，你的牌可能没有列全。",
)

_Told = Sequence[str | None]


class _Progress(NamedTuple):
    """How many facts the rules had given after an entry, and how many cards the seat had glimpsed."""

    facts: int = 0
    glimpsed: int = 0

    @classmethod
    def of(cls, log: DealLog, seat: int | None) -> "_Progress":
        return cls(len(log.table.facts), 0 if seat is None else len(log.table.glimpsed.get(seat, ())))


class _WatchedReplay(ExportReplay):
    def __init__(self, match: Match, deal: ExportedDeal, seat: int | None) -> None:
        self.progress: list[_Progress] = []
        self._seat = seat
        super().__init__(match, deal)

    def _taken(self, log: DealLog) -> None:
        super()._taken(log)
        self.progress.append(_Progress.of(log, self._seat))


def exported_story(match: Match, seat: int | None, deal: ExportedDeal) -> list[Row]:
    replay = _WatchedReplay(match, deal, seat)
    told = [replay.view.opened([] if seat is None else cards.get(seat, [])) for cards in replay.told]
    return list(_story(match, seat, deal["log"], told, replay.log, replay.progress))


def saved_story(match: Match, updates: Sequence[Update]) -> list[Row]:
    """A deal from a receipt's updates, which start with its lock."""
    seat, log, progress = updates[0]["seat"], None, []
    with suppress(Fault):
        follower = Follower(match, updates[0])
        log = follower.log
        progress.append(_Progress.of(log, seat))
        for update in updates[1:]:
            follower.take(update)
            progress.append(_Progress.of(log, seat))
    entries, told = [update["entry"] for update in updates], [update["note"] for update in updates]
    return list(_story(match, seat, entries, told, log, progress))


def _story(
    match: Match,
    seat: int | None,
    entries: Sequence[Entry],
    told: Sequence[_Told],
    log: DealLog | None,
    progress: Sequence[_Progress],
) -> Iterator[Row]:
    """`progress` has an item for each entry that could be followed."""
    game, followed, before = match.game, len(progress), _Progress()
    actions = {move.action.name: move.action for move in log.table.moves} if log else {}
    facts = log.table.facts if log else []
    # In these games a `turn` alone does not say whose the cards are, so each fact is told where it arises.
    as_they_come = is_defined(game) or game.is_shoe
    draws = _fresh_draws(entries[:followed]) if game.fresh else {}
    for place, entry in enumerate(entries):
        if place == followed:
            yield Row(_LOST)
        own, after = told[place] if place < len(told) else (), progress[place] if place < followed else before
        arisen = _fact_rows(facts[before.facts : after.facts], seat) if as_they_come else []
        if place in draws:
            yield from draws[place]
        elif entry["type"] == "move":
            action = actions.get(entry["action"])
            # A seat is told the cards that it sets aside before any that it gets.
            aside = _hidden_count(entry, action) if entry["seat"] == seat else 0
            yield _move(game, entry, action, own[:aside])
            own = own[aside:]
            if arisen and entry["cards"] and list(arisen[0].faces) == entry["cards"]:
                del arisen[0]
        else:
            yield arisen.pop(0) if arisen and _says_it_better(arisen[0], entry, game) else _row(match, entry)
        if own:
            yield _own_row(match, own, after.glimpsed - before.glimpsed)
        yield from arisen
        before = after
    if entries[-1]["type"] not in ("close", "abort"):
        yield Row(_NO_END)
    if count := sum(entries[place]["type"] == "reveals" for place in draws):
        yield Row(_RENEWALS.fill(count=count))
    if followed == len(entries) and not as_they_come:
        yield from _fact_rows(facts, seat)


def _fresh_draws(entries: Sequence[Entry]) -> dict[int, list[Row]]:
    """The rows for the entries of each whole batch with no cards. Only a change in who took part has one."""
    rows: dict[int, list[Row]] = {}
    places: list[int] = []
    batch, committed, latest = 0, _NOBODY, None
    for place, entry in enumerate(entries):
        if entry["type"] == "lock":
            places, batch = [place] if entry["cards"] == [] else [], entry["batch"]
        elif entry["type"] == "seal" and places:
            places, committed = [*places, place], _givers(entry["commitments"])
        elif entry["type"] == "reveals" and places:
            revealed = _givers(entry["reveals"])
            who = revealed if revealed == committed else _ONLY_SOME.fill(who=revealed, committed=committed)
            rows |= {earlier: [] for earlier in places}
            rows[place] = [Row(_FRESH_FROM.fill(batch=batch), who)] if who != latest else []
            latest = who
    return rows


def _fact_rows(facts: Sequence[Fact], seat: int | None) -> list[Row]:
    return [Row(fact.title, fact.value, fact.faces) for fact in facts if fact.only_for in (None, seat)]


def _says_it_better(fact: Row, entry: Entry, game: Game) -> bool:
    """A definition's first fact after a `turn` or a `roll` tells the same, with its place or its labels."""
    if entry["type"] == "turn":
        return is_defined(game) and list(fact.faces) == entry["cards"]
    return entry["type"] == "roll"


def _hidden_count(entry: MoveEntry, action: Action | None) -> int:
    count = entry["args"].get(COUNT, action.least) if action and entry["hidden"] else 0
    return count if isinstance(count, int) else 0


def _own_row(match: Match, own: _Told, glimpsed: int) -> Row:
    faces = [face for face in own if face is not None]
    rest = _UNOPENED.fill(n=len(own) - len(faces)) if len(faces) < len(own) else None
    name = _YOU_GET if not glimpsed else _YOU_SEE if glimpsed >= len(own) else _YOU_GET_OR_SEE
    return Row(name, None, match.game.in_order(faces) if match.faces.issuperset(faces) else faces, rest)


def _row(match: Match, entry: Entry) -> Row:
    if entry["type"] == "lock":
        return _lock(match, entry)
    if entry["type"] == "seal":
        return Row(_COMMITTED, _givers(entry["commitments"]))
    if entry["type"] == "reveals":
        return Row(_REVEALED, _givers(entry["reveals"]))
    if entry["type"] == "roll":
        return Row(_ROLL.fill(name=entry["name"]), ITEMS.join(map(plain, entry["values"])))
    if entry["type"] == "turn":
        return Row(_TURNED, faces=entry["cards"])
    if entry["type"] == "control":
        return Row((_TO_BOT if entry["bot"] else _TO_PLAYER).fill(seat=seat_name(entry["seat"])))
    if entry["type"] == "abort":
        return Row(_ABORTED, Text('"{reason}"', "“{reason}”").fill(reason=entry["reason"]))
    return Row(_CLOSED if entry["type"] == "close" else _HEADER)


def _lock(match: Match, lock: Lock) -> Row:
    count = len(match.game.faces if lock["cards"] is None else lock["cards"])
    locked = _LOCKED.fill(count=count, seats=_seats(lock["seats"]))
    return Row(_LOCK.fill(batch=lock["batch"]), _RETRY.fill(locked=locked) if lock["retry"] else locked)


def _move(game: Game, entry: MoveEntry, action: Action | None, aside: _Told) -> Row:
    seat = entry["seat"]
    who = Text("The table", "牌桌") if seat is None else Text(f"Seat {seat}", f"座位 {seat} ")
    title = action.title if action else plain(entry["action"])
    if action and action is not END and is_own(game.about) and is_defined(game):
        title = _OWN_MOVE.fill(title=quoted(action.title))
    name = _MOVE.fill(who=who, action=title, auto=_AUTOMATIC if entry["auto"] else "")
    remarks = [plain(f"{key}={value}") for key, value in entry["args"].items()]
    remarks += [_FACE_DOWN] if entry["hidden"] else []
    after = Text("({remarks})", "（{remarks}）").fill(remarks=ITEMS.join(remarks)) if remarks else None
    return Row(name, None, [*entry["cards"], *filter(None, aside)], after)


def _givers(values: Sequence[SeatValue]) -> Text:
    return _seats([item["seat"] for item in values])


def _seats(seats: Sequence[int]) -> Text:
    return _SEATS.fill(s="s" * (len(seats) > 1), numbers=ITEMS.join(map(plain, seats))) if seats else _NOBODY
