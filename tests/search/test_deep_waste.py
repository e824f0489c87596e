"""The pruning of a waste that is too deep to dig out, against searches that do without it."""

import contextlib
import os
import random

import numpy as np
import pytest

import courtyard_widget as cw
from courtyard_widget.search.compiler import kernel
from courtyard_widget.search.pointers import pointer
from courtyard_widget.search.solver.beam import Beam
from courtyard_widget.search.solver.digging import is_too_deep
from courtyard_widget.search.solver.evaluation import fitted_weights
from courtyard_widget.search.solver.lines import spelled_out
from courtyard_widget.shortcuts import DEEP_WASTE, sound_shortcuts
from courtyard_widget.state import played
from tests.model.boards import board
from tests.search.exhaustive import judge_every_position
from tests.strategies import random_position, random_rules

GAMES = int(os.environ.get("PRUNING_GAMES", "400")) // 4


@kernel
def mark(states, marks):
    for i in range(len(states)):
        marks[i] = is_too_deep(pointer(states) + i * states.shape[1])


def too_deep(states):
    marks = np.empty(len(states), bool)
    mark(np.array([np.frombuffer(state, np.int8) for state in states]), marks)
    return marks


def rules_for_it(rng):
    while True:
        rules = random_rules(rng, ranks=[3, 4, 5], decks=[2], max_columns=5)
        with contextlib.suppress(cw.InvalidRules):
            rules = rules.replace(build="suit", wraps=False, passes=rng.choice([1, 1, 2]))
            if rules.foundation_start != "card" and sound_shortcuts(rules, 1) & DEEP_WASTE:
                return rules


def test_it_gives_up_no_winnable_position_of_a_short_pack():
    rng, games = random.Random(1), 0
    while games < GAMES:
        start = random_position(rng, rules_for_it(rng), max_steps=30)
        states, winnable, critical = judge_every_position(start.state, limit=5000)
        if critical and (pruned := too_deep(states)).any():
            games += 1
            assert not (pruned & winnable).any(), start.to_dict()


@pytest.mark.parametrize("game", ["courtyard", "busy_aces", "forty_thieves"])
def test_it_gives_up_no_position_on_a_winning_line_that_was_found_without_it(game):
    states = []
    for deal in range(1, GAMES):
        position = cw.Position.deal(game, deal)
        beam = Beam(position, fitted_weights(game), 16)
        beam.shortcuts &= ~DEEP_WASTE
        if beam.run(10**6).name == "WON":
            line = [position.state]
            for move in spelled_out(beam.start, beam.best_steps(), beam.shortcuts).tolist():
                line.append(played(line[-1], move))
            states += line
    assert len(states) > 500
    assert not too_deep(states).any()


@pytest.mark.parametrize(("columns", "is_lost"), [(2, True), (3, False)])
def test_three_kings_on_their_queens_take_three_columns(columns, is_lost):
    rules = cw.BUSY_ACES.replace(columns=columns)
    position = board(rules, "", waste="QC QD QH KC KD KH", rest="home")
    assert too_deep([position.state]).tolist() == [is_lost]
    assert (cw.solve(position).verdict == "unwinnable") == is_lost
