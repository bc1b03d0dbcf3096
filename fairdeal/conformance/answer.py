"""fairdeal's own answer to each request. `python -m fairdeal.conformance.answer` speaks the exchange."""

import json
import sys
from collections.abc import Callable

from fairdeal.conformance import blind, rules
from fairdeal.conformance.vectors import Json
from fairdeal.core.checks import Check, Remark
from fairdeal.crypto import decryption, elgamal, group, hashing, rolls, shuffle
from fairdeal.crypto.equations import Equations
from fairdeal.crypto.errors import ProofError
from fairdeal.crypto.signing import verify_signature
from fairdeal.crypto.transcript import Transcript
from fairdeal.errors import InputError
from fairdeal.evidence.checking import check_evidence
from fairdeal.files.reading import parse_bundle, parse_saved_receipt
from fairdeal.parsing import parse_json, to_line
from fairdeal.player.following import FollowedMatch, unanswered
from fairdeal.reporting.report import DealReport, Report
from fairdeal.reporting.watching import CARD_KINDS
from fairdeal.verification.bundles import verify_parsed

_raw = bytes.fromhex


def answer(layer: str, given: Json) -> Json:
    return _LAYERS[layer](given)


def scalar_hex(scalar: int) -> str:
    return group.encode_scalars([scalar]).hex()


def _scalar(text: str) -> int:
    return group.decode_scalars(_raw(text), 1)[0]


def _holds(check: Callable[..., object], *args: object) -> Json:
    try:
        check(*args)
    except ProofError:
        return {"valid": False}
    return {"valid": True}


def _code(check: Callable[..., object], *args: object) -> Json:
    try:
        check(*args)
    except ProofError as error:
        return {"code": Check.of_proof(error.check).code}
    return {"code": None}


def _group(given: Json) -> Json:
    backend = group.backend()
    match given["op"]:
        case "decode-point":
            return _holds(group.decode_points, _raw(given["bytes"]), 1)
        case "decode-scalar":
            return _holds(_scalar, given["bytes"])
        case "map":
            point = backend.generators(_raw(given["bytes"]))[0]
        case "generator":
            point = group.generators(given["index"])[-1]
        case "base-multiple":
            point = backend.base_multiples([_scalar(given["scalar"])])[0]
        case "commit":
            point = group.commit([*map(_scalar, given["values"])], _scalar(given["blinding"]))
        case _:
            points = group.decode_points(_raw("".join(given["points"])), len(given["points"]))
            point = backend.multiscalar_vartime([*map(_scalar, given["scalars"])], points)
    return {"point": backend.encode([point]).hex()}


def _transcript(given: Json) -> Json:
    if given["op"] == "canonical":
        return {"bytes": hashing.canonical(parse_json(given["text"])).hex()}
    if given["op"] == "frame":
        label, parts = given["label"], [*map(_raw, given["parts"])]
        return {"frame": hashing.frame(label, *parts).hex(), "digest": hashing.digest(label, *parts).hex()}
    transcript, challenges = Transcript(given["proof"]), []
    for step in given["steps"]:
        if "challenge" in step:
            challenges.append(scalar_hex(transcript.challenge(step["challenge"])))
        else:
            transcript.absorb(step["absorb"], _raw(step["bytes"]))
    return {"challenges": challenges}


def _rolls(given: Json) -> Json:
    match given["op"]:
        case "commitment":
            return {"bytes": rolls.commitment(_raw(given["lock"]), given["seat"], _raw(given["value"])).hex()}
        case "joint-seed":
            commitments, reveals = (
                [(item["seat"], _raw(item["value"])) for item in given[name]]
                for name in ("commitments", "reveals")
            )
            return {"bytes": rolls.joint_seed(_raw(given["lock"]), commitments, reveals).hex()}
        case "permutation":
            return {"values": rolls.permutation(_raw(given["seed"]), given["n"])}
        case _:
            return {"values": rolls.roll(_raw(given["seed"]), given["name"], given["bounds"])}


def _shuffle(given: Json) -> Json:
    context, key, deck, proof = (_raw(given[name]) for name in ("context", "key", "deck", "proof"))
    statement = shuffle.ShuffleStatement(context, key, tuple(given["cards"]), deck)
    if given["op"] == "challenges":
        return {"challenges": [*map(scalar_hex, shuffle.challenges(statement, proof[: 9 * 32]))]}
    return _code(shuffle.verify, statement, proof)


