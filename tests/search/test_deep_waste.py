"""The pruning of a waste that is too deep to dig out, against searches that do without it."""

import os
import random

import numpy as np
import pytest

import courtyard_widget as cw
from courtyard_widget.engine.shortcuts import DEEP_WASTE, sound_shortcuts
from courtyard_widget.engine.state import played
from courtyard_widget.search.common.kernels import kernel
from courtyard_widget.search.solver.beam import Beam
from courtyard_widget.search.solver.beam_steps import beam_shortcuts
from courtyard_widget.search.solver.deep_waste import is_too_deep
from courtyard_widget.search.solver.lines import spelled_out
from courtyard_widget.search.solver.scoring import by_network
from courtyard_widget.search.solver.steps import WON
from tests import naive
from tests.boards import board
from tests.search.exhaustive import judge_every_position

GAMES = int(os.environ.get("PRUNING_GAMES", "400")) // 4


@kernel
def mark_too_deep(states, size, count, marks):
    for i in range(count):
        marks[i] = is_too_deep(states[i * size :])
    return count


def too_deep(states):
    """For each of some states of one size, whether it is pruned."""
    marks = np.zeros(len(states), np.uint8)
    joined = states.ravel() if isinstance(states, np.ndarray) else bytearray().join(states)
    mark_too_deep(memoryview(joined), len(states[0]), len(marks), marks.data)
    return marks == 1


def random_ending(rng):
    """A dozen cards left, most of them in the waste, so that the columns only just suffice."""
    rules = cw.BUSY_ACES.replace(
        columns=rng.randint(2, 4),
        fill=rng.choice(["none", "waste"]),
        runs=rng.choice(["none", "any", "whole"]),
        space=rng.choice(["any", "any", "king"]),
        turn=rng.choice([1, 1, 3]),
        passes=rng.choice([1, 1, 2]),
        take_back=rng.random() < 0.2,
    )
    home = [[rank + suit for rank in naive.RANKS] for suit in naive.SUITS for _ in range(2)]
    left = [rng.choice(home).pop() for _ in range(rng.randint(8, 13))]
    rng.shuffle(left)
    tableau, stock, waste = [[] for _ in range(rules.columns)], [], []
    for card in left:
        rng.choices([rng.choice(tableau), stock, waste], [2, 1, 5])[0].append(card)
    piles = {"tableau": tableau, "foundations": home, "stock": stock, "waste": waste}
    return cw.Position.from_dict({"game": "busy_aces", "rules": rules.changes, "pass": 1, **piles})


def test_it_gives_up_no_winnable_position_of_an_ending():
    rng, games = random.Random(1), 0
    while games < GAMES:
        start = random_ending(rng)
        assert sound_shortcuts(start.rules, start.base) & DEEP_WASTE
        states, winnable, _ = judge_every_position(start.state, limit=5000)
        if winnable.any():
            pruned = too_deep(states)
            games += pruned.any()
            assert not (pruned & winnable).any(), start.to_dict()


@pytest.mark.parametrize("game", ["courtyard", "busy_aces", "forty_thieves"])
def test_it_gives_up_no_position_on_a_winning_line_that_was_found_without_it(game, monkeypatch):
    monkeypatch.setattr(
        "courtyard_widget.search.solver.beam.beam_shortcuts",
        lambda *arguments: beam_shortcuts(*arguments) & ~DEEP_WASTE,
    )
    states = []
    for deal in range(1, GAMES):
        position = cw.Position.deal(game, deal)
        beam = Beam(position, by_network(game), 16)
        if beam.run(10**6)[0] == WON:
            line = [position.state]
            for move in spelled_out(position.state, beam.best_steps(), beam.shortcuts):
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
