"""A PostgreSQL and a PgBouncer of a test's own, on loopback, which it may stop and misconfigure."""

import os
import secrets
import shutil
import signal
import socket
import subprocess
import tempfile
from contextlib import contextmanager, suppress
from pathlib import Path

import psycopg
import pytest

from tests.service.nearby import until


def program(name):
    debian = sorted(Path("/usr/lib/postgresql").glob("*/bin"), key=lambda path: float(path.parent.name))
    found = shutil.which(
        name, path=os.pathsep.join([*map(str, debian[-1:]), os.environ["PATH"], "/usr/sbin"])
    )
    if not found:
        give_up = pytest.fail if os.environ.get("FAIRDEAL_REQUIRE_DATABASES") else pytest.skip
        give_up(f"{name} is not installed; Debian has it in the packages postgresql and pgbouncer")
    return found


def _owner():
    """Neither program will run as root."""
    return {"user": "postgres", "cwd": "/"} if os.getuid() == 0 else {}


@contextmanager
def _folder():
    # pytest's own folders are closed to other users.
    with tempfile.TemporaryDirectory() as name:
        if _owner():
            shutil.chown(name, "postgres")
        yield Path(name)


def _free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def _can_run(pid):
    states = set()
    with suppress(FileNotFoundError, ProcessLookupError):
        for stat in Path(f"/proc/{pid}/task").glob("*/stat"):
            states.add(stat.read_text().rpartition(")")[2].split()[0])
    return not states <= set("TZX")


@contextmanager
def stopped(*pids):
    def send(number):
        for pid in pids:
            with suppress(ProcessLookupError):
                os.kill(pid, number)

    send(signal.SIGSTOP)
    try:
        # The signal reaches one thread. Until that gets a core, the others run on.
        until(lambda: not any(map(_can_run, pids)))
        yield
    finally:
        send(signal.SIGCONT)


class Server:
    def __init__(self):
        self.port = _free_port()

    def url(self, name="postgres"):
        return f"postgresql://postgres@127.0.0.1:{self.port}/{name}"

    def ask(self, statement, name="postgres"):
        with psycopg.connect(self.url(name), autocommit=True) as connection:
            cursor = connection.execute(statement)
            return [row[0] for row in cursor] if cursor.description else None

    def create(self, options="", name=None):
        name = name or f"fairdeal_{secrets.token_hex(6)}"
        self.ask(f"CREATE DATABASE {name} {options}")
        return name

    def stopped(self):
        return stopped(self._process.pid, *self.ask("SELECT pid FROM pg_stat_activity"))

    @contextmanager
    def running(self, *command, stop):
        def answers():
            assert self._process.poll() is None, f"{command[0]} did not start"
            with suppress(psycopg.OperationalError):
                return self.ask("SELECT 1")

        with subprocess.Popen(list(map(str, command)), **_owner()) as self._process:
            try:
                until(answers)
                yield self
            finally:
                self._process.send_signal(stop)


@contextmanager
def postgres_server():
    """By default it answers a commit before that is on the disk, and waits for a lock for ever."""
    initdb, postgres, server = program("initdb"), program("postgres"), Server()
    with _folder() as folder:
        options = ["-D", folder / "data", "-U", "postgres", "-A", "trust", "-E", "UTF8", "--locale=C", "-N"]
        subprocess.run([initdb, *options], check=True, stdout=subprocess.DEVNULL, **_owner())
        place = ["-D", folder / "data", "-h", "127.0.0.1", "-p", server.port, "-k", folder]
        with server.running(postgres, *place, "-c", "synchronous_commit=off", stop=signal.SIGQUIT):
            yield server


@contextmanager
def pooler_before(server):
    """It shares out sessions by the transaction, and in turn, so that a client seldom gets its last one."""
    pgbouncer, pooler = program("pgbouncer"), Server()
    with _folder() as folder:
        (folder / "pgbouncer.ini").write_text(
            f"[databases]\n* = host=127.0.0.1 port={server.port} user=postgres\n"
            f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {pooler.port}\nunix_socket_dir =\n"
            "auth_type = any\npool_mode = transaction\nserver_round_robin = 1\n"
        )
        with pooler.running(pgbouncer, "-q", folder / "pgbouncer.ini", stop=signal.SIGKILL):
            yield pooler
