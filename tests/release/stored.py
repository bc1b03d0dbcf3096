"""Opens the files that a release stored, without changing the originals."""

import hashlib
import shutil

from sqlalchemy import create_engine, make_url

from fairdeal import Player


def digest_of(folder):
    digest = hashlib.sha256()
    for name in sorted(path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file()):
        digest.update(name.encode() + hashlib.sha256((folder / name).read_bytes()).digest())
    return digest.hexdigest()


def copy_service(release, request, tmp_path):
    """A copy of a released folder of the fixture's kind, and its database's URL."""
    kind = request.param
    folder, url = shutil.copytree(release / kind, tmp_path / kind), None
    if kind == "postgres":
        url = request.getfixturevalue("postgres")
        engine = create_engine(make_url(url).set(drivername="postgresql+psycopg"))
        with engine.begin() as connection:
            connection.connection.execute((folder / "dump.sql").read_text())
        engine.dispose()
    return folder, url


def finish_deal(store, match, receipts):
    """The stored deal waits for seat 1. Seat 0 is then folded, and both `receipts` grow to the deal's end."""

    def catch_up(seat):
        reply = Player.resume(receipts[seat]).receive(store.updates(match, seat))
        receipts[seat] += reply.save
        return reply.send

    store.receive(match, 1, *catch_up(1))
    store.move(match, 0, "fold", auto=True)
    store.close(match)
    for seat in (0, 1):
        catch_up(seat)
