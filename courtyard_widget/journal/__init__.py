"""A file that keeps every game as it is played.

Read it in this order: `grammar` has the lines, `states` has what can become of a game, `index`
adds the lines up into `games` and `scores`, and `journal` follows the file through `log`.
"""

from .games import Entry, Line, Tally, Version
from .grammar import Author, Change
from .journal import Journal
from .scores import Stats
from .states import State

__all__ = ["Author", "Change", "Entry", "Journal", "Line", "State", "Stats", "Tally", "Version"]
