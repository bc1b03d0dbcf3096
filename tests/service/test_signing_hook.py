"""A data folder whose key is behind a hook, through the store, the commands and the service."""

import subprocess

import pytest

from fairdeal import InputError, SigningError, write_key
from fairdeal.service import Store, StoreError, rotate_key
from tests.dealer import hooks
from tests.service.remote import Remote
from tests.service.serving import FAIRDEAL, Served
from tests.service.tables import Table
from tests.support import ROOT


@pytest.fixture
def mode(tmp_path, monkeypatch):
    """The file that chooses how the hook of `hook.key` behaves."""
    monkeypatch.setenv("FAIRDEAL_SIGNER", "tests.dealer.hooks:named")
    monkeypatch.setenv("PYTHONPATH", str(ROOT))
    path = tmp_path / "mode"
    path.write_text("randomised")
    write_key(tmp_path / "hook.key", public=hooks.PUBLIC, key_id=str(path))
    return path


@pytest.fixture
def data(tmp_path, mode):
    assert rotate_key(tmp_path / "data", tmp_path / "hook.key") == hooks.PUBLIC
    return tmp_path / "data"


def secret_keys(data):
    return [path for path in data.rglob("*") if path.is_file() and b"-dealer-key" in path.read_bytes()]


@pytest.mark.exhaustive
def test_a_failed_step_stores_nothing_and_can_be_repeated(data, mode, database):
    with Store(data, database) as store:
        table = Table(store).deal()

        def refused(call):
            before = table.status
            mode.write_text("raises")
            with pytest.raises(StoreError, match="signing hook") as caught:
                call()
            mode.write_text("randomised")
            assert isinstance(caught.value, SigningError) and table.status == before
            return call()

        refused(lambda: store.create("holdem", ["a", "b"], request_id="create"))
        message = table.makes(0, "draw")
        refused(lambda: store.receive(table.match, 0, message))
        table.mix()
        refused(lambda: store.close(table.match, request_id="close"))
        refused(lambda: store.export(table.match, 0))
        store.lock(table.match)
        table.mix()
        assert table.verdicts() == {"verified"}
    assert secret_keys(data) == []


@pytest.mark.exhaustive
def test_matches_outlast_a_rotation_to_a_hook_and_back(tmp_path, mode):
    keys = [write_key(tmp_path / name).public for name in ("first.key", "last.key")]
    rotate_key(tmp_path / "data", tmp_path / "first.key")
    with Store(tmp_path / "data") as store:
        tables = [Table(store).deal()]
        for name in ("hook.key", "last.key"):
            store.rotate(tmp_path / name)
            tables.append(Table(store).deal())
    with Store(tmp_path / "data") as store:
        for table, key in zip(tables, (keys[0], hooks.PUBLIC, keys[1]), strict=True):
            table.store = store
            assert table.verdicts() == {"verified"}
            assert store.export(table.match, None)["header"]["dealer_key"] == key


def test_no_secret_key_is_made_by_a_slip(tmp_path, data, monkeypatch):
    with pytest.raises(InputError, match="no secret key is made"):
        Store(tmp_path / "empty")
    monkeypatch.delenv("FAIRDEAL_SIGNER")
    for _ in ("with dealer.key", "without it"):
        with pytest.raises(InputError, match="no secret key is made"):
            rotate_key(data)
        (data / "dealer.key").unlink(missing_ok=True)
    assert secret_keys(tmp_path) == []
    rotate_key(tmp_path / "plain")
    assert len(secret_keys(tmp_path)) == 2


def test_rotating_refuses_a_key_that_cannot_sign_or_whose_secret_would_stay_in_use(tmp_path, mode):
    own = write_key(tmp_path / "own.key").public
    rotate_key(tmp_path / "data", tmp_path / "own.key")
    mode.write_text("wrong_key")
    with pytest.raises(StoreError, match="not valid"):
        rotate_key(tmp_path / "data", tmp_path / "hook.key")
    write_key(tmp_path / "moved.key", public=own)
    with pytest.raises(InputError, match="in another form"):
        rotate_key(tmp_path / "data", tmp_path / "moved.key")
    assert (tmp_path / "data" / "dealer.key").read_text() == (tmp_path / "own.key").read_text()


def test_the_commands(run, mode, tmp_path, monkeypatch):
    assert (
        run("keygen", "next.key", "--public-key", hooks.PUBLIC, "--key-id", mode).out.strip() == hooks.PUBLIC
    )
    shown = run("inspect", "next.key")
    assert shown.code == 0 and "holds no secret" in shown.words and hooks.PUBLIC in shown.out
    for flags in (["--key-id", "a"], ["--public-key", "00"], ["--public-key", hooks.PUBLIC, "--key-id", ""]):
        assert run("keygen", "bad.key", *flags).code == 2 and not (tmp_path / "bad.key").exists()

    monkeypatch.setenv("FAIRDEAL_DATA", "data")
    assert run("dealer", "rotate", "--key-file", "next.key").json == {"dealer_key": hooks.PUBLIC}
    with Store("data") as store:
        match = Table(store).match
    mode.write_text("raises")
    failed = run("dealer", "lock", "--match", match)
    assert failed.code == 5 and "raised ConnectionError" in failed.err
    assert hooks.PIN not in failed.out + failed.err
    monkeypatch.delenv("FAIRDEAL_SIGNER")
    assert run("dealer", "lock", "--match", match).code == 5
    assert run("dealer", "status", "--match", match).json["phase"] == "lock"


@pytest.mark.exhaustive
@pytest.mark.parametrize("fault", ["raises", "hangs", "wrong_key", "short_only"])
def test_the_service_does_not_start_unless_it_can_sign(data, mode, fault):
    mode.write_text(fault)
    command = [*FAIRDEAL, "serve", "--data", data, "--port", "0"]
    done = subprocess.run(command, capture_output=True, text=True, timeout=30)
    assert (done.returncode, done.stdout) == (2, "")
    assert "signing hook" in done.stderr and hooks.PIN not in done.stderr


@pytest.mark.exhaustive
def test_the_service_and_its_export_worker_sign_through_the_hook(data, mode, capfd):
    with Served(data, None) as served:
        served.ready()
        table = Table(Remote(served)).deal()
        for path, body in ((f"/{table.match}/close", {}), (f"/{table.match}/seats/0/bundle", None)):
            mode.write_text("raises")
            refused = served.send(path, body)
            assert refused.status_code == 503 and hooks.PIN not in refused.text
            mode.write_text("randomised")
            assert served.send(path, body).status_code == 200
        assert table.deal().verdicts() == {"verified"}
    log = capfd.readouterr().err
    assert log.count("raised ConnectionError") >= 2 and hooks.PIN not in log
    assert secret_keys(data) == []


@pytest.mark.exhaustive
def test_an_outage_of_the_hook_is_held_against_no_seat(data, mode, clock):
    with Store(data) as store:
        table = Table(store)
        store.lock(table.match)
        table.answer(0, 1, 0)
        mode.write_text("raises")
        with pytest.raises(StoreError):
            table.answer(1)
        for _ in range(40):
            clock[0] += 1
            store.enforce_deadlines()
        mode.write_text("randomised")
        assert store.enforce_deadlines() == [] and table.status["waiting"] == [1]
        assert table.mix().verdicts() == {"verified"}
        store.lock(table.match)
        skipped = []
        mode.write_text("raises")
        assert store.purge(0, on_skip=lambda match, _: skipped.append(match)) == 0 and skipped == [
            table.match
        ]
