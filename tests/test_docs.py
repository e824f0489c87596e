"""The manual is true: its examples run, its links lead somewhere, and it is current."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

import courtyard_widget as cw
from docs import write_api, write_rules

ROOT = Path(__file__).resolve().parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def examples(page):
    """A page's Python blocks as one script, each line where it is on the page."""
    lines, inside = [], False
    for line in page.read_text(encoding="utf-8").splitlines():
        is_fence = line.startswith("```")
        lines.append(line if inside and not is_fence else "")
        if is_fence:
            inside = line.strip() == "```python"
    return "\n".join(lines)


@pytest.mark.parametrize(
    "page", [page for page in PAGES if examples(page).strip()], ids=lambda page: page.name
)
def test_examples_run(page, tmp_path):
    script = tmp_path / f"{page.stem}_examples.py"
    script.write_text(examples(page), encoding="utf-8")
    run = subprocess.run(
        [sys.executable, script], cwd=tmp_path, capture_output=True, text=True, timeout=600
    )
    assert run.returncode == 0, run.stderr


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(encoding="utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", [*PAGES, ROOT / "CHANGELOG.md"], ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    prose = re.sub(r"(?s)```.*?```|`.*?`", "", page.read_text(encoding="utf-8"))
    for file, anchor in re.findall(r"\]\((?!\w+:)([^)#\s]*)#?([^)\s]*)\)", prose):
        target = page.parent / file if file else page
        assert target.exists()
        assert not anchor or anchor in anchors(target)


def test_the_rules_page_is_current():
    page = write_rules.PAGE.read_text(encoding="utf-8")
    assert page == write_rules.updated(page), "Run: python -m docs.write_rules"
    page = write_rules.CATALOGUE_PAGE.read_text(encoding="utf-8")
    assert page == write_rules.updated(page, write_rules.catalogue)


def test_the_api_reference_is_current():
    page = write_api.PAGE.read_text(encoding="utf-8")
    assert page == write_api.page(), "Run: python -m docs.write_api"


def test_the_api_reference_leaves_out_no_public_name():
    listed = {path.partition(".")[0] for path in " ".join(write_api.SECTIONS.values()).split()}
    assert set(cw.__all__) - listed == {name.upper() for name in cw.GAMES}


def test_the_readme_lists_every_page():
    readme = PAGES[0].read_text(encoding="utf-8")
    assert [page.name for page in PAGES[1:] if f"(docs/{page.name})" not in readme] == []


def test_completion_offers_only_documented_names(tmp_path):
    sections = re.split(r"^### ", write_api.PAGE.read_text(encoding="utf-8"), flags=re.MULTILINE)
    things = {
        "Table": cw.Table(cw.Game()),
        "Lesson": cw.Lesson(cw.Record("coyote", 1)),
        "Journal": cw.Journal(tmp_path / "journal.txt"),
    }
    for name, thing in things.items():
        [section] = [section for section in sections if section.startswith(f"`cw.{name}`")]
        offered = {name for name in dir(thing) if not name.startswith("_")}
        assert offered - set(re.findall(r"`(\w+)", section)) == set()
        assert offered >= set(re.findall(r"^- `(\w+)", section, re.MULTILINE))
    assert set(dir(cw.odds)) == set(re.findall(r"^`cw\.odds\.(\w+)`", "\n".join(sections), re.M))
