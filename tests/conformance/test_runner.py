"""`fairdeal vectors`, with real programs on the other side of the exchange."""

import json
import os
import shlex
import sys

import pytest

from fairdeal.conformance import exchange, vectors
from fairdeal.conformance.runner import run_own, run_program
from tests.support import ROOT

posix = pytest.mark.skipif(os.name != "posix", reason="these programs are POSIX's")

ANSWERS = """
import json, sys
from fairdeal.conformance.answer import answer
requests = [json.loads(line) for line in sys.stdin]
replies = [{"id": r["id"], "output": answer(r["layer"], r["input"])} for r in requests]
%s
for reply in replies:
    print(json.dumps(reply))
"""


def python(source):
    return shlex.join([sys.executable, "-c", source])


@pytest.fixture
def signatures(run):
    return lambda impl, *more: run("vectors", "run", "--layer", "signatures", "--impl", impl, *more)


@pytest.mark.exhaustive
def test_the_reference_program_passes_every_vector(run):
    impl = shlex.join([sys.executable, "-m", "fairdeal.conformance.answer"])
    result = run("vectors", "run", "--impl", impl, "--json")
    assert (result.code, result.json["disagreements"], result.json["problems"]) == (0, [], [])
    assert [row["layer"] for row in result.json["layers"]] == list(vectors.LAYERS)
    assert sum(row["agreed"] for row in result.json["layers"]) >= 150


def test_alone_it_tests_fairdeal_on_the_layers_asked_for(run):
    result = run("vectors", "run", "--layer", "rolls", "--layer", "group", "--layer", "rolls")
    assert result.code == 0
    assert f"all {len(vectors.load(['group', 'rolls']))} vectors agree" in result.words
    assert "Only the layers above" in result.words


def test_running_nothing_is_no_pass():
    assert not run_own([]).conforms
    assert not run_program([], [sys.executable, "-c", ""], 60).conforms


def test_answers_may_come_in_any_order(signatures):
    assert signatures(python(ANSWERS % "replies.reverse()")).code == 0


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ("replies.pop()", "no answer"),
        ("replies.append(replies[0])", "still open"),
        ("replies.append({'id': -1, 'output': {}})", "still open"),
        ("print('hello')", "line 1"),
        ("replies[0]['output']['more'] = 1", "another answer"),
        ("replies[0]['output']['valid'] += 0", "another answer"),
        ("import atexit, os; atexit.register(lambda: (sys.stdout.flush(), os._exit(4)))", "status 4"),
        ("sys.exit('\\x1b[2Jbroken')", "\\x1b[2Jbroken"),
    ],
)
def test_a_nearly_right_program_fails(signatures, change, words):
    result = signatures(python(ANSWERS % change))
    assert result.code == 1
    assert words in result.words


def test_each_disagreement_is_listed(signatures):
    lenient = python(ANSWERS % "for reply in replies: reply['output']['valid'] = True")
    invalid = [vector.name for vector in vectors.load(["signatures"]) if not vector.output["valid"]]
    assert [item["name"] for item in signatures(lenient, "--json").json["disagreements"]] == invalid
    words = signatures(lenient).words
    assert all(
        f"signatures/{name}: another answer valid: expected false, got true" in words for name in invalid
    )


@posix
@pytest.mark.parametrize(
    ("impl", "words"),
    [
        ("true", "no answer"),
        ("false", "status 1"),
        ("cat", "line 1"),
        ("./no-such-program", "cannot be started"),
        ("yes", "more than 16 MiB"),
    ],
)
def test_a_program_that_verifies_nothing_fails(signatures, impl, words):
    result = signatures(impl)
    assert result.code == 1
    assert words in result.words and "FAILED: 0 of" in result.words


@posix
@pytest.mark.parametrize(("ending", "problems"), [("wait", 1), ("exit", 0)])
def test_a_hanging_program_and_its_children_are_ended(tmp_path, ending, problems):
    # The pipe reaches its end only once no process holds it open for writing.
    os.mkfifo(fifo := tmp_path / "alive")
    descriptor = os.open(fifo, os.O_RDONLY | os.O_NONBLOCK)
    replies = exchange.ask(["sh", "-c", f'exec 3>"$0"; sleep 600 & echo up >&3; {ending}', str(fifo)], [], 2)
    assert len(replies.problems) == problems
    os.set_blocking(descriptor, True)
    with open(descriptor) as alive:
        assert alive.read() == "up\n"


@posix
def test_a_program_past_its_time_fails(signatures):
    result = signatures("sleep 600", "--timeout", "0.2")
    assert result.code == 1
    assert "had not ended after 0.2 seconds" in result.words


@posix
def test_requests_give_nothing_away(signatures, tmp_path):
    signatures("sh -c 'cat > requests.jsonl'")
    requests = [json.loads(line) for line in (tmp_path / "requests.jsonl").read_text().splitlines()]
    assert {tuple(request) for request in requests} == {("version", "id", "layer", "input")}
    sent, filed = [r["input"] for r in requests], [vector.input for vector in vectors.load(["signatures"])]
    assert sent != filed
    assert sorted(sent, key=str) == sorted(filed, key=str)


@pytest.mark.parametrize(
    "args",
    [("--impl", ""), ("--impl", "'open"), ("--layer", "none"), ("--timeout", "0"), ("--timeout", "nan")],
)
def test_bad_usage_is_no_result(run, args):
    result = run("vectors", "run", *args)
    assert result.code == 2
    assert args[0] in result.err


def test_export_copies_the_vectors_and_never_overwrites(run, tmp_path):
    assert run("vectors", "export", "out").code == 0
    for name, _ in vectors.installed():
        assert (tmp_path / "out" / name).read_bytes() == (ROOT / "vectors" / name).read_bytes()
    (tmp_path / "out" / "rules.json").write_text("mine")
    for target in ("out", "out/rules.json"):
        result = run("vectors", "export", target)
        assert result.code == 2 and target in result.err
    assert (tmp_path / "out" / "rules.json").read_text() == "mine"
