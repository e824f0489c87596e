"""How promising a position looks, for the beam. It only steers the search: no verdict rests on it.

With two decks the score is a sum of fitted weights, one for each feature that the position shows.
"""

import functools
from pathlib import Path

from ... import engine
from ...engine import CLUBS, COLUMN, HEIGHT, RESERVE, STOCK, TOP, WASTE, Readable, has, talon
from ...engine.tactics import cards_to_free, count_spaces
from ...position import Position
from ...rules import Rules
from ..common.digging import CROWDINGS, crowding, with_card
from ..common.kernels import INT32, Pointer, zeros
from ..common.weights import read_weights

WEIGHTS_FOLDER = Path(__file__).with_name("weights")

RANK = 14
"""Weights in a table by rank, by height of foundation, or by ranks still to go home."""
NEAR, AT_HAND = 10, 3
"""Cards near the top of the stock or waste, and very near."""
BANDS = 6
"""Weights in a table by cards of cover, or by cards to be turned."""
CODES = 64

# A forecast has these tables by card, each of cards to be turned (in bands) until
ONE_CHAIN = 0  # a copy of every lower card of its suit is out of the stock,
BOTH_CHAINS = CODES  # both copies are,
ARRIVAL = 2 * CODES  # and a copy of the card itself comes up (0 if none will).
FORECAST = 3 * CODES

# Where each table of weights starts, among those for one kind of pile
BLOCKING = 0  # 3 ways of lying on the card beneath, 3 of blocking lower cards, by rank
BURIED = BLOCKING + 3 * 3 * RANK  # 3 places for its twin, by cover, by ranks to go
ABOVE_LOW = BURIED + 3 * BANDS * RANK  # by how far it outranks the lowest card beneath
WAITING = ABOVE_LOW + RANK  # by the wait for its chain, then for its twin, by ranks to go
PILE_WEIGHTS = WAITING + BANDS * BANDS * RANK
# and among all those for one phase of the game.
IN_WASTE, IN_COLUMN = 0, PILE_WEIGHTS
HOME = 2 * PILE_WEIGHTS  # a suit's higher and lower foundation, by height
SPACES = HOME + 2 * RANK  # by number
LEAD = SPACES + RANK  # a column's bottom card: 3 shapes of column, 4 ways out, by rank
LEAD_WAIT = LEAD + 3 * 4 * RANK  # 3 shapes, by the wait for its chain, then for its host
END = LEAD_WAIT + 3 * BANDS * BANDS  # its top card: 6 places for its guest, repeated, by rank
END_WAIT = END + 6 * 2 * RANK  # repeated or not, by the wait for its guest, then for the next
READY = END_WAIT + 2 * BANDS * BANDS  # a card near the top of the stock or waste: 4 ways out
DIGGING = READY + 2 * 4 * NEAR  # a card of the waste: by cover, by the runs it takes to reach it
BOTTLENECK = DIGGING + BANDS * CROWDINGS  # by the most runs that any takes
PHASE_WEIGHTS = BOTTLENECK + CROWDINGS
PHASES, PHASE_LENGTH, LAST_PHASE = 4, 24, 9  # in cards of the stock
CLOCK = PHASES * PHASE_WEIGHTS  # by cards in the stock
WEIGHTS = CLOCK + 105


def nearest_game(rules: Rules) -> str:
    """The game whose weights suit these rules best."""
    if rules.cards_per_column > 2 or rules.staircase:
        return "forty_thieves"
    return "courtyard" if rules.fill == "waste" else "busy_aces"


@functools.cache
def fitted_weights(game: str) -> Pointer:
    return read_weights(WEIGHTS_FOLDER / f"{game}.npz", WEIGHTS, fingerprint(game))


def fingerprint(game: str) -> int:
    """A number that changes with the features: the sum of their places, in one position."""
    state = memoryview(Position.deal(game, 1).after("draw", "draw", "draw").state)
    write_forecast(state, forecast := zeros(FORECAST, INT32))
    return score_of(state, forecast, range(WEIGHTS))


