"""What comes of making evidence: a text with what it discloses, or the reason why there is none."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from fairdeal.errors import FairdealError
from fairdeal.evidence.checking import EvidenceResult
from fairdeal.games.base import Game
from fairdeal.reporting.definitions.summary import is_defined
from fairdeal.text import Text, plain

_NO_CARDS = Text("No hidden card.", "不含任何暗牌。")
_TOLD = Text("Cards that seat {seat} was told: {cards}", "座位 {seat} 被告知的牌：{cards}")
_OPENED = Text(
    "Cards opened in the bundle of seat {seat}: {cards}", "座位 {seat} 的证明文件中公开的牌：{cards}"
)
_EXPOSED = Text("Cards opened in the public bundle: {cards}", "公开证明文件中公开的牌：{cards}")
_OTHERS_TOO = Text(
    "These include any cards that the seat alone was shown, which may be another seat's. A reader can also "
    "tell which of them it set aside or passed on face down.",
    "其中包括只亮给该座位看的牌（可能是别的座位的牌）；看文件的人还能知道该座位暗中放下或传出了其中哪些牌。",
)
_ALSO = Text(
    "It may also show the players' names, and the deal's moves and public cards.",
    "其中还可能包含玩家名称，以及该局的操作记录和明牌。",
)
_WHY_NONE = {
    "no-fault": Text(
        "What the dealer signed in these files shows no fault. Nothing was written.",
        "这些文件中发牌方签过名的内容没有显示任何违规。没有写入任何文件。",
    ),
    "not-signed": Text(
        "Verification fails, but the dealer's signature does not cover the fault, so a stranger would have "
        "to take your word for it. Nothing was written. `fairdeal verify` says what to do.",
        "验证未通过，但该问题不在发牌方的签名范围内，旁人无法独立核实。没有写入任何文件。"
        "处理办法见 `fairdeal verify`。",
    ),
}


class NoEvidence(FairdealError):
    """The files prove nothing to a stranger. With `not-signed`, their verification fails all the same."""

    def __init__(self, reason: Literal["no-fault", "not-signed"]) -> None:
        super().__init__(_WHY_NONE[reason])
        self.reason = reason

    def __reduce__(self) -> tuple[type["NoEvidence"], tuple[str]]:
        return type(self), (self.reason,)


class Disclosure(NamedTuple):
    """Cards of a seat that a reader of the evidence learns, from notes or from an export's proofs."""

    seat: int | None
    proven: bool
    faces: Sequence[str]

    def __repr__(self) -> str:
        return f"Disclosure(seat={self.seat}, proven={self.proven})"


@dataclass(frozen=True)
class PreparedEvidence:
    """`text` is the file to hand over, and `result` is what a stranger's check of it says."""

    text: str = field(repr=False)
    result: EvidenceResult
    discloses: Sequence[Disclosure] = field(repr=False)
    _game: Game = field(repr=False)

    @property
    def warnings(self) -> list[Text]:
        """What anybody who gets the file will see, to be shown to the player first."""
        game, lines = self._game, []
        for seat, proven, faces in self.discloses:
            # A dishonest note may name something that is no card of the game.
            names = (game.face_name(face) if face in game.faces else plain(face) for face in faces)
            line = _EXPOSED if seat is None else _OPENED if proven else _TOLD
            lines.append(line.fill(seat=seat, cards=plain(" ").join(names)))
        if any(item.seat is not None for item in self.discloses) and is_defined(game):
            lines.append(_OTHERS_TOO)
        return [*(lines or [_NO_CARDS]), _ALSO]
