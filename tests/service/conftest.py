import time

import pytest

from fairdeal.service import Store


@pytest.fixture(params=["sqlite", "postgres"])
def database(request):
    """What to pass as `database`: None for SQLite, and then a PostgreSQL URL."""
    return None if request.param == "sqlite" else request.getfixturevalue("postgres")


@pytest.fixture
def store(tmp_path, database):
    with Store(tmp_path / "data", database) as store:
        yield store


@pytest.fixture
def clock(monkeypatch):
    now = [1000.0]
    monkeypatch.setattr(time, "time", lambda: now[0])
    return now
