"""The review, the ranking and the tutor, as the page asks for them."""

import pytest

import courtyard_widget as cw
from courtyard_widget.cards import CARD_IN_PROSE, SUIT_SYMBOLS
from courtyard_widget.coach import Watcher
from courtyard_widget.widget.panels import ChancesPanel, ReviewPanel, TutorPanel, panel
from tests.coach.games import in_plain_sight, only_drawing, passing_by, played

from .page import Page


@pytest.fixture
def reviewed(sit_at):
    page = sit_at(only_drawing())
    page.press("review")
    page.strip("review", "Export")
    return page, page.table.game, page.table.stage.panel(ReviewPanel).review


def click(page, row):
    page.press(row["click"]["command"], row["click"]["value"])


def test_a_mistakes_row_goes_there_and_draws_the_better_move(reviewed):
    page, game, review = reviewed
    rows = page.strip("review", "")["rows"]
    assert [row["cells"][0] for row in rows] == [f"Move {m.number}" for m in review.mistakes[:3]]
    click(page, rows[0])
    worst = review.mistakes[0]
    assert game.move_count == worst.number - 1 and page.strip("review", "")["rows"][0]["current"]
    assert page.table.stage.marks.arrows[0] == worst.best
    assert page.table.stage.marks.played == (worst.move,)
    assert "Next time:" in page.table._state["scene"]["caption"]
    assert "Better:" in page.table._state["scene"]["caption"]


def test_the_chart_moves_the_table_and_loses_no_line(reviewed):
    page, game, review = reviewed
    page.press("better_move")
    game.play(*page.table.stage.marks.arrows)
    tried = game.moves
    assert cw.solve(game).verdict == "winnable"
    page.strip("review", "Review this line")
    page.press("review_go_to", len(review.moves) - 1)
    assert game.moves + game.undone == review.moves
    assert page.table._state["chart"]["at"] == game.move_count == len(review.moves) - 1
    click(page, page.strip("review", "Your line")["rows"][-1])
    assert game.moves == tried
    page.press("review_record")
    assert cw.Record.parse(page.dialog["text"]).moves == review.moves
    page.press("deal")
    assert page.table._state["chart"] is None


@pytest.mark.parametrize("is_journalled", [True, False])
def test_browsing_is_no_undo_until_a_move_is_made_there(sit_at, tmp_path, is_journalled):
    path = tmp_path / "journal.txt"
    game = cw.Game("coyote", 2, journal=path if is_journalled else None)
    game.play(*only_drawing().moves)
    page, end = sit_at(game), game.move_count
    page.press("review")
    click(page, page.strip("review", "Export")["rows"][0])
    before = path.read_text() if is_journalled else ""
    for move_count in 9, 3, end, 5:
        page.press("review_go_to", move_count)
    assert (game.move_count, game.snapshot.tally.undos) == (5, 0)
    if is_journalled:
        assert path.read_text() == before and " goto " not in before
        assert cw.Game(journal=path).move_count == end
    game.play("draw")
    assert game.snapshot.tally.undos == 1
    game.undo()
    assert game.snapshot.tally.undos == 2
    if is_journalled:
        resumed = cw.Game(journal=path)
        assert (resumed.move_count, resumed.snapshot.tally.undos) == (5, 2)


def test_the_coach_writes_suits_as_symbols(reviewed):
    page, game, _ = reviewed

    def has_symbols(shown):
        assert not CARD_IN_PROSE.search(str(shown))
        return set(str(shown)) & set(SUIT_SYMBOLS)

    click(page, page.strip("review", "")["rows"][0])
    assert has_symbols(page.table._state["scene"]["caption"])
    assert has_symbols(page.strip("review", ""))
    page.press("try_again")
    page.revision = page.wait_for(lambda state: "lesson" in state)["revision"]
    assert page.tap("s") is None
    state = page.wait_for(lambda state: "your move in the game" in state["lesson"]["html"])
    assert has_symbols(state["lesson"])
    page.press("end_lesson")
    game.open(cw.Record(in_plain_sight()))
    page.table.chances = page.table.tutor = True
    rows = page.strip("chances", "exactly")["rows"]
    assert has_symbols(rows)
    click(page, rows[0])
    assert has_symbols(page.table._state["scene"]["caption"])
    page.tap("s")
    assert has_symbols(page.strip("tutor", ""))
    page.press("show_better")
    assert has_symbols(page.table._state["scene"]["caption"])


