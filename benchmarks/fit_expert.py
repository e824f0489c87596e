"""Fit the expert's weights for a game, by temporal differences over its own play.

Each round plays a batch of games with the weights so far, and moves the evaluation of each view met
towards what followed it. Openings come from deals below a million, with the unseen cards shuffled.
"""

import argparse
import collections
import math
from pathlib import Path

import numba
import numpy as np

import courtyard_widget as cw
from courtyard_widget.engine import CARDS_LEFT
from courtyard_widget.search import expert
from courtyard_widget.search.common.compiler import jitable
from courtyard_widget.search.common.pointers import copy_bytes, pointer
from courtyard_widget.search.expert.evaluation import DISCOUNT, FITTED, LANES, UNIT, evaluate
from courtyard_widget.search.expert.expert import FEW_UNSEEN
from courtyard_widget.search.expert.features import describe
from courtyard_widget.search.expert.planner import LOST, make_obvious_moves, plan
from courtyard_widget.search.expert.playout import chance_of, turn_up, unseen_cards
from courtyard_widget.search.expert.rows import COUNT_ROWS, MAX_FEATURES, RANK_ROWS, ROWS
from courtyard_widget.search.expert.tree import ROOT, allocate, make_tree, state_at

WEIGHTS = Path(expert.__file__).parent / "weights"
GAMES_A_ROUND = 100
MAX_VIEWS = 500 * GAMES_A_ROUND
ROUNDS_KEPT = 8
"""Views are learned from in random order over this many rounds, as those of one game are alike."""
CONSOLATION = 0.03
"""What a loss is worth with nearly every card home. It starts at 1, for a slope before any win."""
VALUE, LUCK = range(2)  # the notes on a view


@jitable
def luck(tree, cards, unseen):
    """How much better than the average unseen card the next one is. Its mean is 0."""
    total = first = 0.0
    for i in range(unseen):
        copy_bytes(tree.scratch, tree.states, tree.size)
        if turn_up(tree.scratch, cards + i) > 1:
            return 0.0
        count = describe(tree.scratch, tree.rows)
        value = chance_of(evaluate(tree.weights, tree.rows, count, tree.lanes))
        total += value
        first = first if i else value
    return first - total / unseen


@numba.njit(_nrt=False, error_model="numpy")
def play(memory, opening, shuffle, budget, views, notes, first):
    """Play a game, noting views from `first` on. Returns where they end, and the cards left."""
    tree, end, dealt = make_tree(memory), first, 0
    state, cards = tree.states, pointer(shuffle)
    copy_bytes(state, pointer(opening), tree.size)
    while state[CARDS_LEFT] and end + budget + 3 < len(views):
        if make_obvious_moves(tree, state):
            unseen = len(shuffle) - dealt
            if unseen <= FEW_UNSEEN and end > first:
                notes[end - 1, LUCK] += luck(tree, cards + dealt, unseen)
            dealt += turn_up(state, cards + dealt)
        elif state[CARDS_LEFT]:
            goal = node = plan(tree, budget, True)
            while True:
                copy_bytes(pointer(views) + end * tree.size, state_at(tree, node), tree.size)
                notes[end, VALUE], notes[end, LUCK] = -1, 0
                end += 1
                if node == ROOT:
                    break
                node = tree.parents[node]
            if tree.scores[goal] == LOST:
                notes[end - 1, VALUE] = 0
                break
            notes[end - 1, VALUE] = chance_of(tree.scores[goal])
            copy_bytes(state, state_at(tree, goal), tree.size)
    return end, state[CARDS_LEFT]


@numba.njit
def look_back(notes, result, trace):
    """Turn a game's notes into targets: TD(lambda), with the luck of the cards taken out."""
    later = target = result
    for view in range(len(notes) - 1, -1, -1):
        if notes[view, VALUE] >= 0:  # the last view of a plan
            target = later - notes[view, LUCK]
            later = trace * target + (1 - trace) * notes[view, VALUE]
        notes[view, VALUE] = target


