"""A file that keeps every game as it is played."""

from .journal import Journal, store_of
from .ledger import Stats
from .store import Bookmark

__all__ = ["Bookmark", "Journal", "Stats", "store_of"]
