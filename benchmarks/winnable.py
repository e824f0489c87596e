"""How often each game can be won: the table in docs/solver.md, beside its targets.

python -m benchmarks.winnable [GAME ...]
"""

import argparse

import courtyard_widget as cw

ANY_RUNS = cw.CANFIELD.replace(runs="any")
CASES = [
    (cw.COURTYARD, 30_000, 2_500_000, "an interval no wider than 0.25 points"),
    (cw.COYOTE, 700_000, 1_000_000, "within 0.1 points"),
    (cw.BUSY_ACES, 5000, 2_500_000, ""),
    (cw.FORTY_THIEVES, 200, 2_500_000, "within 5 points"),
    (cw.ACME, 50_000, 2_000_000, ""),
    (cw.KLONDIKE, 2000, 1_000_000, "holds the published 90.480%"),
    (cw.KLONDIKE3, 2000, 2_000_000, "holds the published 81.945%"),
    (cw.CANFIELD, 1000, 1_000_000, "99% decided"),
    (ANY_RUNS, 1000, 1_000_000, ""),
    (ANY_RUNS.replace(build_on_base=False), 500, 2_000_000, "holds the published 71.245%"),
]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", metavar="GAME", default=list(cw.GAMES))
    parser.add_argument("--jobs", type=int, default=-1)
    options = parser.parse_args()
    for rules, deals, nodes, target in CASES:
        if rules.name in options.games:
            study = cw.study(rules, deals, nodes=nodes, n_jobs=options.jobs, progress=False)
            low, high = study.interval
            counts = f"{study.wins:,} won, {study.losses:,} lost, {study.unknown:,} unknown"
            aim = f" (target: {target})" if target else ""
            print(f"{rules!r}, {nodes:,} nodes: {counts}; {low:.2%} to {high:.2%}{aim}", flush=True)


if __name__ == "__main__":
    main()
