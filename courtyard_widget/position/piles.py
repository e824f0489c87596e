"""What a `Position` and a `View` have in common: piles to read, and moves to ask about."""

from __future__ import annotations

from typing import Generic, Literal, Self, TypeVar, cast

from .. import engine
from ..cards import CARDS, Card
from ..engine import RESERVE, STOCK, WASTE, progress, runs
from ..engine.state import (
    base_rank,
    cards_in,
    cards_left,
    columns,
    face_down_in,
    foundations,
    has_pile,
    height_of,
    identity,
    legal_codes,
    played,
    top_of,
)
from ..errors import CourtyardError, IllegalMove, quoted
from ..moves import PILE_NAMES, PILE_NUMBERS, Move, move_from_code
from ..rules import Rules
from . import notation

MaybeCard = TypeVar("MaybeCard", Card, Card | None)
Status = Literal["playing", "won", "stuck"]


class Piles(Generic[MaybeCard]):
    """The cards on the table. Every pile is a tuple that runs from bottom to top."""

    __slots__ = (
        "_legal_moves",
        "_outlook",
        "_parsed",
        "_pass_number",
        "_rules",
        "_state",
        "_useful",
    )

    def __init__(self, rules: Rules, state: bytes, pass_number: int = 1) -> None:
        if type(state) is not bytes:
            raise CourtyardError('Make a position with Position.deal("coyote", 1), or from_dict.')
        self._rules = rules
        self._state = state
        self._pass_number = pass_number
        self._legal_moves: tuple[Move, ...] | None = None
        self._useful: tuple[Move, ...] | None = None
        self._outlook: progress.Outlook | None = None
        self._parsed: Move | None = None  # callers often parse a move, then play it

    @property
    def rules(self) -> Rules:
        """The rules in force."""
        return self._rules

    @property
    def state(self) -> bytes:
        """The engine's buffer. Its layout may change between versions: save `to_dict` instead."""
        return self._state

    @property
    def pass_number(self) -> int:
        """Which pass through the stock this is, from 1."""
        return self._pass_number

    @property
    def tableau(self) -> tuple[tuple[MaybeCard, ...], ...]:
        """The columns, from the left."""
        return tuple(map(self._cards, columns(self._state)))

    @property
    def foundations(self) -> tuple[tuple[Card, ...], ...]:
        """Clubs, diamonds, hearts, spades; with two decks, two of each."""
        return tuple(map(self._seen_cards, foundations(self._state)))

    @property
    def reserve(self) -> tuple[MaybeCard, ...]:
        """Its last card can be played. In most games, only that one is face up."""
        return self._cards(RESERVE)

    @property
    def waste(self) -> tuple[MaybeCard, ...]:
        """Its last card can be played."""
        return self._cards(WASTE)

    @property
    def stock(self) -> tuple[MaybeCard, ...]:
        """Its last card is turned next."""
        return self._cards(STOCK)

    @property
    def cells(self) -> tuple[Card | None, ...]:
        """The card in each cell, or `None` for one that is free. Most games have no cells."""
        return tuple(CARDS.get(top_of(self._state, cell)) for cell in engine.cells(self._state))

    @property
    def face_down(self) -> tuple[int, ...]:
        """How many cards at the bottom of each column are face down."""
        return tuple(face_down_in(self._state, column) for column in columns(self._state))

    @property
    def base(self) -> int:
        """The rank that foundations start from: 1, except in games such as Canfield."""
        return base_rank(self._state)

    @property
    def cards_home(self) -> int:
        """How many cards are on the foundations."""
        return self._rules.pack_size - cards_left(self._state)

    @property
    def won(self) -> bool:
        """Whether every card is on a foundation."""
        return not cards_left(self._state)

    @property
    def stuck(self) -> bool:
        """Whether it is proved, from seen cards alone, that no series of moves gets any further.

        Further means showing a new card, taking a card from the waste or reserve, or having more
        cards home than now.
        """
        return self._looked_ahead().stuck

    @property
    def status(self) -> Status:
        """`"playing"`, `"won"` or `"stuck"`."""
        return "won" if self.won else "stuck" if self.stuck else "playing"

    @property
    def way_on(self) -> tuple[Move, ...]:
        """A short series of moves that gets further (see `stuck`); empty if none was found."""
        return tuple(map(move_from_code, self._looked_ahead().way_on))

    @property
    def legal_moves(self) -> tuple[Move, ...]:
        """Each legal move once, with every open space as a target."""
        if self._legal_moves is None:
            self._legal_moves = tuple(map(move_from_code, legal_codes(self._state)))
        return self._legal_moves

    @property
    def carried_runs(self) -> tuple[Move, ...]:
        """Where cards move singly, the moves of runs that spaces and cells would carry.

        They are not legal moves themselves: `single_moves` spells them out.
        """
        return tuple(map(move_from_code, runs.carried_moves(self._state)))

    def pile(self, name: str) -> tuple[MaybeCard, ...]:
        """A pile by its name: `"t3"`, `"f1"`, `"c2"`, `"w"`, `"r"` or `"s"`."""
        return self._cards(self._pile_number(name))

    def parse_move(self, move: str) -> Move:
        """The legal move that a text means, such as `"t3 to t7"`, `"7♥-8♥"` or `"7H"`.

        Raises `IllegalMove` with the reason, `AmbiguousMove` or `InvalidMove`.
        """
        if isinstance(move, Move):
            if move is self._parsed or move in (self._legal_moves or ()):
                return move
            plain: Move | None = move
        else:
            short = isinstance(move, str) and len(move) <= notation.MAX_MOVE_TEXT
            plain = notation.plain_move(move) if short else None
        if plain is None or not engine.is_legal(self._state, plain.code, [0, 0, 0]):
            plain = move_from_code(notation.read_move(self._rules, self._state, move))
        self._parsed = plain
        return plain

    def single_moves(self, move: str) -> tuple[Move, ...]:
        """The legal moves that a text stands for: one, or those of one of the `carried_runs`."""
        try:
            return (self.parse_move(move),)
        except IllegalMove:
            if self._rules.runs != "none":
                raise
        run = notation.read_carried_run(self._rules, self._state, move)
        return tuple(map(move_from_code, runs.single_moves(self._state, run)))

    def after(self, *moves: str) -> Self:
        """The table after one or more moves, given as `Move` objects or text.

        In a view, a card that they would turn up is still `None`, and has no moves.
        """
        table = self
        for move in moves:
            code = table.parse_move(move).code
            pass_number = table._pass_number + (code == engine.REDEAL)
            table = type(self)(self._rules, played(table._state, code), pass_number)
        return table

    def best_move(self, source: str, count: int = 1) -> Move | None:
        """Where a tap sends a pile's top cards: home, onto a card, into a space, or to a cell."""
        lift = self._pile_number(source), count
        if lift[0] == STOCK:
            code: int | None = engine.stock_move(self._state)
        else:
            code = notation.best_place(self._state, (m.code for m in self.legal_moves), lift)
        return move_from_code(code) if code else None

    def card(self, move: str) -> Card | None:
        """The card that a legal move plays, or that leads its run; `None` for a draw or redeal."""
        move = self.parse_move(move)
        if move.turns_stock:
            return None
        return CARDS[engine.moved_card(self._state, PILE_NUMBERS[move.source], move.count)]

    def describe(self, move: str) -> str:
        """A legal move as a player would say it: `7H on 8H`, `7H home`, `7H to t3` or `draw`."""
        move = self.parse_move(move)
        if (card := self.card(move)) is None:
            return str(move)
        if move.to_foundation:
            return f"{card} home"
        if move.target == "c":
            return f"{card} to a cell"
        column = self.pile(move.target)
        return f"{card} on {column[-1]}" if column else f"{card} to {move.target}"

    def destination(self, move: str) -> str:
        """The pile that a legal move's cards land on: its target, but `"f3"` and not `"f"`."""
        move = self.parse_move(move)
        if move.to_foundation and (card := self.card(move)):
            return PILE_NAMES[engine.foundation_for(self._state, card.code)]
        return PILE_NAMES[engine.free_cell(self._state)] if move.target == "c" else move.target

    def empties_column(self, move: str) -> bool:
        """Whether a legal move takes a column's last card."""
        move = self.parse_move(move)
        source = PILE_NUMBERS[move.source]
        return engine.is_column(source) and height_of(self._state, source) == move.count

    def fill_source(self, move: str) -> str | None:
        """The pile that fills the space that a legal move leaves, if one does."""
        pile = engine.fill_source(self._state)
        return PILE_NAMES[pile] if self.empties_column(move) and pile != engine.NO_PILE else None

    @property
    def _stock_seen(self) -> bool:
        return self._pass_number > 1

    def _looked_ahead(self) -> progress.Outlook:
        if self._outlook is None:
            legal = [move.code for move in self._legal_moves or ()]
            self._outlook = progress.outlook(self._state, stock_seen=self._stock_seen, legal=legal)
        return self._outlook

    def _pile_number(self, name: str) -> int:
        typed = str(name).strip().lower()
        pile = PILE_NUMBERS.get(typed[0] if typed in ("stock", "waste", "reserve") else typed)
        if pile is None or not has_pile(self._state, pile):
            raise CourtyardError(f"There is no pile called {quoted(name)} in this game.")
        return pile

    def _cards(self, pile: int) -> tuple[MaybeCard, ...]:
        return cast("tuple[MaybeCard, ...]", tuple(map(CARDS.get, cards_in(self._state, pile))))

    def _seen_cards(self, pile: int) -> tuple[Card, ...]:
        return tuple(map(CARDS.__getitem__, cards_in(self._state, pile)))

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, type(self)):
            return NotImplemented
        same_game = (self._pass_number, self._rules) == (other._pass_number, other._rules)
        return same_game and identity(self._state) == identity(other._state)

    def __hash__(self) -> int:
        return hash(identity(self._state))
