"""An audit's CSV and page, from results that are made by hand."""

import csv
import io
import re
from dataclasses import replace
from html.parser import HTMLParser

import pytest

from fairdeal.audit import audit_page, rates_csv
from fairdeal.audit.rendering.page import MOST_CASES, MOST_KEYS, MOST_LISTED, MOST_MATCHES
from fairdeal.audit.rendering.plot import axis_end
from fairdeal.audit.rendering.rates import Rate, percent
from fairdeal.audit.result import HEADLINES, AuditedGame, AuditFinding, AuditResult, Rates, Totals
from fairdeal.text import plain
from fairdeal_cli.commands import audit as command
from fairdeal_cli.output.console import Console

KEY = "12e" + "3" * 61
RATES = [Rates(KEY, None, 263, 1, 80, 4), Rates(KEY, 0, 148, 0, 15, 0), Rates(KEY, 3, 20, 0, 0, 1)]


def result_of(findings=(), rates=RATES, bundles=3, pinned=None):
    counts = {}
    for finding in findings:
        counts[finding.severity, finding.code] = counts.get((finding.severity, finding.code), 0) + 1
    by_key, by_seat = ([row for row in rates if (row.seat is None) == whole] for whole in (True, False))
    return AuditResult(Totals(bundles=bundles, deals=1234), by_key, by_seat, counts, findings, pinned)


def finding_of(severity, code="a-code", file="a.json", **fields):
    return AuditFinding(code, severity, plain("It went wrong."), file, **fields)


class Page(HTMLParser):
    def __init__(self, result, language="en"):
        super().__init__()
        self.tags, self.texts = [], []
        self.feed(audit_page(result, language))
        self.text = "\n".join(text for _, text in self.texts)

    def handle_starttag(self, tag, attributes):
        self.tags.append((tag, dict(attributes)))

    def handle_data(self, data):
        if data.strip() and self.lasttag != "style":
            self.texts.append((self.lasttag, data))

    def within(self, tag):
        return [text for name, text in self.texts if name == tag]


# These are the worked examples of Newcombe, Statistics in Medicine 17 (1998), 857-872.
@pytest.mark.parametrize(
    ("events", "deals", "interval"),
    [
        (81, 263, (0.2553, 0.3662)),
        (15, 148, (0.0624, 0.1605)),
        (0, 20, (0, 0.1611)),
        (1, 29, (0.0061, 0.1718)),
    ],
)
def test_intervals_agree_with_published_ones(events, deals, interval):
    assert Rate(events, deals).interval == pytest.approx(interval, abs=5e-5)


def test_rounding_hides_no_rare_event():
    shares = (0, 1e-8, 0.0123, 0.5, 0.99998, 1)
    assert [percent(share) for share in shares] == ["0%", "0.0000010%", "1.2%", "50.0%", "99.9980%", "100%"]


@pytest.mark.parametrize("rate", [Rate(0, 1), Rate(1, 1), Rate(7, 7), Rate(3, 1000), Rate(0, 10**8)])
def test_the_axis_fits_the_interval(rate):
    assert rate.interval[1] <= axis_end([rate]) <= min(1, 2 * rate.interval[1])


def test_csv_has_a_row_for_each_key_and_seat():
    whole, first, second = csv.DictReader(io.StringIO(rates_csv(result_of())))
    assert [row["seat"] for row in (whole, first, second)] == ["all", "0", "3"]
    assert list(whole.values())[:6] == [f"key:{KEY}", "all", "263", "1", "80", "4"]
    shares = [float(whole[f"abort_rate{end}"]) for end in ("", "_low", "_high")]
    assert shares == pytest.approx([81 / 263, 0.2553, 0.3662], abs=5e-5)
    assert float(second["withholding_rate"]) == 0.05
    assert rates_csv(result_of(rates=[])).count("\n") == 1


