"""Who a win belongs to, what waits, and what a journal of format 1 becomes."""

import pickle
import re
import shutil
from pathlib import Path

import pytest

import courtyard_widget as cw
from courtyard_widget.game import snapshot
from courtyard_widget.journal.grammar import FORMAT
from tests.coach.games import nearly_won
from tests.record.samples import NEARLY_WON, WINNING_MOVES
from tests.stress.trials import cells
from tests.widget.page import Page

RELEASED = Path(__file__).parents[1] / "released" / "0.1.0" / "journal.txt"


@pytest.fixture
def path(tmp_path):
    return tmp_path / "games.txt"


@pytest.fixture
def page(path):
    """At Coyote's deal 2, with one win behind it."""
    cw.Game(NEARLY_WON, journal=path).play(*WINNING_MOVES)
    table = cw.Table(cw.Game("coyote", 2, journal=path))
    yield Page(table)
    table.close()


def stats(path):
    return cw.Journal(path).stats("coyote")


def let_the_solver_play(page, monkeypatch):
    monkeypatch.setattr("courtyard_widget.widget.panels.verdict.SHOWING_DELAY", 0)
    page.press("verdict")
    page.strip("verdict", "Show me")
    page.press("show_me")
    return page.wait_for(lambda state: state["scene"]["won"])["banner"]["title"]


def test_a_win_shown_from_the_start_scores_nothing_and_is_marked(page, path, monkeypatch):
    assert let_the_solver_play(page, monkeypatch) == "Won by a bot"
    assert stats(path) == (1, 1, 1)
    row = cw.Journal(path).to_pandas().iloc[-1]
    assert (row.result, row.won, row.assisted, row.verdicts) == ("not played", False, True, 1)
    assert cw.Journal(path)[row.name].won


def test_a_win_finished_by_the_solver_is_given_up(page, path, monkeypatch):
    page.table.game.play(cw.solve(page.table.game).moves[0])
    assert let_the_solver_play(page, monkeypatch) == "Won with help"
    assert stats(path) == (2, 1, 0)


def test_the_solver_finds_a_new_line_when_it_is_handed_back(page):
    game = page.table.game
    page.press("verdict")
    page.strip("verdict", "Show me")
    page.press("show_me")
    page.press("hint")
    assert game.watcher.state == "paused" and page.table._state["scene"]["caption"]
    shown = cw.solve(game).moves[0]
    game.play(
        next(m for m in game.legal_moves if m != shown and cw.solve(game.position.after(m)).moves)
    )
    game.watcher.delay = 0
    page.press("resume_bot")
    page.wait_for(lambda state: state["scene"]["won"])


def test_hints_and_undos_are_counted_and_spoil_no_win(page, path):
    page.press("hint")
    page.tap("s")
    page.press("undo")
    game = cw.Game(journal=path)
    game.play(*cw.solve(game).moves)
    table = cw.Table(game)
    assert table._state["banner"]["text"].endswith("with 1 hint, 1 undo.")
    table.close()
    assert stats(path) == (2, 2, 2)


def test_a_game_scores_once_however_it_comes_back(page, path):
    game = page.table.game
    line = cw.solve(game).moves
    game.play(*line[:9])
    saved = str(game.record)
    game.restart()
    game.play(*["draw"] * 12)
    game.open(saved)
    assert stats(path) == (2, 1, 1)
    game.play(*line[9:])
    for _ in range(2):
        game = cw.Game(game.record, journal=path)
        game.undo()
        game.play(line[-1])
    assert stats(path) == (2, 2, 2)
    assert len(game.journal.to_pandas()) == 2


def test_someone_elses_game_scores_nothing_unless_it_is_played_from_the_start(path):
    theirs = cw.Game("coyote", 2)
    line = cw.solve(theirs).moves
    theirs.play(*line[:-1])
    game = cw.Game(theirs.record, journal=path)
    game.play(line[-1])
    assert stats(path) == (0, 0, 0)
    game.restart()
    game.play(*line)
    assert stats(path) == (1, 1, 1)


@pytest.mark.parametrize(
    "leave",
    [
        cw.Game.new_deal,
        lambda g: g.switch("acme"),
        lambda g: cw.Game("coyote", 9, journal=g.journal),
    ],
)
def test_leaving_with_finish_on_offer_wins(path, leave):
    game = cw.Game(NEARLY_WON, journal=path)
    game.play(*WINNING_MOVES[:-1])
    leave(game)
    assert stats(path) == (1, 1, 1)
    assert game.journal[0].won


