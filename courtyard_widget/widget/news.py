"""What has happened on the table, in words."""

from ..drawing.layout import lay_out
from ..position import View
from .scene import Step


def narrate(step: Step, after: View) -> str:
    """Put a move, and what came of it, into words for a screen reader."""
    before, move = step
    if move == "redeal":
        return f"Turned the waste over for pass {after.pass_number}."
    card = before.card(move)
    if card is None:
        return f"Drew the {top.name}." if (top := after.waste[-1]) else "Drew a card."
    piles = lay_out(after).piles
    source, target = piles[move.source], piles[before.destination(move)]
    run = f" and {move.count - 1} more" if move.count > 1 else ""
    words = f"{card.name.capitalize()}{run} to {target.title.lower()}."
    if source.cards and (top := source.cards[-1].face):
        verb = "fills with" if before.fill_source(move) else "shows"
        words += f" {source.title} {verb} the {top.name}."
    return words
