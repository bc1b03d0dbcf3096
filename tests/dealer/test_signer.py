"""A dealer whose key is behind a hook."""

import json
import traceback

import pytest

from fairdeal import (
    Dealer,
    DealerKey,
    InputError,
    SigningError,
    read_key,
    verify,
    write_key,
)
from fairdeal.crypto.hashing import frame
from fairdeal.dealer import signer
from fairdeal.dealer.keys import probe
from fairdeal.parsing import to_line
from fairdeal.simulation.table import SimulatedTable
from tests.dealer import hooks
from tests.service.tables import CHANGE_TWO
from tests.support import exhaustive_except


@pytest.fixture(autouse=True)
def hung_calls_end():
    hooks.release.clear()
    yield
    hooks.release.set()
    for thread in signer._overdue:
        thread.join()


def test_a_hook_gets_one_call_a_step_and_signs_as_the_key_would():
    calls = []
    key = DealerKey.from_signer(
        hooks.PUBLIC, lambda messages: calls.append(messages) or hooks.sound(messages)
    )
    dealer = Dealer(key, CHANGE_TWO, list("abc"))
    steps = [dealer.start(), dealer.hand_over(0, bot=True), dealer.lock()]
    assert [len(call) for call in calls] == [3, 6]
    plain = Dealer.restore(DealerKey(hooks.SEED), "".join(step.save for step in steps))
    assert plain.updates(1) == [update for step in steps for update in step.updates if update["seat"] == 1]

    for _ in range(100):
        dealer.hand_over(0, bot=True)
    calls.clear()
    assert [update["index"] for update in dealer.updates(0)] == list(range(103))
    assert [len(call) for call in calls] == [100, 3]


@pytest.mark.parametrize(
    ("hook", "words"),
    [
        (hooks.raises, "raised ConnectionError"),
        (hooks.exits, "raised SystemExit"),
        (hooks.hangs, "did not answer within 0.01 seconds"),
        (hooks.hangs_lazily, "did not answer"),
        (hooks.wrong_key, "not valid"),
        (hooks.last_unreduced, "not valid"),
        (hooks.changes_messages, "not valid"),
        (hooks.too_few, "one signature of 64 bytes for each"),
        (hooks.endless, "one signature of 64 bytes for each"),
        (hooks.in_hex, "one signature of 64 bytes for each"),
        (hooks.nothing, "raised TypeError"),
    ],
)
def test_a_faulty_hook_gives_a_clear_error_without_its_own_words(hook, words):
    key = DealerKey.from_signer(hooks.PUBLIC, hook, seconds=0.01 if "answer" in words else 60)
    with pytest.raises(SigningError, match=words) as caught:
        Dealer(key, "holdem", ["a", "b"]).start()
    assert hooks.PIN not in "".join(traceback.format_exception(caught.value)) + repr(caught.value.__context__)


def test_calls_that_never_return_are_few_and_signing_resumes_when_they_do():
    calls = []
    key = DealerKey.from_signer(hooks.PUBLIC, lambda m: calls.append(m) or hooks.hangs(m), seconds=0.001)
    for words in ["did not answer"] * 16 + ["never returned"] * 4:
        with pytest.raises(SigningError, match=words):
            probe(key)
    hooks.release.set()
    for thread in signer._overdue:
        thread.join()
    assert len(calls) == 16
    probe(DealerKey.from_signer(hooks.PUBLIC, hooks.sound))


