"""Deals a second through `cw.study`, dealing included, on one core and on two."""

import argparse
import time

import courtyard_widget as cw

FIRST_DEAL = 7_000_001
TARGET_RATE, TARGET_SPEED_UP = 5_000, 1.8


def rate(game, count, **options):
    start = time.perf_counter()
    study = cw.study(game, range(FIRST_DEAL, FIRST_DEAL + count), progress=False, **options)
    return len(study) / (time.perf_counter() - start), study


def report(name, figure, target):
    verdict = "met" if figure >= target else "MISSED"
    print(f"{name:<52}{figure:>10,.{0 if figure > 100 else 2}f}  target {target:,}  {verdict}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=50_000)
    count = parser.parse_args().deals
    for name, game, player in (
        ("Coyote, solver", "coyote", None),
        ("Courtyard, greedy", "courtyard", cw.bots.greedy),
    ):
        rate(game, 10, player=player, n_jobs=1)
        small, _ = rate(game, count // 10, player=player, n_jobs=1)
        one, study = rate(game, count, player=player, n_jobs=1)
        start = time.perf_counter()
        rate(game, 200, player=player, n_jobs=2)
        start_up = time.perf_counter() - start
        rate(game, count // 5, player=player, n_jobs=2)  # one may have done all 200
        two, _ = rate(game, count, player=player, n_jobs=2)
        print(study.summary)
        report(f"{name}: deals a second, {count // 10:,} deals", small, TARGET_RATE)
        report(f"{name}: deals a second, {count:,} deals", one, TARGET_RATE)
        report(f"{name}: two cores against one", two / one, TARGET_SPEED_UP)
        print(f"Starting the workers, not counted above: {start_up:.1f} s\n")


if __name__ == "__main__":
    main()
