"""A game server's calls to `fairdeal serve`, and a stand-in for each player's device.

A real device runs on the player's own phone, and follows its table by itself. These take turns in one
process, and look when they are asked to.
"""

import http.client
import json
import time
import uuid
from functools import cache
from types import SimpleNamespace
from urllib.parse import urlsplit

from fairdeal import Moved, Step, Wallet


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

    def look(self):
        """Save what has happened, and send any commitment or reveal that is due."""
        if updates := self.api.ask(f"{self._path}/updates?start={self._next}&wait=1")["updates"]:
            self._view = self.wallet.receive(updates)
            self._next = self._view.status.next_index
            for message in self._view.send:
                self.api.ask(f"{self._path}/messages", message)

    @property
    def hand(self):
        if self._view.status.phase == "reveal":
            self.look()
        return self._view.hand

    def move(self, action, cards, args):
        """Save a move, and give the message for the game server."""
        self.look()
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
        self.dealer = SimpleNamespace(hand=cache(self._hand))
        self.dealt, self.shown, self.folded = {}, set(), set()

    def deal(self):
        locked = self._api.ask(f"{self._path}/lock", {"seats": sorted(self._seats), "hand": self._hand_id})
        for _ in ("commit", "reveal"):
            for device in self.players:
                device.look()
        step = self._step(self._api.ask(f"{self._path}/moved?start={locked['next_index']}"))
        self.number = locked["deal"]
        self.dealt = {self._seats[moved.target_seat]: moved.cards for moved in step.moved}
        return step

    def move(self, player, action, cards=(), args=None, *, auto=None):
        seat = None if player is None else self._seats[player]
        if auto is False:
            # The device's own message is forwarded, so the log has exactly what the player saved.
            path, body = f"seats/{seat}/messages", self.players[player].move(action, cards, args)
        else:
            # With `auto` left out, the service refuses a seat's move.
            path, body = "moves", {"seat": seat, "action": action, "cards": list(cards), "args": args or {}}
            body |= {"auto": True} if auto else {}
        step = self._step(self._api.ask(f"{self._path}/{path}?wait=0", body))
        self.shown.update(cards)
        if action == "fold":
            self.folded.add(seat)
        return step

    def close(self):
        self._api.ask(f"{self._path}/close", {})

    def _hand(self, player):
        """In hold'em a hand never changes, so it is asked for once."""
        return self._api.ask(f"{self._path}/seats/{self._seats[player]}/hand")["cards"]

    def _step(self, answer):
        """What moved is for the engine alone, and in its numbers."""
        player_at = {seat: player for player, seat in enumerate(self._seats)}
        return Step(
            moved=[
                Moved(**each | {name: player_at.get(each[name]) for name in ("source_seat", "target_seat")})
                for each in answer["moved"]
            ]
        )
