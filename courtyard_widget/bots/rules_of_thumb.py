"""The rules of thumb for Courtyard: their words, and the moves that follow from them.

They ask for nothing that a person can't do at the table: look at the seen cards, and count.
"""

from collections.abc import Collection
from typing import NamedTuple

from ..cards import Card
from ..moves import Move
from ..position import View, as_view
from ..rules import Rules


class RuleOfThumb(NamedTuple):
    """One rule of the way to play Courtyard that the course teaches."""

    key: str
    """A word that never changes, so it can be stored."""
    name: str
    """The rule in a few words."""
    text: str
    """The rule in full."""
    worth: int
    """How many fewer deals in 100 `textbook` wins if it leaves this rule out."""


TICKET = (
    "A ticket is a card that is alone in its column and can move. "
    "Move it, and you have spent it: the space that it leaves fetches the waste's top card."
)

# `python -m benchmarks.textbook` measures the worths.
FREE = RuleOfThumb(
    "free",
    "Make every free move",
    "Three moves cost no ticket. Send a card home from a column of two or more. Play the waste's "
    "card home, or on a column, but not on a ticket. Move the top card of a column of two onto "
    "another column of two or more.",
    worth=73,
)
SAVE = RuleOfThumb(
    "save",
    "Save your tickets",
    "While the stock lasts, spend a ticket only when a rule says to fetch the waste's card, and "
    "never while the waste is empty. Otherwise draw.",
    worth=42,
)
LOW = RuleOfThumb(
    "low",
    "Fetch low cards",
    "With one ticket, fetch a three or lower. With two, a four or lower; with three, a five or "
    "lower; and so on.",
    worth=31,
)
TWIN = RuleOfThumb(
    "twin",
    "Don't bury both twins",
    "Fetch a ten or lower if the other copy of it is already in the waste.",
    worth=16,
)
COVER = RuleOfThumb(
    "cover",
    "Never cover a ticket",
    "If the waste's card fits only on a ticket, fetch it instead. Whenever you fetch, spend your "
    "highest ticket. Any card with a choice of places goes home if it can, and on a lone card only "
    "if it must.",
    worth=11,
)
LATE = RuleOfThumb(
    "late",
    "Spend freely near the end",
    "Once the stock has 30 cards or fewer, fetch every card that you can.",
    worth=10,
)
PLACE = RuleOfThumb(
    "place",
    "Fetch a place for a lone card",
    "Fetch any card but a king if a lone card that can't move yet would fit on it.",
    worth=4,
)
NEIGHBOUR = RuleOfThumb(
    "neighbour",
    "Leave a card with its neighbour",
    "Don't fetch a card for being low, or for being a place, if the next card up or down in its "
    "suit is in the waste.",
    worth=2,
)
RULES_OF_THUMB = (FREE, SAVE, LOW, TWIN, COVER, LATE, PLACE, NEIGHBOUR)
"""The most valuable comes first."""

_HIGHEST_TWIN = 10
_LOW_WITH_NO_TICKETS = 2
_LATE_STOCK = 30


def has_rules_of_thumb(rules: Rules) -> bool:
    """Tell whether a game has tickets, as Courtyard does: its spaces fill from the waste."""
    return rules.fill == "waste"


def textbook_move(view: View, follow: Collection[RuleOfThumb] = RULES_OF_THUMB) -> Move | None:
    """Choose the move that the rules call for, or `None` if they call for none.

    Give `follow` fewer rules to find out what the others are worth.
    """
    return _Player(view, follow).decide()[0] if has_rules_of_thumb(view.rules) else None


def turning_up_move(view: View) -> Move | None:
    """Choose a move that turns up a face-down card, in the column that has the most of them.

    Courtyard has no such cards. This is the one rule of thumb for games like Klondike.
    """
    hidden_under: dict[Move, int] = {}
    for move in view.useful_moves:
        left_behind = view.pile(move.source)[: -move.count] if move.source.startswith("t") else ()
        if left_behind and left_behind[-1] is None:
            hidden_under[move] = len(left_behind)
    return max(hidden_under, key=hidden_under.__getitem__, default=None)


def deciding_rule(view: View) -> RuleOfThumb | None:
    """Name the rule that chooses `textbook`'s move, or return `None` if no rule does."""
    return _Player(as_view(view)).decide()[1]


def broken_rule(view: View, move: str) -> RuleOfThumb | None:
    """Name the rule that a legal move breaks, or return `None` if it breaks none.

    The order of free moves is the player's choice, and so is any ticket that covers no other.
    """
    view = as_view(view)
    return _Player(view).rule_broken_by(view.parse_move(move))


