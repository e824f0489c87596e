"""What the table does and says as a player goes from game to game, alone or in two notebooks."""

import pytest

import courtyard_widget as cw
from courtyard_widget.game import snapshot
from tests.record.samples import NEARLY_WON, WINNING_MOVES


@pytest.fixture
def path(tmp_path):
    return tmp_path / "games.txt"


@pytest.fixture
def page(path, sit_at):
    """Two moves into Coyote's deal 2, with one win behind it."""
    cw.Game(NEARLY_WON, journal=path).play(*WINNING_MOVES)
    game = cw.Game("coyote", 2, journal=path)
    game.play("draw", "draw")
    return sit_at(game)


def listed(page):
    """The deal and the result in each row of Earlier games."""
    page.press("games")
    return [tuple(row["cells"][2:4]) for row in page.dialog["rows"]]


def strip(page, name="journal"):
    page.press("ping")
    return page.table._state["strips"].get(name, {}).get("title")


def stats(path):
    return cw.Journal(path).stats("coyote")


def test_earlier_games_says_when_a_game_is_stuck(page):
    game = page.table.game
    game.new_deal(3)
    game.play(*cw.bots.play_out(cw.bots.greedy, game.position).moves)
    assert listed(page)[:2] == [("3", "In progress, but stuck"), ("2", "Given up")]
    game.restart()
    assert listed(page)[0] == ("3", "In progress")


def test_an_old_win_leads_back_to_the_game_in_progress(page, path):
    page.press("replay_game", 1)
    assert strip(page, "dealer") == "You are only looking"
    page.press("go_to", 2)
    last = page.table._state["banner"]["buttons"][-1]
    assert last["label"] == "Back to my game"
    page.press(last["command"])
    assert (page.table.game.deal, page.table.game.move_count, stats(path)) == (2, 2, (2, 1, 1))


@pytest.mark.parametrize("look", [("replay_game", 1), ("open", '[Game "coyote"] [Deal "9"] draw')])
def test_a_new_deal_gives_up_no_game_that_is_not_on_the_table(page, path, look):
    page.press(*look)
    page.press("deal", "7")
    page.tap("s")
    assert ("2", "In progress") in listed(page) and stats(path).streak == 1


@pytest.mark.parametrize("typed", ["2", " 2 ", ""])
def test_enter_in_the_unchanged_deal_field_does_nothing(page, typed):
    before = page.table.game.snapshot
    page.press("deal", typed)
    assert page.table.game.snapshot is before


def test_a_new_deal_says_that_it_gives_the_game_up(page, path):
    page.press("deal", "7")
    assert strip(page, "dealer") == "Given up, unless you bring it back"
    assert stats(path).streak == 0
    page.press("bring_back")
    assert (stats(path).streak, strip(page), strip(page, "dealer")) == (1, None, None)


@pytest.mark.parametrize("has_journal", [True, False])
def test_the_last_game_is_never_the_one_on_the_table(path, sit_at, has_journal):
    game = cw.Game("acme", 1, journal=path if has_journal else None)
    game.play("draw")
    page = sit_at(game)
    page.press("game", "klondike")
    page.press("game", "acme")
    game.play(*["draw"] * 5)
    page.look()
    assert page.ask("bring_back") == "No game has been set aside."
    assert game.move_count == 6


def test_the_deal_of_the_day_and_a_new_deal_each_come_back(page, monkeypatch):
    game = page.table.game
    monkeypatch.setattr("courtyard_widget.widget.panels.dealer.daily_deals", lambda: [2])
    page.press("deal", "7")
    page.press("daily")
    page.wait_for(lambda _: game.deal == 2)
    assert (game.move_count, strip(page, "dealer")) == (2, None)

    page.press("deal", "8")
    game.play("draw")
    page.press("daily")
    page.wait_for(lambda _: game.deal == 2)
    page.press("bring_back")
    assert (game.deal, game.move_count) == (8, 1)


def test_a_game_that_was_given_up_is_listed_truly_when_play_goes_on(page, path):
    page.press("deal", "7")
    page.look()
    page.tap("s")
    page.press("resume_game", 2)
    assert strip(page) == "Given up"
    page.tap("s")
    assert listed(page)[:2] == [("7", "In progress"), ("2", "In progress again")]
    assert (strip(page), stats(path)) == ("In progress again", (3, 1, 0))
    page.press("dismiss_news")
    assert strip(page) is None


