"""`Table`: the board that plays a `Game`."""

from collections.abc import Sequence
from typing import Any

from ..cards import RANKS
from ..errors import CourtyardError, quoted
from ..game import Game
from ..moves import Move
from ..position import View
from ..rules import GAMES, Rules
from .board import Board
from .controls import GAP, Banner, Control, Dialog
from .inbox import command
from .scene import Step, narrate

UNDO_ICON = "M9 14L4 9l5-5M4 9h10.5a5.5 5.5 0 0 1 0 11H11"
REDO_ICON = "M15 14l5-5-5-5M20 9H9.5a5.5 5.5 0 0 0 0 11H13"
RESTART_ICON = "M6 5v14M19 5.5v13L9.5 12z"
HOUSE_RULES = "house"


class Table(Board):
    """The live table of a game, as a widget for any ipywidgets layout.

    Evaluating a `Game` shows one. Keyword arguments set `four_colours`, `pile_names`, `tap_to_pick`
    and the usual `layout`.
    """

    def __init__(self, game: Game, **traits: Any) -> None:
        if not isinstance(game, Game):
            raise CourtyardError(f"A Table shows a Game, such as cw.Game(), not {quoted(game)}.")
        self._game = game
        self._house_rules: Rules | None = None
        with game.lock:
            self._was = self._now = (game.start, game.move_count)
            super().__init__(game.lock, **traits)
            game.observe(self._follow, "revision")

    @property
    def game(self) -> Game:
        """The game on this table."""
        return self._game

    @property
    def revision(self) -> int:
        return self._game.revision

    def view(self) -> View:
        return self._game.view()

    def play(self, move: Move) -> None:
        self._game.play(move)

    def toolbar(self) -> Sequence[Control]:
        game = self._game
        return [
            self._game_chooser(),
            Control("deal", "Deal", "field", str(game.deal or "")),
            Control("deal", "New deal"),
            GAP,
            Control("undo", "Undo", icon=UNDO_ICON, key="z", enabled=game.can_undo),
            Control("redo", "Redo", icon=REDO_ICON, key="y", enabled=game.can_redo),
            Control("restart", "Restart", icon=RESTART_ICON, enabled=game.can_undo),
            Control("rules", "Rules"),
            Control("record", "Copy or paste the game", in_menu=True),
            *super().toolbar(),
        ]

    def facts(self) -> dict[str, str]:
        game = self._game
        position, passes = game.position, game.rules.passes
        facts = {}
        if game.rules.foundation_start == "card":
            facts["Base"] = RANKS[position.base - 1]
        facts["Pass"] = f"{position.pass_number}" + (f" of {passes}" if passes else "")
        facts["Moves"] = str(game.move_count)
        if game.journal:
            played, won, streak = game.journal.stats(game.rules)
            facts |= {"Played": str(played), "Won": str(won), "Streak": str(streak)}
        return facts

    def banner(self) -> Banner | None:
        game = self._game
        again = Control("deal", "Deal again")
        if game.status == "won":
            deal = f", deal {game.deal}," if game.deal else ""
            moves = "1 move" if game.move_count == 1 else f"{game.move_count} moves"
            return Banner("You won", f"{game.rules.title}{deal} in {moves}.", [again])
        if game.status == "stuck":
            home = f"{game.position.cards_home} of {game.rules.pack_size} cards are home."
            back = [Control("undo", "Take it back"), Control("restart", "Try again")]
            buttons = [*back, again] if game.can_undo else [again]
            return Banner("Stuck", f"No move gets any further. {home}", buttons)
        return None

    def last_step(self) -> Step | None:
        game = self._game
        if self._was != (game.start, game.move_count - 1):
            return None
        return game.positions[-2].view(), game.moves[-1]

    def announcement(self) -> str:
        game = self._game
        if step := self.last_step():
            words = narrate(step, self.view())
        elif game.move_count:
            words = f"Now at move {game.move_count}."
        else:
            words = f"The start of {game.rules.title}" + (
                f", deal {game.deal}." if game.deal else "."
            )
        banner = self.banner()
        return f"{words} {banner.title}. {banner.text}" if banner else words

    def record_text(self) -> str:
        """The record of a custom position lists unseen cards, so then only the moves are kept."""
        game = self._game
        if game.deal is None and game.view().unseen:
            return " ".join(game.moves)
        return str(game.record)

    def close(self) -> None:
        """Stop following the game, and remove the widget from the page."""
        if self.comm is not None:
            self._game.unobserve(self._follow, "revision")
        super().close()

    def __repr__(self) -> str:
        return f"<Table: {self._game.rules.title}>"

    def _follow(self, _change: object) -> None:
        self._was, self._now = self._now, (self._game.start, self._game.move_count)
        self.refresh()

    def _game_chooser(self) -> Control:
        """House rules stay on the list after the player has looked at another game."""
        rules = self._game.rules
        if rules.changes:
            self._house_rules = rules
        options = [(name, game.title) for name, game in GAMES.items()]
        if self._house_rules:
            options.append((HOUSE_RULES, f"{self._house_rules.title} (house rules)"))
        chosen = HOUSE_RULES if rules.changes else rules.name
        return Control("game", "Game", "select", chosen, options)

    @command("game")
    def _choose_game(self, name: str) -> None:
        self._game.new_deal(rules=self._house_rules if name == HOUSE_RULES else name)

    @command("deal")
    def _deal(self, number: str | None = None) -> None:
        self._game.new_deal(number)

    @command("undo")
    def _undo(self) -> None:
        self._game.undo()

    @command("redo")
    def _redo(self) -> None:
        self._game.redo()

    @command("restart")
    def _restart(self) -> None:
        self._game.restart()

    @command("record", changes_game=False)
    def _show_record(self) -> Dialog:
        advice = {
            "Copy": "this text to keep or share the game.",
            "Paste": "another record over it, and open that.",
        }
        return Dialog("Game record", advice, str(self._game.record), Control("open", "Open"))

    @command("open")
    def _open(self, text: str) -> None:
        self._game.open(text)