def test_a_review_says_nothing_stale_after_more_moves(sit_at):
    page = sit_at(game := cw.Game(in_plain_sight()))
    page.press("review")
    page.wait_for(lambda state: "can still be won at the start" in str(state["chart"]))
    game.play("draw")
    page.strip("review", "Review this line")


def test_browsing_keeps_a_bots_moves_its_own(sit_at):
    page = sit_at(game := cw.Game("coyote", 2))
    game.play_as("bot", *only_drawing().moves)
    page.press("review")
    assert not page.strip("review", "Export")["rows"]
    page.press("better_move")
    game.play(*page.table.stage.marks.arrows)
    page.press("review_go_to", 60)
    assert {ply.author for ply in game.snapshot.made()} == {"bot"}


def test_try_again_is_a_lesson_that_leaves_the_game_alone(reviewed):
    page, game, review = reviewed
    before, first = game.snapshot, min(review.mistakes, key=lambda mistake: mistake.number)
    page.press("try_again")
    state = page.wait_for(lambda state: "lesson" in state)
    assert state["lesson"]["headline"] == "Your move"
    page.revision = state["revision"]
    move = {"source": first.best.source, "count": 1, "target": first.best.target, "card": None}
    assert page.ask("move", move) is None
    page.wait_for(lambda state: state["lesson"]["tone"] == "right")
    page.press("end_lesson")
    assert "lesson" not in page.table._state and game.snapshot is before
    page.press("try_again")
    page.wait_for(lambda state: "lesson" in state)
    game.new_deal(1)
    page.wait_for(lambda state: "lesson" not in state)


def test_try_again_begins_at_the_mistake_that_is_on_the_table(reviewed):
    page, _, review = reviewed
    numbers = sorted(mistake.number for mistake in review.mistakes)
    page.press("all_mistakes", True)
    page.press("show_mistake", numbers[-1])
    page.press("try_again")
    state = page.wait_for(lambda state: "lesson" in state)
    assert f"Mistake {len(numbers)} of {len(numbers)}. Move {numbers[-1]} was" in str(state)


def test_try_again_pauses_a_bot_and_passes_its_settings_back(reviewed):
    page, game, _ = reviewed
    game.go_to(0)
    (watcher := Watcher(game, cw.bots.greedy, delay=60)).resume()
    page.press("try_again")
    page.wait_for(lambda state: "lesson" in state)
    assert watcher.state == "paused"
    page.press("four_colours", True)
    page.press("end_lesson")
    assert page.table.four_colours


def test_repeating_a_mistake_says_when_the_next_question_has_come():
    record = cw.Record("coyote", 540)
    record.comment = "[%ask]"
    record.add("QS-KS")
    record.add("draw", mark="?", comment="[%ask]").add("QS-KS")
    page = Page(lesson := cw.Lesson(record))
    page.tap("s")
    assert lesson._state["lesson"]["headline"] == "Wrong. Try again, or answer the next"


@pytest.mark.parametrize("command", ["review", "try_again"])
def test_slow_work_that_ends_during_a_set_up_leaves_it_alone(reviewed, monkeypatch, command):
    page = reviewed[0]
    monkeypatch.setattr(panel, "SETTLING_TIME", 0.2)
    page.press(command)
    page.press("set_up")
    page.wait_for(lambda _: not page.table.stage.panel(ReviewPanel)._task)
    page.press("ping")
    assert page.table._state["picker"]


def test_every_mistake_can_be_listed(sit_at):
    page = sit_at(game := played("courtyard", 110))
    page.table.show_review(review := game.review())
    assert len(page.strip("review", "List all")["rows"]) == 3
    page.press("all_mistakes", True)
    assert len(page.strip("review", "List all")["rows"]) == len(review.mistakes) > 3