def _decryption(given: Json) -> Json:
    context, key, deck, proof = (_raw(given[name]) for name in ("context", "key", "deck", "proof"))
    opened = [decryption.Opened(c["position"], c["place"], _scalar(c["card"])) for c in given["opened"]]
    statement = decryption.DecryptionStatement(context, key, deck, opened)
    if given["op"] == "challenges":
        rounds = decryption.Rounds(statement)
        return {"challenges": [*map(scalar_hex, [*rounds.weights, rounds.last(proof[:64])])]}

    def check() -> None:
        equations = Equations()
        decoded = elgamal.decode_key(key), elgamal.decode_deck(deck, len(deck) // 64)
        decryption.add_equations(equations, statement, proof, *decoded)
        equations.check()

    return _code(check)


def _signatures(given: Json) -> Json:
    return _holds(verify_signature, *(_raw(given[name]) for name in ("key", "message", "signature")))


def _report(given: Json) -> Report:
    bundles = [parse_bundle(text) for text in given["bundles"]]
    receipt = None if given["receipt"] is None else parse_saved_receipt(given["receipt"])
    return verify_parsed(
        bundles, receipt, given["deal"], given["dealer_key"], game_hash=given.get("game_hash")
    )


def _verify(given: Json) -> Json:
    try:
        report = _report(given)
    except InputError:
        return {"verdict": "refused", "deals": [], "findings": [], "cards": []}
    found = {(f.code, f.deal) for f in report.findings if f.check or f.code == Remark.CARDS_EXPOSED.code}
    ordered = sorted(found, key=lambda pair: (pair[0], pair[1] or 0))
    return {
        "verdict": report.verdict,
        "deals": [{"deal": deal.deal, "verdict": deal.verdict} for deal in report.deals],
        "findings": [{"code": code, "deal": deal} for code, deal in ordered],
        "cards": [
            {
                "deal": deal.deal,
                "dealt": sorted(filter(None, deal.story.dealt)),
                "drawn": [*filter(None, deal.story.drawn)],
            }
            for deal in report.deals
            if report.verdict == "verified"
        ],
    }


def _remarks(given: Json) -> Json:
    report = _report(given)
    found = {(finding.code, finding.deal, finding.seat) for finding in report.findings if not finding.check}
    ordered = sorted(found, key=lambda row: (row[0], row[1] or 0, -1 if row[2] is None else row[2]))
    return {
        "verdict": report.verdict,
        "remarks": [{"code": code, "deal": deal, "seat": seat} for code, deal, seat in ordered],
        "table_codes": [{"deal": d.deal, "code": d.table_code} for d in report.deals if d.table_code],
    }


def _cards(given: Json) -> Json:
    def listed(deal: DealReport, kind: str) -> list[list[str | None]]:
        cards = [[card.face, card.proof, card.true_face] for card in deal.shown if card.kind == kind]
        return cards if kind == "drawn" else sorted(cards, key=lambda card: [part or "" for part in card])

    def fault(deal: DealReport) -> Json | None:
        whole = deal.fault.to_json() if deal.fault else None
        return whole and {name: whole[name] for name in ("check", "index", "logged", "due")}

    return {
        "deals": [
            {"deal": deal.deal, **{kind: listed(deal, kind) for kind in CARD_KINDS}, "fault": fault(deal)}
            for deal in _report(given).deals
        ]
    }


def _wallet(given: Json) -> Json:
    receipts = [FollowedMatch.read(parse_saved_receipt(text)) for text in given["receipts"]]
    under_key = [saved for saved in receipts if saved.match.key == given["dealer_key"]]
    states = [
        (saved.match.id, own.number, own.state) for saved in under_key for own in saved.own_deals.values()
    ]
    return {
        "deals": [{"match": match, "deal": deal, "state": state} for match, deal, state in sorted(states)],
        "to_list": [{"match": match, "deal": deal} for match, deal in sorted(unanswered(under_key))],
    }


def _evidence(given: Json) -> Json:
    try:
        result = check_evidence(given["text"])
    except InputError:
        return {"result": "refused", "code": None}
    return {"result": "holds", "code": result.code} if result.holds else {"result": "unproven", "code": None}


_LAYERS: dict[str, Callable[[Json], Json]] = {
    "group": _group,
    "transcript": _transcript,
    "rolls": _rolls,
    "shuffle": _shuffle,
    "decryption": _decryption,
    "signatures": _signatures,
    "blind": blind.answer,
    "rules": rules.answer,
    "verify": _verify,
    "remarks": _remarks,
    "cards": _cards,
    "wallet": _wallet,
    "evidence": _evidence,
}


def main() -> None:
    for line in sys.stdin:
        request = json.loads(line)
        sys.stdout.write(to_line({"id": request["id"], "output": answer(request["layer"], request["input"])}))
        sys.stdout.flush()


if __name__ == "__main__":
    main()
