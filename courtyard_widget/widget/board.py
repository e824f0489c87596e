"""`Board`: the widget, which joins a stage to the page that shows it."""

import importlib.util
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

import traitlets

from ..drawing import art
from ..drawing.marks import Marks
from ..position import View
from .controls import Place, switch
from .stage import Stage
from .transport import Transport

# The site's play page leaves Jupyter's libraries out, as they would double its time to start.
if TYPE_CHECKING or importlib.util.find_spec("anywidget"):
    from .in_notebook import Widget
else:
    from .site.on_page import Widget


class Swatch(traitlets.CaselessStrEnum[str]):
    """A setting that is one of a few named colours, and at first the first."""

    def __init__(self, colours: dict[str, str]) -> None:
        super().__init__(list(colours), next(iter(colours)))
        self.tag(swatches=list(colours.items()), place=Place.LOOKS, sync=True)


class Board(Widget):
    """The felt, with a toolbar. `Table` and `Lesson` each give it a stage."""

    _is_open = False  # `comm` cannot tell: marimo sets it before `open` is called

    four_colours = switch("Four-colour suits", "Gives each suit its own colour.", Place.LOOKS)
    """Whether each suit has a colour of its own."""
    pile_names = switch("Pile names", "Labels the piles t1, t2, w and so on.", Place.SHOW)
    """Whether each pile shows the name that moves use for it."""
    tap_to_pick = switch("Tap to pick up", "Tap a card, and then where it goes.", Place.OPTIONS)
    """Whether a tap picks cards up for a second tap to place, instead of playing the best move."""
    sound = switch("Sound", "Marks each move with a soft sound.", Place.OPTIONS)
    """Whether moves, refusals and wins make quiet sounds."""
    felt = Swatch({name: top for name, (top, _) in art.FELTS.items()}).tag(label="Felt")
    """The colour of the felt: "green", "blue", "wine" or "slate"."""
    card_back = Swatch(art.BACK_COLOURS).tag(label="Card back")
    """The back of the cards: "navy", "crimson", "teal" or "black"."""
    toolbar = traitlets.Bool(True).tag(sync=True)
    """Whether the toolbar is shown. Without it, the cards and the keys still play."""
    interactive = traitlets.Bool(True).tag(sync=True)
    """Whether clicks and keys do anything. If not, it only displays what cells do."""

    def __init__(self, stage: Stage, **traits: Any) -> None:
        transport = Transport(stage, self._show, self._reply)
        stage.refresh = transport.frames.request
        # The first state goes out with the widget itself, which needs its settings before that.
        settings = [*self.trait_names(label=bool), "toolbar", "interactive"]
        for name in traits.keys() & settings:
            setattr(self, name, traits.pop(name))

        def join_page() -> None:
            stage.open()
            super(Board, self).__init__(stage, transport, **traits)

        stage.turns.run(join_page)
        self.observe(lambda _: stage.refresh(), settings)

    @property
    def stage(self) -> Stage:
        # For the package's own use, so it has no docstring: a table can show a lesson's stage.
        return self._stage

    def point(
        self,
        highlights: str | Iterable[str] = (),
        arrows: str | Iterable[str] = (),
        caption: str = "",
    ) -> None:
        """Highlight piles or cards, draw legal moves as arrows, and show a caption.

        The marks belong to the current position and show only in it. `point()` clears them.
        """
        view = self._view()
        self._stage.point(view, Marks.read(view, highlights, arrows, caption))

    def open(self) -> None:
        # Making a board does this, and so does displaying one that was closed.
        if self._is_open:
            return
        self._is_open = True
        if self._was_closed:
            self._stage.turns.run(self._stage.open, self._transport.frames.run)
        super().open()

    def close(self) -> None:
        """Remove the widget from the page. Its still picture stays."""
        if not self._is_open:
            return
        self._is_open = False
        self._stage.turns.run(self._stage.close)
        self._transport.frames.flush()
        super().close()

    def _view(self) -> View:
        """Give the view as it is now, which the stage may not yet have caught up with."""
        raise NotImplementedError
