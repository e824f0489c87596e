"""A `View` as arrays of fixed shape."""

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from .. import engine
from ..cards import CARDS
from ..engine import RESERVE, STOCK, WASTE
from ..engine.state import columns, foundations, layout, offsets, tallest_column
from ..errors import InvalidPosition
from ..moves import PILE_NAMES
from ..position import Position, View
from ..rules import Rules

Observation = dict[str, NDArray[np.int8]]


class Encoder:
    """Gathers observations straight from the slots of a view's state."""

    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        self._depth = tallest_column(rules, rules.column_heights)
        self._stock_size = max(rules.stock_size, 1)
        self._slots: dict[bytes, dict[str, NDArray[np.intp]]] = {}

        highest = {
            "heights": rules.pack_size,
            "face_down": self._depth,
            "base": rules.ranks,
            "redeals": engine.UNLIMITED,
        }
        self.space = spaces.Dict(
            {
                key: spaces.Box(0, highest.get(key, max(CARDS)), slots.shape, np.int8)
                for key, slots in self._slots_in(Position.deal(rules, 1).state).items()
            }
        )

    def encode(self, view: View) -> Observation:
        state = np.frombuffer(view.state, np.int8)
        return {key: state[slots] for key, slots in self._slots_in(view.state).items()}

    def check_fits(self, position: Position) -> None:
        """Refuse a position whose piles are, or could grow, larger than those of any deal."""
        rules = self._rules
        sizes = {
            "the stock and waste": (len(position.stock) + len(position.waste), self._stock_size),
            "the reserve": (len(position.reserve), rules.reserve),
        }
        for pile, cards in enumerate(position.tableau, engine.COLUMN):
            # Any card may come to the top, and then take a run down to the ace.
            reach = max((place + card.rank for place, card in enumerate(cards)), default=0)
            sizes[PILE_NAMES[pile]] = min(reach, rules.pack_size), self._depth
        for where, (size, room) in sizes.items():
            if size > room:
                raise InvalidPosition(
                    f"Observations have room for {room} cards in {where}, "
                    f"and this position could need {size}."
                )

    def _slots_in(self, state: bytes) -> dict[str, NDArray[np.intp]]:
        """Every deal of a game has the same ones; a position that was copied or typed may not."""
        if (key := layout(state)) not in self._slots:
            reserve = [RESERVE] if self._rules.reserve else []
            piles = (
                STOCK,
                WASTE,
                *reserve,
                *foundations(state),
                *columns(state),
                *engine.cells(state),
            )
            slots = offsets(state, piles, self._depth, self._stock_size, self._rules.reserve)
            self._slots[key] = {name: np.array(where, np.intp) for name, where in slots.items()}
        return self._slots[key]
