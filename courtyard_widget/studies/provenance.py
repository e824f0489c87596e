"""What every export says of how it was made, so that it can be made again."""

import functools
from typing import Any

from .trials import Trial


@functools.cache
def version() -> str:
    import importlib.metadata  # late, as workers have no use for it

    return importlib.metadata.version("courtyard-widget")


def provenance(trial: Trial) -> dict[str, Any]:
    return {
        "game": trial.rules.standard.name,
        "rules": trial.rules.changes,
        "player": trial.name,
        "budget": trial.budget,
        "version": version(),
    }
