"""A game server's calls to `fairdeal serve`, and a stand-in for each player's device.

A real device runs on the player's own phone, and follows its table by itself. These take turns in one
process, and look when they are asked to.
"""

import http.client
import json
import time
import uuid
from types import SimpleNamespace
from urllib.parse import urlsplit

from fairdeal import HIDDEN, Moved, Step, Wallet

AWAITING_SEATS = ("keys", "shuffle", "commit", "reveal", "share")


class Api:
    """The HTTP API with one token. It waits out the rate limit."""

    def __init__(self, url, token):
        self._connection = http.client.HTTPConnection(urlsplit(url).netloc, timeout=40)
        self._authorization = {"Authorization": f"Bearer {token}"}

    def fetch(self, path, body=None):
        """GET, or POST if there is a body. A real server stores each key, to repeat it after a crash."""
        method, sent = ("GET", None) if body is None else ("POST", json.dumps(body).encode())
        headers = {**self._authorization, "Idempotency-Key": str(uuid.uuid4())}
        while True:
            self._connection.request(method, f"/v1/{path}", sent, headers)
            response = self._connection.getresponse()
            content = response.read()
            if response.status == 200:
                return content
            if response.status != 429:
                raise RuntimeError(f"{method} {path}: {response.status} {content.decode()}")
            time.sleep(float(response.headers["Retry-After"]))

    def ask(self, path, body=None):
        return json.loads(self.fetch(path, body))

    def hang_up(self):
        """The next request connects again. The service closes a connection that stays idle."""
        self._connection.close()


class Device:
    """One sitting of one player. It is given the sitting's id and token, and finds its matches by itself."""

    def __init__(self, url, seated, wallet, dealer_key):
        self.player, self.sitting, self.token = seated["player"], seated["sitting"], seated["token"]
        self.api, self.wallet = Api(url, self.token), Wallet(wallet, dealer_key=dealer_key)
        self.match, self._matches = None, 0

    def find_match(self):
        """The user sees one table, so the device plays the latest match alone."""
        if found := self.api.ask(f"sittings/{self.sitting}?start={self._matches}")["matches"]:
            self.leave()
            self._matches += len(found)
            self.match, self._next = found[-1]["match"], 0
            self._path = f"matches/{self.match}/seats/{found[-1]['seat']}"
            self.wallet.join(self.match)

    def look(self, until=None):
        """Save what has happened, and send what is due. With `until`, only if it lacks an earlier entry."""
        if until is not None and self._next >= until:
            return
        if updates := self.api.ask(f"{self._path}/updates?start={self._next}&wait=1")["updates"]:
            self._view = self.wallet.receive(updates)
            self._next = self._view.status.next_index
            for message in self._view.send:
                self.api.ask(f"{self._path}/messages", message)

    @property
    def hand(self):
        if not self._view.hand:
            self.look()
        return self._view.hand

    @property
    def may_leave(self):
        return self._view.may_leave

    def move(self, action, cards, args):
        """Save a move, and give the message for the game server."""
        (message,) = self.wallet.move(action, cards, args, match=self.match).send
        return message

    def leave(self):
        if self.match:
            self.wallet.leave(self.match)
        self.api.hang_up()


class HttpDeal:
    """One deal, with the methods of a `LocalTable`. The engine counts its players from 0, as in `seats`."""

    def __init__(self, api, match, seats, devices, hand_id):
        self._api, self._path, self._seats, self._hand_id = api, f"matches/{match}", seats, hand_id
        self.players = devices
        self.dealer = SimpleNamespace(hand=self._hand)
        self.dealt, self.shown, self.folded, self.gone = {}, set(), set(), set()
        self._hands, self._next = {}, 0

    def deal(self):
        step = self._step("lock", {"seats": sorted(self._seats), "hand": self._hand_id})
        self.dealt = {self._seats[moved.target_seat]: moved.cards for moved in step.moved}
        return step

    def move(self, player, action, cards=(), args=None, *, auto=None):
        seat = None if player is None else self._seats[player]
        if auto is False:
            self.players[player].look(self._next)
            # The device's own message is forwarded, so the log has exactly what the player saved.
            path, body = f"seats/{seat}/messages", self.players[player].move(action, cards, args)
        else:
            # With `auto` left out, the service refuses a seat's move.
            path, body = "moves", {"seat": seat, "action": action, "cards": list(cards), "args": args or {}}
            body |= {"auto": True} if auto else {}
        step = self._step(path, body)
        self.shown.update(cards)
        if action == "fold":
            self.folded.add(seat)
            if HIDDEN in self.dealt[seat]:
                self._let_go(player)
        if action == "show":
            self._hands.pop(player, None)
        return step

    def close(self):
        self._api.ask(f"{self._path}/close", {})

    def _hand(self, player):
        """In hold'em a hand never changes, so it is asked for again only once it is shown."""
        if player not in self._hands:
            self._hands[player] = self._api.ask(f"{self._path}/seats/{self._seats[player]}/hand")["cards"]
        return self._hands[player]

    def _let_go(self, player):
        """At a blind table a folded seat sends its parting shares, sees them logged, and answers no more."""
        device = self.players[player]
        while not device.may_leave:
            device.look()
        self.gone.add(self._seats[player])

    def _step(self, path, body):
        """What moved is for the engine alone, and in its numbers.

        With devices that run by themselves, `wait=30` would take the place of the loop.
        """
        player_at = {seat: player for player, seat in enumerate(self._seats)}
        answer = self._api.ask(f"{self._path}/{path}?wait=0", body)
        moved = answer["moved"]
        while answer["phase"] in AWAITING_SEATS:
            assert self.gone.isdisjoint(answer["waiting"]), "the table waits for a player who has gone"
            for seat in answer["waiting"]:
                self.players[player_at[seat]].look()
            answer = self._api.ask(f"{self._path}/moved?start={answer['next_index']}")
            moved += answer["moved"]
        self.number, self._next = answer["deal"], answer["next_index"]
        return Step(
            moved=[
                Moved(**each | {name: player_at.get(each[name]) for name in ("source_seat", "target_seat")})
                for each in moved
            ]
        )
