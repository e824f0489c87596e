"""`Rules`, the eight games, and rules as text."""

from .rules import *  # noqa: F403  # here because saved pickles name `courtyard_widget.rules.Rules`
