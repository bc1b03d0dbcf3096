"""Makes steps durable: lock their matches' rows, step the dealers, store, mark, and only then answer."""

from collections.abc import Callable, Iterator, Sequence, Set
from contextlib import ExitStack
from dataclasses import dataclass
from typing import NamedTuple

from sqlalchemy import Connection, bindparam, select
from sqlalchemy.exc import SQLAlchemyError

from fairdeal.core.messages import Update
from fairdeal.dealer.dealer import Dealer, Step
from fairdeal.errors import IllegalStep, InputError
from fairdeal.parsing import is_id
from fairdeal.service import records
from fairdeal.service.changes import Changes, Request
from fairdeal.service.database import Database
from fairdeal.service.dealers import Dealers, Kept, KeptDealer
from fairdeal.service.folder import Folder
from fairdeal.service.guard import Age, Guard
from fairdeal.service.records import MatchRow, Span
from fairdeal.service.schema import steps
from fairdeal.status import Status

_EARLIER = select(steps.c.request, steps.c.answer).where(
    steps.c.match == bindparam("match"), steps.c.request_id == bindparam("request_id")
)

Act = Callable[[Dealer, MatchRow], Step]
Listener = Callable[[Sequence[Update]], None]


class Job(NamedTuple):
    """A step to be made. `hand` is the operator's id for the deal that it locks.

    Once the deal `moot_after` has ended, the step changes nothing and is no error, even in a retired match.
    """

    match: str
    request: Request | None
    act: Act
    hand: str | None = None
    moot_after: int | None = None


@dataclass
class _Attempt:
    job: Job
    kept: Kept
    outcome: Span | Exception | None = None
    row: MatchRow | None = None
    reached: tuple[KeptDealer, Status] | None = None
    """It is set if a step is to be stored."""
    updates: Sequence[Update] = ()
    called_off: bool = False


