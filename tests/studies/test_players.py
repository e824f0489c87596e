"""A study of a bot always ends, and says what went wrong."""

import random

import numpy as np
import pytest

import courtyard_widget as cw
from tests.studies.players import dice_thrower, eager, outcomes


@pytest.mark.parametrize("bot", [eager(), cw.bots.greedy, cw.bots.random])
def test_each_row_opens_where_the_bot_stopped(bot):
    study = cw.study(cw.COYOTE.replace(ranks=9, reserve=9), 40, player=bot, n_jobs=1)
    assert 0 < study.wins == 40 - study.losses < 40
    for row in study:
        game = row.game()
        assert (game.deal, len(game.moves)) == (row.deal, row.move_count)
        assert (game.status == "won") == (row.result == "won")


def test_a_bot_that_loops_loses():
    study = cw.study("klondike", 5, player=lambda view: view.legal_moves[-1])
    assert study.losses == 5
    assert "looped" in {row.ending for row in study}


def test_a_bot_that_gives_up_loses():
    assert [row.ending for row in cw.study("coyote", 2, player=lambda _: None)] == ["gave up"] * 2


@pytest.mark.parametrize(
    ("blunder", "words"),
    [
        (lambda: 1 / 0, "ZeroDivisionError"),
        (lambda: "redeal", "while the stock has cards"),
        (lambda: 42, "42"),
    ],
)
@pytest.mark.parametrize("n_jobs", [1, 2])
def test_a_fault_is_reported_with_its_deal_and_a_game_at_that_point(blunder, words, n_jobs):
    second = cw.Position.deal("coyote", 2).after("draw", "draw", "draw").view()

    def bot(view):
        return blunder() if view == second else "draw" if view.stock else None

    with pytest.warns(UserWarning, match=rf"Deal 2: At move 4 .*{words}"):
        study = cw.study("coyote", 3, player=bot, n_jobs=n_jobs)
    [fault] = study.faults
    assert (fault.deal, fault.result, study.losses) == (2, "lost", 3)
    assert fault.game().view() == second
    assert all(words in text for text in (fault.traceback, repr(study), study._repr_html_()))


def test_a_bot_that_uses_the_global_generators_is_reproducible_and_leaves_them_alone():
    random.seed(1)
    np.random.seed(1)
    expected = random.random(), np.random.random()
    random.seed(1)
    np.random.seed(1)
    first = cw.study("coyote", 10, player=dice_thrower(), n_jobs=1)
    assert (random.random(), np.random.random()) == expected
    backwards = cw.study("coyote", range(10, 0, -1), player=dice_thrower(), n_jobs=1)
    assert outcomes(first) == outcomes(backwards)[::-1]
    assert len({row.move_count for row in first}) > 3
