"""Positions written briefly, for tests."""

from collections import Counter

import courtyard_widget as cw
from tests import naive


def board(rules, tableau, *, home="", waste="", reserve="", stock="", rest="stock", **more):
    """Columns are parted by `|`, and `home` names each foundation's top card.

    Cards that are not named go to the bottom of the pile called `rest`. `rest="home"` puts them on
    the foundations, and a column such as `rest="t1"` buries them there.
    """
    columns = [column.split() for column in tableau.split("|")]
    piles = {
        "game": rules.standard.name,
        "rules": rules.changes,
        "tableau": columns + [[] for _ in range(rules.columns - len(columns))],
        "foundations": [[] for _ in range(4 * rules.decks)],
        "waste": waste.split(),
        "reserve": reserve.split(),
        "stock": stock.split(),
        "face_down": [0] * rules.columns,
        "pass": 1,
    } | more
    base = naive.RANKS.index(more.get("base", "A"))
    climb = naive.RANKS[base : rules.ranks] + naive.RANKS[:base]
    for top in home.split():
        first = naive.SUITS.index(top[-1]) * rules.decks
        foundation = piles["foundations"][first + bool(piles["foundations"][first])]
        foundation += [rank + top[-1] for rank in climb[: climb.index(top[:-1]) + 1]]
    unnamed = list((Counter(naive.pack(rules)) - Counter(naive.all_cards(piles))).elements())
    if rest == "home":
        for card in sorted(unnamed, key=naive.rank):
            piles["foundations"][naive.foundation_for(rules, piles, card)].append(card)
    else:
        (piles[rest] if rest in piles else naive.pile(piles, rest))[:0] = unnamed
    return cw.Position.from_dict(piles)


def narrow(rules, columns):
    """The same game with few columns, so that a test can name them all."""
    return rules.replace(columns=columns)


COURTYARD, BUSY_ACES = narrow(cw.COURTYARD, 3), narrow(cw.BUSY_ACES, 3)
KLONDIKE = narrow(cw.KLONDIKE, 3)
