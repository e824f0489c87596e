"""`Record`: a game with its commentary."""

from __future__ import annotations

import itertools
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any, SupportsIndex

from .. import upward
from .._support import files
from .._support.files import FilePath
from .._support.source import Source
from ..drawing.animation import Animation
from ..errors import FileError, InvalidDeal, InvalidRecord, quoted
from ..moves import Move
from ..position import Position
from ..position.deals import deal_number
from ..position.partial import require_named
from ..rules import Rules
from . import escapes, reading, scanning, writing
from .node import Node
from .scanning import MAX_CHARACTERS, GameText
from .tags import PLAYED, SETUP, WRITTEN_FOR_YOU, Tags

PICTURE_SUFFIXES = (".svg", ".png", ".gif", ".jpg", ".jpeg", ".webp", ".bmp", ".pdf", ".mp4")
ONE_AT_A_TIME = "Open one game at a time. In Python, give an index or use Record.parse_all."

if TYPE_CHECKING:
    from ..coach import Review
    from ..game import Game


class Record(Node):
    """A start, tags, and a tree of legal moves with comments, marks and variations.

    Begin one from a game and a deal number or from a `Position`, take `game.record`, or `parse`
    text. `str(record)` is its text. `record[3]` is the main line's third move, `record[-1]` its
    last, and `record[0]` the record itself, whose `comment` comes before the first move.
    """

    __slots__ = ("_deal", "_known_line", "_tags")

    def __init__(
        self, game: Position | Rules | str, deal: SupportsIndex | str | None = None
    ) -> None:
        if isinstance(game, Position) == (deal is not None):
            raise InvalidDeal("Give a game and a deal number, or a position. For text, use parse.")
        self._deal = None if deal is None else deal_number(deal)
        self._tags = Tags()
        self._known_line: list[Node] = [self]  # the main line, as far as it has been followed
        start = game if isinstance(game, Position) else Position.deal(game, self._deal or 0)
        require_named(start, InvalidRecord)
        super().__init__(None, None, start)

    @property
    def start(self) -> Position:
        """The position before the first move."""
        return self._position

    @property
    def rules(self) -> Rules:
        """The rules in force."""
        return self._position.rules

    @property
    def deal(self) -> int | None:
        """The deal number, or `None` for a custom start."""
        return self._deal

    @property
    def tags(self) -> Tags:
        """Tags of your own, such as `record.tags["Title"]`. Their names ignore letter case."""
        return self._tags

    @property
    def moves(self) -> tuple[Move, ...]:
        """The moves of the main line."""
        return tuple(move for node in self.mainline() if (move := node.move))

    @property
    def end(self) -> Node:
        return self[-1]

    @property
    def won(self) -> bool:
        """Whether the main line ends in a win."""
        return self.end.position.won

    @property
    def title(self) -> str:
        return self.rules.title + (f", deal {self._deal}" if self._deal else "")

    @property
    def has_commentary(self) -> bool:
        """Whether it has a comment, a mark, a variation, or a tag that someone gave it."""
        if any(name.lower() not in WRITTEN_FOR_YOU for name in self._tags):
            return True
        return any(node.comment or node.mark or len(node.children) > 1 for node in self)

    def game(self) -> Game:
        """The record opened as a new `Game`."""
        return upward.game.Game(self)

    def review(self) -> Review:
        """Judge the main line: what each move cost, and what was only luck."""
        game = self.game()
        game.go_to(self.end.number)
        return game.review()

    @classmethod
    def parse(cls, text: str, index: int | None = None) -> Record:
        """Read a game. If the text holds several, `index` says which, as in a list."""
        source = Source(text, InvalidRecord, MAX_CHARACTERS)
        games = list(itertools.islice(scanning.games(source), 2 if index is None else None))
        if not games:
            raise source.error(0, 'There is no game here. One starts like [Game "coyote"].')
        if index is None and len(games) > 1:
            raise source.error(games[1].offset, f"A second game starts here. {ONE_AT_A_TIME}")
        return cls._read(source, games[game_index(index or 0, len(games))])

    @classmethod
    def parse_all(cls, text: str) -> list[Record]:
        """Read every game in a text."""
        source = Source(text, InvalidRecord, MAX_CHARACTERS)
        return [cls._read(source, game) for game in scanning.games(source)]

    @classmethod
    def load(cls, path: FilePath, index: int | None = None) -> Record:
        """`parse` a UTF-8 file."""
        return cls.parse(text_of(path), index)

    @classmethod
    def load_all(cls, path: FilePath) -> list[Record]:
        """`parse_all` of a UTF-8 file."""
        return cls.parse_all(text_of(path))

    def save(self, path: FilePath, *, overwrite: bool = False) -> None:
        """Write the record to a file, in one step.

        A file is left as it is, unless you `overwrite`, if it holds anything but one game, or
        commentary that this record does not carry on.
        """
        self.save_all([self], path, overwrite=overwrite)

    @staticmethod
    def save_all(records: Iterable[Record], path: FilePath, *, overwrite: bool = False) -> None:
        """`save` several games in one file. It may hold these already, to be edited or added to."""
        path = files.full_path(path)
        if path.suffix.lower() in PICTURE_SUFFIXES:
            raise FileError(
                f"{path.name} is a picture's name, and a game is saved as text. "
                f"Use a name such as {path.stem}.txt. For a picture, save "
                "game.position.picture() or game.animation()."
            )
        records = list(records)
        if strays := [record for record in records if not isinstance(record, Record)]:
            raise InvalidRecord(
                f"Give a list of records, such as [game.record]. This has {quoted(strays[0])}."
            )
        text = "\n".join(map(Record.__str__, records))
        if len(text) > MAX_CHARACTERS:
            raise InvalidRecord(f"A file holds at most {MAX_CHARACTERS:,} characters.")
        if not overwrite and (loss := _would_erase(path, text, records)):
            raise FileError(
                f"{path} {loss}, and saving would erase it. "
                "Use another name, or pass overwrite=True."
            )
        files.write_atomically(path, text)

    def animation(
        self, delay: float = 0.5, *, width: int | None = None, four_colours: bool = False
    ) -> Animation:
        """The main line as a GIF, with a move every `delay` seconds, `width` pixels across."""
        views = [node.position.view() for node in self]
        return Animation(views, self.moves, delay, width, four_colours)

    def copy(self) -> Record:
        """A record that can be edited without changing this one."""
        record = Record(self.start)
        record._deal = self._deal
        record.tags.update(self._tags)
        record._copy_tree_from(self)
        return record

    @classmethod
    def _read(cls, source: Source, game: GameText) -> Record:
        rules, start = reading.read_setup(source, game)
        record = cls(start) if isinstance(start, Position) else cls(rules, start)
        for name, tag in game.tags.items():
            if name not in SETUP:
                record.tags[tag.name] = escapes.from_tag(tag.typed)
        record._source, record._offset = source, game.offset
        reading.read_moves(source, game, record)
        reading.check_typed_tags(source, game, record, record.tags.played)
        return record

    def _main_line_changed(self, moves_kept: int) -> None:
        self._known_line = self._known_line[: moves_kept + 1]
        if (self._tags.played or 0) > moves_kept:
            self._tags[PLAYED] = str(moves_kept)

    def __getitem__(self, number: int) -> Node:
        line = self._known_line
        known = len(line)
        line[known:] = line[known - 1].mainline()  # unlike +=, safe if two threads do it
        return line[number]

    def __iter__(self) -> Iterator[Node]:
        return itertools.chain([self], self.mainline())

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Record):
            return NotImplemented
        return self._content() == other._content()

    def _content(self) -> tuple[object, ...]:
        tree = [(n.number, n.move, n.mark, n.intro, n.comment) for n in self.walk()]
        return self.start, self._deal, self._tags, tree

    def __hash__(self) -> int:
        return hash(self.start)  # the one part that cannot change

    def __copy__(self) -> Record:
        return self.copy()

    def __reduce__(self) -> tuple[Any, ...]:
        return Record.parse, (str(self),)

    def __str__(self) -> str:
        return writing.write(self, self._deal, self._tags)

    def __repr__(self) -> str:
        # Not the text: a custom start names the unseen cards.
        return f"<Record: {self.title}, to move {self.end.number}>"


