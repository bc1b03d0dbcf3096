"""A player's steps on a receipt file. Nothing is handed back to send until it is on the disk."""

import os
import stat
import sys
from codecs import BOM_UTF8
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from fairdeal.core.messages import UPDATE, Update
from fairdeal.errors import DealerFault, InputError
from fairdeal.files.opening import naming
from fairdeal.files.reading import read_receipt
from fairdeal.files.writing import append_lines
from fairdeal.parsing import is_torn
from fairdeal.player.following import FollowedMatch
from fairdeal.player.pins import Pins
from fairdeal.player.player import Player, Reply, read_whole
from fairdeal.player.receipt_tail import read_tail
from fairdeal.player.recent_receipts import RecentReceipts, stamp_of
from fairdeal.text import Text

_OPENING = b'{"format":"fairdeal-receipt",'

_UNUSABLE = Text("it cannot be used as a receipt ({cause})", "无法用作回执（{cause}）")
_NOT_FILE = Text("it is not an ordinary file", "这不是普通文件")
_DAMAGED = Text("its last line is damaged", "最后一行已损坏")
_NOT_STARTED = Text(
    "there is no receipt yet, so the updates must start at entry 0", "还没有回执，更新必须从第 0 条开始"
)
_RESAVED = Text(
    "a receipt in use must be plain UTF-8, as it was written", "正在使用的回执必须保持原来的 UTF-8 纯文本格式"
)
_NO_PINS = Pins()


def receive(
    path: Path,
    updates: Sequence[Mapping[str, Any]],
    *,
    pins: Pins = _NO_PINS,
    recent: RecentReceipts | None = None,
    earlier: Sequence[Path] = (),
    late: bool = False,
    hold: bool = False,
) -> tuple[Player, Reply]:
    """`Player.receive`, saved. The header's update starts the receipt, and only then is `earlier` read."""

    def new_player() -> Player:
        if not updates:
            with naming(path):
                raise InputError(_NOT_STARTED)
        seat = UPDATE.check(updates[0])["seat"]
        return Player(seat, pins.dealer_key, [_text(old) for old in earlier], game_hash=pins.game_hash)

    if not os.path.exists(path):
        # A rehearsal, so that updates which are refused leave no empty file behind.
        with suppress(DealerFault):
            new_player().receive(updates)
    with locked(path, os.O_CREAT):
        if _never_started(path):
            player = new_player()
            return player, _saved(
                path, player, lambda: player.receive(updates, late=late, hold=hold), afresh=True
            )
        player = player_of(path, pins, [UPDATE.check(update) for update in updates], recent)
        return player, _saved(path, player, lambda: player.receive(updates, late=late, hold=hold))


def move(
    path: Path,
    action: str,
    cards: Sequence[str],
    args: Mapping[str, int | str] | None,
    pins: Pins = _NO_PINS,
    recent: RecentReceipts | None = None,
) -> tuple[Player, Reply]:
    """`Player.move`, saved."""
    with locked(path):
        player = player_of(path, pins, recent=recent)
        return player, _saved(path, player, lambda: player.move(action, cards, args))


def look(path: Path, pins: Pins = _NO_PINS, recent: RecentReceipts | None = None) -> Player:
    """The player as the receipt stands, for reading alone. A fault in the receipt is raised again."""
    player = player_of(path, pins, recent=recent)
    player._refuse_after_fault()
    return player


def _saved(path: Path, player: Player, step: Callable[[], Reply], *, afresh: bool = False) -> Reply:
    def save(lines: str) -> None:
        if afresh:
            with _explained(path):
                os.truncate(path, 0)
            # The file's name is made durable while it is empty, since later runs take that for granted.
            append_lines(path, "")
        # Even with nothing to add, this syncs what an earlier run wrote just before it died.
        append_lines(path, lines)

    try:
        reply = step()
    except DealerFault as fault:
        save(fault.save)
        raise
    save(reply.save)
    player._followed.stamp = stamp_of(path)
    return reply


def player_of(
    path: Path, pins: Pins = _NO_PINS, updates: Sequence[Update] = (), recent: RecentReceipts | None = None
) -> Player:
    saved = read(path, pins, updates, recent)
    return Player(saved.seat)._go_on_from(saved)


def read(
    path: Path,
    pins: Pins = _NO_PINS,
    updates: Sequence[Update] = (),
    recent: RecentReceipts | None = None,
    *,
    before: int | None = None,
) -> FollowedMatch:
    """As much of a receipt as it takes to go on with these updates. `before` is as for `read_tail`."""
    oldest = min((update["index"] for update in updates if update["index"]), default=None)
    # The stamp comes first, so that a line which another process adds meanwhile cannot pass for read.
    stamp = stamp_of(path)
    saved = (recent.take(path, stamp, oldest) if recent else None) or read_tail(
        path, before=before, index=oldest
    )
    if saved is None:
        text = _text(path)
        with naming(path):
            # A crash leaves no line feed after a torn line. This one was whole, and may have been acted on.
            content = text.rstrip()
            if "\n" in text[len(content) :] and is_torn(content.rpartition("\n")[2]):
                raise InputError(_DAMAGED)
            saved = read_whole(text)
    saved.stamp = stamp
    with naming(path):
        pins.require(saved.match)
    return saved


def content_of(path: Path) -> bytes:
    with _explained(path):
        return path.read_bytes()


def _text(path: Path) -> str:
    data = content_of(path) if path.is_file() else b""
    # A copy in another encoding can be verified, but appending to it would ruin it.
    if data.startswith(_OPENING) and b"\0" not in data:
        with suppress(UnicodeDecodeError):
            return data.decode()
    # Anything but what a player writes goes through the general reader, which names what is wrong with it.
    read_receipt(path)
    with naming(path):
        if data.removeprefix(BOM_UTF8).lstrip().startswith(b"{") and b"\0" not in data:
            with suppress(UnicodeDecodeError):
                return data.decode("utf-8-sig")
        raise InputError(_RESAVED)


def _never_started(path: Path) -> bool:
    """Whether the file is empty, or holds only part of a receipt's first line."""
    with _explained(path), path.open("rb") as file:
        start = file.read(len(_OPENING))
        if not _OPENING.startswith(start):
            return False
        line = start + file.readline()
    return not line.endswith(b"\n") and is_torn(line.decode(errors="replace"))


@contextmanager
def locked(path: Path, flags: int = 0) -> Iterator[None]:
    """Two runs at once would each draw randomness, and the receipt would keep only one draw."""
    with _explained(path):
        descriptor = os.open(path, os.O_RDWR | flags, 0o600)
    try:
        with _explained(path):
            if not stat.S_ISREG(os.fstat(descriptor).st_mode):
                raise InputError(_NOT_FILE)
            _lock(descriptor)
        yield
    finally:
        os.close(descriptor)


def _lock(descriptor: int) -> None:
    if sys.platform == "win32":
        import msvcrt

        # Windows bars even this process from locked bytes, so the byte lies past any receipt's end.
        os.lseek(descriptor, 2**30, os.SEEK_SET)
        msvcrt.locking(descriptor, msvcrt.LK_LOCK, 1)
    else:
        import fcntl

        fcntl.flock(descriptor, fcntl.LOCK_EX)


@contextmanager
def _explained(path: Path) -> Iterator[None]:
    with naming(path):
        try:
            yield
        except OSError as error:
            raise InputError(_UNUSABLE.fill(cause=error.strerror)) from None
