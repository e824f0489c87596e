"""The trials of `benchmarks.stress` that are quick when small."""

import pytest

from ..lessons.samples import LESSON
from . import trials


def test_random_play_loses_no_card_and_undoes_exactly():
    trials.random_moves(1000)


def test_clicks_a_bot_a_verdict_and_a_script_at_once():
    trials.all_at_once(1)


def test_an_interrupt_leaves_a_whole_game():
    trials.interrupts(150)


@pytest.mark.parametrize(
    "making", ["cw.Table(cw.Game())", f"cw.Lesson({LESSON!r})"], ids=["t", "l"]
)
def test_a_cell_that_is_run_again_leaves_one_board_in_memory(making):
    trials.reruns(8, making)


def test_the_trial_of_reruns_notices_a_leak():
    leaky = "[cw.Table(cw.Game()), vars().setdefault('kept', []).append(bytes(100_000))][0]"
    with pytest.raises(AssertionError, match="Each run keeps"):
        trials.reruns(4, leaky)
