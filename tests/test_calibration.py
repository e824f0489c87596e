import math
from statistics import fmean, stdev

import numpy as np
import pytest

from training.calibrate import Example, fitted
from training.outcomes import at_a_glance, some_of, start_of, turns_of


@pytest.fixture(scope="module")
def games():
    return [turns_of("coyote", 1, number) for number in range(60)]


def test_starts_take_the_middle_fifths_in_turn():
    starts = [start_of("courtyard", 1, number).view() for number in range(3)]
    assert [int(5 * at_a_glance(start)) for start in starts] == [1, 2, 3]


def test_luck_is_nothing_on_average(games):
    assert {turns[-1].worth for turns in games} == {0, 1}
    lucks = [turns[-1].worth - turns[0].worth for turns in games]
    assert abs(fmean(lucks)) < 3 * stdev(lucks) / math.sqrt(len(lucks))


def test_whether_a_turn_is_picked_does_not_depend_on_what_comes_after(games):
    turns = max(games, key=len)
    early = some_of(turns[: len(turns) // 2])
    assert len(early) > 1 and some_of(turns)[: len(early)] == early


def test_the_fit_finds_a_known_curve():
    terms, weights = np.random.default_rng(1).normal(size=(5000, 3)) / 10, [1.2, -0.3, 0.0]
    known = [Example(0, 0.4 + each @ weights, 0.4, 1.0, tuple(each)) for each in terms]
    assert fitted(known) == pytest.approx(weights, abs=0.02)
