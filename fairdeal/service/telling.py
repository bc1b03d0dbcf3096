"""Tells the operator's engine what moved. No other file of the service puts a card into a step's answer.

The cards are never stored beside a step. They come from a dealer, which the sealed journal rebuilds.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import cast

from fairdeal.service import records
from fairdeal.service.answers import StepAnswer
from fairdeal.service.dealers import KeptDealer
from fairdeal.service.records import MatchRow, Span
from fairdeal.service.stepping import Stepper


class Teller:
    def __init__(self, stepper: Stepper) -> None:
        self._folder = stepper.folder
        self._database = stepper.database
        self._dealers = stepper.dealers

    def since(self, match: str, start: int) -> Span:
        with self._database.reading() as connection:
            row = MatchRow.find(connection, match)
        row.require_entry(start)
        return Span(start, row.answer())

    def follow(self, span: Span) -> Span:
        with self._database.reading() as connection:
            return records.follow(connection, span)

    def tell(self, span: Span) -> StepAnswer:
        start, status = span
        answer, end = cast(StepAnswer, status), status["next_index"]
        if start is None:
            # A repeat gets the first answer again, and that one had no cards.
            return answer
        if start >= end:
            return {**answer, "moved": [], "rolled": []}
        with self._dealer(status["match"], status["deal"], start, end) as dealer:
            moved, rolled = dealer.moved_since(start), dealer.rolled_since(start)
            shown = dealer.shown_since(start) if dealer.mode == "blind" else []
        answer = {
            **answer,
            "moved": [
                {
                    "index": each.index,
                    "cards": list(each.cards),
                    "source": each.source,
                    "source_seat": each.source_seat,
                    "target": each.target,
                    "target_seat": each.target_seat,
                }
                for each in moved
                if each.index < end
            ],
            "rolled": [
                {"index": each.index, "name": each.name, "values": list(each.values)}
                for each in rolled
                if each.index < end
            ],
        }
        if shown := [each for each in shown if each["index"] < end]:
            answer["shown"] = shown
        return answer

    @contextmanager
    def _dealer(self, match: str, deal: int, start: int, end: int) -> Iterator[KeptDealer]:
        """One whose latest deal is `deal`, at least as far as entry `end`."""
        with self._dealers.holding(match) as kept:
            dealer = kept.dealer
            if dealer is None or kept.deal != deal or kept.next_index < end:
                with self._database.reading() as connection:
                    row = MatchRow.find(connection, match)
                    row.require_entry(start)
                    if row.status["deal"] == deal:
                        dealer = kept.load(connection, row)
                    else:
                        journal = records.read_deal(connection, self._folder, match, deal)
                        dealer = KeptDealer.restore(self._folder.key(row.header["dealer_key"]), journal)
            yield dealer
