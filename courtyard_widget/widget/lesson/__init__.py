"""A record on the table, with its commentary and questions."""

from .lesson import Lesson

__all__ = ["Lesson"]
