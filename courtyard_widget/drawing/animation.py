"""A game as an animated GIF."""

import base64
from collections.abc import Sequence

from .._support import files
from ..errors import CourtyardError, quoted
from ..moves import Move
from ..position import View
from .marks import Marks
from .picture import (
    PIXELS_PER_UNIT,
    checked_suffix,
    checked_width,
    draw,
    require_rasteriser,
    still_png,
)

MAX_PIXELS = 1_000_000_000
"""The most pixels in all the frames together. They are held in memory, at a byte each."""
_LAST_FRAME_SECONDS = 3


class Animation:
    """A frame for each position, with an arrow for the next move. It plays in a notebook."""

    def __init__(
        self,
        views: Sequence[View],
        moves: Sequence[Move],
        delay: float,
        width: int | None,
        four_colours: bool,
    ) -> None:
        if isinstance(delay, bool) or not (isinstance(delay, int | float) and 0.02 <= delay <= 60):
            raise CourtyardError(f"delay must be from 0.02 to 60 seconds, not {quoted(delay)}.")
        self._views, self._moves, self._four_colours = views, moves, four_colours
        self._delay, self._width = delay, checked_width(width)

    def save(self, path: files.FilePath) -> None:
        """Write a `.gif` file."""
        checked_suffix(path, "An animation", ".gif")
        files.write_atomically(path, self.gif())

    def gif(self) -> bytes:
        """Give a GIF file, which starts again after a pause."""
        require_rasteriser()
        from . import raster

        first = draw(self._views[0])
        width = self._width or round(first.width * PIXELS_PER_UNIT)
        if len(self._views) * width**2 * first.height / first.width > MAX_PIXELS:
            raise CourtyardError(
                f"{len(self._moves):,} moves are too many for a GIF {width} pixels wide. "
                "Give a smaller width."
            )
        arrows = [() if move.turns_stock else (move,) for move in self._moves]
        drawings = [
            draw(view, Marks(arrows=arrow), self._four_colours)
            for view, arrow in zip(self._views, [*arrows, ()], strict=True)
        ]
        seconds = [self._delay] * len(arrows) + [max(self._delay, _LAST_FRAME_SECONDS)]
        return raster.gif(drawings, width, (10 * round(100 * each) for each in seconds))

    def _repr_html_(self) -> str:
        source = "data:image/gif;base64," + base64.b64encode(self.gif()).decode()
        return f'<img src="{source}" alt="{len(self._moves)} moves" style="max-width:100%">'

    def _repr_png_(self) -> str | None:
        """Give the first position, which stands for the animation on paper."""
        return still_png(draw(self._views[0], four_colours=self._four_colours))

    def __repr__(self) -> str:
        return f"<Animation: {self._views[0].rules.title}, {len(self._moves)} moves>"
