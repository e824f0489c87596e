"""What a site publishes, and what building it does to a folder. JupyterLite itself is left out."""

import functools
import json
import shutil
import socket
import sys
import urllib.parse
import urllib.request
import zipfile
from html.parser import HTMLParser
from pathlib import Path

import nbformat
import pytest

import courtyard_widget as cw
from courtyard_widget import cli
from courtyard_widget.cli.copies import shipped_folder
from courtyard_widget.cli.site import folder, lite, play, runtime
from courtyard_widget.cli.site.serving import Server
from tests.lessons.samples import LESSON

from .visiting import served, titled


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    def copy_contents(output, contents, *_):
        for name, path in contents.items():
            (output / "files" / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(path, output / "files" / name)
        (core := output / lite.CORE_FOLDER).mkdir(parents=True)
        zipfile.ZipFile(core / "empty.whl", "w").close()
        packages = {name: {"file_name": "empty.whl"} for name in play.FIRST + play.FOR_THE_COACH}
        write(core, dict.fromkeys(runtime.CORE, json.dumps({"packages": packages})))
        settings = json.dumps({"jupyter-config-data": {"appVersion": "1"}})
        write(output, {"jupyter-lite.json": settings, "service-worker.js": ""})

    monkeypatch.setattr(lite, "build", copy_contents)
    monkeypatch.chdir(tmp_path)
    return tmp_path


def site(*arguments):
    return cli.main(["site", *arguments])


def small_site(*arguments):
    """A site of one lesson, which is built much sooner than the course."""
    Path("a.txt").write_text(LESSON)
    return site(*arguments, "--notebooks=a.txt")


def notebook(prose="# Mine"):
    return nbformat.writes(nbformat.v4.new_notebook(cells=[nbformat.v4.new_markdown_cell(prose)]))


def write(root, files):
    for name, text in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text, "utf-8")


def files_in(root):
    return {p.relative_to(root).as_posix(): p.read_bytes() for p in root.rglob("*") if p.is_file()}


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.tags, self.texts = [], []
        self.feed(path.read_text("utf-8"))
        self.links = [attributes["href"] for tag, attributes in self.tags if tag == "a"]

    def handle_starttag(self, tag, attributes):
        self.tags.append((tag, dict(attributes)))

    def handle_data(self, text):
        self.texts.append(text)


def test_the_course_is_published_as_it_is_and_every_link_leads_somewhere(home, monkeypatch):
    assert site("out") == 0
    published = files_in(home / "out/jupyter/files")
    course = [*shipped_folder().glob("*.ipynb"), *shipped_folder().glob("lessons/*.txt")]
    assert {path.read_bytes() for path in course} <= set(published.values())
    links = Page(home / "out/index.html").links
    notebooks = [link.partition("path=")[2] for link in links if "path=" in link]
    assert notebooks == sorted(name for name in published if name.endswith(".ipynb"))

    [site_data] = [json.loads(t) for t in Page(home / "out/play.html").texts if t.startswith("{")]
    monkeypatch.chdir(home / "out/jupyter/files")
    for link in (link for link in links if link.startswith("play.html?")):
        asked = dict(urllib.parse.parse_qsl(link.partition("?")[2]))
        if "lesson" not in asked:
            assert asked.get("game", asked.get("practice")) in cw.GAMES
        elif asked.get("number") in (None, "2"):
            assert asked["lesson"] in site_data["lessons"]
            assert cw.Record.load(asked["lesson"], int("number" in asked)).comment


def test_the_table_that_shows_before_python_has_no_faces_and_takes_no_keys(home):
    assert small_site("out") == 0
    [openings] = (json.loads(path.read_bytes()) for path in home.glob("out/table/*/openings.json"))
    assert not openings["state"]["interactive"]
    assert openings["scenes"].keys() == cw.CATALOGUE.keys()
    piles = [pile for scene in openings["scenes"].values() for pile in scene["piles"]]
    assert {face for pile in piles for face, _, _ in pile["cards"]} == {None}


