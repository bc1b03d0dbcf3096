"""The rows that steps add and change. Those of one transaction are written together."""

import json
import time
from collections.abc import Sequence, Set
from typing import Any, NamedTuple, cast

from sqlalchemy import Connection, Executable, bindparam

from fairdeal.dealer.dealer import Step
from fairdeal.errors import IllegalStep, InputError
from fairdeal.service import records
from fairdeal.service.answers import StepAnswer
from fairdeal.service.folder import Folder
from fairdeal.service.records import MatchRow, Span
from fairdeal.service.schema import CALLED_OFF, deals, matches, steps
from fairdeal.status import Status

_MOST_ID = 200
# Every step runs some of these, and building a statement costs more than running it.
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
_ADD_DEAL = deals.insert()
_END_DEAL = deals.update().where(deals.c.match == bindparam("of_match"), deals.c.deal == bindparam("of_deal"))
_OUTCOMES = {"close": "closed", "abort": "aborted"}
_SORTED = json.JSONEncoder(sort_keys=True, default=repr)


class Request(NamedTuple):
    """Keyed hashes of a caller's request id, and of what it asked for. A repeat may differ in `waits`."""

    id: str | None
    content: str
    waits: bool = False

    @classmethod
    def of(cls, folder: Folder, request_id: str | None, content: Sequence[object]) -> "Request":
        if request_id is not None and not 1 <= len(request_id) <= _MOST_ID:
            raise InputError(f"a request id has from 1 to {_MOST_ID} characters")
        asked = folder.fingerprint(_SORTED.encode(content))
        return cls(None if request_id is None else folder.fingerprint(json.dumps(request_id)), asked)

    def require_same(self, content: str) -> None:
        if content != self.content:
            raise IllegalStep("that request id was already used for a different request")


class Changes:
    def __init__(self, folder: Folder) -> None:
        self._folder = folder
        self._steps: list[dict[str, Any]] = []
        self._locked: list[dict[str, Any]] = []
        self._ended: list[dict[str, Any]] = []

    def add(
        self,
        row: MatchRow,
        reached: Status,
        step: Step,
        request: Request | None,
        bots: Set[int],
        hand: str | None = None,
        *,
        called_off: bool = False,
    ) -> Span:
        """Note a step of the match that stood at `row`, and give its answer."""
        now, status = time.time(), records.status_json(row.id, reached)
        allowed = row.seconds.get(status["phase"])
        same_wait = all(status[name] == row.status.get(name) for name in ("deal", "batch", "phase"))
        deadline = None if allowed is None else row.deadline if same_wait else now + allowed
        answer = cast(StepAnswer, {**records.without_bots(status, row.excused(bots)), "deadline": deadline})
        if step.updates and (stall := step.updates[0]["entry"])["type"] == "stall":
            answer["stall"] = {
                "seats": stall["seats"],
                "outcome": "folded" if stall["fold"] else "called-off" if called_off else "aborted",
            }
        span = Span(row.status.get("next_index", 0), answer)
        size = {"bytes": row.journal_bytes + len(step.save)} if row.is_blind else {}
        self._steps.append(
            {
                "step_match": row.id,
                "step_number": row.steps,
                "step_deal": status["deal"],
                "step_next_index": status["next_index"],
                "step_sealed": self._folder.seal(row.id, f"step {row.steps}", step.save),
                "step_request_id": request and request.id,
                "step_request": request and request.content,
                "step_answer": span.stored(waits=bool(request and request.waits)),
                "new_steps": row.steps + 1,
                "new_status": json.dumps({**status, "bots": sorted(bots), **size}),
                "new_changed": now,
                "new_allowed": allowed,
                "new_deadline": deadline,
            }
        )
        if step.updates:
            first, last = step.updates[0]["entry"], step.updates[-1]["entry"]
            if first["type"] == "lock" and first["batch"] == 1:
                named = {"match": row.id, "deal": first["deal"], "table_id": row.table, "hand_id": hand}
                seats = sum(1 << seat for seat in first["seats"])
                self._locked.append({**named, "seats": seats, "outcome": "open", "locked": now})
            if outcome := _OUTCOMES.get(last["type"]):
                outcome = CALLED_OFF if called_off else outcome
                self._ended.append(
                    {"of_match": row.id, "of_deal": reached.deal, "outcome": outcome, "ended": now}
                )
        return span

    def write(self, connection: Connection) -> None:
        work: list[tuple[Executable, list[dict[str, Any]]]]
        if connection.dialect.name == "sqlite":
            work = [(_ADD_STEP, self._steps), (_CHANGE_MATCH, self._steps)]
        else:
            work = [(_ADD_AND_CHANGE, self._steps)]
        for statement, rows in (*work, (_ADD_DEAL, self._locked), (_END_DEAL, self._ended)):
            if rows:
                connection.execute(statement, rows)
