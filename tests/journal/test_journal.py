import contextlib
import errno
import os
import resource
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest
from hypothesis import given

import courtyard_widget as cw
from courtyard_widget.journal import log
from courtyard_widget.journal.grammar import FORMAT, Change
from tests import strategies
from tests.record.samples import NEARLY_WON, WINNING_MOVES, damaged, endless_moves

TEXT = """\
Courtyard journal, format 1.
game 1 start 0: [Game "coyote"] [Deal "1"] [Date "2027-01-03"].
game 1 play 2: t2-f draw.
game 1 goto 1.
"""
PLAYER = """
import sys, courtyard_widget as cw
game = cw.Game("klondike", sys.argv[2], journal=sys.argv[1])
print(flush=True)
sys.stdin.readline()
for _ in range(int(sys.argv[3])):
    game.play("draw" if game.position.stock else "redeal")
    print(game.move_count, flush=True)
"""


@pytest.fixture
def path(tmp_path):
    return tmp_path / "my-games.txt"


def state(game):
    return game.start, game.deal, game.moves, game.undone


def win(game):
    game.open(cw.Record(NEARLY_WON))
    game.play(*WINNING_MOVES)


@contextlib.contextmanager
def players(path, deals, moves):
    """Other kernels, which all open the journal and then start playing together."""
    with contextlib.ExitStack() as stack:
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        commands = [[sys.executable, "-c", PLAYER, path, str(deal), str(moves)] for deal in deals]
        kernels = [stack.enter_context(subprocess.Popen(line, **pipes)) for line in commands]
        for kernel in kernels:
            kernel.stdout.readline()
        for kernel in kernels:
            kernel.stdin.close()
        yield kernels


@given(strategies.any_rules, strategies.rngs)
def test_every_change_is_on_disk_at_once(rules, rng):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "journal.txt")
        game = cw.Game(rules, 1, journal=path)
        changes = [
            *[lambda: game.play(*(m for _, m in strategies.random_walk(rng, game.position, 2)))]
            * 4,
            *(game.undo, game.redo, game.restart),
            lambda: game.new_deal(rng.randint(1, 9), rng.choice([None, "acme"])),
            lambda: game.open(cw.Record(game.position)),
        ]
        for _ in range(8):
            rng.choice(changes)()
            assert cw.load(path).positions == game.positions
            if game.status == "playing":
                assert state(cw.Game(game.rules, journal=path)) == state(game)


def test_each_game_resumes_its_own_unless_another_deal_is_asked_for(path):
    path.write_text(TEXT)
    cw.Game("courtyard", 9, journal=path).play("draw")
    assert cw.Game("coyote", journal=path).undone == ("draw",)
    assert cw.Game("coyote", 2, journal=path).moves == ()
    assert cw.Game("coyote", 1, journal=path).moves == ("t2-f",)
    assert cw.Game(cw.COYOTE.replace(passes=3), 1, journal=path).moves == ()
    assert [record.deal for record in cw.Journal(path)] == [1, 9, 2, 1]


def test_a_finished_game_is_kept_and_a_new_one_dealt(path):
    win(cw.Game(NEARLY_WON, journal=path))
    game = cw.Game("coyote", journal=path)
    assert game.moves == ()
    assert game.journal[-2].end.position.won


def test_a_win_is_kept_through_looking_back_and_playing_otherwise(path):
    game = cw.Game(NEARLY_WON, journal=path)
    game.play(*WINNING_MOVES)
    won = game.moves
    game.go_to(1)
    assert state(cw.load(path)) == (NEARLY_WON, None, won[:1], won[1:])
    game.restart()
    game.play(next(move for move in game.legal_moves if move != won[0]))
    game.new_deal(3)
    [record] = game.journal[:1]
    assert [node.end.position.won for node in record.children] == [False, True]


def test_two_games_are_not_spliced_after_the_file_is_replaced(path):
    first = cw.Game("coyote", 1, journal=path)
    first.play("draw")
    path.unlink()
    second = cw.Game("coyote", 1, journal=path)
    second.play("2S-f")
    first.play("2S-f")
    assert [record.moves for record in cw.Journal(path)] == [second.moves, first.moves]


def test_played_won_and_streak(path):
    game = cw.Game("coyote", 1, journal=path)
    stats = game.journal.stats
    assert stats("coyote") == (0, 0, 0)
    cw.Game(NEARLY_WON, journal=path).play(*WINNING_MOVES)
    game = cw.Game(NEARLY_WON, journal=path)
    game.play(*WINNING_MOVES)
    game.undo()
    game.play(WINNING_MOVES[-1])
    game.open(game.record)
    assert stats("coyote") == (2, 2, 2)
    game.new_deal(1)
    game.play("draw")
    assert stats("coyote") == (3, 2, 2)
    game.new_deal(2)
    assert stats("coyote") == (3, 2, 0)
    game.play(*cw.solve(game).moves)
    assert stats(cw.COYOTE) == cw.Journal(path).stats("coyote") == (4, 3, 1)
    assert stats("acme") == (0, 0, 0)


