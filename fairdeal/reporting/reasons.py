"""A report's findings gathered by code, each with whom it blames and what to do."""

from collections.abc import Sequence
from typing import NamedTuple

from fairdeal.core.checks import Severity
from fairdeal.reporting.advice import ADVICE, BLIND_ADVICE
from fairdeal.reporting.explanations import in_batches, without_batch
from fairdeal.reporting.phrases import CLAUSES, LABELLED, SEVERITY_HEADINGS, deal_list, seat_name
from fairdeal.reporting.report import AnyReport, Finding, Report
from fairdeal.reporting.times import saved
from fairdeal.text import Text

_MOST_CASES = 4

_NO_SIGNATURE = Text(
    "Such a record has no signature, so it cannot show who caused this.",
    "这类记录没有签名，因此无法说明问题是谁造成的。",
)
_YOUR_WORD = Text(
    "The cards that you typed are not signed by anybody, so this is no evidence for others.",
    "你输入的牌没有任何人的签名，因此不能作为向他人举证的证据。",
)
_SIGNED = Text(
    "The dealer's signature covers this fault, so it is not a damaged file. {about_key}",
    "这个问题出在发牌方签过名的内容里，不是文件损坏造成的。{about_key}",
)
_PINNED = Text("It was signed with the key that you gave.", "签名所用的正是你指定的公钥。")
_UNPINNED = Text(
    "It is evidence against the operator only if the dealer key below is the operator's.",
    "只有确认下方的发牌方公钥属于该运营方，它才能作为针对运营方的证据。",
)
_UNSIGNED = Text(
    "The dealer's signature does not cover this fault: a file may simply be damaged, or be the wrong one.",
    "发牌方的签名不能证实这个问题：也可能只是文件损坏或拿错了文件。",
)
_MORE_CASES = Text(
    "And {count} more of this kind; --json lists all.", "同类情况还有 {count} 条，可用 --json 查看全部。"
)
_WHAT_TO_DO = Text("What to do: {advice}", "怎么办：{advice}")


class Reason(NamedTuple):
    """All findings of one code. `blame` is for failures, and says whether the dealer signed the fault.

    Reasons of one severity share their `heading`.
    """

    severity: Severity
    heading: Text
    code: str
    cases: Sequence[Text]
    blame: Text | None
    advice: Text


def advice_for(report: AnyReport, finding: Finding) -> Text:
    """What a player can do about one of the report's findings."""
    if isinstance(report, Report):
        return (BLIND_ADVICE if report.mode == "blind" else ADVICE)[finding.code]
    return report.advice[finding.code] if finding.code in report.advice else ADVICE[finding.code]


def reasons(report: AnyReport) -> list[Reason]:
    """The findings by code, gravest first."""
    groups: dict[tuple[Severity, str, bool], list[Finding]] = {}
    for finding in sorted(
        report.findings, key=lambda finding: list(SEVERITY_HEADINGS).index(finding.severity)
    ):
        groups.setdefault((finding.severity, finding.code, finding.signed), []).append(finding)
    return [
        Reason(
            severity,
            SEVERITY_HEADINGS[severity],
            code,
            _cases(report, findings),
            _blame(report, code, signed) if severity == "failed" else None,
            _WHAT_TO_DO.fill(advice=advice_for(report, findings[0])),
        )
        for (severity, code, signed), findings in groups.items()
    ]


def _blame(report: AnyReport, code: str, signed: bool) -> Text:
    if code == "seen-mismatch":
        return _YOUR_WORD
    if not isinstance(report, Report):
        return _NO_SIGNATURE
    return _SIGNED.fill(about_key=_PINNED if report.key_pinned else _UNPINNED) if signed else _UNSIGNED


def _cases(report: AnyReport, findings: Sequence[Finding]) -> list[Text]:
    alike: dict[tuple[Text, int | None], list[Finding]] = {}
    for finding in findings:
        alike.setdefault((without_batch(finding.text, finding.batch), finding.seat), []).append(finding)
    cases, times = [], {deal.deal: deal.saved_at for deal in report.deals}
    for (text, seat), same in list(alike.items())[:_MOST_CASES]:
        # A seat before the colon would read as the culprit. Our own findings name it where it matters.
        named = [] if seat is None or isinstance(report, Report) else [seat_name(seat)]
        place = [deal_list([each.deal for each in same]), *named]
        words = in_batches(text, len(same)) if len({each.batch for each in same}) > 1 else same[0].text
        name = saved(CLAUSES.join(place), *(times.get(each.deal or 0) for each in same))
        cases.append(LABELLED.fill(name=name, value=words))
    if len(alike) > _MOST_CASES:
        cases.append(_MORE_CASES.fill(count=len(alike) - _MOST_CASES))
    return cases
