"""Puts what the core found into words for a player: summaries, advice, pages and typed cards."""

from typing import TYPE_CHECKING

from fairdeal.lazy_exports import lazy_exports

if TYPE_CHECKING:
    from fairdeal.reporting.definitions.summary import DefinitionPart as DefinitionPart
    from fairdeal.reporting.definitions.summary import DefinitionSummary as DefinitionSummary
    from fairdeal.reporting.definitions.summary import blind_obstacle as blind_obstacle
    from fairdeal.reporting.definitions.summary import game_hash_of as game_hash_of
    from fairdeal.reporting.definitions.summary import summarise_definition as summarise_definition
    from fairdeal.reporting.html.report_page import report_page as report_page
    from fairdeal.reporting.html.wallet_page import wallet_page as wallet_page
    from fairdeal.reporting.layouts import GameLayout as GameLayout
    from fairdeal.reporting.layouts import layout_of as layout_of
    from fairdeal.reporting.reasons import Reason as Reason
    from fairdeal.reporting.reasons import advice_for as advice_for
    from fairdeal.reporting.remembered_cards import with_seen as with_seen
    from fairdeal.reporting.summary import DealSummary as DealSummary
    from fairdeal.reporting.summary import Summary as Summary
    from fairdeal.reporting.summary import summarise as summarise
    from fairdeal.reporting.typed_cards import read_faces as read_faces
    from fairdeal.reporting.wallet_summary import WalletSection as WalletSection
    from fairdeal.reporting.wallet_summary import WalletSummary as WalletSummary
    from fairdeal.reporting.wallet_summary import summarise_wallet as summarise_wallet
    from fairdeal.text import plain as plain
    from fairdeal.text import printable as printable
else:
    __all__, __getattr__, __dir__ = lazy_exports(
        __name__,
        {
            "fairdeal.reporting.definitions.summary": [
                "DefinitionPart",
                "DefinitionSummary",
                "blind_obstacle",
                "game_hash_of",
                "summarise_definition",
            ],
            "fairdeal.reporting.html.report_page": ["report_page"],
            "fairdeal.reporting.layouts": ["GameLayout", "layout_of"],
            "fairdeal.reporting.html.wallet_page": ["wallet_page"],
            "fairdeal.reporting.reasons": ["Reason", "advice_for"],
            "fairdeal.reporting.remembered_cards": ["with_seen"],
            "fairdeal.reporting.summary": ["DealSummary", "Summary", "summarise"],
            "fairdeal.reporting.typed_cards": ["read_faces"],
            "fairdeal.reporting.wallet_summary": ["WalletSection", "WalletSummary", "summarise_wallet"],
            "fairdeal.text": ["plain", "printable"],
        },
    )
