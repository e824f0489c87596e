"""Pyodide against numba, for results and for CPU time: `python -m benchmarks.wasm [DEALS]`."""

import sys
import tempfile
import time
from pathlib import Path

import courtyard_widget as cw
from tests.search.findings import careless_game, findings, review_of

MOST_MOVES = 300
TARGET = "3 times, for Courtyard"


def measure(deals, clock):
    """Give each game's findings, and the seconds that its reviews took."""
    review_of(careless_game("courtyard", deals + 1, 20))  # to load everything
    found, seconds = {}, dict.fromkeys(cw.GAMES, 0.0)
    for name in cw.GAMES:
        for deal in range(1, deals + 1):
            game = careless_game(name, deal, MOST_MOVES)
            start = clock()
            review = review_of(game)
            seconds[name] += clock() - start
            found[f"{name} {deal}"] = findings(name, deal, 30) | {
                "game": list(game.moves),
                "review": review,
            }
    return [found, seconds]


def main(deals):
    from tests.search import in_pyodide  # which Pyodide itself could not import

    with tempfile.TemporaryDirectory() as folder:
        in_pyodide.fetch_pyodide(Path(folder))
        call = f"measure({deals}, cpu_seconds)"
        there, seconds_there = in_pyodide.call(folder, "benchmarks.wasm", call)
    here, seconds_here = measure(deals, time.process_time)
    for name, seconds in seconds_here.items():
        ratio = seconds_there[name] / seconds
        print(f"A review of {name}: {seconds / deals:.2f} s, and {ratio:.1f} times that in Pyodide")
    print(f"Target: {TARGET}")
    differences = [
        f"{deal}: {kind}"
        for deal, found in here.items()
        for kind in found
        if found[kind] != there[deal][kind]
    ]
    print(f"Differences in {len(here)} games:", ", ".join(differences) or "none")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 5)
