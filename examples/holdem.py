"""Deal one hand of hold'em, export it, and verify it as a player would."""

from fairdeal import Dealer, DealerKey, Player, verify

key = DealerKey.generate()
dealer = Dealer(key, "holdem", ["Seat A", "Seat B"])
players = [Player(seat, dealer_key=key.public) for seat in (0, 1)]  # These run on the players' devices.
journal, receipts = [], ["", ""]  # In real use, append to files or a database before sending.


def run(step):
    """Store a step, send its updates, and hand the dealer what the players answer."""
    journal.append(step.save)
    for seat, player in enumerate(players):
        if updates := [update for update in step.updates if update["seat"] == seat]:
            reply = player.receive(updates)
            receipts[seat] += reply.save
            for message in reply.send:
                run(dealer.receive(seat, message))


run(dealer.start())
run(dealer.lock())  # The players commit.
run(dealer.seal())  # The players reveal.
run(dealer.order())  # The hole cards are dealt.
board = []
for _ in ("flop", "turn", "river"):
    step = dealer.move(None, "stage")
    run(step)
    board += step.moved[0].cards  # This is how your engine learns the cards.
run(dealer.move(1, "show", players[1].hand, auto=True))
run(dealer.close())

report = verify(dealer.export(0), receipts[0], dealer_key=key.public)
print(report.verdict, players[0].hand, board)