def blockers(state: Pointer) -> int:
    """How many cards in the columns lie above one of a rank that goes home sooner."""
    count = 0
    for column in range(COLUMN, COLUMN + state[engine.COLUMNS]):
        cards, lowest = state[engine.bottom(state, column) :], state[engine.RANKS]
        for i in range(state[HEIGHT + column]):
            rank = engine.from_base(state, cards[i]) >> 2
            count += rank > lowest
            lowest = min(lowest, rank)
    return count


def moves_left(state: Pointer) -> int:
    """For one deck: a guess, in tenths of a move, that leans towards positions that can be won."""
    hidden, in_talon = cards_to_free(state) - talon.size(state), talon.size(state)
    cards = 16 * state[engine.CARDS_LEFT] + 29 * hidden + 10 * in_talon - 2 * count_spaces(state)
    crowded = (hidden * hidden + in_talon * in_talon // state[engine.TURN]) // 5
    return cards + crowded + 5 * (blockers(state) + talon.draws_left(state))


def cover_band(cover: int) -> int:
    return (cover > 0) + (cover > 1) + (cover > 3) + (cover > 7) + (cover > 15)


def write_forecast(state: Pointer, forecast: Pointer) -> None:
    """What the order of the stock has in store. It serves a whole layer of the beam."""
    for i in range(FORECAST):
        forecast[i] = 0
    stock, height = state[engine.bottom(state, STOCK) :], state[HEIGHT + STOCK]
    for i in range(height):  # from the bottom, so a card's later copy is met first
        card, turns = stock[i], height - i
        wait = 1 + (turns > 4) + (turns > 12) + (turns > 25) + (turns > 45)
        forecast[(ONE_CHAIN if forecast[ARRIVAL + card] else BOTH_CHAINS) + card + 4] = wait
        forecast[ARRIVAL + card] = wait
    for card in range(4, CODES):
        forecast[ONE_CHAIN + card] = max(forecast[ONE_CHAIN + card], forecast[ONE_CHAIN + card - 4])
        both = forecast[BOTH_CHAINS:]
        both[card] = max(both[card], both[card - 4])


def pile_score(
    state: Pointer, pile: int, home: int, free: int, forecast: Pointer, weights: Readable, at: int
) -> int:
    """`home` is the set of cards with a copy home, and `free` of those with a copy in play."""
    cards, height = state[engine.bottom(state, pile) :], state[HEIGHT + pile]
    score = beneath = both_beneath = previous = 0
    lowest = RANK - 1
    for i in range(height):
        card = cards[i]
        rank, suit = card >> 2, card & 3
        lower = (CLUBS << suit) & ((1 << card) - 1)
        twin_home = has(home, card)
        lies = (card == previous - 4) + 2 * (card == previous + 4)
        blocks = (beneath & lower != 0) + ((beneath if twin_home else both_beneath) & lower != 0)
        pair = state[HEIGHT + engine.FOUNDATION + 2 * suit :]
        to_go = max(rank - 1 - (min(pair[0], pair[1]) if twin_home else max(pair[0], pair[1])), 0)
        twin = 2 if twin_home else has(free, card)
        cover = cover_band(height - 1 - i)
        wait = forecast[(BOTH_CHAINS if twin else ONE_CHAIN) + card]
        score += weights[at + BLOCKING + (lies * 3 + blocks) * RANK + rank]
        score += weights[at + BURIED + (twin * BANDS + cover) * RANK + to_go]
        score += weights[at + ABOVE_LOW + max(rank - lowest, 0)]
        score += weights[at + WAITING + (wait * BANDS + forecast[ARRIVAL + card]) * RANK + to_go]
        beneath, both_beneath = with_card(card, beneath, both_beneath)
        lowest, previous = min(lowest, rank), card
    return score


def top_cards(state: Pointer, pile: int, count: int) -> int:
    cards, height = state[engine.bottom(state, pile) :], state[HEIGHT + pile]
    found = 0
    for i in range(max(height - count, 0), height):
        found |= 1 << cards[i]
    return found


def ways_out(card: int, goes_home: int, has_host: int) -> int:
    return has(goes_home, card) * 2 + has(has_host, card)


def lead_score(
    state: Pointer, column: int, home: int, ways: int, forecast: Pointer, weights: Readable, at: int
) -> int:
    """How soon a column's bottom card may leave a space."""
    lead, height = state[engine.bottom(state, column)], state[HEIGHT + column]
    shape = (height > 1) + (height > 2)
    wait = forecast[(BOTH_CHAINS if has(home, lead) else ONE_CHAIN) + lead]
    host_wait = forecast[ARRIVAL + lead + 4]
    score = weights[at + LEAD + (shape * 4 + ways) * RANK + (lead >> 2)]
    return score + weights[at + LEAD_WAIT + (shape * BANDS + wait) * BANDS + host_wait]


def ends_score(
    state: Pointer, all_home: int, all_placed: int, forecast: Pointer, weights: Readable, at: int
) -> int:
    """How soon the columns' top cards will have cards to take."""
    coming, in_waste = top_cards(state, STOCK, NEAR), top_cards(state, WASTE, state[HEIGHT + WASTE])
    places = all_home, top_cards(state, WASTE, AT_HAND), coming, in_waste, all_placed
    score = ends = 0
    for column in range(COLUMN, COLUMN + state[engine.COLUMNS]):
        end = state[TOP + column]
        if end:
            guest, repeated = 1 << (end - 4), has(ends, end)
            place = 0  # the first of these that holds the guest
            while place < len(places) and not guest & places[place]:
                place += 1
            wait, next_wait = forecast[ARRIVAL + end - 4], forecast[ARRIVAL + max(end - 8, 0)]
            score += weights[at + END + (place * 2 + repeated) * RANK + (end >> 2)]
            score += weights[at + END_WAIT + (repeated * BANDS + wait) * BANDS + next_wait]
            ends |= 1 << end
    return score


def digging_score(state: Pointer, weights: Readable, at: int) -> int:
    """How crowded the columns will be if the waste is dug out after the stock is spent."""
    cards, covered = state[engine.bottom(state, WASTE) :], state[HEIGHT + WASTE] - 1
    score = once = twice = most = 0
    for i in range(covered):
        once, twice = with_card(cards[i], once, twice)
        runs = crowding(state, once, twice)
        score += weights[at + DIGGING + cover_band(covered - 1 - i) * CROWDINGS + runs]
        most = max(most, runs)
    return score + weights[at + BOTTLENECK + most]


def score_of(state: Pointer, forecast: Pointer, weights: Readable) -> int:
    stock = state[HEIGHT + STOCK]
    at = min((stock + PHASE_LENGTH - LAST_PHASE) // PHASE_LENGTH, PHASES - 1) * PHASE_WEIGHTS
    score, home, all_home = weights[CLOCK + stock] + digging_score(state, weights, at), 0, 0
    for suit in range(4):
        pair = state[HEIGHT + engine.FOUNDATION + 2 * suit :]
        high, low = max(pair[0], pair[1]), min(pair[0], pair[1])
        home |= (CLUBS << suit) & engine.ranks_up_to(high)
        all_home |= (CLUBS << suit) & engine.ranks_up_to(low)
        score += weights[at + HOME + high] + weights[at + HOME + RANK + low]

    once = twice = spaces = 0  # the cards in columns
    for column in range(COLUMN, COLUMN + state[engine.COLUMNS]):
        cards = top_cards(state, column, state[HEIGHT + column])
        twice |= once & cards
        once |= cards
        spaces += cards == 0
    score += weights[at + SPACES + min(spaces, RANK - 1)]
    score += ends_score(state, all_home, twice | (once & home), forecast, weights, at)

    goes_home = engine.foundations_take(state)
    has_host = engine.guests(state, engine.column_tops(state))
    for column in range(COLUMN, COLUMN + state[engine.COLUMNS]):
        if state[HEIGHT + column]:
            ways = ways_out(state[engine.bottom(state, column)], goes_home, has_host)
            score += lead_score(state, column, home, ways, forecast, weights, at)
            score += pile_score(state, column, home, twice, forecast, weights, at + IN_COLUMN)
    for pile in range(WASTE, RESERVE + 1):
        score += pile_score(state, pile, home, once, forecast, weights, at + IN_WASTE)
    for pile in range(STOCK, WASTE + 1):
        top = engine.bottom(state, pile) + state[HEIGHT + pile] - 1
        for depth in range(min(state[HEIGHT + pile], NEAR)):
            ways = ways_out(state[top - depth], goes_home, has_host)
            score += weights[at + READY + (pile * 4 + ways) * NEAR + depth]
    return score