def test_the_old_table_and_the_new_both_keep_their_moves_and_count_once(path):
    old = cw.Game("coyote", 1, journal=path)
    old.play("draw")
    new = cw.Game("coyote", journal=path)
    new.play("2S-f")
    old.play("draw")
    new.play("draw")
    old.play("draw")
    assert [record.moves for record in cw.Journal(path)] == [new.moves, old.moves]
    assert new.journal.stats("coyote").played == 1
    assert state(cw.Game("coyote", journal=path)) == state(old)


@pytest.mark.parametrize("deals", [(1, 2), (1, 1)])
def test_two_kernels_lose_nothing(path, deals):
    with players(path, deals, 100) as kernels:
        assert [kernel.wait() for kernel in kernels] == [0, 0]
    games = sorted((record.deal, list(record.moves)) for record in cw.Journal(path))
    assert games == [(deal, endless_moves(100)) for deal in deals]


def test_a_killed_kernel_loses_no_move_that_it_finished_and_holds_no_lock(path):
    with players(path, [1], 10**6) as (kernel,):
        shown = [kernel.stdout.readline() for _ in range(30)]
        kernel.kill()
        shown = b"".join([*shown, kernel.stdout.read()]).split()
    game = cw.Game("klondike", journal=path)
    assert game.move_count - len(shown) in (0, 1)
    game.undo()
    assert cw.load(path).moves == game.moves


def test_a_write_cut_short_at_any_byte_loses_only_itself(path):
    for length in range(len(TEXT) + 1):
        path.write_text(TEXT[:length])
        whole_lines = TEXT[:length].count(".")
        game = cw.Game("coyote", 1, journal=path)
        assert game.move_count == {3: 2, 4: 1}.get(whole_lines, 0)
        game.play("draw")
        assert [record.moves for record in cw.Journal(path)] == [game.moves]


@pytest.mark.parametrize(
    "change", [lambda game: game.play("draw"), cw.Game.undo, cw.Game.new_deal, win]
)
@pytest.mark.parametrize("text", [TEXT, TEXT.replace("format 1", "format 2")], ids=["1", "2"])
def test_a_full_disk_changes_neither_game_nor_file(path, change, text):
    path.write_text(text)
    game = cw.Game("coyote", journal=path)
    before, limits = state(game), resource.getrlimit(resource.RLIMIT_FSIZE)
    with pytest.raises(cw.FileError, match=r"Can't write .*my-games\.txt: File too large"):
        resource.setrlimit(resource.RLIMIT_FSIZE, (len(TEXT) + 5, limits[1]))
        try:
            change(game)
        finally:
            resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert (state(game), path.read_text()) == (before, text)
    change(game)
    assert cw.load(path).positions == game.positions


def test_a_read_only_folder_can_be_read_but_refuses_a_move(path, monkeypatch):
    def refuse(file, flags, *more, opening=os.open, **options):
        if flags & (os.O_WRONLY | os.O_RDWR):
            raise OSError(errno.EROFS, "Read-only file system")
        return opening(file, flags, *more, **options)

    path.write_text(TEXT)
    monkeypatch.setattr(os, "open", refuse)  # permissions would not stop a superuser
    game = cw.Game("coyote", journal=path)
    with pytest.raises(cw.FileError, match=r"my-games\.txt: Read-only file system"):
        game.play("draw")
    assert (game.moves, path.read_text()) == (("t2-f",), TEXT)


def test_a_lock_that_is_never_freed_gives_an_error(path, monkeypatch):
    monkeypatch.setattr(log, "LOCK_SECONDS", 0.01)
    game = cw.Game("coyote", 1, journal=path)
    with log.Log(path).lock, pytest.raises(cw.FileError, match="lock"):
        game.play("draw")
    assert game.moves == ()


@pytest.mark.parametrize(
    "edit",
    [
        Path.unlink,
        lambda path: path.write_bytes(
            ("\ufeff" + TEXT.replace("\n", " \r\n\r\n").strip()).encode()
        ),
        lambda path: path.write_text(TEXT.upper().replace(" ", "  ")),
    ],
)
def test_the_file_may_be_removed_or_saved_by_an_editor_in_mid_game(path, edit):
    path.write_text(TEXT)
    game = cw.Game("coyote", journal=path)
    edit(path)
    game.play("draw", "draw")
    assert cw.load(path).moves == game.moves


