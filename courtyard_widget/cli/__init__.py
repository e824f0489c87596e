"""The `courtyard` command."""

import sys
from collections.abc import Callable, Sequence

from ..errors import CourtyardError
from . import analysis, notebooks, site, tournament
from .status import BAD_INPUT, INTERRUPTED

_COMMANDS: dict[str, Callable[[Sequence[str]], int]] = {
    "solve": analysis.solve,
    "study": analysis.study,
    "tournament": tournament.tournament,
    "site": site.main,
    "help": lambda _: notebooks.main(["--help"]),
}


def main(arguments: Sequence[str] | None = None) -> int:
    """Run the command, and return its exit status."""
    arguments = sys.argv[1:] if arguments is None else arguments
    try:
        if arguments and (command := _COMMANDS.get(arguments[0].lower())):
            return command(arguments[1:])
        return notebooks.main(arguments)
    except (CourtyardError, OSError) as error:
        print(f"courtyard: {error}", file=sys.stderr)
        return BAD_INPUT
    except KeyboardInterrupt:
        return INTERRUPTED
