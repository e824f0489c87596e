"""Games in which the hint, the ranking, the review and the report once disagreed or misled."""

from pathlib import Path

import pytest

import courtyard_widget as cw
from courtyard_widget.coach import hints
from courtyard_widget.coach.review import NOT_TO_BLAME
from courtyard_widget.coach.story import UNCALIBRATED

from .games import played, reviewed
from .test_hints import hurry

quick = pytest.mark.usefixtures("few_playouts")


def residue(review):
    last = review.chances[len(review.moves)]
    return review.chances[0].chance - review.cost + review.luck - last.chance


def play_greedily(game):
    game.play(*cw.bots.play_out(cw.bots.greedy, game).moves)
    return game


@quick
def test_hints_keep_a_sure_win_and_are_not_charged():
    game = played("courtyard", 69, moves=172)
    assert not cw.bots.play_out(cw.bots.expert, game).won
    table = cw.odds.move_chances(game)
    assert game.hint(wait=True) == next(iter(table)) and table[game.hint()] == (1, 0, 0)
    ending = cw.Game(game.position)
    while hint := cw.Game(ending.position).hint():  # a fresh game knows no earlier moves
        ending.play(hint)
        assert ending.move_count < 500
    assert ending.position.won and ending.review().cost == 0


@quick
def test_a_hint_given_before_the_expert_was_ready_is_not_charged(monkeypatch):
    monkeypatch.setattr(hints, "_hasty_hints", {})
    game = cw.Game("courtyard", 110)
    with monkeypatch.context() as patch:
        hurry(patch)
        for _ in range(30):
            game.play(game.hint())
    review = game.review()
    assert review.cost == 0 and residue(review) == pytest.approx(0)
    hints._hasty_hints.clear()
    assert game.review().mistakes


@quick
def test_an_ending_with_four_unseen_cards_is_exact():
    record = cw.Record.load(Path(__file__).with_name("courtyard-1004.txt"))
    assert cw.odds.win_chance(record[148].position, "t1-t5") == (1, 0, 0)
    ending = cw.Game(record[145].position)
    ending.play(*record.moves[145:])
    worst = ending.review().mistakes[0]
    assert (145 + worst.number, worst.cost, worst.error) == (149, 1, 0)


@pytest.mark.parametrize(
    ("rules", "deal"), [("klondike", 6), ("klondike", 11), (cw.COYOTE.replace(passes=3), 2)]
)
@quick
def test_a_review_adds_up(rules, deal):
    review = played(rules, deal).review()
    rows = review.to_pandas()
    assert residue(review) == pytest.approx(0, abs=1e-9)
    assert list(rows.index) == list(range(1, len(review.moves) + 1))
    assert (rows.chance_before - rows.cost + rows.luck - rows.chance_after).abs().max() < 1e-9
    assert rows.cost.sum() == pytest.approx(review.cost) and rows.cost.min() >= 0


@quick
def test_a_game_that_the_solver_finished_adds_up():
    game = played("klondike", 5, moves=20)
    game.play_as("bot", *cw.solve(game).moves)
    review = game.review()
    assert game.position.won and residue(review) == pytest.approx(0, abs=1e-9)
    assert not any(decision.cost for decision in review.decisions[20:])


def test_no_chance_is_above_what_the_solver_leaves():
    review = played("klondike", 5).review()
    view = review.positions[51].view()
    left = sum(cw.solve(view.sample(seed)).verdict != "unwinnable" for seed in range(300)) / 300
    assert residue(review) == pytest.approx(0, abs=1e-9) and left < 0.45
    for estimate in review.chances[51], cw.odds.win_chance(view):
        assert left - 0.1 < estimate.chance < left + 0.05


def test_overlooking_a_safe_move_that_lost_the_game_is_a_mistake():
    game = cw.Game("coyote", 340)
    game.play("t4-f", "draw", "t3-f", *["draw"] * 4, "w-t4", *["draw"] * 3)
    review = play_greedily(game).review()
    [mistake] = review.mistakes
    assert (mistake.number, review.cause) == (11, "bad play") and "QH on KH" in mistake.reason
    assert review.headline == "Lost: the game turned at move 11" and "luck" not in str(review)
    assert review.lesson().answer(mistake.best).verdict == "right"


def test_a_loss_under_other_rules_is_not_called_luck_above_the_move_that_lost_it():
    review = played("westcliff", 8).review()
    assert (review.losing_move, review.cause) == (9, "unknown")
    assert "luck" not in str(review) and "cards" not in review.headline
    assert "move 9 lost it" in review.verdict and review.verdict.endswith(NOT_TO_BLAME)


def test_with_endless_passes_the_better_move_is_a_card():
    review = played("klondike", 14).review()
    mistake = review.decisions[0]
    assert (mistake.kind, mistake.best) == ("choosing the wrong card", "t6-t4")
    assert mistake.reason == (
        "You gave 7C a place that 7S could have had. Better: 7S on 8D, which turns up a card."
    )
    assert "draw" not in str(review) and "7S on 8D wins" in review.verdict
    assert not any(each.real for each in review.decisions if each.move.turns_stock)
    assert review.lesson().answer("draw").verdict == "playable"


def test_a_hint_to_wait_names_the_move_and_the_cards():
    game = cw.Game("courtyard", 110)
    while not (hint := game.hint(wait=True)).cards:
        game.play(hint)
        assert game.move_count < 10
    held = [move for move in hint.view.useful_moves if move.source in hint.marks[0][1:]]
    assert hint == "draw" and any(hint.view.card(move) in hint.reason for move in held)
    assert all(card in hint.reason and card in hint.view.unseen for card in hint.cards)


@quick
def test_a_move_that_can_be_put_straight_back_answers_nothing():
    lesson = played("forty_thieves", 2).review().lesson()
    verdicts = set()
    for question in lesson.questions:
        position = lesson.record[question.step].position
        for move in (move for move in position.legal_moves if move.source.startswith("f")):
            lesson.go(question.step)
            verdicts.add(lesson.answer(move).verdict)
    assert verdicts == {"playable"}


def test_a_review_speaks_of_no_space_that_was_never_on_screen_and_cites_the_rule():
    review = reviewed("courtyard", 110)
    assert "spent a space" not in str(review).lower() and ">50%</text>" in review.chart
    cited = {rule.key for rule in cw.bots.RULES_OF_THUMB if rule.name in str(review)}
    assert "save" in cited


@quick
def test_under_house_rules_a_review_claims_no_chances_and_no_grade():
    review = played(cw.COYOTE.replace(passes=3), 2, cw.bots.random).review()
    assert not review.calibrated and review.grade == "ungraded"
    assert UNCALIBRATED in review.summary and "%" not in review.summary


def test_known_players_anchor_the_grade():
    good, bad = (played("courtyard", 9_000_002, bot) for bot in (cw.bots.textbook, cw.bots.random))
    grades = [review.grade for review in (good.review(), reviewed("courtyard", 110), bad.review())]
    assert grades == ["expert", "beginner", "careless"]
