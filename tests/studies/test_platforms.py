"""Studies under imitations of Windows, macOS and a browser."""

import csv
import os

import pytest

import courtyard_widget as cw
from courtyard_widget import cli
from courtyard_widget._support import files
from tests.studies.players import eager

GOOD = "def bot(view):\n    return view.useful_moves[0] if view.useful_moves else None\n"
# Python runs this as it starts, so it changes the workers too.
WINDOWS = """
import io, os, sys, time
for name in ("fork", "nice", "register_at_fork", "setsid", "killpg"):
    delattr(os, name)
for name in ("monotonic", "time"):
    setattr(time, name, lambda clock=getattr(time, name): clock() // 0.0156 * 0.0156)

class Console(io.TextIOBase):
    "It writes to one handle, and fails if that is swapped for something else."
    def __init__(self, descriptor):
        self.descriptor, self.handle = descriptor, os.fstat(descriptor).st_ino
    def write(self, text):
        if os.fstat(self.descriptor).st_ino != self.handle:
            raise OSError(6, "The handle is invalid")
        return os.write(self.descriptor, text.encode())
sys.stdout, sys.stderr = Console(1), Console(2)
"""


def test_on_windows_a_bot_may_print_and_a_quick_move_is_never_late(tmp_path, run_python):
    (tmp_path / "sitecustomize.py").write_text(WINDOWS)
    script = """
import sys, time, courtyard_widget as cw
from courtyard_widget.studies.referee import Status

def bot(view):
    print("♥"); print("♥", file=sys.stderr); print("♥", file=sys.__stdout__)
    return "draw" if view.stock else None

print(len(cw.tournament("coyote", {"ann": bot}, 2, seconds_per_move=60, n_jobs=1)["ann"].faults))

# Whenever the clock calls a move late, the move really took that long.
status, wrong, end = Status(), 0, time.perf_counter() + 0.1
while (start := time.perf_counter()) < end:
    status.start_clock(0.01)
    wrong += status.stop_clock() and time.perf_counter() - start < 0.01
print(wrong)
"""
    path = os.pathsep.join([str(tmp_path), os.environ.get("PYTHONPATH", "")])
    run = run_python(script, PYTHONPATH=path)
    assert (run.stdout.split(), run.stderr) == (["0", "0"], "")


def test_under_cp1252_bots_print_and_the_command_keeps_its_results(tmp_path, run_python):
    (tmp_path / "class").mkdir()
    (tmp_path / "class" / "Łukasz.py").write_text("def bot(view): print('♥')", encoding="utf-8")
    script = """
import sys, courtyard_widget as cw
from courtyard_widget import cli
assert not cw.study("coyote", 1, player=lambda view: print("♥"), n_jobs=1).faults
assert sys.stdout.errors == "strict"
sys.exit(cli.main(["tournament", "coyote", "class", "--deals", "2", "--jobs", "1"]))
"""
    run = run_python(script, PYTHONIOENCODING="cp1252")
    assert run.returncode == 0
    assert "ukasz" in run.stdout
    assert "--seed " in run.stderr
    with (tmp_path / "class" / "leaderboard.csv").open(encoding="utf-8-sig") as file:
        assert [(row["name"], row["faults"]) for row in csv.DictReader(file)] == [("Łukasz", "0")]


def test_a_leaderboard_that_a_spreadsheet_holds_is_written_beside_it(tmp_path, monkeypatch, capsys):
    (tmp_path / "ann.py").write_text(GOOD)
    held, write = tmp_path / "marks.csv", cw.Tournament.to_csv
    held.write_text("mine")

    def to_csv(tournament, path):
        if path == held:
            raise files.FileInUse("It is open in Excel.")
        write(tournament, path)

    monkeypatch.setattr(cw.Tournament, "to_csv", to_csv)
    assert cli.main(["tournament", "coyote", str(tmp_path), "--deals=1", f"--csv={held}"]) == 0
    assert "marks-new.csv" in capsys.readouterr().err
    assert "ann" in (tmp_path / "marks-new.csv").read_text(encoding="utf-8")


def test_a_worker_takes_so_few_descriptors_that_32_fit_in_the_256_of_macos(tmp_path):
    import psutil

    if not hasattr(psutil.Process, "num_fds"):
        pytest.skip("Windows has no such limit")
    caller, before = os.getpid(), psutil.Process().num_fds()

    def bot(view):
        (tmp_path / str(psutil.Process(caller).num_fds())).touch()

    cw.study("coyote", 4, player=bot, n_jobs=2)
    assert max(int(file.name) for file in tmp_path.iterdir()) <= before + 2 * 4
    assert len(cw.study("coyote", 2, player=eager(), n_jobs=1)) == 2


def test_where_there_are_no_threads_or_processes_all_is_played_here(tmp_path, run_python):
    for name, move in (("ann", "None"), ("bo", "'draw'")):
        (tmp_path / "class" / name).mkdir(parents=True)
        (tmp_path / "class" / name / "helper.py").write_text(f"MOVE = {move}")
        (tmp_path / "class" / name / "main.py").write_text(
            "from helper import MOVE\ndef bot(view): return print(1) if view.waste else MOVE"
        )
    (tmp_path / "class" / "slow.py").write_text("import time\ndef bot(view): time.sleep(0.02)")
    (tmp_path / "class" / "typo.py").write_text("def bot(view)")
    script = """
import sys, threading
for name in ("numba", "joblib", "psutil", "mmap", "_multiprocessing"):
    sys.modules[name] = None
threading.Thread.start = None
import courtyard_widget._support.scheduler as scheduler
scheduler.HAS_THREADS = False
import courtyard_widget as cw
print(cw.study("coyote", 6, n_jobs=2, checkpoint="a.study").wins)
print(cw.study("coyote", 6, player=cw.bots.greedy).wins)
result = cw.tournament("coyote", "class", 2, seconds_per_move=60)
print(result["ann"][0].move_count, result["bo"][0].move_count, len(result["typo"].faults))
print(len(cw.tournament("coyote", "class", 2, seconds_per_move=0.01)["slow"].faults))
"""
    run = run_python(script)
    assert (run.stdout.split(), run.stderr) == (["1", "1", "0", "1", "2", "2"], "")
