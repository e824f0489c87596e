"""What a hinted move is for. Each claim is read off the position."""

from collections.abc import Sequence

from .. import engine
from ..moves import Move
from ..odds.forecasts import awaits_card
from ..position import View
from .words import long_name, takes_back

REARRANGING = "as a step in rearranging the columns"


def reason(view: View, move: Move, then: Sequence[Move] = ()) -> str:
    """One sentence for a move. Of the moves that are to follow, only the last may show a card."""
    if move == "redeal":
        return "Turn the waste over, to go through the cards again."
    if move.turns_stock:
        if all(other.turns_stock for other in view.useful_moves):
            return "Draw, as nothing on show is worth playing."
        return "Draw, and leave the other moves for now."
    return f"{_action(view, move)}, {_purpose(view, move, then) or _gain(view, move)}."


def _action(view: View, move: Move) -> str:
    """A move of cards as an instruction, such as `Put the six of clubs on the seven of clubs`."""
    cards = long_name(view, move.source, -move.count) + (" and its run" if move.count > 1 else "")
    if move.to_foundation:
        return f"Send {cards} home"
    if not view.pile(move.target):
        return f"Move {cards} into the space"
    host = long_name(view, move.target)
    return f"Bring {cards} back onto {host}" if takes_back(move) else f"Put {cards} on {host}"


def _purpose(view: View, move: Move, then: Sequence[Move]) -> str | None:
    """What the last move of a line does, if that can't be done now, nor without the first move."""
    if not then:
        return None
    *between, last = then
    before = view.after(move, *between)
    if last not in before.useful_moves or not (card := before.card(last)):
        return None
    ways_now = [other for other in view.legal_moves if view.card(other) == card]
    if last.to_foundation:
        goal, ways_now = "go home", [other for other in ways_now if other.to_foundation]
    elif not between and last.target == move.target:
        goal, ways_now = "go on it", [other for other in ways_now if not other.to_foundation]
    else:
        goal = "move"
    if ways_now or _ends_alike(view, then, card):
        return None
    index = len(before.pile(last.source)) - last.count
    if view.pile(last.source)[index : index + 1] == (card,):
        name = long_name(view, last.source, index)
    elif view.rules.decks == 1:
        name = f"the {card.name}"
    else:
        return None
    if between:
        return f"as the first of {len(then)} moves that let {name} {goal}"
    return f"so that {name} can then {goal}"


def _ends_alike(view: View, line: Sequence[Move], card: str) -> bool:
    """Whether a line can be played as it stands, and ends by playing a card."""
    for move in line[:-1]:
        if move not in view.legal_moves or awaits_card(view.after(move)):
            return False
        view = view.after(move)
    return line[-1] in view.legal_moves and view.card(line[-1]) == card


def _gain(view: View, move: Move) -> str:
    """What a move does by itself."""
    if filler := view.fill_source(move):
        name = long_name(view, filler) if view.pile(filler)[-1] else "a new card"
        return f"so that {name} fills its column"
    if view.empties_column(move):
        return "to open a space" if move in view.useful_moves else REARRANGING
    if takes_back(move):
        return "where it can hold another card" if _has_guest(view, move) else REARRANGING
    beneath = view.pile(move.source)[: -move.count]
    if not beneath:
        return f"which empties the {'waste' if move.source == 'w' else 'reserve'}"
    if beneath[-1] is None:
        return "to turn up the card beneath"
    uncovered = long_name(view, move.source, len(beneath) - 1)
    if f"{move.source}-f" in view.after(move).legal_moves:
        return f"so that {uncovered} can go home"
    if move.source == "w":
        return "before another card buries it" if view.stock else "to get down through the waste"
    return f"to uncover {uncovered}"


def _has_guest(view: View, move: Move) -> bool:
    """Whether a card that is not home, or that can come back next, builds on the card moved."""
    then = view.after(move)
    out = (*view.unseen, *view.waste, *view.stock, *view.reserve, *sum(view.tableau, ()))
    card = view.card(move)
    assert card is not None
    guests = engine.guests(view.state, 1 << card.code)
    return any(other and guests >> other.code & 1 for other in out) or any(
        other.target == move.target for other in then.legal_moves
    )
