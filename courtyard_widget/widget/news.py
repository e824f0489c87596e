"""What has happened on the table, in words."""

from .._support.wording import clock_time, counted
from ..drawing.layout import lay_out
from ..game.snapshot import Snapshot
from ..position import View
from .controls import Banner, Control
from .scene import Step


def narrate(step: Step, after: View) -> str:
    """A move and what came of it, for a screen reader."""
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


def ending(now: Snapshot) -> Banner | None:
    """The banner of a game that is won or stuck."""
    position = now.position
    again, review = Control("deal", "Deal again"), Control("review", "Review")
    if now.is_played_along:
        again = Control("set_up", "Set up another")
    if position.won:
        return Banner(*_whose_win(now), [review, again])
    if position.stuck:
        home = f"{position.cards_home} of {position.rules.pack_size} cards are home."
        back = [Control("undo", "Take it back"), Control("restart", "Start over")]
        buttons = [*back, review, again] if now.move_count else [again]
        return Banner("Stuck", f"No move gets any further. {home}", buttons)
    return None


def _whose_win(now: Snapshot) -> tuple[str, str]:
    authors = {ply.author for ply in now.made()}
    story = f"{now.title}, in {counted(now.move_count, 'move')}"
    if "other" in authors:
        return "Won", f"{story}. It was opened from a record, so it does not score."
    if "bot" in authors:
        title = "Won by a bot" if len(authors) == 1 else "Won with help"
        return title, f"{story}. It is not your win."
    helps = [counted(n, what[:-1]) for what, n in now.tally._asdict().items() if n]
    helped = f", with {', '.join(helps)}" if helps else ""
    return "You won", f"{story} and {clock_time(now.seconds)}{helped}."