def game_index(index: int, count: int) -> int:
    if not isinstance(index, SupportsIndex) or not -count <= index < count:
        raise InvalidRecord(f"There is no game at index {quoted(index)}: there are {count}.")
    return index


def _would_erase(path: Path, text: str, records: list[Record]) -> str | None:
    """Say what would be lost by replacing a file, if it is more than one game's bare moves."""
    if is_journal(path):
        return "is a journal"
    if not path.is_file():
        return None
    try:
        old_text = text_of(path)
        if old_text == text or (not old_text.strip() and len(old_text) <= MAX_CHARACTERS):
            return None
        old = Record.parse_all(old_text)
    except ValueError:
        old = []
    if not old:
        return "holds something other than one saved game"
    if len(old) > 1 and Counter(map(_opening, old)) - Counter(map(_opening, records)):
        return f"holds {len(old)} games"
    annotated = {_opening(record) for record in records if record.has_commentary}
    for record in old:
        if record.has_commentary and _opening(record) not in annotated:
            return f"holds commentary on {record.title}"
    return None


def _opening(record: Record) -> object:
    """Tell games apart. Naming cards, when playing along, changes a start but not its view."""
    return (record.rules, record.deal) if record.deal else record.start.view()


def text_of(path: FilePath) -> str:
    return files.read_text(path, MAX_CHARACTERS)


def is_journal(path: Path) -> bool:
    with files.explaining("read", path):
        if not path.is_file():
            return False
        with path.open(encoding="utf-8", errors="replace") as file:
            return bool(scanning.JOURNAL_TITLE.match(file.read(1000)))
