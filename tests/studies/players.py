"""Bots for tests. They are closures, so they reach workers by value, as a notebook's bots do."""

import random

import numpy as np


def eager():
    def bot(view):
        moves = view.legal_moves
        return next((m for m in moves if m.to_foundation or m.turns_stock), None)

    return bot


def dice_thrower():
    def bot(view):
        return None if np.random.random() < 0.02 else random.choice(view.legal_moves)

    return bot


def outcomes(study):
    return [(row.deal, row.ending, row.nodes, row.move_count and row.moves) for row in study]
