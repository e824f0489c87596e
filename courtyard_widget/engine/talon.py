"""The talon, which is the waste and the stock together, and the one walk through it.

Turning never changes the order of the talon's cards, only how many of them are in the waste. So
every question about what comes up is arithmetic on that height. A *turn* is a draw or a redeal.
"""

from .. import engine
from . import HEIGHT, REDEALS, STOCK, TURN, UNLIMITED, WASTE, Readable, Writable


def size(state: Readable) -> int:
    return state[HEIGHT + WASTE] + state[HEIGHT + STOCK]


def card_at(state: Readable, index: int) -> int:
    """A card of the talon, counting in the order in which a whole pass turns them."""
    if index < state[HEIGHT + WASTE]:
        return state[engine.bottom(state, WASTE) + index]
    return state[engine.bottom(state, STOCK) + size(state) - 1 - index]


def draws_left(state: Readable) -> int:
    return (state[HEIGHT + STOCK] + state[TURN] - 1) // state[TURN]


def is_in_step(state: Readable) -> bool:
    """Whether the rest of this pass turns up the same cards as the next pass will."""
    return state[HEIGHT + WASTE] % state[TURN] == 0


def walk_length(state: Readable) -> int:
    """How many turns it takes to see each card that can come up, if none is played."""
    if not state[REDEALS]:
        return draws_left(state)
    still_to_see = state[HEIGHT + WASTE] if is_in_step(state) else size(state)
    return draws_left(state) + (still_to_see + state[TURN] - 1) // state[TURN]


def waste_after(state: Readable, turns: int) -> int:
    """The height of the waste after some turns, with at most one redeal."""
    into_next_pass = turns - draws_left(state) - 1
    if into_next_pass >= 0:
        return min(into_next_pass * state[TURN], size(state))
    return min(state[HEIGHT + WASTE] + turns * state[TURN], size(state))


def top_after(state: Readable, turns: int) -> int:
    height = waste_after(state, turns)
    return card_at(state, height - 1) if height else engine.NO_CARD


def comes_up(state: Readable, index: int) -> bool:
    """Whether a card tops the waste somewhere on a walk that includes a redeal."""
    ahead = index + 1 - state[HEIGHT + WASTE]
    this_pass = ahead >= 0 and ahead % state[TURN] == 0
    return this_pass or (index + 1) % state[TURN] == 0 or index + 1 == size(state)


def turns_to_reach(state: Readable, cards: int) -> int:
    """The fewest turns that bring up one of a set of cards, or 0 if none do."""
    for turns in range(1, walk_length(state) + 1):
        if engine.has(cards, top_after(state, turns)):
            return turns
    return 0


def cards_to_come(state: Readable) -> list[int]:
    """The card that each draw brings up, until all have come round."""
    turns = range(1, walk_length(state) + 1 + (state[REDEALS] > 0))
    return [card for turn in turns if (card := top_after(state, turn))]


def nth_turn(state: Readable, number: int) -> int:
    """The move that makes a turn of the walk, counting from 0."""
    return engine.REDEAL if number == draws_left(state) else engine.DRAW


def walk(state: Writable, turns: int) -> None:
    """Make some turns at one go."""
    change = waste_after(state, turns) - state[HEIGHT + WASTE]
    if turns > draws_left(state) and state[REDEALS] != UNLIMITED:
        state[REDEALS] -= 1
    if change > 0:
        engine.transfer(state, STOCK, WASTE, change, True)
    elif change < 0:
        engine.transfer(state, WASTE, STOCK, -change, True)
