"""Finds deals by the operator's own ids and by time."""

import re
from collections import defaultdict
from typing import Any

from sqlalchemy import ColumnElement, Connection, Integer, literal, select, tuple_

from fairdeal.errors import InputError
from fairdeal.games.limits import MAX_SEATS
from fairdeal.parsing import is_id
from fairdeal.service.room.ids import Time, check_id, seconds_of
from fairdeal.service.room.shapes import DealtSeat, FoundDeal, FoundDeals
from fairdeal.service.schema import CALLED_OFF, deals, occupants

MOST_DEALS = 1_000
_CURSOR = re.compile(r"([0-9]{1,12}\.[0-9]{1,20})_([0-9a-f]{32})_([0-9]{1,9})")
_ORDER = (deals.c.locked, deals.c.match, deals.c.deal)
# A deal that was locked longer than this before `since` is not found by it, so that a search reads few rows.
LONGEST_DEAL = 86_400


def find_deals(
    connection: Connection,
    *,
    table: str | None,
    hand: str | None,
    player: str | None,
    match: str | None,
    since: Time | None,
    until: Time | None,
    after: str | None,
    limit: int,
) -> FoundDeals:
    if not 1 <= limit <= MOST_DEALS:
        raise InputError(f"a page has from 1 to {MOST_DEALS} deals")
    query = select(deals).where(*during(since, until)).order_by(*_ORDER).limit(limit + 1)
    for kind, column, given in (("table", deals.c.table_id, table), ("hand", deals.c.hand_id, hand)):
        if given is not None:
            query = query.where(column == check_id(kind, given))
    if match is not None:
        if not is_id(match):
            raise InputError("a match's id is 32 hexadecimal digits")
        query = query.where(deals.c.match == match)
    if player is not None:
        dealt_in = deals.c.seats.bitwise_rshift(occupants.c.seat).bitwise_and(literal(1, Integer)) == 1
        theirs = occupants.c.player == check_id("player", player)
        query = query.where(
            deals.c.match.in_(select(occupants.c.match).where(theirs)),
            select(occupants.c.seat).where(theirs, occupants.c.match == deals.c.match, dealt_in).exists(),
        )
    if after is not None:
        if not (cursor := _CURSOR.fullmatch(after)):
            raise InputError("after must be the `next` of an earlier page")
        query = query.where(tuple_(*_ORDER) > (float(cursor[1]), cursor[2], int(cursor[3])))
    found = connection.execute(query).all()
    page, named = found[:limit], defaultdict[str, dict[int, DealtSeat]](dict)
    for each in connection.execute(select(occupants).where(occupants.c.match.in_({d.match for d in page}))):
        named[each.match][each.seat] = {"seat": each.seat, "player": each.player, "sitting": each.sitting}
    last = page[-1] if len(found) > limit else None
    return {
        "deals": [_found(deal, named[deal.match]) for deal in page],
        "next": f"{last.locked!r}_{last.match}_{last.deal}" if last else None,
    }


def during(since: Time | None, until: Time | None) -> list[ColumnElement[bool]]:
    """Deals that were in play at some time from `since` up to `until`."""
    first, last = span_of(since, until)
    found = [] if last is None else [deals.c.locked < last]
    if first is not None:
        found += [deals.c.locked >= first - LONGEST_DEAL, deals.c.ended.is_(None) | (deals.c.ended >= first)]
    return found


def span_of(since: Time | None, until: Time | None) -> tuple[float | None, float | None]:
    first, last = seconds_of("since", since), seconds_of("until", until)
    if first is not None and last is not None and last <= first:
        raise InputError("until must be later than since")
    return first, last


def _found(deal: Any, named: dict[int, DealtSeat]) -> FoundDeal:
    return {
        "match": deal.match,
        "deal": deal.deal,
        "table": deal.table_id,
        "hand": deal.hand_id,
        "locked": deal.locked,
        "ended": deal.ended,
        "outcome": "called-off" if deal.outcome == CALLED_OFF else deal.outcome,
        "seats": [
            named.get(seat, {"seat": seat, "player": None, "sitting": None})
            for seat in range(MAX_SEATS)
            if deal.seats >> seat & 1
        ],
    }
