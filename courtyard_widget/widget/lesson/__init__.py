"""A record on the table, with its commentary and questions."""

from .lesson import Lesson
from .practice import Practice

__all__ = ["Lesson", "Practice"]
