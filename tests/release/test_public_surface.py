"""Pins every public name, argument, command, flag, route and code.

A line of surface.txt is never changed or removed. For something new, add the lines that this test reports.
"""

import inspect
import re
from importlib import import_module
from pathlib import Path
from typing import is_typeddict

import fairdeal
from fairdeal.core.checks import Check
from fairdeal.games.catalog import GAMES, versions_of
from fairdeal.reporting.advice import ADVICE
from fairdeal.service.http.refusals import CODES
from fairdeal.service.http.routes import ROUTES
from fairdeal.simulation.demo import BLIND_CHEATS, CHEATS
from fairdeal_cli import exit_codes
from fairdeal_cli.main import COMMANDS
from tests.release.packages import PUBLIC
from tests.support import ROOT

PINNED = Path(__file__).with_name("surface.txt")
OTHER_CODES = """
reused-deck reused-deck-key reused-randomness unreadable-file seeds-not-committed weak-hash place-unconfirmed
format-rule-broken wrong-seed wrong-shuffle-proof seed-at-other-seat seed-reused seed-withheld deck-missing
discards-not-opened seat-not-given board-not-seen tribute-not-recorded draws-not-attributed layout-inferred
layout-unknown seen-not-as-inferred reused-key reused-shuffle
"""
# These members serve the package itself, and the manual leaves them out.
PRIVATE = {
    "DealReport": "story",
    "FaultyStep": "actions",
    "Game": """allows_seats allows_state blind_terms card_ids definition first_state fresh in_order is_over
        is_shoe start""",
    "GameInfo": "build corrected_later create definition",
    "LegacyReport": "advice",
    "Record": "checked_story facts findings more_json protocol seats_with_seed story",
    "Report": "labels",
}
# The specification fixes what these hold.
OPAQUE = {"Definition", "DefinitionV2"}
# Only an instance has these members.
OF_INSTANCES = {"Game": "about options"}
# Users receive the other classes, and never build them.
BUILT_BY_USERS = {
    "BotSeat",
    "Dealer",
    "DealerKey",
    "DurablePlayer",
    "LocalTable",
    "Player",
    "Seat",
    "Store",
    "Text",
    "Wallet",
}


def arguments(name, function):
    yield f"python {name}()"
    for place, argument in enumerate(inspect.signature(function).parameters.values()):
        if argument.name != "self":
            where = "keyword" if argument.kind is argument.KEYWORD_ONLY else place
            default = "" if argument.default is argument.empty else f" = {argument.default!r}"
            yield f"python {name}({where}: {argument.name}{default})"


def python():
    for module in PUBLIC.values():
        for short in module.__all__:
            thing, name = getattr(module, short), f"{module.__name__}.{short}"
            if inspect.isfunction(thing):
                yield from arguments(name, thing)
            elif not inspect.isclass(thing) or short in OPAQUE:
                yield f"python {name}"
            elif issubclass(thing, Exception):
                yield f"python {name} is a {thing.__base__.__name__}"
            elif is_typeddict(thing):
                yield from (f"python {name}[{key}]" for key in thing.__annotations__)
            else:
                yield from members(name, thing)


def member_names(kind):
    names = {*vars(kind), *inspect.get_annotations(kind), *OF_INSTANCES.get(kind.__name__, "").split()}
    return {name for name in names if not name.startswith("_")} - set(PRIVATE.get(kind.__name__, "").split())


def members(name, kind):
    if kind.__name__ in BUILT_BY_USERS:
        yield from arguments(name, kind)
    for member in member_names(kind):
        value = getattr(kind, member, None)
        yield from arguments(f"{name}.{member}", value) if callable(value) else [f"python {name}.{member}"]


def command(name, thing):
    yield f"command {name}"
    for parameter in thing.params:
        required = " required" * parameter.required
        yield from (f"command {name} {flag}{required}" for flag in parameter.opts)
    for step, inner in getattr(thing, "commands", {}).items():
        yield from command(f"{name} {step}", inner)


def surface():
    yield from python()
    for name, module in COMMANDS.items():
        yield from command(name, import_module(module).command)
    for route in ROUTES:
        access = route.access
        for who in ("anyone" if access.anyone else access.player or "operator", *access.rights):
            yield f"route {route.method} {route.path} for {who}"
        yield from (f"route {route.method} {route.path} ?{query.name}" for query in route.query)
        fields = getattr(route.body, "__annotations__", ())
        yield from (f"route {route.method} {route.path} .{field}" for field in fields)
    yield from (f"http {status} {code}" for status, code in CODES.items())
    exits = {**exit_codes.BY_VERDICT, "none": exit_codes.NO_VERDICT, **exit_codes.BY_STEP_ERROR}
    yield from (f"exit {code} {name}" for name, code in exits.items())
    yield from (f"exit {code} audit {name}" for name, code in exit_codes.BY_AUDIT_STATUS.items())
    yield from (f"check {check.number} {check.code}" for check in Check)
    yield from (f"finding {code}" for code in ADVICE)
    # These codes belong to one command each, and are written where they are raised.
    source = "".join(
        path.read_text(encoding="utf-8") for path in Path(fairdeal.__file__).parent.rglob("*.py")
    )
    yield from (f"finding {code}" for code in OTHER_CODES.split() if f'"{code}"' in source)
    yield from (f"cheat {kind}" for kind in (*CHEATS, *BLIND_CHEATS))
    for game in (version for name in GAMES for version in versions_of(name)):
        yield f"game {game.name} version {game.version} for {game.seat_range}"
        for option in game.options:
            yield f"game {game.name} {option.name}={'|'.join(option.spelled())}"


def test_nothing_public_has_gone_or_changed():
    lines = set(surface())
    # A flag that has become optional still serves a program that gives it.
    lines |= {f"{line} required" for line in lines if line.startswith("command ")}
    assert sorted(set(PINNED.read_text().splitlines()) - lines) == []


def test_everything_public_is_pinned():
    assert sorted(set(surface()) - set(PINNED.read_text().splitlines())) == []


def test_the_manual_names_every_public_name_and_member():
    manual = (ROOT / "docs" / "library.md").read_text(encoding="utf-8")
    words = set(re.findall(r"\w+", " ".join(re.findall(r"```.*?```|`.+?`", manual, re.S))))
    names = {line.split()[1].removesuffix("()") for line in python() if not re.search(r"[:\[]", line)}
    assert sorted(name for name in names if name.rpartition(".")[2] not in words) == []
