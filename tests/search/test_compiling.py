"""Compiled code on disk, and in a forked process."""

import os
import subprocess
import sys
import tomllib
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from packaging.requirements import Requirement

import courtyard_widget as cw
from courtyard_widget.search import compiling

SCRIPT = """
from courtyard_widget.search.common.visited import copy_entries
old, new = (memoryview(bytearray(text)).cast("q") for text in (b"an entry to copy", 16))
copy_entries(old, 2, new, 1)
print(bytes(new))
"""
"""It uses the smallest kernel, which is quick to compile."""


def run(script, **environment):
    command, environment = [sys.executable, "-c", script], os.environ | environment
    done = subprocess.run(command, env=environment, capture_output=True, text=True, timeout=300)
    assert done.returncode == 0, done.stderr
    return done.stdout, done.stderr.count("Compiling the search")


def test_it_compiles_once_and_again_if_the_files_are_damaged(tmp_path):
    cache = {"NUMBA_CACHE_DIR": str(tmp_path)}
    answer, compiled = run(SCRIPT, **cache)
    assert compiled == 1 and "an entry to copy" in answer
    for pattern, kept in ("*.nbc", 0), ("*.nbi", 30):
        [file] = tmp_path.rglob(pattern)
        file.write_bytes(file.read_bytes()[:kept])
        assert run(SCRIPT, **cache) == (answer, 1)
    assert run(SCRIPT, **cache) == (answer, 0)


def test_two_processes_share_one_compile(tmp_path):
    def traced(_):
        return run(SCRIPT, NUMBA_CACHE_DIR=str(tmp_path), NUMBA_DEBUG_CACHE="1")[0]

    said = "".join(ThreadPoolExecutor().map(traced, range(2)))
    assert (said.count("data saved"), said.count("data loaded")) == (1, 1)


def test_a_verdict_comes_from_plain_python_while_another_process_compiles(tmp_path):
    script = """
import sys, courtyard_widget as cw
from courtyard_widget._support.scheduler import run_now
from courtyard_widget.coach.verdicts import Verdicts
from courtyard_widget.search import compiling
found = run_now(Verdicts().solve(cw.Position.deal("courtyard", 101), 10**6))
assert compiling.SOLVER.start() and "numba" not in sys.modules
print(*found.line)
"""
    line, notices = run(script, NUMBA_CACHE_DIR=str(tmp_path))
    assert not notices
    assert tuple(line.split()) == cw.solve(cw.Game("courtyard", 101), nodes=10**6).moves


def test_a_hard_verdict_goes_on_compiled_once_the_other_process_has_ended():
    script = """
import sys, courtyard_widget as cw
from courtyard_widget._support.scheduler import run_now
from courtyard_widget.search import compiling
from courtyard_widget.search.solver.api import solving_at_once
compiling.SOLVER.is_on_disk = lambda: False
work = solving_at_once(cw.Position.deal("forty_thieves", 1), 10**6)
next(work)
assert "numba" not in sys.modules and compiling.SOLVER._process.wait() == 0
print(run_now(work).nodes)
assert "numba" in sys.modules
"""
    nodes = cw.solve(cw.Game("forty_thieves", 1), nodes=10**6).nodes
    assert int(run(script)[0]) == nodes


def test_compiled_code_is_found_on_disk_without_numba(tmp_path, monkeypatch):
    cw.bots.warm_up()
    cw.solve(cw.Game("coyote", 1))
    assert compiling.SOLVER.is_on_disk() and compiling.EXPERT.is_on_disk()
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path))
    assert not (compiling.SOLVER.is_on_disk() or compiling.EXPERT.is_on_disk())


@pytest.mark.skipif(os.name != "posix", reason="needs a limit on the size of files")
def test_a_full_disk_is_no_error(tmp_path):
    limit = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (4000, 4000))"
    cache = {"NUMBA_CACHE_DIR": str(tmp_path), "PYTHONDONTWRITEBYTECODE": "1"}
    assert run(limit + SCRIPT, **cache)[1] == 1
    assert not list(tmp_path.rglob("*.nbc"))


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
@pytest.mark.parametrize("wait", [0, 0.2])
def test_a_pool_forked_while_the_expert_warms_up_can_solve(wait):
    script = f"""
import multiprocessing, time, courtyard_widget as cw
def verdict(deal):
    return cw.solve(cw.Game("coyote", deal)).verdict
cw.Game("coyote", 1).hint()
time.sleep({wait})
with multiprocessing.get_context("fork").Pool(1) as pool:
    print(pool.apply_async(verdict, [540]).get(200))
"""
    assert run(script)[0] == "winnable\n"


@pytest.mark.parametrize(
    ("platform", "machine", "python", "newest"),
    [
        ("linux", "x86_64", "3.11", ["0.68"]),
        ("darwin", "arm64", "3.13", ["0.68"]),
        ("win32", "AMD64", "3.14", ["0.68"]),
        ("darwin", "x86_64", "3.12", ["0.62.1"]),
        ("darwin", "x86_64", "3.14", []),
        ("emscripten", "wasm32", "3.13", []),
        ("linux", "armv7l", "3.11", []),
    ],
)
def test_numba_is_required_only_where_it_has_a_wheel(platform, machine, python, newest):
    project = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text("utf-8"))[
        "project"
    ]
    where = {"sys_platform": platform, "platform_machine": machine, "python_version": python}
    wanted = [r for r in map(Requirement, project["dependencies"]) if r.name == "numba"]
    chosen = [
        r.specifier.filter(["0.69", "0.68", "0.62.1"]) for r in wanted if r.marker.evaluate(where)
    ]
    assert [next(versions) for versions in chosen] == newest
