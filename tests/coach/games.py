"""Games for the tests of help. None depends on the expert's or the solver's choice of line."""

import functools

import courtyard_widget as cw
from tests.boards import board


def only_drawing(deal=2):
    """Coyote deal 2 can be won, but not by turning the stock over and playing nothing."""
    game = cw.Game("coyote", deal)
    while (move := game.position.best_move("s")) is not None:
        game.play(move)
    return game


def in_plain_sight():
    """Everything has been seen. Sending the jack home wins; a draw buries it for good."""
    rules = cw.COYOTE.replace(columns=1, build="alternate", take_back=False)
    piles = {"waste": "JS", "stock": "QS", "rest": "home", "pass": 2}
    return board(rules, "KS", **piles)


def nearly_won():
    return board(cw.COYOTE, "KS QS JS|KH QH", rest="home")


def played(name, deal, bot=cw.bots.greedy, moves=None):
    game = cw.Game(name, deal)
    game.play(*cw.bots.play_out(bot, game.position).moves[:moves])
    return game


@functools.cache
def reviewed(name, deal):
    """The review of a game by `greedy`. Tests share it, and must not change its game."""
    return played(name, deal).review()


def passing_by():
    """Courtyard, drawing past whatever could be played."""
    game = cw.Game("courtyard", 617)
    game.play(*["draw"] * 15)
    return game
