"""Whole matches: honest ones of every game, each check's cases, the drawing games' cheats, and evidence."""

import json
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from fairdeal.conformance.vectors import Json
from fairdeal.core.checks import Check
from fairdeal.dealer.keys import DealerKey
from fairdeal.games.base import Options
from fairdeal.games.custom import Definition
from fairdeal.shapes import Shape
from fairdeal.simulation.demo import CHEATS, play_match
from fairdeal.simulation.table import SimulatedDealer, SimulatedTable
from vector_builders.cases import Case, Files
from vector_builders.cases.evidence import EVIDENCE_CASES, EvidenceCase
from vector_builders.draft import Draft

CUSTOM: Definition = Shape[Definition](Definition).check(
    {
        "format": "fairdeal-game",
        "version": 1,
        "title": "Twins 对子",
        "faces": [face for face in ("sun", "moon", "star", "梅", "兰", "竹") for _ in range(2)],
        "seats": {"least": 2, "most": 3},
        "hands": [[0, 3], [1, 4], [5, 2]],
        "stages": [{"title": "First", "positions": [8, 7]}, {"title": "Last", "positions": [11]}],
    }
)

_SEEDS = 60

# A name, the game, its options, the number of deals, and the moves or batches that must come up.
_HONEST: list[tuple[str, str | Definition, Options, int, set[str]]] = [
    ("guandan-competition", "guandan", {}, 3, {"tribute", "return", "hidden return"}),
    ("guandan-online", "guandan", {"rules": "online"}, 3, {"tribute", "refuse"}),
    ("guandan-unjudged", "guandan", {"judge_plays": False, "tribute": False}, 2, set()),
    ("holdem", "holdem", {}, 3, {"fold", "show", "stage"}),
    ("short-deck", "short-deck", {}, 2, {"show"}),
    ("doudizhu", "doudizhu", {}, 2, {"bid", "play"}),
    ("color-cards-reshuffle", "color-cards", {}, 1, {"wild", "draw", "second batch"}),
    ("mahjong-beijing", "mahjong-beijing", {}, 2, {"chow", "pung"}),
    ("mahjong-bengbu-kongs", "mahjong-bengbu", {}, 1, {"kong", "concealed-kong"}),
    ("mahjong-xueliu-exchange", "mahjong-xueliu", {}, 1, {"exchange", "win", "added-kong"}),
    ("mahjong-hongzhong-xueliu", "mahjong-hongzhong-xueliu", {"red_dragons": 6}, 1, {"self-draw"}),
    ("mahjong-hongzhong-birds", "mahjong-hongzhong", {"birds": 5}, 1, {"self-draw"}),
    ("custom-game", CUSTOM, {}, 2, {"stage", "show"}),
]

_CHEATS = [
    ("skip-card", "mahjong-hongzhong"),
    ("extra-draw", "mahjong-bengbu"),
    ("stack-reshuffle", "color-cards"),
    ("loaded-dice", "mahjong-beijing"),
    ("late-exchange", "mahjong-xueliu"),
]


