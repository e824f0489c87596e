"""Make the calls that users make, on fresh deals and mid-game positions under all sorts of rules.

python -m benchmarks.soak [--cases 50000] [--first 0] [--jobs 2]

A case's number fixes all about it, so `--first N --cases 1` repeats one. Each checks its budget and
replays its lines. Some run as plain Python too, where bounds are checked, and must answer the same.
Cases run in other processes, under a watchdog that ends one even inside compiled code.
"""

import argparse
import collections
import faulthandler
import json
import random
import subprocess
import sys
import time
import traceback
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import courtyard_widget as cw
from courtyard_widget.search import compiling
from tests import strategies

WATCHDOG_SECONDS = 120
FIRST_DEAL, LAST_DEAL = 10**7, 10**12  # nothing was tuned on these
SPARE_NODES = 2_000
"""A beam scores all the steps from a position at once, so it may pass its budget by so many."""
SPARE_SECONDS = 0.25
"""Of processor time, which a busy machine does not stretch."""


def some_rules(rng):
    """A named game, or one with a rule or two changed, or one of any size and shape."""
    game = rng.choice(list(rng.choice([cw.GAMES, cw.GAMES, cw.CATALOGUE]).values()))
    if (kind := rng.random()) < 0.6:
        return game
    other = strategies.random_rules(rng, ranks=(4, 7, 13, 13), max_columns=20)
    other = strategies.widened(rng, other) if rng.random() < 0.5 else other
    if kind < 0.8:
        return other
    changes = {rule: getattr(other, rule) for rule in rng.sample(sorted(vars(other)), 2)}
    try:
        return game.replace(**changes)
    except cw.InvalidRules:
        return game


def some_game(rng):
    """A new deal, or one that a player who errs has got some way into."""
    game = cw.Game(some_rules(rng), rng.randint(FIRST_DEAL, LAST_DEAL))
    if rng.random() < 0.5:
        slips = strategies.random_walk(rng, game.position, rng.randint(0, 12))
        game.play(*(move for _, move in slips))
        moves = cw.bots.play_out(rng.choice([cw.bots.greedy, cw.bots.random]), game).moves
        game.play(*moves[: rng.randint(0, len(moves))])
    return game


def checked(solution, game):
    """The verdict, if its lines replay and no bot or proof of being stuck contradicts it."""
    for line in solution.moves, solution.rough_moves:
        assert game.position.after(*line).won == (solution.verdict == "winnable")
    if solution.verdict == "unwinnable":
        assert not cw.bots.play_out(cw.bots.greedy, game).won
    assert not (solution.verdict == "winnable" and game.status == "stuck")
    return solution.verdict


def solve_in_seconds(rng):
    game, seconds = some_game(rng), rng.choice([0.002, 0.02, 0.05])
    started = time.thread_time()
    solution = cw.solve(game, seconds=seconds)
    solution.moves  # noqa: B018  Tidying the line counts against the budget too.
    assert time.thread_time() - started < seconds + SPARE_SECONDS
    return checked(solution, game)


def solve_in_nodes(rng):
    game, nodes = some_game(rng), rng.choice([1, 500, 5_000, 50_000])
    solution = cw.solve(game, nodes=nodes, memory=rng.choice([1, 8, 512]) * 2**20)
    assert solution.nodes <= nodes + SPARE_NODES
    return checked(solution, game)


def play_out(rng, bot=None):
    game = some_game(rng)
    outcome = cw.bots.play_out(bot or rng.choice([cw.bots.greedy, cw.bots.random]), game)
    assert game.position.after(*outcome.moves).won == outcome.won
    return "won" if outcome.won else "not won"


def expert_play_out(rng):
    return play_out(rng, cw.bots.expert)


def hint(rng):
    game = some_game(rng)
    advice = game.hint(wait=True)
    assert advice.reason
    if advice:
        game.play(advice)
    return "a move" if advice else "no move"


def chances(rng):
    game = some_game(rng)
    estimates = [cw.odds.win_chance(game, playouts=8)]
    if rng.random() < 0.2:
        estimates += cw.odds.move_chances(game, playouts=4).values()
    assert all(0 <= estimate.chance <= 1 for estimate in estimates)
    return "answered"


def review(rng):
    game = some_game(rng)
    game.play(*cw.bots.play_out(cw.bots.greedy, game).moves)
    assert str(game.review())
    return "answered"


