"""A folder of students' work is graded, and whatever is left out is named."""

import csv
import json
import re

import nbformat
import pytest

import courtyard_widget as cw
from courtyard_widget import cli
from courtyard_widget.studies import parcel
from courtyard_widget.studies.bot_files import submissions_in

GOOD = "def bot(view):\n    return 'draw' if len(view.waste) < LIMIT else None\nLIMIT = 2\n"


def notebook(*sources):
    cells = [nbformat.v4.new_markdown_cell("My bot"), *map(nbformat.v4.new_code_cell, sources)]
    return nbformat.writes(nbformat.v4.new_notebook(cells=cells))


def test_notebooks_and_students_folders_are_read(write):
    write("class/cy.py.txt", GOOD.replace("bot", "my_bot") + "def play(view, wants): pass")
    write(
        "class/bo.ipynb",
        notebook(
            "%pip install courtyard-widget\n!ls\nimport courtyard_widget as cw",
            GOOD,
            "results = cw.study('courtyard', 10**6, player=bot)\ndisplay(results)\nLIMIT = 3",
            "Now I try it again",
            "for name, bot in [('greedy', cw.bots.greedy)]:\n    print(name)",
            "%%time\nLIMIT = (LIMIT\n    % 7)\nLIMIT += 1",
        ),
    )
    write("class/dee/hw1/hw1.py", GOOD + "from helper import LIMIT")
    write("class/dee/hw1/helper.py", "LIMIT = int(open('weights.txt').read())")
    write("class/dee/hw1/weights.txt", "5")
    write("class/dee/.ipynb_checkpoints/hw1-checkpoint.py", GOOD)
    write("class/eve.pdf", "")
    write("helper.py", "LIMIT = 9")  # the teacher's own
    with pytest.warns(UserWarning, match=r"Left out of the tournament: eve\.pdf"):
        result = cw.tournament("coyote", "class", 2, seconds_per_move=60)
    assert {name: result[name][0].move_count for name in result} == {"cy": 2, "bo": 4, "dee": 5}
    assert list(result.left_out) == list(result.to_dict()["left_out"]) == ["eve.pdf"]
    for shown in (repr(result), result._repr_html_(), repr(result.resume())):
        assert "eve.pdf was left out: it is not a .py file" in shown


def test_everything_handed_in_is_a_player_or_is_named(write, tmp_path):
    for name in ("ann.py", "ann.ipynb", "ann/x.py", "Bo.PY", "_shared.py", "cy.zip", ".DS_Store"):
        write(f"class/{name}", GOOD)
    for name in ("two/a.py", "two/b.py", "chosen/draft.py", "chosen/bot.py", "__MACOSX/ann.py"):
        write(f"class/{name}", GOOD)
    write("class/with helper/work.ipynb", notebook("import helper", GOOD))
    for name in ("with helper/helper.py", "library/a.py", "library/b.py", "essay/essay.docx"):
        write(f"class/{name}", "def robot(): pass")
    bots, left_out = submissions_in("class")
    assert set(bots) == {"ann.py", "ann.ipynb", "ann", "Bo", "chosen", "with helper"}
    assert set(left_out) == {"_shared.py", "cy.zip", "two", "library", "essay"}
    assert "a.py, b.py" in left_out["two"]
    with pytest.raises(cw.CourtyardError, match=r"no \.py files.*essay\.docx: it is not"):
        cw.tournament("coyote", "class/essay")


@pytest.mark.parametrize(
    ("contents", "reason"),
    [
        (notebook(GOOD, "def bot(view)\n    return None"), "SyntaxError.*cell 2"),
        (notebook("from nowhere import bot"), "no function called bot.*No module named 'nowhere'"),
        (notebook(GOOD, "def bot(view, model=missing): pass"), "NameError"),
        ("Not JSON", "is not a notebook"),
        ("{}", "is not a notebook"),
    ],
    ids=range(5),
)
def test_a_broken_notebook_gives_the_reason(write, contents, reason, capsys):
    write("ann.ipynb", contents)
    assert cli.main(["study", "coyote", "--player", "ann.ipynb"]) == 2
    assert re.search(reason, capsys.readouterr().err)


def test_a_folder_is_graded_from_inside_though_a_file_has_a_librarys_name(tmp_path, run_python):
    (tmp_path / "random.py").write_text(GOOD)
    command = ["tournament", "coyote", ".", "--deals", "2", "--json", "--jobs", "1"]
    run = run_python(f"from courtyard_widget import cli\ncli.main({command})")
    assert "Traceback" not in run.stderr
    assert [player["faults"] for player in json.loads(run.stdout)["players"]] == [0]


def test_a_file_that_never_finishes_loading_loses_every_deal(tmp_path, monkeypatch):
    monkeypatch.setattr(parcel, "LOAD_SECONDS", 0.1)
    (tmp_path / "endless.py").write_text(GOOD + "while True: pass")
    faults = cw.tournament("coyote", tmp_path, 20, seconds_per_move=0.1)["endless"].faults
    assert len(faults) == 20
    assert "could not be loaded: it took more than 0.1 s" in faults[0].fault


def test_the_command_grades_a_folder_whatever_is_in_it(tmp_path, capfd):
    files = {
        "=cmd": "\ufeff" + GOOD.replace("\n", "\r\n") + "print('noise')",
        "random": "from _shared import bot",
        "_shared": GOOD,
        "Zoë": "def choose(view):\n    raise ValueError('\\x1b[2J\\n=1+1')",
        "typo": "def bot(view)\n",
        "empty": "",
    }
    for name, text in files.items():
        (tmp_path / f"{name}.py").write_bytes(text.encode())
    (tmp_path / "leaderboard.csv").write_text("my marks")
    options = "--deals=20", "--seconds-per-move=60", "--jobs=1"
    assert cli.main(["tournament", "coyote", str(tmp_path), *options]) == 0
    output = capfd.readouterr()
    assert "--seed " in output.err
    assert "noise" not in output.out + output.err
    assert "\x1b" not in output.out
    assert (tmp_path / "leaderboard.csv").read_text() == "my marks"
    with (tmp_path / "leaderboard-2.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = {row["name"]: row for row in csv.DictReader(file)}
    assert {name: row["faults"] for name, row in rows.items()} == {
        **dict.fromkeys(["'=cmd", "random"], "0"),
        **dict.fromkeys(["Zoë", "typo", "empty"], "20"),
    }
    assert "SyntaxError" in rows["typo"]["first_fault"]
    assert "no function called bot" in rows["empty"]["first_fault"]
    assert all(row["version"] and row["game"] == "coyote" for row in rows.values())
    assert not any(cell.startswith(tuple("=+-@")) for row in rows.values() for cell in row.values())
