"""What the browser is told. It is all made from a `View`, so no unseen card can be in it."""

from collections.abc import Sequence
from typing import Any

from ..cards import RANK_NAMES, RANKS, SUIT_NAMES, SUITS
from ..drawing import art
from ..drawing.layout import COMPACT, LOW, Layout, lay_out
from ..drawing.marks import NO_MARKS, Marks
from ..moves import PILE_NUMBERS, Move, move_from_code
from ..position import View, notation

ART = {
    "pips": art.PIPS,
    "faces": art.FACES,
    "slots": art.SLOTS,
    "fanned": art.FANNED,
    "backs": {name: art.svg(art.CARD_WIDTH, art.CARD_HEIGHT, b) for name, b in art.BACKS.items()},
    "felts": art.FELTS,
    "words": dict(zip((*RANKS, *SUITS), RANK_NAMES + SUIT_NAMES, strict=True)),
}

Step = tuple[View, Move]
"""A move, and the view that it was made from."""


def scene(
    view: View,
    marks: Marks = NO_MARKS,
    step: Step | None = None,
    four_colours: bool = False,
    runs: Sequence[Move] = (),
) -> dict[str, Any]:
    """Describe the cards, their places and their legal moves, as JSON.

    `step` is how play got here. The `runs` can be dragged too, though their cards move singly.
    """
    layout = lay_out(view)
    return {
        **_shape(view, layout, marks),
        "compact": _other_shape(view, lay_out(view, COMPACT), marks),
        "low": _other_shape(view, lay_out(view, LOW), marks),
        "piles": [vars(pile) | {"slot": vars(pile.slot)} for pile in layout.piles.values()],
        "moves": [
            {
                "source": move.source,
                "count": move.count,
                "target": view.destination(move),
                "best": move == view.best_move(move.source, move.count),
            }
            for move in view.legal_moves
            if move != "redeal"  # it is a tap on the stock, not a card to carry there
        ]
        + [
            {
                "source": run.source,
                "count": run.count,
                "target": run.target,
                "best": run == best_run(view, runs, run.source, run.count),
            }
            for run in runs
        ],
        "inks": art.inks(view.rules, four_colours),
        "filled": step[1].source if step and step[0].fill_source(step[1]) else None,
        "won": view.won,
        "caption": marks.caption,
    }


def best_run(view: View, runs: Sequence[Move], source: str, count: int) -> Move | None:
    """Choose which of the runs a tap on the top cards of a pile plays, if any."""
    lift = PILE_NUMBERS[source], count
    code = notation.best_place(view.state, [run.code for run in runs], lift)
    return move_from_code(code) if code else None


def _shape(view: View, layout: Layout, marks: Marks) -> dict[str, Any]:
    return {
        "width": layout.width,
        "height": layout.height,
        "least_height": layout.least_height,
        "marks": marks.svg(view, layout),
    }


def _other_shape(view: View, layout: Layout, marks: Marks) -> dict[str, Any]:
    """Give enough for the page to rearrange the piles: where each lies, and how it is spread."""
    places = [(pile.x, pile.y, pile.step, pile.face_down_step) for pile in layout.piles.values()]
    return _shape(view, layout, marks) | {"places": places}
