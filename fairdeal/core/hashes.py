"""Everything that the protocol hashes or signs, each under its own label. Hashes travel as hex."""

from collections.abc import Mapping, Sequence

from fairdeal.core.messages import Entry, ExportedDeal, Header, Lock, SeatValue, Update
from fairdeal.crypto import rolls
from fairdeal.crypto.errors import ProofError
from fairdeal.crypto.hashing import canonical, digest, frame, u32
from fairdeal.crypto.signing import verify_signature

NO_SALT = "00" * 32
"""Of a hidden move at a blind table, where its slots are public."""


def header_hash(header: Header) -> str:
    """The header's hash, which is also the log's first head."""
    return digest("header", canonical(header)).hex()


def game_hash(definition: Mapping[str, object]) -> str:
    """What a user pins a definition by."""
    return digest("game", canonical(definition)).hex()


def next_head(head: str, entry: Entry) -> str:
    return digest("entry", bytes.fromhex(head), canonical(entry)).hex()


def lock_hash(lock: Lock) -> str:
    return digest("lock", canonical(lock)).hex()


def deck_hash(key: bytes, encrypted: bytes) -> str:
    return digest("deck", key, encrypted).hex()


def commitment(lock: str, seat: int, value: str) -> str:
    return rolls.commitment(bytes.fromhex(lock), seat, bytes.fromhex(value)).hex()


def joint_seed(lock: str, commitments: Sequence[SeatValue], reveals: Sequence[SeatValue]) -> bytes:
    def raw(values: Sequence[SeatValue]) -> list[tuple[int, bytes]]:
        return [(item["seat"], bytes.fromhex(item["value"])) for item in values]

    return rolls.joint_seed(bytes.fromhex(lock), raw(commitments), raw(reveals))


def hidden_hash(match: str, deal: int, seat: int, slots: Sequence[int], salt: str) -> str:
    places = b"".join(map(u32, slots))
    return digest("hidden", bytes.fromhex(match), u32(deal), u32(seat), places, bytes.fromhex(salt)).hex()


def table_code(seed: bytes) -> str:
    """What players compare to see that they sat at one table. `seed` is the deal's first joint seed."""
    return digest("table-code", seed)[:4].hex("-", 2).upper()


def blind_table_code(
    lock: str, keys: Mapping[int, bytes], given: Mapping[int, Mapping[int, bytes]]
) -> str | None:
    """The same at a blind table. A dealer could search for keys with a code, but cannot foresee shares."""
    shares = b"".join(u32(slot) + given[seat][slot] for seat in keys for slot in sorted(given[seat]))
    code = digest("table-code", bytes.fromhex(lock), b"".join(keys.values()), shares)[:4]
    return code.hex("-", 2).upper() if all(given.values()) else None


def _unsigned(statement: Mapping[str, object]) -> dict[str, object]:
    return {name: value for name, value in statement.items() if name != "signature"}


def update_message(update: Update) -> bytes:
    """What the dealer signs for an update."""
    return frame("update", canonical(_unsigned(update)))


def update_messages(updates: Sequence[Update]) -> list[bytes]:
    """`update_message` of each of one entry's updates. What they share sorts first, and is written once."""
    first: Mapping[str, object] = updates[0]
    shared = canonical({name: first[name] for name in ("entry", "head", "index", "match")})[:-1]
    own = ((canonical(u["note"]) if u["note"] else b"[]", u["seat"], u["version"]) for u in updates)
    return [frame("update", shared + b',"note":%b,"seat":%d,"version":%d}' % fields) for fields in own]


def deal_message(header: str, seat: int | None, deal: ExportedDeal) -> bytes:
    """What the dealer signs for one deal of a bundle. Each is signed alone, so that it can travel alone."""
    return frame("deal", canonical({"header": header, "seat": seat, **_unsigned(deal)}))


def is_signed(key: str, message: bytes, signature: str) -> bool:
    try:
        verify_signature(bytes.fromhex(key), message, bytes.fromhex(signature))
    except ProofError:
        return False
    return True


def update_is_signed(key: str, update: Update) -> bool:
    return is_signed(key, update_message(update), update["signature"])


def deal_is_signed(key: str, header: str, seat: int | None, deal: ExportedDeal) -> bool:
    return is_signed(key, deal_message(header, seat, deal), deal["signature"])