@pytest.mark.parametrize("game", exhaustive_except(["holdem", "guandan", "blackjack"], "holdem"))
def test_every_step_that_cannot_be_signed_has_changed_nothing(game):
    failing, failed = [], set()
    key = DealerKey.from_signer(hooks.PUBLIC, lambda m: hooks.wrong_key(m) if failing else hooks.sound(m))
    table = SimulatedTable(game, 2 if game == "holdem" else None, seed="hook", key=key)
    dealer = table.dealer

    def state():
        journal = [record for records in dealer._deals.values() for record in records]
        return to_line(journal), dealer.status, dealer.hand(0), dealer.moved_since(), dealer.rolled_since()

    def failing_first(name, step):
        def twice(*args, **kwargs):
            before = state()
            failing.append(True)
            with pytest.raises(SigningError):
                step(*args, **kwargs)
            failing.clear()
            assert state() == before
            failed.add(name)
            return step(*args, **kwargs)

        return twice

    names = {"start", "lock", "seal", "order", "move", "close", "hand_over", "abort", "export"}
    for name in names:
        setattr(dealer, name, failing_first(name, getattr(dealer, name)))
    table.play(2 if game == "holdem" else 1)
    assert verify(dealer.export(0), table.receipts[0]).verdict == "verified"
    table.start_deal()
    table.deliver(dealer.hand_over(1, bot=True))
    table.deliver(dealer.abort())
    assert failed == names
    assert Dealer.restore(key, table.journal).updates(0) == dealer.updates(0)


def test_the_probe_signs_no_statement_and_finds_a_device_that_takes_only_short_messages():
    signed = []
    probe(DealerKey.from_signer(hooks.PUBLIC, lambda m: signed.extend(m) or hooks.sound(m)))
    assert [message.startswith(frame("signer-probe")) for message in signed] == [True, True]
    assert not any(message.startswith((frame("update"), frame("deal"))) for message in signed)
    with pytest.raises(SigningError, match="raised ValueError on messages of up to 16,4"):
        probe(DealerKey.from_signer(hooks.PUBLIC, hooks.short_only))


@pytest.mark.parametrize("public", ["", "zz" * 32, "00" * 32, "01" + "00" * 31, hooks.KEY.public])
def test_a_public_key_must_be_valid(public):
    with pytest.raises(InputError, match="must be an Ed25519 key"):
        DealerKey.from_signer(public, hooks.sound)


@pytest.mark.parametrize(
    ("hook", "seconds", "words"),
    [
        ("", "", "is missing: set FAIRDEAL_SIGNER"),
        ("tests/dealer/hooks.py", "", "is missing: set FAIRDEAL_SIGNER"),
        ("no_such_hook:sign", "", "finds no module 'no_such_hook'"),
        ("broken_hook:sign", "", "cannot be imported from broken_hook.*raised RuntimeError$"),
        ("tests.dealer.hooks:PIN", "", "has no function PIN"),
        ("tests.dealer.hooks:named", "soon", "FAIRDEAL_SIGNER_SECONDS"),
        ("tests.dealer.hooks:named", "0.01", "within 0.01 seconds"),
    ],
)
def test_the_environment_names_a_key_files_hook(tmp_path, monkeypatch, hook, seconds, words):
    (tmp_path / "broken_hook.py").write_text(f"raise RuntimeError({hooks.PIN!r})")
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setenv("FAIRDEAL_SIGNER", "tests.dealer.hooks:named")
    (tmp_path / "mode").write_text("sound")
    key = write_key(tmp_path / "hook.key", public=hooks.PUBLIC, key_id=str(tmp_path / "mode"))
    probe(key)

    (tmp_path / "mode").write_text("hangs")
    monkeypatch.setenv("FAIRDEAL_SIGNER", hook)
    monkeypatch.setenv("FAIRDEAL_SIGNER_SECONDS", seconds)
    with pytest.raises(SigningError, match=words):
        probe(key)


@pytest.mark.parametrize(
    "change", [{"hook": "os:system"}, {"version": 2}, {"public": "00" * 32}, {"key_id": ""}]
)
def test_a_key_file_is_strict(tmp_path, change):
    path = tmp_path / "hook.key"
    assert write_key(path, public=hooks.PUBLIC.upper()).public == hooks.PUBLIC
    content = json.loads(path.read_text())
    assert content == {
        "format": "fairdeal-signer-key",
        "version": 1,
        "public": hooks.PUBLIC,
        "key_id": hooks.PUBLIC,
    }
    path.write_text(json.dumps(content | change))
    with pytest.raises(InputError, match=r"hook\.key"):
        read_key(path)
