"""The parts of a `Table`. Each panel declares its own controls, switches, marks and news."""

from .along import AlongPanel
from .archive import ArchivePanel
from .chances import ChancesPanel
from .chooser import ChooserPanel
from .dealer import DealerPanel
from .ending import EndingPanel
from .hint import HintPanel
from .house_rules import HouseRulesPanel
from .moves import MovesPanel
from .panel import Panel
from .practice import PracticePanel
from .review import ReviewPanel
from .scores import ScoresPanel
from .tutor import TutorPanel
from .verdict import VerdictPanel
from .watch import WatchPanel

PANELS: tuple[type[Panel], ...] = (
    EndingPanel,
    ChooserPanel,
    DealerPanel,
    MovesPanel,
    HouseRulesPanel,
    HintPanel,
    VerdictPanel,
    ReviewPanel,
    PracticePanel,
    WatchPanel,
    ChancesPanel,
    TutorPanel,
    AlongPanel,
    ArchivePanel,
    ScoresPanel,
)
"""Every table has one of each. Controls that share a place appear in this order."""
