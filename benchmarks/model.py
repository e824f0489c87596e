"""Random play through a `Position` and through a `Game`, against python-chess in the same run."""

import argparse
import itertools
import random
import statistics
import time

import chess

import courtyard_widget as cw

MAX_GAME_LENGTH = 200
ROUNDS = 5
TARGET = 1.3


def chess_steps(rng):
    while True:
        board = chess.Board()
        while len(board.move_stack) < MAX_GAME_LENGTH and (moves := list(board.legal_moves)):
            board.push(rng.choice(moves))
            yield


def solitaire_steps(rng, rules):
    while True:
        position = cw.Position.deal(rules, rng.randint(1, 10**9))
        for _ in range(MAX_GAME_LENGTH):
            if not (moves := position.legal_moves):
                break
            position = position.after(rng.choice(moves))
            yield


def game_steps(rng, rules):
    while True:
        game = cw.Game(rules, rng.randint(1, 10**9))
        for _ in range(MAX_GAME_LENGTH):
            if not (moves := game.legal_moves):
                break
            game.play(rng.choice(moves))
            yield


def rate(steps, count):
    """Steps for each second of CPU time."""
    start = time.process_time()
    for _ in itertools.islice(steps, count):
        pass
    return count / (time.process_time() - start)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--steps", type=int, default=20_000, help="in each round")
    count = parser.parse_args().steps
    players = {"python-chess": chess_steps(random.Random(1))}
    players |= {name: solitaire_steps(random.Random(1), name) for name in cw.GAMES}
    players |= {f"{name}, Game": game_steps(random.Random(1), name) for name in cw.GAMES}
    # Interleaved, so that a busy moment slows every player alike.
    rounds = [{name: rate(steps, count) for name, steps in players.items()} for _ in range(ROUNDS)]
    rates = {name: statistics.median(rates[name] for rates in rounds) for name in players}
    peer = rates.pop("python-chess")
    print(f"Steps a second, dealing included. The peer, python-chess, makes {peer:,.0f}.")
    for name, figure in rates.items():
        verdict = "met" if figure >= TARGET * peer else "MISSED"
        print(f"{name:<20}{figure:>9,.0f}  {figure / peer:.2f} times, target {TARGET}: {verdict}")


if __name__ == "__main__":
    main()
