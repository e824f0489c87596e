"""How records and the journal scale, and reading and writing against python-chess's PGN."""

import io
import random
import statistics
import tempfile
import time
import tracemalloc
from pathlib import Path

import chess.pgn

import courtyard_widget as cw
from courtyard_widget.journal.grammar import HEADING, Change

SHORT, LONG = 1_000, 10_000
ROUNDS = 5
MOVES_PER_GAME = 100


def endless_game(move_count):
    """Random Klondike, which never runs out of moves while a card is left in the stock."""
    rng, game = random.Random(1), cw.Game("klondike", 1)
    for _ in range(move_count):
        game.play(rng.choice([move for move in game.legal_moves if move.source != "w"]))
    return game


def annotated_text(move_count):
    record = endless_game(move_count).record
    for node in list(record.mainline())[::10]:
        node.annotate("A comment of ordinary length, on one move in ten.", "!")
    return str(record)


def chess_texts(move_count):
    rng = random.Random(1)
    for _ in range(move_count // MOVES_PER_GAME):
        node = game = chess.pgn.Game()
        board = game.board()
        while board.ply() < MOVES_PER_GAME and (moves := list(board.legal_moves)):
            board.push(move := rng.choice(moves))
            node = node.add_variation(move)
            if board.ply() % 10 == 1:
                node.comment = "A comment of ordinary length, on one move in ten."
        yield str(game), board.ply()


def cpu_seconds(job):
    def once():
        start = time.process_time()
        job()
        return time.process_time() - start

    return min(once() for _ in range(ROUNDS))


def peak_bytes(job):
    tracemalloc.start()
    job()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def report(label, figures, ratio, limit):
    verdict = "met" if ratio <= limit else "MISSED"
    print(f"{label:<34}{figures:<30}ratio {ratio:5.2f}, target at most {limit}: {verdict}")


def record_costs(move_count):
    """For each move: microseconds to read, microseconds to write, and bytes."""
    text = annotated_text(move_count)
    record = cw.Record.parse(text)
    return (
        cpu_seconds(lambda: cw.Record.parse(text)) * 1e6 / move_count,
        cpu_seconds(lambda: str(record)) * 1e6 / move_count,
        peak_bytes(lambda: cw.Record.parse(text)) / move_count,
    )


def records():
    short, long = record_costs(SHORT), record_costs(LONG)
    print(f"Cost for each move, in a record of {SHORT:,} moves and one of {LONG:,}")
    for label, few, many in zip(("read, us", "write, us", "memory, B"), short, long, strict=True):
        report(label, f"{few:,.1f} and {many:,.1f}", many / few, 1.5)

    texts, plies = zip(*chess_texts(LONG), strict=True)
    games = [chess.pgn.read_game(io.StringIO(text)) for text in texts]
    peer = (
        cpu_seconds(lambda: [chess.pgn.read_game(io.StringIO(text)) for text in texts]),
        cpu_seconds(lambda: [str(game) for game in games]),
    )
    print("\nCost for each move, here and in python-chess")
    for label, ours, seconds in zip(("read, us", "write, us"), long[:2], peer, strict=True):
        theirs = seconds * 1e6 / sum(plies)
        report(label, f"{ours:,.1f} and {theirs:,.1f}", ours / theirs, 0.5)


def journal_lines(game_count):
    """Games of different deals, in each of which the player asks for a hint and undoes a move."""
    moves = endless_game(MOVES_PER_GAME).moves
    yield HEADING + "\n"
    for number in range(1, game_count + 1):
        yield Change(
            number,
            "deal",
            0,
            replaces=number - 1,
            tags=f'[Game "klondike"] [Deal "{number}"] [Date "2031-02-09"]',
        )
        for n, move in enumerate(moves if number < game_count else (), 1):
            yield (play := Change(number, "play", n, False, "player", 3 * n, moves=[move]))
            if n == MOVES_PER_GAME // 2:
                yield from (Change(number, "hint"), Change(number, "goto", n - 1, seconds=n), play)


def journalled_game(path, game_count, move_count):
    """A game of some length, in a journal that already holds others."""
    with path.open("w") as file:
        file.writelines(map(str, journal_lines(game_count)))
    cw.Table(cw.Game()).close()  # so that importing is not timed
    start = time.process_time()
    game = cw.Game(journal=path)
    opened = time.process_time()
    cw.Table(game).close()
    print(
        f"opening {game_count:,} games: {opened - start:.2f} s; "
        f"on a table, with scores: {time.process_time() - start:.2f} s (target 1.5 s)"
    )
    game.open(endless_game(move_count).record)
    return game


def move_seconds(game):
    """By the clock, since the wait for the disk counts. The table asks for the score each time."""
    move = "draw" if game.position.stock else "redeal"
    start = time.perf_counter()
    game.play(move)
    game.journal.stats(game.rules)
    seconds = time.perf_counter() - start
    game.undo()
    return seconds


def journals():
    print(f"\nA journal of {MOVES_PER_GAME}-move games")
    with tempfile.TemporaryDirectory() as folder:
        sizes = (10, 10), (LONG, 10), (10, LONG)
        games = [journalled_game(Path(folder, f"{i}.txt"), *size) for i, size in enumerate(sizes)]
        # Interleaved, so that a busy moment slows every journal alike.
        rounds = [[move_seconds(game) * 1e3 for game in games] for _ in range(300)]
    small, *large = map(statistics.median, zip(*rounds, strict=True))
    for what, figure in zip(("games", "moves"), large, strict=True):
        report(
            f"a move, ms: 10 and {LONG:,} {what}",
            f"{small:.2f} and {figure:.2f}",
            figure / small,
            1.5,
        )


if __name__ == "__main__":
    records()
    journals()
