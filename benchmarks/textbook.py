"""How often `textbook` wins Courtyard, and what each of its rules of thumb is worth.

A rule's worth is how many fewer deals in 100 are won without it. The deals are the same for every
line, and no rule was tuned on them.
"""

import argparse
import functools

import courtyard_widget as cw
from courtyard_widget.bots import RULES_OF_THUMB
from courtyard_widget.bots.rules_of_thumb import textbook_move

from .bots import FIRST_DEAL, report


def without(left_out, view):
    follow = [rule for rule in RULES_OF_THUMB if rule != left_out]
    return textbook_move(view, follow) or cw.bots.greedy(view)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=500)
    parser.add_argument("--jobs", type=int, default=1)
    options = parser.parse_args()
    deals = range(FIRST_DEAL, FIRST_DEAL + options.deals)

    def study(player):
        return cw.study("courtyard", deals, player=player, n_jobs=options.jobs, progress=False)

    textbook = study(cw.bots.textbook)
    low, high = textbook.interval
    name = f"textbook, {len(deals):,} deals, {low:.1%} to {high:.1%}"
    report(name, f"{textbook.win_rate:.1%}", "65%", textbook.win_rate >= 0.65)
    for rule in RULES_OF_THUMB:
        lacking = study(functools.partial(without, rule))
        worth = 100 * (textbook.win_rate - lacking.win_rate)
        low, high = (100 * end for end in cw.Comparison(textbook, lacking).interval)
        figure = f"{worth:.1f} ({low:.1f} to {high:.1f})"
        report(f"  {rule.name}", figure, f"{rule.worth}, as stated", low <= rule.worth <= high)


if __name__ == "__main__":
    main()
