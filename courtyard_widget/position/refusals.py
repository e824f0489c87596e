"""Why a move is refused, as a dealer would say it. The engine alone decides that it is."""

from .. import engine
from .._support.wording import counted
from ..cards import CARDS, SUIT_NAMES
from ..engine import RESERVE, STOCK, UNSEEN, WASTE
from ..engine.runs import capacity, open_spaces
from ..engine.state import (
    base_rank,
    face_down_in,
    has_pile,
    height_of,
    legal_codes,
    redeals_left,
    top_of,
)
from ..moves import PILE_NAMES
from ..rules import Rules
from ..rules.wording import BUILDING, rank_name

GAME_OVER = "The game is won: there are no more moves."


def pile_words(pile: int) -> str:
    words = {STOCK: "the stock", WASTE: "the waste", RESERVE: "the reserve"}
    return words.get(pile, PILE_NAMES[pile])


def no_such_pile(rules: Rules, name: str) -> str:
    if name.startswith("f"):
        return f"There is no {name}: the foundations are f1 to f{4 * rules.decks}."
    if name.startswith("c"):
        cells = f"the cells are c1 to c{rules.cells}" if rules.cells else "this game has no cells"
        return f"There is no {name}: {cells}."
    return f"There is no {name}: the columns are t1 to t{rules.columns}."


def why_not_turn(rules: Rules, state: bytes, move: int) -> str:
    """Say why a draw or a redeal is refused."""
    if not height_of(state, STOCK) and not height_of(state, WASTE):
        return "The stock and the waste are both empty."
    if not redeals_left(state):
        passes = "one pass" if rules.passes == 1 else f"{rules.passes} passes"
        opening = "No" if height_of(state, STOCK) else "The stock is empty and no"
        return f"{opening} redeal is left: this game allows {passes}."
    if move == engine.DRAW:
        return "The stock is empty: redeal to turn the waste over."
    return "The waste can't be turned over while the stock has cards."


def why_not(rules: Rules, state: bytes, source: int, target: int, count: int) -> str:
    """Say why cards can't move between two piles, without naming a card that is unseen."""
    for pile in (source, target):
        if not has_pile(state, pile):
            return no_such_pile(rules, PILE_NAMES[pile])
    if reason := why_not_lift(rules, state, source, count):
        return reason
    card = engine.moved_card(state, source, count)
    if engine.is_column(target) and top_of(state, target) == UNSEEN:
        return f"The top card of {pile_words(target)} has not been seen."
    if target == source:
        return f"{CARDS[card]} is already on {pile_words(target)}."
    if engine.is_supply(target):
        return f"{CARDS[card]} can't go there: no card is ever played onto {pile_words(target)}."
    if engine.is_foundation(target):
        return _why_not_home(state, source, card, count)
    if engine.is_cell(target):
        return _why_not_cell(state, source, card, count)
    return _why_not_column(rules, state, card, target) + _other_count(state, source, target)


def why_not_lift(rules: Rules, state: bytes, source: int, count: int) -> str | None:
    """Say why these cards can't leave their pile at all, if they can't."""
    where, height = pile_words(source), height_of(state, source)
    if not height:
        return f"There is no card on {where}."
    if source == STOCK:
        return "Cards in the stock can't be played: draw to turn them."
    if top_of(state, source) == UNSEEN:
        return f"The top card of {where} has not been seen."
    if engine.is_foundation(source) and not rules.take_back:
        return f"{CARDS[top_of(state, source)]} can't come back: cards stay on the foundations."
    if count == 1:
        return None
    if not engine.is_column(source):
        return f"Only the top card of {where} can be played."
    if rules.runs == "none":
        return "Cards move one at a time in this game, never as a run."
    face_up = height - face_down_in(state, source)
    if count > face_up:
        return f"{count} cards can't move from {where}: it has {face_up} face up."
    if count > engine.run_length(state, source) and rules.runs != "group":
        but = "" if rules.build_on_base else ", and nothing goes on the base rank"
        return f"The top {count} cards of {where} are not a run: {_building(rules)}{but}."
    if not engine.may_lift(state, source, count):
        return "Part of a column can't move: only its top card, or all that is face up."
    return None


def why_not_carry(state: bytes, move: int) -> str:
    """Say why a run that fits its target can't be carried there, where cards move singly."""
    count, spaces = engine.count_of(move), open_spaces(state)
    if engine.cells(state):
        most = capacity(state, max(spaces - (not height_of(state, engine.target_of(move))), 0))
        if count > most:
            return f"Cards move one at a time. The free cells and spaces carry {most}, not {count}."
        return "Cards move one at a time, and this column would be filled before they all had."
    if not spaces:
        return "Cards move one at a time in this game, and no space is free to carry a run."
    needed = counted((count - 1).bit_length(), "space")
    if not height_of(state, engine.target_of(move)):
        needed += " besides that one"
    return f"Cards move one at a time in this game. Carrying a run of {count} takes {needed}."


def _building(rules: Rules) -> str:
    return f"columns build down by one, {BUILDING[rules.build]}"


def _why_not_home(state: bytes, source: int, card: int, count: int) -> str:
    if engine.is_foundation(source):
        return f"{CARDS[card]} can't move from one foundation to another."
    if count > 1:
        return "Cards go to the foundations one at a time."
    suit = SUIT_NAMES[card & 3]
    if engine.foundation_for(state, card) != engine.NO_PILE:
        return f"{CARDS[card]} can't go there: it belongs on a foundation for {suit}."
    needs = engine.foundations_take(state) & (engine.CLUBS << (card & 3))
    wanted = " or ".join(name for code, name in sorted(CARDS.items()) if engine.has(needs, code))
    return f"{CARDS[card]} can't go to a foundation: {suit} need {wanted} next."


def _why_not_cell(state: bytes, source: int, card: int, count: int) -> str:
    if count > 1:
        return "A cell holds only one card."
    if engine.is_foundation(source) or engine.is_cell(source):
        where = "another cell" if engine.is_cell(source) else "a foundation"
        return f"{CARDS[card]} can't go to a cell from {where}."
    if engine.free_cell(state) == engine.NO_PILE:
        return f"{CARDS[card]} can't go to a cell: none is free."
    return f"{CARDS[card]} can't go there: that cell is taken."


def _why_not_column(rules: Rules, state: bytes, card: int, column: int) -> str:
    if top := top_of(state, column):
        if CARDS[top].rank == base_rank(state) and not rules.build_on_base:
            return f"{CARDS[card]} can't go on {CARDS[top]}: nothing goes on the base rank."
        return f"{CARDS[card]} can't go on {CARDS[top]}: {_building(rules)}."
    if rules.space == "none":
        return f"{CARDS[card]} can't go in a space: spaces stay empty in this game."
    if rules.space == "king":
        return f"{CARDS[card]} can't go in a space: only {rank_name(rules.ranks)} can."
    return f"{CARDS[card]} can't go in a space: while the reserve lasts, only its top card can."


def _other_count(state: bytes, source: int, target: int) -> str:
    for move in legal_codes(state):
        if (engine.source_of(move), engine.target_of(move)) == (source, target):
            count = engine.count_of(move)
            card = CARDS[engine.moved_card(state, source, count)]
            if count == 1:
                return f" {card} can go there by itself."
            return f" The run of {count} from {card} can go there."
    return ""
