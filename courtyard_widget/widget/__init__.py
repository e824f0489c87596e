"""The live table and the lesson: all that needs Jupyter."""

from .lesson import Lesson
from .table import Table, show

__all__ = ["Lesson", "Table", "show"]