def test_the_journal_stays_put_when_the_directory_changes(path, monkeypatch):
    monkeypatch.chdir(path.parent)
    game = cw.Game("coyote", journal=path.name)
    monkeypatch.chdir(path.parent.parent)
    game.play("draw")
    assert cw.load(path).moves == ("draw",)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("My shopping list", "line 1: This is not a journal"),
        (str(cw.Record("coyote", 1)), "line 1: This is not a journal"),
        (TEXT.replace("format 1", f"format {FORMAT + 1}"), f"format {FORMAT + 1}, which is newer"),
        (TEXT + "my note, with no line end", "line 5: Can't read"),
        (TEXT.replace("play", "plai"), "line 3: Can't read"),
        (TEXT.replace("play 2", "play 3"), "line 3: Moves of game 1"),
        (TEXT.replace("1 goto", "2 goto"), "line 4: Game 2 has no start"),
        (TEXT.replace("coyote", "wolf"), "line 2: There is no game called"),
        (TEXT.replace("t2-f", "t1-f"), "game 1: "),
    ],
)
def test_another_file_or_a_damaged_journal_is_refused_untouched(path, text, message):
    path.write_text(text)
    with pytest.raises(cw.InvalidRecord, match=message):
        cw.Game("coyote", journal=path)
    assert path.read_text() == text


def test_saving_over_a_journal_is_refused(path):
    path.write_text(TEXT)
    with pytest.raises(cw.FileError, match="is a journal"):
        cw.Game().save(path)
    assert path.read_text() == TEXT


@given(damaged(TEXT))
def test_a_damaged_journal_is_refused_or_carries_on(text):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "journal.txt")
        path.write_bytes(data := text.encode(errors="surrogatepass"))
        try:
            game = cw.Game("coyote", journal=path)
        except cw.CourtyardError:
            assert path.read_bytes() == data
        else:
            game.play("draw")
            assert state(cw.Game("coyote", journal=path)) == state(game)


@pytest.mark.parametrize(
    "note", ["game 1 was fun", "game over", "game 1 play 3: was a mistake", "good", "Game 1 start"]
)
def test_a_note_on_the_last_line_is_never_taken_for_a_torn_line(path, note):
    path.write_text(TEXT)
    game = cw.Game("coyote", journal=path)
    path.write_text(TEXT + note)
    with pytest.raises(cw.InvalidRecord, match="line 5"):
        game.play("draw")
    assert path.read_text() == TEXT + note


def test_a_journal_with_old_mac_line_ends_carries_on(path):
    path.write_bytes(TEXT.replace("\n", "\r").encode())
    cw.Game("coyote", journal=path).play("draw")
    assert cw.load(path).moves == ("t2-f", "draw")


def test_a_game_opens_from_a_file_name_a_journal_or_a_record(path):
    path.write_text(TEXT)
    game, saved = cw.Game(cw.Journal(path)[-1]), path.with_name("a.txt")
    game.save(saved)
    for name in (saved, path):
        game.new_deal()
        game.open(str(name))
        assert (game.deal, game.moves) == (1, ("t2-f",))
    with pytest.raises(cw.FileError, match="No such file"):
        game.open("no-such-game.txt")


def test_only_the_journal_shows_in_its_folder(path):
    path.write_text(TEXT)
    for suffix in ("lock", "judged"):
        Path(f"{path}.{suffix}").write_text("")
    game = cw.Game(journal=path)
    game.play("draw")
    assert game.journal.hidden_file("judged").exists()
    assert [file.name for file in path.parent.iterdir() if file.name[0] != "."] == [path.name]


def test_on_windows_no_file_is_replaced_and_one_that_is_held_is_waited_for(path, monkeypatch):
    refusals = iter([True, True])

    def scanned(file, flags, *more, opening=os.open, **options):
        if Path(file) == path and flags & os.O_WRONLY and next(refusals, False):
            raise PermissionError(errno.EACCES, "The file is being used by another process")
        return opening(file, flags, *more, **options)

    path.write_bytes(TEXT.replace("\n", "\r\n").encode() + "# caf\xe9\r\n".encode("cp1252"))
    monkeypatch.setattr(os, "open", scanned)
    monkeypatch.delattr(os, "replace")
    with path.open("rb") as held:
        cw.Game(journal=path).play("draw")
        assert held.readline() == b"Courtyard journal, format %d.\r\n" % FORMAT
    assert cw.load(path).moves == ("t2-f", "draw")


def test_a_journal_needs_no_fcntl(path):
    script = "import sys; sys.modules['fcntl'] = None; import courtyard_widget as cw\n"
    script += "cw.Game('coyote', 1, journal=sys.argv[1]).play('draw')"
    subprocess.run([sys.executable, "-W", "ignore", "-c", script, path], check=True)
    assert cw.load(path).moves == ("draw",)


def test_two_kernels_both_upgrade_the_heading_and_nothing_else(path):
    path.write_text(TEXT + "# " + "A long note. " * 30 + "\n")
    one, other = (cw.Game(journal=path) for _ in range(2))
    one.play("draw")
    other.play("draw")
    assert path.read_text().startswith(TEXT.replace("format 1", f"format {FORMAT}"))


def test_a_line_that_could_not_be_read_back_is_not_written(tmp_path):
    journal = cw.Game("coyote", 1, journal=tmp_path / "games.txt").journal
    before = journal.path.read_bytes()
    with journal.writing(), pytest.raises(cw.InvalidRecord):
        journal.append([Change(1, "hint"), Change(1, "hint", author="nobody")])
    assert journal.path.read_bytes() == before
