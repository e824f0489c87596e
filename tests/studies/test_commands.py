"""`courtyard solve` and `courtyard study`."""

import json
import os
import signal
import subprocess
import sys

import pytest

import courtyard_widget as cw
from courtyard_widget import cli
from tests.studies.players import wait_until


@pytest.fixture
def courtyard(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))

    def run(command, status=0):
        assert cli.main(command.split()) == status
        output = capsys.readouterr()
        return output.err if status else output.out

    return run


@pytest.fixture(scope="module")
def won_row():
    return next(row for row in cw.study("coyote", 50, n_jobs=1) if row.result == "won")


def test_solve_prints_a_line_that_wins(courtyard, won_row):
    heading, *lines = courtyard(f"solve Coyote {won_row.deal}").splitlines()
    assert heading.startswith("Winnable")
    assert cw.Position.deal("coyote", won_row.deal).after(*" ".join(lines).split()).won


def test_solve_goes_on_from_a_saved_game(courtyard, won_row):
    game = won_row.game()
    game.go_to(10)
    game.save("mine.txt")
    assert game.position.after(*json.loads(courtyard("solve mine.txt --json"))["moves"]).won


def test_solve_takes_a_printed_position(courtyard, won_row, tmp_path):
    (tmp_path / "table.txt").write_text(str(position := won_row.game().position))
    assert position.after(*json.loads(courtyard("solve table.txt --json"))["moves"]).won


def test_solve_takes_other_programs_deals(courtyard, tmp_path):
    position = cw.Position.parse("ms100000", game="klondike")
    (tmp_path / "board.txt").write_text(position.export("fc-solve"))
    for deal in ("board.txt", "ms100000"):
        assert position.after(*json.loads(courtyard(f"solve klondike {deal} --json"))["moves"]).won
    assert json.loads(courtyard("solve coyote ms617 --json"))["deal"] == 617


def test_solve_takes_house_rules_and_a_budget(courtyard):
    rules = "--rule passes=None --rule Runs=none --rule take-back=no --rule turn=2"
    report = json.loads(courtyard(f"solve courtyard {rules} 7 --nodes 5 --json"))
    assert report["rules"] == {"passes": None, "take_back": False, "turn": 2}
    assert (report["verdict"], report["moves"]) == ("unknown", [])


def test_study_agrees_with_python(courtyard):
    expected = cw.study("coyote", range(11, 61), player=cw.bots.greedy, n_jobs=1)
    command = "study coyote --deals 11-60 --player greedy --jobs 1"
    report = json.loads(courtyard(f"{command} --json"))
    assert (report["wins"], report["interval"]) == (expected.wins, list(expected.interval))
    assert courtyard(command).strip() == expected.summary
    assert json.loads(courtyard("study coyote --deals 5 --json"))["deals"] == 5


@pytest.mark.filterwarnings("always")
def test_study_reports_a_faulty_bot_from_a_file(courtyard, tmp_path):
    (tmp_path / "faulty_bot.py").write_text("def play(view):\n    return 'redeal'\n")
    assert "Deal 1: At move 1" in courtyard("study coyote --deals 2 --player faulty_bot.py:play", 1)


@pytest.mark.parametrize(
    ("command", "reason"),
    [
        ("solve spider 1", "no game called"),
        ("solve coyote", "give its number"),
        ("solve coyote 0", "not a deal number"),
        ("solve coyote 1 --rule passes", "look like"),
        ("solve coyote 1 --rule pases=3", "no rule called"),
        ("solve coyote 1 --seconds -1", "seconds"),
        ("study coyote --deals 9-3", "at least one deal"),
        ("study coyote --deals lots", "not a deal number"),
        ("study coyote --player clever", "Can't load the player 'clever'"),
    ],
)
def test_bad_input_gets_one_line(courtyard, command, reason):
    [line] = courtyard(command, 2).splitlines()
    assert reason in line


@pytest.mark.skipif(os.name == "nt", reason="needs process groups")
def test_ctrl_c_prints_what_was_finished(tmp_path):
    (tmp_path / "slow_bot.py").write_text(
        "import pathlib, threading\n"
        "GAMES = [0]\n"
        "def play(view):\n"
        "    GAMES[0] += 1\n"
        "    if GAMES[0] > 20:\n"
        "        pathlib.Path('hanging').touch()\n"
        "        threading.Event().wait()\n"
    )
    arguments = "study coyote --deals 100000 --player slow_bot:play --jobs 2 --json"
    with subprocess.Popen(
        [sys.executable, "-m", "courtyard_widget", *arguments.split()],
        cwd=tmp_path,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
        # A shell starts background jobs with Ctrl-C ignored, and children inherit that.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.default_int_handler),
    ) as command:
        wait_until(lambda: (tmp_path / "hanging").exists() or command.poll() is not None)
        os.killpg(command.pid, signal.SIGINT)
        output, errors = command.communicate(timeout=120)
    report = json.loads(output)
    assert command.returncode == 130
    assert 0 < report["deals"] == 100_000 - report["remaining"] < 100_000
    assert "Traceback" not in errors


def test_study_takes_a_file_as_a_tournament_does(courtyard, tmp_path):
    (tmp_path / "class").mkdir()
    file = tmp_path / "class" / "ann.py"
    file.write_text("def bot(view):\n    return 'draw' if len(view.waste) < 2 else None\n")
    command = "study coyote --deals 4 --player class/ann.py --jobs 2 --checkpoint a.study --json"
    assert {row["move_count"] for row in json.loads(courtyard(command))["rows"]} == {2}
    file.write_text(file.read_text().replace("2", "3"))
    assert "code has changed" in courtyard(command, 2)
    file.write_text("raise SystemExit\n")
    assert "Can't load the player" in courtyard(command, 2)


def test_what_a_bot_prints_does_not_spoil_the_json(courtyard, tmp_path):
    (tmp_path / "chatty.py").write_text("print('loading')\ndef bot(view): print('thinking')")
    assert json.loads(courtyard("study coyote --deals 2 --player chatty.py --json"))["deals"] == 2