def test_a_pasted_game_and_a_bots_move_are_said_not_to_score(page):
    game = page.table.game
    game.play_as("bot", "draw")
    assert strip(page) == "This game will not score"
    game.undo()
    assert strip(page) is None

    page.press("open", '[Game "coyote"] [Deal "9"] draw')
    assert (strip(page), listed(page)[0]) == ("This game will not score", ("9", "Not played"))
    game.play("draw")
    assert listed(page)[0] == ("9", "In progress, not scored")
    game.restart()
    game.play("draw")
    assert (strip(page), listed(page)[0]) == (None, ("9", "In progress"))


def test_a_copied_game_keeps_the_moves_that_were_undone(page, sit_at):
    page.press("undo")
    page.press("record")
    text = page.dialog["text"]
    for each in (page, sit_at(cw.Game())):
        each.press("open", text)
        assert (each.table.game.moves, each.table.game.undone) == (("draw",), ("draw",))
    assert len(page.table.game.journal) == 2


@pytest.mark.parametrize("leave", [lambda table: table.game.switch("acme"), cw.Table.close])
def test_the_clock_never_goes_back(path, sit_at, monkeypatch, leave):
    now = [0]
    monkeypatch.setattr(snapshot, "monotonic", lambda: now[0])
    page = sit_at(cw.Game("coyote", 2, journal=path))
    page.tap("s")
    now[0] = 45
    leave(page.table)
    assert cw.Game("coyote", journal=path).snapshot.clock[0] == 45


def test_two_notebooks_each_keep_their_own_game_and_say_so(page, path, sit_at):
    other = sit_at(cw.Game(journal=path))
    mine, theirs = page.table.game, other.table.game
    mine.play("draw")
    assert (strip(page), strip(other)) == (None, "Two notebooks")
    theirs.play("draw", "draw")
    assert strip(page) == strip(other) == "Two notebooks"
    assert listed(page) == [("2", "In progress, in two notebooks"), ("Custom", "Won")]

    page.press("game", "klondike")
    page.press("game", "coyote")
    assert mine.move_count == 3
    page.press("replay_game", 1)
    page.press("resume_game", 2)
    assert mine.move_count == 3

    page.press("deal", "7")
    mine.play("draw")
    assert (listed(page)[1], strip(other), stats(path)) == (("2", "In progress"), None, (3, 1, 1))
    other.press("deal", "8")
    assert listed(page)[:2] == [("7", "In progress"), ("2", "Given up")]


def test_a_game_given_up_in_another_notebook_is_kept_by_playing_on(page, path):
    elsewhere = cw.Game("coyote", 7, journal=path)
    elsewhere.play("draw")
    assert strip(page) == "Given up"
    page.tap("s")
    assert (strip(page), stats(path)) == (None, (3, 1, 1))


def test_the_other_version_can_be_taken_up(page, path):
    cw.Game(journal=path).play("draw", "draw")
    page.press("other_version")
    assert (page.table.game.move_count, strip(page), len(cw.Journal(path))) == (4, None, 2)


def test_scores_show_every_game_and_then_one(page, path):
    cw.Game("klondike", 1, journal=path).play("draw")
    page.press("scores")
    rows = page.dialog["rows"]
    assert [list(row["cells"]) for row in rows] == [
        ["Coyote", "2", "1", "1", "100%"],
        ["Klondike", "1", "0", "0", "none"],
    ]
    page.press(rows[0]["click"]["command"], rows[0]["click"]["value"])
    assert page.dialog["figures"]["Best streak"] == "1"


def test_a_klondike_board_pasted_on_courtyard_is_offered_as_klondike(sit_at):
    page, start = sit_at(cw.Game("courtyard", 1)), cw.Position.deal("klondike", 3)
    page.press("open", start.export("fc-solve"))
    button = page.dialog["rows"][0]["buttons"][0]
    assert button["label"] == "Open it as Klondike"
    page.press(button["command"], button["value"])
    assert page.table.game.position == start
