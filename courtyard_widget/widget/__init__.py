"""The live table and the lesson: all that needs Jupyter."""

from .lesson import Lesson, Practice
from .table import Table, show

__all__ = ["Lesson", "Practice", "Table", "show"]
