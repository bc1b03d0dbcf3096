"""From a record and what the player saved to a verdict."""

from collections.abc import Sequence

from fairdeal.core.checks import verdict_of
from fairdeal.errors import InputError
from fairdeal.games.table import Fact
from fairdeal.legacy.fields import hex_field
from fairdeal.legacy.record import Given, Record
from fairdeal.legacy.wording import advice_for, listed
from fairdeal.reporting.legacy_report import LegacyReport
from fairdeal.reporting.report import DealReport, Finding
from fairdeal.reporting.stories import Story
from fairdeal.text import Text, plain

_NO_SEEDS = Text(
    "--my-seed does not apply: {title} takes no seed from its players",
    "--my-seed 不适用：{title}不接受玩家的种子",
)
_NO_SEATS = Text(
    "{option} does not apply: a {title} does not say which seat got which tiles",
    "{option} 不适用：{title}没有说明哪个座位拿到哪些牌",
)
_NO_SUCH_SEAT = Text(
    "the record has no seat {seat}; its seats are {seats}", "记录中没有座位 {seat}；座位有：{seats}"
)
_NO_SUCH_DEAL = Text(
    "the record has no deal {deal}; its deals are 1 to {count}",
    "记录中没有第 {deal} 局；只有第 1 到 {count} 局",
)
_ONCE = Text("{option} can be given only once for this record", "对于这份记录，{option} 只能指定一次")
_WHICH_SEAT = Text("say with --seat which seat was yours", "请用 --seat 指明你的座位")
_OTHER_SEAT = Text(
    "--seat is {seat}, but the record has your seed at seat {other}",
    "--seat 是 {seat}，但记录中你的种子属于座位 {other}",
)
_NO_COMMITMENT = Text(
    "The record was compared only with itself. Without a commitment saved before play, it could have been "
    "made up afterwards; a hash inside the record does not count.",
    "记录只与它自身作了比对。没有开局前保存的承诺值，就无法排除它是事后编造的；记录里自带的哈希值不算。",
)
_NOT_MIXED_IN = Text(
    "The cards were fixed in advance and not changed, but the site alone chose them.",
    "牌是事先定好的，之后没有被改动，但完全由网站决定。",
)
_NO_OWN_SEED = Text(
    "The site's seed was fixed in advance and the cards follow from it, but no seed of yours was shown to be "
    "mixed in, so the site alone may have chosen them.",
    "网站的种子是事先定好的，牌也由它算出，但未能证明混入了你的种子，所以牌可能完全由网站决定。",
)
_SEED_DROPPED = Text(
    "Your seed is not among those in the record, so it had no part in the shuffle.",
    "记录中没有你的种子，它没有参与洗牌。",
)


def check_record(
    record: Record,
    *,
    commitment: str | Sequence[str] | None = None,
    my_seed: str | Sequence[str] | None = None,
    seat: int | None = None,
    deal: int | None = None,
    seen: Sequence[str] = (),
) -> LegacyReport:
    """Recompute the deals and compare them with the record, and with what the player saved and saw.

    Linked decks take a commitment and a seed for each, in any order.
    """
    protocol, seen = record.protocol, [seen] if isinstance(seen, str) else seen
    given = _given(record, commitment, my_seed, seat, deal, seen)
    findings = record.findings(given)
    if not protocol.per_deck:
        findings += _gaps(record, given, failed=verdict_of(findings) == "failed")
    deals = [
        DealReport(
            number,
            verdict_of(finding for finding in findings if finding.deal in (None, number)),
            record.checked_story(number, given.seat),
        )
        for number in given.deals
    ]
    advice = {finding.code: text for finding in findings if (text := advice_for(finding, protocol.advice))}
    about = (protocol.name, protocol.title, protocol.shows, protocol.limits)
    more = {number: record.more_json(number) for number in given.deals}
    return LegacyReport(
        verdict_of(findings), findings, deals, given.seat, deal, *about, advice, protocol.game, more
    )