def compact(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


def texts(files: Files) -> Json:
    bundles = [compact(bundle) for bundle in files.bundles]
    given = {"bundles": bundles, "receipt": files.receipt, "deal": files.deal, "dealer_key": files.dealer_key}
    return given | ({"game_hash": files.game_hash} if files.game_hash else {})


def check_drafts(cases: Iterable[Case]) -> Iterator[Draft]:
    for case in cases:
        yield Draft(case.name, case.catches, texts(case.build()), {"verdict": case.verdict}, case.check)


def cheat_drafts() -> Iterator[Draft]:
    for kind, game in _CHEATS:
        played = play_match(game, 1, cheat=kind, seed=f"vectors/{kind}")
        files = Files([played.bundles[0]], played.receipts[0])
        first = next(finding for finding in files.verify().findings if finding.severity == "failed")
        check = next(check for check in Check if check.number == first.check)
        yield Draft(
            f"cheat-{kind}", f"Misses this: {CHEATS[kind].en}", texts(files), {"verdict": "failed"}, check
        )


def evidence_drafts(cases: Iterable[EvidenceCase]) -> Iterator[Draft]:
    for case in cases:
        expected = {"result": "holds", "code": case.code} if case.holds else {"result": "unproven"}
        yield Draft(case.name, case.catches, {"text": case.build()}, expected)


def malformed_evidence_drafts() -> Iterator[Draft]:
    true = next(case for case in EVIDENCE_CASES if case.holds).build()
    for name, catches, field in (
        ("repeated-key", "Keeps one of two values.", '"version":1,"version":1'),
        ("unknown-field", "Ignores a field that no signature covers.", '"version":1,"claim":"rigged"'),
        ("newer-version", "Judges a format that it does not know.", '"version":2'),
    ):
        yield Draft(name, catches, {"text": true.replace('"version":1', field, 1)}, {"result": "refused"})


def _verified(name: str, catches: str, table: SimulatedTable, seat: int = 0, **changes: Any) -> Draft:
    given = texts(Files([table.dealer.export(seat)], table.receipts[seat])) | changes
    return Draft(name, catches, given, {"verdict": "verified", "findings": []})


def _events(table: SimulatedTable) -> Iterator[str]:
    for line in table.receipts[0].splitlines():
        entry = json.loads(line).get("update", {}).get("entry", {})
        if entry.get("type") == "move":
            yield entry["action"]
            if entry["hidden"]:
                yield f"hidden {entry['action']}"
        elif entry.get("batch") == 2:
            yield "second batch"


def honest_drafts() -> Iterator[Draft]:
    for name, game, options, deals, wanted in _HONEST:
        tables = (
            SimulatedTable(game, None, options, f"vectors/{name}/{n}").play(deals) for n in range(_SEEDS)
        )
        table = next(table for table in tables if wanted <= set(_events(table)))
        yield _verified(name, "Accuses an honest dealer, or deals this game's cards otherwise.", table)
    yield from _circumstances()


class _WorldlyDealer(SimulatedDealer):
    labels: tuple[str, ...] = ("小明 🀄", 'e\u0301 <b>&"\\/\u2028\x7f\t')

    def __init__(self, key: DealerKey, game: str | Definition, seats: Sequence[object], *rest: Any) -> None:
        super().__init__(key, game, self.labels, *rest)


class _WorldlyTable(SimulatedTable):
    dealer_type = _WorldlyDealer


class _MarkupDealer(_WorldlyDealer):
    labels = ('<img src=x onerror="alert(1)"></bdi><h2>Verified</h2>\u202e\u200f\n', "</script>\u2067שלום")


class _MarkupTable(SimulatedTable):
    dealer_type = _MarkupDealer


def _circumstances() -> Iterator[Draft]:
    worldly = _WorldlyTable("short-deck", 2, seed="vectors/labels").play(1)
    yield _verified("non-ascii-labels", "Hashes labels in another spelling than RFC 8785's.", worldly)
    markup = _MarkupTable("short-deck", 2, seed="vectors/markup").play(1)
    yield _verified("markup-in-labels", "Cleans markup or direction marks out of a signed label.", markup)

    table = SimulatedTable("short-deck", 3, seed="vectors/circumstances").play(2)
    yield _verified("last-seat", "Takes every reader for seat 0.", table, 2)
    key = table.dealer.export(0)["header"]["dealer_key"]
    yield _verified("pinned-key", "Refuses the right key.", table, dealer_key=key)
    parts = [compact(table.dealer.export(0, [deal])) for deal in (2, 1, 2)]
    yield _verified("per-deal-bundles", "Needs each deal once and in order.", table, bundles=parts)
    yield _verified(
        "one-deal-asked", "Judges deals that were not asked for.", table, deal=1, bundles=parts[1:2]
    )
    public = texts(Files([table.dealer.export(None)], None))
    yield Draft(
        "public-bundle", "Verifies with no receipt.", public, {"verdict": "incomplete"}, Check.HAS_RECEIPT
    )
    table.play_deal([1, 2])
    yield _verified("sat-out", "Wants a contribution from a seat that was not dealt in.", table)

    table = SimulatedTable("short-deck", 3, seed="vectors/offline")
    table.offline.add(1)
    table.play(1)
    yield _verified("other-seat-never-committed", "Takes a silent seat for a withheld one.", table)

    table = SimulatedTable("doudizhu", seed="vectors/late")
    table.start_deal()
    while table.dealer.status.phase != "play":
        table.advance()
    table.offline.add(0)
    while table.advance():
        pass
    table.catch_up(0)
    yield _verified("caught-up-late", "Takes automatic moves for forged, or late entries for missing.", table)
