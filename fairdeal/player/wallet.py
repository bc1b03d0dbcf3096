"""All of one device's receipts, so that a dealer cannot hide a restart. See `spec/wallet.md`."""

import io
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import AbstractContextManager, suppress
from pathlib import Path
from typing import Any, NamedTuple

from fairdeal.core.match import Match, pinned_key
from fairdeal.core.messages import MAX_DEALS, UPDATE, WALLET_VERSION, DealName, Update
from fairdeal.core.receipt import header_of
from fairdeal.errors import DealerFault, IllegalStep, InputError
from fairdeal.files.opening import naming
from fairdeal.files.paths import SAVED_TIMES, AnyPath
from fairdeal.files.saved_times import times_at
from fairdeal.files.writing import write_new
from fairdeal.parsing import is_id
from fairdeal.player import receipt_file
from fairdeal.player.durable import PlayerView, view_of
from fairdeal.player.pins import Pins
from fairdeal.player.player import Player, Reply
from fairdeal.player.recent_receipts import RecentReceipts
from fairdeal.player.wallet_folder import INDEX_FOLDER, WalletFolder, open_folder, receipt_paths
from fairdeal.player.wallet_index import Indexed, WalletIndex
from fairdeal.text import Text

Updates = Iterable[Mapping[str, Any]]

_BAD_MATCH = Text("a match's id is 32 hexadecimal digits", "比赛编号应为 32 位十六进制字符")
_NO_WALLET = Text("there is no wallet here", "这里没有回执夹")
_NO_RECEIPT = Text("the wallet has no receipt of match {match}", "回执夹里没有比赛 {match} 的回执")
_EMPTY = Text("the wallet has no receipt yet", "回执夹里还没有回执")
_WHICH = Text(
    "several tables could be meant; name the match", "可能是指几张牌桌中的任何一张，请指明是哪场比赛"
)
_NOT_JOINED = Text("you have not joined this table, or have left it", "你没有加入这张牌桌，或已经离开")


class WalletTable(NamedTuple):
    """A match in the wallet. `in_deal` says that the seat is dealt into a deal whose end is not saved."""

    match: str
    seat: int
    dealer_key: str
    joined: bool
    in_deal: bool
    next_index: int
    receipt: Path


