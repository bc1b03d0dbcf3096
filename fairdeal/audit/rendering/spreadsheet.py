"""An audit's rates as CSV."""

import csv
import io

from fairdeal.audit.rendering.rates import Rate, with_their_seats
from fairdeal.audit.result import AuditResult, Rates
from fairdeal.text import printable

# Programs may read columns by their place, so new ones go at the end.
_COLUMNS = (
    "deals",
    "aborted_before_seal",
    "aborted_after_seal",
    "withheld",
    "abort_rate",
    "withholding_rate",
    "missing_commitments",
    "missing_commitment_rate",
    "false_endings",
    "false_ending_rate",
    "folded_automatically",
    "drawn_automatically",
    "stalled",
    "voided_by_stall",
    "called_off",
)
# Each rate is of this count, and is followed by the ends of its interval.
_RATES = {
    "abort_rate": "aborted",
    "withholding_rate": "withheld",
    "missing_commitment_rate": "missing_commitments",
    "false_ending_rate": "false_endings",
}


def rates_csv(result: AuditResult) -> str:
    """A row for each dealer key, with the seat `all`, and after it one for each of its seats."""
    output = io.StringIO()
    # The caller writes text, which gives lines the system's own ending.
    writer = csv.writer(output, lineterminator="\n")
    headings = [
        name + end for name in _COLUMNS for end in (("", "_low", "_high") if name in _RATES else ("",))
    ]
    writer.writerow(["dealer_key", "seat", *headings])
    for rows in with_their_seats(result, result.by_key):
        for rates in rows:
            # With this prefix a spreadsheet takes the cell for neither a number nor a formula.
            key = f"key:{printable(rates.dealer_key)}"
            cells = [cell for name in _COLUMNS for cell in _cells(rates, name)]
            writer.writerow([key, "all" if rates.seat is None else rates.seat, *cells])
    return output.getvalue()


def _cells(rates: Rates, column: str) -> list[str]:
    if column not in _RATES:
        return [str(getattr(rates, column))]
    rate = Rate(getattr(rates, _RATES[column]), rates.deals)
    return [f"{share:.10f}" for share in (rate.value, *rate.interval)]