@numba.njit(fastmath=True, error_model="numpy")
def learn(weights, squares, views, notes, order, rate):
    """One step of gradient descent on the log loss for each view, scaled row by row."""
    rows = np.empty(MAX_FEATURES, np.int64)
    lanes, slopes = np.empty(LANES, np.float32), np.empty(LANES, np.float32)
    for view in order:
        count = describe(pointer(views[view]), pointer(rows))
        lanes[:] = 0
        for i in range(count):
            for lane in range(LANES):
                lanes[lane] += weights[rows[i], lane]
        score = 0.0
        for lane in range(LANES):
            slopes[lane] = (-1 if lane & 1 else 1) * (1 if lanes[lane] > 0 else 1 / DISCOUNT)
            score += slopes[lane] * lanes[lane]
        error = np.float32(notes[view, VALUE] - 1 / (1 + math.exp(-score)))
        for i in range(count):
            row = rows[i]
            squares[row] += error * error
            change = np.float32(rate) * error / np.sqrt(squares[row])
            for lane in range(LANES):
                weights[row, lane] += change * slopes[lane]


def rounded(weights):
    return np.rint(weights * UNIT).astype(np.int16)


def play_round(rules, weights, budget, consolation, views, notes, first, rng):
    """Play games into `views` and `notes` from `first` on. Returns where they end, and the wins."""
    # Where the stock is seen but once, games are long and the result must carry far back.
    trace = 0.94 if rules.passes == 1 else 0.6
    table, end, wins = rounded(weights), first, 0
    for deal in rng.integers(1, 1_000_000, GAMES_A_ROUND):
        state = cw.Position.deal(rules, deal).view().state
        memory = allocate(rules, state, budget)._replace(weights=table)
        start, shuffle = end, rng.permutation(unseen_cards(rules, state))
        end, left = play(memory, np.frombuffer(state, np.int8), shuffle, budget, views, notes, end)
        result = consolation * (1 - left / rules.pack_size) if left else 1.0
        look_back(notes[start:end], result, trace)
        wins += not left
    return end, wins


def fit(rules, weights, games, budget, rate, consolation, rng):
    """Improve the weights in place. The rate falls through the second half of the games."""
    squares = np.where(weights.any(axis=1), 10, 1).astype(np.float32)  # gentler on fitted rows
    views = np.empty((ROUNDS_KEPT * MAX_VIEWS, len(cw.Position.deal(rules, 1).state)), np.int8)
    notes = np.empty((len(views), 2), np.float32)
    kept, wins = collections.deque(maxlen=ROUNDS_KEPT), []
    rounds, done, reported = 0, 0.0, 0.0
    while done < 1:
        first = rounds % ROUNDS_KEPT * MAX_VIEWS
        worth, room = max(CONSOLATION, consolation * (1 - 3 * done)), views[: first + MAX_VIEWS]
        end, won = play_round(rules, weights, budget, worth, room, notes, first, rng)
        kept.append(np.arange(first, end))
        wins.append(won / GAMES_A_ROUND)
        order = rng.choice(np.concatenate(kept), end - first)
        learn(weights, squares, views, notes, order, rate * min(1, 2.1 - 2 * done))
        rounds += 1
        done = rounds * GAMES_A_ROUND / games
        if done >= min(1, reported + 0.2):
            print(f"{rules!r}: {done:.0%} played, lately {np.mean(wins):.1%} won", flush=True)
            wins, reported = [], done


def blank_weights(rng):
    weights = np.zeros((ROWS, LANES), np.float32)
    totals = weights[COUNT_ROWS:RANK_ROWS]
    totals[:] = rng.normal(0, 0.03, totals.shape)  # or the lanes would all learn the same
    return weights


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", choices=FITTED)
    parser.add_argument("--start", choices=cw.GAMES, help="go on from this game's weights")
    parser.add_argument("--games", type=int, default=100_000)
    parser.add_argument("--budget", type=int, default=16, help="nodes for each plan")
    parser.add_argument("--rate", type=float, default=0.012)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    rng = np.random.default_rng(options.seed)
    if options.start:
        weights = (np.load(WEIGHTS / f"{options.start}.npz")["weights"] / UNIT).astype(np.float32)
    else:
        weights = blank_weights(rng)
    consolation = 0 if options.start else 1
    rules = FITTED[options.game]
    fit(rules, weights, options.games, options.budget, options.rate, consolation, rng)
    draft = WEIGHTS / "draft.npz"
    np.savez_compressed(draft, weights=rounded(weights))
    draft.replace(WEIGHTS / f"{options.game}.npz")


if __name__ == "__main__":
    main()
