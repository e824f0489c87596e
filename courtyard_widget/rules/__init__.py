"""`Rules`, the named games, and rules as text."""

from .catalogue import CATALOGUE as CATALOGUE
from .catalogue import find_rules as find_rules
from .rules import *  # noqa: F403  # here because saved pickles name `courtyard_widget.rules.Rules`
