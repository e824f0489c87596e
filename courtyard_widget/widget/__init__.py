"""The live table and the lesson: for a notebook, and for the site's play page."""

from .lesson import Lesson, Practice
from .table import Table, show

__all__ = ["Lesson", "Practice", "Table", "show"]
