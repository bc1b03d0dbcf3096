"""BluffKing hold'em, version 1: a committed server seed, mixed with the players' seeds."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from uuid import UUID

from fairdeal.games.cards import STANDARD, card_name
from fairdeal.games.table import Fact
from fairdeal.legacy.bluffking_proofs.hashing import pick64, public_order, tagged
from fairdeal.legacy.fields import hex_field, malformed, number_field, only_fields
from fairdeal.legacy.games import HOLDEM
from fairdeal.legacy.record import Given, Protocol, Record
from fairdeal.legacy.wording import NOT_COMMITTED, UNSIGNED
from fairdeal.reporting.remembered_cards import compare_seen
from fairdeal.reporting.report import DealReport, Finding
from fairdeal.reporting.stories import Story
from fairdeal.text import Text, plain

FIELDS = (
    "hand_id",
    "server_seed",
    "seed_commit",
    "client_seeds",
    "num_players",
    "dealt_seats",
    "hole_cards",
    "community",
)

_PROTOCOL = Protocol(
    "bluffking-v1",
    Text("BluffKing hold'em version 1", "BluffKing 德州扑克第 1 版"),
    Text(
        "With the commitment saved before play, your own seed and the cards that you saw, this protocol can "
        "show that the site's seed was fixed in advance, that yours was mixed in, and that your cards follow "
        "from them.",
        "有了开局前保存的承诺值、你自己的种子和你看到的牌，此协议可以证明网站的种子是事先定好的，"
        "你的种子参与了洗牌，且你的牌由它们算出。",
    ),
    (
        Text(
            "The commitment covers only the site's seed. The hand's id, the other seeds and the order of the "
            "seats also decide the cards, and a site that chose them after seeing your seed could steer the "
            "deal.",
            "承诺值只涵盖网站的种子。牌局编号、其他人的种子和座位顺序也会影响发牌；"
            "网站若在看到你的种子后才确定它们，就能操纵发牌。",
        ),
        Text(
            "The seeds expose every hand, even folded ones, and the site knew them all during play.",
            "种子会暴露所有人的手牌（包括弃掉的牌），而且网站在对局中知道全部手牌。",
        ),
        UNSIGNED,
    ),
    HOLDEM,
    (64,),
    takes_seeds=True,
)

_BY_SEAT = Text("an object keyed by seat", "以座位为键的对象")
_SEATS = Text("a list of {count} different seats", " {count} 个不同座位的列表")
_DEALT_SEAT = Text("for a seat that was dealt in", "参与发牌的座位")
_HOLE = Text('two cards such as "As", or an empty list', '两张牌（如 "As"）或空列表')
_BOARD = Text('up to five cards such as "As"', '至多五张牌（如 "As"）')
_WRONG_SEED = Text("The server seed does not give seed_commit.", "服务器种子算不出记录中的 seed_commit。")
_WRONG_HOLE = Text(
    "The record gives seat {seat} {card}, but the seeds give {due}.",
    "记录中座位 {seat} 拿到 {card}，但种子算出的是 {due}。",
)
_WRONG_BOARD = Text(
    "The record's board has {card}, but the seeds give {due}.",
    "记录中的公共牌有 {card}，但种子算出的是 {due}。",
)
_NO_CARDS = Text("The record holds no card to compare.", "记录中没有任何可供比对的牌。")
_NOT_SEEN = Text(
    "Your two hole cards have not both been compared with what you saw at the table.",
    "你的两张底牌尚未全部与你在牌桌上看到的牌比对。",
)
_DROPPED = Text(
    "The record holds no commitments by other players, so a dropped or late-chosen seed cannot be detected.",
    "记录中没有其他玩家的承诺值，因此无法发现被丢弃或事后才选定的种子。",
)

_LAST_SEAT = 255


@dataclass(frozen=True, repr=False)
class Hand(Record):
    hand_id: UUID
    server_seed: bytes
    seed_commit: str
    client_seeds: Mapping[int, str]
    dealt_seats: Sequence[int]
    hole_cards: Mapping[int, Sequence[str]]
    community: Sequence[str]
    protocol: Protocol = field(default=_PROTOCOL, init=False)

    @property
    def deal_count(self) -> int:
        return 1

    @property
    def seats(self) -> Sequence[int]:
        return sorted(self.dealt_seats)

    def seats_with_seed(self, seed: str) -> list[int]:
        return [seat for seat, other in sorted(self.client_seeds.items()) if other == seed]

    def facts(self) -> list[Fact]:
        return [
            Fact(Text("Hand id", "牌局编号"), plain(self.hand_id)),
            Fact(Text("Players' seeds", "玩家种子数"), plain(len(self.client_seeds))),
        ]

    def story(self, deal: int, seat: int | None) -> Story:
        shown = [card for other, cards in self.hole_cards.items() if cards for card in self._hole(other)]
        return Story(dealt=self._hole(seat), public=self._board + shown, board=self._board)

    def findings(self, given: Given) -> list[Finding]:
        findings = [*self._mismatches(given.commitment), *self._against_seen(given)]
        if not self.community and not any(self.hole_cards.values()):
            findings.append(Finding("card-not-opened", "incomplete", _NO_CARDS, 1))
        return [*findings, Finding("seeds-not-committed", "warning", _DROPPED)]

    @cached_property
    def _deck(self) -> list[str]:
        others = [seed for _, seed in sorted(self.client_seeds.items())] + [self.hand_id.hex]
        key = tagged("pf:deck-seed:v1", self.server_seed, *map(bytes.fromhex, others))
        return [STANDARD[card] for card in public_order(key, len(STANDARD), pick64)]

    @property
    def _board(self) -> list[str]:
        return self._deck[2 * len(self.dealt_seats) :][: len(self.community)]

    def _hole(self, seat: int | None) -> list[str]:
        if seat not in self.dealt_seats:
            return []
        place = self.dealt_seats.index(seat)
        return [self._deck[place], self._deck[len(self.dealt_seats) + place]]

    def _mismatches(self, commitment: str | None) -> Iterator[Finding]:
        digest = tagged("pf:seed-commit:v1", self.server_seed).hex()
        if commitment not in (None, digest):
            yield NOT_COMMITTED
        if self.seed_commit != digest:
            yield Finding("deck-not-locked", "failed", _WRONG_SEED)
        for seat, cards in self.hole_cards.items():
            for card, due in zip(cards, self._hole(seat), strict=False):
                if card != due:
                    text = _WRONG_HOLE.fill(seat=seat, card=card_name(card), due=card_name(due))
                    yield Finding("wrong-card", "failed", text, 1, seat)
        for card, due in zip(self.community, self._board, strict=True):
            if card != due:
                text = _WRONG_BOARD.fill(card=card_name(card), due=card_name(due))
                yield Finding("wrong-public-card", "failed", text, 1)

    def _against_seen(self, given: Given) -> list[Finding]:
        def compare(story: Story) -> list[Finding]:
            return compare_seen(given.seen, HOLDEM, [DealReport(1, "incomplete", story)])

        story = self.story(1, given.seat)
        findings = compare(story)
        if any(finding.severity == "failed" for finding in findings):
            return findings
        # A hole card was typed as the player's own just when moving it to the table breaks the agreement.
        covered = [
            finding.severity == "failed"
            for card, other in zip(story.dealt, story.dealt[::-1], strict=True)
            for finding in compare(story._replace(dealt=[other], public=[*story.public, str(card)]))
        ]
        if covered != [True, True]:
            findings.append(Finding("no-seen-cards", "incomplete", _NOT_SEEN, 1, given.seat))
        return findings


def read_hand(value: Mapping[str, object]) -> Record:
    only_fields(value, FIELDS, _PROTOCOL.title)
    seats = _dealt_seats(value)
    seeds = _by_seat(value, "client_seeds", None if value.get("dealt_seats") else seats)
    holes = _by_seat(value, "hole_cards", seats)
    hand_id = value.get("hand_id")
    digits = hex_field(hand_id.replace("-", "") if isinstance(hand_id, str) else None, "hand_id", 32)
    return Hand(
        UUID(digits),
        bytes.fromhex(hex_field(value.get("server_seed"), "server_seed", 64)),
        hex_field(value.get("seed_commit"), "seed_commit", 64),
        {seat: hex_field(seed, f"client_seeds.{seat}", 64) for seat, seed in seeds.items()},
        seats,
        {seat: _cards(cards, f"hole_cards.{seat}", (0, 2), _HOLE) for seat, cards in holes.items()},
        _cards(value.get("community", []), "community", range(6), _BOARD),
    )


def _dealt_seats(value: Mapping[str, object]) -> list[int]:
    count = number_field(value.get("num_players"), "num_players", HOLDEM.about.most_seats, least=2)
    listed = value.get("dealt_seats")
    if listed in (None, []):
        return list(range(count))
    seats = [number_field(s, "dealt_seats", _LAST_SEAT) for s in listed] if isinstance(listed, list) else []
    if not len(seats) == len(set(seats)) == count:
        raise malformed("dealt_seats", _SEATS.fill(count=count))
    return seats


def _by_seat(value: Mapping[str, object], name: str, seats: Sequence[int] | None) -> dict[int, object]:
    items = {} if value.get(name) is None else value[name]
    if not isinstance(items, dict):
        raise malformed(name, _BY_SEAT)
    by_seat = {number_field(key, f"{name}.{key}", _LAST_SEAT): item for key, item in items.items()}
    for seat in by_seat:
        if seats is not None and seat not in seats:
            raise malformed(f"{name}.{seat}", _DEALT_SEAT)
    return by_seat


def _cards(value: object, name: str, counts: Sequence[int], form: Text) -> list[str]:
    if not isinstance(value, list) or len(value) not in counts or any(card not in STANDARD for card in value):
        raise malformed(name, form)
    return value
