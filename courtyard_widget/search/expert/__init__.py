"""Compiled play from seen cards alone: the bots' games, the expert's search, and playouts."""
