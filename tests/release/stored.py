"""Opens the files that a release stored, without changing the originals."""

import hashlib
import shutil

from sqlalchemy import create_engine, make_url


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
