"""What every export says of how it was made, so that it can be made again."""

from typing import Any

from .._support.version import version
from .trials import Trial


def provenance(trial: Trial) -> dict[str, Any]:
    return {
        "game": trial.rules.standard.name,
        "rules": trial.rules.changes,
        "player": trial.name,
        "budget": trial.budget,
        "version": version(),
    }
