"""Each step that a caller can ask for: what to do, and what makes two requests for it the same."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from fairdeal.core.messages import PLAYER_MESSAGE
from fairdeal.dealer.dealer import Dealer, Step


class Asked(NamedTuple):
    """A hash of `content` is stored to recognise a repeat, so its form can never change."""

    content: Sequence[object]
    act: Callable[[Dealer], Step]
    is_own_id: bool = False


def lock(seats: Iterable[int] | None = None) -> Asked:
    dealt = None if seats is None else list(seats)
    return Asked(("lock", dealt), lambda dealer: dealer.lock(dealt))


def receive(seat: int, message: Mapping[str, Any]) -> Asked:
    sent = PLAYER_MESSAGE.check(message)
    return Asked(("receive", seat, sent), lambda dealer: dealer.receive(seat, sent), is_own_id=True)


def seal() -> Asked:
    return Asked(("seal",), Dealer.seal)


def order() -> Asked:
    return Asked(("order",), Dealer.order)


def move(
    seat: int | None,
    action: str,
    cards: Sequence[str] = (),
    args: Mapping[str, int | str] | None = None,
    auto: bool = False,
) -> Asked:
    content = ("move", seat, action, list(cards), dict(args or {}), auto)
    return Asked(content, lambda dealer: dealer.move(seat, action, cards, args, auto=auto))


def hand_over(seat: int, bot: bool) -> Asked:
    return Asked(("hand-over", seat, bot), lambda dealer: dealer.hand_over(seat, bot=bot))


def close() -> Asked:
    return Asked(("close",), Dealer.close)


def abort(reason: str = "") -> Asked:
    return Asked(("abort", reason), lambda dealer: dealer.abort(reason))
