"""The errors that bad input raises, and the check of a number that a user gives."""

import operator
import reprlib
from typing import Any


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
    """Word an error for the player. Ours speak for themselves, and others need their names."""
    return str(error) if isinstance(error, CourtyardError) else f"{type(error).__name__}: {error}"


def as_int(value: Any) -> int | None:
    """Turn an integer of any type, such as numpy's, into an `int`. `True` and `2.0` give `None`."""
    try:
        return None if isinstance(value, bool) else operator.index(value)
    except TypeError:
        return None


def whole_number(
    name: str,
    value: object,
    least: int | None = None,
    most: int | None = None,
    *,
    error: type[CourtyardError] = CourtyardError,
    also: str = "",
) -> int:
    """Give a value as an `int`, if it is in range. `also` says what else would have done."""
    number = as_int(value)
    if (
        number is not None
        and (least is None or number >= least)
        and (most is None or number <= most)
    ):
        return number
    upper = "up" if most is None else f"to {most}"
    limits = "" if least is None else f" from {least} {upper}"
    raise error(f"{name} must be a whole number{limits}{also}, not {quoted(value)}.")
