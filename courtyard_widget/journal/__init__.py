"""A file that keeps every game as it is played."""

from .journal import Journal, store_of
from .ledger import Entry
from .lines import Author, Change
from .scores import Stats, Tally
from .store import Bookmark, Line, Store

__all__ = [
    "Author",
    "Bookmark",
    "Change",
    "Entry",
    "Journal",
    "Line",
    "Stats",
    "Store",
    "Tally",
    "store_of",
]
