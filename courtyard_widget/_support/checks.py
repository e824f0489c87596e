"""Checks on the numbers that users give."""

import operator
from typing import Any

from ..errors import CourtyardError, quoted


def as_int(value: Any) -> int | None:
    """An integer of any type, such as numpy's, as an `int`. `True` and `2.0` are not integers."""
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
    """A value as an `int`, if it is in range. `also` tells the user what else would have done."""
    number = as_int(value)
    if (
        number is None
        or (least is not None and number < least)
        or (most is not None and number > most)
    ):
        limits = (
            "" if least is None else f" from {least} " + ("up" if most is None else f"to {most}")
        )
        raise error(f"{name} must be a whole number{limits}{also}, not {quoted(value)}.")
    return number
