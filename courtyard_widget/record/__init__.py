"""Annotated games, and their text."""

from .node import MARKS, Node
from .record import Record

__all__ = ["MARKS", "Node", "Record"]
