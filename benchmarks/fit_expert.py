"""Fit the expert's weights for one game, by temporal differences over its own play.

Each round plays a batch of games with the weights so far, and moves the evaluation of each view met
towards what followed it. The games are fresh shuffles, so no numbered deal is ever tuned on.
"""

import argparse
import math
import time
from pathlib import Path

import numba
import numpy as np

import courtyard_widget as cw
from courtyard_widget import engine
from courtyard_widget.search import playouts
from courtyard_widget.search.playouts import features
from courtyard_widget.search.playouts.evaluation import DISCOUNT, LANES, UNIT, evaluate
from courtyard_widget.search.playouts.planner import (
    ROOT,
    make_tree,
    path_to,
    plan,
    state_at,
    tree_memory,
)
from courtyard_widget.search.playouts.playout import advance, deal_unseen
from courtyard_widget.search.pointers import copy_bytes, pointer

WEIGHTS = Path(playouts.__file__).parent / "weights"
GAMES_A_ROUND = 100
MAX_VIEWS = 1000 * GAMES_A_ROUND
ROUNDS_KEPT = 8
"""Views are learned from in random order over this many rounds, as those of one game are alike."""
TRACE = 0.75
"""How much of a target comes from later plans rather than the next one: TD's lambda."""
CONSOLATION = 0.1
"""What a loss is worth with nearly every card home, so that there is a slope before any win."""


@numba.njit(_nrt=False, error_model="numpy")
def play(memory, opening, unseen, world, seed, budget, views, targets, first):
    """Play a game, noting views from `first` on. Returns where they end, and whether it was won."""
    tree, end = make_tree(memory), first
    copy_bytes(tree.states, pointer(opening), tree.size)
    copy_bytes(pointer(world), pointer(opening), tree.size)
    deal_unseen(pointer(world), tree.size, pointer(unseen), len(unseen), seed)
    while world[engine.CARDS_LEFT]:
        node = plan(tree, budget, True)
        if node == ROOT:
            break
        for i in range(path_to(tree, node) - 1, -1, -1):
            state = state_at(tree, tree.heap[i])
            if end < len(views):
                copy_bytes(pointer(views) + end * tree.size, state, tree.size)
                score = tree.scores[node] / UNIT
                targets[end] = -1 if i else 1 / (1 + math.exp(-score))
                end += 1
            advance(tree, pointer(world), tree.steps[tree.heap[i]])
    left = world[engine.CARDS_LEFT] / (4 * world[engine.RANKS] * world[engine.DECKS])
    target = later = CONSOLATION * (1 - left) if left else 1.0
    for view in range(end - 1, first - 1, -1):
        if targets[view] >= 0:  # the end of a plan
            target, later = later, TRACE * later + (1 - TRACE) * targets[view]
        targets[view] = target
    return end, not left


@numba.njit(fastmath=True, error_model="numpy")
def learn(weights, squares, views, targets, order, rate):
    """One step of gradient descent on the log loss for each view, scaled row by row."""
    rows = np.empty(features.MAX_FEATURES, np.int64)
    lanes, slopes = np.empty(LANES, np.float32), np.empty(LANES, np.float32)
    for view in order:
        count = features.describe(pointer(views[view]), pointer(rows))
        lanes[:] = 0
        for i in range(count):
            for lane in range(LANES):
                lanes[lane] += weights[rows[i], lane]
        score = 0.0
        for lane in range(LANES):
            slopes[lane] = (-1 if lane & 1 else 1) * (1 if lanes[lane] > 0 else 1 / DISCOUNT)
            score += slopes[lane] * lanes[lane]
        error = np.float32(targets[view] - 1 / (1 + math.exp(-score)))
        for i in range(count):
            row = rows[i]
            squares[row] += error * error
            change = np.float32(rate) * error / np.sqrt(squares[row])
            for lane in range(LANES):
                weights[row, lane] += change * slopes[lane]


def rounded(weights):
    return np.rint(weights * UNIT).astype(np.int16)


def fit(game, weights, seconds, budget, rate, rng):
    squares = np.full(features.ROWS, 1, np.float32)
    openings = [cw.Position.deal(game, deal).view() for deal in range(1, 2001)]
    size = len(openings[0].state)
    starts = [
        (np.frombuffer(v.state, np.int8), np.array([c.code for c in v.unseen], np.int8))
        for v in openings
    ]
    views = np.empty((ROUNDS_KEPT * MAX_VIEWS, size), np.int8)
    targets = np.empty(len(views), np.float32)
    world, kept, results = np.empty(size, np.int8), {}, []
    rounds, spent, reported = 0, 0.0, 0.0
    while spent < seconds:
        began = time.process_time()
        memory = tree_memory(openings[0].state, budget, rounded(weights))
        first = end = rounds % ROUNDS_KEPT * MAX_VIEWS
        room = views[: first + MAX_VIEWS]
        for index in rng.integers(len(starts), size=GAMES_A_ROUND):
            state, unseen = starts[index]
            seed = rng.integers(2**62)
            end, won = play(memory, state, unseen.copy(), world, seed, budget, room, targets, end)
            results.append(won)
        kept[first] = np.arange(first, end)
        order = rng.choice(np.concatenate(list(kept.values())), end - first)
        learn(weights, squares, views, targets, order, rate * min(1, 2.1 - 2 * spent / seconds))
        spent += time.process_time() - began if rounds else 0  # the first round compiles
        rounds += 1
        if spent > reported + seconds / 10:
            games = rounds * GAMES_A_ROUND
            print(f"{game} {spent:4.0f} s {games:8,} games, won {np.mean(results):.1%}", flush=True)
            results, reported = [], spent


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="+", choices=cw.GAMES)
    parser.add_argument("--seconds", type=float, default=600, help="of CPU time for each game")
    parser.add_argument("--budget", type=int, default=8, help="nodes for each plan")
    parser.add_argument("--rate", type=float, default=0.02)
    parser.add_argument("--resume", action="store_true", help="start from the present weights")
    parser.add_argument("--folder", type=Path, default=WEIGHTS)
    options = parser.parse_args()
    rng = np.random.default_rng(1)
    for game in options.games:
        file = options.folder / f"{game}.npz"
        if options.resume:
            weights = (np.load(file)["weights"] / UNIT).astype(np.float32)
        else:
            weights = np.zeros((features.ROWS, LANES), np.float32)
            totals = slice(features.COUNT_ROWS, features.RANK_ROWS)  # to tell the lanes apart
            weights[totals] = rng.normal(0, 0.03, weights[totals].shape)
        fit(game, weights, options.seconds, options.budget, options.rate, rng)
        np.savez_compressed(file.with_suffix(".new.npz"), weights=rounded(weights))
        file.with_suffix(".new.npz").replace(file)


if __name__ == "__main__":
    main()