def test_a_review_still_shows_its_own_game_after_a_new_deal(monkeypatch):
    monkeypatch.setattr("IPython.display.display", (tables := []).append)
    review = (game := cw.Game(start := in_plain_sight())).review()
    review._ipython_display_()
    game.new_deal(1)
    review._ipython_display_()
    assert [table.game is game for table in tables] == [True, False]
    assert tables[1].game.start == start and tables[1].stage.panel(ReviewPanel).review is review
    for table in tables:
        table.close()


def test_a_review_is_printed_with_its_words(reviewed):
    page, _, review = reviewed
    picture, words = page.table.stage.printed()
    assert "image/png" in picture
    assert "Review of Coyote, deal 2" in words["text/latex"]
    assert review.headline in words["text/latex"] and "Better:" in words["text/latex"]


def test_a_card_that_is_corrected_after_a_review_is_another_line(sit_at):
    page = sit_at(game := cw.Game(cw.Position.deal("coyote", 1).view()))
    game.play("draw=9D")
    page.press("review")
    page.strip("review", "Export")
    game.undo()
    game.play("draw=QD")
    page.strip("review", "Review this line")
    page.press("review_go_to", 1)
    assert game.view().waste == ("9D",)
    click(page, page.strip("review", "Your line")["rows"][-1])
    assert game.view().waste == ("QD",)


def test_help_that_stays_on_is_counted_once_in_each_game(sit_at):
    game = cw.Game("coyote", 1)
    for _ in range(2):  # as when the cell is run again
        page = sit_at(game, chances=True)
        page.tap("s")
    assert game.snapshot.tally.hints == 1
    page.press("keep_verdict", True)
    game.new_deal(2)
    page.look()
    page.tap("s")
    page.tap("s")
    assert game.snapshot.tally[:2] == (1, 1)


def test_the_ranking_is_refined_to_what_odds_gives_and_follows_the_game(sit_at):
    page = sit_at(game := passing_by(), chances=True)
    ranking = page.table.stage.panel(ChancesPanel)
    page.wait_for(
        lambda _: ranking._choices and ranking._choices[0].sample.estimate.playouts == 200
    )
    page.press("ping")
    rows = page.strip("chances", "give or take")["rows"]
    chances = cw.odds.move_chances(game)
    assert [row["share"] for row in rows] == sorted((row["share"] for row in rows), reverse=True)
    for row in rows:
        assert row["share"] == pytest.approx(chances[row["click"]["value"]].chance, abs=0.005)
    click(page, rows[0])
    assert page.table._state["scene"]["caption"].startswith("The coach would go on")
    page.tap("s")
    page.tap("s")
    assert game.snapshot.tally.hints == 1
    game.open(cw.Record(in_plain_sight()))
    assert [row["cells"][-1] for row in page.strip("chances", "exactly")["rows"]] == ["100%", "0%"]
    page.press("close_chances")
    page.wait_for(lambda state: "chances" not in state["strips"])
    assert not page.table.chances


def test_the_tutor_stops_a_mistake_and_takes_it_back(sit_at):
    page = sit_at(game := cw.Game(in_plain_sight()), tutor=True)
    page.tap("s")
    assert page.strip("tutor", "fell from 100% to 0%")["title"] == "That cost 100 points"
    with pytest.raises(cw.CourtyardError, match="tutor has stopped you"):
        page.table.play("draw")
    page.press("show_better")
    assert not game.moves and page.table.stage.marks.arrows[0] == "w-f"
    assert "tutor" not in page.table._state["strips"]
    page.tap("s")
    page.strip("tutor", "")
    page.press("play_on")
    assert game.moves == ("draw",) and "tutor" not in page.table._state["strips"]


def test_the_tutor_lets_good_moves_pass_and_goes_when_turned_off(sit_at):
    page = sit_at(game := cw.Game(in_plain_sight()), tutor=True)
    page.tap("w")
    tutor = page.table.stage.panel(TutorPanel)
    page.wait_for(lambda _: not (tutor._task or tutor._waiting))
    assert "tutor" not in page.table._state["strips"]
    page.press("undo")
    page.tap("s")
    page.strip("tutor", "")
    page.table.tutor = False
    page.wait_for(lambda state: "tutor" not in state["strips"])
    assert game.moves == ("draw",)
