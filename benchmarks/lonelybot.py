"""Run lonelybot (vuonghy2442), given the path of its `lonecli` binary, on our Klondike deals."""

import re
import subprocess

SUITS = "HDCS"
START_UP = 0.05  # seconds allowed beyond the cap for starting a process, which is not counted


def its_seed(position):
    """The number of the permutation that deals the columns from the left, and then the stock."""
    cards = [*(card for column in position.tableau for card in column), *position.stock[::-1]]
    order, seed = [4 * (card.rank - 1) + SUITS.index(card[-1]) for card in cards], 0
    for last in range(len(order) - 1, 0, -1):
        place = order.index(last)
        seed, order[place] = seed * (last + 1) + place, order[last]
    return seed


def solve(binary, position, seconds):
    """Its verdict, and the time that it reports for the search alone."""
    command = [binary, "solve", "exact", str(its_seed(position)), str(position.rules.turn)]
    try:
        said = subprocess.check_output(command, text=True, timeout=seconds + START_UP)
    except subprocess.TimeoutExpired:
        return "unknown", seconds
    taken = float(re.search(r"Run in (\S+) ms", said)[1]) / 1000
    return "winnable" if "Solvable" in said else "unwinnable", taken
