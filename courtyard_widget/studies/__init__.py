"""Win rates over many deals, for the solver or any bot.

`api` checks the arguments and makes a `Trial`: some rules, a player and its limits. `runner` hands
the deals out in batches, here or to `workers`. Each row goes to a `Store`, and to a `checkpoint`
if there is one. `Study`, `Comparison` and `Tournament` read the stores.
"""

from .api import compare, study, tournament
from .comparison import Comparison
from .intervals import Interval
from .results import Study, interrupted_study
from .row import Row
from .tournaments import Tournament

__all__ = [
    "Comparison",
    "Interval",
    "Row",
    "Study",
    "Tournament",
    "compare",
    "interrupted_study",
    "study",
    "tournament",
]
