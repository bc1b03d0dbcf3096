"""The evidence file, and its check, which takes nothing on the accuser's word."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any, Literal, NoReturn, TypedDict

from fairdeal.core import hashes
from fairdeal.core.checks import Check
from fairdeal.core.match import pinned_key
from fairdeal.core.messages import MAX_UPDATES, VERSION, Header, Hex32, MatchId, Update, Version
from fairdeal.errors import InputError
from fairdeal.evidence.faults import Export, find_faults, headers_in
from fairdeal.files.opening import naming
from fairdeal.files.paths import AnyPath
from fairdeal.files.reading import read_document
from fairdeal.parsing import parse_json, to_line
from fairdeal.reporting.explanations import explain
from fairdeal.shapes import Limits, Shape
from fairdeal.text import Language, Text
from fairdeal.verification.saved_files import key_option

MAX_EXPORTS = 8

_NOT_EVIDENCE = Text("it is not a fairdeal evidence file", "不是 fairdeal 证据文件")
_OTHER_KEY = Text("It is about another key than the one that you gave.", "它针对的公钥不是你指定的那一个。")
_UNSIGNED = Text(
    "It holds a statement that this key did not sign about this match.",
    "其中有内容并非该公钥针对这场比赛所签署。",
)
_NO_FAULT = Text(
    "Its statements agree with each other, and show no broken rule.",
    "其中的内容互不矛盾，也没有显示任何违规。",
)
# The verifier's own words for these speak of the reader's files, and a stranger has none.
_CONTRADICTIONS = {
    Check.SAME_HEADER: Text(
        "The dealer signed two different headers for one match.",
        "发牌方为同一场比赛签署了两份不同的比赛信息。",
    ),
    Check.SAME_LOCK: Text(
        "The dealer locked one batch of a deal twice.", "发牌方把同一局的同一批牌锁定了两次。"
    ),
    Check.SAME_LOG: Text(
        "The dealer signed two different logs for one match.", "发牌方为同一场比赛签署了两份不同的记录。"
    ),
    Check.SAME_UPDATE: Text(
        "The dealer told one seat two different sets of cards for one entry.",
        "对同一条记录，发牌方告诉同一个座位的牌前后不一。",
    ),
}


class Evidence(TypedDict):
    format: Literal["fairdeal-evidence"]
    version: Version
    dealer_key: Hex32
    match: MatchId
    updates: Annotated[list[Update], Limits(most=MAX_UPDATES)]
    exports: Annotated[list[Export], Limits(most=MAX_EXPORTS)]


EVIDENCE: Shape[Evidence] = Shape(Evidence)


@dataclass(frozen=True)
class EvidenceResult:
    """If it `holds`, whoever has `key` broke the protocol, and `code` is the fault's finding code."""

    holds: bool
    code: str | None
    text: Text
    key: str
    match: str
    deal: int | None = None
    key_pinned: bool = False

    def __bool__(self) -> NoReturn:
        raise TypeError("an EvidenceResult has no truth value: read `holds`")

    def to_json(self, language: Language = "en") -> dict[str, Any]:
        fields = {name: getattr(self, name) for name in ("holds", "code", "match", "deal", "key_pinned")}
        return {"version": 1, **fields, "dealer_key": self.key, "message": self.text.say(language)}


def evidence_text(
    key: str, match: str, updates: Iterable[Update] = (), exports: Iterable[Export] = ()
) -> str:
    evidence: Evidence = {
        "format": "fairdeal-evidence",
        "version": VERSION,
        "dealer_key": key,
        "match": match,
        "updates": list(updates),
        "exports": list(exports),
    }
    return to_line(evidence)


def check_evidence(text: str, dealer_key: str | None = None) -> EvidenceResult:
    """Check an evidence file's text. `dealer_key` pins the accused. A malformed file raises `InputError`."""
    pinned = None if dealer_key is None else pinned_key(dealer_key)
    value = parse_json(text)
    if not isinstance(value, dict) or value.get("format") != "fairdeal-evidence":
        raise InputError(_NOT_EVIDENCE)
    evidence = EVIDENCE.check(value)
    key, match = evidence["dealer_key"], evidence["match"]
    updates, exports = evidence["updates"], evidence["exports"]

    def result(words: Text, code: str | None = None, deal: int | None = None) -> EvidenceResult:
        return EvidenceResult(code is not None, code, words, key, match, deal, pinned == key)

    if pinned not in (None, key):
        return result(_OTHER_KEY)
    signed = all(update_counts(key, match, update) for update in updates)
    if not (signed and all(export_counts(key, match, export) for export in exports)):
        return result(_UNSIGNED)
    for proof in find_faults(updates, exports):
        check, headers = proof.fault.check, headers_in(updates, exports)
        words = _CONTRADICTIONS.get(check) or explain(proof.fault, headers[0][0]["mode"])
        return result(words, check.code, proof.deal)
    return result(_NO_FAULT)


def check_evidence_file(path: AnyPath, dealer_key: str | None = None) -> EvidenceResult:
    """`check_evidence` on a file, however it was saved."""
    key = key_option(dealer_key)
    text = read_document(Path(path), EVIDENCE)
    with naming(path):
        return check_evidence(text, key)


def update_counts(key: str, match: str, update: Update) -> bool:
    """Whether this key signed the update about this match."""
    entry = update["entry"]
    fits = update["match"] == match and (entry["type"] != "header" or _names(entry, key, match))
    return fits and hashes.update_is_signed(key, update)


def export_counts(key: str, match: str, export: Export) -> bool:
    """Whether this key signed the export about this match."""
    header = export["header"]
    signed = hashes.deal_is_signed(key, hashes.header_hash(header), export["seat"], export["deal"])
    return signed and _names(header, key, match)


def _names(header: Header, key: str, match: str) -> bool:
    return (header["dealer_key"], header["match"]) == (key, match)