def test_a_folder_gives_notebooks_and_lessons_but_nothing_private(home, capsys):
    cw.Game("coyote", 1, journal="mine.txt")
    private = [
        "marks.csv",
        ".git/a.txt",
        ".ipynb_checkpoints/a.ipynb",
        "env/pyvenv.cfg",
        "env/a.py",
    ]
    write(home, dict.fromkeys(private, "secret"))
    own = {"week 10.ipynb": notebook("# Ten"), "week 2.ipynb": notebook("no heading")}
    write(home, own | {"l/one.txt": LESSON, "notes.txt": "Dear class", "deals.csv": "1"})
    for _ in range(2):  # the second time, the site is in the folder
        assert site("out", "--notebooks", ".", "--notebooks", "deals.csv") == 0
        assert set(files_in(home / "out/jupyter/files")) == {
            *own,
            "l/one.txt",
            "notes.txt",
            "deals.csv",
        }
    said = capsys.readouterr().out
    assert "Left out marks.csv" in said and "Left out mine.txt: it is a journal" in said
    assert "Left out deals.csv" not in said
    texts = Page(home / "out/index.html").texts
    assert texts.index("Week 2") < texts.index("Ten")


def test_a_site_built_among_its_own_notebooks_does_not_publish_itself(home):
    write(home, {"a.ipynb": notebook()})
    assert site(".", "--notebooks", ".") == 0
    first = files_in(home)
    assert site(".", "--notebooks", ".") == 0
    assert files_in(home) == first


def test_a_teachers_words_stay_text(home):
    words = "</script><img src=x> $title & co"
    lesson = titled(words)
    write(home, {"own/a.ipynb": notebook(f"# `{words}`"), "own/it's.txt": lesson})
    assert site("out", "--notebooks", "own", "--title", words) == 0
    front, table = Page(home / "out/index.html"), Page(home / "out/play.html")
    assert front.texts.count(words) == 4
    assert "img" not in [tag for tag, _ in front.tags + table.tags]


def test_building_again_renews_our_files_and_keeps_the_users(home, capsys):
    write(home, {"own/a.ipynb": notebook(), "own/old/answers.ipynb": notebook()})
    theirs = {"CNAME": "x", "play.html": "my page", "jupyter/files/extra.txt": "mine"}
    write(home / "out", theirs)
    assert site("out", "--notebooks", "own") == 0
    assert (
        "Your play.html is kept as it is. The new version is play-new.html"
        in capsys.readouterr().out
    )
    write(home / "out", restyled := {"courtyard.css": "body { color: red }"})
    shutil.rmtree(home / "own/old")
    for title in "Second", "Third":
        assert site("out", "--notebooks", "own", "--title", title) == 0
    now = files_in(home / "out")
    assert {name: now[name].decode() for name in theirs | restyled} == theirs | restyled
    assert b"Third" in now["index.html"] and b"Third" in now["play-new.html"]
    assert [name for name in sorted(now) if "-new" in name] == [
        "courtyard-new.css",
        "play-new.html",
    ]
    assert not (home / "out/jupyter/files/old").exists()


def test_a_notebook_renamed_by_case_is_there_where_case_is_ignored(home):
    write(home, {"own/Week1.ipynb": notebook()})
    assert site("out", "--notebooks", "own") == 0

    class Caseless(type(home)):
        def __truediv__(self, name):
            path = Path(self, name)
            twins = (p for p in path.parent.glob("*") if p.name.lower() == path.name.lower())
            return next(twins, path)

    (home / "built/jupyter/files").mkdir(parents=True)
    shutil.copy(home / "out/jupyter/files/Week1.ipynb", home / "built/jupyter/files/week1.ipynb")
    assert folder.renew(Caseless(home / "out"), home / "built") == {}
    assert list(files_in(home / "out/jupyter/files")) == ["week1.ipynb"]


