"""The lines of a journal. Each is one change, and its full stop shows that it is whole.

The fields of `Change` are the grammar. Reading, writing and knowing a torn line all follow from
them, so a new field is one more annotation there.
"""

import functools
import re
import sys
from collections.abc import Callable, Iterator, Sequence
from typing import Annotated, Any, Literal, NamedTuple, get_args, get_type_hints

from ..errors import InvalidRecord, quoted
from ..record.scanning import too_new

FORMAT = 3
HEADING = f"Courtyard journal, format {FORMAT}."

Verb = Literal[
    "deal",  # A game begins with a new deal.
    "open",  # A game, or another version of one, begins from a record.
    "fork",  # Another version begins, because a second notebook has played the game too.
    "start",  # Format 1 began every game with this.
    "correct",  # A card was named wrongly, so the version begins again with the right name.
    "play",  # Moves are made.
    "copy",  # Moves are added that were made before the version began.
    "goto",  # Moves are undone or redone.
    "resume",  # The player comes back from another game.
    "keep",  # The player goes on with a game that another notebook gave up.
    "certain",  # The player leaves while Finish is on offer. These are its moves.
    "pause",  # The player leaves, and the clock stops.
    "hint",  # The player has asked for a hint.
    "verdict",  # The player has asked whether the game can be won.
]
Author = Literal[
    "player",
    "run",  # The player made the move in one step with the move before, by dragging a run.
    "finish",  # The player pressed Finish.
    "bot",  # A watched bot, or Show me, made the move.
    "other",  # The move came with someone else's record.
]


class Value(NamedTuple):
    """A kind of value that a field can hold."""

    pattern: str
    examples: Sequence[str]
    """Any value that was cut short can be completed by the end of one of these."""
    read: Callable[[str], Any] = str
    write: Callable[[Any], str] = str


def _one_of(words: Sequence[str]) -> Value:
    return Value("|".join(words), words, sys.intern)


def _flag(word: str) -> Value:
    return Value(word, [word], bool, lambda _: word)


def _read_moves(text: str) -> list[str]:
    return list(map(sys.intern, text.split()))  # A long journal has each move thousands of times.


_MOVE = r"(?:draw|redeal|[a-z]\d*+-[a-z]\d*+(?:x\d++)?+)(?:=(?:10|[2-9AJQK])[CDHS])*+"
NUMBER = Value(r"\d{1,9}+", ["1"], int)
MOVES = Value(rf"{_MOVE}(?: {_MOVE})*+", ["draw redeal t1-t2x3=10H"], _read_moves, " ".join)
TAGS = Value(r"\[.*\]", ['[Game "coyote"]'])


class Change(NamedTuple):
    """Something that happened to a game. A field that has its default value is not written."""

    number: Annotated[int, "game {}", NUMBER]
    """The number of the game's version."""
    verb: Annotated[Verb, " {}", _one_of(get_args(Verb))]
    played: Annotated[int | None, " {}", NUMBER] = None
    """How many moves are on the table afterwards."""
    won: Annotated[bool, " {}", _flag("won")] = False
    author: Annotated[Author | None, " by {}", _one_of(get_args(Author))] = None
    seconds: Annotated[int | None, " at {}s", NUMBER] = None
    """The time on the game's clock."""
    replaces: Annotated[int | None, " replacing {}", NUMBER] = None
    """The version that a new deal gives up, or 0. Without it, a deal gives up all of its game."""
    moves: Annotated[Sequence[str], ": {}", MOVES] = ()
    tags: Annotated[str, ": {}", TAGS] = ""
    """The game, its start and the date, as a record has them."""

    @property
    def is_format_1(self) -> bool:
        """Whether 0.1.0 wrote the line. It kept no time, and had its own rule for giving up."""
        return self.verb == "start" or (self.seconds is None and self.verb in ("play", "goto"))

    def __str__(self) -> str:
        parts = [
            field.template.format(text)
            for field, value in zip(_FIELDS, self, strict=True)
            if value != field.default and (text := field.value.write(value))
        ]
        return "".join(parts) + ".\n"


class Setting(NamedTuple):
    """One of the table's settings, which holds until a later line changes it."""

    name: str
    value: str | bool

    def __str__(self) -> str:
        word = next((word for word, on in _SWITCHES.items() if on is self.value), self.value)
        return f"set {self.name} {word}.\n"