def describe(record: Record) -> Sequence[Fact]:
    """What a record is and holds, with no verdict."""
    facts = [
        Fact(Text("Format", "格式"), record.protocol.title),
        Fact(Text("Game", "游戏"), record.protocol.game.about.title),
        Fact(Text("Deals", "局数"), plain(record.deal_count)),
    ]
    if record.seats:
        facts.append(Fact(Text("Seats", "座位"), plain(listed(record.seats))))
    return facts + record.facts()


def stories(record: Record, seat: int | None) -> Sequence[tuple[int, Story]]:
    """Each deal as its seed or wall gives it, with no verdict. Own cards are empty where it gives none."""
    if record.protocol.names_seats:
        _require_seat(record, seat)
    return [(number, record.story(number, seat)) for number in range(1, record.deal_count + 1)]


def _require_seat(record: Record, seat: int | None) -> None:
    if seat is not None and seat not in record.seats:
        raise InputError(_NO_SUCH_SEAT.fill(seat=seat, seats=listed(record.seats)))


def _given(
    record: Record,
    commitment: str | Sequence[str] | None,
    my_seed: str | Sequence[str] | None,
    seat: int | None,
    deal: int | None,
    seen: Sequence[str],
) -> Given:
    protocol = record.protocol
    if not protocol.names_seats and (seen or seat is not None):
        raise InputError(_NO_SEATS.fill(option="--seen" if seen else "--seat", title=protocol.title))
    _require_seat(record, seat)
    if deal is not None and not 1 <= deal <= record.deal_count:
        raise InputError(_NO_SUCH_DEAL.fill(deal=deal, count=record.deal_count))
    commitments = _hex_values(record, commitment, "--commitment", *protocol.commitment_digits)
    if _each(my_seed) and not protocol.takes_seeds:
        raise InputError(_NO_SEEDS.fill(title=protocol.title))
    seeds, named = _hex_values(record, my_seed, "--my-seed", 64), seat is not None
    # Where seats enter the order, a seed under another seat is no slip of the user's but a finding.
    if seeds and not (protocol.per_deck and named):
        seat = _own_seat(sorted({each for seed in seeds for each in record.seats_with_seed(seed)}), seat)
    elif seen and not named:
        raise InputError(_WHICH_SEAT)
    deals = range(1, record.deal_count + 1) if deal is None else [deal]
    return Given(commitments, seeds, seat, deals, seen, named)


def _each(given: str | Sequence[str] | None) -> Sequence[str]:
    if given is None:
        return []
    return given if isinstance(given, list | tuple) else [str(given)]


def _hex_values(record: Record, given: str | Sequence[str] | None, option: str, *digits: int) -> list[str]:
    values = [hex_field(value, option, *digits) for value in _each(given)]
    if len(values) > 1 and not record.protocol.per_deck:
        raise InputError(_ONCE.fill(option=option))
    return list(dict.fromkeys(values))


def _own_seat(credited: Sequence[int], named: int | None) -> int | None:
    if not credited or named in credited:
        return named
    if named is not None:
        raise InputError(_OTHER_SEAT.fill(seat=named, other=listed(credited)))
    if len(credited) > 1:
        raise InputError(_WHICH_SEAT)
    return credited[0]


def _gaps(record: Record, given: Given, *, failed: bool) -> list[Finding]:
    gaps = []
    if given.commitment is None:
        gaps.append(Finding("no-receipt", "incomplete", _NO_COMMITMENT))
    if given.my_seed is not None:
        if not record.seats_with_seed(given.my_seed):
            gaps.append(Finding("own-contribution-missing", "incomplete", _SEED_DROPPED))
    elif given.commitment is not None and not failed:
        # These words vouch for the cards, so they are not said of a record that has failed.
        text = _NO_OWN_SEED if record.protocol.takes_seeds else _NOT_MIXED_IN
        gaps.append(Finding("own-contribution-missing", "incomplete", text))
    return gaps
