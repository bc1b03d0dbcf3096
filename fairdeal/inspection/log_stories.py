"""Tells a deal's log as it is written. The rules are followed only to learn names and who has which card."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

from fairdeal.core.blind_log import BlindLog
from fairdeal.core.checks import Fault
from fairdeal.core.exports import ExportReplay
from fairdeal.core.follow import Follower
from fairdeal.core.log import DealLog
from fairdeal.core.match import Match
from fairdeal.core.messages import Entry, ExportedDeal, MoveEntry, Update
from fairdeal.games.base import Game
from fairdeal.games.table import COUNT, Action, Fact
from fairdeal.reporting.definitions.summary import is_defined
from fairdeal.reporting.entry_rows import entry_row, givers
from fairdeal.reporting.rows import Row
from fairdeal.reporting.watching import ExportWatch, FollowWatch, Watch
from fairdeal.text import Text

_FRESH_FROM = Text(
    "From batch {batch} on, each draw gets fresh randomness from",
    "从第 {batch} 轮随机起，每次摸牌的新随机数来自",
)
_ONLY_SOME = Text("{who}, though there are commitments of {committed}", "{who}（提交了承诺的是{committed}）")
_RENEWALS = Text(
    "Fresh randomness was exchanged {count} time(s). Its locks, commitments and reveals are not listed.",
    "本局共交换了 {count} 次新的随机数，其锁定、承诺和公开的记录没有逐条列出。",
)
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
    told: Sequence[_Told]
    if match.blind:
        told = _read_at_blind_table(ExportWatch(match, deal, seat), deal["log"], seat, {})
    else:
        told = [replay.view.opened([] if seat is None else cards.get(seat, [])) for cards in replay.told]
    return list(_story(match, seat, deal["log"], told, replay.log, replay.progress))


def saved_story(match: Match, updates: Sequence[Update], secrets: Mapping[str, str]) -> list[Row]:
    """A deal from a receipt's updates, which start with its lock. `secrets` only serve to read its cards."""
    seat, log, progress = updates[0]["seat"], None, []
    with suppress(Fault):
        follower = Follower(match, updates[0])
        log = follower.log
        progress.append(_Progress.of(log, seat))
        for update in updates[1:]:
            follower.take(update)
            progress.append(_Progress.of(log, seat))
    entries = [update["entry"] for update in updates]
    told: Sequence[_Told] = [update["note"] for update in updates]
    if match.blind:
        told = _read_at_blind_table(FollowWatch(match, updates), entries, seat, secrets)
    return list(_story(match, seat, entries, told, log, progress))


def _read_at_blind_table(
    watch: Watch, entries: Sequence[Entry], seat: int | None, secrets: Mapping[str, str]
) -> list[_Told]:
    """What each entry's note would be: the cards that the seat sets aside, and then those that reach it."""
    if seat is None or not isinstance(watch.log, BlindLog):
        return []
    view = watch.log.view
    view.read_own(seat, secrets)
    told: list[_Told] = []
    for entry, gains in zip(entries, watch.gains, strict=False):
        aside: Sequence[int] = ()
        if entry["type"] == "move" and entry["seat"] == seat and entry["hidden"] and "choice" in entry:
            aside = entry["choice"]["slots"]
        told.append([view.faces.get(slot) for slot in (*aside, *(gain.slot for gain in gains))])
    return told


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
            yield entry_row(game, entry, action, own[:aside])
            own = own[aside:]
            if arisen and entry["cards"] and list(arisen[0].faces) == entry["cards"]:
                del arisen[0]
        else:
            yield (
                arisen.pop(0)
                if arisen and _says_it_better(arisen[0], entry, game)
                else entry_row(game, entry)
            )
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
    batch, committed, latest = 0, givers(()), None
    for place, entry in enumerate(entries):
        if entry["type"] == "lock":
            places, batch = [place] if entry["cards"] == [] else [], entry["batch"]
        elif entry["type"] == "seal" and places:
            places, committed = [*places, place], givers(entry["commitments"])
        elif entry["type"] == "reveals" and places:
            revealed = givers(entry["reveals"])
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
