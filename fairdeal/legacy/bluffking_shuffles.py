"""The verdict on BluffKing's shuffle proofs: each deck against what was saved, and the deck before."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from fairdeal.games.table import Fact
from fairdeal.legacy.bluffking_deck import Deck
from fairdeal.legacy.bluffking_proofs.checking import Fault, Part
from fairdeal.legacy.bluffking_proofs.formats import read_proof
from fairdeal.legacy.bluffking_seen import against_seen, read_seen
from fairdeal.legacy.bluffking_words import protocol_of
from fairdeal.legacy.record import Given, Record
from fairdeal.legacy.wording import listed
from fairdeal.reporting.report import Finding
from fairdeal.reporting.stories import Story
from fairdeal.text import Text

_FAULTS: Mapping[Part, tuple[str, Text]] = {
    "format": (
        "format-rule-broken",
        Text("The file breaks a rule of its format ({check}).", "文件违反了其格式的规则（{check}）。"),
    ),
    "seed": (
        "wrong-seed",
        Text(
            "This seat's seed does not give the hash listed for it.", "该座位的种子算不出为它列出的哈希值。"
        ),
    ),
    "commitment": (
        "deck-not-locked",
        Text(
            "The file's deck does not give the file's own commitment.", "文件中的牌堆算不出文件自己的承诺值。"
        ),
    ),
    "shuffle": (
        "wrong-shuffle-proof",
        Text(
            "The proof that the deck holds each card once is wrong ({check}).",
            "“牌堆中每张牌恰好一张”的证明不成立（{check}）。",
        ),
    ),
    "opening": (
        "wrong-card",
        Text(
            "An opened card is not proven to be where the listed seeds put it ({check}).",
            "无法证明某张已公开的牌位于所列种子决定的位置上（{check}）。",
        ),
    ),
}
_AT = Text("{check}, position {position}", "{check}，位置 {position}")
_NOT_SAVED = Text(
    "The file's commitment is not the one that you saved.", "文件中的承诺值不是你保存的那一个。"
)
_NO_COMMITMENT = Text(
    "No commitment of yours was given for this deck. Without one saved before play, the file could have been "
    "made up afterwards.",
    "你没有提供这副牌的承诺值。没有开局前保存的承诺值，就无法排除文件是事后编造的。",
)
_NO_SEED = Text(
    "No seed of yours was given for this deck, so the site alone may have chosen its order.",
    "你没有提供这副牌的种子，所以它的顺序可能完全由网站决定。",
)
_NOT_USED = Text(
    "Your seed is not among those that ordered this deck, so the site alone may have chosen its order.",
    "决定这副牌顺序的种子中没有你的，所以它的顺序可能完全由网站决定。",
)
_OWN_WITHHELD = Text(
    "The file lists your seed's hash, but says that the seed did not arrive. It had no part in the order.",
    "文件列出了你的种子的哈希值，却称没有收到种子。它没有参与排序。",
)
_WRONG_SEED = Text(
    "The file has another seed, or another seed's hash, in place of yours.",
    "在本该是你的种子的地方，文件记录的是另一个种子或其哈希值。",
)
_OTHER_SEAT = Text("The file has your seed at seat {other}.", "文件把你的种子记在了座位 {other}。")
_REUSED = Text(
    "Your seed was revealed for an earlier deck, so the site knew it before it committed to this one.",
    "你的种子在之前的一副牌中已经公开，网站对这副牌作出承诺之前就知道它。",
)
_WITHHELD = Text(
    "The file says these seats committed to a seed and did not reveal it: {seats}. The site may have seen "
    "those seeds, and preferred the order without them.",
    "文件称这些座位对种子作了承诺却没有公开：{seats}。网站可能已经看到这些种子，却选用了不含它们的顺序。",
)
_UNCOMMITTED = Text(
    "Nothing binds the other seats' seeds, so one that was dropped or chosen late cannot be detected.",
    "其他座位的种子没有被锁定，因此无法发现被丢弃或事后才选定的种子。",
)
_SILENT = Text(
    "{general} That these seats sent none is only the site's word: {seats}.",
    "{general}这些座位没有提交种子，只是网站的说法：{seats}。",
)
_SEAT_FROM_FILE = Text(
    "Your seat was taken from where the file lists your seed, and it decides which cards are yours.",
    "你的座位是根据文件把你的种子记在哪里得出的，而座位决定了哪些牌属于你。",
)
_NO_EARLIER = Text(
    "This is reshuffle {epoch}, and not every deck before it is here with proofs that hold.",
    "这是第 {epoch} 次重洗，但它之前的各副牌有的没有提供，或证明不成立。",
)
_LEFT_OVER = Text(
    "You gave a commitment or a seed that belongs to none of these files.",
    "你提供的某个承诺值或种子不属于这些文件中的任何一份。",
)
_BROKEN = Text(
    "This reshuffle does not follow from the deck before it: {field} does not fit.",
    "这次重洗与前一副牌接不上：{field} 不符。",
)
_NOT_DISCARDS = Text(
    "{count} of the reshuffled cards were not opened in the earlier files, so nothing shows they had been "
    "played.",
    "重洗的牌中有 {count} 张没有在之前的文件中公开，无法证明它们已被打出。",
)


class Shuffles(Record):
    """A deck, or a deck and its reshuffles in their order. Each counts as a deal."""

    def __init__(self, decks: Sequence[Deck]) -> None:
        self.decks = decks
        self.protocol = protocol_of(decks[0].proof, decks[0].layout)

    @property
    def deal_count(self) -> int:
        return len(self.decks)

    @property
    def seats(self) -> Sequence[int]:
        return self.decks[0].proof.seats

    def seats_with_seed(self, seed: str) -> list[int]:
        return next(filter(None, (deck.seats_with_seed(seed) for deck in self.decks)), [])

    def story(self, deal: int, seat: int | None) -> Story:
        return self.decks[deal - 1].story(seat)

    def checked_story(self, deal: int, seat: int | None) -> Story:
        """A report has no description of the file, so here each deal gives its own id."""
        deck = self.decks[deal - 1]
        if deck.fault:
            return Story()
        story = deck.story(seat)
        return story._replace(facts=[*story.facts, deck.hand_id])

    def facts(self) -> list[Fact]:
        return [self.decks[0].hand_id]

    def more_json(self, deal: int) -> dict[str, Any]:
        return self.decks[deal - 1].to_json()

    def findings(self, given: Given) -> list[Finding]:
        typed = read_seen(given.seen, self.decks[0].layout, given.deals)
        proofs = [deck.proof for deck in self.decks]
        named = {proof.commitment for proof in proofs} | {proof.previous for proof in proofs}
        stray_commitment = not named.issuperset(given.commitments)
        stray_seed = not all(map(self.seats_with_seed, given.my_seeds))
        findings = []
        for number in given.deals:
            deck = self.decks[number - 1]
            if deck.proof.commitment not in given.commitments:
                wrong = Finding("deck-not-locked", "failed", _NOT_SAVED, number)
                missing = Finding("no-receipt", "incomplete", _NO_COMMITMENT, number)
                findings.append(wrong if stray_commitment else missing)
            findings += self._own_seed(number, given, stray=stray_seed)
            if deck.fault:
                findings.append(_finding_of(deck.fault, number))
                continue
            findings += [*_other_seeds(deck, number), *self._links(number)]
            findings += against_seen(deck, number, given.seat, typed.get(number))
        if (stray_commitment or stray_seed) and not _explained(findings) and len(given.deals) == len(proofs):
            findings.append(Finding("deck-missing", "incomplete", _LEFT_OVER))
        if given.seat is not None and not given.seat_named:
            findings.append(Finding("seat-not-given", "warning", _SEAT_FROM_FILE, seat=given.seat))
        return findings

    @property
    def _has_gaps(self) -> bool:
        """If so, a seed that fits no file may be that of a deck which is not here."""
        return self.decks[-1].proof.epoch >= len(self.decks)

    def _own_seed(self, number: int, given: Given, *, stray: bool) -> Iterator[Finding]:
        def gap(text: Text) -> Finding:
            return Finding("own-contribution-missing", "incomplete", text, number, seat)

        deck, seat = self.decks[number - 1], given.seat
        proof, credited = deck.proof, {each for seed in given.my_seeds for each in deck.seats_with_seed(seed)}
        taken = {*proof.seeds, *(proof.seed_hashes or ())}
        if seat in credited and seat not in proof.seeds:
            yield gap(_OWN_WITHHELD)
        elif seat is not None and seat in credited:
            if any(earlier.seats_with_seed(proof.seeds[seat]) for earlier in self.decks[: number - 1]):
                yield Finding("seed-reused", "incomplete", _REUSED, number, seat)
        elif credited:
            text = _OTHER_SEAT.fill(other=listed(sorted(credited)))
            yield Finding("seed-at-other-seat", "failed", text, number, seat)
        elif not stray:
            yield gap(_NO_SEED)
        # A seed is wrong only if the place where it belongs is taken. Otherwise it may never have arrived.
        elif taken.issuperset(proof.seats if seat is None else [seat]) and not self._has_gaps:
            yield Finding("wrong-seed", "failed", _WRONG_SEED, number, seat)
        else:
            yield gap(_NOT_USED)

    def _links(self, number: int) -> Iterator[Finding]:
        *earlier, deck = self.decks[:number]
        proof = deck.proof
        if earlier:
            last = earlier[-1].proof
            follows, names_last = proof.epoch == last.epoch + 1, proof.previous == last.commitment
            fits = {
                "seats": list(proof.seats) == list(last.seats),
                "roster": proof.roster == last.roster,
                "previous": names_last or not follows,
                "epoch": follows or all(proof.previous != each.proof.commitment for each in earlier),
            }
            for name in (name for name, holds in fits.items() if not holds):
                yield Finding("broken-link", "failed", _BROKEN.fill(field=name), number)
        if proof.epoch != len(earlier) or any(each.fault for each in earlier):
            yield Finding("deck-missing", "incomplete", _NO_EARLIER.fill(epoch=proof.epoch), number)
        elif earlier:
            # A card that was shuffled in again must have come out again.
            out: set[int] = set()
            for each in earlier:
                out = out.difference(each.proof.ids).union(each.proof.opened.values())
            if count := len(set(proof.ids) - out):
                yield Finding("discards-not-opened", "incomplete", _NOT_DISCARDS.fill(count=count), number)


def read_shuffle(value: object) -> Record | None:
    proof = read_proof(value)
    return None if proof is None else Shuffles([Deck(proof)])


def _explained(findings: Sequence[Finding]) -> bool:
    """Whether a finding already tells of a commitment or a seed that fits no file."""
    codes = ("deck-not-locked", "wrong-seed", "own-contribution-missing", "deck-missing")
    return any(finding.code in codes for finding in findings)


def _finding_of(fault: Fault, number: int) -> Finding:
    code, text = _FAULTS[fault.part]
    check = fault.check if fault.position is None else _AT.fill(check=fault.check, position=fault.position)
    return Finding(code, "failed", text.fill(check=check), number, fault.seat)


def _other_seeds(deck: Deck, number: int) -> Iterator[Finding]:
    proof = deck.proof
    silent = listed(seat for seat in proof.seats if seat not in (*proof.seeds, *proof.withheld))
    if proof.withheld:
        yield Finding("seed-withheld", "incomplete", _WITHHELD.fill(seats=listed(proof.withheld)), number)
    # A missing list of hashes hides no more than one that lacks an entry, since nothing binds either.
    text = _SILENT.fill(general=_UNCOMMITTED, seats=silent) if silent else _UNCOMMITTED
    yield Finding("seeds-not-committed", "warning", text, number)
