"""Backslash escapes, by which a comment or a tag can hold any character.

A backslash before anything else is itself, so that Markdown and LaTeX can be typed as they are.
"""

import re

_COMMENT_ESCAPE = re.compile(r"\\(?:u([0-9a-fA-F]{4})|([\\{}]))")
_TAG_ESCAPE = re.compile(r'\\(?:u([0-9a-fA-F]{4})|([\\"\]]))')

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


def from_comment(typed: str) -> str:
    return _COMMENT_ESCAPE.sub(_unescaped, typed)


def from_tag(typed: str) -> str:
    return _TAG_ESCAPE.sub(_unescaped, typed)


def _unescaped(escape: re.Match[str]) -> str:
    return escape[2] or chr(int(escape[1], 16))


def typed_index(typed: str, index: int) -> int:
    """Where in the typed text a character of `from_comment(typed)` came from."""
    for escape in _COMMENT_ESCAPE.finditer(typed):
        if escape.start() >= index:
            break
        index += len(escape[0]) - 1
    return index
