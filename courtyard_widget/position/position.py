"""`Position`, which knows every card, and `View`, which knows those that have been seen."""

from __future__ import annotations

import random
from collections.abc import Iterable, Mapping
from contextvars import ContextVar
from typing import TYPE_CHECKING, Any, SupportsIndex, cast

from ..cards import CARDS, Card
from ..engine import tactics
from ..engine.progress import Outlook
from ..engine.state import concealed, lacks_a_card, revealed, unseen_in
from ..errors import CourtyardError, quoted, whole_number
from ..moves import Move, move_from_code
from ..rules import Rules, find_rules
from . import deals, dict_form, parsing, text_form
from .piles import Piles

if TYPE_CHECKING:
    from ..drawing.picture import Picture

SAMPLER: ContextVar[random.Random] = ContextVar("SAMPLER")
"""Shuffles for `View.sample` when it has no seed. A study sets one for each deal."""


class Pictured:
    __slots__ = ()

    def picture(
        self,
        highlights: str | Iterable[str] = (),
        arrows: str | Iterable[str] = (),
        *,
        four_colours: bool = False,
    ) -> Picture:
        """A picture to show or save, in which unseen cards stay face down.

        Highlights are piles or face-up cards; arrows are moves.
        """
        from ..drawing.picture import Picture

        view = self.view() if isinstance(self, Position) else cast(View, self)
        return Picture(view, highlights, arrows, four_colours)

    def _repr_html_(self) -> str:
        return self.picture()._repr_html_()

    def _repr_png_(self) -> str | None:
        return self.picture()._repr_png_()


class Position(Piles[Card], Pictured):
    """A moment in a game, unseen cards included. Immutable, hashable and picklable.

    Make one with `deal`, `from_dict`, `parse` or `after`. `print(position)` names every card;
    its `repr`, which a notebook sends to the browser, shows only those that have been seen.
    """

    __slots__ = ()

    @classmethod
    def deal(cls, game: Rules | str, deal: SupportsIndex | str) -> Position:
        """The opening of a numbered deal."""
        rules = find_rules(game)
        return cls(rules, deals.opening(rules, deals.deal_number(deal)))

    @classmethod
    def from_dict(cls, piles: Mapping[str, Any]) -> Position:
        """A position from the form that `to_dict` gives. Spaces that must fill are filled."""
        return cls(*dict_form.read(piles))

    @classmethod
    def parse(cls, text: str, game: Rules | str | None = None) -> Position:
        """A position from the table that printing one gives, or from another program's text.

        That is a deck in dealing order, a PySolFC or fc-solve board, Solvitaire's JSON,
        Klondike-Solver's digits, or a deal number such as `ms100000`. These need their `game`.
        """
        return cls(*parsing.read(text, None if game is None else find_rules(game))[0])

    def export(self, program: str) -> str:
        """The position as `"solvitaire"`, `"fc-solve"` or `"klondike-solver"` reads it."""
        return parsing.write(self, program)

    def to_dict(self) -> dict[str, Any]:
        """The position as plain lists and strings, ready for JSON."""
        return dict_form.write(self)

    def view(self) -> View:
        """What a player has seen of this position."""
        view = View(
            self._rules, concealed(self._state, stock_seen=self._stock_seen), self._pass_number
        )
        view._legal_moves, view._outlook = self._legal_moves, self._outlook
        return view

    def __reduce__(self) -> tuple[Any, ...]:
        # The dict form, because a pickle must outlive the engine's layout.
        return Position.from_dict, (self.to_dict(),)

    def __str__(self) -> str:
        return text_form.write(self)

    def __repr__(self) -> str:
        return repr(self.view())


class View(Piles[Card | None], Pictured):
    """A position as the player knows it, with `None` for each unseen card.

    It holds no trace of where the unseen cards lie, so whatever is made from it plays fair.
    """

    __slots__ = ()

    @classmethod
    def parse(cls, text: str, game: Rules | str | None = None) -> View:
        """A view from the table that printing one gives, or from the cards that show, as typed.

        `??` is an unseen card, and `(12 unseen)` several. Counts that can be worked out, such as
        all of an opening's, may be left out.
        """
        parts = parsing.read_view(text, None if game is None else find_rules(game))
        return Position(*parts).view()

    @property
    def unseen(self) -> tuple[Card, ...]:
        """The cards not yet seen, sorted."""
        return tuple(map(CARDS.__getitem__, unseen_in(self._state)))

    @property
    def useful_moves(self) -> tuple[Move, ...]:
        """The legal moves that gain ground, so that no series of them shuffles cards to and fro.

        Left out are taking a card back, moving between equally good places, moving a whole column
        into a space, every space but the first, and turning an endless stock that has nothing to
        offer. A few games can only be won through such a move: see `way_on`.
        """
        if self._useful is None:
            codes: dict[int, int] = {}
            count = tactics.useful_moves(self._state, codes, self._stock_seen)
            self._useful = tuple([move_from_code(codes[i]) for i in range(count)])
        return self._useful

    def sample(self, seed: int | None = None) -> Position:
        """A position that fits all that has been seen, with the unseen cards shuffled."""
        cards = [card.code for card in self.unseen]
        if seed is None:
            (SAMPLER.get(None) or random.Random()).shuffle(cards)
        else:
            random.Random(whole_number("seed", seed)).shuffle(cards)
        return Position(self._rules, revealed(self._state, cards), self._pass_number)

    @property
    def _lacks_a_card(self) -> bool:
        """Whether `after` has turned up a card that nobody has seen."""
        return lacks_a_card(self._state)

    def _looked_ahead(self) -> Outlook:
        return Outlook(stuck=False) if self._lacks_a_card else super()._looked_ahead()

    def __reduce__(self) -> tuple[Any, ...]:
        if (sample := self.sample(seed=0)).view() != self:  # It has unknown cards that lie face up.
            return View.parse, (str(self),)
        return Position.view, (sample,)

    def __repr__(self) -> str:
        return text_form.write(self)


def as_view(seen: Any) -> View:
    """A view, given as one or as the `Position` or `Game` to take it from."""
    view = seen.view() if callable(getattr(seen, "view", None)) else seen
    if not isinstance(view, View):
        raise CourtyardError(f"This needs a View, a Position or a Game, not {quoted(seen)}.")
    if view._lacks_a_card:
        raise CourtyardError(
            "This view has turned up a card that has not been seen. "
            "Name it with game.reveal, or guess it with view.sample()."
        )
    return view
