"""Fit the expert's weights, by temporal differences over its own play.

Each round plays a batch of games with the weights so far, and moves the evaluation of each view met
towards what followed it.
"""

import collections
import math

import numpy as np

import courtyard_widget as cw
from courtyard_widget.engine import CARDS_LEFT
from courtyard_widget.search.common.kernels import (
    BYTE,
    DISCOUNT,
    INT64,
    LANES,
    allocate,
    copy_bytes,
    kernel,
)
from courtyard_widget.search.expert import evaluation, rows
from courtyard_widget.search.expert.evaluation import UNIT, chance_of, evaluate
from courtyard_widget.search.expert.expert import FEW_UNSEEN
from courtyard_widget.search.expert.features import describe
from courtyard_widget.search.expert.planner import LOST, make_obvious_moves, plan
from courtyard_widget.search.expert.playout import turn_up, unseen_cards
from courtyard_widget.search.expert.tree import ROOT, new_tree, state_at
from training.recipes import LAST_DEAL

WEIGHTS_FOLDER, fingerprint = evaluation.WEIGHTS_FOLDER, evaluation.fingerprint
GAMES_A_ROUND = 100
MAX_VIEWS = 500 * GAMES_A_ROUND
ROUNDS_KEPT = 8
"""Views are learned from in random order over this many rounds, as those of one game are alike."""
CONSOLATION = 0.03
"""What a loss is worth with nearly every card home. It starts at 1, for a slope before any win."""
WITHIN_A_PLAN = -1


def luck(tree, cards, unseen):
    """How much better than the average unseen card the next one is. Its mean is 0."""
    total, first, trial = 0.0, 0.0, state_at(tree, ROOT + 1)
    for i in range(unseen):
        copy_bytes(trial, tree.states, tree.size)
        if turn_up(trial, cards[i:]) > 1:
            return 0.0
        value = chance_of(evaluate(tree, trial))
        total += value
        first = first if i else value
    return first - total / unseen


@kernel
def play(tree, cards, unseen, views, values, lucks, first, limit):
    """Play from the state at ROOT, noting views from `first` on. Returns where they end."""
    state, end, dealt = tree.states, first, 0
    while state[CARDS_LEFT] and end + tree.budget + 3 < limit:
        if make_obvious_moves(tree, state):
            if unseen - dealt <= FEW_UNSEEN and end > first:
                lucks[end - 1] += luck(tree, cards[dealt:], unseen - dealt)
            dealt += turn_up(state, cards[dealt:])
        elif state[CARDS_LEFT]:
            goal = node = plan(tree, tree.budget, True)
            while True:
                copy_bytes(views[end * tree.size :], state_at(tree, node), tree.size)
                values[end], lucks[end] = WITHIN_A_PLAN, 0
                end += 1
                if node == ROOT:
                    break
                node = tree.parents[node]
            if tree.scores[goal] == LOST:
                values[end - 1] = 0
                break
            values[end - 1] = chance_of(tree.scores[goal])
            copy_bytes(state, state_at(tree, goal), tree.size)
    return end


@kernel
def look_back(values, lucks, first, end, result, trace):
    """Turn a game's values into targets: TD(lambda), with the luck of the cards taken out."""
    later = target = result
    for view in range(end - 1, first - 1, -1):
        if values[view] != WITHIN_A_PLAN:
            target = later - lucks[view]
            later = trace * target + (1 - trace) * values[view]
        values[view] = target


@kernel
def learn(weights, squares, features, lanes, views, size, values, order, count, rate):
    """One step of gradient descent on the log loss for each view, scaled row by row."""
    for i in range(count):
        found, score = describe(views[order[i] * size :], features), 0.0
        for lane in range(LANES):
            lanes[lane] = 0
        for j in range(found):
            row = weights[features[j] * LANES :]
            for lane in range(LANES):
                lanes[lane] += row[lane]
        for lane in range(LANES):
            slope = (-1 if lane % 2 else 1) * (1 if lanes[lane] > 0 else 1 / DISCOUNT)
            score, lanes[lane] = score + slope * lanes[lane], slope
        error = values[order[i]] - 1 / (1 + math.exp(-score))
        for j in range(found):
            squares[features[j]] += error * error
            row, change = (
                weights[features[j] * LANES :],
                rate * error / math.sqrt(squares[features[j]]),
            )
            for lane in range(LANES):
                row[lane] += change * lanes[lane]


def rounded(weights):
    return np.rint(weights * UNIT).astype(np.int16)


def fit(name, recipe):
    """The rate falls through the second half of the games."""
    rules, rng = evaluation.FITTED[name], np.random.default_rng(recipe.seed)
    weights, squares = np.zeros((rows.ROWS, LANES)), np.ones(rows.ROWS)
    totals = weights[rows.TOTAL[0] : rows.RANK[0]]
    totals[:] = rng.normal(0, 0.03, totals.shape)  # or the lanes would all learn the same
    model = (
        weights.ravel().data,
        squares.data,
        allocate(rows.MAX_FEATURES, INT64),
        allocate(LANES, "d"),
    )
    # Where the stock is seen but once, games are long and the result must carry far back.
    trace, opening = 0.94 if rules.passes == 1 else 0.6, cw.Position.deal(rules, 1).state
    views = allocate(ROUNDS_KEPT * MAX_VIEWS * len(opening), BYTE)
    values, lucks = (allocate(ROUNDS_KEPT * MAX_VIEWS, "d") for _ in range(2))
    kept, wins = collections.deque(maxlen=ROUNDS_KEPT), []
    for played in range(0, recipe.games, GAMES_A_ROUND):
        table, done = rounded(weights).ravel().data, played / recipe.games
        first = end = played // GAMES_A_ROUND % ROUNDS_KEPT * MAX_VIEWS
        for deal in rng.integers(1, LAST_DEAL, min(GAMES_A_ROUND, recipe.games - played)):
            state = cw.Position.deal(rules, deal).view().state
            tree = new_tree(rules, state, recipe.effort, table)
            tree.states[: tree.size], start = state, end
            cards = rng.permutation(unseen_cards(rules, state)).astype(BYTE).data
            end = play(tree, cards, len(cards), views, values, lucks, end, first + MAX_VIEWS)
            left = tree.states[CARDS_LEFT] / rules.pack_size
            result = max(CONSOLATION, 1 - 3 * done) * (1 - left) if left else 1.0
            look_back(values, lucks, start, end, result, trace)
            wins.append(not left)
        kept.append(np.arange(first, end))
        order, rate = rng.choice(np.concatenate(kept), end - first), min(1, 2.1 - 2 * done)
        learn(*model, views, len(opening), values, order.data, len(order), recipe.rate * rate)
        if len(wins) >= recipe.games / 10:
            print(f"{name}: {done:.0%} played, lately {np.mean(wins):.1%} won", flush=True)
            wins = []
    return rounded(weights)
