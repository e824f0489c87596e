"""A game as the Python that replays it."""

import pprint
import textwrap

from .snapshot import Snapshot


def as_python(game: Snapshot) -> str:
    """A cell that makes the same game. That of a custom position lists its unseen cards."""
    rules, deal, start, moves = game.position.rules, game.deal.number, game.deal.start, game.moves
    if deal is None:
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
