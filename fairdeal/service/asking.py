"""Each step that a caller can ask for: what to do, and what makes two requests for it the same."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from fairdeal.core.messages import PLAYER_MESSAGE
from fairdeal.dealer.dealer import Dealer, Step
from fairdeal.errors import IllegalStep, InputError
from fairdeal.service.changes import Request
from fairdeal.service.folder import Folder
from fairdeal.service.records import MatchRow
from fairdeal.service.room.ids import check_id
from fairdeal.service.stepping import Act, Job

_UNSTATED = (
    "a seat's move must say `auto`: true if a time-out, a bot or your engine made it, and false only if the "
    "player's device has saved this very move; best of all, forward the device's own message"
)
_ANSWERED = "the table does not wait for exactly those seats; read its status again"
_FULL = "the match's log is so long that its files could pass their size limit; start a new match"


class Asked(NamedTuple):
    """A hash of `content` is stored to recognise a repeat, so its form can never change."""

    content: Sequence[object]
    act: Act
    is_own_id: bool = False
    hand: str | None = None
    moot_after: int | None = None

    def job(self, folder: Folder, match: str, request_id: str | None, wait: float = 0) -> Job:
        request = Request.of(folder, request_id, self.content)
        request = Request(request.content if self.is_own_id else request.id, request.content, wait > 0)
        return Job(match, request, self.act, self.hand, self.moot_after)


def lock(seats: Iterable[int] | None = None, hand: str | None = None) -> Asked:
    dealt = None if seats is None else list(seats)
    content = ("lock", dealt) if hand is None else ("lock", dealt, check_id("hand", hand))

    def act(dealer: Dealer, row: MatchRow) -> Step:
        if row.is_full and not row.in_deal:
            raise IllegalStep(_FULL)
        return dealer.lock(dealt)

    return Asked(content, act, hand=hand)


def receive(seat: int, message: Mapping[str, Any]) -> Asked:
    sent = PLAYER_MESSAGE.check(message)
    return Asked(
        ("receive", seat, sent),
        lambda dealer, _: dealer.receive(seat, sent),
        is_own_id=True,
        moot_after=sent["deal"] if sent["type"] == "shares" else None,
    )


def seal() -> Asked:
    return Asked(("seal",), lambda dealer, _: dealer.seal())


def order() -> Asked:
    return Asked(("order",), lambda dealer, _: dealer.order())


def move(
    seat: int | None,
    action: str,
    cards: Sequence[str] = (),
    args: Mapping[str, int | str] | None = None,
    auto: bool | None = None,
) -> Asked:
    def act(dealer: Dealer, row: MatchRow) -> Step:
        if auto is not None or seat is None or not row.strict_auto:
            return dealer.move(seat, action, cards, args, auto=auto)
        if seat not in row.bots:
            raise InputError(_UNSTATED)
        return dealer.move(seat, action, cards, args, auto=True)

    return Asked(("move", seat, action, list(cards), dict(args or {}), auto or False), act)


def hand_over(seat: int, bot: bool) -> Asked:
    return Asked(("hand-over", seat, bot), lambda dealer, _: dealer.hand_over(seat, bot=bot))


def close() -> Asked:
    return Asked(("close",), lambda dealer, _: dealer.close())


def abort(reason: str = "") -> Asked:
    return Asked(("abort", reason), lambda dealer, _: dealer.abort(reason))


def stall(fold: bool = True, seats: Iterable[int] | None = None) -> Asked:
    silent = None if seats is None else sorted(seats)

    def act(dealer: Dealer, row: MatchRow) -> Step:
        if silent not in (None, row.status["waiting"]):
            raise IllegalStep(_ANSWERED)
        return dealer.stall(fold=fold)

    return Asked(("stall", fold, silent), act)
