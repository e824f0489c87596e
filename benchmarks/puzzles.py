"""How long ten fresh puzzles take: `python -m benchmarks.puzzles`."""

import time

import courtyard_widget as cw

TARGET_SECONDS = 20
SEEDS = range(1, 4)


def main() -> None:
    cw.solve(cw.Position.deal("coyote", 1))  # compiled, or loaded from disk
    for game in "courtyard", "coyote":
        times = []
        for seed in SEEDS:
            started = time.process_time()
            cw.puzzles(game, count=10, seed=seed)
            times.append(time.process_time() - started)
        figures = ", ".join(f"{seconds:.1f}" for seconds in times)
        print(f"Ten puzzles of {game}: {figures} s of CPU (target: under {TARGET_SECONDS} s)")


if __name__ == "__main__":
    main()
