"""Workers play the caller's bot as it is now, or the study is refused with the reason."""

import importlib

import pytest

import courtyard_widget as cw
from courtyard_widget.studies import runner
from tests.studies.players import bot_from

DRAWING = "def bot(view):\n    {}\n    return 'draw' if len(view.waste) < {} else None\n"


def draws(bot):
    """How many cards the bot draws. The limit sends it to one worker."""
    study = cw.study("coyote", 3, player=bot, seconds_per_move=60, n_jobs=1)
    [count] = {row.move_count for row in study}
    return count


def test_a_module_is_played_as_it_is_in_memory_with_its_lock_and_its_cache(write):
    source = (
        "import functools, threading\nLOCK, LIMIT = threading.Lock(), {}\n"
        "@functools.cache\ndef limit():\n    with LOCK: return LIMIT\n"
    ) + DRAWING.format("pass", "limit()")
    write("changing.py", source.format(1))
    module = importlib.import_module("changing")
    write("changing.py", source.format(12))
    module.LIMIT = 3
    assert draws(module.bot) == 3


@pytest.mark.parametrize(
    ("file", "statement"),
    [
        ("cfg.py", "import cfg"),
        ("cfg.py", "try: cfg = __import__('gfc'[::-1])\n    except BaseException: return None"),
        ("folder/cfg.py", "import folder.cfg; cfg = folder.cfg"),
        ("site-packages/cfg.py", "import cfg"),
    ],
)
def test_a_module_that_the_bot_imports_as_it_plays_is_the_callers(write, file, statement):
    write(file, "LIMIT = 1\ndef limit(): return LIMIT")
    name = file.removeprefix("site-packages/").removesuffix(".py").replace("/", ".")
    importlib.import_module(name).LIMIT = 4
    assert draws(bot_from(DRAWING.format(statement, "cfg.limit()"))) == 4


def test_a_list_that_was_changed_in_an_installed_module_is_sent(write):
    write("site-packages/cfg.py", "LIMITS = [[1]]\ndef limit(held=LIMITS): return held[-1][0]")
    importlib.import_module("cfg").LIMITS.append([4])
    assert draws(bot_from("import cfg\n" + DRAWING.format("pass", "cfg.limit()"))) == 4


def test_a_package_keeps_its_relative_imports_and_shares_its_variables(write):
    write("mine/__init__.py", "")
    write("mine/unloaded.py", "EXTRA = 1")
    write("mine/cfg.py", "LIMIT = BASE = 1\ndef limit(): return LIMIT")
    statement = "from . import cfg, unloaded; cfg.LIMIT = cfg.BASE + unloaded.EXTRA"
    write("mine/play.py", "from .cfg import limit\n" + DRAWING.format(statement, "limit()"))
    bot = importlib.import_module("mine.play").bot
    importlib.import_module("mine.cfg").BASE = 4
    assert draws(bot) == 5


@pytest.mark.parametrize("source", ["import cfg\n" + DRAWING.format("pass", "cfg.LIMIT"), None])
def test_a_bot_that_cannot_be_sent_plays_here_or_is_refused(write, monkeypatch, source):
    monkeypatch.setattr("joblib._parallel_backends.cpu_count", lambda: 2)
    monkeypatch.setattr(runner, "BATCH_SECONDS", 0.001)
    monkeypatch.setattr(runner, "WORKER_START_SECONDS", 0)
    write("cfg.py", "LIMIT, NUMBERS = 1, (n for n in range(3))")
    importlib.import_module("cfg").LIMIT = 4
    bot = bot_from(source or DRAWING.format("import cfg", "cfg.LIMIT"))
    assert [row.move_count for row in cw.study("coyote", 60, player=bot)] == [4] * 60
    with pytest.raises(cw.CourtyardError, match=r"cannot pickle 'generator'.*n_jobs=1"):
        draws(bot)


def test_a_script_needs_no_main_guard_and_is_not_run_again(tmp_path, run_python):
    script = "import courtyard_widget as cw\nprint('once')\ndef bot(view): return None\n"
    run = run_python(script + "print(len(cw.study('coyote', 3, player=bot, n_jobs=2)))")
    assert (run.stdout.split(), run.stderr) == (["once", "3"], "")
