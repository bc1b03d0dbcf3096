"""Makes one step of one match durable: lock its row, step its dealer, store, mark, and only then answer."""

import json
import time
from collections.abc import Callable, Sequence, Set
from typing import NamedTuple

from sqlalchemy import Connection, bindparam, select, true

from fairdeal.core.messages import Update
from fairdeal.dealer.dealer import Dealer, Step
from fairdeal.errors import IllegalStep, InputError
from fairdeal.service import records
from fairdeal.service.database import Database
from fairdeal.service.dealers import Dealers, Kept
from fairdeal.service.folder import Folder
from fairdeal.service.guard import Guard
from fairdeal.service.records import MatchRow, Span
from fairdeal.service.schema import matches, steps

_MOST_ID = 200
# Every step runs these, and building a statement costs more than running it.
_EARLIER = select(steps.c.request, steps.c.answer).where(
    steps.c.match == bindparam("match"), steps.c.request_id == bindparam("request_id")
)
_ADD_STEP = steps.insert().values({column: bindparam(f"step_{column.name}") for column in steps.c})
_CHANGE_MATCH = (
    matches.update()
    .where(matches.c.id == bindparam("step_match"))
    .values(
        {name: bindparam(f"new_{name}") for name in ("steps", "status", "changed", "allowed", "deadline")}
    )
)
# PostgreSQL can do both in one round trip.
_ADD_AND_CHANGE = _CHANGE_MATCH.add_cte(_ADD_STEP.cte("added"))


class Request(NamedTuple):
    """Keyed hashes of a caller's request id, and of what it asked for. A repeat may differ in `waits`."""

    id: str | None
    content: str
    waits: bool = False

    @classmethod
    def of(cls, folder: Folder, request_id: str | None, content: Sequence[object]) -> "Request":
        if request_id is not None and not 1 <= len(request_id) <= _MOST_ID:
            raise InputError(f"a request id has from 1 to {_MOST_ID} characters")
        asked = folder.fingerprint(json.dumps(content, sort_keys=True, default=repr))
        return cls(None if request_id is None else folder.fingerprint(json.dumps(request_id)), asked)

    def require_same(self, content: str) -> None:
        if content != self.content:
            raise IllegalStep("that request id was already used for a different request")


Act = Callable[[Dealer, MatchRow], Step]
Listener = Callable[[Sequence[Update]], None]


class Stepper:
    def __init__(self, folder: Folder, database: Database) -> None:
        self.folder = folder
        self.database = database
        self.listeners: list[Listener] = []
        self.dealers = Dealers(folder)
        self.guard = Guard(folder, database)

    def step(self, match: str, request: Request | None, act: Act) -> Span:
        with self.dealers.holding(match) as kept:
            if kept.dealer is None:
                # Replaying a long deal must not hold up the other tables, so it comes before the lock.
                with self.database.reading() as connection:
                    if (row := MatchRow.find(connection, match)).life == "live":
                        kept.load(connection, row)
            span, repeated = self._step(kept, match, request, act)
        if repeated:
            # The first try may have failed between storing the step and marking it.
            self.guard.cover(repeated)
        return span

    def _step(
        self, kept: Kept, match: str, request: Request | None, act: Act
    ) -> tuple[Span, MatchRow | None]:
        """The answer, and the match's row if no step was stored for it."""
        with self.database.writing() as connection:
            row, age = self.guard.lock_match(connection, match)
            if request and request.id:
                # This is a query of its own, since the first cannot see a step stored while it waited.
                asked = {"match": match, "request_id": request.id}
                if earlier := connection.execute(_EARLIER, asked).first():
                    request.require_same(earlier.request)
                    span, waited = Span.read(earlier.answer)
                    return records.follow(connection, span) if waited or request.waits else span, row
            row.require_live()
            age.require_current()
            dealer = kept.take(connection, row)
            try:
                step = act(dealer, row)
            except (IllegalStep, InputError):
                kept.put(dealer, row.steps)
                raise
            if not step.save:
                kept.put(dealer, row.steps)
                return Span(row.status["next_index"], row.answer()), row
            bots = records.bots_after(self._bots(connection, row), step.save)
            step = _go_on(dealer, bots, step)
            span = self.store(connection, row, dealer, step.save, request, bots)
        # A dealer is kept only once its step is stored. After any failure it is rebuilt from the database.
        kept.put(dealer, row.steps + 1)
        self.guard.note_step(age, match, row.steps + 1)
        if step.updates:
            for listener in self.listeners:
                listener(step.updates)
        return span, None

    def store(
        self,
        connection: Connection,
        row: MatchRow,
        dealer: Dealer,
        save: str,
        request: Request | None,
        bots: Set[int],
    ) -> Span:
        now, status = time.time(), records.status_json(row.id, dealer.status)
        allowed = row.seconds.get(status["phase"])
        same_wait = all(status[name] == row.status.get(name) for name in ("deal", "batch", "phase"))
        deadline = None if allowed is None else row.deadline if same_wait else now + allowed
        span = Span(
            row.status.get("next_index", 0), {**records.without_bots(status, bots), "deadline": deadline}
        )
        step = {
            "match": row.id,
            "number": row.steps,
            "deal": status["deal"],
            "next_index": status["next_index"],
            "sealed": self.folder.seal(row.id, f"step {row.steps}", save),
            "request_id": request and request.id,
            "request": request and request.content,
            "answer": span.stored(waits=bool(request and request.waits)),
        }
        changes = {
            "steps": row.steps + 1,
            "status": json.dumps({**status, "bots": sorted(bots)}),
            "changed": now,
        }
        changes |= {"allowed": allowed, "deadline": deadline}
        values = {f"step_{name}": value for name, value in step.items()}
        values |= {f"new_{name}": value for name, value in changes.items()}
        for statement in (_ADD_STEP, _CHANGE_MATCH) if self.database.file else (_ADD_AND_CHANGE,):
            connection.execute(statement, values)
        return span

    def _bots(self, connection: Connection, row: MatchRow) -> Set[int]:
        if row.lists_bots:
            return row.bots
        # This happens once for a match of version 1, which may have had a hand-over in any deal.
        return records.bots_after(row.bots, records.read_steps(connection, self.folder, row.id, true()))


def _go_on(dealer: Dealer, bots: Set[int], step: Step) -> Step:
    """Seal, and then order, as soon as nobody is left to wait for. Bots need not commit."""
    while True:
        status = dealer.status
        if status.phase == "commit" and bots >= set(status.waiting):
            more = dealer.seal()
        elif status.phase == "reveal" and not status.waiting:
            more = dealer.order()
        else:
            return step
        step = Step(step.save + more.save, [*step.updates, *more.updates])
