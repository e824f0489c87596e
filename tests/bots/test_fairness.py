"""Reshuffling the unseen cards changes nothing that a player is given or a bot decides."""

import pytest
from hypothesis import given, settings

import courtyard_widget as cw
from courtyard_widget.widget.scene import scene
from tests import strategies


@given(strategies.positions())
def test_a_reshuffle_leaves_the_same_view_and_scene(position):
    view, other = position.view(), position.view().sample(seed=1).view()
    assert (other.state, other.unseen) == (view.state, view.unseen)
    assert scene(other) == scene(view)
    assert (other.useful_moves, other.way_on) == (view.useful_moves, view.way_on)


@pytest.mark.parametrize(
    "bot", [cw.bots.random, cw.bots.greedy, cw.bots.textbook, cw.bots.expert], ids=repr
)
@settings(max_examples=15)
@given(position=strategies.positions())
def test_games_part_only_once_different_cards_are_seen(bot, position):
    """Whole games, as the compiled ones are handed every card."""
    other = position.view().sample(seed=1)
    lines = [cw.bots.play_out(bot, start, seed=3).moves for start in (position, other)]
    for i, move in enumerate(lines[0]):
        if position.view() != other.view():
            break
        assert lines[1][i] == move
        position, other = position.after(move), other.after(move)


@settings(max_examples=20)
@given(strategies.positions())
def test_a_reshuffle_leaves_the_same_odds(position):
    other = position.view().sample(seed=1)
    assert cw.odds.win_chance(position, playouts=20) == cw.odds.win_chance(other, playouts=20)
    assert cw.odds.card_chance(position, "2H", draws=3) == cw.odds.card_chance(other, "2H", draws=3)


def test_a_bot_is_handed_views_alone():
    handed = []
    with pytest.warns(UserWarning, match="returned None"):
        cw.bots.play_out(handed.append, cw.Position.deal("klondike", 1))
    assert [type(view) for view in handed] == [cw.View]
    assert set(handed[0].stock) == {None}
