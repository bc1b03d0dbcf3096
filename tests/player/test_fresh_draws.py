"""Players that keep their receipts, in games with a batch for every draw."""

import pickle

import pytest

from fairdeal import DealerFault, DurablePlayer, Wallet, verify
from fairdeal.player import receipt_file
from fairdeal.player.following import FollowedMatch
from fairdeal.player.player import Reply
from fairdeal.simulation.table import SimulatedTable
from tests.player.tables import KEY, Table
from tests.reporting.own_games import PEEK
from tests.support import exhaustive_except
from vector_builders.cases.rig import Rig, resign


class Device:
    """Sits in a simulated table's seat 0, and notes what it sends."""

    def __init__(self, kind, folder):
        self.kind, self.folder, self.sent = kind, folder, []
        self.player = self.opened()

    def opened(self):
        return Wallet(self.folder) if self.kind == "wallet" else DurablePlayer(self.folder / "mine.jsonl")

    def receive(self, updates, late=False):
        view = self.player.receive(updates, **({"join": True} if self.kind == "wallet" else {}))
        self.sent += view.send
        return Reply("", view.send)

    def move(self, *move):
        return Reply("", self.player.move(*move).send)

    def receipt(self, table):
        name = f"{table.dealer.match}*.jsonl" if self.kind == "wallet" else "mine.jsonl"
        return next(self.folder.glob(name)).read_text()


def seated(kind, folder, game=PEEK, **options):
    table = SimulatedTable(game, 2, options or {"draws": "fresh"}, seed="fresh", key=KEY)
    device = table.players[0] = Device(kind, folder)
    table.start_deal()
    return exchanged(table), device


def exchanged(table):
    while table.dealer.status.phase in ("commit", "reveal"):
        table.advance()
    return table


def make(table, seat, action):
    table.deliver(table.dealer.receive(seat, table.players[seat].move(action).send[0]))
    exchanged(table)


def verdict(table, device):
    make(table, 1, "done")
    table.deliver(table.dealer.close())
    return verify(table.dealer.export(0), device.receipt(table)).verdict


@pytest.fixture
def lines_read(monkeypatch):
    read, take = [], FollowedMatch.take
    monkeypatch.setattr(
        FollowedMatch, "take", lambda saved, line: read.append(saved.seat) or take(saved, line)
    )
    return read


@pytest.mark.parametrize("kind", ["wallet", "durable"])
def test_a_draw_costs_the_same_however_long_the_deal_and_a_seat_that_is_out_sends_nothing(
    tmp_path, lines_read, kind
):
    (table, device), costs = seated(kind, tmp_path), []
    for _ in range(4):
        lines_read.clear()
        make(table, 1, "flip")
        costs.append(lines_read.count(0))
    # The move, the lock, the randomness, the seal, the reveals and the card.
    assert costs == [6] * 4 and len(device.sent) == 2 + 2 * 4
    make(table, 0, "fold")
    make(table, 1, "flip")
    assert device.opened().receive([]).send == () and len(device.sent) == 2 + 2 * 4
    assert verdict(table, device) == "verified"


@pytest.mark.parametrize("kind", exhaustive_except(["wallet", "durable"], "durable"))
def test_what_another_process_saved_meanwhile_is_not_missed(tmp_path, kind):
    table, device = seated(kind, tmp_path)
    first, second = device.player, pickle.loads(pickle.dumps(device.player))
    table.deliver(table.dealer.receive(1, table.players[1].move("flip").send[0]))
    assert second.receive([]).send == first.receive([]).send == device.sent[-1:]
    for device.player in (second, first):
        table.advance()
    assert verdict(table, device) == "verified"


@pytest.mark.exhaustive
def test_a_deal_that_opens_elsewhere_in_mid_deal_is_listed_once(tmp_path):
    table, device = seated("wallet", tmp_path)
    other = Table(tmp_path).dealt()
    for _ in range(2):
        make(table, 1, "flip")
    assert (verdict(table, device), device.receipt(table).count('"listed"')) == ("incomplete", 1)
    other.finished()
    assert verify(table.dealer.export(0), device.receipt(table)).verdict == "verified"


def test_a_player_that_stays_open_still_compares_old_updates_and_keeps_a_fault(tmp_path):
    rig, path = Rig(), tmp_path / "mine.jsonl"
    for _ in range(8):
        rig.played()
    path.write_text(rig.receipt)
    player, old = DurablePlayer(path), rig.saved("reveals")
    assert player.look().status.deal == player.receive([old]).status.deal == player.look().status.deal == 8
    for step in (lambda: player.receive([resign(old, note=["As", "As"])]), player.look):
        with pytest.raises(DealerFault, match="two different versions"):
            step()


def test_a_broken_link_is_found_again_though_one_deal_is_mostly_enough_to_read(tmp_path):
    rig, path = Rig(), tmp_path / "mine.jsonl"
    for _ in range(8):
        rig.played()
    path.write_text(rig.receipt)
    assert list(receipt_file.read(path).deals) == [0, 8]
    path.write_text(rig.locked(retry=True).receipt)
    with pytest.raises(DealerFault, match="misstates"):
        DurablePlayer(path).look()


@pytest.mark.exhaustive
@pytest.mark.parametrize("kind", ["wallet", "durable"])
@pytest.mark.parametrize("game", ["blackjack", "baccarat"])
def test_several_shoes_are_verified_and_each_line_is_read_about_once(tmp_path, lines_read, game, kind):
    table, device = seated(kind, tmp_path, game, decks=1)
    while table.advance():
        pass
    receipt = device.receipt(table.play(4))
    assert lines_read.count(0) < 2 * len(receipt.splitlines())
    assert verify(table.dealer.export(0), receipt).verdict == "verified"