def winnable_deal(rng):
    try:
        game = cw.Game(some_rules(rng), rng.randint(FIRST_DEAL, LAST_DEAL), winnable=True)
    except cw.InvalidDeal:
        return "refused"
    assert checked(cw.solve(game, nodes=10**7), game) == "winnable"
    return "dealt"


def puzzle(rng):
    (record,) = cw.puzzles(rng.choice(["courtyard", "coyote"]), 1, rng.getrandbits(32))
    game = cw.Game(record)
    game.go_to(len(game.moves) + len(game.undone))
    assert game.status == "won"
    return "made"


def plain_python(rng):
    game = some_game(rng)

    def answers():
        solution = cw.solve(game, nodes=300)
        return (
            (solution, solution.moves),
            cw.bots.play_out(cw.bots.random, game),
            cw.bots.expert(game.view()) if game.rules.decks == 1 else None,
            playouts(game.view(), turn_ups=2),
        )

    compiled = answers()
    with compiling.interpreted():
        assert answers() == compiled
    return "the same"


def playouts(view, turn_ups):
    """Under house rules `win_chance` plays to the end, which takes plain Python minutes."""
    from courtyard_widget.search.expert import playout

    unseen = [[card.code for card in view.unseen]]
    return playout.play_each(view.rules, view.state, unseen, playout.BUDGET, turn_ups)


CALLS = {
    solve_in_nodes: 3600,
    solve_in_seconds: 2400,
    play_out: 2000,
    hint: 1200,
    chances: 400,
    plain_python: 250,
    expert_play_out: 80,
    winnable_deal: 40,
    review: 20,
    puzzle: 10,
}
"""How many of 10,000 cases make each call."""


def call_of(number):
    rng = random.Random(f"soak {number}")
    return rng.choices(list(CALLS), list(CALLS.values()))[0], rng


def work(numbers, watchdog):
    """Run some cases, and print a line for each. This is what a worker process does."""
    cw.solve(cw.Game("coyote", 1))  # compiling is no hang
    cw.bots.warm_up()
    for number in numbers:
        faulthandler.dump_traceback_later(watchdog, exit=True)
        call, rng = call_of(number)
        started, answer, fault = time.process_time(), None, None
        try:
            answer = call(rng)
        except Exception:
            fault = traceback.format_exc()
        print(json.dumps([number, answer, fault, time.process_time() - started]), flush=True)
    faulthandler.cancel_dump_traceback_later()


def results_of(numbers, watchdog=WATCHDOG_SECONDS, program="from benchmarks import soak"):
    """Yield each case's number, answer, fault and seconds. A worker that dies is replaced."""
    while numbers:
        command = [sys.executable, "-c", f"{program}; soak.work({numbers!r}, {watchdog})"]
        root = Path(__file__).parents[1]
        with subprocess.Popen(command, cwd=root, stdout=subprocess.PIPE, text=True) as worker:
            for line in worker.stdout:
                yield json.loads(line)
                numbers = numbers[1:]
        if numbers:
            yield numbers[0], None, f"It hung or crashed, with code {worker.returncode}.", 0
            numbers = numbers[1:]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cases", type=int, default=50_000)
    parser.add_argument("--first", type=int, default=0)
    parser.add_argument("--jobs", type=int, default=2)
    options = parser.parse_args()
    numbers = range(options.first, options.first + options.cases)
    answers = collections.defaultdict(collections.Counter)
    times = collections.defaultdict(list)

    def run_share(job):
        for number, answer, fault, seconds in results_of(numbers[job :: options.jobs]):
            name = call_of(number)[0].__name__
            if fault:
                print(f"Case {number}, {name}: {fault}", flush=True)
            answers[name][answer or "FAULT"] += 1
            times[name].append((seconds, number))

    list(ThreadPoolExecutor(options.jobs).map(run_share, range(options.jobs)))
    for name, counts in answers.items():
        slowest, number = max(times[name])
        total = sum(seconds for seconds, _ in times[name])
        tally = ", ".join(f"{count:,} {answer}" for answer, count in counts.most_common())
        print(f"{name:<17}{total:5.0f} s; slowest {slowest:5.2f} s (case {number}): {tally}")
    faults = sum(counts["FAULT"] for counts in answers.values())
    print(f"{len(numbers):,} cases, {faults} faults.")
    sys.exit(bool(faults))


if __name__ == "__main__":
    main()