class _Player:
    """What a player notices about one view, and what the rules make of it."""

    def __init__(self, view: View, follow: Collection[RuleOfThumb] = RULES_OF_THUMB) -> None:
        self.view = view
        self.follow = follow
        self.waste = [card for card in view.waste if card]
        self.columns = {f"t{number}": cards for number, cards in enumerate(view.tableau, 1)}
        useful = view.useful_moves
        self.draw = next((move for move in useful if move.turns_stock), None)
        self.moves = [move for move in useful if move.to_foundation or move.target in self.columns]
        self.spends = [move for move in self.moves if self.empties_column(move)]
        self.tickets = {move.source for move in self.spends}
        # Once the stock and the waste are gone, there is nothing left to fetch.
        self.rules_apply = has_rules_of_thumb(view.rules) and bool(self.waste or self.draw)

    def decide(self) -> tuple[Move | None, RuleOfThumb | None]:
        """Choose a move, and name the rule that chose it."""
        if not self.rules_apply:
            return None, None
        if (FREE in self.follow or not self.draw) and (free := self.free_moves()):
            return free[0], FREE
        if reason := self.reason_to_fetch():
            return self.ticket_to_spend(), reason
        if self.tickets and SAVE not in self.follow:
            return self.ticket_to_spend(), None
        return self.draw, self.reason_to_wait() if self.tickets and self.draw else None

    def rule_broken_by(self, move: Move) -> RuleOfThumb | None:
        """Name the rule that forbids a move."""
        if not self.rules_apply:
            return None
        if move.turns_stock:
            free = self.free_moves()
            buries_a_free_card = any(other.source == "w" for other in free)
            if not buries_a_free_card and (reason := self.reason_to_fetch()):
                return reason
            return FREE if free else None
        if move.target in self.tickets:
            return COVER
        if self.empties_column(move) and self.draw and not self.reason_to_fetch():
            return self.reason_to_wait()
        return None

    def free_moves(self) -> list[Move]:
        """List the moves that neither spend nor cover a ticket, in the order to make them."""
        free = [move for move in self.moves if move not in self.spends]
        if COVER in self.follow:
            free = [move for move in free if move.target not in self.tickets]
        free.sort(key=lambda move: (move.source == "w", self.place_order(move)))
        return free + self.splits()

    def splits(self) -> list[Move]:
        """List the moves from a column of two onto a column of two or more."""
        return [
            move
            for move in self.view.legal_moves
            if self.height(move.source) == 2 and move.count == 1 and self.height(move.target) >= 2
        ]

    def reason_to_fetch(self) -> RuleOfThumb | None:
        """Name a rule that says to spend a ticket on the waste's top card."""
        if not (self.tickets and self.waste):
            return None
        *buried, card = self.waste
        stays = NEIGHBOUR in self.follow and self.has_buried_neighbour(card)
        reasons = {
            COVER: any(move.source == "w" and move.target in self.tickets for move in self.moves),
            LOW: self.is_low(card) and not stays,
            TWIN: card in buried and card.rank <= _HIGHEST_TWIN,
            LATE: len(self.view.stock) <= _LATE_STOCK,
            PLACE: self.is_a_place(card) and not stays,
        }
        return next(
            (rule for rule, holds in reasons.items() if holds and rule in self.follow), None
        )

    def reason_to_wait(self) -> RuleOfThumb:
        """Name the rule that keeps a ticket, given that none says to spend it."""
        tempting = self.waste and (self.is_low(self.waste[-1]) or self.is_a_place(self.waste[-1]))
        return NEIGHBOUR if tempting else SAVE

    def ticket_to_spend(self) -> Move:
        """Choose the highest ticket, which can't be covering another, and its best place."""
        if COVER not in self.follow:
            return self.spends[0]
        return min(self.spends, key=lambda move: (-self.rank(move), self.place_order(move)))

    def place_order(self, move: Move) -> int:
        """Put home first, then a column of two or more, and a lone card last."""
        if move.to_foundation:
            return 0
        return 1 if self.height(move.target) >= 2 else 2

    def is_low(self, card: Card) -> bool:
        return card.rank <= _LOW_WITH_NO_TICKETS + len(self.tickets)

    def is_a_place(self, card: Card) -> bool:
        """Tell whether a card, not a king, would take a lone card that can't move yet."""
        waiting = [
            cards[0]
            for name, cards in self.columns.items()
            if len(cards) == 1 and name not in self.tickets
        ]
        is_king = card.rank == self.view.rules.ranks
        return not is_king and any(lone and _fits_on(lone, card) for lone in waiting)

    def has_buried_neighbour(self, card: Card) -> bool:
        return any(_fits_on(other, card) or _fits_on(card, other) for other in self.waste)

    def empties_column(self, move: Move) -> bool:
        return self.height(move.source) == move.count

    def height(self, pile: str) -> int:
        """Count a column's cards. Any other pile counts as 0."""
        return len(self.columns.get(pile, ()))

    def rank(self, move: Move) -> int:
        card = self.view.card(move)
        return card.rank if card else 0


def _fits_on(card: Card, other: Card) -> bool:
    return card.suit == other.suit and card.rank + 1 == other.rank
