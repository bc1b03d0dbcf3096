"""What the service's benchmarks share: the service itself, a connection, and a seat that follows a match."""

import asyncio
import json
import os
import re
import resource
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from measure import BenchmarkError

from fairdeal import Player, verify

_LENGTH = re.compile(rb"content-length: (\d+)")


class Connection:
    """The least of HTTP/1.1, since the load shares the processor with the service."""

    def __init__(self, port: int, token: str) -> None:
        self._port, self._token = port, token
        self._streams: tuple[asyncio.StreamReader, asyncio.StreamWriter] | None = None

    async def ask(self, path: str, body: object = None) -> tuple[bytes, bytes]:
        """The answer's status and body."""
        self._streams = self._streams or await asyncio.open_connection("127.0.0.1", self._port)
        reader, writer = self._streams
        method, text = ("GET", "") if body is None else ("POST", json.dumps(body))
        headers = f"Host: localhost\r\nAuthorization: Bearer {self._token}\r\nContent-Length: {len(text)}"
        writer.write(f"{method} {path} HTTP/1.1\r\n{headers}\r\n\r\n{text}".encode())
        head = await reader.readuntil(b"\r\n\r\n")
        if length := _LENGTH.search(head):
            return head[9:12], await reader.readexactly(int(length[1]))
        chunks: list[bytes] = []
        while not chunks or chunks[-1]:
            chunks.append((await reader.readexactly(int(await reader.readline(), 16) + 2))[:-2])
        return head[9:12], b"".join(chunks)

    async def fetch(self, path: str, body: object = None, status: bytes = b"200") -> bytes:
        got, answer = await self.ask(path, body)
        if got != status:
            raise BenchmarkError(f"{got.decode()} {answer.decode().strip()}")
        return answer

    async def call(self, path: str, body: object = None) -> Any:
        return json.loads(await self.fetch(path, body))

    def close(self) -> None:
        if self._streams:
            self._streams[1].close()
        self._streams = None


class Seat:
    """Runs a `Player` until the cards are dealt. Later updates are only kept, and checked afterwards."""

    def __init__(self, port: int, match: str, number: int, token: str) -> None:
        self.link, self.path = Connection(port, token), f"{match}/seats/{number}"
        self.player, self.receipt = Player(number), ""
        self.later: list[bytes] = []
        self.bundle = b""

    async def take_cards(self) -> None:
        while not self.player.hand:
            await self._answer()

    async def play(self) -> None:
        """Run the `Player` through a whole deal, as fresh draws need."""
        while self.player.status.phase != "lock" or not self.player.status.deal:
            await self._answer()
        self.bundle = await self.link.fetch(f"{self.path}/bundle?deal=1")

    async def follow(self) -> None:
        start, answer = self.player.status.next_index, b""
        while b'"type":"close"' not in answer:
            self.later.append(answer := await self._poll(start))
            start += answer.count(b'"signature"')
        self.bundle = await self.link.fetch(f"{self.path}/bundle?deal=1")
        self.link.close()

    def verdict(self) -> str:
        saved = (self.player.receive(json.loads(answer)["updates"]).save for answer in self.later)
        return verify(json.loads(self.bundle), self.receipt + "".join(saved)).verdict

    async def _answer(self) -> None:
        reply = self.player.receive(json.loads(await self._poll(self.player.status.next_index))["updates"])
        self.receipt += reply.save
        for message in reply.send:
            await self.link.fetch(f"{self.path}/messages", message)

    async def _poll(self, start: int) -> bytes:
        return await self.link.fetch(f"{self.path}/updates?start={start}&wait=25")


@contextmanager
def serving(database: str | None) -> Iterator[tuple[int, str, int]]:
    """A new service's port, its operator's token and its process id."""
    most = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))
    with tempfile.TemporaryDirectory() as data:
        command = [str(Path(sys.executable).with_name("fairdeal")), "serve", "--data", data, "--port", "0"]
        env = {**os.environ, "FAIRDEAL_DATABASE": database or ""}
        with subprocess.Popen(command, env=env, stdout=subprocess.PIPE) as server:
            try:
                if not (server.stdout and (line := server.stdout.readline())):
                    raise BenchmarkError("the service did not start")
                port = int(json.loads(line)["url"].rpartition(":")[2])
                yield port, Path(data, "operator.token").read_text().strip(), server.pid
            finally:
                server.terminate()
