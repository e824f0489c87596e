"""What the searches say about a deal. Every machine must say just the same.

It is imported in Pyodide too, so it needs only the package.
"""

import hashlib
import random
from array import array

import courtyard_widget as cw
from courtyard_widget.search.common.kernels import INT64, zeros
from courtyard_widget.search.common.network import MAX_SCORE, chance_of
from courtyard_widget.search.common.visited import ENTRY, copy_entries

DIGITS = 9
"""Sums of floats differ in their last bits between releases of Python."""


def careless_game(name, deal, most_moves):
    """The expert's game, with one move in five made at random."""
    game, rng = cw.Game(name, deal), random.Random(deal)
    while game.move_count < most_moves:
        bot = cw.bots.random if rng.random() < 0.2 else cw.bots.expert
        if not (move := bot(game.view())):
            break
        game.play(move)
    return game


def findings(name, deal, most_moves):
    solution = cw.solve(cw.Game(name, deal), nodes=30_000)
    game = careless_game(name, deal, most_moves)
    hint = game.hint(wait=True)
    return {
        "verdict": [solution.verdict, solution.nodes, *solution.moves],
        "random": list(cw.bots.play_out(cw.bots.random.seeded(deal), game).moves),
        "expert": list(game.moves),
        "hint": [str(hint), hint.reason],
        "chance": round(cw.odds.win_chance(game, playouts=16).chance, DIGITS),
    }


def review_of(game):
    review = game.review()
    costs = [[each.best, round(each.cost, DIGITS), each.reason] for each in review.decisions]
    return [str(review), *costs]


def every_chance():
    """A digest of the chance for every score."""
    chances = array("d", map(chance_of, range(-MAX_SCORE, MAX_SCORE + 1)))
    return hashlib.sha256(chances).hexdigest()


def error_from_a_kernel():
    two_entries = memoryview(array(INT64, [1, 1, 3, 3]))
    try:
        copy_entries(two_entries, len(two_entries), zeros(ENTRY, INT64), 1)
    except MemoryError as error:
        return str(error)


def a_little_of_everything():
    return {
        **{name: findings(name, 2, 12) for name in [*cw.GAMES, "freecell"]},
        "review": review_of(careless_game("courtyard", 2, 12)),
        "chances": every_chance(),
        "error": error_from_a_kernel(),
    }
