"""The unseen cards of a typed view: how many lie in each pile, and a card to stand for each."""

import itertools
from collections import Counter
from typing import Any

from .._support.wording import counted
from ..engine.state import Place
from ..errors import InvalidPosition
from ..moves import PILE_NUMBERS
from ..rules import Rules
from . import dict_form
from .rows import UNSEEN, Row


def make_up(
    piles: dict[str, Any], rows: dict[str, Row], rules: Rules, *, may_lack_names: bool
) -> list[Place]:
    """Complete a position's dict form with the cards that it does not name, and say where.

    With `may_lack_names`, cards may have turned up and not been named, as after `View.after`.
    """
    columns = {f"t{number}": column for number, column in enumerate(piles["tableau"], 1)}
    by_label = columns | {label: piles[label] for label in ("reserve", "waste", "stock")}
    cells = Counter(itertools.chain(*by_label.values(), *piles["foundations"]))
    cells.update(filter(None, piles.get("cells", ())))
    marked = cells.pop(UNSEEN, 0)
    if extra := cells - dict_form.pack_of(rules):
        raise InvalidPosition(f"Duplicate or extra: {', '.join(sorted(extra))}.")
    rest = dict_form.pack_of(rules) - cells
    if rules.foundation_start == "aces" and "foundations" not in rows:
        for foundation, card in zip(piles["foundations"], dict_form.base_cards(rules), strict=True):
            if rest[card]:
                foundation.append(card)
                rest[card] -= 1

    is_stock_empty = "stock" in rows and rows["stock"].cells and not piles["stock"]
    has_talon = piles["waste"] or not is_stock_empty
    fillers = {"none": [], "reserve": piles["reserve"], "waste": has_talon}
    for label, column in columns.items():
        if not column and fillers[rules.fill] and rest.total():
            raise InvalidPosition(f"{label} can't be empty: a space fills at once. Name its card.")

    room = _room_for_uncounted(by_label, rows, rules)
    for label, count in _shared_out(rest.total() - marked, room).items():
        by_label[label][:0] = [UNSEEN] * count
    if rest.total():
        _check_places(piles, by_label, rows, may_lack_names=may_lack_names)

    made_up = rest.elements()
    for index, column in enumerate(piles["tableau"]):
        piles["face_down"][index] = _face_down(column, piles["face_down"][index])
    places = []
    for label, pile in by_label.items():
        number = PILE_NUMBERS[label if label in columns else label[0]]
        places += [(number, depth) for depth, cell in enumerate(pile) if cell == UNSEEN]
        pile[:] = [next(made_up) if cell == UNSEEN else cell for cell in pile]
    return places


def _room_for_uncounted(
    piles: dict[str, list[str]], rows: dict[str, Row], rules: Rules
) -> dict[str, int]:
    """The most cards that can lie unseen in each pile whose row says nothing of them."""
    dealt = {"reserve": 0 if rules.open_reserve else rules.reserve - 1}
    dealt |= {f"t{n}": count for n, count in enumerate(rules.face_down_counts, 1)}
    room = {
        label: most
        for label, most in dealt.items()
        if piles[label] and UNSEEN not in piles[label] and not rows[label].has_brackets
    }
    if len(piles["reserve"]) > 1:
        room.pop("reserve", None)
    if "stock" not in rows or not rows["stock"].cells:
        room["stock"] = rules.stock_size - len(piles["waste"])
    return {label: most for label, most in room.items() if most > 0}


def _shared_out(count: int, room: dict[str, int]) -> dict[str, int]:
    """Where the cards that no row counts must lie, if there is only one way."""
    if not count:
        return {}
    if count == sum(room.values()):
        return room
    if 0 < count < sum(room.values()):
        if len(room) == 1:
            return dict.fromkeys(room, count)
        raise InvalidPosition(
            f"{count} cards could lie unseen in any of {', '.join(room)}. "
            "Give the counts, as in (12 unseen)."
        )
    off = count - sum(room.values()) if count > 0 else -count
    raise InvalidPosition(
        f"Seen and unseen, this is {counted(off, 'card')} "
        f"{'short of' if count > 0 else 'more than'} a whole pack. Check each pile's count."
    )


def _check_places(
    piles: dict[str, Any],
    by_label: dict[str, list[str]],
    rows: dict[str, Row],
    *,
    may_lack_names: bool,
) -> None:
    """Refuse an unseen top card, unless it may lack a name and is where play would put it.

    A player who joins a game part-way may not know the rest of the waste, or a stock that has been
    turned over, so those may have unseen cards anywhere.
    """
    for label, pile in by_label.items():
        if UNSEEN not in pile:
            continue
        if label == "stock":
            piles.setdefault("pass", 1)
        elif label == "waste":
            if pile[-1] == UNSEEN and not may_lack_names:
                raise InvalidPosition("The last card of the waste is its top: name it.")
        elif pile[-1] == UNSEEN:
            covers_none = set(pile[rows[label].face_down :]) <= {UNSEEN}
            if not (may_lack_names and covers_none):
                raise InvalidPosition(f"The last card of {label} is its top, which shows: name it.")


def _face_down(column: list[str], in_brackets: int) -> int:
    """Whatever lies under an unseen card is face down too. The top card never is."""
    return max([in_brackets, *(n for n, cell in enumerate(column[:-1], 1) if cell == UNSEEN)])
