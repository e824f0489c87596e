"""Real deals, played along with."""

import random

import courtyard_widget as cw
from tests.strategies import random_walk


def turned_up(before, move):
    """The cards that a move shows in a whole position, in the order that they come."""
    after = before.after(move)
    new = list(before.view().unseen)
    for card in after.view().unseen:
        new.remove(card)
    return list(after.waste[-len(new) :]) if len(new) > 1 else new


def play_along(game, true, *moves):
    """Make moves and name their cards from the true position, which is returned."""
    for move in moves:
        game.play(move)
        for card in turned_up(true, move):
            game.reveal(card)
        true = true.after(move)
    return true


def begun(name="courtyard", deal=1, steps=0, **options):
    """A game some random moves into a deal, and the true position."""
    true = cw.Position.deal(name, deal)
    game = cw.Game(true.view(), **options)
    moves = [move for _, move in random_walk(random.Random(deal), true, steps)]
    return game, play_along(game, true, *moves)


def winning_line(name):
    """A start, and the moves with which the greedy bot wins from it."""
    for deal in range(1, 500):
        start = position = cw.Position.deal(name, deal)
        moves = []
        while len(moves) < 400 and (move := cw.bots.greedy(position.view())):
            moves.append(move)
            position = position.after(move)
        if position.won:
            return start, moves
    raise AssertionError(name)
