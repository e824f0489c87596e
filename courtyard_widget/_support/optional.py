"""Libraries that a plain install leaves out."""

import importlib
from typing import Any


def optional(module: str) -> Any:
    try:
        return importlib.import_module(module)
    except ModuleNotFoundError as error:
        error.add_note(f"Run `pip install {module.partition('.')[0]}`, or install the extra `all`.")
        raise
