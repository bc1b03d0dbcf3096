"""Real faults: a process that is killed, a file that cannot grow, and a connection that drops."""

import os
import pickle
import select
import signal
import socket
import threading
import traceback
from contextlib import contextmanager, suppress

import pytest
from sqlalchemy import make_url

resource = pytest.importorskip("resource", reason="these faults need a POSIX system")


def die(*_):
    os.kill(os.getpid(), signal.SIGKILL)


def killed(work):
    """Run `work(tell)` in a child, which must die by SIGKILL. Return what it told before that."""
    reader, writer = os.pipe()
    child = os.fork()
    if not child:
        try:
            work(lambda value: os.write(writer, pickle.dumps(value)))
        except BaseException:
            traceback.print_exc()
        finally:
            os._exit(1)
    os.close(writer)
    with open(reader, "rb") as pipe:
        told = pipe.read()
    assert os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]) == -signal.SIGKILL
    return pickle.loads(told) if told else None


@contextmanager
def files_limited_to(size):
    """The kernel writes up to this offset in any file, and refuses the rest, as on a full disk."""
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)


class Proxy:
    """Stands before the test's PostgreSQL. Set `cut` to drop one connection "before" or "after" a COMMIT."""

    def __init__(self, address):
        url = make_url(address)
        self.cut = None
        self._target = (url.host, url.port or 5432)
        self._listener = socket.create_server(("127.0.0.1", 0))
        plain = url.update_query_dict({"sslmode": "disable"})
        here = plain.set(host="127.0.0.1", port=self._listener.getsockname()[1])
        self.url = here.render_as_string(hide_password=False)
        self._accepting = threading.Thread(target=self._accept, daemon=True)
        self._accepting.start()

    def close(self):
        with self._listener, suppress(OSError):
            self._listener.shutdown(socket.SHUT_RDWR)
        self._accepting.join(1)

    def _accept(self):
        with suppress(OSError):
            while True:
                threading.Thread(target=self._relay, args=self._listener.accept()[:1], daemon=True).start()

    def _relay(self, client):
        with suppress(OSError), client, socket.create_connection(self._target) as server:
            for end in (client, server):
                end.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            while True:
                source = select.select([client, server], [], [])[0][0]
                data = source.recv(1 << 16)
                if not data:
                    return
                if self.cut and source is client and data.endswith(b"COMMIT\0"):
                    cut, self.cut = self.cut, None
                    if cut == "after":
                        server.sendall(data)
                        server.recv(1 << 16)
                    return
                (server if source is client else client).sendall(data)
