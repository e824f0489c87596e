"""House rules as one line of text: `runs=any, passes=unlimited, take_back=no`."""

import re

from .._support.source import QUOTES
from ..errors import InvalidRules, quoted
from .rules import Rules

_VALUES = {"yes": True, "true": True, "no": False, "false": False, "unlimited": None}
_CHANGE = re.compile(
    rf"([a-z][a-z_ -]{{0,30}}?)\s*[=:]\s*"
    rf"(?:\"((?:\"\"|[^\"]){{0,200}})\"|[{QUOTES}]([^{QUOTES}]*)[{QUOTES}]"
    r"|(\d+(?:[ /]+\d+)+|\d+/|\w+))[\s,;]*",
    re.IGNORECASE,
)


def write(rules: Rules) -> str:
    """Empty for one of the eight games."""
    return ", ".join(f"{field}={_spelled(field, value)}" for field, value in rules.changes.items())


def read(rules: Rules, text: str) -> Rules:
    """The rules with the changes that a text lists."""
    changes: dict[str, object] = {}
    text, offset = text.strip(), 0
    while offset < len(text):
        change = _CHANGE.match(text, offset)
        if not change:
            raise InvalidRules(
                f"Can't read {quoted(text[offset:])}. House rules look like runs=any, passes=3."
            )
        field = re.sub("[ -]+", "_", change[1].lower())
        if field in changes:
            raise InvalidRules(f"The rule {quoted(field)} is given twice.")
        value = (change[2] or "").replace('""', '"') or change[3] or change[4] or ""
        changes[field], offset = _value(field, value), change.end()
    return rules.replace(**changes)


def _spelled(field: str, value: object) -> str:
    if field == "name":
        return '"' + str(value).replace('"', '""') + '"'
    if isinstance(value, tuple):
        return "/".join(map(str, value)) + "/" * (len(value) == 1)  # A lone number is no list.
    return next((word for word, meaning in _VALUES.items() if meaning is value), str(value))


def _value(field: str, text: str) -> object:
    if field == "name":
        return text
    if re.fullmatch(r"\d{1,9}", text):
        return int(text)
    if re.fullmatch(r"\d{1,9}(/|([ /]+\d{1,9})+)", text):
        return tuple(map(int, re.findall(r"\d+", text)))
    if field == "passes" and text.lower() == "none":
        return None
    return _VALUES.get(text.lower(), text)
