import dataclasses
import math
import pickle
import signal
import threading
import tracemalloc
from array import array

import pytest
from hypothesis import given

import courtyard_widget as cw
from courtyard_widget.search.common.kernels import INT64, zeros
from courtyard_widget.search.common.visited import ENTRY, copy_entries
from courtyard_widget.search.solver import compile_solver
from courtyard_widget.search.solver import lines as tidying
from courtyard_widget.search.solver.lines import tidied
from tests import naive
from tests.strategies import positions

HARD = cw.Position.deal("forty_thieves", 500_003)
HARD_ONE_DECK = cw.Position.deal("klondike3", 271)


@pytest.mark.parametrize("game", cw.GAMES)
def test_lines_win_under_a_naive_reading_of_the_rules(game):
    rules, wins = cw.GAMES[game], 0
    for deal in range(1, 40):
        start = cw.Position.deal(game, deal)
        solution = cw.solve(start, nodes=100_000)
        assert bool(solution.moves) == (solution.verdict == "winnable")
        if solution.moves:
            position = start.to_dict()
            for move in solution.moves:
                assert move in naive.legal_moves(rules, position)
                position = naive.after(rules, position, move)
            assert naive.won(rules, position)
            if (wins := wins + 1) == 2:
                break
    assert wins == 2


@given(positions())
def test_any_position_of_any_rules(position):
    solution = cw.solve(position, nodes=20_000)
    assert position.after(*solution.moves).won == (solution.verdict == "winnable")
    assert not (position.stuck and solution.verdict == "winnable")


def test_a_game_is_solved_where_it_stands_and_left_alone():
    game = cw.Game("courtyard", deal=617)
    game.play(*cw.solve(game).moves[:50])
    solution = cw.solve(game)
    assert len(game.moves) == 50
    game.play(*solution.moves)
    assert game.status == "won"
    assert (cw.solve(game).verdict, cw.solve(game).moves) == ("winnable", ())


def test_a_solution_opens_as_a_game_and_displays_itself():
    solution = cw.solve(cw.Position.deal("courtyard", 617))
    assert solution.game().undone == solution.moves
    assert f"Winnable in {len(solution.moves)} moves" in solution._repr_html_()
    copied = pickle.loads(pickle.dumps(solution))
    assert (copied, copied.moves) == (solution, solution.moves)
    last_move = cw.solve(solution.position.after(*solution.moves[:-1]))
    brief = dataclasses.replace(last_move, nodes=1, seconds=0.00005)
    assert str(brief) == "Winnable in 1 move (1 position, 0.05 ms)"


@pytest.mark.parametrize("position", [HARD, HARD_ONE_DECK, cw.Position.deal("courtyard", 3)])
def test_a_budget_in_nodes_is_reproducible_and_kept(position):
    first, second = (cw.solve(position, nodes=50_000) for _ in range(2))
    assert (first, first.moves) == (second, second.moves)
    assert first.nodes < 50_100


@pytest.mark.parametrize("game", ["courtyard", "klondike3", "acme"])
def test_a_small_budget_never_says_unwinnable(game):
    deals = [cw.Position.deal(game, deal) for deal in range(1, 30)]
    winnable = [deal for deal in deals if deal.after(*cw.solve(deal, nodes=10**5).rough_moves).won]
    verdicts = {cw.solve(deal, nodes=n).verdict for deal in winnable for n in (1, 2, 10, 100)}
    assert verdicts - {"winnable"} == {"unknown"}


@pytest.mark.parametrize("deal", [6, 10, 17, 27])
def test_a_line_has_a_sensible_length_where_cards_can_go_to_and_fro(deal):
    position = cw.Position.deal(cw.CANFIELD.replace(take_back=True), deal)
    moves = cw.solve(position, nodes=5_000_000).moves
    assert len(moves) < 400
    assert position.after(*moves).won


@pytest.mark.parametrize("position", [HARD, HARD_ONE_DECK])
@pytest.mark.parametrize("megabytes", [1, 8])
def test_running_out_of_memory_is_unknown_and_keeps_to_the_cap(position, megabytes):
    compile_solver()
    tracemalloc.start()
    try:
        solution = cw.solve(position, nodes=math.inf, memory=megabytes * 2**20)
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert solution.verdict == "unknown"
    assert megabytes * 2**17 < peak < megabytes * 2**20


