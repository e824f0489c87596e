"""What a hinted move is for. Each claim is read off the position."""

from collections.abc import Sequence

from .. import engine
from .._support.wording import counted
from ..moves import Move
from ..odds.holds import fills_space, held_moves, steps_from_home
from ..odds.plans import awaits_card
from ..position import View
from .waiting import Hold
from .words import covers, listed, long_name, move_in_words, short_name, takes_back

REARRANGING = "as a step in rearranging the columns"
NEAR_HOME = 3
LOW_RANK = 5
FEW_IN_STOCK = 20
SPARE_MOVES = 2


def reason(view: View, move: Move, then: Sequence[Move] = (), hold: Hold | None = None) -> str:
    """Give one sentence for a move. Of the moves that are to follow, only the last shows a card."""
    if move.turns_stock:
        return _why_turn(view, move, then, hold)
    sentence = f"{_action(view, move)}, {_purpose(view, move, then) or _gain(view, move)}"
    if _spends_a_space(view, move) and (fact := worth(view)):
        return f"{sentence}: {view.waste[-1]} is worth it, as {fact}."
    return f"{sentence}."


def worth(view: View) -> str:
    """Say why the waste's top card deserves a place, or nothing if no plain fact speaks for it."""
    card = view.waste[-1]
    assert card is not None
    steps = steps_from_home(view, card)
    if not steps:
        return "it can go home"
    if any(move.source == "w" and covers(view, move) for move in view.legal_moves):
        return "it can move on to another column"
    if steps <= NEAR_HOME:
        return f"only {counted(steps, 'card')} must go home before it"
    if card in view.waste[:-1]:
        return "its twin is already buried in the waste"
    beneath = view.waste[-2] if len(view.waste) > 1 else None
    if beneath and steps_from_home(view, beneath) <= 1:
        return f"it lies on {beneath}, which is wanted soon"
    if view.base == 1 and card.rank <= LOW_RANK:
        return "a low card holds up its whole suit if it is buried"
    if not view.stock:
        return "the stock is used up"
    if len(view.stock) <= FEW_IN_STOCK:
        return f"the stock is down to {counted(len(view.stock), 'card')}"
    spare = _ways_to_a_space(view) - 1
    return f"{spare} more columns can still make room" if spare >= SPARE_MOVES else ""


def _ways_to_a_space(view: View) -> int:
    """Count the columns that are empty, or that one move would empty."""
    emptied = {move.source for move in view.useful_moves if view.empties_column(move)}
    return len(emptied) + view.tableau.count(())


def _spends_a_space(view: View, move: Move) -> bool:
    """Tell whether a move gives the waste's top card a column to itself."""
    if move.source == "w":
        return fills_space(view, move)
    return view.fill_source(move) == "w"


def _why_turn(view: View, move: Move, then: Sequence[Move], hold: Hold | None) -> str:
    if then and then[-1].source == "w" and not then[-1].turns_stock:
        there = view.after(move, *then[:-1])
        place = {"f": "home", "c": "into a cell"}.get(then[-1].target, "into a space")
        if covers(there, then[-1]):
            place = f"on {long_name(there, then[-1].target)}"
        return f"Turn the stock to {long_name(there, 'w')}, which can go {place}."
    if move == "redeal":
        return "Turn the waste over, to go through the cards again."
    if not (held := held_moves(view)):
        return "Draw, as nothing on show is worth playing."
    kept = hold.move if hold else held[0]
    words = move_in_words(view, kept)
    if view.rules.passes is None and None in view.stock:
        why = kept_for(view, hold) if hold else "the stock comes round again"
        return f"Look through the stock before you play {words}: {why}."
    if hold:
        return f"Draw, and don't play {words} yet: {kept_for(view, hold)}."
    if covers(view, kept):
        return f"Draw, and don't play {words}: leave {short_name(view, kept.target)} uncovered."
    if kept.source == "w":
        return f"Draw, and let {short_name(view, 'w')} go by, though it has a place."
    return f"Draw, as {words} can wait."


def kept_for(view: View, hold: Hold) -> str:
    """Say what a move is being kept for, as a clause."""
    moved = view.card(hold.move)
    names = [f"the other {card}" if card == moved else card for card in hold.cards]
    cards = listed(names, "or")
    is_unseen = hold.cards[0] in view.unseen
    if hold.use == "fetch":
        filler = view.waste[-1] if view.waste else "an unseen card"
        return f"now it would fill its column with {filler}, and later it can fetch {cards}"
    if hold.use == "place":
        pile = hold.piles[0]
        place = short_name(view, pile) if view.pile(pile) else "a space"
        place = "a cell" if pile.startswith("c") else place
        return (
            f"{cards} may {'turn up' if is_unseen else 'come round again'}, and would need {place}"
        )
    if hold.use == "choice":
        return f"if {cards} turns up, you will want another move instead, to get it out"
    return f"if {cards} {'turns up' if is_unseen else 'comes round again'}, {hold.unlocked} instead"


def _action(view: View, move: Move) -> str:
    """Word a move of cards as an instruction, such as `Send the six of clubs home`."""
    cards = long_name(view, move.source, -move.count) + _with_it(view, move)
    if move.to_foundation:
        return f"Send {cards} home"
    if move.target == "c":
        return f"Put {cards} in a cell"
    if fills_space(view, move):
        return f"Move {cards} into the space"
    host = long_name(view, move.target)
    return f"Bring {cards} back onto {host}" if takes_back(move) else f"Put {cards} on {host}"


def _with_it(view: View, move: Move) -> str:
    if move.count == 1:
        return ""
    return " and the cards on it" if view.rules.runs == "group" else " and its run"


def _purpose(view: View, move: Move, then: Sequence[Move]) -> str | None:
    """Say what a line's last move does, if that can't be done now, nor without the first move."""
    if not then:
        return None
    *between, last = then
    before = view.after(move, *between)
    if last not in before.useful_moves or not (card := before.card(last)):
        return None
    ways_now = [other for other in view.legal_moves if view.card(other) == card]
    if last.to_foundation:
        goal, ways_now = "go home", [other for other in ways_now if other.to_foundation]
    elif not between and last.target == move.target != "c":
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
    """Tell whether a line can be played as it stands, and ends by playing a card."""
    for move in line[:-1]:
        if move not in view.legal_moves or awaits_card(view.after(move)):
            return False
        view = view.after(move)
    return line[-1] in view.legal_moves and view.card(line[-1]) == card


def _gain(view: View, move: Move) -> str:
    """Say what a move does by itself."""
    if filler := view.fill_source(move):
        name = long_name(view, filler) if view.pile(filler)[-1] else "a new card"
        return f"so that {name} fills its column"
    if view.empties_column(move):
        return "to open a space" if move in view.useful_moves else REARRANGING
    if takes_back(move):
        return "where it can hold another card" if _has_guest(view, move) else REARRANGING
    beneath = view.pile(move.source)[: -move.count]
    if move.source.startswith("c"):
        return "which frees a cell"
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
    """Tell whether a card that is not home, or can come back next, builds on the card moved."""
    then = view.after(move)
    out = (
        *view.unseen,
        *view.waste,
        *view.stock,
        *view.reserve,
        *view.cells,
        *sum(view.tableau, ()),
    )
    card = view.card(move)
    assert card is not None
    guests = engine.guests(view.state, 1 << card.code)
    return any(other and guests >> other.code & 1 for other in out) or any(
        other.target == move.target for other in then.legal_moves
    )
