"""Setting up real cards on the table, naming them, and the help that they get."""

import pytest

import courtyard_widget as cw
from tests.along import begun, play_along, turned_up, winning_line
from tests.boards import board


def showing(view):
    piles = view.foundations if view.rules.foundation_start == "card" else ()
    return [card for pile in (*piles, view.reserve, *view.tableau) for card in pile if card]


def name(page, *cards):
    for card in cards:
        assert card in page.table._state["picker"]["cards"]
        assert page.ask("name_card", str(card)) is None


def set_up(page):
    page.press("set_up")
    page.revision = page.table._state["revision"]


@pytest.mark.parametrize("game_name", cw.GAMES)
def test_an_opening_is_picked_and_its_first_draw_named(game_name, sit_at, tmp_path):
    true = cw.Position.deal(game_name, 7)
    page = sit_at(game := cw.Game("coyote", 1, journal=tmp_path / "games.txt"))
    game.winnable = True
    set_up(page)
    assert page.ask("game", game_name) is None
    assert "every card" in page.ask("start")
    name(page, *showing(true.view()))
    assert game.deal == 1 and not page.table._state["picker"]
    assert page.ask("start") is None
    assert game.view() == true.view() and page.table._state["played_along"]

    page.look()
    page.tap("s")
    state = page.table._state
    assert state["picker"]["cards"] == sorted({*true.view().unseen})
    assert state["scene"]["marks"] and not state["scene"]["moves"]
    assert "Name the card" in page.tap("s") == page.ask("hint")
    name(page, *turned_up(true, "draw"))
    assert not page.table._state["picker"]
    assert cw.Game(journal=game.journal).view() == game.view() == true.after("draw").view()


def test_slips_in_setting_up_are_corrected_and_cancelling_loses_nothing(sit_at):
    page = sit_at(game := cw.Game("coyote", 1))
    game.play("draw")
    set_up(page)
    name(page, "9S", "2C", "5D")
    assert "can't be 2♣" in page.ask("name_card", "2C")
    assert "can't be A♣" in page.ask("name_card", "AC")
    page.ask("undo")
    page.tap("r", "9S")
    assert page.table._state["picker"]["title"] == "Which card tops the reserve?"
    name(page, "8S")
    assert page.table._state["picker"]["title"] == "Which card shows in column 2?"
    page.press("cancel")
    assert (game.deal, game.move_count, page.table._state["picker"]) == (1, 1, None)
    set_up(page)
    game.new_deal(2)
    page.wait_for(lambda state: not state["picker"])


@pytest.mark.parametrize(
    ("text", "move", "question"),
    [
        ("game coyote\nreserve 9S t1 2C t2 5D t3 JH t4 KS", "t1-f", "now tops the reserve"),
        ("game klondike\nt1 2C t2 AS t3 JH t4 KS t5 3C t6 4C t7 5C", "t2-f", "in column 2"),
        ("game courtyard\nrules columns=2\nt1 AS t2 4H", "t1-f", "in column 1"),
        ("game klondike3\nt1 2C t2 AS t3 JH t4 KS t5 3C t6 4C t7 5C", "draw", "1 of 3"),
    ],
)
def test_each_way_of_turning_up_a_card_asks(text, move, question, sit_at):
    page = sit_at(game := cw.Game(cw.View.parse(text)))
    game.play(move)
    assert question in page.wait_for(lambda state: state["picker"])["announcement"]
    assert "[Position" in page.table._stage.still("still")
    page.press("undo")
    assert not page.table._state["picker"]


def test_autoplay_waits_for_a_name_and_then_goes_on(sit_at):
    view = cw.View.parse("game klondike\nt1 2C t2 AS t3 AH t4 KS t5 3C t6 4C t7 5C")
    page = sit_at(game := cw.Game(view), autoplay=True)
    page.tap("t2", "AS")
    assert (game.moves, game.unnamed) == (("t2-f",), 1)
    name(page, "9D")
    assert (game.moves, game.unnamed) == (("t2-f", "t3-f"), 1)


def test_a_watched_bot_waits_for_each_name(sit_at):
    game, true = begun("coyote", 2)
    page = sit_at(game)
    watcher = cw.Watcher(game, lambda view: "draw", 0)
    watcher.resume()
    for count in 1, 2, 3:
        page.wait_for(lambda state, n=count: state["picker"] and state["history"]["at"] == n)
        page.look()
        name(page, true.stock[-count])
    assert watcher.state == "playing"
    watcher.stop()
    assert {ply.author for ply in game.snapshot.made()} == {"bot"}
    assert "reveal it" in begun()[0].watch(lambda view: "draw", 0).trouble


