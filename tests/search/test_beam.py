import pytest
from hypothesis import given

import courtyard_widget as cw
from courtyard_widget.moves import move_from_code
from courtyard_widget.search.common.kernels import END_OF_GROUP, INT32, zeros
from courtyard_widget.search.common.steps import MAX_STEPS
from courtyard_widget.search.solver import features
from courtyard_widget.search.solver.beam_steps import list_beam_steps
from courtyard_widget.search.solver.lines import spelled_out
from courtyard_widget.search.solver.scoring import by_network
from tests import strategies
from tests.boards import board, narrow

two_decks = strategies.rngs.map(lambda rng: strategies.random_rules(rng, decks=(2,)))


def rows_of(position, work):
    return work[features.FOUND :][: features.describe(memoryview(position.state), work)].tolist()


@given(strategies.positions(two_decks), strategies.positions(two_decks))
def test_features_stay_within_the_weights_and_owe_nothing_to_the_last(position, another):
    """In plain Python, as compiled code checks no bounds."""
    work = zeros(features.WORK, INT32)
    rows = rows_of(position, work)
    assert rows[-1] == END_OF_GROUP
    assert all(0 <= row < features.ROWS or row == END_OF_GROUP for row in rows)
    rows_of(another, work)
    assert rows_of(position, work) == rows


def test_a_step_that_moves_a_run_is_shown_card_by_card():
    rules = narrow(cw.BUSY_ACES, 4).replace(ranks=6)
    position = board(rules, "5H 4H 3H | 6H | | ")
    steps, guide = zeros(MAX_STEPS, INT32), by_network("busy_aces")
    count = list_beam_steps(memoryview(position.state), 0, guide, False, False, steps)
    (run,) = (step for step in steps[:count] if move_from_code(step) == "t1-t2x3")
    line = [move_from_code(move) for move in spelled_out(position.state, [run], 0)]
    assert len(line) == 5
    assert position.after(*line).tableau == ((), ("6H", "5H", "4H", "3H"), (), ())


@pytest.mark.parametrize(("game", "least"), [("courtyard", 38), ("forty_thieves", 10)])
def test_a_narrow_beam_wins_many_deals(game, least):
    verdicts = [cw.solve(cw.Position.deal(game, n), nodes=40_000).verdict for n in range(1, 41)]
    assert verdicts.count("winnable") >= least
