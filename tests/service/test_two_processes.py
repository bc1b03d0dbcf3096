"""Two `fairdeal serve` processes on one PostgreSQL keep one history."""

from concurrent.futures import ThreadPoolExecutor
from operator import methodcaller
from threading import Barrier

import pytest

from tests.service.rehearsal import Rehearsal
from tests.service.serving import Served
from tests.support import exhaustive_except


class Twice(Rehearsal):
    """Sends each step to both processes at once, and notes the updates of both."""

    def __init__(self, folder, services):
        super().__init__(folder, services[0])
        self.services = services

    def race(self, *requests):
        together = Barrier(2)

        def send(service, request):
            together.wait(30)
            return request(service)

        with ThreadPoolExecutor(2) as pool:
            return list(pool.map(send, self.services, requests))

    def perform(self, request):
        first, second = self.race(request, request)
        assert first == second
        return first

    def witness(self, dealer=None):
        first, second = (Rehearsal.witness(self, service) for service in self.services)
        assert first == second
        return first

    def conflict(self, *steps):
        """Send each process a step that rules the other's out, and return which one was made."""
        requests = [methodcaller("send", f"/{self.match}/{path}", body) for path, body in steps]
        statuses = [response.status_code for response in self.race(*requests)]
        assert sorted(statuses) == [200, 409]
        self.witness()
        return statuses.index(200)


@pytest.fixture
def table(tmp_path, postgres):
    # They also start at once, on an empty database and a folder that has no keys yet.
    with Served(tmp_path / "data", postgres) as one, Served(tmp_path / "data", postgres) as other:
        assert one.ready().dealer_key == other.ready().dealer_key
        yield Twice(tmp_path, [one, other])


def test_the_same_steps_at_once_are_made_once(table):
    table.play_holdem().judge()
    kinds = [update["entry"]["type"] for update in table.dealer.updates(table.match, 0)]
    assert [kinds.count(kind) for kind in ("lock", "seal", "reveals", "turn", "close")] == [1, 1, 1, 3, 1]


@pytest.mark.exhaustive
def test_both_processes_tell_the_same_fresh_draw(table):
    table.play_fresh_draw().judge()


@pytest.mark.parametrize("deals", exhaustive_except([1, 6], 1))
def test_of_conflicting_steps_at_once_exactly_one_is_made(table, deals):
    table.create("holdem", 2)
    for _ in range(deals):
        table.conflict(("lock", {}), ("lock", {}))
        table.mix()
        folds = [("moves", {"seat": seat, "action": "fold", "auto": True}) for seat in table.seats]
        winner = table.conflict(*folds)
        assert table.dealer.updates(table.match, 0)[-1]["entry"]["seat"] == winner
        table.conflict(("close", {}), ("close", {}))
    table.follow()
    table.bundles[0] = table.step("export", 0)
    assert len(table.bundles[0]["deals"]) == deals
    table.judge()
