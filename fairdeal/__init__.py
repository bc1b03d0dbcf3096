"""Prove that a deal was fair, without exposing anyone's hidden cards.

The public API is the `__all__` of this package and of the packages directly under it. See `docs/library.md`.
"""

from typing import TYPE_CHECKING

from fairdeal.lazy_exports import lazy_exports

__version__ = "1.0.0"

if TYPE_CHECKING:
    from fairdeal.dealer.dealer import Dealer as Dealer
    from fairdeal.dealer.dealer import Seat as Seat
    from fairdeal.dealer.dealer import Step as Step
    from fairdeal.dealer.key_files import read_key as read_key
    from fairdeal.dealer.key_files import write_key as write_key
    from fairdeal.dealer.keys import DealerKey as DealerKey
    from fairdeal.dealer.movements import HIDDEN as HIDDEN
    from fairdeal.dealer.movements import Moved as Moved
    from fairdeal.dealer.movements import Rolled as Rolled
    from fairdeal.dealer.signer import SigningError as SigningError
    from fairdeal.errors import DealerFault as DealerFault
    from fairdeal.errors import FairdealError as FairdealError
    from fairdeal.errors import IllegalStep as IllegalStep
    from fairdeal.errors import InputError as InputError
    from fairdeal.files.writing import append_lines as append_lines
    from fairdeal.installation import backend_name as backend_name
    from fairdeal.installation import require_store as require_store
    from fairdeal.player.bot_seat import BotSeat as BotSeat
    from fairdeal.player.durable import DurablePlayer as DurablePlayer
    from fairdeal.player.durable import PlayerView as PlayerView
    from fairdeal.player.player import Player as Player
    from fairdeal.player.player import Reply as Reply
    from fairdeal.player.wallet import Wallet as Wallet
    from fairdeal.player.wallet import WalletTable as WalletTable
    from fairdeal.reporting.faulty_steps import FaultyStep as FaultyStep
    from fairdeal.reporting.report import DealReport as DealReport
    from fairdeal.reporting.report import Finding as Finding
    from fairdeal.reporting.report import Report as Report
    from fairdeal.reporting.shown_cards import ShownCard as ShownCard
    from fairdeal.reporting.wallet_report import KeyCounts as KeyCounts
    from fairdeal.reporting.wallet_report import WalletReport as WalletReport
    from fairdeal.serving import serve as serve
    from fairdeal.status import Status as Status
    from fairdeal.text import Language as Language
    from fairdeal.text import Text as Text
    from fairdeal.verification.bundles import verify as verify
    from fairdeal.verification.saved_files import verify_files as verify_files
    from fairdeal.verification.wallets import verify_wallet as verify_wallet
else:
    __all__, __getattr__, __dir__ = lazy_exports(
        __name__,
        {
            "fairdeal.dealer.dealer": ["Dealer", "Seat", "Step"],
            "fairdeal.dealer.key_files": ["read_key", "write_key"],
            "fairdeal.dealer.keys": ["DealerKey"],
            "fairdeal.dealer.movements": ["HIDDEN", "Moved", "Rolled"],
            "fairdeal.dealer.signer": ["SigningError"],
            "fairdeal.errors": ["DealerFault", "FairdealError", "IllegalStep", "InputError"],
            "fairdeal.files.writing": ["append_lines"],
            "fairdeal.installation": ["backend_name", "require_store"],
            "fairdeal.player.bot_seat": ["BotSeat"],
            "fairdeal.player.durable": ["DurablePlayer", "PlayerView"],
            "fairdeal.player.player": ["Player", "Reply"],
            "fairdeal.player.wallet": ["Wallet", "WalletTable"],
            "fairdeal.reporting.faulty_steps": ["FaultyStep"],
            "fairdeal.reporting.report": ["DealReport", "Finding", "Report"],
            "fairdeal.reporting.shown_cards": ["ShownCard"],
            "fairdeal.reporting.wallet_report": ["KeyCounts", "WalletReport"],
            "fairdeal.serving": ["serve"],
            "fairdeal.status": ["Status"],
            "fairdeal.text": ["Language", "Text"],
            "fairdeal.verification.bundles": ["verify"],
            "fairdeal.verification.saved_files": ["verify_files"],
            "fairdeal.verification.wallets": ["verify_wallet"],
        },
    )
