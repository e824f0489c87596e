"""`Stage`: what a board shows, and what its controls do. It knows nothing of Jupyter."""

import contextlib
import functools
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import asdict
from typing import Any, TypeVar

from .._support.scheduler import Serial
from ..bots import RULES_OF_THUMB, TICKET, has_rules_of_thumb
from ..cards import RANKS
from ..drawing.marks import NO_MARKS, Marks
from ..drawing.picture import draw, still_png
from ..errors import CourtyardError, IllegalMove
from ..moves import Move
from ..position import View
from ..rules import Rules
from .controls import Banner, Control, Dialog, Picker, Place
from .scene import Step, best_run, scene

Method = TypeVar("Method", bound=Callable[..., object])

FOR_THE_PAGE = "pile_names", "tap_to_pick", "sound", "felt", "card_back", "interactive"
STALE = "The game changed before that arrived, so it was not played."


def command(name: str, *, changes_game: bool = True) -> Callable[[Method], Method]:
    """Mark a method as the one that the `Control` with this command runs.

    It is given the control's value, if there is one, and may return a `Dialog` to open. Unless
    `changes_game` is false, it is refused when the game has moved on since the player saw it.
    """

    def mark(method: Method) -> Method:
        vars(method).update(command=name, changes_game=changes_game)
        return method

    return mark


def rules_sheet(rules: Rules, *buttons: Control) -> Dialog:
    """Describe some rules, with a way on to the rules of thumb where those hold."""
    advice = [Control("advice", "How to win")] if has_rules_of_thumb(rules) else []
    return Dialog(f"How to play {rules.title}", rules.describe(), controls=[*advice, *buttons])


def _in_order(control: Control) -> tuple[int, bool]:
    """Sort by place, with each group's commands before its settings."""
    is_setting = control.place != Place.TOOLBAR and control.kind != "button"
    return list(Place).index(control.place), is_setting


def _with_piles_in_words(refusal: str) -> str:
    """Write "column 3" for "t3", as a player at the table has no use for notation."""
    kinds = {"t": "column", "f": "foundation", "c": "cell"}
    return re.sub(r"(?<= )([tfc])(\d+)\b(?!-)", lambda name: f"{kinds[name[1]]} {name[2]}", refusal)


