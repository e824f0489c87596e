"""A file that keeps every game as it is played."""

from .journal import Bookmark, Journal
from .ledger import Stats

__all__ = ["Bookmark", "Journal", "Stats"]
