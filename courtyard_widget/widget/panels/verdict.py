"""Can it still be won?"""

from ..._support.scheduler import Work
from ...coach.verdicts import Assessment, Verdicts
from ...coach.watching import Watcher
from ...coach.words import when
from ...errors import CourtyardError
from ...game import Game
from ...moves import Move
from ...position import Position
from ...position.partial import PartialPosition
from ..controls import Banner, Control, Place
from ..stage import command
from .panel import FIRST_TIME, Host, Panel, close_button

NODES = 4_000_000
SHOWING_DELAY = 0.45
PEEKS = "The solver looks at unseen cards."


class Demonstration(Watcher):
    """The solver plays its winning line, and finds another if the player has left it."""

    _EXCUSE = "finds no win from here."

    def __init__(self, game: Game, verdicts: Verdicts) -> None:
        self._verdicts = verdicts
        self._line: dict[Position, Move] = {}
        super().__init__(game, lambda view: None, SHOWING_DELAY, "The solver")

    def _choice(self, position: Position) -> Work[str | None]:
        if position not in self._line:
            later, self._line = position, {}
            for move in (yield from self._verdicts.solve(position, NODES)).line:
                self._line[later] = move
                later = later.after(move)
        return self._line.get(position)


def _with_unknown_cards(position: Position, assessment: Assessment | None) -> tuple[str, str]:
    cards = f"the {len(position.view().unseen)} unknown cards"
    if assessment is None:
        return "Thinking…", ""
    if assessment.verdict == "unknown":
        return "No verdict yet", f"It may depend on how {cards} lie."
    if assessment.verdict == "winnable":
        return "It can be won", f"However {cards} lie, though perhaps not by the same moves."
    return "It cannot be won", f"However {cards} lie."


class VerdictPanel(Panel):
    """Every change to the game wipes what it found, so none is shown for another position."""

    name = "verdict"

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self._verdicts = host.verdicts
        self._asked = self._stays_on = self._has_answered = False
        self._assessment: Assessment | None = None
        self._way_back: int | None = None

    def controls(self) -> list[Control]:
        note = "Asks the solver, which sees every card."
        return [Control("verdict", "Can it still be won?", key="c", place=Place.COACH, note=note)]

    def strip(self) -> Banner | None:
        if not self._asked:
            return None
        assessment, buttons = self._assessment, []
        if self._failure:
            title, text = "No verdict", self._failure
        elif isinstance(position := self._host.now.position, PartialPosition):
            title, text = _with_unknown_cards(position, assessment)
        elif assessment is None:
            title, text = "Thinking…", PEEKS if self._has_answered else FIRST_TIME
        elif assessment.verdict == "winnable":
            title, text = "It can be won" if assessment.line else "Won", PEEKS
            buttons = [Control("show_me", "Show me")] if assessment.line else []
        else:
            proved = assessment.verdict == "unwinnable"
            title = "It cannot be won" if proved else "No win found, but no proof either"
            text = PEEKS
            if self._way_back is not None:
                text = f"It could be won {when(self._way_back)}. {PEEKS}"
                buttons = [Control("take_me_back", "Take me back")]
            elif not self._task and self._game.move_count:
                text = f"No earlier position was found winnable. {PEEKS}"
        stay = Control("keep_verdict", "Keep on", "toggle", self._stays_on)
        return Banner(title, text, [*buttons, stay, close_button("close_verdict")])

    def follow(self, *, new_deal: bool) -> None:
        self.close()
        if self._stays_on:
            self._ask()

    def after_move(self) -> None:
        """A game that is played with the verdict kept on has had at least one."""
        if self._stays_on and not self._game.snapshot.tally.verdicts:
            self._game.count_help("verdict")

    def close(self) -> None:
        super().close()
        self._asked, self._assessment, self._way_back = False, None, None

    @command("verdict", changes_game=False)
    def _ask_afresh(self) -> None:
        self._host.pause_bot()
        self._game.count_help("verdict")
        self._ask()

    def _ask(self) -> None:
        position = self._host.now.position
        self._asked = True
        if assessment := self._verdicts.known(position):
            self._found(assessment)
        else:
            self._in_background(self._verdicts.solve(position, NODES), self._found)

    def _found(self, assessment: Assessment) -> None:
        self._assessment, self._has_answered = assessment, True
        is_whole = not isinstance(self._host.now.position, PartialPosition)
        if assessment.verdict != "winnable" and is_whole:
            earlier = self._host.now.positions[:-1]
            self._in_background(self._verdicts.last_winnable(earlier), self._found_way_back)

    def _found_way_back(self, move_count: int | None) -> None:
        self._way_back = move_count

    @command("keep_verdict", changes_game=False)
    def _keep_on(self, value: bool) -> None:
        self._stays_on = value
        if value and not self._asked:
            self._ask_afresh()

    @command("close_verdict", changes_game=False)
    def _dismiss(self) -> None:
        self._stays_on = False
        self.close()

    @command("show_me")
    def _show_line(self) -> None:
        if not (self._assessment and self._assessment.line):
            raise CourtyardError("No winning line is known from here.")
        Demonstration(self._game, self._verdicts).resume()

    @command("take_me_back")
    def _go_back(self) -> None:
        if self._way_back is None:
            raise CourtyardError("No earlier position is known to be winnable.")
        self._game.go_to(self._way_back)
        self._host.catch_up()
        self._ask()
