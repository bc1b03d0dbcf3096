"""Cheats that deal again in other matches until the cards suit. Seat 0 plays all of them from one wallet."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from fairdeal.games.catalog import GAMES
from fairdeal.player.player import Player, Reply
from fairdeal.player.wallet import Wallet, _WalletPlayer
from fairdeal.simulation.cheats.base import VICTIM, CheatingTable
from fairdeal.simulation.table import Entropy, SimulatedPlayer, SimulatedTable
from fairdeal.text import Text

_ABANDONED = 2


class _SimulatedWalletPlayer(SimulatedPlayer, _WalletPlayer):
    pass


class SimulatedWallet(Wallet):
    entropy = Entropy(None)

    def _new_player(self, seat: int) -> _WalletPlayer:
        player = _SimulatedWalletPlayer(seat)
        player.entropy = self.entropy
        return player


class WalletSeat(Player):
    """Stands in for a simulated table's player, and hands back the lines that the wallet has saved."""

    def __init__(self, wallet: Wallet, table: SimulatedTable, seat: int) -> None:
        super().__init__(seat)
        self._wallet, self._table = wallet, table

    @property
    def hand(self) -> list[str]:
        return list(self._wallet.look(self._table.dealer.match).hand)

    def receive(
        self, updates: Iterable[Mapping[str, Any]], *, late: bool = False, hold: bool = False
    ) -> Reply:
        send = self._wallet.receive(updates, late=late, hold=hold, join=True).send
        return Reply(self._new_lines(), send)

    def move(
        self, action: str, cards: Sequence[str] = (), args: Mapping[str, int | str] | None = None
    ) -> Reply:
        send = self._wallet.move(action, cards, args, match=self._table.dealer.match).send
        return Reply(self._new_lines(), send)

    def _new_lines(self) -> str:
        (path,) = self._wallet._folder.glob(f"{self._table.dealer.match}*.jsonl")
        with path.open("rb") as file:
            file.seek(len(self._table.receipts[self.seat]))
            return file.read().decode()


class PreopenedMatches(CheatingTable):
    description = Text(
        "the dealer opens several matches first, and abandons one after another until it likes the cards",
        "发牌方先开好几场比赛，再逐场看牌、放弃，直到牌合它的意",
    )

    def play_dishonestly(self) -> bool:
        with TemporaryDirectory() as folder:
            self._wallet = SimulatedWallet(folder)
            self._wallet.entropy = self.entropy.branch("wallet")
            if self.receipts[VICTIM]:
                Path(folder, f"{self.dealer.match}.jsonl").write_bytes(self.receipts[VICTIM].encode())
            self._wallet.join(self.dealer.match)
            self.players[VICTIM] = WalletSeat(self._wallet, self, VICTIM)
            self.restart()
            self.finish_deal()
        return True

    def restart(self) -> None:
        """Leave this match's deal locked, and the others abandoned."""
        tables = [self.other_table(f"abandoned {number}") for number in range(_ABANDONED)]
        for table in (*tables, self):
            table.start_deal()
        for table in tables:
            # With the seal out, the players reveal, and the dealer knows the order.
            table.advance()

    def other_table(self, name: str) -> SimulatedTable:
        game, seed = self.dealer._match.header["game"], self.entropy.branch(name)(32).hex()
        rules = game["definition"] if game["definition"] and game["name"] not in GAMES else game["name"]
        table = SimulatedTable(
            rules, len(self.players), game["options"], seed, key=self.key, mode=self.dealer.mode
        )
        table.players[VICTIM] = WalletSeat(self._wallet, table, VICTIM)
        return table


class DecoyMatch(PreopenedMatches):
    description = Text(
        "the dealer abandons a match, and pushes a decoy that closes without seat 0 before it deals again",
        "发牌方放弃一场比赛后，先推送一场座位 0 没有参与的幌子比赛，再重新发牌",
    )

    def restart(self) -> None:
        abandoned, decoy = self.other_table("abandoned"), self.other_table("decoy")
        abandoned.start_deal()
        abandoned.advance()
        decoy.offline.add(VICTIM)
        decoy.play_deal()
        decoy.catch_up(VICTIM)
        self.start_deal()
