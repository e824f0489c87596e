"""Positions and views, their deals, and their moves and piles as text."""

from .position import Position, View, as_view

__all__ = ["Position", "View", "as_view"]
