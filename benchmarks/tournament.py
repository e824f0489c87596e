"""What a tournament and a checkpoint cost beside plain studies, and memory in a long study."""

import argparse
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import courtyard_widget as cw

TOURNAMENT_TARGET, CHECKPOINT_TARGET, MEMORY_TARGET = 1.3, 1.05, 1.1
ROUNDS = 5
LONG_STUDY = """
import resource, sys, courtyard_widget as cw
study = cw.study("coyote", int(sys.argv[1]), checkpoint=sys.argv[2], progress=False)
study._repr_html_()
print(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss)
"""


def student(number):
    """A bot that looks one move ahead, each with tastes of its own."""

    def score(view):
        return (2 + number % 5) * view.cards_home - (1 + number / 10) * len(view.waste)

    def bot(view):
        return max(view.useful_moves, key=lambda move: score(view.after(move)), default=None)

    return bot


def timed(action):
    start = time.perf_counter()
    action()
    return time.perf_counter() - start


def report(name, ratio, target):
    print(f"{name:<66}{ratio:6.2f}  target {target}  {'met' if ratio <= target else 'MISSED'}")


def tournament(given, folder):
    bots = {f"student {number}": student(number) for number in range(given.bots)}
    deals = cw.tournament("courtyard", {"greedy": cw.bots.greedy}, 200, seed=1).deals
    options = {"n_jobs": given.jobs, "progress": False}
    plain = sum(
        timed(lambda bot=bot: cw.study("courtyard", deals, player=bot, **options))
        for bot in bots.values()
    )
    together = timed(lambda: repr(cw.tournament("courtyard", bots, 200, seed=1, **options)))
    name = f"{given.bots} bots on 200 deals: {together:.1f} s against {plain:.1f} s of studies"
    report(name, together / plain, TOURNAMENT_TARGET)


def checkpoint(given, folder):
    def seconds(player, count, path):
        options = {"player": player, "checkpoint": path, "n_jobs": given.jobs, "progress": False}
        return timed(lambda: cw.study("coyote", count, **options))

    for name, player in (("solver", None), ("greedy", cw.bots.greedy)):
        seconds(player, 20_000, None)
        ratios = [
            seconds(player, 20_000, folder / f"{name}{i}") / seconds(player, 20_000, None)
            for i in range(ROUNDS)
        ]
        name = f"Coyote, {name}: with a checkpoint against without"
        report(name, statistics.median(ratios), CHECKPOINT_TARGET)


def memory(given, folder):
    def peak(count):
        command = [sys.executable, "-c", LONG_STUDY, str(count), folder / str(count)]
        return int(subprocess.run(command, capture_output=True, check=True).stdout)

    peak(1)  # compiling takes more memory than any study
    long, short = peak(given.deals), peak(given.deals // 10)
    name = f"Peak memory: {given.deals:,} deals against {given.deals // 10:,}"
    report(name, long / short, MEMORY_TARGET)


def main():
    # Memory goes first, as a child's peak is never less than its parent's size.
    parts = {part.__name__: part for part in (memory, checkpoint, tournament)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", nargs="?", choices=parts, help="(all three)")
    parser.add_argument("--bots", type=int, default=30)
    parser.add_argument("--deals", type=int, default=1_000_000, help="in the long study")
    parser.add_argument("--jobs", type=int)
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        for name in [given.part] if given.part else parts:
            parts[name](given, Path(folder))


if __name__ == "__main__":
    main()