def test_a_budget_in_seconds_ends_the_search():
    solution = cw.solve(HARD, seconds=0.02)
    assert (solution.verdict, solution.seconds >= 0.02) == ("unknown", True)


def test_another_thread_can_stop_it():
    stop = threading.Event()
    threading.Timer(0.05, stop.set).start()
    assert cw.solve(HARD, seconds=math.inf, stop=stop.is_set).verdict == "unknown"
    assert stop.is_set()


@pytest.fixture
def ctrl_c():
    """A shell starts its background jobs with Ctrl-C ignored."""
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, before)


def test_ctrl_c_interrupts_it(ctrl_c):
    compile_solver()
    threading.Timer(0.05, signal.raise_signal, [signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        cw.solve(HARD, seconds=60)


@pytest.mark.parametrize(
    ("budget", "cause"),
    [
        ({"seconds": 0}, "seconds"),
        ({"seconds": math.nan}, "seconds"),
        ({"nodes": "many"}, "nodes"),
        ({"nodes": True}, "nodes"),
        ({"memory": 512}, "in bytes"),
    ],
)
def test_a_bad_budget_is_named(budget, cause):
    with pytest.raises(cw.CourtyardError, match=cause):
        cw.solve(HARD, **budget)


@pytest.mark.parametrize("wrong", ["courtyard", HARD.view(), None])
def test_it_needs_every_card(wrong):
    with pytest.raises(cw.CourtyardError, match="a Position or a Game"):
        cw.solve(wrong)


def tidy(position, *moves):
    codes = tidied(position.state, [cw.Move(move).code for move in moves])
    return list(map(cw.moves.move_from_code, codes))


def test_tidying_drops_a_round_trip_with_other_moves_inside_it():
    position = cw.Position.deal("courtyard", 617)
    for move in cw.solve(position).moves:
        position = position.after(move)
        if back := [move for move in position.legal_moves if move.source.startswith("f")]:
            break
    assert tidy(position, back[0], "draw", f"{back[0].target}-f") == ["draw"]


def test_a_line_makes_few_needless_trips_round_the_stock():
    deals = [cw.Position.deal("klondike", deal) for deal in (1, 2, 3, 4)]
    lines = [cw.solve(deal, nodes=10**6).moves for deal in deals]
    assert all(deal.after(*line).won for deal, line in zip(deals, lines, strict=True))
    assert sum(map(len, lines)) < 0.8 * sum(len(cw.solve(deal).rough_moves) for deal in deals)


def test_tidying_shortens_lines_and_never_lengthens_them():
    saved = 0
    for deal in range(1, 20):
        position = cw.Position.deal("busy_aces", deal)
        solution = cw.solve(position, nodes=50_000)
        assert len(solution.moves) <= len(solution.rough_moves)
        saved += len(solution.rough_moves) - len(solution.moves)
    assert saved > 50


@pytest.mark.parametrize("deal", [817, 818, 895])
def test_a_beam_that_meets_many_dead_ends_still_returns(deal):
    start = cw.Position.deal("klondike", deal)
    assert start.after(*cw.solve(start, nodes=10**6).moves).won


def test_a_full_table_is_an_error_and_no_hang():
    three_keys = memoryview(array("q", [1, 0, 3, 0, 5, 0]))
    with pytest.raises(MemoryError, match="full"):
        copy_entries(three_keys, len(three_keys), zeros(2 * ENTRY, INT64), 2)


def test_a_line_is_tidied_when_first_asked_for_and_only_once(monkeypatch):
    compile_solver()
    calls = []
    monkeypatch.setattr(tidying, "tidied", lambda *line: calls.append(1) or tidied(*line))
    solution = cw.solve(cw.Game("klondike", 1))
    assert (solution.verdict, len(calls)) == ("winnable", 0)
    assert solution.moves == solution.moves
    assert len(calls) == 1


def test_the_search_for_dead_ends_keeps_within_a_budget_of_nodes():
    position = cw.Position.deal("klondike", 2_000_980)
    assert [cw.solve(position, nodes=n).nodes for n in (5, 500, 50_000)] == [5, 500, 50_000]
