import os
import secrets

import pytest
from sqlalchemy import create_engine, make_url

from fairdeal.service import Store


@pytest.fixture
def postgres():
    """The URL of a new, empty database on the server that FAIRDEAL_TEST_POSTGRES names."""
    address = os.environ.get("FAIRDEAL_TEST_POSTGRES")
    if not address:
        pytest.skip("set FAIRDEAL_TEST_POSTGRES to the URL of a PostgreSQL server for testing")
    url, name = make_url(address), f"fairdeal_{secrets.token_hex(6)}"
    engine = create_engine(url.set(drivername="postgresql+psycopg"), isolation_level="AUTOCOMMIT")
    with engine.connect() as connection:
        connection.exec_driver_sql(f"CREATE DATABASE {name}")
        yield url.set(database=name).render_as_string(hide_password=False)
        connection.exec_driver_sql(f"DROP DATABASE {name} WITH (FORCE)")
    engine.dispose()


@pytest.fixture(params=["sqlite", "postgres"])
def database(request):
    """What to pass as `database`: None for SQLite, and then a PostgreSQL URL."""
    return None if request.param == "sqlite" else request.getfixturevalue("postgres")


@pytest.fixture
def store(tmp_path, database):
    with Store(tmp_path / "data", database) as store:
        yield store
