"""Cutting text into games, and each game into tags and tokens. No move is played here."""

from __future__ import annotations

import dataclasses
import re
from collections.abc import Iterator
from typing import NamedTuple

from .._support.source import QUOTES, Source
from ..errors import quoted
from .tags import NAME_PATTERN

FORMAT = 2
"""Only a start with unknown cards needs it. Any other record is written in format 1."""
MAX_CHARACTERS = 20_000_000
MAX_MOVES = 100_000
MAX_NESTING = 1_000
MAX_TOKENS = 10 * MAX_MOVES

TOO_MANY_MOVES = f"A record holds at most {MAX_MOVES:,} moves, variations included."
TOO_DEEP = f"Variations nest at most {MAX_NESTING:,} deep."
NO_TAGS = (
    'A record starts with tags: [Game "coyote"] [Deal "1"]. '
    "For a printed position, use Position.parse."
)
JOURNAL_TITLE = re.compile(r"[\s\ufeff]*courtyard\s+journal", re.IGNORECASE)

_WORD = r"[^\s\ufeff{}()\[\]!?,;]+"
_DASH = r"[-\u2010-\u2015\u2212→>]"
_SEQUEL = rf"(?:{_DASH}|(?:to|on|home)\b)"  # what carries a move on after a space
_SPACE = r"[^\S\n]+"
_PILE = r"(?:[tfc]\d+|[wrfc]|cell|waste|reserve|foundations?)"
# A space ends a move, except around a dash, "to" or "on", before "home" or "x3", and between rank
# and suit.
_INNER_SPACE = rf"""
      {_SPACE}(?={_SEQUEL}|[x\xd7]\s*\d)
    | (?:(?<={_DASH})|(?<=\bto|\bon)|(?<=[x\xd7])){_SPACE}
    | (?<=[\dATJQK]){_SPACE}(?=[CDHS]\b|[♣♦♥♠])
"""
_TOKEN = re.compile(
    rf"""
    [\s\ufeff,;]*
    (?: (?P<number>\d+[.…]+)
      | (?P<two_piles>{_PILE}{_SPACE}{_PILE})(?!{_WORD}|{_SPACE}{_SEQUEL})
      | (?P<move>{_WORD}(?:(?:{_INNER_SPACE}){_WORD}){{0,6}})
      | (?P<mark>[!?]+)
      | (?P<comment>\{{) | (?P<tag>\[) | (?P<open>\() | (?P<close>\)) | (?P<stray>[\]}}])
      | (?P<end>\Z)
    )""",
    re.IGNORECASE | re.VERBOSE,
)
# Moves as they are written, each with another after it, so that no space can be inside one.
_AS_WRITTEN = r"(?:[tfwr]\d{0,2}-[tf]\d{0,2}(?:x\d{1,3})?|draw|redeal)"
_WRITTEN_MOVES = re.compile(rf"(?:[ \n]{_AS_WRITTEN}(?=[ \n]{_AS_WRITTEN}\b)){{1,1000}}")
_BRACE = re.compile(r"\\.|[{}]", re.DOTALL)
_TAG_START = re.compile(rf"\[\s*({NAME_PATTERN})(?:\s*[:=])?\s*([{QUOTES}]?)")
_QUOTED_END = re.compile(rf'\\[\\"\]]|(?P<end>[{QUOTES}][^\S\n]*\])|\n')
_BARE_END = re.compile(r"(?P<end>\])|\n")


Token = tuple[str, int, str]
"""Its kind, offset and text."""


class Tag(NamedTuple):
    name: str
    offset: int
    """Where its value starts."""
    typed: str


@dataclasses.dataclass
class GameText:
    offset: int
    tags: dict[str, Tag] = dataclasses.field(default_factory=dict)
    """By lower-case name."""
    tokens: list[Token] = dataclasses.field(default_factory=list)


