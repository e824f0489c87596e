"""Plumbing that knows nothing of solitaire."""
