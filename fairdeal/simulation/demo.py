"""Plays a whole match between simulated players, with an honest dealer or a dishonest one."""

import os
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from fairdeal.core.messages import MAX_DEALS, Bundle, Mode
from fairdeal.errors import InputError
from fairdeal.games.base import Options, OptionValue
from fairdeal.games.catalog import AnyDefinition, create_game, versions_of
from fairdeal.games.defined.game import DRAWS
from fairdeal.games.limits import MAX_SEATS
from fairdeal.simulation.cheats import TABLES, blind
from fairdeal.simulation.cheats.base import CheatingTable, NoOpportunity
from fairdeal.simulation.table import SimulatedTable
from fairdeal.text import Text, printable

CHEATS: Mapping[str, Text] = {kind: table.description for kind, table in TABLES.items()}
BLIND_CHEATS: Mapping[str, Text] = {kind: table.description for kind, table in blind.TABLES.items()}
_TABLES_BY_MODE = {"dealer": TABLES, "blind": blind.TABLES}

# Each cheat is possible in about half of all matches or more, in the games where it is possible at all.
_ATTEMPTS = 40

_JUDGING = ("judge_wins", "judge_plays")

_BAD_DEALS = Text("the number of deals must be from 1 to {most}", "局数必须在 1 到 {most} 之间")
_BAD_SEATS = Text("a table has from 1 to {most} seats", "座位数必须在 1 到 {most} 之间")
_UNKNOWN = Text("there is no cheat {kind}; there are: {known}", "没有作弊方式 {kind}；可选的有：{known}")
_OTHER_MODE = Text("the cheat {kind} needs --mode {mode}", "作弊方式 {kind} 须配合 --mode {mode} 使用")
_TOO_SHORT = Text("the cheat {kind} needs at least {least} deals", "作弊方式 {kind} 至少需要 {least} 局")
_TOO_FEW = Text(
    "the cheat {kind} does not apply to a table of fewer than {least} seats",
    "作弊方式 {kind} 不适用于少于 {least} 个座位的牌桌",
)
_NOT_HERE = Text(
    "the cheat {kind} does not apply to {game} with these options",
    "作弊方式 {kind} 不适用于当前选项下的 {game}",
)


@dataclass(frozen=True)
class PlayedMatch:
    """A match's files. The bundle under `None` is the public one. `deals` counts every deal locked."""

    bundles: dict[int | None, Bundle] = field(repr=False)
    receipts: dict[int, str] = field(repr=False)
    deals: int


def play_match(
    game: str | AnyDefinition,
    deals: int,
    *,
    seats: int | None = None,
    options: Options | None = None,
    cheat: str | None = None,
    seed: str | None = None,
    progress: Callable[[int, int], None] | None = None,
    mode: Mode = "dealer",
) -> PlayedMatch:
    """Play `deals` deals, or fewer if the match ends. The same seed gives the same bytes.

    A cheat is one of `CHEATS`, or with `mode="blind"` one of `BLIND_CHEATS`. It comes at the end of the match
    and is aimed at seat 0. One that takes two deals plays two even if only one is asked for.
    `progress` is told how many deals are done, and of how many.
    Unless `options` says otherwise, wins and plays are judged, and draws are as the cheat needs them.
    """
    if not 1 <= deals <= MAX_DEALS:
        raise InputError(_BAD_DEALS.fill(most=MAX_DEALS))
    if seats is not None and not 1 <= seats <= MAX_SEATS:
        raise InputError(_BAD_SEATS.fill(most=MAX_SEATS))
    preferred: dict[str, OptionValue] = dict.fromkeys(_JUDGING, True)
    if cheat and cheat in TABLES and (draws := TABLES[cheat].draws):
        preferred[DRAWS.name] = draws
    known = [option.name for option in versions_of(game)[-1].options]
    options = {**{name: preferred[name] for name in known if name in preferred}, **(options or {})}
    if cheat is None:
        recorder = _Recorder(
            SimulatedTable(game, seats, options, seed, mode=mode), _Progress(progress, deals)
        )
        recorder.play(deals)
        return recorder.played()

    table_type = _table_for(cheat, mode, game, deals, options)
    deals = max(deals, table_type.honest_before + table_type.span)
    tell = _Progress(progress, deals)
    seed = os.urandom(32).hex() if seed is None else seed
    for attempt in range(_ATTEMPTS):
        derived = f"{seed}/match {attempt}" if attempt else seed
        table = table_type(game, seats, options, derived, mode=mode)
        if len(table.players) < table.least_seats:
            raise InputError(_TOO_FEW.fill(kind=cheat, least=table.least_seats))
        recorder = _Recorder(table, tell)
        recorder.play(deals - table.span)
        if table.dealer.status.phase == "over":
            # The match ended too soon, so the same match is played again and stopped before its end.
            honest = table.dealer.status.deal - 1
            if honest < table.honest_before:
                continue
            table = table_type(game, seats, options, derived, mode=mode)
            recorder = _Recorder(table, tell)
            recorder.play(honest)
        try:
            cheated = table.cheat()
        except NoOpportunity:
            break
        if cheated:
            recorder.export()
            return recorder.played()
    raise InputError(_NOT_HERE.fill(kind=cheat, game=create_game(game, {}).about.name))


def _table_for(
    kind: str, mode: Mode, game: str | AnyDefinition, deals: int, options: Options
) -> type[CheatingTable]:
    needed = next((name for name, tables in _TABLES_BY_MODE.items() if kind in tables), None)
    if needed is None:
        known = ", ".join(_TABLES_BY_MODE.get(mode, TABLES))
        raise InputError(_UNKNOWN.fill(kind=printable(kind), known=known))
    if needed != mode:
        raise InputError(_OTHER_MODE.fill(kind=kind, mode=needed))
    table_type = _TABLES_BY_MODE[mode][kind]
    rules = create_game(game, options)
    if not table_type.applies_to(rules):
        raise InputError(_NOT_HERE.fill(kind=kind, game=rules.about.name))
    if deals < table_type.least_deals:
        raise InputError(_TOO_SHORT.fill(kind=kind, least=table_type.least_deals))
    return table_type


class _Progress:
    """Progress that never goes back, although a match may be started again."""

    def __init__(self, listener: Callable[[int, int], None] | None, total: int) -> None:
        self._listener, self._total, self._done = listener, total, 0

    def __call__(self, done: int) -> None:
        if self._listener and done > self._done:
            self._done = done
            self._listener(done, self._total)


class _Recorder:
    """Exports each deal as it ends, so that progress covers the proofs too."""

    def __init__(self, table: SimulatedTable, progress: _Progress) -> None:
        self._table, self._progress = table, progress
        self._bundles: dict[int | None, Bundle] = {}
        self._done = 0

    def play(self, deals: int) -> None:
        while self._done < deals and self._table.dealer.status.phase != "over":
            self._table.play_deal()
            self.export()

    def export(self) -> None:
        dealer = self._table.dealer
        numbers = range(self._done + 1, dealer.status.deal + 1)
        for seat in (None, *self._table.players):
            part = dealer.export(seat, numbers)
            if seat in self._bundles:
                self._bundles[seat]["deals"] += part["deals"]
            else:
                self._bundles[seat] = part
        self._done = dealer.status.deal
        self._progress(self._done)

    def played(self) -> PlayedMatch:
        return PlayedMatch(self._bundles, dict(self._table.receipts), self._done)
