"""Every kind of player refuses a header with another definition than the pinned one."""

import pytest

from fairdeal import Dealer, DurablePlayer, InputError, Player, Wallet
from tests.cli.conftest import step  # noqa: F401
from tests.player.tables import KEY
from tests.reporting.own_games import LOOSE, PEEK, PEEK_HASH
from tests.support import exhaustive_except

# The imported fixture is named again as an argument.
# ruff: noqa: F811


def locked(game):
    dealer = Dealer(KEY, game, ["A", "B"])
    dealer.start(), dealer.lock()
    return dealer.updates(0)


def joined_first(path, updates):
    Wallet(path).join(updates[0]["match"], game_hash=PEEK_HASH)
    return Wallet(path).receive(updates, join=True)


def followed_first(path, updates):
    Wallet(path).receive(updates)
    Wallet(path).join(updates[0]["match"], game_hash=PEEK_HASH)
    return Wallet(path).receive([], match=updates[0]["match"])


def resumed(path, updates):
    DurablePlayer(path).receive(updates[:1])
    return DurablePlayer(path, game_hash=PEEK_HASH).receive(updates[1:])


WAYS = {
    "player": lambda path, updates: Player(0, game_hash=PEEK_HASH).receive(updates),
    "durable": lambda path, updates: DurablePlayer(path, game_hash=PEEK_HASH).receive(updates),
    "resumed": resumed,
    "wallet": lambda path, updates: Wallet(path).receive(updates, join=True, game_hash=PEEK_HASH),
    "joined first": joined_first,
    "followed first": followed_first,
}


@pytest.mark.parametrize("way", exhaustive_except(WAYS, "player", "resumed", "followed first"))
def test_only_the_pinned_definition_gets_a_commitment(tmp_path, way):
    assert WAYS[way](tmp_path / "right", locked(PEEK)).send[0]["type"] == "commit"
    for name, game in (("other", LOOSE), ("built-in", "short-deck")):
        with pytest.raises(InputError, match="definition with the pinned hash"):
            WAYS[way](tmp_path / name, locked(game))
        assert (tmp_path / name).exists() == (way in ("resumed", "joined first", "followed first"))


@pytest.mark.exhaustive
def test_a_pin_is_for_one_table_of_a_wallet(tmp_path):
    joined_first(tmp_path, locked(PEEK))
    other, followed = locked(LOOSE), locked(LOOSE)
    assert Wallet(tmp_path).receive(other, join=True).send
    with pytest.raises(InputError, match="pinned hash"):
        Wallet(tmp_path).receive(locked(LOOSE), join=True, game_hash=PEEK_HASH)
    with pytest.raises(InputError, match="pinned hash"):
        followed_first(tmp_path, followed)
    assert sorted(table.joined for table in Wallet(tmp_path).tables()) == [False, True, True]


def test_the_command_line_pins_it_too(step):
    right, other = locked(PEEK), locked(LOOSE)
    for place in ("--wallet wallet", "--receipt mine.jsonl"):
        line = f"player receive {place} --game-hash {PEEK_HASH}"
        assert "pinned hash" in step(line, other, exits=2)["message"]
        assert step(line, right)["send"]
    step(f"player join --wallet wallet --match {other[0]['match']} --game-hash {PEEK_HASH}")
    assert "pinned hash" in step("player receive --wallet wallet", other, exits=2)["message"]