def games(source: Source) -> Iterator[GameText]:
    """Give each game in a text, checked against the limits before any move is played."""
    if JOURNAL_TITLE.match(source.text):
        raise source.error(0, "This is a journal. cw.Journal(path) lists its games.")
    game, offset, moves, depth = None, 0, 0, 0
    while (found := _TOKEN.match(source.text, offset)) and (kind := found.lastgroup) != "end":
        assert kind
        start, offset, text = found.start(kind), found.end(), found[kind]
        if kind == "tag":
            tag, offset = _tag(source, start)
            name = tag.name.lower()
            # A game without moves ends where the next one names its format or game again.
            if game is None or game.tokens or (name in ("format", "game") and name in game.tags):
                if game:
                    yield game
                game, moves, depth = GameText(start), 0, 0
            if game.tags.setdefault(name, tag) is not tag:
                raise source.error(start, f"There are two {tag.name} tags.")
            continue
        if game is None:
            raise source.error(start, NO_TAGS)
        if kind == "move":
            if (moves := moves + 1) > MAX_MOVES:
                raise source.error(start, TOO_MANY_MOVES)
        elif kind == "comment":
            start, text, offset = _comment(source, start)
        elif kind in ("open", "close"):
            if (depth := depth + (1 if kind == "open" else -1)) > MAX_NESTING:
                raise source.error(start, TOO_DEEP)
        elif kind == "stray":
            raise source.error(start, f"This {text} closes nothing.")
        elif kind == "two_piles":
            fix = "-".join(text.split())
            cause = f"{quoted(text)} could be one move or two. Write {fix}, or add a comma."
            raise source.error(start, cause)
        if len(game.tokens) == MAX_TOKENS:
            raise source.error(start, f"A record has at most {MAX_TOKENS:,} parts.")
        game.tokens.append((kind, start, text))
        if kind == "move" and (run := _WRITTEN_MOVES.match(source.text, offset)):
            # Most of a saved game, which is several times quicker to split than to scan.
            for text in run[0].split()[: min(MAX_MOVES - moves, MAX_TOKENS - len(game.tokens))]:
                game.tokens.append((kind, offset + 1, text))
                moves, offset = moves + 1, offset + 1 + len(text)
    if game:
        yield game


def _comment(source: Source, start: int) -> tuple[int, str, int]:
    """Find where a comment's text starts, that text as typed, and where the comment ends."""
    depth = 0
    for brace in _BRACE.finditer(source.text, start):
        depth += (brace[0] == "{") - (brace[0] == "}")
        if not depth:
            typed = source.text[start + 1 : brace.start()].lstrip()
            return brace.start() - len(typed), typed.rstrip(), brace.end()
    raise source.error(start, r"This comment is never closed. Inside one, a lone { is written \{.")


def _tag(source: Source, start: int) -> tuple[Tag, int]:
    """Read a tag, and find where it ends."""
    if opening := _TAG_START.match(source.text, start):
        name, offset = opening[1], opening.end()
        for found in (_QUOTED_END if opening[2] else _BARE_END).finditer(source.text, offset):
            if found["end"]:
                typed = source.text[offset : found.start()]
                tag = Tag(name, offset, typed if opening[2] else typed.rstrip())
                if name.lower() == "format":
                    _check_format(source, tag)
                return tag, found.end()
            if found[0] == "\n" and name.lower() != "position":
                break
    raise source.error(start, 'Can\'t read this tag. Tags look like [Game "coyote"].')


def _check_format(source: Source, tag: Tag) -> None:
    version = re.fullmatch(r"\s*([1-9]\d{0,8})\s*", tag.typed)
    if not version:
        raise source.error(tag.offset, f"{quoted(tag.typed)} is not a format version.")
    if int(version[1]) > FORMAT:
        raise source.error(tag.offset, too_new("record", int(version[1]), FORMAT))


def too_new(what: str, version: int, known: int) -> str:
    return (
        f"This {what} is in format {version}, which is newer than this version reads ({known}). "
        "Upgrade courtyard-widget."
    )
