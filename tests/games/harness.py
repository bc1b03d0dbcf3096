"""Runs a game's script on a stacked deck, with no cryptography, so that rules can be tested alone."""

from collections import Counter

from fairdeal.games.table import LoggedMove, Table, WantsBatch, WantsFaces, WantsMove, WantsRoll


class Refused(Exception):
    """The rules refused a move. The bench is spent: build another to go on."""


class Bench:
    """`deck` gives the face in each slot. `rolls(name, bounds)` and `reshuffle(faces)` stand in for chance.

    Slots in `closed` are unknown to the rules, as another seat's cards are to a verifier.
    """

    def __init__(self, game, deck, *, seats=None, state=None, rolls=None, reshuffle=list, closed=()):
        assert Counter(deck) == Counter(game.faces), "the stacked deck is not the game's deck"
        self.deck, self.closed = list(deck), set(closed)
        self.rolls = rolls or (lambda name, bounds: [0] * len(bounds))
        self.reshuffle = reshuffle
        self.turned, self.batches, self.result, self.offers = [], [], None, None
        state = game.first_state() if state is None else state
        assert game.allows_state(state)
        self.table = Table(seats or range(game.about.least_seats), self)
        self.deal = game.start(self.table, state)
        self._script = self.deal.play()
        self._advance(None)

    def move(self, seat, action, cards=(), **args):
        if self.offers is None:
            raise Refused("the deal has ended")
        self._chosen = list(cards)
        hidden = any(a.name == action and a.effect == "hide" for a in self.offers.get(seat, ()))
        self._advance(LoggedMove(seat, action, [] if hidden else list(cards), args, hidden))

    def play(self, choice):
        self.move(choice.seat, choice.action, choice.cards, **choice.args)

    def hand(self, seat):
        return [self.deck[card.slot] for card in self.table.hands[seat]]

    def _advance(self, answer):
        self.offers = None
        try:
            while True:
                match self._script.send(answer):
                    case WantsMove(offers, _):
                        self.offers = offers
                        return
                    case WantsRoll(name, bounds, _):
                        answer = list(self.rolls(name, bounds))
                    case WantsFaces(cards):
                        answer = [self.deck[card.slot] for card in cards]
                        self.turned.append(answer)
                    case WantsBatch(faces):
                        assert len(faces) != 1, "one card needs no batch"
                        self.batches.append(list(faces))
                        answer = range(len(self.deck), len(self.deck) + len(faces))
                        self.deck += self.reshuffle(faces)
        except StopIteration as stop:
            self.result = stop.value

    # The rest is the table's `View`.

    def face(self, slot):
        return None if slot in self.closed else self.deck[slot]

    def locate(self, seat, hand, faces):
        found = []
        for face in faces:
            card = next((c for c in hand if self.deck[c.slot] == face and c not in found), None)
            if card is None:
                raise Refused(f"seat {seat} does not hold {face}")
            found.append(card)
        return found

    def locate_hidden(self, seat, hand, count):
        if len(self._chosen) != count:
            raise Refused("the wrong number of hidden cards")
        return sorted(self.locate(seat, hand, self._chosen), key=lambda card: card.slot)

    def tell(self, seat, cards):
        pass

    def confirm(self, cards, faces, *, held):
        pass

    def announce(self, cards):
        pass

    def forget(self, cards):
        pass

    def impossible(self):
        raise Refused("no order of the deck gives these faces")

    def rule(self, holds, rule, seat):
        if not holds:
            raise Refused(rule.en)

    def claim(self, holds, rule, seat):
        self.rule(holds, rule, seat)
