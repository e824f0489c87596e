"""How long a PNG and a GIF take, and what a picture adds to a saved notebook."""

import statistics
import time

import courtyard_widget as cw

GIF_MOVES = 200
DEALS = range(1, 21)


def timed(job):
    start = time.perf_counter()
    result = job()
    return result, time.perf_counter() - start


def report(label, figure, unit, limit=None):
    verdict = f"target at most {limit}: {'met' if figure <= limit else 'MISSED'}" if limit else ""
    print(f"{label:<52}{figure:8.2f} {unit:<4}{verdict}")


def long_game(name):
    """The first deal that lasts long enough, with moves that gain ground while there are any."""
    for deal in range(1, 1000):
        game = cw.Game(name, deal)
        while game.move_count < GIF_MOVES and (
            moves := game.view().useful_moves or game.legal_moves
        ):
            game.play(min(moves, key=lambda move: move.turns_stock))
        if game.move_count == GIF_MOVES:
            return game
    raise RuntimeError(f"No game of {name} lasted {GIF_MOVES} moves.")


def main():
    for name in "courtyard", "coyote", "forty_thieves", "klondike":
        pictures = [cw.Position.deal(name, deal).picture(arrows="draw") for deal in DEALS]
        seconds = [timed(picture.png)[1] for picture in pictures]
        if name == "courtyard":
            report("the first PNG, which imports and draws each card", seconds[0] * 1e3, "ms")
        report(f"{name}: a PNG, median of new deals", statistics.median(seconds) * 1e3, "ms", 50)
        report(f"{name}: the PNG kept in a notebook", len(pictures[0]._repr_png_()) / 1e3, "kB")
    for name in "courtyard", "klondike":
        game = long_game(name)
        gif, seconds = timed(lambda game=game: game.animation().gif())
        report(f"{name}: a GIF of {GIF_MOVES} moves", seconds, "s", 5)
        report(f"{name}: its size", len(gif) / 1e6, "MB", 3)


if __name__ == "__main__":
    main()
