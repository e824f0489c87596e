"""The banner of a game that is won or stuck."""

from ..._support.wording import clock_time, counted
from ...game.snapshot import Snapshot
from ..controls import Banner, Control
from .panel import Panel


class EndingPanel(Panel):
    """Says how the game has ended, and offers what to do next."""

    name = "ending"

    def banner(self) -> Banner | None:
        now = self._host.now
        position, review = now.position, Control("review", "Review")
        if position.won:
            return Banner(*_whose_win(now), [review, self._next_game()])
        if position.stuck:
            home = f"{position.cards_home} of {position.rules.pack_size} cards are home."
            back = [Control("undo", "Take it back"), Control("restart", "Start over"), review]
            buttons = [*(back if now.move_count else ()), self._next_game()]
            return Banner("Stuck", f"No move gets any further. {home}", buttons)
        return None

    def _next_game(self) -> Control:
        now, left = self._host.now, self._game.last_game()
        if now.is_visit and left and not left.position.won:
            return Control("bring_back", "Back to my game")
        if now.is_played_along:
            return Control("set_up", "Set up another")
        return Control("deal", "Deal again")


def _whose_win(now: Snapshot) -> tuple[str, str]:
    story = f"{now.title}, in {counted(now.move_count, 'move')}"
    if now.has_move_by("other"):
        return "Won", f"{story}. It was opened from a record, so it does not score."
    if now.has_move_by("bot"):
        is_all_the_bots = all(ply.author == "bot" for ply in now.made())
        title = "Won by a bot" if is_all_the_bots else "Won with help"
        return title, f"{story}. It is not your win."
    helps = [counted(n, what[:-1]) for what, n in now.tally._asdict().items() if n]
    helped = f", with {', '.join(helps)}" if helps else ""
    return "You won", f"{story} and {clock_time(now.seconds)}{helped}."
