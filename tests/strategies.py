"""Random rules and positions: seeded helpers, and hypothesis strategies made from them."""

import contextlib
import random

from hypothesis import strategies as st

import courtyard_widget as cw


def random_rules(rng, ranks=(3, 4, 5, 7, 13), decks=(1, 1, 2), max_columns=8):
    """One of the eight games with about half of its rules changed. Few `ranks`: a short pack."""
    choices = {
        "cards_per_column": [1, 1, 2, 3],
        "staircase": [False, False, True],
        "face_down": [False, True],
        "foundation_start": ["empty", "aces", "card"],
        "build": ["suit", "alternate", "any"],
        "wraps": [False, True],
        "build_on_base": [False, True],
        "runs": ["none", "any", "whole"],
        "fill": ["none", "waste", "reserve"],
        "space": ["any", "king", "reserve"],
        "turn": [1, 2, 3],
        "passes": [1, 2, 3, None],
        "take_back": [False, True],
    }
    while True:
        game = rng.choice(list(cw.GAMES.values()))
        changes = {rule: rng.choice(among) for rule, among in choices.items() if rng.random() < 0.5}
        changes["ranks"] = rng.choice(ranks)
        changes["decks"] = rng.choice(decks)
        changes["columns"] = rng.randint(1, max_columns)
        changes["reserve"] = rng.choice([0, rng.randint(1, changes["ranks"])])
        with contextlib.suppress(cw.InvalidRules):
            return game.replace(**changes)


def widened(rng, rules):
    """The same rules with some of those that only the catalogue's games use."""
    while True:
        heights = [rng.randint(0, rules.ranks) for _ in range(rules.columns)]
        cells = rng.randint(1, 3)
        choices = [
            {"cells": cells, "dealt_to_cells": rng.randint(0, cells)},
            {"runs": "group"},
            {"build": "other"},
            {"space": "none"},
            {"base_rank": rng.randint(1, rules.ranks)},
            {"open_reserve": True},
            {"cards_per_column": heights, "face_down": [rng.randrange(h or 1) for h in heights]},
        ]
        changes = {rule: value for c in choices if rng.random() < 0.3 for rule, value in c.items()}
        with contextlib.suppress(cw.InvalidRules):
            return rules.replace(**changes)


def random_short_rules(rng):
    """House rules on a pack small enough to search exhaustively."""
    return random_rules(rng, ranks=(3, 4), decks=(1, 1, 1, 2), max_columns=4)


def random_walk(rng, position, steps):
    """Yield (position, move) along a random game that leans to the foundations, to reach ends."""
    for _ in range(steps):
        moves = sorted(position.legal_moves, key=str)
        if not moves:
            return
        upward = [move for move in moves if str(move).endswith("-f")]
        move = rng.choice(upward if upward and rng.random() < 0.7 else moves)
        yield position, move
        position = position.after(move)


def random_deal(rng, rules):
    """An opening, from either side of the number at which the shuffle changes."""
    return cw.Position.deal(rules, rng.randint(1, 64_000))


def random_position(rng, rules=None, max_steps=None):
    """A position some way into a random game, under `rules` or random house rules."""
    rules = rules or random_rules(rng)
    position = random_deal(rng, rules)
    steps = rng.randint(0, 4 * rules.pack_size if max_steps is None else max_steps)
    for before, move in random_walk(rng, position, steps):
        position = before.after(move)
    return position


rngs = st.integers(0, 2**32).map(random.Random)
games = st.sampled_from(list(cw.GAMES.values()))
house_rules = rngs.map(random_rules)
wider_rules = rngs.map(lambda rng: widened(rng, random_rules(rng)))
named_games = st.sampled_from(list(cw.CATALOGUE.values()))
short_rules = rngs.map(random_short_rules)
any_rules = games | house_rules | wider_rules | named_games


def positions(rules=any_rules):
    """Openings, middle games and ends under the rules that a strategy gives."""
    return st.builds(random_position, rngs, rules)
