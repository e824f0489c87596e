"""What the site's notebook kernel runs when it starts.

Matplotlib and pandas come from Pyodide's own server. Where that is out of reach, a cell that
imports one says so and ends there, and the cells after it still run.
"""


def _explain_missing_libraries() -> None:
    from types import TracebackType
    from typing import Any

    from IPython.core.getipython import get_ipython

    def explain(shell: Any, kind: type, error: ImportError, trace: TracebackType, **_: Any) -> None:
        if error.name in ("matplotlib", "pandas"):
            print(
                f"The rest of this cell needs {error.name}, which could not be downloaded from "
                "cdn.jsdelivr.net.\nThe other cells work without it. To try again, run this cell."
            )
        else:
            shell.showtraceback((kind, error, trace))

    shell: Any = get_ipython()
    shell.set_custom_exc((ModuleNotFoundError,), explain)


_explain_missing_libraries()
del _explain_missing_libraries  # This file runs among the notebook's own names.
