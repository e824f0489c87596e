import random

import pytest

import courtyard_widget as cw
from courtyard_widget._support.scheduler import run_now
from courtyard_widget.coach import Report, judged

from .games import only_drawing, played

pytestmark = pytest.mark.usefixtures("few_playouts")


@pytest.fixture
def game(tmp_path):
    """Five games of Coyote, by a careless player who then improves."""
    game = cw.Game("coyote", journal=tmp_path / "journal.txt")
    for deal, bot in enumerate([cw.bots.random] * 3 + [cw.bots.expert] * 2, 8):
        game.new_deal(deal)
        game.play(*played("coyote", deal, bot).moves)
    game.new_deal(1)
    return game


def never(*given):
    raise AssertionError("It was judged again.")


def test_the_figures_are_those_of_the_games_reviews(game):
    report = game.journal.report()
    frame = report.to_pandas()
    reviews = [game.journal[place].review() for place in frame.index]
    real = sum(decision.real for review in reviews for decision in review.decisions)
    mistakes = [mistake for review in reviews for mistake in review.mistakes]
    assert list(frame["deal"]) == [8, 9, 10, 11, 12] and not frame["cost"][-2:].any()
    assert report.cost_per_decision == pytest.approx(sum(r.cost for r in reviews) / real, abs=1e-4)
    assert (report.finished, report.wins) == (5, game.journal.stats("coyote").won)
    luck = sum(review.luck for review in reviews)
    assert report.wins_without_luck == pytest.approx(report.wins - luck, abs=1e-3)
    kind, times, cost, advice = report.habits[0]
    assert times == sum(mistake.kind == kind for mistake in mistakes)
    assert cost == pytest.approx(sum(m.cost for m in mistakes if m.kind == kind), abs=1e-3)
    assert advice in str(report) and "luck" not in str(report) and "<img" in report._repr_html_()


def test_a_game_is_judged_once_until_it_changes(game, monkeypatch):
    first = str(game.journal.report())
    with monkeypatch.context() as patch:
        patch.setattr(judged, "judge", never)
        assert str(cw.Journal(game.journal.path).report()) == first
    game.play("draw")
    decisions = game.journal.report(last=1).to_pandas()["decisions"].sum()
    game.play(*["draw"] * 20)
    assert game.journal.report(last=1).to_pandas()["decisions"].sum() > decisions


@pytest.mark.parametrize(
    "damage", [b"\xff\0", b'["a", 1', b"[1,2,3,4,5,[[6,7]]]", b"[" * 2000], ids=len
)
def test_a_damaged_or_unwritable_cache_costs_only_time(game, damage):
    cache = game.journal.hidden_file("judged")
    cache.write_bytes(damage)
    first = str(game.journal.report(last=1))
    cache.unlink()
    cache.mkdir()
    assert str(game.journal.report(last=1)) == first


def test_only_the_players_own_moves_are_judged(tmp_path):
    game, moves = cw.Game("coyote", 2, journal=tmp_path / "journal.txt"), only_drawing().moves
    game.play_as("bot", *moves[:-1])
    assert str(game.journal.report()).startswith("The journal has no game")
    game.play(moves[-1])
    report = game.journal.report()
    assert (report.habits, report.finished, report.cost_per_decision) == ((), 0, 0)


def test_trying_a_better_move_afterwards_does_not_hide_the_mistakes(tmp_path):
    game = cw.Game("coyote", 2, journal=tmp_path / "journal.txt")
    game.play(*only_drawing().moves)
    habits, worst = game.journal.report().habits, game.review().mistakes[0]
    game.go_to(worst.number - 1)
    game.play(worst.best)
    assert game.journal.report().habits == habits != ()


def test_each_game_has_a_part_of_its_own_and_names_stay_text(game):
    game.new_deal(1, cw.COYOTE.replace(name="<b>$5$</b>", passes=1))
    game.play("draw")
    page = game.journal.report()._repr_html_()
    assert page.count("<h4>") == 2 and "<b>" not in page
    assert len(game.journal.report("coyote", last=3).to_pandas()) == 3
    assert game.journal.report("acme").to_pandas().empty
    with pytest.raises(cw.CourtyardError, match="last must be"):
        game.journal.report(last=0)


def test_a_game_that_the_solver_went_on_to_win_is_judged_by_the_players_line(tmp_path):
    game = cw.Game("coyote", 315, journal=tmp_path / "journal.txt")
    game.play(*played("coyote", 315).moves)
    review = game.review()
    game.go_to(review.last_winnable)
    game.play_as("bot", *cw.solve(game).moves)
    [habit] = game.journal.report().habits
    assert habit.kind == review.decisions[review.losing_move - 1].kind
    judge, [entry] = judged.Judge(game.journal), judged.played_games(game.journal, None, 50)
    assert judge.is_judged(entry)
    [mistake] = run_now(judge.mistakes(entry))
    assert mistake.position == review.positions[review.last_winnable]
    assert (mistake.move, mistake.best) == (review.mistakes[0].move, review.mistakes[0].best)
    assert [path.name for path in tmp_path.glob("[!.]*")] == ["journal.txt"]


def made_up_report(costs, luck):
    """Courtyard games with these costs, of which every third was won."""
    games = []
    for place, cost in enumerate(costs):
        won = place % 3 == 0
        findings = judged.Findings(60, 40.0, cost, luck(won), is_over=True, mistakes=())
        games.append(judged.JudgedGame(place, "", cw.COURTYARD, place, won, True, findings))
    return Report(tuple(games))


def test_a_trend_is_shown_only_if_the_games_support_it():
    rng = random.Random(1)
    steady = [[rng.expovariate(1.4) for _ in range(52)] for _ in range(100)]
    reports = [str(made_up_report(costs, lambda won: 0)) for costs in steady]
    assert sum("no clear trend" in report for report in reports) >= 95
    improved = [cost * (1 if place < 26 else 0.2) for place, cost in enumerate(steady[0])]
    assert "That has fallen" in str(made_up_report(improved, lambda won: 0))


def test_wins_without_luck_are_shown_only_if_they_are_steadier_than_the_wins():
    rng, costs = random.Random(1), [0.5] * 52
    assert "luck" not in str(made_up_report(costs, lambda won: rng.gauss(0, 0.4)))
    steadier = made_up_report(costs, lambda won: won - 0.4 + rng.gauss(0, 0.1))
    assert f"with the luck taken out, {steadier.wins_without_luck:.1f} ± 0." in str(steadier)
