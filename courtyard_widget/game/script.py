"""A game as the Python that replays it."""

import pprint
import textwrap

from ..position.partial import from_view, named_from
from .snapshot import Snapshot


def as_python(game: Snapshot) -> str:
    """Write a cell that makes the same game. For a custom position, it lists the unseen cards."""
    rules, deal, start = game.position.rules, game.deal.number, game.deal.start
    moves = [ply.text for ply in game.made()]
    if game.is_played_along:
        start = from_view(start.view())
        moves = list(named_from(game.start, start, game.moves))
        rows = f"{start.view()}\n".splitlines(keepends=True)
        arguments = "cw.View.parse(\n" + "".join(f"    {row!r}\n" for row in rows) + ")"
    elif deal is None:
        piles = pprint.pformat(start.to_dict(), width=88, compact=True, sort_dicts=False)
        arguments = f"cw.Position.from_dict(\n{textwrap.indent(piles, '    ')}\n)"
    else:
        arguments = (f"cw.{rules!r}" if rules.changes else f'"{rules.name}"') + f", deal={deal}"
    lines = ["import courtyard_widget as cw", "", f"game = cw.Game({arguments})"]
    if moves:
        listed = " ".join(f'"{move}",' for move in moves)
        indent = " " * 4
        rows = textwrap.wrap(
            listed, 80, initial_indent=indent, subsequent_indent=indent, break_on_hyphens=False
        )
        lines += ["game.play(", *rows, ")"]
    return "\n".join([*lines, "game", ""])