def test_later_columns_trail_the_first_twelve():
    heading, row = csv.reader(
        io.StringIO(rates_csv(result_of(rates=[Rates(KEY, None, 20, 0, 0, 0, 5, 2, 3, 8, 7, 4, 6)])))
    )
    assert heading[5:12] == [
        "withheld",
        *(f"{kind}_rate{end}" for kind in ("abort", "withholding") for end in ("", "_low", "_high")),
    ]
    later = {name: float(cell) for name, cell in zip(heading[12:], row[12:], strict=True)}
    assert {name: cell for name, cell in later.items() if not name.endswith(("_low", "_high"))} == {
        "missing_commitments": 5,
        "missing_commitment_rate": 0.25,
        "false_endings": 2,
        "false_ending_rate": 0.1,
        "folded_automatically": 3,
        "drawn_automatically": 8,
        "stalled": 7,
        "voided_by_stall": 4,
        "called_off": 6,
    }


def test_the_page_has_every_count_under_its_heading():
    page = Page(result_of(rates=[Rates(KEY, None, 20, 1, 6, 4, 5, 2, 3, 8)]))
    assert dict(zip(page.within("th")[-9:-1], page.within("td")[-8:], strict=True)) == {
        "Deals": "20",
        "Aborted": "7",
        "Aborted after the seal": "6",
        "False ending": "2",
        "Withheld": "4",
        "Commitment missing": "5",
        "Folded automatically": "3",
        "Drawn for automatically": "8",
    }


@pytest.mark.parametrize("key", [KEY, "1" * 64, "=1+1", "-1", "@a", "\t=1", 'a",=1', "a\r\n=1"])
def test_a_key_is_neither_a_number_nor_a_formula(key):
    heading, row = csv.reader(rates_csv(result_of(rates=[Rates(key, None, 1, 0, 0, 0)])).splitlines())
    assert len(row) == len(heading) and row[0].startswith("key:")


@pytest.mark.parametrize("language", ["en", "zh"])
@pytest.mark.parametrize("status", HEADLINES)
def test_the_outcome_comes_first_and_is_never_verified(status, language):
    if status == "empty":
        result = result_of(rates=[], bundles=0)
    else:
        result = result_of([] if status == "holds" else [finding_of(status)])
    page = Page(result, language)
    assert page.texts[2] == ("h1", HEADLINES[status].say(language))
    assert "verified" not in page.text.lower() and "验证通过" not in page.text
    assert "1,234" in page.within("td")


def test_names_stay_text_and_nothing_is_loaded():
    name = '<img src=x onerror="a()">{b}\u202e\udcff.json'
    finding = AuditFinding("c", "failed", plain("<script>"), name, other_file="</code><b>", match="<i>")
    page = Page(result_of([finding], pinned=KEY))
    assert page.within("bdi")[3:6] == ['<img src=x onerror="a()">{b}\\u202e\\udcff.json', "</code><b>", "<i>"]
    assert "<script>" in page.within("li")
    assert not {tag for tag, _ in page.tags} & {"img", "script", "b", "i", "link"}
    assert not {name for _, attributes in page.tags for name in attributes} & {"src", "href", "style"}


@pytest.mark.parametrize(("signed", "words"), [(True, "signed by the dealer"), (False, "not covered by")])
def test_a_failure_says_whether_the_dealer_signed_it(signed, words):
    assert (
        f"Deal 7, seat 0, {words}"
        in Page(result_of([finding_of("failed", deal=7, seat=0, signed=signed)])).text
    )


def in_sight_and_folded(result):
    """The page's markup outside and inside its `details` elements, which here are not nested."""
    markup, folded = audit_page(result), "(?s)<details>.*?</details>"
    return re.sub(folded, "", markup), "".join(re.findall(folded, markup))


def printed(result, capsys):
    command._show(Console("en"), result, [])
    return " ".join(capsys.readouterr().out.split())


@pytest.mark.parametrize("severity", ["failed", "unreadable", "incomplete", "warning"])
def test_a_cut_list_gives_its_count_and_the_rest(severity, capsys):
    result = result_of([finding_of(severity, file=f"{number}.json", match="m") for number in range(7)])
    in_sight, folded = in_sight_and_folded(result)
    assert all(f">{number}.json<" in (in_sight if number < MOST_CASES else folded) for number in range(7))
    assert "Show 2 more (7 in all)" in folded and "--json" not in in_sight
    assert "and 2 more, which --json lists (7 in all)" in printed(result, capsys)


