"""The journal's lines as text: one for each change, with a full stop to show that it is whole."""

import functools
import re
from collections.abc import Sequence
from typing import Literal, NamedTuple, cast, get_args

from ..errors import InvalidRecord, quoted
from ..record import scanning

FORMAT = 2
HEADING = f"Courtyard journal, format {FORMAT}."

Author = Literal["player", "finish", "bot", "other", "run"]
"""Who made a move. Finish is the player's too, and `"other"` is whoever wrote an opened record."""
AUTHORS: tuple[Author, ...] = get_args(Author)
Note = Literal["hint", "verdict"]

_VERBS = "deal", "open", "start", "play", "copy", "goto", "resume", "certain"
_HEADING = re.compile(r"courtyard\s+journal,\s*format\s+(\d{1,9})\.", re.IGNORECASE)
_SETTING = re.compile(r"set\s+(\w{1,60})\s+(\w{1,60})\.", re.IGNORECASE)
_NAMED = re.compile(r"=\w+")
_SWITCHES = {"yes": True, "no": False}


def _change_pattern(space: str, moves: str, tags: str) -> str:
    return (
        rf"game{space}(\d{{1,9}}){space}(?:({'|'.join(get_args(Note))})"
        rf"|({'|'.join(_VERBS)}){space}(\d{{1,9}})({space}won)?"
        rf"(?:{space}by{space}({'|'.join(AUTHORS)}))?(?:{space}at{space}(\d{{1,9}})s)?"
        rf"(?::({moves})({tags})?)?)\."
    )


_AS_TYPED = re.compile(_change_pattern(r"\s+", r"[-=a-z0-9\s]*", r"\[.*\]"), re.IGNORECASE)
_AS_WRITTEN = re.compile(
    r"set [a-z_]+ [a-z_]+\.|"
    + _change_pattern(
        " ",
        r"(?: (?:draw|redeal|(?:w|r|[tf]\d+)-(?:f|t\d+)(?:x\d+)?)(?:=(?:10|[2-9AJQK])[CDHS])*+)*+",
        r'(?: \[[A-Za-z]+ "(?:\\.|[^"\\\n])*+"\])*+',
    )
)
# Most of a journal is one move after another, which is far quicker to read a streak at a time.
_STREAK_OR_LINE = re.compile(
    rb"(game \d{1,9} play )\d{1,9}+(?:( by \w++ at )\d{1,9}+s)?+: [-\w]++\.\n"
    rb"(?:\1\d{1,9}+(?(2)\2\d{1,9}+s): [-\w]++\.\n)++"
    rb"|[^\r\n]++(?:\r\n?|\n)?|\r\n?|\n"
)
_SAMPLES = (
    *(f"game 1 {verb} 1 won at 1s." for verb in _VERBS),
    *(f" by {author}: draw redeal t1-t2x3." for author in AUTHORS),
    *(f"{note}." for note in get_args(Note)),
    *('draw [Game "x"].', "redeal.", "=10H.", "set x x."),
)
_ENDINGS = {sample[start:] for sample in _SAMPLES for start in range(len(sample))}


class Change(NamedTuple):
    """Something that happened to a game."""

    number: int
    verb: str
    played: int = 0
    """How many moves are on the table afterwards."""
    won: bool = False
    author: Author | None = None
    seconds: int | None = None
    moves: Sequence[str] = ()
    tags: str = ""

    @property
    def is_format_1(self) -> bool:
        """Such a line, which keeps no time, goes on being scored as it was."""
        return self.verb == "start" or (self.seconds is None and self.verb in ("play", "goto"))

    def __str__(self) -> str:
        words = f"game {self.number} {self.verb}"
        if self.verb not in get_args(Note):
            words += f" {self.played}{' won' * self.won}"
            words += f" by {self.author}" if self.author else ""
            words += "" if self.seconds is None else f" at {self.seconds}s"
        details = " ".join([*self.moves, self.tags]).strip()
        return f"{words}: {details}.\n" if details else f"{words}.\n"


class Setting(NamedTuple):
    name: str
    value: str | bool

    def __str__(self) -> str:
        spelled = next((word for word, on in _SWITCHES.items() if on is self.value), self.value)
        return f"set {self.name} {spelled}.\n"


def piece_at(block: bytes, at: int) -> bytes:
    """A line, or a streak of lines that each add one move to the same game. Empty at the end."""
    return found[0] if (found := _STREAK_OR_LINE.match(block, at)) else b""


def read_streak(text: str) -> list[Change | Setting]:
    """The lines as one change, unless their moves are not numbered in order."""
    last_line = text[text.rindex("\n") + 1 :]
    last, words, width = read(last_line), text.split(), last_line.count(" ") + 1
    assert isinstance(last, Change)
    moves = "".join(words[width - 1 :: width]).lower().split(".")[:-1]
    numbers = "".join(words[3::width]).replace(":", "")
    if numbers != _counting(last.played - len(moves) + 1, last.played):
        return list(map(read, text.splitlines()))
    return [last._replace(moves=moves)]


@functools.lru_cache(maxsize=4096)
def _counting(first: int, last: int) -> str:
    return "".join(map(str, range(first, last + 1)))


def read(text: str) -> Change | Setting:
    if change := _AS_TYPED.fullmatch(text):
        number, note, verb, played, won, author, seconds, moves, tags = change.groups()
        return Change(
            int(number),
            (note or verb).casefold(),
            int(played or 0),
            bool(won),
            cast(Author, author.casefold()) if author else None,
            int(seconds) if seconds else None,
            _moves(moves) if moves else (),
            tags or "",
        )
    if setting := _SETTING.fullmatch(text.lower()):
        return Setting(setting[1], _SWITCHES.get(setting[2], setting[2]))
    raise InvalidRecord(f"Can't read {quoted(text)}. A note of your own starts with #.")


def _moves(text: str) -> list[str]:
    """Moves in lower case, and the cards that are joined to them in upper."""
    return _NAMED.sub(lambda named: named[0].upper(), text.lower()).split()


def read_heading(text: str) -> int:
    """The format."""
    if not (heading := _HEADING.fullmatch(text)):
        raise InvalidRecord("This is not a journal. Give the name of a journal, or of a new file.")
    if int(heading[1]) > FORMAT:
        raise InvalidRecord(scanning.too_new("journal", int(heading[1]), FORMAT))
    return int(heading[1])


def migrated(journal: bytes) -> bytes:
    """Only the heading changes, as each line of format 1 means the same in format 2."""
    return re.sub(rb"(?im)^([^#\r\n]*format\s+)\d+", rb"\g<1>%d" % FORMAT, journal, count=1)


def is_torn(text: str) -> bool:
    """Whether this is the first part of a line as we write it, and so nobody's own text."""
    return any(_AS_WRITTEN.fullmatch(text + ending) for ending in _ENDINGS)
