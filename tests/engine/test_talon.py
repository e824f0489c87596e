"""The arithmetic of the walk agrees with turning the cards one move at a time."""

from hypothesis import given

from courtyard_widget import engine
from courtyard_widget.engine import WASTE, talon
from courtyard_widget.engine.state import played, top_of
from tests.strategies import positions


@given(positions())
def test_the_walk(position):
    start = state = position.state
    heights = [start[engine.HEIGHT + WASTE]]
    for turns in range(3 * talon.size(start)):
        if not (move := engine.stock_move(state)):
            break
        state = played(state, move)
        heights.append(state[engine.HEIGHT + WASTE])
        if turns < talon.walk_length(start):
            talon.walk(walked := bytearray(start), turns + 1)
            assert (walked, talon.nth_turn(start, turns)) == (state, move)
            assert talon.top_after(start, turns + 1) == top_of(state, WASTE)
    on_the_walk = heights[: talon.walk_length(start) + 1]
    assert {*on_the_walk, 0} == {*heights, 0}
    if start[engine.REDEALS]:
        for index in range(talon.size(start)):
            assert talon.comes_up(start, index) == (index + 1 in heights)
