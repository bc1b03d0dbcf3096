"""Prove that a deal was fair, without exposing anyone's hidden cards.

The names below are the public API. Every submodule is private.
"""

from fairdeal.errors import DealerFault, FairdealError, IllegalStep, InputError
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
    "verify",
]
