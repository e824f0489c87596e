"""The `courtyard` command."""

import sys
from collections.abc import Sequence

from ..errors import CourtyardError
from . import notebooks

BAD_INPUT, INTERRUPTED = 2, 130


def main(arguments: Sequence[str] | None = None) -> int:
    """Run the command, and return its exit status."""
    arguments = sys.argv[1:] if arguments is None else arguments
    try:
        return notebooks.main(arguments)
    except (CourtyardError, OSError) as error:
        print(f"courtyard: {error}", file=sys.stderr)
        return BAD_INPUT
    except KeyboardInterrupt:
        return INTERRUPTED
