"""The version of the package that is installed."""

import functools


@functools.cache
def version() -> str:
    import importlib.metadata  # late, as playing and workers have no use for it

    return importlib.metadata.version("courtyard-widget")
