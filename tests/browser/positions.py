"""Positions made for the browser tests."""

import courtyard_widget as cw
from courtyard_widget.cards import CARDS

from .player import Player

ACES = [["AC"], ["AD"], ["AH"], ["AS"]]


def with_the_rest_in_stock(game, tableau, foundations, decks=1):
    stock = [str(card) for card in CARDS.values()] * decks
    for pile in tableau + foundations:
        for card in pile:
            stock.remove(card)
    piles = {"tableau": tableau, "foundations": foundations, "reserve": [], "waste": []}
    return {"game": game, **piles, "stock": stock, "pass": 1}


def suit(letter, ranks):
    return [rank + letter for rank in ranks.split()]


UP_TO_QUEEN = "A 2 3 4 5 6 7 8 9 10 J Q"

RUNS = with_the_rest_in_stock("coyote", [["8H", "7H", "6H"], ["9H"], ["2S"], ["3S"]], ACES)

ONE_MOVE_TO_WIN = with_the_rest_in_stock(
    "coyote",
    [["KS"], [], [], []],
    [*(suit(letter, f"{UP_TO_QUEEN} K") for letter in "CDH"), suit("S", UP_TO_QUEEN)],
)

LONG_COLUMN = with_the_rest_in_stock(
    "courtyard",
    [suit("H", f"{UP_TO_QUEEN} K")[::-1], *([card] for card in suit("C", UP_TO_QUEEN)[:11])],
    [[]] * 8,
    decks=2,
)


def sit_at(notebook, piles):
    """Show a game that starts from a position's dict. Returns its player, and the position."""
    notebook.run(f"game = cw.Game(cw.Position.from_dict({piles!r}))\ngame")
    return Player(notebook), cw.Position.from_dict(piles)
