"""What a seat may read as often as it likes. The work is done once, so that it holds up no other table."""

import json
import threading
from collections.abc import Iterable, Iterator
from weakref import WeakValueDictionary

from fairdeal.core.messages import Update
from fairdeal.dealer.journal import read_journal, signed_updates
from fairdeal.service import records
from fairdeal.service.errors import DamagedMatch
from fairdeal.service.recent import Recent
from fairdeal.service.records import MatchRow
from fairdeal.service.stepping import Stepper

# Clients take a shorter page for the log's end, and would then fail to mark the rest as late.
MOST_UPDATES = 1_000
# Parsing lets no other thread run, so it is done in short stretches.
_ENTRIES_A_QUERY = 25
_MOST_SIGNED_BYTES = 32 * 2**20
_BYTES_A_KEY = 300
_MOST_HANDS = 10_000
# Sorting makes an update the same to the byte, whether it came from its step or from the database.
_SORTED = json.JSONEncoder(separators=(",", ":"), sort_keys=True, check_circular=False)


def encode_updates(updates: Iterable[Update]) -> Iterator[bytes]:
    """Each update as JSON. What the seats' updates of one entry share sorts first, and is written once."""
    index, shared = -1, ""
    for update in updates:
        if update["index"] != index:
            index, entry = update["index"], _SORTED.encode(update["entry"])
            shared = f'"entry":{entry},"head":"{update["head"]}","index":{index},"match":"{update["match"]}"'
        note = _SORTED.encode(update["note"]) if update["note"] else "[]"
        own = f'"seat":{update["seat"]},"signature":"{update["signature"]}","version":{update["version"]}'
        yield f'{{{shared},"note":{note},{own}}}'.encode()


class Reader:
    def __init__(self, stepper: Stepper) -> None:
        self._stepper = stepper
        self._database = stepper.database
        self._signed: Recent[tuple[str, int, int], bytes] = Recent(
            _MOST_SIGNED_BYTES, lambda update: len(update) + _BYTES_A_KEY
        )
        self._hands: Recent[str, tuple[int, dict[int, list[str]]]] = Recent(_MOST_HANDS)
        self._turns: WeakValueDictionary[tuple[str, int], threading.Lock] = WeakValueDictionary()
        self._turns_lock = threading.Lock()

    def hand(self, match: str, seat: int) -> list[str]:
        with self._stepper.dealers.holding(match) as kept, self._database.reading() as connection:
            row = MatchRow.find(connection, match)
            row.require_live()
            row.require_seat(seat)
            self._stepper.guard.check(connection)
            # Hands outlast their dealer, which is large, and is soon dropped between deals.
            next_index, hands = self._hands.get(match) or (0, {})
            if next_index != row.status["next_index"]:
                dealer = kept.load(connection, row)
                hands = {each: dealer.hand(each) for each in row.seats}
                self._hands.put(match, (row.status["next_index"], hands))
        return list(hands[seat])

    def updates(self, match: str, seat: int, start: int) -> list[bytes]:
        """Each update as JSON."""
        with self._database.reading() as connection:
            row = MatchRow.find(connection, match)
        row.require_seat(seat)
        row.require_entry(start)
        end = min(row.status["next_index"], start + MOST_UPDATES)
        if start == end:
            return []
        self._stepper.guard.cover(row)
        with self._turns_lock:
            turn = self._turns.setdefault((match, seat), threading.Lock())
        page: list[bytes] = []
        # A seat's calls take turns, so that many at once sign no more than one does.
        with turn:
            while (index := start + len(page)) < end:
                if known := self._signed.get((match, seat, index)):
                    page.append(known)
                else:
                    page += self._sign(row, seat, index, min(end, index + _ENTRIES_A_QUERY))
        return page

    def _sign(self, row: MatchRow, seat: int, start: int, end: int) -> Iterator[bytes]:
        folder = self._stepper.folder
        with self._database.reading() as connection:
            journal = records.read_steps(
                connection, folder, row.id, records.WITH_ENTRIES, start=start, end=end
            )
        key, index = folder.key(row.header["dealer_key"]), start
        logged = []
        for line in journal.splitlines(keepends=True):
            for record in read_journal(line) if '"entry"' in line else ():
                if record["type"] == "entry" and record["index"] == index < end:
                    logged.append(record)
                    index += 1
        if index < end:
            raise DamagedMatch(f"the database lacks entry {index} of match {row.id}")
        for index, update in enumerate(encode_updates(signed_updates(key, row.id, logged, [seat])), start):
            self._signed.put((row.id, seat, index), update)
            yield update