class Stepper:
    """`on_mishap` is told the kind and the number of each stored step's mishaps."""

    def __init__(self, folder: Folder, database: Database) -> None:
        self.folder = folder
        self.database = database
        self.listeners: list[Listener] = []
        self.on_mishap: Callable[[str, int], None] = lambda _, __: None
        self.dealers = Dealers(folder)
        self.guard = Guard(folder, database)

    def step(self, job: Job) -> Span:
        if not is_id(job.match):
            raise records.no_such_match()
        with self.dealers.holding(job.match) as kept:
            if kept.dealer is None:
                # Replaying a long deal must not hold up the other tables, so it comes before the lock.
                with self.database.reading() as connection:
                    if (row := MatchRow.find(connection, job.match)).life == "live":
                        kept.load(connection, row)
            self._make([attempt := _Attempt(job, kept)], patient=True)
        if not isinstance(attempt.outcome, Span):
            raise attempt.outcome or records.no_such_match()
        return attempt.outcome

    def step_together(self, jobs: Sequence[Job]) -> list[Span | Exception | None]:
        """Make steps of different matches in one transaction, which costs little more than one does.

        None may hold up the rest. So a job gets None, and is left to `step`, if it would have to wait for a
        lock, a replay or a signing hook.
        """
        with ExitStack() as turns:
            attempts = {
                job.match: _Attempt(job, kept)
                for job in jobs
                if (kept := turns.enter_context(self.dealers.holding_if_ready(job.match)))
            }
            if attempts:
                self._make(list(attempts.values()), patient=False)
        return [attempts[job.match].outcome if job.match in attempts else None for job in jobs]

    def _make(self, attempts: Sequence[_Attempt], *, patient: bool) -> None:
        changes = Changes(self.folder)
        with self.database.writing() as connection:
            wanted = [attempt.job.match for attempt in attempts]
            rows, age = self.guard.lock_matches(connection, wanted, skip_locked=not patient)
            for attempt in attempts:
                attempt.row = row = rows.get(attempt.job.match)
                if row and age and (patient or attempt.kept.steps == row.steps):
                    try:
                        attempt.outcome = self._try(connection, attempt, row, age, changes)
                    except SQLAlchemyError:
                        raise
                    except Exception as error:
                        attempt.outcome = error
            changes.write(connection)
        stored = [(each, each.row) for each in attempts if each.reached and each.row]
        for attempt, row in stored:
            # A dealer is kept only once its step is stored. After any failure it is rebuilt.
            assert attempt.reached
            attempt.kept.put(attempt.reached[0], row.steps + 1, attempt.reached[1])
        if age and stored:
            self.guard.note_steps(age, {row.id: row.steps + 1 for _, row in stored})
        for attempt, row in stored:
            for kind, count in _mishaps(row, attempt.updates, called_off=attempt.called_off):
                self.on_mishap(kind, count)
            for listener in self.listeners if attempt.updates else ():
                listener(attempt.updates)
        for attempt in attempts:
            if attempt.row and isinstance(attempt.outcome, Span) and not attempt.reached:
                # The first try may have failed between storing the step and marking it.
                self.guard.cover(attempt.row)

    def _try(
        self, connection: Connection, attempt: _Attempt, row: MatchRow, age: Age, changes: Changes
    ) -> Span:
        job, kept, request = attempt.job, attempt.kept, attempt.job.request
        if request and request.id:
            # This is a query of its own, since the first cannot see a step stored while it waited.
            asked = {"match": row.id, "request_id": request.id}
            if earlier := connection.execute(_EARLIER, asked).first():
                request.require_same(earlier.request)
                span, waited = Span.read(earlier.answer)
                return records.follow(connection, span) if waited or request.waits else span
        if row.life != "live" and job.moot_after in row.ended_deals:
            return Span(None, row.answer())
        row.require_live()
        age.require_current()
        dealer = kept.take(connection, row)
        try:
            step = job.act(dealer, row)
        except (IllegalStep, InputError):
            kept.put(dealer, row.steps)
            raise
        if not step.save:
            kept.put(dealer, row.steps)
            return Span(row.status["next_index"], row.answer())
        bots = records.bots_after(self._bots(connection, row), step.save)
        step, status = _go_on(dealer, row.excused(bots), step)
        attempt.called_off = dealer.called_off
        span = changes.add(row, status, step, job.request, bots, job.hand, called_off=attempt.called_off)
        attempt.reached, attempt.updates = (dealer, status), step.updates
        return span

    def _bots(self, connection: Connection, row: MatchRow) -> Set[int]:
        if row.lists_bots:
            return row.bots
        # This happens once for a match of version 1, which may have had a hand-over in any deal.
        return records.bots_after(
            row.bots, records.read_steps(connection, self.folder, row.id, records.ALL_STEPS)
        )


def _go_on(dealer: Dealer, excused: Set[int], step: Step) -> tuple[Step, Status]:
    """Seal, and then order, as soon as nobody is left to wait for."""
    while True:
        status = dealer.status
        if status.phase == "commit" and excused >= set(status.waiting):
            more = dealer.seal()
        elif status.phase == "reveal" and not status.waiting:
            more = dealer.order()
        else:
            return step, status
        step = Step(step.save + more.save, [*step.updates, *more.updates])


def _mishaps(row: MatchRow, updates: Sequence[Update], *, called_off: bool) -> Iterator[tuple[str, int]]:
    """What a step gave up on: a deal, or seats that were still awaited. `row` is from before the step."""
    entry = updates[0]["entry"] if updates else None
    if entry and updates[-1]["entry"]["type"] == "abort" and not called_off:
        yield "abort", 1
    if entry and entry["type"] == "stall":
        yield "stall", len(entry["seats"])
    elif entry and (entry["type"] == "seal" or entry["type"] == "reveals"):
        heard = entry["commitments"] if entry["type"] == "seal" else entry["reveals"]
        yield entry["type"], len(set(row.answer()["waiting"]) - {each["seat"] for each in heard})