class _Field(NamedTuple):
    name: str
    template: str
    value: Value
    default: Any

    def pattern(self, group: str) -> str:
        """Match the field, and put its value in a group that opens with `(` or `(?:`."""
        before, after = map(re.escape, self.template.split("{}"))
        is_optional = self.default is not ...
        return f"(?:{before}{group}{self.value.pattern}){after})" + "?+" * is_optional


_FIELDS = [
    _Field(name, *hint.__metadata__, Change._field_defaults.get(name, ...))  # type: ignore[call-arg]
    for name, hint in get_type_hints(Change, include_extras=True).items()
]
_SWITCHES = {"yes": True, "no": False}
_CHANGE = re.compile("".join(field.pattern("(") for field in _FIELDS) + r"\.")
_SETTING = re.compile(r"set ([a-z0-9_]{1,60}) ([a-z0-9_]{1,60})\.")
_HEADING = re.compile(r"courtyard journal, ?format (\d{1,9})\.")
_NAMED_CARD = re.compile(r"=\w+")


def read_heading(line: str) -> int:
    """Read the first line of a journal, and return its format."""
    if not (heading := _HEADING.fullmatch(_tidied(line))):
        raise InvalidRecord("This is not a journal. Give the name of a journal, or of a new file.")
    if int(heading[1]) > FORMAT:
        raise InvalidRecord(too_new("journal", int(heading[1]), FORMAT))
    return int(heading[1])


def read_line(line: str) -> Change | Setting:
    """Read any other line that is not blank or a note."""
    if change := _CHANGE.fullmatch(line) or _CHANGE.fullmatch(_tidied(line)):
        return Change._make(
            [
                field.default if text is None else field.value.read(text)
                for field, text in zip(_FIELDS, change.groups(), strict=True)
            ]
        )
    if setting := _SETTING.fullmatch(_tidied(line)):
        return Setting(setting[1], _SWITCHES.get(setting[2], setting[2]))
    raise InvalidRecord(f"Can't read {quoted(line.strip())}. A note of your own starts with #.")


def _tidied(line: str) -> str:
    """Give a line the spaces and letter case that we write, as a person may have changed them."""
    words, bracket, tags = " ".join(line.split()).partition("[")
    words = _NAMED_CARD.sub(lambda card: card[0].upper(), words.lower())
    return f"{words.rstrip(': ')}: [{tags}" if bracket else words


def is_torn(line: str) -> bool:
    """Tell whether this is the first part of a line that we wrote, and so nobody's own text."""
    return any(
        _CHANGE.fullmatch(line + ending) or _SETTING.fullmatch(line + ending)
        for example in _examples()
        for ending in (example[start:] for start in range(len(example)))
    )


def _examples() -> Iterator[str]:
    """Make the end of a line from each field on, for each of the field's examples."""
    yield from ("set timer no.", "game 1 hint.")
    for field in _FIELDS:
        for example in field.value.examples:
            yield field.template.format(example) + "."


# Nearly all of a journal is one move after another, in lines that differ only in their count, their
# clock and their move. Reading such a series as one change is ten times quicker.

_SERIES_OR_LINE = re.compile(
    r"(game [0-9]++ play )[0-9]++([a-z ]*+)[0-9]*+(s?): [-=a-zA-Z0-9]++\.\n"
    r"(?:\1[0-9]++\2[0-9]*+\3: [-=a-zA-Z0-9]++\.\n)++"
    r"|[^\n]++\n?|\n"
)
_COUNTS = re.compile(r" play ([0-9]++)")
_MOVES = re.compile(r": ([^.]++)")


def split(text: str) -> Iterator[str]:
    """Cut a text into pieces, each of which is a line or a series of moves."""
    return (piece[0] for piece in _SERIES_OR_LINE.finditer(text))


def read_series(lines: str) -> Change | None:
    """Read a series as one change, unless its lines do not count up by one."""
    last = read_line(lines[lines.rindex("\n", 0, -1) + 1 : -1])
    assert isinstance(last, Change) and last.played is not None
    counts, moves = "".join(_COUNTS.findall(lines)), _MOVES.findall(lines)
    if counts != _counting(last.played - len(moves) + 1, last.played):
        return None
    return last._replace(moves=list(map(sys.intern, moves)))


@functools.lru_cache(maxsize=4096)
def _counting(first: int, last: int) -> str:
    return "".join(map(str, range(first, last + 1)))
