"""Random endings in which every card has been seen."""

import random
from collections.abc import Iterator

from ..cards import RANKS, Card
from ..position import Position
from ..rules import Rules

CARDS_PER_DECK = (19, 25)
"""The least and the most that are not yet home."""
RANK_BLUR = 4
"""How far from highest first the columns are dealt: late in a game, high cards hold them."""
BUILT_SHARE = 0.55
MAX_STOCK = 8


def random_ending(rules: Rules, rng: random.Random) -> Position:
    """The reserve is gone, and this is the last pass. A first pass has no stock left."""
    homes = [[Card(rank + suit) for rank in RANKS] for suit in sorted("CDHS" * rules.decks)]
    chosen = rng.choices(homes, k=rules.decks * rng.randint(*CARDS_PER_DECK))
    cards = [home.pop() for home in chosen if len(home) > 1]
    cards.sort(key=lambda card: rng.uniform(0, RANK_BLUR) - card.rank)
    has_space = rules.fill != "waste" and rng.random() < 0.5
    columns = [[card] for card in cards[: rules.columns - has_space]]
    loose: list[Card] = []
    for card in cards[len(columns) :]:
        hosts = [c for c in columns if (c[-1].rank, c[-1].suit) == (card.rank + 1, card.suit)]
        (hosts[0] if hosts and rng.random() < BUILT_SHARE else loose).append(card)
    columns += [[]] * has_space
    rng.shuffle(columns)
    rng.shuffle(loose)
    in_stock = 0 if rules.passes == 1 else rng.randint(0, min(MAX_STOCK, len(loose) // 2))
    game = {"game": rules.standard.name, "rules": rules.changes, "pass": rules.passes}
    piles = {"tableau": columns, "stock": loose[:in_stock], "waste": loose[in_stock:]}
    return Position.from_dict({**game, **piles, "foundations": homes, "reserve": []})


def knotted(position: Position) -> Iterator[Position]:
    """With three cards back from one foundation: they need a space spent before the next draw."""
    for index, home in sorted(enumerate(position.foundations), key=lambda pair: len(pair[1])):
        if len(home) > 3:
            piles = position.to_dict()
            *piles["foundations"][index], low, middle, high = home
            piles["waste"] += low, high
            piles["stock"].append(middle)
            yield Position.from_dict(piles)