def test_hints_and_chances_are_those_of_the_true_game(sit_at):
    game, true = begun("coyote", 2, steps=12)
    assert game.hint(wait=True) == cw.Game(true).hint(wait=True)
    page = sit_at(game, chances=True)
    assert page.strip("chances", "From the cards seen")["rows"]
    page.tap("s")
    assert "chances" not in page.table._state["strips"]


def ending(column, stock):
    rules = cw.KLONDIKE.replace(columns=1, ranks=4, passes=1, take_back=False, space="any")
    down = [len(column.split()) - 1]
    return cw.Game(board(rules, column, stock=stock, face_down=down, rest="home").view())


@pytest.mark.parametrize(
    ("game", "verdict"),
    [
        (ending("4S", "3S 2S AS"), "No verdict yet"),
        (ending("3S", "4S 4H 4D"), "It can be won"),
        (ending("2S 3S 4S", ""), "It cannot be won"),
        (begun()[0], "No verdict yet"),
    ],
)
def test_a_verdict_holds_however_the_unknown_cards_lie(game, verdict, sit_at):
    page = sit_at(game)
    page.press("verdict")
    assert "Show me" not in str(page.strip("verdict", verdict))


def test_the_tutor_judges_a_move_once_its_card_is_named(sit_at, monkeypatch):
    judged = []

    def judge(views, moves):
        judged.append((views[1], *moves))
        yield None
        raise cw.CourtyardError("Judged.")

    monkeypatch.setattr("courtyard_widget.widget.panels.tutor.judge", judge)
    game, true = begun("coyote", 2)
    page = sit_at(game, tutor=True)
    page.tap("s")
    name(page, true.stock[-1])
    page.strip("tutor", "Judged.")
    assert judged == [(true.after("draw").view(), "draw")]


def test_a_review_is_that_of_the_true_game_but_for_hindsight(sit_at, tmp_path):
    start, _ = winning_line("coyote")
    game, true = cw.Game(start.view(), journal=tmp_path / "games.txt"), cw.Game(start)
    play_along(game, start, *["draw"] * 12)
    true.play(*game.moves)
    game.play("draw")
    review = game.review()
    assert review.decisions == true.review().decisions and review.mistakes
    assert review.cause == "unknown" and "no hindsight" in review.verdict
    assert cw.Record.parse(str(review.record)).moves == true.moves
    assert game.journal.report().to_pandas()["mistakes"][0] == len(review.mistakes)

    lesson = review.lesson()
    assert lesson.answer(min(review.mistakes, key=lambda m: m.number).best).verdict == "right"
    page = sit_at(game)
    page.press("review")
    page.strip("review", "Try again")
    page.press("review_go_to", 3)
    assert game.view() == true.positions[3].view()
    game.play("draw=" + start.stock[0])
    page.press("review_go_to", 12)
    assert game.view() == true.view()


def test_a_lesson_judges_answers_over_cards_that_were_never_seen():
    record = begun("klondike", 3, steps=12)[0].record
    record[3].comment = "[%ask]"
    verdicts = {m: cw.Lesson(record, 3).answer(m).verdict for m in record[3].position.legal_moves}
    assert verdicts.pop(record.moves[3]) == "right"
    assert verdicts and "wrong" not in verdicts.values()


def test_a_named_card_is_changed_by_a_click_or_from_the_picker(sit_at):
    game = cw.Game(cw.View.parse("reserve 9S  t1 2C  t2 5D  t3 JH  t4 KS", "coyote"))
    game.play("draw=7H", "draw=QS", "w-t4", "draw=3D")
    page = sit_at(game)
    assert page.tap("t2", "5D") is None
    assert page.table._state["picker"]["title"] == "Change 5♦ to which card?"
    name(page, "6D")

    page.press("change_card")
    name(page, "7H", "8H")
    assert (game.position.waste, game.position.tableau[1]) == (("8H", "3D"), ("6D",))

    game.play("draw")
    page.press("ping")
    page.press(page.table._state["card_command"], {"source": "t4", "count": 1})
    name(page, "QH")
    assert game.move_count == 2
    assert page.table._state["strips"]["along"]["text"].startswith("Move 3 is not legal")


def test_of_two_cards_with_one_name_the_player_says_which_is_wrong(sit_at):
    game, _ = begun()
    card = next(card for card in game.view().unseen if game.view().unseen.count(card) == 2)
    game.play(f"draw={card}", f"draw={card}")
    page = sit_at(game)
    page.press("change_card")
    page.press("name_card", str(card))
    page.press("change_at", page.dialog["rows"][0]["buttons"][0]["value"])
    name(page, right := game.view().unseen[-1])
    assert game.position.waste == (right, card)
