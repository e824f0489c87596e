"""Win rates over many deals, for the solver or any bot."""

from .api import compare, study
from .comparison import Comparison
from .intervals import Interval
from .results import Row, Study

__all__ = ["Comparison", "Interval", "Row", "Study", "compare", "study"]
