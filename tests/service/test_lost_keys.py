"""A key that is lost is never replaced in silence, and stops no more than it must."""

import shutil
from concurrent.futures import ThreadPoolExecutor

import pytest

from fairdeal.service import Store, StoreError, folder, rotate_key, schema
from tests.service.faults import die, killed
from tests.support import exhaustive_except


def played(store):
    match = store.create("short-deck", ["a", "b"])["match"]
    store.lock(match)
    return match


@pytest.mark.parametrize("fault", exhaustive_except(["lost key", "damaged key", "damaged step"], "lost key"))
def test_a_purge_skips_and_names_a_match_that_it_cannot_export(tmp_path, database, fault, caplog):
    with Store(tmp_path, database) as store:
        old, key = played(store), tmp_path / "keys" / f"{store.dealer_key}.key"
        store.rotate()
        others = [played(store), played(store)]
        text = key.read_text()
        if fault == "damaged step":
            with store._database.writing() as connection:
                connection.execute(schema.steps.update().where(schema.steps.c.match == old), {"sealed": b"x"})
        else:
            key.unlink() if fault == "lost key" else key.write_text(text[:20])
    skipped = {}
    with Store(tmp_path, database) as store:
        assert store.purge(0, on_skip=skipped.__setitem__) == 2
        assert list(skipped) == [old] and old in caplog.text
        assert [store.status(match)["phase"] for match in (old, *others)] == ["commit", "retired", "retired"]
        if fault != "damaged step":
            assert key.name in skipped[old]
            key.write_text(text)
            assert store.purge(0) == 1


@pytest.mark.parametrize("name", ["dealer.key", "storage.key"])
def test_a_lost_key_stops_the_start_until_it_is_put_back(tmp_path, database, name):
    with Store(tmp_path, database) as store:
        public = store.dealer_key
    (tmp_path / name).rename(tmp_path / "aside")
    with pytest.raises(StoreError, match=f"{name} is missing; put it back"):
        Store(tmp_path, database)
    assert not (tmp_path / name).exists()
    (tmp_path / "aside").rename(tmp_path / name)
    with Store(tmp_path, database) as store:
        assert store.dealer_key == public


@pytest.mark.exhaustive
def test_the_database_shows_that_there_was_a_key(tmp_path, database):
    with Store(tmp_path, database) as store:
        played(store)
    shutil.rmtree(tmp_path / "keys")
    (tmp_path / "dealer.key").unlink()
    with pytest.raises(StoreError, match="dealer rotate"):
        Store(tmp_path, database)


def test_matches_go_on_without_the_key_of_new_ones_which_can_be_rotated(tmp_path):
    with Store(tmp_path) as store, Store(tmp_path) as other:
        old = store.dealer_key
        store.rotate()
        match = played(store)
        (tmp_path / "dealer.key").unlink()
        assert other.seal(match)["phase"] == "play"
        with pytest.raises(StoreError, match=r"dealer\.key is missing"):
            played(store)
        assert rotate_key(tmp_path) == store.dealer_key != old


@pytest.mark.parametrize("files", exhaustive_except([0, 1, 2, 3], 2))
def test_a_set_up_that_crashed_is_finished(tmp_path, files):
    def set_up(_):
        place, left = folder.place_whole, iter(range(files))
        folder.place_whole = lambda *args: die() if next(left, None) is None else place(*args)
        Store(tmp_path)

    killed(set_up)
    made = {path: path.read_bytes() for path in tmp_path.glob("*.key")}
    with Store(tmp_path) as store:
        store.create("short-deck", ["a", "b"])
    assert made == {path: path.read_bytes() for path in made}


@pytest.mark.parametrize("rounds", exhaustive_except([1, 25], 1))
def test_starts_at_once_agree_on_their_keys(tmp_path, rounds):
    def start(path):
        opened = folder.Folder(path)
        opened.set_up_key(has_matches=False)
        return opened.current_key().public, opened.storage_key_check

    with ThreadPoolExecutor(6) as pool:
        for number in range(rounds):
            assert len(set(pool.map(start, [tmp_path / str(number)] * 6))) == 1
