"""Records made without the readers' code, straight from the formats' descriptions."""

import base64
import hashlib
import random
import struct
from urllib.parse import quote

from cryptography.hazmat.primitives.ciphers import Cipher, algorithms

from fairdeal.legacy import check_record, recognise

DECK = [rank + suit for rank in "23456789TJQKA" for suit in "shdc"]
MY_SEED = "ab" * 32
TENHOU_SEED = random.Random(1).randbytes(2496)


def check(text, **options):
    return check_record(recognise(text), **options)


def outcome(report):
    return report.verdict, {f.code for f in report.findings if f.severity == report.verdict}


def _hash(label, *parts):
    data = len(label).to_bytes(8, "little") + label + len(parts).to_bytes(8, "little")
    return hashlib.sha256(data + b"".join(len(p).to_bytes(8, "little") + p for p in parts)).digest()


def holdem_hand():
    """Seats 5, 0 and 2 in dealing order. The player sits at 2."""
    server, other, hand_id = bytes(range(32)), b"\x07" * 32, "00112233-4455-6677-8899-aabbccddeeff"
    parts = (server, bytes.fromhex(MY_SEED), other, bytes.fromhex(hand_id.replace("-", "")))
    cipher = Cipher(algorithms.ChaCha20(_hash(b"pf:deck-seed:v1", *parts), bytes(16)), None)
    values = struct.unpack("<51Q", cipher.encryptor().update(bytes(408)))
    deck = list(DECK)
    for i, value in zip(range(51, 0, -1), values, strict=True):
        deck[i], deck[value % (i + 1)] = deck[value % (i + 1)], deck[i]
    return {
        "hand_id": hand_id,
        "server_seed": server.hex(),
        "seed_commit": _hash(b"pf:seed-commit:v1", server).hex(),
        "client_seeds": {"5": other.hex(), "2": MY_SEED},
        "num_players": 3,
        "dealt_seats": [5, 0, 2],
        "hole_cards": {"5": [deck[0], deck[3]], "0": [], "2": [deck[2], deck[5]]},
        "community": deck[6:11],
    }


def tenhou_walls(seed, seats=4):
    twister = random.Random(int.from_bytes(seed, "little"))
    while True:
        digests = b"".join(hashlib.sha512(twister.randbytes(128)).digest() for _ in range(9))
        words, wall = struct.unpack("<144I", digests), list(range(136))
        if seats == 3:
            del wall[4:32]
        for i in range(len(wall) - 1):
            j = i + words[i] % (len(wall) - i)
            wall[i], wall[j] = wall[j], wall[i]
        yield wall, words[135] % 6, words[136] % 6


def tenhou_hash(seed=TENHOU_SEED):
    return hashlib.sha512(b"2031" + seed.hex().encode()).hexdigest()


def _listed(tiles):
    return ",".join(map(str, tiles))


def _claim(hands, source, tile):
    """A call that somebody can make on a discard: the seat, its code and the tiles from its hand."""
    face, after = tile // 4, (source + 1) % 4
    for seat, hand in enumerate(hands):
        twins = [t for t in hand if t // 4 == face]
        if seat != source and len(twins) == 3:
            return seat, tile << 8 | (source - seat) % 4, twins
        if seat != source and len(twins) == 2:
            spare = 6 - sum(t % 4 for t in [*twins, tile])
            place = sorted([*twins, tile]).index(tile)
            return seat, (face * 3 + place) << 9 | spare << 5 | 8 | (source - seat) % 4, twins
    run = [next((t for t in hands[after] if t // 4 == face + step), None) for step in (1, 2)]
    if hands[3] and face < 27 and face % 9 < 7 and None not in run:
        copies = tile % 4 << 3 | run[0] % 4 << 5 | run[1] % 4 << 7
        return after, (face // 9 * 7 + face % 9) * 3 << 10 | copies | 7, run
    return None


def _own_kong(hand, melds, norths):
    for tile in hand:
        if norths and tile // 4 == 30:
            melds.append(tile << 8 | 32)
            return melds[-1], [tile]
        if sum(t // 4 == tile // 4 for t in hand) == 4:
            melds.append(tile // 4 << 10)
            return melds[-1], [t for t in hand if t // 4 == tile // 4]
        for place, code in enumerate(melds):
            if code & 12 == 8 and (code >> 9) // 3 == tile // 4:
                melds[place] = code ^ 24
                return melds[place], [tile]
    return None


def _round(number, wall, *dice):
    seats, first = (4, 5) if len(wall) == 136 else (3, 9)
    seat, live, hands, melds = number % seats, list(wall), [[], [], [], []], [[], [], [], []]
    for count in (4, 4, 4, 1):
        for place in range(seats):
            hands[(seat + place) % seats] += [live.pop() for _ in range(count)]
    shown = " ".join(f'hai{s}="{_listed(hands[s])}"' for s in range(4))
    yield f'<INIT seed="{number},0,0,{_listed(dice)},{wall[first]}" oya="{seat}" {shown}/>'
    kongs, replacements, source = 0, iter((1, 0, 3, 2, 5, 4, 7, 6)), "wall"
    while True:
        hand = hands[seat]
        if source == "kong":
            yield f'<DORA hai="{wall[first + 2 + 2 * kongs]}"/>'
            kongs += 1
        if source != "call":
            hand.append(live.pop() if source == "wall" else wall[next(replacements)])
            yield f"<{'TUVW'[seat]}{hand[-1]}/>"
        tile, giver = hand[-1], seat
        last = source != "call" and (len(live) < 17 + first or kongs == 4)
        if last and number % 3 == 0:
            break
        if not last and source != "call" and (kong := _own_kong(hand, melds[seat], seats == 3)):
            (code, used), source = kong, "north" if kong[0] & 63 == 32 else "kong"
        else:
            tile = min(hand, key=lambda t: sum(u // 4 == t // 4 for u in hand))
            hand.remove(tile)
            yield f"<{'DEFG'[seat]}{tile}/>"
            seat, source = (seat + 1) % seats, "wall"
            if last:
                break
            if not (claim := _claim(hands, giver, tile)):
                continue
            seat, code, used = claim
            melds[seat].append(code)
            source = "kong" if len(used) == 3 else "call"
        hands[seat] = [t for t in hands[seat] if t not in used]
        yield f'<N who="{seat}" m="{code}"/>'
    if number % 3 == 2:
        yield f'<RYUUKYOKU hai1="{_listed(hands[1])}"/>'
        return
    yield (
        f'<AGARI hai="{_listed(sorted({*hands[seat], tile}))}" m="{_listed(melds[seat])}" machi="{tile}" '
        f'doraHai="{_listed(wall[first::2][: kongs + 1])}" '
        f'doraHaiUra="{_listed(wall[first - 1 :: 2][: kongs + 1])}" '
        f'who="{seat}" fromWho="{giver}"/>'
    )


def tenhou_log(rounds=3, seats=4, names="ABCD"):
    """Seats that call whatever they can. Rounds end by self-draw, on a discard and in a draw, by turns."""
    walls = tenhou_walls(TENHOU_SEED, seats)
    body = "".join(part for number in range(rounds) for part in _round(number, *next(walls)))
    seed = "mt19937ar-sha512-n288-base64," + base64.b64encode(TENHOU_SEED).decode()
    players = " ".join(f'n{seat}="{quote(name)}"' for seat, name in enumerate(names[:seats]))
    head = f'<SHUFFLE seed="{seed}"/><GO type="{169 if seats == 4 else 185}"/><UN {players}/>'
    return f'<mjloggm ver="2.3">{head}{body}</mjloggm>'
