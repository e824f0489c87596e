"""The solver against its targets, and against its peers on the same deals if given their binaries.

python -m benchmarks.solver [--solvitaire PATH] [--lonelybot PATH] [--scale 2] [--only courtyard]
python -m benchmarks.solver --cores
"""

import argparse
import os
import signal
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from typing import NamedTuple

import courtyard_widget as cw
from benchmarks import lonelybot, solvitaire
from courtyard_widget.search.solver import compile_solver

FIRST_DEAL = 7_000_001  # nothing was tuned on these


class Case(NamedTuple):
    rules: cw.Rules
    seconds: float
    deals: int
    peer_deals: int  # fewer where it would only time out
    target: str


HALF_THE_TIME = "no fewer decided than the peers, in half its time"
CASES = [
    Case(cw.COURTYARD, 1, 5000, 20, "99% decided; median under 5 ms"),
    Case(cw.BUSY_ACES, 1, 3000, 10, "99% decided"),
    Case(cw.FORTY_THIEVES, 2, 100, 5, "75% decided, on the way to 90%"),
    Case(cw.COYOTE, 1, 10_000, 0, "all decided"),
    Case(cw.COYOTE.replace(passes=None), 2, 3000, 3000, "twice Solvitaire's rate"),
    Case(cw.ACME, 1, 5000, 0, "99.9% decided"),
    Case(cw.KLONDIKE, 2, 1000, 0, "a fifth of lonelybot's time"),
    Case(cw.KLONDIKE3, 2, 1000, 150, "a third of lonelybot's time"),
    Case(cw.CANFIELD.replace(runs="any", build_on_base=False), 2, 150, 150, HALF_THE_TIME),
    Case(cw.CANFIELD.replace(runs="any"), 2, 150, 0, "as above, with more moves allowed"),
]


def tally(verdicts, seconds):
    won, lost, unknown = map(verdicts.count, ("winnable", "unwinnable", "unknown"))
    decided = 1 - unknown / len(verdicts)
    return f"{won} won, {lost} lost, {unknown} unknown ({decided:.1%} decided) in {seconds:.2f} s"


def race(case, scale, binary, specialist):
    verdicts, times, positions = [], [], []
    for deal in range(FIRST_DEAL, FIRST_DEAL + round(case.deals * scale)):
        started = time.perf_counter()
        positions.append(cw.Position.deal(case.rules, deal))
        verdicts.append(cw.solve(positions[-1], seconds=case.seconds, n_jobs=1).verdict)
        times.append(time.perf_counter() - started)
    print(f"{case.rules!r}, cap {case.seconds} s. Target: {case.target}")
    median = 1000 * statistics.median(times)
    print(f"  ours        {tally(verdicts, sum(times))}; median {median:.2f} ms", flush=True)
    if binary and (count := round(case.peer_deals * scale)):
        # Its streamliners are for games built by colour; in suit they only repeat the search.
        streamlined = case.rules.build != "suit"
        theirs, seconds = solvitaire.solve_all(
            binary, positions[:count], case.seconds, streamlined=streamlined
        )
        if count < len(verdicts):
            print(f"  ours, first {tally(verdicts[:count], sum(times[:count]))}")
        report_peer("Solvitaire", theirs, seconds, verdicts)
    if specialist and case.rules in (cw.KLONDIKE, cw.KLONDIKE3):
        answers = [lonelybot.solve(specialist, position, case.seconds) for position in positions]
        theirs, seconds = zip(*answers, strict=True)
        report_peer("lonelybot", theirs, sum(seconds), verdicts)


def report_peer(name, theirs, seconds, ours):
    pairs = zip(ours, theirs, strict=False)
    clashes = sum(set(pair) == {"winnable", "unwinnable"} for pair in pairs)
    print(f"  {name:<12}{tally(theirs, seconds)}; {clashes} contradict ours", flush=True)


def cores():
    """Deals that take one core a good part of a second, or longer, on one core and on all."""
    for game, count in (("klondike3", 1000), ("canfield", 300), ("forty_thieves", 30)):
        deals = [cw.Position.deal(game, FIRST_DEAL + number) for number in range(count)]
        hard = [deal for deal in deals if cw.solve(deal, nodes=400_000).verdict == "unknown"]
        one, every = ([cw.solve(deal, seconds=2, n_jobs=n) for deal in hard] for n in (1, -1))
        rates = [sum(s.nodes for s in each) / sum(s.seconds for s in each) for each in (one, every)]
        both = [(a.seconds, b.seconds) for a, b in zip(one, every, strict=True) if is_known(a, b)]
        alone, together = map(sum, zip(*both, strict=True))
        print(
            f"{game}, {len(hard)} hard deals (target 1.7 times on two cores): "
            f"{rates[1] / rates[0]:.2f} times the nodes a second; "
            f"{sum(map(is_known, every))} decided, against {sum(map(is_known, one))}; "
            f"the {len(both)} that both decide come {alone / together:.2f} times as fast",
            flush=True,
        )


def is_known(*solutions):
    return all(solution.verdict != "unknown" for solution in solutions)


def start_up():
    """On a new install: at once, and then after `courtyard` has compiled ahead."""
    uses = {"verdict": "cw.solve(game)", "expert hint": "game.hint(wait=True)"}
    with tempfile.TemporaryDirectory() as cache:
        for label in ("Compiling for", "Once compiled (target 2 s),"):
            for name, use in uses.items():
                script = f"import courtyard_widget as cw; game = cw.Game('courtyard', 1); {use}"
                started, environment = time.perf_counter(), os.environ | {"NUMBA_CACHE_DIR": cache}
                subprocess.run([sys.executable, "-c", script], env=environment, check=True)
                print(f"{label} the first {name}: {time.perf_counter() - started:.2f} s")


def interruption():
    signal.signal(signal.SIGINT, signal.default_int_handler)  # ignored in a background job
    delays = []
    for game, deal, wait in [("klondike3", 271, 3.0), ("forty_thieves", 500_003, 2.0)] * 2:
        wait += len(delays) / 3
        threading.Timer(wait, signal.raise_signal, [signal.SIGINT]).start()
        started = time.perf_counter()
        try:
            while True:
                cw.solve(cw.Position.deal(game, deal))
        except KeyboardInterrupt:
            delays.append(time.perf_counter() - started - wait)
    print(f"Ctrl-C (target 100 ms): at most {1000 * max(delays):.0f} ms")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--solvitaire", help="the path of its binary")
    parser.add_argument("--lonelybot", help="the path of its binary, lonecli")
    parser.add_argument("--scale", type=float, default=1, help="multiplies the number of deals")
    parser.add_argument("--only", choices=list(cw.GAMES))
    parser.add_argument("--cores", action="store_true", help="compare every core with one")
    options = parser.parse_args()
    compile_solver()
    if options.cores:
        return cores()
    for case in CASES:
        if options.only in (None, case.rules.name):
            race(case, options.scale, options.solvitaire, options.lonelybot)
    if not options.only:
        start_up()
        interruption()


if __name__ == "__main__":
    main()
