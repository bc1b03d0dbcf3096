"""Takes one seat's starting hands from bundles and other sites' records.

No other cards are used. Whether those become known depends on what they are, so they would mislead.
"""

from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from fairdeal.audit.luck.openings import starting_hand
from fairdeal.audit.luck.seats import Whose
from fairdeal.core.checks import Check
from fairdeal.core.exports import deal_number
from fairdeal.core.messages import Bundle, Header
from fairdeal.core.receipt import Receipt
from fairdeal.core.saved import SavedMatch
from fairdeal.errors import InputError
from fairdeal.files.opening import naming
from fairdeal.games.base import Game, State
from fairdeal.legacy.checking import check_record
from fairdeal.legacy.record import Record
from fairdeal.reporting.report import DealReport
from fairdeal.text import Text
from fairdeal.verification.bundles import Progress, verify_parsed

LEFT_OUT = {
    "failed": Text(
        "deals that failed their checks (see `fairdeal verify`)",
        "未通过验证的牌局（请用 `fairdeal verify` 查看）",
    ),
    "public": Text("public bundles, which hold nobody's own hand", "公开版证明文件（不含任何人自己的手牌）"),
    "other-seat": Text("files that are not for that seat", "与该座位无关的文件"),
    "unknown-layout": Text(
        "records of games in which it is not known who gets which card", "不知道哪张牌发给谁的玩法的记录"
    ),
    "no-seats": Text(
        "records that give only a wall, and not which seat got which tiles",
        "只有牌山、没有说明哪个座位拿到哪些牌的记录",
    ),
    "aborted-unseen": Text(
        "deals aborted before the seat got its hand (which the dealer may already have known)",
        "该座位还没拿到牌就被中止的牌局（发牌方当时可能已经知道牌序）",
    ),
    "not-dealt": Text("deals in which the seat got no hand", "该座位没有拿到牌的牌局"),
    "no-opening-hand": Text(
        "deals whose opening puts no card into the seat's hand (cards that come or are picked up later "
        "depend on choices, so they are no fair sample)",
        "开局时没有直接把牌发到手里的牌局（之后才发或才拿起的牌受各人选择的影响，不能代表全部）",
    ),
    "first-round-missed": Text(
        "shoes in whose first round the seat did not bet (later rounds depend on the cards and choices "
        "before them)",
        "该座位第一轮没有下注的牌靴（之后各轮受此前的牌和选择的影响）",
    ),
    "no-own-cards": Text(
        "baccarat shoes, in which no seat has cards of its own", "百家乐的牌靴（各座位没有自己的牌）"
    ),
    "not-opened": Text(
        "deals whose bundle does not open the whole hand", "证明文件没有完整公开该座位手牌的牌局"
    ),
    "no-receipt": Text(
        "deals at a blind table without your receipt of them (only it can read your cards, so give it among "
        "the files)",
        "没有对应回执的盲发牌桌牌局（只有你的回执能读出你的牌，请把它和其他文件一并提供）",
    ),
    "no-bundle": Text(
        "deals that are in a receipt, but in no bundle", "只在回执里、不在任何证明文件里的牌局"
    ),
}
Content = Bundle | Receipt | Record | InputError
"""A receipt is always of a blind table."""

_NO_OWN_KEY = (Check.BATCH_SAVED.number, Check.CONTRIBUTED.number)
_SEVERAL_SEATS = Text(
    "this match has bundles for several seats; say with --seat which was yours",
    "这场比赛有多个座位的证明文件，请用 --seat 指明你的座位",
)


@dataclass(frozen=True)
class Hand:
    game: Game
    cards: Sequence[str] = field(repr=False)
    state: State = field(default_factory=dict)
    aborted: bool = False


@dataclass
class Sample:
    """`left_out` counts files or deals, under the keys of `LEFT_OUT`."""

    hands: list[Hand] = field(default_factory=list)
    left_out: Counter[str] = field(default_factory=Counter)
    skipped: list[Text] = field(default_factory=list)
    """For each file that could not be used, its name and the cause."""

    def take(
        self, game: Game, deal: DealReport, hand: Sequence[str | None] | str, state: State, *, aborted: bool
    ) -> None:
        """`hand` is as `starting_hand` gives it."""
        cards = [face for face in hand if face is not None]
        if deal.verdict == "failed":
            self.left_out["failed"] += 1
        elif isinstance(hand, str):
            self.left_out[hand] += 1
        elif len(cards) < len(hand):
            self.left_out["not-opened"] += 1
        elif not cards:
            self.left_out["aborted-unseen" if aborted else "not-dealt"] += 1
        else:
            self.hands.append(Hand(game, cards, state, aborted))


