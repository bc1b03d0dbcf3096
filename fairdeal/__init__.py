"""Prove that a deal was fair, without exposing anyone's hidden cards.

The names below are the public API. Every submodule is private, except `fairdeal.service`.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from fairdeal.errors import DealerFault, FairdealError, IllegalStep, InputError
    from fairdeal.files.keys import read_key
    from fairdeal.files.writing import append_lines
    from fairdeal.protocol.dealer import Dealer, Seat, Step
    from fairdeal.protocol.keys import DealerKey
    from fairdeal.protocol.player import Player, Reply
    from fairdeal.protocol.status import Status
    from fairdeal.verifier.report import DealReport, Finding, Report
    from fairdeal.verifier.verify import verify

__version__ = "1.0.0"

__all__ = [
    "DealReport",
    "Dealer",
    "DealerFault",
    "DealerKey",
    "FairdealError",
    "Finding",
    "IllegalStep",
    "InputError",
    "Player",
    "Reply",
    "Report",
    "Seat",
    "Status",
    "Step",
    "append_lines",
    "read_key",
    "verify",
]

# Each name is imported when it is first used, so that a command loads only what it needs.
_HOMES = (
    ("fairdeal.errors", "DealerFault FairdealError IllegalStep InputError"),
    ("fairdeal.files.keys", "read_key"),
    ("fairdeal.files.writing", "append_lines"),
    ("fairdeal.protocol.dealer", "Dealer Seat Step"),
    ("fairdeal.protocol.keys", "DealerKey"),
    ("fairdeal.protocol.player", "Player Reply"),
    ("fairdeal.protocol.status", "Status"),
    ("fairdeal.verifier.report", "DealReport Finding Report"),
    ("fairdeal.verifier.verify", "verify"),
)

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        for home, names in _HOMES:
            if name in names.split():
                return getattr(import_module(home), name)
        raise AttributeError(f"module 'fairdeal' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]
