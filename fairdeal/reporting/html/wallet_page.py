"""A wallet's report as one self-contained page."""

from fairdeal.reporting.html.rendering import render
from fairdeal.reporting.html.report_page import NO_PROOF, SHOWS_CARDS
from fairdeal.reporting.phrases import SENTENCES
from fairdeal.reporting.wallet_report import WalletReport
from fairdeal.reporting.wallet_summary import summarise_wallet
from fairdeal.text import Language, Text

_TITLE = Text("fairdeal report on a wallet", "fairdeal 回执夹验证报告")


def wallet_page(report: WalletReport, language: Language = "en") -> str:
    """The HTML of `fairdeal verify --wallet --html`. It lists every deal, since a page can be searched."""
    values = {
        "verdict": report.verdict,
        "summary": summarise_wallet(report, every_deal=True),
        "notice": SENTENCES.join([NO_PROOF, SHOWS_CARDS] if report.verdict == "failed" else [NO_PROOF]),
    }
    return render("fairdeal.reporting.html", "wallet.html", [], language, title=_TITLE, **values)
