"""How often `textbook` wins Courtyard, and what each of its rules of thumb is worth.

A rule's worth is how many fewer deals in 100 are won without it. The deals are the same for every
line, and no rule was tuned on them. Then the course's questions on the rules are played out, to
check that each right answer wins more often than each wrong one.
"""

import argparse
import functools
import math
import statistics

import courtyard_widget as cw
from courtyard_widget.bots import RULES_OF_THUMB
from courtyard_widget.bots.rules_of_thumb import textbook_move
from docs.run_notebooks import FOLDER

from .bots import FIRST_DEAL, report

QUESTIONS = cw.Record.load_all(FOLDER / "lessons" / "courtyard-strategy.txt")


def without(left_out, view):
    follow = [rule for rule in RULES_OF_THUMB if rule != left_out]
    return textbook_move(view, follow) or cw.bots.greedy(view)


def measure_rules(count, jobs):
    deals = range(FIRST_DEAL, FIRST_DEAL + count)

    def study(player):
        return cw.study("courtyard", deals, player=player, n_jobs=jobs, progress=False)

    textbook = study(cw.bots.textbook)
    low, high = textbook.interval
    name = f"textbook, {count:,} deals, {low:.1%} to {high:.1%}"
    report(name, f"{textbook.win_rate:.1%}", "65%", textbook.win_rate >= 0.65)
    for rule in RULES_OF_THUMB:
        lacking = study(functools.partial(without, rule))
        worth = 100 * (textbook.win_rate - lacking.win_rate)
        low, high = (100 * end for end in cw.Comparison(textbook, lacking).interval)
        figure = f"{worth:.1f} ({low:.1f} to {high:.1f})"
        report(f"  {rule.name}", figure, f"{rule.worth}, as stated", low <= rule.worth <= high)


def measure_klondike(count, jobs):
    deals = range(FIRST_DEAL, FIRST_DEAL + count)
    players = cw.bots.textbook, cw.bots.greedy
    pair = cw.compare("klondike", players=players, deals=deals, n_jobs=jobs, progress=False)
    target = f"above greedy's {pair.second.win_rate:.1%}"
    report("textbook, klondike", f"{pair.first.win_rate:.1%}", target, pair.interval.low > 0)


def gains(question, shuffles):
    """For each wrong answer, list what the right one gains over it in each shuffle: 1, 0 or -1."""
    guesses = [question.start.view().sample(seed) for seed in range(shuffles)]

    def wins(move):
        return [cw.bots.play_out(cw.bots.textbook, guess.after(move)).won for guess in guesses]

    right = wins(question.moves[0])
    return {
        answer.move: [a - b for a, b in zip(right, wins(answer.move), strict=True)]
        for answer in question.children
        if answer.mark == "?"
    }


def measure_questions(shuffles):
    for question in QUESTIONS:
        for move, gain in gains(question, shuffles).items():
            mean = 100 * statistics.mean(gain)
            error = 100 * statistics.stdev(gain) / math.sqrt(shuffles)
            name = f"{question.tags['Title']}, over {move}"
            report(name, f"{mean:.0f} ± {error:.0f}", "two errors above 0", mean > 2 * error)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=500, help="0 skips the rules")
    parser.add_argument("--shuffles", type=int, default=200, help="0 skips the questions")
    parser.add_argument("--jobs", type=int, default=1)
    options = parser.parse_args()
    if options.deals:
        measure_rules(options.deals, options.jobs)
        measure_klondike(options.deals, options.jobs)
    if options.shuffles:
        measure_questions(options.shuffles)


if __name__ == "__main__":
    main()
