"""The `courtyard` command."""

import io
import sys
from collections.abc import Callable, Sequence

from ..errors import CourtyardError
from . import analysis, notebooks, site, tournament
from .analysis import BAD_INPUT, INTERRUPTED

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
    if isinstance(sys.stdout, io.TextIOWrapper):
        # Redirected on Windows, it is in an encoding that lacks most letters and the suits.
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        if arguments and (command := _COMMANDS.get(arguments[0].lower())):
            return command(arguments[1:])
        return notebooks.main(arguments)
    except (CourtyardError, OSError) as error:
        print(f"courtyard: {error}", file=sys.stderr)
        return BAD_INPUT
    except KeyboardInterrupt:
        return INTERRUPTED
