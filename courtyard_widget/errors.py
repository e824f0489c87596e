"""The errors that bad input raises."""

import reprlib


class CourtyardError(ValueError):
    """Bad input of any kind. Nothing has changed."""

    line: int | None = None
    """For a mistake in a text of several lines, where it is, from 1."""
    column: int | None = None
    """And where in that line, from 1."""


class IllegalMove(CourtyardError):
    """A move that the rules forbid in this position."""


class InvalidMove(CourtyardError):
    """Text that cannot be read as a move."""


class AmbiguousMove(CourtyardError):
    """Move text that could lead to two different positions."""


class InvalidCard(CourtyardError):
    """Text that cannot be read as a card."""


class InvalidRules(CourtyardError):
    """An unknown game, or rules that cannot work."""


class InvalidDeal(CourtyardError):
    """Something that is not a deal number."""


class InvalidPosition(CourtyardError):
    """Piles that do not make a position of the game."""


class InvalidRecord(CourtyardError):
    """Text that cannot be read as a record or a journal, or an edit that a record cannot hold."""


class FileError(CourtyardError, OSError):
    """A file that cannot be read or written."""


def quoted(value: object) -> str:
    """Show bad input in a message, cut short however large it is."""
    if isinstance(value, int) and value.bit_length() > 256:
        return "a huge number"  # repr refuses past a few thousand digits
    if hasattr(value, "tableau"):
        return f"a {type(value).__name__}"  # its repr is a whole table
    return reprlib.repr(value)


def explained(error: BaseException) -> str:
    """An error as a line for the player. Ours speak for themselves; others need their names."""
    return str(error) if isinstance(error, CourtyardError) else f"{type(error).__name__}: {error}"
