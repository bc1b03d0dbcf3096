"""The cash table in examples/engines, which plays through a real service."""

import json
import re
import subprocess
import sys
import tempfile
from collections import Counter, defaultdict
from importlib import import_module
from pathlib import Path

import pytest

from fairdeal import HIDDEN
from fairdeal.games import create_game
from tests.service.rooms import unpacked
from tests.support import ROOT

pytestmark = pytest.mark.exhaustive

FOLDER = ROOT / "examples" / "engines"
HANDS = 200


@pytest.fixture(autouse=True)
def needs_pokerkit():
    pytest.importorskip("pokerkit", reason='needs pokerkit: pip install -e ".[engines]"')


@pytest.fixture
def folder():
    # On a disk, much of the time would go in waiting for each saved line.
    with tempfile.TemporaryDirectory(dir="/dev/shm" if Path("/dev/shm").is_dir() else None) as name:
        yield Path(name)


def written(value):
    """Every card that is written out anywhere in a JSON value."""
    return set(re.findall(r'"([2-9TJQKA][cdhs])"', json.dumps(value)))


def bundled(archive):
    """Each deal of an archive, with the cards that it writes out or opens by a proof."""
    for bundle in unpacked([archive.read_bytes()]).values():
        deck = create_game("house-holdem", {}).faces
        for deal in bundle["deals"]:
            (batch,) = deal["batches"]
            opened = {
                deck[card] for part in ("public", "own") if batch[part] for card in batch[part]["cards"]
            }
            yield (bundle["header"]["match"], deal["log"][0]["deal"]), opened | written(deal)


def saved(wallet):
    """The cards that a wallet's receipts write out, by deal."""
    cards = defaultdict(set)
    for receipt in wallet.glob("*.receipt.jsonl"):
        deal = None
        for line in map(json.loads, receipt.read_text().splitlines()[1:]):
            if line["type"] == "update" and line["update"]["entry"]["type"] == "lock":
                deal = line["update"]["match"], line["update"]["entry"]["deal"]
            cards[deal] |= written(line)
    return cards


def test_every_sitting_verifies_and_no_folded_card_gets_out(folder, monkeypatch):
    monkeypatch.syspath_prepend(FOLDER)
    table, reports = import_module("pokerkit_cash_table").run(folder, HANDS)
    assert all(table.events[event] for event in ("join", "leave", "return", "change seats", "sit out"))
    assert {report.verdict for report in reports.values()} == {"verified"}

    hidden, folded, own, dealt_in = {}, 0, defaultdict(dict), defaultdict(set)
    for match, deal, present in table.deals:
        name = match, deal.number
        hidden[name] = {card for cards in deal.dealt.values() for card in cards} - deal.shown
        folded += sum(len(set(deal.dealt[seat]) & hidden[name]) for seat in deal.folded)
        for seat, device in present.items():
            own[device][name] = set(deal.dealt.get(seat, ())) & hidden[name]
            dealt_in[device] |= {name} if seat in deal.dealt else set()
    assert len(hidden) == HANDS and folded > HANDS / 2

    def secrets_in(found):
        return {name: cards & hidden[name] for name, cards in found}

    assert secrets_in(bundled(folder / "public.tar.gz")) == {name: set() for name in hidden}
    by_player, played = defaultdict(dict), defaultdict(set)
    for device, cards in own.items():
        download = folder / device.player / f"{device.sitting}.zip"
        assert secrets_in(bundled(download)) == cards
        by_player[device.player] |= cards
        played[device.player] |= dealt_in[device]
    # No deal is in two of a player's downloads, so each is verified from its own sitting's.
    assert sum(map(len, by_player.values())) == sum(map(len, own.values()))
    for player, cards in by_player.items():
        assert secrets_in(saved(folder / player / "wallet").items()) == cards
        deals = [(each.match, deal) for each in reports[player].matches for deal in each.deals]
        assert {(match, deal.deal) for match, deal in deals if deal.verdict == "verified"} >= played[player]
        assert sum(counts.verified for counts in reports[player].by_key) == len(played[player])
    matches, hands = len({match for match, _ in hidden}), sum(map(len, played.values()))
    print(f"{matches} matches, {len(own)} sittings, {hands} hands held, {folded} folded cards", table.events)


def test_blind_hands_go_on_without_the_seats_that_fold_and_every_seat_verifies(folder, monkeypatch):
    monkeypatch.syspath_prepend(FOLDER)
    table, reports = import_module("pokerkit_cash_table").run(folder, HANDS, "blind", seats=3)
    assert {report.verdict for report in reports.values()} == {"verified"}
    played = Counter(present[seat].player for _, deal, present in table.deals for seat in deal.dealt)
    assert {player: sum(n.verified for n in report.by_key) for player, report in reports.items()} == played

    logs = {
        (bundle["header"]["match"], deal["log"][0]["deal"]): deal["log"]
        for bundle in unpacked([(folder / "public.tar.gz").read_bytes()]).values()
        for deal in bundle["deals"]
    }
    assert len(logs) == len(table.deals) == HANDS
    dealt_on = 0
    for match, deal, _ in table.deals:
        assert all(cards == [HIDDEN] * 2 for cards in deal.dealt.values()) and deal.gone == deal.folded
        log = logs[match, deal.number]
        for at, entry in enumerate(log):
            if entry.get("action") == "fold":
                parting, *later = log[at + 1 :]
                assert (parting["type"], parting["seat"]) == ("shares", entry["seat"])
                assert entry["seat"] not in [each.get("seat") for each in later]
                dealt_on += any(each["type"] == "turn" for each in later)
    assert dealt_on > HANDS / 50
    print(f"{sum(played.values())} hands held; cards were dealt after {dealt_on} seats had gone")


def test_it_runs_as_a_command(folder):
    command = [sys.executable, FOLDER / "pokerkit_cash_table.py", folder / "table", "--hands", "2"]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stdout + done.stderr
    assert done.stdout.startswith("2 hands in ") and ": verified, " in done.stdout