def gather(
    files: Iterable[tuple[str, Content]],
    whose: Whose,
    progress: Progress | None = None,
    cores: int = 1,
) -> Sample:
    """Check the named files' deals, and take the hand from each one once."""
    sample = Sample()
    matches: dict[tuple[str, str], list[tuple[str, Bundle]]] = {}
    receipts: dict[tuple[str, str], list[Receipt]] = {}
    known: set[Hashable] = set()
    for name, content in files:
        if isinstance(content, InputError):
            sample.skipped.append(content.text)
        elif isinstance(content, Receipt):
            if whose.seat in (None, content.seat):
                receipts.setdefault(_match_of(content.header), []).append(content)
            else:
                sample.left_out["other-seat"] += 1
        elif not isinstance(content, dict):
            try:
                with naming(name):
                    for game, deal in _recorded(content, name, whose, known, sample.left_out):
                        sample.take(game, deal, deal.story.dealt, {}, aborted=False)
            except InputError as error:
                sample.skipped.append(error.text)
        elif content["seat"] is None and content["header"]["mode"] != "blind":
            sample.left_out["public"] += 1
        elif content["seat"] is not None and whose.seat not in (None, content["seat"]):
            sample.left_out["other-seat"] += 1
        else:
            matches.setdefault(_match_of(content["header"]), []).append((name, content))
    for done, (match, found) in enumerate(matches.items()):
        if progress:
            progress(done, len(matches))
        bundles = [bundle for _, bundle in found]
        with naming(found[0][0]):
            if any(bundle["header"]["mode"] == "blind" for bundle in bundles):
                _take_blind_match(sample, bundles, receipts.pop(match, []), cores)
            else:
                _take_match(sample, bundles, None, cores)
    sample.left_out += Counter(
        {"no-bundle": sum(len(SavedMatch.read(_longest(held)).deals) - 1 for held in receipts.values())}
    )
    return sample


def _match_of(header: Header) -> tuple[str, str]:
    return header["dealer_key"], header["match"]


def _longest(receipts: Sequence[Receipt]) -> Receipt:
    return max(receipts, key=lambda receipt: len(receipt.lines))


def _take_blind_match(
    sample: Sample, bundles: Sequence[Bundle], receipts: Sequence[Receipt], cores: int
) -> None:
    """The public bundle serves as well as the seat's own."""
    if len({receipt.seat for receipt in receipts}) > 1:
        raise InputError(_SEVERAL_SEATS)
    if not receipts:
        sample.left_out["no-receipt"] += len({deal_number(d) for bundle in bundles for d in bundle["deals"]})
        return
    receipt = _longest(receipts)
    own, public = ([each for each in bundles if each["seat"] == seat] for seat in (receipt.seat, None))
    sample.left_out += Counter({"other-seat": len(bundles) - len(own) - len(public)})
    if own or public:
        _take_match(sample, own or public, receipt, cores)


def _take_match(sample: Sample, bundles: Sequence[Bundle], receipt: Receipt | None, cores: int) -> None:
    # Two seats' hands of one deal depend on each other, which the tests do not allow for.
    if len({bundle["seat"] for bundle in bundles}) > 1:
        raise InputError(_SEVERAL_SEATS)
    report = verify_parsed(bundles, receipt, cores=cores)
    aborted = {finding.deal for finding in report.findings if finding.check == Check.NOT_ABORTED.number}
    # Without the device's key, only a hand that was shown could be read, and those are no fair sample.
    keyless = {f.deal for f in report.findings if f.check in _NO_OWN_KEY and f.batch == 1}
    logs = {deal_number(deal): deal["log"] for bundle in bundles for deal in bundle["deals"]}
    assert report.seat is not None
    for deal in report.deals:
        log = logs.pop(deal.deal, None)
        if log is None or deal.deal in keyless:
            sample.left_out["no-receipt" if log else "no-bundle"] += 1
            continue
        state = log[0]["state"] if log[0]["type"] == "lock" else {}
        hand = starting_hand(report.game, deal.story, report.seat, log)
        # A blind deal's order is known to nobody when it is aborted before the hands.
        hand = "not-dealt" if receipt and not hand else hand
        sample.take(report.game, deal, hand, state, aborted=deal.deal in aborted)
    # What has no report of its own was too broken to be checked.
    sample.left_out += Counter(failed=len(logs))


def _recorded(
    record: Record, name: str, whose: Whose, known: set[Hashable], left_out: Counter[str]
) -> Iterator[tuple[Game, DealReport]]:
    """A record gives the seat's hand whether or not it was shown at the table."""
    if not record.protocol.names_seats:
        left_out["no-seats"] += 1
    elif not record.protocol.has_layout:
        left_out["unknown-layout"] += 1
    elif (seat := whose.seat_in(record, name)) not in record.seats:
        left_out["other-seat"] += 1
    else:
        about = tuple(fact.value for fact in record.facts())
        for deal in check_record(record, seat=seat).deals:
            hands = tuple(tuple(record.story(deal.deal, other).dealt) for other in record.seats)
            identity = (about, hands, deal.verdict)
            if identity not in known:
                known.add(identity)
                yield record.protocol.game, deal