def test_a_flood_of_one_finding_hides_no_other():
    flood = [finding_of("failed", "common", f"{n}.json", match="m") for n in range(MOST_LISTED + 1)]
    in_sight, folded = in_sight_and_folded(result_of([*flood, finding_of("incomplete", "rare", "last.json")]))
    assert folded.count("<li>") == MOST_LISTED - MOST_CASES
    assert f"first {MOST_LISTED} of {MOST_LISTED + 1}" in in_sight and "--json" in in_sight
    assert "last.json" in in_sight


@pytest.mark.parametrize("count", [7, MOST_MATCHES + 1])
def test_every_failed_match_is_named_though_one_has_most_findings(count, capsys):
    findings = [
        finding_of("failed", file=f"{n}.json", match=f"m{n}", dealer_key=KEY, deal=deal, signed=True)
        for n in range(count)
        for deal in range(1, 2 if n else 10)
    ]
    result = result_of(findings)
    in_sight, folded = in_sight_and_folded(result)
    assert all(f">m{n}<" in (in_sight if count <= MOST_MATCHES else in_sight + folded) for n in range(count))
    words = printed(result, capsys)
    assert f"Failed matches: {count}" in in_sight and f"Failed matches: {count}" in words
    assert all(f"- {n}.json: a-code" in words for n in range(count))


def test_a_failed_match_counts_once_and_signed_ones_come_first():
    findings = [
        finding_of("failed", "bad-signature", "a.json", match="forged"),
        finding_of("failed", "bad-signature", "b.json", match="m"),
        finding_of("failed", "other", "c.json", match="m", dealer_key=KEY, signed=True),
        finding_of("failed", "other", "d.json", match="m", dealer_key="another", signed=True),
        finding_of("incomplete", match="whole"),
    ]
    assert [list(match.values()) for match in result_of(findings).to_json()["failed_matches"]] == [
        [KEY, "m", "c.json", ["other", "bad-signature"], True],
        ["another", "m", "d.json", ["other"], True],
        [None, "forged", "a.json", ["bad-signature"], False],
    ]


def test_of_many_keys_that_of_a_failed_match_comes_first_and_then_the_worst(capsys):
    keys = [f"{number:064x}" for number in range(25)]
    rates = [Rates(key, None, 100, 0, aborted, 0) for aborted, key in enumerate(keys)]
    result = result_of([finding_of("failed", match="m", dealer_key=keys[0])], rates)
    order = [keys[0], *keys[:0:-1]]
    in_sight, folded = (
        re.findall("<h3>Dealer key: <code><bdi>(.*?)<", part) for part in in_sight_and_folded(result)
    )
    assert (in_sight, folded) == (order[:MOST_KEYS], order[MOST_KEYS:])
    words = printed(result, capsys)
    assert re.findall(r"Dealer key (\w+)", words) == order[:20] and "(25 in all)" in words


def test_a_keys_many_games_are_all_on_the_page(capsys):
    games = [AuditedGame(KEY, "holdem", plain(f"game {n}"), None, None, 1, 1) for n in range(15)]
    result = replace(result_of(), games=games)
    in_sight, folded = in_sight_and_folded(result)
    assert "game 11:" in in_sight and "game 14:" in folded and "(15 in all)" in printed(result, capsys)


def test_plots_are_to_scale_and_have_words():
    page = Page(result_of())
    aborted, _, withheld, _ = page.within("title")[1:]
    assert aborted.startswith("Aborted: all seats 30.8% (25.5% to 36.6%), seat 0 10.1% (6.2% to 16.0%)")
    assert "seat 3 5.0%" in withheld

    def places(tag, name, kind=None):
        shapes = (shape for found, shape in page.tags if found == tag and shape.get("class") == kind)
        return [float(shape[name].rstrip("%")) for shape in shapes]

    zero, _, end = places("line", "x1", "grid")[:3]
    assert page.within("text")[:3] == ["0%", "20%", "40%"]
    drawn = (places("line", "x1", "range")[0], places("circle", "cx")[0], places("line", "x2", "range")[0])
    assert [0.4 * (x - zero) / (end - zero) for x in drawn] == pytest.approx(
        [0.2553, 0.308, 0.3662], abs=1e-3
    )
