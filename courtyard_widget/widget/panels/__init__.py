"""The parts of a `Table`. Each panel declares its own controls, switches, marks and news."""

from .along import AlongPanel
from .archive import ArchivePanel
from .chances import ChancesPanel
from .dealer import DealerPanel
from .hint import HintPanel
from .moves import MovesPanel
from .panel import Panel
from .review import ReviewPanel
from .tutor import TutorPanel
from .verdict import VerdictPanel
from .watch import WatchPanel

PANELS: tuple[type[Panel], ...] = (
    DealerPanel,
    MovesPanel,
    HintPanel,
    VerdictPanel,
    ReviewPanel,
    WatchPanel,
    ChancesPanel,
    TutorPanel,
    AlongPanel,
    ArchivePanel,
)
"""Every table has one of each. Controls that share a place appear in this order."""