class Wallet:
    """A folder with one receipt for each match. Threads and processes may share it, and it survives a crash.

    Its player commits and reveals only at tables that the user has joined. `dealer_key` pins the operator's
    published key. Where `match` may be left out, it is the match of the latest step.
    """

    def __init__(self, folder: AnyPath, *, dealer_key: str | None = None) -> None:
        self._folder = Path(folder)
        self._pinned = None if dealer_key is None else pinned_key(dealer_key)
        self._recent = RecentReceipts()

    def join(self, match: str, *, game_hash: str | None = None) -> None:
        """The user sits down at this table, and sees it. Never call this because the dealer says so.

        With `game_hash`, a header with any other definition is refused, whether it is saved already or
        comes later.
        """
        self._set_joined(match, True, self._pins(game_hash).game_hash)

    def leave(self, match: str) -> None:
        """From now on the table is only followed. If a deal is in progress, `catch_up` later.

        A blind table gets no more shares either, so wait for the view's `may_leave`.
        """
        self._set_joined(match, False)

    def receive(
        self,
        updates: Updates,
        *,
        match: str | None = None,
        late: bool = False,
        join: bool = False,
        game_hash: str | None = None,
        hold: bool = False,
    ) -> PlayerView:
        """As `Player.receive`, for one match's updates. With `join`, a header joins its table, unless left.

        With `game_hash`, a match of any other definition is refused. The update behind a `DealerFault` is
        saved before that is raised.
        """
        checked, pins = [UPDATE.check(update) for update in updates], self._pins(game_hash)
        if checked and not (self._folder / INDEX_FOLDER).exists() and not receipt_paths(self._folder):
            # A rehearsal, so that updates which are refused leave no folder behind.
            with suppress(DealerFault):
                Player(checked[0]["seat"], pins.dealer_key, game_hash=pins.game_hash).receive(checked)
        with open_folder(self._folder) if checked else self._existing() as folder:
            if checked and match is None:
                match = checked[0]["match"]
            return self._receive(folder, match, checked, pins, late=late, join=join, hold=hold)

    def move(
        self,
        action: str,
        cards: Sequence[str] = (),
        args: Mapping[str, int | str] | None = None,
        *,
        match: str | None = None,
    ) -> PlayerView:
        """As `Player.move`. Of several tables in play, it goes to the only one that offers this action."""
        with self._existing() as folder:
            known = self._known(folder, match or self._offering(folder, action))
            if not folder.index.joined(known.match):
                raise IllegalStep(_NOT_JOINED)
            player = self._player(folder, known)
            return self._saved(folder, player, lambda: player.move(action, cards, args))

    def look(self, match: str | None = None) -> PlayerView:
        """The seat as its receipt stands. There is nothing to send."""
        with self._existing() as folder:
            return self._look(folder, self._known(folder, match), self._pins())

    def tables(self, *, in_deal: bool = False) -> list[WalletTable]:
        """Every match, or only those where a deal of the seat's has not ended."""
        with self._existing() as folder:
            return [
                WalletTable(
                    known.match,
                    known.seat,
                    known.dealer_key,
                    bool(folder.index.joined(known.match)),
                    bool(known.in_deal),
                    known.next_index,
                    folder.file_of(known),
                )
                for known in folder.receipts(in_deal=in_deal)
            ]

    def catch_up(self, fetch: Callable[[str, int, int], Updates]) -> None:
        """Follow each unfinished deal to its end, as far as it has got. Nothing is drawn or sent.

        `fetch(match, seat, start)` gives a seat's updates from an entry on, or none if it cannot get them.
        A fault is saved in its receipt, where verifying reports it.
        """
        for table in self.tables(in_deal=True):
            start: int | None = table.next_index if self._pinned in (None, table.dealer_key) else None
            while start is not None:
                start = self._follow(table.match, fetch(table.match, table.seat, start), start)

    def export(self, target: AnyPath) -> None:
        """Pack receipts and times as one new zip, for `verify_wallet`. It shows the user's cards."""
        import zipfile

        packed = io.BytesIO()
        with self._existing(), zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
            for path in receipt_paths(self._folder):
                archive.writestr(path.name, receipt_file.content_of(path))
            for times in times_at(self._folder / SAVED_TIMES)[:1]:
                archive.writestr(SAVED_TIMES, times.data)
        write_new(Path(target), packed.getvalue(), private=True)

    def __repr__(self) -> str:
        return f"Wallet({str(self._folder)!r})"

    def _existing(self) -> AbstractContextManager[WalletFolder]:
        """A mistyped name must not make a new wallet."""
        if not (self._folder / INDEX_FOLDER).is_dir() and not receipt_paths(self._folder):
            with naming(self._folder):
                raise InputError(_NO_WALLET)
        return open_folder(self._folder)

    def _set_joined(self, match: str, joined: bool, game_hash: str | None = None) -> None:
        _require_match_id(match)
        with open_folder(self._folder) if joined else self._existing() as folder:
            if game_hash and (known := folder.index.receipt(match)):
                receipt_file.read(folder.file_of(known), self._pins(game_hash))
            folder.index.put_joined(match, joined, game_hash)
            folder.index.commit()

    def _known(self, folder: WalletFolder, match: str | None) -> Indexed:
        if match is not None:
            _require_match_id(match)
        known = folder.index.receipt(match or folder.index.setting("latest"))
        if known is None and match is None and (every := folder.receipts()):
            if len(every) > 1:
                raise InputError(_WHICH)
            known = every[0]
        if known is None:
            with naming(self._folder):
                raise InputError(_EMPTY if match is None else _NO_RECEIPT.fill(match=match))
        return known

    def _offering(self, folder: WalletFolder, action: str) -> str | None:
        playing = [known for known in folder.receipts(in_deal=True) if folder.index.joined(known.match)]
        if len(playing) > 1:
            moves = [(known, self._look(folder, known, Pins()).status.moves) for known in playing]
            playing = [known for known, open_to in moves if action in open_to.get(known.seat, ())]
            if len(playing) != 1:
                raise InputError(_WHICH)
        return playing[0].match if playing else None

    def _pins(self, game_hash: str | None = None) -> Pins:
        """A wallet holds matches of many games, so a definition is pinned for one table at a time."""
        return Pins.read(self._pinned, game_hash)

    def _new_player(self, seat: int) -> "_WalletPlayer":
        return _WalletPlayer(seat, self._pinned)

    def _look(self, folder: WalletFolder, known: Indexed, pins: Pins) -> PlayerView:
        player = receipt_file.look(folder.file_of(known), pins, self._recent)
        view = view_of(player, Reply())
        self._recent.keep(folder.file_of(known), player._followed)
        return view

    def _player(
        self, folder: WalletFolder, known: Indexed, updates: Sequence[Update] = (), pins: Pins | None = None
    ) -> "_WalletPlayer":
        saved = receipt_file.read(folder.file_of(known), pins or self._pins(), updates, self._recent)
        return self._new_player(saved.seat)._go_on_from(saved)

    def _receive(
        self,
        folder: WalletFolder,
        match: str | None,
        updates: Sequence[Update],
        pins: Pins,
        *,
        late: bool,
        join: bool,
        hold: bool,
    ) -> PlayerView:
        if updates and match != updates[0]["match"]:
            raise InputError("the update is for another match or seat")
        if updates and not folder.index.receipt(updates[0]["match"]):
            match, player = updates[0]["match"], self._new_player(updates[0]["seat"])
            if updates[0]["index"] == 0:
                announced = Match(header_of(updates[0]))
                for each in (pins, self._pins(folder.index.pinned_game(match))):
                    each.require(announced)
        else:
            known = self._known(folder, match)
            match, player = known.match, self._player(folder, known, updates, pins)
        if join and updates and updates[0]["index"] == 0 and folder.index.joined(match) is None:
            # This is kept only if the step is.
            folder.index.put_joined(match, True)
        player.index = folder.index if folder.index.joined(match) else None
        return self._saved(folder, player, lambda: player.receive(updates, late=late, hold=hold))

    def _follow(self, match: str, fetched: Updates, start: int) -> int | None:
        """Save updates up to the end of their deal. Return the entry to fetch next, if it is worth asking."""
        updates = []
        for update in map(UPDATE.check, fetched):
            updates.append(update)
            if update["index"] >= start and update["entry"]["type"] in ("close", "abort"):
                break
        if not updates:
            return None
        with open_folder(self._folder) as folder, suppress(DealerFault):
            player = self._player(folder, self._known(folder, match), updates)
            status = self._saved(folder, player, lambda: player.receive(updates, late=True)).status
            if status.next_index > start and status.phase not in ("lock", "over"):
                return status.next_index
        return None

    def _saved(self, folder: WalletFolder, player: Player, step: Callable[[], Reply]) -> PlayerView:
        try:
            reply = step()
        except DealerFault as fault:
            folder.save(player._followed, fault.save)
            raise
        path, view = folder.save(player._followed, reply.save), view_of(player, reply)
        self._recent.keep(path, player._followed)
        return view


class _WalletPlayer(Player):
    """With no `index` it only follows. With one it takes part, and lists the open deals before it reveals.

    A share counts as a reveal.
    """

    index: WalletIndex | None = None

    def _answer(self, save: list[str], *, hold: bool = False) -> Reply:
        if self.index is None:
            return Reply("".join(save))
        reply, saved = super()._answer(save, hold=hold), self._saved
        if saved is None or not any(message["type"] in ("reveal", "shares") for message in reply.send):
            return reply
        # The index is up to date, since the earlier deals had ended before this commitment or key was made.
        others = [name for name in self.index.to_list(saved.match.key) if not saved.accounts_for(name)]
        lines = reply.save
        for first in range(0, len(others), MAX_DEALS):
            names: list[DealName] = [{"match": m, "deal": n} for m, n in others[first : first + MAX_DEALS]]
            lines += "".join(self._take({"type": "listed", "version": WALLET_VERSION, "deals": names}))
        return Reply(lines, reply.send)


def _require_match_id(match: str) -> None:
    if not is_id(match):
        raise InputError(_BAD_MATCH)
