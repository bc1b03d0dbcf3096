"""What a user expects of a match before it starts: whose key deals it, and by which definition."""

from typing import NamedTuple, Self

from fairdeal.core.match import Match, pinned_game, pinned_key
from fairdeal.errors import InputError
from fairdeal.text import Text

_OTHER_KEY = Text("the match is not dealt with the pinned dealer key", "这场比赛用的不是指定的发牌方公钥")
_OTHER_GAME = Text(
    "the match is not dealt by the definition with the pinned hash", "这场比赛用的不是指定哈希值的玩法定义"
)


class Pins(NamedTuple):
    """None allows any."""

    dealer_key: str | None = None
    game_hash: str | None = None

    @classmethod
    def read(cls, dealer_key: str | None, game_hash: str | None) -> Self:
        """From what somebody typed or pasted."""
        key = None if dealer_key is None else pinned_key(dealer_key)
        return cls(key, None if game_hash is None else pinned_game(game_hash))

    def require(self, match: Match) -> None:
        if self.dealer_key not in (None, match.key):
            raise InputError(_OTHER_KEY)
        if self.game_hash is not None and self.game_hash != match.game_hash:
            raise InputError(_OTHER_GAME)
