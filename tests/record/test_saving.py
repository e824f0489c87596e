import copy
import errno
import os
import pickle

import pytest
from hypothesis import given

import courtyard_widget as cw
from tests import strategies

from .samples import EXAMPLE, HEAD


@pytest.fixture
def path(tmp_path):
    return tmp_path / "mine.txt"


def test_a_twenty_digit_deal_restarts_the_same_after_saving(path):
    game = cw.Game("courtyard", 12345678901234567890)
    opening = game.position
    game.play("draw", "draw")
    game.save(path)
    loaded = cw.load(str(path))
    assert (loaded.deal, loaded.moves, loaded.position) == (game.deal, game.moves, game.position)
    for _ in range(2):
        loaded.restart()
        assert loaded.position == opening
        loaded.play("draw")


@given(strategies.positions(), strategies.rngs)
def test_any_game_opens_from_its_text(start, rng):
    game, other = cw.Game(start), cw.Game()
    game.play(*(move for _, move in strategies.random_walk(rng, start, 30)))
    other.open(str(game.record))
    assert (other.deal, other.positions) == (None, game.positions)


def test_opening_tells_observers_once_or_changes_nothing():
    game, heard = cw.Game("klondike", 2), []
    game.observe(heard.append, "position")
    for text in (HEAD + "draw redeal", HEAD + '[Played "2"] draw', None):
        with pytest.raises(cw.CourtyardError):
            game.open(text)
    assert (game.deal, heard) == (2, [])
    game.open(EXAMPLE)
    assert [change.new for change in heard] == [cw.Record.parse(EXAMPLE).end.position]


def test_loading_playing_and_saving_loses_no_commentary(path):
    path.write_text(HEAD + '[Title "Mine"] 2S! {Good} draw {Then this}')
    game = cw.load(path)
    game.undo()
    game.save(path)
    game = cw.load(path)
    assert (game.moves, game.undone) == (("t2-f",), ("draw",))
    game.restart()
    game.play("draw")
    expected = HEAD + '[Title "Mine"] draw (2S! {Good} draw {Then this})'
    assert game.record == cw.Record.parse(expected)
    game.new_deal(1)
    assert game.record == cw.Record("coyote", 1)


def test_a_saved_solution_keeps_its_line(path):
    solution, study = cw.solve(cw.Game("coyote", 2)), cw.study("coyote", [2], progress=False)
    for game in solution.game(), study[0].game():
        game.save(path)
        game.open(path)
        assert game.moves == ()
        assert game.position.after(*game.undone).won


def test_several_games_share_a_file(path):
    records = [cw.Record("acme", 5), cw.Record.parse(EXAMPLE)]
    cw.Record.save_all(records, path)
    assert cw.Record.load_all(path) == records
    assert cw.load(path, index=1).record == records[1]


def test_a_file_of_several_games_is_edited_and_added_to_but_loses_none(path):
    cw.Record.save_all([cw.Record("acme", 5), cw.Record("acme", 6)], path)
    records = [*cw.Record.load_all(path), cw.Record("acme", 7)]
    records[0].comment = "A hard one."
    cw.Record.save_all(iter(records), path)
    for others in records[1:], [*records[1:], records[1]], [*records[1:], cw.Record("coyote", 8)]:
        with pytest.raises(cw.FileError, match="holds 3 games"):
            cw.Record.save_all(others, path)
    assert cw.Record.load_all(path) == records


def test_files_that_cannot_be_used_are_explained(path):
    with pytest.raises(cw.FileError, match=r"Can't read .*mine\.txt: No such file"):
        cw.load(path)
    with pytest.raises(cw.FileError, match=r"Can't write .*: No such file"):
        cw.Game().save(path / "below.txt")
    with pytest.raises(cw.FileError, match="not a plain file"):
        cw.Game().save(path.parent)
    with pytest.raises(cw.FileError, match="not the name of a file"):
        cw.load(3)
    path.write_text(HEAD + "{é}", encoding="latin-1")
    with pytest.raises(cw.FileError, match="not UTF-8"):
        cw.load(path)


