"""Checks a whole site's bundles, and what only shows across many of them."""

from typing import TYPE_CHECKING

from fairdeal.lazy_exports import lazy_exports

if TYPE_CHECKING:
    from fairdeal.audit.luck.assessing import assess_luck as assess_luck
    from fairdeal.audit.luck.report import Luck as Luck
    from fairdeal.audit.luck.report import LuckAnswer as LuckAnswer
    from fairdeal.audit.rendering.page import audit_page as audit_page
    from fairdeal.audit.rendering.spreadsheet import rates_csv as rates_csv
    from fairdeal.audit.result import AuditedGame as AuditedGame
    from fairdeal.audit.result import AuditFinding as AuditFinding
    from fairdeal.audit.result import AuditResult as AuditResult
    from fairdeal.audit.result import FailedMatch as FailedMatch
    from fairdeal.audit.result import Rates as Rates
    from fairdeal.audit.result import Totals as Totals
    from fairdeal.audit.run import audit as audit
else:
    __all__, __getattr__, __dir__ = lazy_exports(
        __name__,
        {
            "fairdeal.audit.luck.assessing": ["assess_luck"],
            "fairdeal.audit.luck.report": ["Luck", "LuckAnswer"],
            "fairdeal.audit.rendering.page": ["audit_page"],
            "fairdeal.audit.rendering.spreadsheet": ["rates_csv"],
            "fairdeal.audit.result": [
                "AuditedGame",
                "AuditFinding",
                "AuditResult",
                "FailedMatch",
                "Rates",
                "Totals",
            ],
            "fairdeal.audit.run": ["audit"],
        },
    )
