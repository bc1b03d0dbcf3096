"""Builds the vectors. `python -m fairdeal.conformance.build vectors` replaces the checkout's files."""

import argparse
from collections.abc import Callable, Iterable
from pathlib import Path

from fairdeal.conformance.vectors import to_text
from vector_builders import (
    card_deals,
    corners,
    deals,
    mahjong_deals,
    matches,
    primitives,
    proofs,
    refusals,
    remarks,
    shown_cards,
    signatures,
    versions,
    wallets,
)
from vector_builders.blind import definitions as blind_definitions
from vector_builders.blind import files as blind_files
from vector_builders.blind import played as blind_played
from vector_builders.blind import proofs as blind_proofs
from vector_builders.blind import reports as blind_reports
from vector_builders.cases import CASES, blind_logs, blind_receipts, cases_in, defined
from vector_builders.cases.evidence import OF_BLIND_TABLES, OF_BUILT_IN_GAMES, OF_DEFINED_GAMES
from vector_builders.defined import headers, played, reports, rule_corners, shipped, shoes
from vector_builders.draft import Draft
from vector_builders.first_release import as_released

_DEFINED, _BLIND = cases_in(defined), cases_in(blind_logs, blind_receipts)

FILES: dict[str, Callable[[], Iterable[Draft]]] = {
    "group.json": primitives.group_drafts,
    "transcript.json": primitives.transcript_drafts,
    "rolls.json": primitives.roll_drafts,
    "shuffle.json": proofs.shuffle_drafts,
    "decryption.json": proofs.decryption_drafts,
    "signatures.json": signatures.drafts,
    "blind/definitions.json": blind_definitions.drafts,
    "blind/proofs.json": blind_proofs.drafts,
    "rules.json": lambda: [*as_released(deals.drafts), *mahjong_deals.drafts(), *card_deals.drafts()],
    "rules/definitions.json": rule_corners.drafts,
    "rules/shipped.json": shipped.rule_drafts,
    "rules/shoes.json": shoes.rule_drafts,
    "verify/blind-checks.json": lambda: matches.check_drafts(_BLIND),
    "verify/blind-deals.json": blind_played.drafts,
    "verify/blind-files.json": blind_files.drafts,
    "verify/cheats.json": lambda: as_released(matches.cheat_drafts),
    "verify/checks.json": lambda: matches.check_drafts(c for c in CASES if c not in _DEFINED + _BLIND),
    "verify/corners.json": corners.drafts,
    "verify/defined-checks.json": lambda: matches.check_drafts(_DEFINED),
    "verify/defined-deals.json": played.drafts,
    "verify/defined-headers.json": headers.drafts,
    "verify/files.json": refusals.drafts,
    "verify/games.json": lambda: as_released(matches.honest_drafts),
    "verify/shipped.json": shipped.verify_drafts,
    "verify/shoes.json": shoes.verify_drafts,
    "verify/versions.json": versions.verify_drafts,
    "remarks/blind.json": blind_reports.remark_drafts,
    "remarks/deals.json": remarks.drafts,
    "remarks/defined.json": reports.remark_drafts,
    "remarks/games.json": versions.remark_drafts,
    "cards.json": shown_cards.drafts,
    "cards/blind.json": blind_reports.card_drafts,
    "wallet.json": wallets.drafts,
    "wallet/blind.json": blind_reports.wallet_drafts,
    "wallet/defined.json": reports.wallet_drafts,
    "evidence.json": lambda: [
        *matches.evidence_drafts(OF_BUILT_IN_GAMES),
        *matches.malformed_evidence_drafts(),
    ],
    "evidence/blind.json": lambda: matches.evidence_drafts(OF_BLIND_TABLES),
    "evidence/defined.json": lambda: matches.evidence_drafts(OF_DEFINED_GAMES),
}


def build(name: str) -> bytes:
    layer = Path(name).parts[0].removesuffix(".json")
    return to_text(layer, (draft.finish(layer) for draft in FILES[name]())).encode()


def main() -> None:
    parser = argparse.ArgumentParser(
        "python -m fairdeal.conformance.build",
        description="Write the vectors into a folder, replacing earlier ones.",
    )
    parser.add_argument("folder", type=Path)
    parser.add_argument("names", nargs="*", metavar="file", help="build only these, such as rules.json")
    arguments = parser.parse_args()
    folder = arguments.folder
    if unknown := set(arguments.names) - FILES.keys():
        parser.error(f"there is no file {min(unknown)}; there are: {', '.join(FILES)}")
    for name in arguments.names or FILES:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(build(name))
