"""`engine.legal_moves` for plain Python, which is twice as fast if it remembers the parts.

It knows no rule. It asks the engine about each pile, and keeps the answer under what it rests on.
"""

from .. import engine
from . import COLUMN, FACE_DOWN, HEIGHT, RESERVE, SLOTS, TOP, WASTE

_MOST_REMEMBERED, _MOST_GAMES = 20_000, 32
_CODES = range(engine.ALL_CARDS.bit_length())


class _Answers:
    """For one game, with or without cards in its reserve."""

    def __init__(self, state: bytes) -> None:
        self.taken_by = [engine.columns_take(state, 1 << top, RESERVE) for top in _CODES]
        # For each card, a table that turns the columns' tops into 1 for a host and 2 for a space.
        self.targets = [
            bytes((1 if top else 2) * engine.has(self.taken_by[top], card) for top in _CODES)
            + bytes(256 - len(_CODES))
            for card in _CODES
        ]
        self.moves: dict[tuple[int, int, bool, bytes], list[int]] = {}
        self.runs: dict[bytes, list[tuple[int, int]]] = {}


_answers: dict[bytes, _Answers] = {}


def legal_codes(state: bytes) -> list[int]:
    if not state[engine.CARDS_LEFT]:
        return []
    game = state[engine.DECKS : engine.REDEALS] + (b"r" if state[HEIGHT + RESERVE] else b"")
    known = _answers.get(game)
    if not known or len(known.moves) + len(known.runs) > _MOST_REMEMBERED:
        if len(_answers) > _MOST_GAMES:
            _answers.clear()
        known = _answers[game] = _Answers(state)
    end = COLUMN + state[engine.COLUMNS]
    tops, needs = state[TOP + COLUMN : TOP + end], state[engine.NEEDS + engine.FOUNDATION : HEIGHT]
    wanted, taken_by, found = 0, known.taken_by, []
    for top in tops:
        wanted |= taken_by[top]
    lifts = [  # each a pile, a card, and how many cards go with it
        (source, card, 1)
        for source, card in enumerate(state[TOP + WASTE : TOP + end], WASTE)
        if card and ((wanted >> card) & 1 or card in needs)
    ]
    if state[engine.RUNS] != engine.RUNS_NONE:
        start, room = SLOTS, state[engine.COLUMN_ROOM]
        for column in range(COLUMN, end):
            face_up = state[start + state[FACE_DOWN + column] : start + state[HEIGHT + column]]
            runs = known.runs.get(face_up)
            if runs is None:
                counts = range(2, engine.run_length(state, column) + 1)
                runs = [(face_up[-n], n) for n in counts if engine.run_may_move(state, column, n)]
                known.runs[face_up] = runs
            for card, count in runs:
                if (wanted >> card) & 1:
                    lifts.append((column, card, count))
            start += room
    for source, card, count in lifts:
        key = source, count, card in needs, tops.translate(known.targets[card])
        moves = known.moves.get(key)
        if moves is None:
            moves = known.moves[key] = _ask(state, source, card, count)
        found += moves
    if turn := engine.stock_move(state):
        found.append(turn)
    return found


def _ask(state: bytes, source: int, card: int, count: int) -> list[int]:
    moves: dict[int, int] = {}  # grows as the engine writes, unlike a list
    if count > 1:
        engine.add_column_moves(state, source, card, count, moves, 0)
    else:
        engine.add_top_moves(state, source, engine.foundations_take(state), 1 << card, moves, 0)
    return list(moves.values())
