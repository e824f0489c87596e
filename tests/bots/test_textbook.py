"""`textbook` plays as the rules of thumb say, and the rules name the moves that break them."""

import pytest
from hypothesis import given, settings

import courtyard_widget as cw
from courtyard_widget.bots import (
    RULES_OF_THUMB,
    broken_rule,
    deciding_rule,
    greedy,
    has_rules_of_thumb,
    play_out,
    textbook,
)
from courtyard_widget.bots.rules_of_thumb import textbook_move
from tests import strategies
from tests.boards import KLONDIKE, board

RULES = {rule.key: rule for rule in RULES_OF_THUMB}
ticket_games = strategies.any_rules.map(lambda rules: rules.replace(fill="waste"))


def view_of(tableau, waste, **piles):
    rules = cw.COURTYARD.replace(columns=tableau.count("|") + 1)
    return board(rules, tableau, waste=waste, **piles).view()


@pytest.mark.parametrize(
    ("tableau", "waste", "move", "rule", "mistake", "broken"),
    [
        ("KC AC | 9H", "AC", "t1-f", "free", "draw", "free"),
        ("9H | 10H 9H | AC", "8H", "w-t2", "free", "w-t1", None),
        ("9H | JH 10H | 5C", "", "draw", "save", "t1-t2", "save"),
        ("9H 8H | 10H 9H | 5C", "KS", "t1-t2", "free", "draw", "free"),
        ("9H | AC", "KS", "draw", "save", "t2-f", "save"),
        ("9H | 10H", "8H", "t1-t2", "cover", "w-t1", "cover"),
        ("8H | 9H | 10H", "2S", "t2-t3", "low", "t1-t2", "cover"),
        ("KH | AC", "10S 4D 10S", "t2-f", "twin", "draw", "twin"),
        ("KH | AC", "JS 4D JS", "draw", "save", "t2-f", "save"),
        ("KH | AC", "3S", "t2-f", "low", "draw", "low"),
        ("KH | AC", "4S", "draw", "save", "t2-f", "save"),
        ("AH | AC", "4S", "t1-f", "low", "t2-f", None),
        ("JS | AC", "QS", "t2-f", "place", "draw", "place"),
        ("QS | AC", "KS", "draw", "save", "t2-f", "save"),
        ("KH | AC", "4S 3S", "draw", "neighbour", "t2-f", "neighbour"),
        ("JS | AC", "JS QS", "draw", "neighbour", "t2-f", "neighbour"),
        ("KH | AC", "3S 4S 3S", "t2-f", "twin", "draw", "twin"),
    ],
)
def test_each_rule_chooses_its_move_and_names_a_mistake(
    tableau, waste, move, rule, mistake, broken
):
    view = view_of(tableau, waste)
    assert (textbook(view), deciding_rule(view)) == (move, RULES[rule])
    assert broken_rule(view, mistake) == RULES.get(broken)


@pytest.mark.parametrize(("stock", "move", "rule"), [(31, "draw", "save"), (30, "t2-f", "late")])
def test_the_end_is_near_at_thirty_cards(stock, move, rule):
    piles = board(cw.COURTYARD.replace(columns=2), "KH | AC", waste="KS").to_dict()
    piles["waste"][:0], piles["stock"] = piles["stock"][stock:], piles["stock"][:stock]
    view = cw.Position.from_dict(piles).view()
    assert (textbook(view), deciding_rule(view)) == (move, RULES[rule])


@settings(max_examples=25)
@given(strategies.positions(strategies.any_rules | ticket_games))
def test_in_any_game_it_ends_and_breaks_no_rule(position):
    outcome = play_out(textbook, position)
    assert outcome.ending != "looped"
    for move in outcome.moves:
        assert broken_rule(position.view(), move) is None
        position = position.after(move)


def test_at_klondike_it_first_turns_up_a_card_where_most_are_face_down():
    position = board(KLONDIKE, "KS AC | KH QH 7D | 8S", face_down=[1, 2, 0])
    assert (greedy(position), textbook(position)) == ("t1-f", "t2-t3")
    assert broken_rule(position, "draw") is None


@pytest.mark.parametrize("game", ["acme", "busy_aces", "canfield", "coyote", "forty_thieves"])
def test_with_no_tickets_and_no_face_down_cards_it_plays_as_greedy_and_cites_no_rule(game):
    start = cw.Position.deal(game, 1)
    assert not has_rules_of_thumb(start.rules)
    assert play_out(textbook, start) == play_out(greedy, start)
    assert deciding_rule(start) is None
    assert {broken_rule(start, move) for move in start.legal_moves} == {None}


def test_it_wins_far_more_than_greedy():
    pair = cw.compare("courtyard", players=(textbook, greedy), deals=40, n_jobs=1, progress=False)
    assert pair.first.win_rate >= 0.65
    assert pair.interval.low > 0.2


def views_met(deals):
    for deal in deals:
        position = cw.Position.deal("courtyard", deal)
        for move in play_out(textbook, position).moves:
            yield position.view()
            position = position.after(move)


@pytest.mark.parametrize("rule", RULES_OF_THUMB, ids=lambda rule: rule.key)
def test_leaving_a_rule_out_changes_the_play(rule):
    others = [other for other in RULES_OF_THUMB if other != rule]
    views = views_met(range(1, 11))
    assert any(textbook_move(view, others) != textbook_move(view) for view in views)


def test_there_are_eight_rules_at_most_and_the_most_valuable_comes_first():
    worths = [rule.worth for rule in RULES_OF_THUMB]
    assert len(RULES) == len(worths) <= 8
    assert worths == sorted(worths, reverse=True)


def test_an_illegal_move_is_refused():
    with pytest.raises(cw.IllegalMove):
        broken_rule(view_of("KH | AC", "4S"), "t1-t2")
