"""The memory of the expert's search."""

from typing import NamedTuple

from ... import engine
from ...engine.shortcuts import SAFE_WASTE, sound_shortcuts
from ...rules import Rules
from ..common.kernels import BYTE, INT64, Pointer, allocate, zeros
from ..common.steps import MAX_STEPS
from ..common.visited import table_length
from .rows import MAX_FEATURES
from .timetable import TIMETABLE

ROOT = 0
SPARE_NODES = 64
"""Beyond the budget, so that the last node to be opened seldom loses a child."""


BY_CARD, BY_SUIT, BY_THUMB = range(3)
"""Weights are fitted to `features`, or to `suit_features`, or are the costs of `troubles`."""


class Network(NamedTuple):
    judge: int
    weights: Pointer


class Tree(NamedTuple):
    """Nodes are numbered in the order found."""

    size: int
    """Of one state."""
    budget: int
    shortcuts: int
    network: Network
    states: Pointer
    parents: Pointer
    steps: Pointer
    scores: Pointer
    openers: Pointer
    """For each node, a bit for each way in which one move from there turns up a card."""
    goals: Pointer
    """The nodes that turn up a card, and then ROOT."""
    waiting: Pointer
    visited: Pointer
    # Room to work in.
    choices: Pointer
    moves: Pointer
    features: Pointer
    timetable: Pointer
    work: Pointer
    """One number: how many nodes have been judged."""


def shortcuts_for(rules: Rules, state: bytes) -> int:
    # Where the waste fills spaces, its safe cards are not proved safe, but no such loss is known.
    return sound_shortcuts(rules, state[engine.BASE]) | (SAFE_WASTE if rules.turn == 1 else 0)


def new_tree(rules: Rules, state: bytes, budget: int, network: Network) -> Tree:
    """Room for searches of up to `budget` nodes."""
    nodes = budget + SPARE_NODES + 1  # the heap's length, or the end of the goals, takes one
    return Tree(
        size=len(state),
        budget=budget,
        shortcuts=shortcuts_for(rules, state),
        network=network,
        states=allocate(nodes * len(state), BYTE),
        parents=allocate(nodes, INT64),
        steps=allocate(nodes, INT64),
        scores=allocate(nodes, INT64),
        openers=allocate(nodes, INT64),
        goals=allocate(nodes, INT64),
        waiting=allocate(nodes, INT64),
        visited=allocate(table_length(nodes), INT64),
        choices=allocate(MAX_STEPS, INT64),
        moves=allocate(engine.MAX_MOVES, INT64),
        features=allocate(MAX_FEATURES, INT64),
        timetable=zeros(TIMETABLE, INT64),
        work=zeros(1, INT64),
    )


def state_at(tree: Tree, node: int) -> Pointer:
    return tree.states[node * tree.size :]
