import pytest

from fairdeal import IllegalStep, InputError
from fairdeal.simulation import LocalTable


def verdicts(table):
    return {seat: report.verdict for seat, report in table.reports().items()}


def codes(report):
    return {finding.code for finding in report.findings}


@pytest.mark.parametrize("draws", ["lanes", "fresh"])
def test_a_move_answers_with_all_the_cards_that_it_moved(draws):
    table = LocalTable("five-card-draw", 2, {"draws": draws})
    hands = {moved.target_seat: list(moved.cards) for moved in table.deal().moved}
    assert hands == {seat: player.hand for seat, player in table.players.items()}
    for seat in hands:
        table.move(seat, "check")
    table.move(None, "open-draw")

    step = table.move(0, "draw", hands[0][:2])
    discarded, drawn = step.moved
    assert (discarded.target, sorted(discarded.cards)) == ("muck", sorted(hands[0][:2]))
    assert sorted(table.players[0].hand) == sorted([*hands[0][2:], *drawn.cards])
    assert (step.save, list(step.updates)) == ("", [])
    assert table.dealer.status.batch == (2 if draws == "fresh" else 1)

    table.move(1, "fold")
    table.close()
    assert verdicts(table) == {0: "verified", 1: "verified"}
    assert all(report.key_pinned and not report.findings for report in table.reports().values())


def test_rolls_come_with_the_deal_and_with_a_move():
    table = LocalTable("pao-de-kuai", 2)
    assert [rolled.name for rolled in table.deal().rolled] == ["first"]
    assert [rolled.name for rolled in table.move(0, "wild").rolled] == ["wild"]


def test_only_a_move_that_is_not_auto_goes_through_the_player():
    table = LocalTable("house-holdem", 2)
    table.deal()
    table.move(0, "post", args={"amount": 1}, auto=True)
    table.move(1, "fold")
    table.close()
    reports = table.reports()
    assert verdicts(table) == {0: "verified", 1: "verified"}
    assert (codes(reports[0]), codes(reports[1])) == ({"automatic-moves"}, set())


def test_play_goes_on_after_a_refusal():
    table = LocalTable("holdem", 2)
    with pytest.raises(IllegalStep, match="no deal is in progress"):
        table.move(0, "fold")
    table.deal()
    with pytest.raises(IllegalStep, match="does not hold"):
        table.move(0, "show", table.players[1].hand)
    with pytest.raises(IllegalStep, match="no such seat"):
        table.move(2, "fold")
    with pytest.raises(IllegalStep, match="not reached its end"):
        table.close()
    table.move(1, "fold")
    table.close()
    assert verdicts(table) == {0: "verified", 1: "verified"}
    assert codes(table.reports()[0]) == {"moves-not-logged"}


def test_a_match_has_several_deals_and_a_seat_may_sit_one_out():
    table = LocalTable("holdem", 3)
    for dealt in ([0, 2], [1, 2]):
        assert [moved.target_seat for moved in table.deal(dealt).moved] == dealt
        table.move(2, "fold")
        table.close()
    assert verdicts(table) == dict.fromkeys(range(3), "verified")
    assert [len(report.deals) for report in table.reports().values()] == [2, 2, 2]


def test_two_tables_share_no_key_and_no_deal():
    first, second = LocalTable("house-doudizhu", 3), LocalTable("house-doudizhu", 3)
    assert first.deal().moved != second.deal().moved
    assert len({table.dealer.updates(0)[0]["entry"]["dealer_key"] for table in (first, second)}) == 2


@pytest.mark.parametrize("seats", [-1, 0, 1, 11])
def test_a_number_of_seats_that_the_game_lacks_is_refused(seats):
    with pytest.raises(InputError):
        LocalTable("house-holdem", seats)
