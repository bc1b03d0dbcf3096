"""Compares a wallet's receipts of one match, each of which may verify alone under a history of its own."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace

from fairdeal.core.checks import Check
from fairdeal.core.hashes import update_is_signed
from fairdeal.core.messages import Update
from fairdeal.core.receipt import Receipt
from fairdeal.reporting.report import Finding, Report
from fairdeal.text import Text

_TWO_HISTORIES = Text(
    "The dealer signed two different histories of this match, and your wallet holds a receipt of each.",
    "发牌方为这场比赛签署了两份不同的记录，你的回执夹里两份都有。",
)

_Subject = tuple[int, bool, int]
"""An index, whether it is about a seat's note there and not the head, and that seat."""


def contradiction(receipts: Iterable[Receipt], key: str) -> Check | None:
    """The check that fails at the lowest index where this key signed two heads, or two notes of a seat."""
    said: dict[_Subject, dict[object, list[Update]]] = defaultdict(lambda: defaultdict(list))
    for receipt in receipts:
        later = (line["update"] for line in receipt.lines if line["type"] == "update")
        for update in (receipt.start["update"], *later):
            said[update["index"], False, 0][update["head"]].append(update)
            said[update["index"], True, update["seat"]][tuple(update["note"])].append(update)
    # Signatures are slow to check, so only those of updates that differ are looked at.
    for index, of_note, seat in sorted(subject for subject, versions in said.items() if len(versions) > 1):
        versions = said[index, of_note, seat].values()
        if sum(any(update_is_signed(key, update) for update in version) for version in versions) > 1:
            return Check.SAME_UPDATE if of_note else Check.SAME_LOG if index else Check.SAME_HEADER
    return None


def contradicted(report: Report, check: Check) -> Report:
    finding = Finding(check.code, "failed", _TWO_HISTORIES, check=check.number, signed=True)
    return replace(
        report,
        verdict="failed",
        findings=[finding, *report.findings],
        deals=[replace(deal, verdict="failed") for deal in report.deals],
        proofs_hold=report.proofs_hold and not check.breaks_proofs,
    )