@pytest.mark.parametrize("journal", [True, False])
def test_each_game_waits_where_it_was_left(path, journal):
    game = cw.Game("coyote", 2, journal=path if journal else None)
    game.play("draw")
    game.switch("klondike")
    game.play("draw", "draw")
    game.switch("coyote")
    assert (game.deal, game.moves) == (2, ("draw",))
    game.switch("klondike")
    assert game.move_count == 2
    if journal:
        assert cw.Game(journal=path).position == game.position
        assert cw.Game("coyote", journal=path).moves == ("draw",)


def test_looking_at_an_old_game_leaves_the_one_in_progress_waiting(page, path):
    page.tap("s")
    page.press("games", "won")
    [row] = page.dialog["rows"]
    page.press("replay_game", row["buttons"][0]["value"])
    page.press("redo")
    assert page.table.game.position == NEARLY_WON.after(WINNING_MOVES[0])
    assert (cw.Game(journal=path).deal, stats(path)) == (2, (2, 1, 1))


def test_the_clock_and_the_best_time_are_kept(path, monkeypatch):
    now = [0]
    monkeypatch.setattr(snapshot, "monotonic", lambda: now[0])
    game = cw.Game(nearly_won(), journal=path)
    for now[0] in (100, 107):
        game.play(cw.bots.greedy(game))
    now[0] += 86_400
    page = Page(table := cw.Table(cw.Game(journal=path)))
    assert table._state["clock"] == {"seconds": 7, "until": 7}
    page.press("finish")
    page.press("scores_of", "Coyote")
    table.close()
    assert page.dialog["figures"].items() >= {"Best time": "0:07", "Best streak": "1"}.items()


@pytest.mark.parametrize("journal", [True, False])
def test_running_the_cell_again_keeps_the_settings_and_stops_the_bot(path, journal):
    source = f"game = cw.Game('coyote', 2, journal={str(path) if journal else None!r})\n"
    source += "table = cw.Table(game)\ndisplay(table)"
    with cells() as run:
        page = Page(run("a", source)["table"])
        for name in ("autoplay", "four_colours", "winnable"):
            page.press(name, True)
        watcher = cw.Watcher(page.table.game, cw.bots.greedy, 600)
        watcher.resume()
        run("a", "pass")
        assert watcher.state == "ended"
        table = run("a", source)["table"]
        assert (table.autoplay, table.four_colours, table.game.winnable) == (True, True, True)


def test_a_copy_or_a_pickle_is_in_no_journal(page, path):
    before = path.read_text()
    for twin in (page.table.game.copy(), pickle.loads(pickle.dumps(page.table.game))):
        twin.play("draw")
    assert path.read_text() == before


def contents(path):
    journal = cw.Journal(path)
    return list(journal), [journal.stats(rules) for rules in cw.GAMES]


def test_format_1_is_migrated_by_the_first_change_and_keeps_its_lines(path):
    shutil.copy(RELEASED, path)
    records, scores = contents(path)
    assert path.read_bytes() == RELEASED.read_bytes()
    cw.Game(cw.COYOTE.replace(passes=7), 1, journal=path)
    assert path.read_text().startswith(RELEASED.read_text().replace("format 1", f"format {FORMAT}"))
    assert contents(path) == ([*records, cw.Journal(path)[-1]], scores)


def test_a_kill_cannot_spoil_the_migration(path, monkeypatch):
    def kill(*_):
        raise SystemExit

    shutil.copy(RELEASED, path)
    with monkeypatch.context() as patch, pytest.raises(SystemExit):
        patch.setattr("os.fsync", kill)
        cw.Game("acme", 1, journal=path)
    assert path.read_bytes() == RELEASED.read_bytes()


def test_a_note_that_starts_with_a_hash_is_kept(page, path):
    path.write_text(path.read_text() + "# good game")
    page.tap("s")
    assert "# good game\ngame 2 play 1 by player" in path.read_text()


def test_returning_to_a_bots_line_keeps_its_moves_the_bots(page, path, monkeypatch):
    game = page.table.game
    let_the_solver_play(page, monkeypatch)
    won = game.snapshot
    game.restart()
    game.play(*["draw"] * 12)
    game.return_to(won)
    assert (game.moves, stats(path)) == (won.moves, (2, 1, 0))