def test_a_build_that_was_cut_short_can_be_made_again(home, monkeypatch):
    def until_the_last_page(path, content, writing=folder.write_atomically):
        if path.name == "play.html":
            raise KeyboardInterrupt
        writing(path, content)

    assert small_site("out") == 0
    with monkeypatch.context() as patch:
        patch.setattr(folder, "write_atomically", until_the_last_page)
        assert small_site("out", "--title", "Second") == 130
    assert small_site("out", "--title", "Third") == small_site("fresh", "--title", "Third") == 0
    assert files_in(home / "out") == files_in(home / "fresh")


def test_the_list_of_our_files_reaches_nothing_outside_the_site(home):
    assert small_site("out") == 0
    shutil.copy(home / "out/index.html", home / "copy.html")
    log = home / "out" / folder.WRITTEN
    log.write_text(log.read_text().replace(" index.html", " ../copy.html") + "none gone.html\n")
    assert small_site("out") == 0
    assert (home / "copy.html").exists()


@pytest.mark.parametrize(
    ("files", "arguments", "reason"),
    [
        ({"out": ""}, [], "is a file"),
        ({"out/jupyter": ""}, [], "needs a folder at"),
        ({}, ["--port", "70000"], "--port"),
        ({}, ["--notebooks", "own"], "no file or folder"),
        ({"own/a.txt": "Hello"}, ["--notebooks", "own"], "no notebook or lesson"),
        ({"own/a.ipynb": "[1]"}, ["--notebooks", "own"], "a.ipynb is not a notebook"),
        ({"a.txt": LESSON + " t9-t9"}, ["--notebooks", "."], "The lesson a.txt can't be read"),
        ({"a.txt": LESSON, "b/A.txt": ""}, ["--notebooks=b", "--notebooks=a.txt"], "both be a.txt"),
    ],
)
def test_bad_input_is_refused_and_changes_nothing(home, capsys, files, arguments, reason):
    write(home, files)
    before = files_in(home)
    assert site("out", *arguments) == 2
    assert reason in capsys.readouterr().err
    assert files_in(home) == before


def test_our_wheel_asks_a_browser_for_nothing_that_it_cannot_run(home):
    wheel = runtime.Wheel(runtime.pack_ourselves(home), "3.14.2")
    assert wheel.imports == ["courtyard_widget"]
    assert {"anywidget", "numpy"} <= set(wheel.needs)
    assert not {"numba", "joblib", "psutil", "filelock", "pandas"} & set(wheel.needs)
    assert "courtyard_widget/widget/static/table.js" in zipfile.ZipFile(wheel.path).namelist()


def test_without_npm_pyodide_comes_from_its_own_server(home, monkeypatch):
    write(home / "server", dict.fromkeys(runtime.CORE, '{"packages": {}}'))
    (home / "core").mkdir()
    monkeypatch.setattr(shutil, "which", lambda _: None)
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    fetch = functools.partial(runtime.fetch_core, home / "core", home)
    with served(home) as server:
        monkeypatch.setattr(runtime, "PYODIDE_CDN_URL", f"{server.url}server")
        assert fetch() == {"packages": {}}
        assert files_in(home / "core") == files_in(home / "server")
        (home / "server/pyodide.mjs").unlink()
        with pytest.raises(cw.CourtyardError, match=r"Can't fetch .*pyodide\.mjs"):
            fetch()


def test_the_server_is_for_this_machine_and_names_a_port_in_use(home, capsys):
    write(home, {"a.mjs": ""})
    with served(home) as server:
        assert server.server_address[0] == "127.0.0.1"
        opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        with opener.open(f"{server.url}a.mjs") as response:
            assert response.headers["Content-Type"] == "text/javascript"
        assert site("out", "--serve", "--port", str(server.server_address[1])) == 2
    assert "Choose another with --port" in capsys.readouterr().err
    assert not (home / "out").exists()


def test_on_windows_the_server_does_not_ask_to_share_a_port(home, monkeypatch):
    monkeypatch.setattr(sys, "platform", "win32")
    with Server(home, 0) as server:
        assert not server.socket.getsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR)
