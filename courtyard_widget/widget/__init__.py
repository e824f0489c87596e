"""The live table and the lesson: all that needs Jupyter."""

from .lesson import Lesson
from .showing import show
from .table import Table

__all__ = ["Lesson", "Table", "show"]