def test_a_friends_win_of_the_same_deal_leaves_your_game_waiting(page, path):
    page.tap("s")
    theirs = cw.Game("coyote", 2)
    theirs.play(*cw.solve(theirs).moves)
    page.press("open", str(theirs.record))
    for game in (cw.Game(journal=path), cw.Game("coyote", 2, journal=path)):
        assert (game.deal, game.moves, stats(path)) == (2, ("draw",), (2, 1, 1))


def in_format_1(path, moves, then=""):
    start = 'game 1 start 0: [Game "coyote"] [Deal "2"].'
    played = f"game 1 play {len(moves)}: {' '.join(moves)}."
    path.write_text("\n".join(["Courtyard journal, format 1.", start, played, then]))


def test_looking_through_a_game_writes_nothing(path):
    line = cw.solve(cw.Position.deal("coyote", 2)).moves
    in_format_1(path, line[:-1], 'game 2 start 0: [Game "coyote"] [Deal "3"].\n')
    before, page = path.read_text(), Page(cw.Table(cw.Game(journal=path)))
    page.press("replay_game", 1)
    for move_count in (5, 2, len(line) - 1):
        page.press("go_to", move_count)
    page.press("replay_game", 1)
    page.table.close()
    assert path.read_text() == before


def test_a_game_begun_in_format_1_has_no_time(path):
    line = cw.solve(cw.Position.deal("coyote", 2)).moves
    in_format_1(path, line[:-1])
    cw.Game(journal=path).play(line[-1])
    games = cw.Journal(path).to_pandas()
    assert games.won.all() and games.seconds.isna().all()


def test_a_hint_on_a_table_that_has_fallen_behind_rewinds_nothing(page, path):
    ahead = cw.Game(journal=path)
    ahead.play("draw", "draw")
    page.press("hint")
    assert cw.Game(journal=path).moves == ahead.moves
    assert list(cw.Journal(path).to_pandas().hints) == [0, 1]


def test_coming_back_from_a_cell_undoes_a_slip(page, path):
    page.tap("s")
    for deal in (8, 2):
        cw.Game("coyote", deal, journal=path)
    assert (cw.Game(journal=path).deal, stats(path)) == (2, (2, 1, 1))


def test_the_deal_of_the_day_is_taken_up_where_it_was_left(page):
    game, daily = page.table.game, cw.daily_deal(game="coyote")
    game.new_deal(daily)
    game.play("draw")
    page.press("deal")
    page.press("daily")
    page.wait_for(lambda _: game.deal == daily)
    assert game.moves == ("draw",)


def test_moves_stay_their_makers_through_a_pickle_and_a_save(page, path):
    game = page.table.game
    line = cw.solve(game).moves
    game.play(*line[:9])
    mine = game.record
    game.restart()
    game.play_as("bot", *line[:9])
    assert {ply.author for ply in pickle.loads(pickle.dumps(game)).snapshot.made()} == {"bot"}
    game.open(mine)
    game.play(*line[9:])
    assert stats(path) == (2, 2, 2)


def test_a_line_that_is_missing_from_a_streak_is_noticed(path):
    game = cw.Game("coyote", 1, journal=path)
    for _ in range(5):
        game.play("draw")
    path.write_text(re.sub(r".* play 3 .*\n", "", path.read_text()))
    with pytest.raises(cw.InvalidRecord, match="before move 4 are missing"):
        cw.Journal(path)


def test_a_games_own_line_is_the_players_even_after_a_bot_has_won_it(path):
    game = cw.Game("coyote", 2, journal=path)
    game.play(*["draw"] * 12)
    game.go_to(1)
    game.play_as("bot", *cw.solve(game).moves)
    [entry] = game.journal.entries()
    assert (entry.state.label, list(entry.own_line().moves)) == ("Won with help", ["draw"] * 12)


@pytest.mark.parametrize("first_return", ["", "game 1 resume 1."])
def test_in_format_2_a_slip_is_undone_even_after_a_bot_has_won(path, first_return):
    lines = [
        "Courtyard journal, format 2.",
        'game 1 deal 0: [Game "coyote"] [Deal "1"].',
        "game 1 play 1 by player at 0s: draw.",
        'game 2 deal 0: [Game "coyote"] [Deal "2"].',
        first_return,
        "game 1 play 2 won by bot at 0s: draw.",
        "game 1 resume 1.",
    ]
    path.write_text("\n".join(lines))
    assert list(cw.Journal(path).to_pandas().result) == ["in progress", "not played"]
