"""A report as one self-contained page."""

from collections.abc import Sequence
from functools import partial

from fairdeal.reporting.html.card_pictures import pictures_of
from fairdeal.reporting.html.rendering import render
from fairdeal.reporting.phrases import LABELLED, SENTENCES
from fairdeal.reporting.report import AnyReport, Report
from fairdeal.reporting.summary import VERDICTS, deal_rows, deals_to_tell, summarise, tally, verdict_word
from fairdeal.text import Language, Text

_TITLE = Text("fairdeal report", "fairdeal 验证报告")
NO_PROOF = Text(
    "This page is a report and no proof: anybody could have written or edited it. To be sure, run "
    "`fairdeal verify` on the original files yourself.",
    "本页只是一份报告，不是证明：任何人都能编写或修改它。如需确认，请自己用 `fairdeal verify` 验证原始文件。",
)
SHOWS_CARDS = Text("Whoever gets it sees the cards below.", "拿到本页的人都能看到下面列出的牌。")
_FILES = Text("Files", "文件")
_MADE_BY = Text("Made by fairdeal {version}.", "由 fairdeal {version} 生成。")
_MOST_NAMES = 24
_MORE_NAMES = Text("and {count} more", "及另外 {count} 个")


def report_page(report: AnyReport, language: Language = "en", names: Sequence[str] = ()) -> str:
    """The HTML of `fairdeal verify --html`. `names` are the files that were checked."""
    summary, rest = summarise(report), len(names) - _MOST_NAMES
    # A public bundle holds no hidden card, but another site's record may give away any.
    is_public = isinstance(report, Report) and report.seat is None
    told = zip(summary.deals, deals_to_tell(report), strict=True)
    deals = [(shown, deal_rows(report, deal)) for shown, deal in told]
    return render(
        "fairdeal.reporting.html",
        "report.html",
        ["cards.css"],
        language,
        title=LABELLED.fill(name=_TITLE, value=VERDICTS[report.verdict]),
        page_kind=_TITLE,
        verdict=report.verdict,
        verdict_word=verdict_word(report),
        tally=tally(report),
        notice=SENTENCES.join([NO_PROOF] if is_public else [NO_PROOF, SHOWS_CARDS]),
        summary=summary,
        failed_deals=[each for each in deals if each[0].verdict == "failed"],
        other_deals=[each for each in deals if each[0].verdict != "failed"],
        pictures_of=partial(pictures_of, report.game, language),
        names_title=_FILES,
        names=names[:_MOST_NAMES],
        more_names=_MORE_NAMES.fill(count=rest) if rest > 0 else None,
        made_by=_MADE_BY,
    )
