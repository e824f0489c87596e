"""Win rates over many deals, for the solver or any bot."""

from .api import compare, study, tournament
from .comparison import Comparison
from .interruption import interrupted_study
from .intervals import Interval
from .results import Study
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
