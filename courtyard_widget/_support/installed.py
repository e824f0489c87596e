"""What is installed: this package, and the libraries that a plain install leaves out."""

import functools
import importlib
from typing import Any

from .scheduler import IN_BROWSER


@functools.cache
def version() -> str:
    from importlib import metadata  # late, as playing and workers have no use for it

    return metadata.version("courtyard-widget")


def optional(module: str) -> Any:
    """Import a library, or say how to get it."""
    try:
        return importlib.import_module(module)
    except ModuleNotFoundError as error:
        name = module.partition(".")[0]
        if IN_BROWSER:  # which fetches a package when it sees a cell import it
            error.add_note(f"Run `import {name}` in a cell first. That needs the internet.")
        else:
            error.add_note(f"Run `pip install {name}`, or install the extra `all`.")
        raise
