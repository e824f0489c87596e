"""Two bots' rows are never mixed, and one bot is known again in another process."""

import functools
import importlib
import os
import subprocess
import sys

import pytest

import courtyard_widget as cw
from courtyard_widget.studies import trials
from tests.studies.players import bot_from, outcomes

SOURCE = """
import dataclasses, enum, functools, random, re, threading
import numpy as np
import courtyard_widget as cw
DEPTH, RARE, calls, generator, PATTERN = 3, 1, [], random.Random(), re.compile("d")
LOCK, WEIGHTS, SUITS = threading.Lock(), np.array([1.0, 2.0]), {"C", "S", cw.Card("7H")}
class Mood(enum.Enum):
    CALM = 1
@dataclasses.dataclass
class Judge:
    taste: int = 5
    @staticmethod
    def wants(view): return len(view.waste) < depth()
    @property
    def spare(self): return 7
@functools.cache
def depth(): return DEPTH
def bot(view, judge=Judge()):
    calls.append(len(view.waste))
    unused = RARE, bot.care, WEIGHTS, SUITS, LOCK, generator, Mood.CALM, PATTERN, cw.bots.greedy
    return "draw" if judge.wants(view) and "a" in {"a", "b", "c"} else None
bot.care = 1
"""


@pytest.fixture
def study(tmp_path):
    return functools.partial(cw.study, "coyote", checkpoint=tmp_path / "a.study", n_jobs=1)


@pytest.mark.parametrize(
    "change",
    [
        ("< depth()", "<= depth()"),
        ("return DEPTH", "return +DEPTH"),
        ("= 3, 1,", "= 3, 2,"),
        ("care = 1", "care = 2"),
        ("2.0]", "2.5]"),
        ('"S"', '"D"'),
        ("int = 5", "int = 6"),
        ("return 7", "return 8"),
        ("CALM = 1", "CALM = 2"),
    ],
)
def test_any_change_to_code_or_values_is_refused_though_no_deal_shows_it(study, tmp_path, change):
    study(5, player=bot_from(SOURCE))
    before = (tmp_path / "a.study").read_bytes()
    with pytest.raises(cw.FileError, match="code has changed, or a value"):
        study(10, player=bot_from(SOURCE.replace(*change)))
    assert (tmp_path / "a.study").read_bytes() == before


def test_comments_unrelated_names_and_a_bots_own_cache_make_no_other_player(study):
    bot = bot_from(SOURCE)
    study(5, player=bot)
    assert len(study(6, player=bot)) == 6
    assert len(study(7, player=bot)) == 7
    assert len(study(8, player=bot_from("# A comment.\nwaste = 1\n" + SOURCE))) == 8


def test_a_bot_is_known_again_in_another_process(tmp_path):
    program = SOURCE + "print(len(cw.study('coyote', 3, player=bot, checkpoint='a', n_jobs=1)))"
    for seed in "12":
        options = {"cwd": tmp_path, "env": os.environ | {"PYTHONHASHSEED": seed}}
        assert subprocess.check_output([sys.executable, "-c", program], **options).strip() == b"3"


@pytest.mark.parametrize(
    ("file", "use", "n_jobs"),
    [
        ("weights-1.txt", "open(f'weights-{len(view.tableau) // 4}.txt').close()", 1),
        ("weights-1.txt", "open(f'weights-{len(view.tableau) // 4}.txt').close()", 2),
        ("helpers/inner.py", "from helpers import inner", 1),
        ("helpers/inner.py", "import outer", 1),
        ("site-packages/library/inner.py", "import library.inner", 1),
    ],
)
def test_a_changed_file_is_refused_though_no_deal_shows_it(study, write, file, use, n_jobs):
    write("outer.py", "import helpers.inner")

    def study_with(text):
        write(file, text)
        write.restart()
        return study(3, player=bot_from(f"def bot(view):\n    {use}"), n_jobs=n_jobs)

    study_with("LIMIT = 1")
    if n_jobs == 1:
        assert len(study_with("LIMIT = 1")) == 3
    with pytest.raises(cw.FileError, match=f"{os.path.basename(file)} has changed"):  # noqa: PTH119
        study_with("LIMIT = 2")


@pytest.mark.parametrize("folder", ["", "site-packages/"])
@pytest.mark.parametrize("source", ["import library\ndef bot(view): library.f", "bot = f"])
def test_a_module_that_was_changed_on_disk_or_in_memory_is_refused(study, write, folder, source):
    def load(text):
        write(f"{folder}library.py", f"LIMIT = 1\ndef f(view): {text}")
        write.restart()
        return bot_from(f"from library import f\n{source}")

    study(3, player=load("LIMIT + 1"))
    with pytest.raises(cw.FileError, match="has changed"):
        study(3, player=load("LIMIT + 2"))
    bot = load("LIMIT + 1")
    assert len(study(4, player=bot)) == 4
    importlib.import_module("library").LIMIT = 2
    with pytest.raises(cw.FileError, match="has changed"):
        study(4, player=bot)


def test_a_change_that_cannot_be_seen_is_caught_by_replaying(study, monkeypatch):
    bot = bot_from("import os\ndef bot(view): return os.getenv('MOVE') if view.stock else None")
    study(3, player=bot)
    monkeypatch.setenv("MOVE", "draw")
    with pytest.raises(cw.FileError, match=r"now plays deal \d differently"):
        study(range(4, 9), player=bot)


def test_only_a_sample_is_replayed(study, monkeypatch):
    study(200, player=cw.bots.greedy)
    deals, run = [], trials.BotTrial.run
    monkeypatch.setattr(
        trials.BotTrial, "run", lambda trial, deal, _: deals.append(deal) or run(trial, deal)
    )
    study(200, player=cw.bots.greedy)
    assert len(set(deals)) == len(deals) == 30
    assert min(deals) < 50 < 150 < max(deals)


@pytest.mark.parametrize("when", ["True", "view.tableau[0][-1].rank > 10"])
def test_faulty_rows_are_played_again(study, write, when):
    source = f"def bot(view):\n    if {when}: import library\n"
    with pytest.warns(UserWarning, match="No module named 'library'"):
        assert study(10, player=bot_from(source)).faults
    write("site-packages/library.py", "# It has now been installed.")
    mended = study(10, player=bot_from(source))
    assert outcomes(mended) == outcomes(cw.study("coyote", 10, player=bot_from(source)))
    assert not mended.faults


def test_an_interrupted_study_is_not_resumed_by_a_changed_bot():
    bot = bot_from(
        "MOVE, seen = None, []\n"
        "def bot(view):\n"
        "    seen.append(1)\n"
        "    if len(seen) == 3: raise KeyboardInterrupt\n"
        "    return MOVE"
    )
    with pytest.raises(KeyboardInterrupt):
        cw.study("coyote", 5, player=bot, n_jobs=1)
    bot.__globals__["MOVE"] = "draw"
    with pytest.raises(cw.CourtyardError, match="changed since the study was interrupted"):
        cw.interrupted_study().resume()
    bot.__globals__["MOVE"] = None
    assert len(cw.interrupted_study().resume()) == 5


def test_a_file_that_was_read_only_for_a_traceback_may_gain_a_comment(study, write):
    source = "def bot(view):\n    assert view.tableau[0][-1].rank > 10\n"
    for text in (source, f"# A comment.\n{source}"):
        write("mine.py", text)
        write.restart()
        with pytest.warns(UserWarning, match="AssertionError"):
            assert 0 < len(study(10, player=importlib.import_module("mine").bot).faults) < 10
