"""Fit the weights that steer the solver's beam, by temporal differences over its own lines.

Each round, a narrow beam plays a batch of games with the weights so far. The score of each position
on its best line then moves towards what followed it. The solver's time goes on hard deals, so many
games start from a poor position of the last round, with the stock shuffled.
"""

import collections
import math

import numpy as np

import courtyard_widget as cw
from courtyard_widget.engine import CARDS_LEFT, HEIGHT, STOCK
from courtyard_widget.engine.state import cards_in, with_cards
from courtyard_widget.engine.tactics import cards_to_free
from courtyard_widget.search.common.kernels import BYTE, INT32, copy_bytes, kernel, zeros
from courtyard_widget.search.common.network import UNIT, chance_of
from courtyard_widget.search.solver import scoring
from courtyard_widget.search.solver.beam import Beam
from courtyard_widget.search.solver.features import FOUND, ROWS, WORK, describe
from courtyard_widget.search.solver.scoring import evaluate
from courtyard_widget.search.solver.steps import SCRATCH, take_step
from training.network import RESTARTS, Learner, nudge
from training.recipes import LAST_DEAL

WEIGHTS_FOLDER, fingerprint = scoring.WEIGHTS_FOLDER, scoring.fingerprint
ROUNDS_KEPT = 12
TRACE = 0.8  # how much a target leans on the ending, and not on the next score
FIRST_PAR, LAST_PAR, PAR_FADES_IN, PAR_SPREAD = 135, 50, 200, 18
"""A loss is worth a half if it leaves a *par* of cards, those still to free counting twice. Par
falls over some rounds, so that there is a slope before any win."""


@kernel
def look_back(states, size, steps, count, shortcuts, work, weights, targets, chances, par):
    """Make the steps from the first state, and give each position a target: TD(lambda)."""
    for i in range(count):
        if i:
            copy_bytes(states[i * size :], states[(i - 1) * size :], size)
        take_step(states[i * size :], steps[i], shortcuts, work)
    last, later = states[(count - 1) * size :], 1.0
    if last[CARDS_LEFT]:
        later = 1 / (1 + math.exp((last[CARDS_LEFT] + cards_to_free(last) - par) / PAR_SPREAD))
    for i in range(count - 1, -1, -1):
        state, targets[i] = states[i * size :], later
        if i and state[HEIGHT + STOCK] != states[(i - 1) * size + HEIGHT + STOCK]:
            chances[i] = chance_of(evaluate(state, weights, work))
            later = TRACE * later + (1 - TRACE) * chances[i]


@kernel
def learn(weights, squares, slopes, work, states, size, targets, order, count, rate):
    for i in range(count):
        found = describe(states[order[i] * size :], work)
        nudge(weights, squares, slopes, work[FOUND:], found, targets[order[i]], rate)


class Trainer:
    def __init__(self, name, seed):
        self.rules = cw.GAMES[name]
        self.rng, self.work = np.random.default_rng(seed), zeros(SCRATCH + WORK, INT32)
        self.learner = Learner(ROWS, UNIT, self.rng)
        self.kept, self.poor = collections.deque(maxlen=ROUNDS_KEPT), []

    def new_deal(self):
        return cw.Position.deal(self.rules, self.rng.integers(1, LAST_DEAL))

    def reshuffled(self, state):
        cards = self.rng.permutation(list(cards_in(state, STOCK)))
        return cw.Position(
            self.rules, with_cards(state, {(STOCK, i): card for i, card in enumerate(cards)})
        )

    def play_game(self, position, width):
        """The best line's states, their targets, and the chances of those that start a layer."""
        weights, size = self.learner.table.ravel().data, len(position.state)
        beam = Beam(
            position, scoring.Guide(scoring.BY_NETWORK, by_turns=True, weights=weights), width
        )
        beam.run(10**9)
        steps = np.array(beam.best_steps(), INT32)
        states, (targets, chances) = np.empty((len(steps), size), BYTE), np.zeros((2, len(steps)))
        if len(steps):
            states[0] = np.frombuffer(position.state, BYTE)
            par = LAST_PAR + (FIRST_PAR - LAST_PAR) * math.exp(-self.learner.rounds / PAR_FADES_IN)
            line = states.ravel().data, size, steps.data, len(steps), beam.shortcuts, self.work
            look_back(*line, weights, targets.data, chances.data, par)
        return states, targets, chances

    def play_round(self, stage, games):
        """Returns whether each new deal was won."""
        again = [self.reshuffled(state) for state in self.poor[:games]]
        starts = again + [self.new_deal() for _ in range(len(again), games)]
        lines = [self.play_game(position, stage.effort) for position in starts]
        states, targets, chances = map(np.concatenate, zip(*lines, strict=True))
        poverty = chances * (1 - chances) ** 3 + 1e-12  # greatest at a chance of a quarter
        picks = self.rng.choice(len(states), RESTARTS, p=poverty / poverty.sum())
        self.poor = [states[pick].tobytes() for pick in picks]
        self.kept.append((states, targets))
        self.learn_round(len(states), stage.rate)
        return [not states[-1, CARDS_LEFT] for states, _, _ in lines[len(again) :]]

    def learn_round(self, count, rate):
        """In random order over some rounds, as the positions of one game are alike."""
        states, targets = map(np.concatenate, zip(*self.kept, strict=True))
        order = self.rng.integers(len(states), size=count)
        examples = states.ravel().data, states.shape[1], targets.data, order.data, count
        learn(*self.learner.model, self.work, *examples, rate)
