"""Bots for tests. They are closures, so they reach workers by value, as a notebook's bots do."""

import os
import random
import time

import numpy as np

import courtyard_widget as cw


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


def bot_from(source):
    """The function `bot` of some source, as if a notebook's cell had defined it."""
    exec(source, names := {"__name__": "a_cell"})
    return names["bot"]


def once_at(deal, marker, action):
    """A bot that does something the first time that any process shows it a deal."""
    opening, play = cw.Position.deal("coyote", deal).view(), eager()

    def bot(view):
        if view == opening and not marker.exists():
            marker.write_text(str(os.getpid()))
            action()
        return play(view)

    return bot


def interrupt():
    raise KeyboardInterrupt


def wait_until(condition):
    while not condition():
        time.sleep(0.02)
