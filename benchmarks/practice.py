"""Practice against its targets: `python -m benchmarks.practice [GAME ...]`."""

import argparse
import random
import statistics
import time

import courtyard_widget as cw
from courtyard_widget._support.scheduler import run_now
from courtyard_widget.odds.analysis import Analyst

QUESTIONS = 60
PLAYERS = {
    "always draws": lambda view: view.best_move("s") or view.legal_moves[0],
    "random": cw.bots.random,
    "greedy": cw.bots.greedy,
    "textbook": cw.bots.textbook,
    "expert": cw.bots.expert,
}


def sit(game, player, seed, thinking=0.0):
    """Answer the questions. Returns the practice, the waits for them, and their records."""
    practice, waits, records = cw.Practice(game, seed=seed), [], []
    # With no time to think, the wait is all work, and CPU time does not depend on other programs.
    clock = time.perf_counter if thinking else time.process_time
    for _ in range(QUESTIONS):
        records.append(practice.record)
        practice.answer(player(practice.position.view()))
        time.sleep(thinking)
        start = clock()
        practice.next()
        waits.append(clock() - start)
    practice.close()
    return practice, waits, records


def waits_in_words(waits):
    late = sum(wait > 0.3 for wait in waits)
    median, worst = statistics.median(waits), max(waits)
    return f"median {median:.3f} s, worst {worst:.2f} s, {late} of {len(waits)} over 0.3 s"


def upheld(record):
    """Whether a full analysis, on other shuffles, puts each wrong move below each right one."""
    analysis = run_now(Analyst(seed=1).analyse(record.start.view()))
    right, wrong = (
        [analysis.estimate(node.move).chance for node in record.children if node.mark == mark]
        for mark in "!?"
    )
    return min(right) > max(wrong)


def measure(game, seeds, thinking):
    all_waits, all_records = [], []
    for name, player in PLAYERS.items():
        results = []
        for seed in seeds:
            practice, waits, records = sit(game, player, seed)
            rating = f"{practice.rating:.0f} ± {practice.rating_error:.0f}"
            results.append(f"{rating} ({practice.solved / QUESTIONS:.0%} right)")
            all_waits += waits
            all_records += records
        print(f"{game}, {name}: {', '.join(results)}", flush=True)
    print(f"  next question, with no time to think: {waits_in_words(all_waits)}")
    if thinking:
        _, waits, _ = sit(game, cw.bots.textbook, seeds[0], thinking)
        print(f"  after {thinking} s of thought: {waits_in_words(waits)}")
    sample = random.Random(1).sample(all_records, QUESTIONS)
    print(f"  upheld on other shuffles: {sum(map(upheld, sample))} of {len(sample)}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", default=["courtyard", "coyote", "klondike"])
    parser.add_argument("--seeds", type=int, nargs="+", default=[1])
    parser.add_argument("--thinking", type=float, default=2.0, help="seconds before each next")
    given = parser.parse_args()
    for game in given.games:
        measure(game, given.seeds, given.thinking)
