"""A record's own tags, such as its title."""

import re
from collections.abc import Iterator, MutableMapping

from ..errors import InvalidRecord, quoted

NAME_PATTERN = r"[A-Za-z][A-Za-z0-9_-]{0,59}"
SETUP = ("format", "game", "rules", "deal", "position")
"""Tags that are written from the record's start, so that they cannot disagree with it."""
PLAYED = "Played"
"""The tag that says where a game stands, when its record's main line goes further."""
WRITTEN_FOR_YOU = ("played", "date", "branchof")
"""Tags that a game or a journal adds by itself, so that they are nobody's commentary."""


class Tags(MutableMapping[str, str]):
    """A dict of text whose names ignore letter case."""

    def __init__(self) -> None:
        self._tags: dict[str, tuple[str, str]] = {}

    @property
    def played(self) -> int | None:
        """The `Played` tag, if it is a number."""
        typed = self.get(PLAYED, "")
        return int(typed) if re.fullmatch(r"\s*\d{1,9}\s*", typed) else None

    def __getitem__(self, name: str) -> str:
        return self._tags[str(name).lower()][1]

    def __setitem__(self, name: str, value: str) -> None:
        if not isinstance(name, str) or not re.fullmatch(NAME_PATTERN, name):
            raise InvalidRecord(f"A tag's name is one word such as Title, not {quoted(name)}.")
        if name.lower() in SETUP:
            raise InvalidRecord(f"The {name} tag comes from the record's start, and can't be set.")
        if not isinstance(value, str):
            raise InvalidRecord(f"The {name} tag must be text, not {quoted(value)}.")
        self._tags[name.lower()] = name, value

    def __delitem__(self, name: str) -> None:
        del self._tags[str(name).lower()]

    def __iter__(self) -> Iterator[str]:
        return (name for name, _ in self._tags.values())

    def __len__(self) -> int:
        return len(self._tags)

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Tags):
            return len(self) == len(other) and all(other.get(name) == self[name] for name in self)
        return super().__eq__(other)

    def __repr__(self) -> str:
        return repr(dict(self))
