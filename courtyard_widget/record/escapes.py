"""Backslash escapes, by which a comment or a tag can hold any character.

A backslash before anything else is itself, so that Markdown and LaTeX can be typed as they are.
"""

import re

ESCAPE = re.compile(r'\\(?:u([0-9a-fA-F]{4})|([\\{}"\]]))')

# What an editor, a change of line ends or UTF-8 itself would not keep.
_FRAGILE = r"\x00-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\ufeff\ud800-\udfff"
_IN_COMMENT = re.compile(rf"([\\{{}}])|[{_FRAGILE}]|\A\s|\s\Z")
_IN_TAG = re.compile(rf'([\\"\]])|[\n{_FRAGILE}]')


def in_comment(text: str) -> str:
    return _IN_COMMENT.sub(_escaped, text)


def in_tag(text: str) -> str:
    return _IN_TAG.sub(_escaped, text)


def _escaped(found: re.Match[str]) -> str:
    return f"\\{found[1]}" if found[1] else f"\\u{ord(found[0]):04x}"


def undo(text: str) -> str:
    return ESCAPE.sub(lambda escape: escape[2] or chr(int(escape[1], 16)), text)


def typed_index(typed: str, index: int) -> int:
    """Where in the typed text a character of `undo(typed)` came from."""
    for escape in ESCAPE.finditer(typed):
        if escape.start() >= index:
            break
        index += len(escape[0]) - 1
    return index