def test_a_failed_save_leaves_the_old_file_and_nothing_else(path, monkeypatch):
    def full_disk(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    path.write_text(EXAMPLE)
    monkeypatch.setattr(os, "fsync", full_disk)
    with pytest.raises(cw.FileError, match="No space left"):
        cw.Game().save(path, overwrite=True)
    assert (path.read_text(), list(path.parent.iterdir())) == (EXAMPLE, [path])


def test_saving_follows_a_link_and_keeps_permissions(path):
    path.touch(mode=0o600)
    (link := path.with_name("link.txt")).symlink_to(path)
    cw.Game("acme", 7).save(link)
    assert (cw.load(path).deal, path.stat().st_mode & 0o777) == (7, 0o600)


@pytest.mark.parametrize(
    "twin", [copy.copy, copy.deepcopy, lambda x: pickle.loads(pickle.dumps(x))]
)
def test_a_copy_has_the_history_but_no_observers_or_journal(twin, path):
    game, heard = cw.Game("coyote", journal=path), []
    game.open(EXAMPLE)
    game.undo()
    game.observe(lambda change: heard.append(change), "position")
    other = twin(game)
    assert (other.deal, other.record, other.undone) == (1, game.record, ("draw",))
    other.play("draw", "draw")
    assert (game.move_count, game.undone, heard, other.journal) == (2, ("draw",), [], None)


JOURNAL = 'Courtyard journal, format 1.\ngame 1 start 0: [Game "coyote"] [Deal "1"].\n'


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ((EXAMPLE * 14).encode(), "holds 14 games"),
        (JOURNAL.encode(), "is a journal"),
        (JOURNAL.encode("utf-16"), "other than one saved game"),
        (f"My games\n{JOURNAL}".encode(), "other than one saved game"),
        (f"{EXAMPLE}\nRing Ann about this one".encode(), "other than one saved game"),
        (EXAMPLE.replace('"coyote"]', '"coyote"][Format "99"]').encode(), "other than one"),
        (b"Eggs, milk", "other than one saved game"),
        (b";", "other than one saved game"),
        (bytes(range(256)), "other than one saved game"),
    ],
    ids=lambda value: str(value[:12]),
)
def test_saving_erases_nothing_but_one_game_unless_asked_to(path, content, cause):
    record = cw.Record("acme", 5)
    path.write_bytes(content)
    for save in record.save, cw.Game().save, lambda path: cw.Record.save_all([record] * 2, path):
        with pytest.raises(cw.FileError, match=f"{cause}.*overwrite=True"):
            save(path)
        assert path.read_bytes() == content
    record.save(path, overwrite=True)
    assert cw.Record.load(path) == record


BARE = '[Game "coyote"]\n[Deal "1"]\n[Date "2027-01-03"]\n[Played "1"]\ndraw draw'


@pytest.mark.parametrize("extra", [" {Why?}", "!", " (2S-f)", None])
@pytest.mark.parametrize("deal", [1, 9])
def test_commentary_is_replaced_only_when_asked(path, extra, deal):
    path.write_text(text := BARE + extra if extra else f'[Title "Week 1"]\n{BARE}')
    with pytest.raises(cw.FileError, match=r"commentary on Coyote, deal 1.*overwrite=True"):
        cw.Game("coyote", deal).save(path)
    with pytest.raises(cw.FileError, match="commentary"):
        cw.Record("coyote", 9).annotate("Another lesson.").save(path)
    assert path.read_text() == text

    game = cw.load(path)
    game.play("draw")
    game.save(path)
    game.record.annotate("Edited.").save(path)
    assert cw.Record.load(path).comment == "Edited."
    cw.Game("coyote", deal).save(path, overwrite=True)
    assert not cw.Record.load(path).has_commentary


@pytest.mark.parametrize("content", ["", "\ufeff \r\n", BARE, BARE.replace("\n", "\r\n")])
def test_saving_replaces_an_empty_file_or_one_bare_game(path, content):
    path.write_bytes(content.encode())
    records = [cw.Record("acme", 5), cw.Record("acme", 6)]
    for _ in range(2):  # a cell that is run again loses nothing
        cw.Record.save_all(records, path)
    assert cw.Record.load_all(path) == records


@pytest.mark.parametrize("name", ["x.svg", "x.PNG", "x.gif", "x.pdf"])
def test_a_game_is_not_saved_under_a_pictures_name(tmp_path, name):
    with pytest.raises(cw.FileError, match=r"picture.*x\.txt"):
        cw.Game().save(tmp_path / name)
    assert not list(tmp_path.iterdir())


def test_a_player_who_opens_several_games_is_told_what_to_do():
    with pytest.raises(
        cw.InvalidRecord, match=r"second game starts here\. Open one game at a time"
    ):
        cw.Game().open(EXAMPLE * 2)


def test_only_records_are_saved_together(tmp_path):
    game = cw.Game("coyote", 1)
    game.play("draw")
    for wrong in ([game], game.record):
        with pytest.raises(cw.InvalidRecord, match="a list of records"):
            cw.Record.save_all(wrong, tmp_path / "games.txt")
    assert not [*tmp_path.iterdir()]