class Stage:
    """Describes a board for the page, and carries out its commands.

    A subclass provides `view`, `revision`, `play` and `still`, and overrides what it likes.

    Commands, `catch_up` and `describe` all run through `turns`, so a stage needs no lock.
    """

    refresh: Callable[[], None]
    """Bring the page up to date, now or within a frame. Cheap enough to call in a loop."""

    def __init__(self, settings: Any) -> None:
        self.settings = settings
        """The board. Each of its traits that is tagged with a `label` is a switch in the menu."""
        self.turns = Serial()
        self.commanders: list[object] = [self]
        self.stand_in: Stage | None = None
        """Another stage that is shown in this one's place for a while."""
        self.way_out: list[Control] = []
        """The buttons that a stand-in is given, to end that."""
        self._marks: tuple[View | None, Marks] = None, NO_MARKS

    def view(self) -> View:
        raise NotImplementedError

    @property
    def revision(self) -> int:
        """A number that rises whenever the position may have changed."""
        raise NotImplementedError

    def play(self, move: str) -> None:
        """Act on a move that the player has tried, or raise `IllegalMove`."""
        raise NotImplementedError

    def still(self, css_class: str) -> str:
        """Write the HTML that stands in for the board where there is no kernel."""
        raise NotImplementedError

    def printed(self) -> list[dict[str, object]]:
        """Give what an export to PDF shows: the still picture's data, then any more outputs."""
        png = still_png(draw(self.view(), self.marks, self.settings.four_colours))
        return [{"image/png": png} if png else {}]

    def open(self) -> None:
        """Begin to follow what is shown."""

    def close(self) -> None:
        """Stop following it, and give up any work."""

    def appear(self) -> None:
        """Hear that a cell shows the board."""

    def vanish(self) -> None:
        """Hear that the one cell that showed the board is being run again."""

    def catch_up(self) -> None:
        """Take in whatever has changed since the last turn."""

    @contextlib.contextmanager
    def acting(self, *, changes_game: bool) -> Iterator[None]:
        """Surround each command."""
        self.catch_up()
        yield

    def toolbar(self) -> Sequence[Control]:
        """List the controls of the toolbar and its menus. Every board ends with these."""
        settings = [
            Control(
                name,
                trait.metadata["label"],
                "swatches" if "swatches" in trait.metadata else "toggle",
                trait.get(self.settings),
                trait.metadata.get("swatches", ()),
                place=trait.metadata["place"],
                note=trait.help,
            )
            for name, trait in self.settings.traits(label=bool).items()
        ]
        settings.sort(key=lambda control: control.kind == "swatches")
        keys = Control("keys", "Keyboard help", key="?", place=Place.PLAY)
        return [*self.way_out, *settings, keys]

    def facts(self) -> dict[str, str]:
        """Give the figures for the status line, by label."""
        view = self.view()
        rules, facts = view.rules, {}
        if rules.foundation_start == "card":
            facts["Base"] = RANKS[view.base - 1]
        if rules.stock_size:
            facts["Pass"] = f"{view.pass_number}" + (f" of {rules.passes}" if rules.passes else "")
        return facts

    def banner(self) -> Banner | None:
        """Give news to put on the felt."""
        return None

    def picker(self) -> Picker | None:
        """Ask for a card that must be named before any move."""
        return None

    def runs(self) -> Sequence[Move]:
        """List the runs that `play` will carry through spaces, where cards move singly."""
        return ()

    def last_step(self) -> Step | None:
        """Give the move that has just been made, if that is how this position came about."""
        return None

    def announcement(self) -> str:
        """Give what a screen reader says when the revision changes."""
        return ""

    @property
    def marks(self) -> Marks:
        view, marks = self._marks
        return marks if view == self.view() else NO_MARKS

    def point(self, view: View, marks: Marks) -> None:
        self._marks = view, marks
        self.refresh()

    def describe(self) -> dict[str, Any]:
        """Give the state for the page, as `js/src/wire.ts` declares it."""
        banner, picker, settings = self.banner(), self.picker(), self.settings
        cards = scene(self.view(), self.marks, self.last_step(), settings.four_colours, self.runs())
        return {
            "revision": self.revision,
            "scene": cards | {"moves": []} if picker else cards,
            "picker": picker and asdict(picker),
            "toolbar": [vars(control) for control in sorted(self.toolbar(), key=_in_order)],
            "shows_toolbar": settings.toolbar and settings.interactive,
            "banner": banner and asdict(banner),
            "facts": self.facts(),
            "announcement": self.announcement(),
            **{name: getattr(settings, name) for name in FOR_THE_PAGE},
        }

    def method_for(self, name: str) -> Any:
        """Find the method that answers a command."""
        if name in self.settings.traits(label=bool):
            return command(name, changes_game=False)(lambda to: setattr(self.settings, name, to))
        methods = {
            member.command: getattr(owner, method)
            for owner in self.commanders
            for kind in reversed(type(owner).__mro__)
            for method, member in vars(kind).items()
            if hasattr(member, "changes_game")
        }
        name, _, argument = name.partition(":")
        if name not in methods:  # it was meant for a stand-in that has gone, or one that has come
            raise CourtyardError(STALE)
        method = methods[name]
        if argument:
            return command(name, changes_game=method.changes_game)(
                functools.partial(method, argument)
            )
        return method

    @command("ping", changes_game=False)
    def _ping(self) -> None:
        """Do nothing. The page only wants to know that the kernel answers."""

    @command("rules", changes_game=False)
    def _show_rules(self) -> Dialog:
        return rules_sheet(self.view().rules)

    @command("advice", changes_game=False)
    def _show_advice(self) -> Dialog:
        advice = {"Tickets": TICKET} | {rule.name: rule.text for rule in RULES_OF_THUMB}
        title = f"How to win {self.view().rules.title}"
        return Dialog(title, advice, controls=[Control("rules", "How to play")])

    @command("move")
    def attempt_move(self, attempt: dict[str, Any]) -> None:
        view = self.view()
        source, count, target = attempt["source"], attempt["count"], attempt["target"]
        if source == "s" and not target:
            self.play("draw" if view.stock or not view.waste else "redeal")
            return
        # A quick second click can aim at a card that the first one's fill has since moved.
        if attempt["card"] and view.pile(source)[-count:][:1] != (attempt["card"],):
            raise CourtyardError(STALE)
        if target:
            move = f"{source}-{target}x{count}"
        else:
            move = best_run(view, self.runs(), source, count) or f"{source}x{count}"
        try:
            self.play(move)
        except IllegalMove as refusal:
            raise IllegalMove(_with_piles_in_words(str(refusal))) from None
