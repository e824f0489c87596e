"""Visits to the built site. Starting Python is slow, so each visit checks a good deal."""

import datetime
import gzip
import itertools
import json
import re
from pathlib import Path
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

import courtyard_widget as cw
from courtyard_widget.cards import with_symbols
from courtyard_widget.cli.site.runtime import LOCK
from courtyard_widget.widget.site import links
from tests.browser.lab import firefox, new_page
from tests.browser.player import LAPTOP, PHONE

from .visiting import EASILY_LOST, EVERYTHING, STARTING, LiteNotebook, Visitor

DAY = datetime.date(2031, 2, 9)
KEPT_BY_0_2_0 = Path(__file__).parents[1] / "released/0.2.0/browser_files.json"
ITS_DEAL = 992619038
STORE_AS_JUPYTERLITE_DOES = """files => new Promise(resolve => {
    const opening = indexedDB.open("JupyterLite Storage - /class/jupyter/", 3);
    opening.onupgradeneeded = () => {
        const store = opening.result.createObjectStore("files");
        for (const file of files) store.put(file, file.path);
    };
    opening.onsuccess = () => resolve(opening.result.close());
})"""
WAIT_FOR_THE_COPY = """async () => {
    const worker = await navigator.serviceWorker.ready;
    await worker.update();
    while (worker.installing || worker.waiting || worker.active.state !== "activated")
        await new Promise(resolve => setTimeout(resolve, 20));
}"""


@pytest.fixture
def page(browser):
    page = new_page(browser, viewport=LAPTOP, reduced_motion="reduce")
    yield page
    page.context.close()


def follow(page, link):
    page.get_by_role("link", name=link, exact=True).first.click()


def copy_link(page):
    page.get_by_role("button", name="Copy link").click()
    expect(page.locator("#link strong")).to_have_text("Link copied")
    return page.get_by_role("textbox", name="Link").input_value()


def thrown_game():
    game = cw.Game("courtyard", 7)
    game.play(*["draw"] * 92)
    while hint := game.hint(wait=True):
        game.play(hint)
    return game


def test_notebooks_that_jupyterlite_would_ignore_are_published(built):
    for name in EASILY_LOST:
        assert f"About {name}" in (built / "index.html").read_text("utf-8")
        assert (built / "jupyter/files" / name).is_file()


def test_pandas_and_matplotlib_are_those_that_were_checked_with_our_numpy(built):
    """If this fails, check the new ones as docs/hosts.md says."""
    packages = json.loads((built / "jupyter/static/pyodide" / LOCK).read_bytes())["packages"]
    series = [
        packages[name]["version"].split(".")[:2] for name in ("numpy", "pandas", "matplotlib")
    ]
    assert series == [["2", "6"], ["3", "0"], ["3", "10"]]


@pytest.mark.parametrize("file", ["play.js", "table.css", "worker.js", "asm.mjs", "asm.wasm"])
def test_a_failed_download_gets_plain_words_and_a_button(page, host, file):
    with host.refusing(file):
        page.goto(f"{host.address}play.html")
        expect(page.locator("#news")).to_contain_text("could not be downloaded")
    expect(page.get_by_role("button", name="Try again")).to_be_visible()


def test_a_first_visit_over_a_poor_connection_and_then_with_none(page, host, built):
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    with host.refusing("python.zip"):
        page.goto(f"{host.address}play.html?game=coyote&deal=2&utm_source=mail")
        expect(page.locator(".cw-card")).to_have_count(52)
        expect(page.locator("[data-card]")).to_have_count(0)
        expect(page.get_by_role("button", name="Try again")).to_be_visible()
    host.asked.clear()
    with host.refusing("numpy"):
        page.get_by_role("button", name="Try again").click()
        player = Visitor(page)
        player.expect_to_show(cw.Position.deal("coyote", 2))
        player.expect_all_in_view()
        first = set(itertools.takewhile(lambda path: not path.endswith(".whl"), host.asked))
        sizes = (len(gzip.compress((built.parent / path).read_bytes(), 1)) for path in first)
        assert sum(sizes) < 8_000_000
        player.tap("s")
        player.press("Hint")
        expect(player.message).to_have_text(re.compile("^The coach could not be downloaded"))
    game = cw.Game("coyote", 2)
    game.play("draw")
    player.press("Hint")
    expect(player.message).to_have_text(with_symbols(game.hint(wait=True).reason))
    player.press("Can it still be won?")
    expect(player.news("verdict")).to_contain_text("It can be won")

    query, fragment = copy_link(page).split("#")
    assert page.evaluate("navigator.clipboard.readText()") == f"{query}#{fragment}"
    links.follow(friends := cw.Game(), {}, fragment)
    assert friends.position == game.position
    page.get_by_label("With my moves so far").uncheck()
    expect(page.get_by_role("textbox", name="Link")).to_have_value(query)
    assert query == page.url == f"{host.address}play.html?game=coyote&deal=2"

    player.keys("Escape")
    player.deal("courtyard", 1)
    player.press("Watch the expert")
    expect(player.fact("Moves")).to_have_text("2")
    player.press("Pause")
    moves, cards = player.fact("Moves").inner_text(), player.piles()
    assert page.url.endswith("?game=courtyard&deal=1")

    page.evaluate(
        "navigator.serviceWorker.register('service-worker.js')"
    )  # as the next visit would
    page.evaluate(WAIT_FOR_THE_COPY)
    with host.refusing(EVERYTHING):
        page.reload()
        player = Visitor(page)
        assert (player.fact("Moves").inner_text(), player.piles()) == (moves, cards)
        player.press("Can it still be won?")
        expect(player.news("verdict")).to_contain_text("be won")

    # A new version shows at once, and then replaces the copy.
    originals = {
        path: path.read_bytes() for path in (built / "index.html", built / "service-worker.js")
    }
    try:
        for path, content in originals.items():
            renewed = content.replace(b"<title>", b"<title>New ").replace(
                b'"version": "', b'"version": "2'
            )
            path.write_bytes(renewed)
        page.goto(host.address)
        expect(page).to_have_title("New Courtyard")
        page.evaluate(WAIT_FOR_THE_COPY)
    finally:
        for path, content in originals.items():
            path.write_bytes(content)
    with host.refusing(EVERYTHING):
        page.reload()
        expect(page).to_have_title("New Courtyard")
    assert len([name for name in page.evaluate("caches.keys()") if "courtyard" in name]) == 1


def test_a_friends_game_opens_on_a_phone_and_gets_the_installed_review(browser, host):
    game = thrown_game()
    link = links.links_to(game.snapshot)
    page = new_page(
        browser, viewport=PHONE, has_touch=True, is_mobile=True, reduced_motion="reduce"
    )
    page.goto(f"{host.address}play.html?{urlencode(link['query'])}#{link['game']}")
    player = Visitor(page)
    player.expect_to_show(game.position)
    player.expect_all_in_view()
    assert page.url.endswith("?game=courtyard&deal=7")
    player.press("Review")
    review = game.review()
    assert len(review.mistakes) > 3
    expect(player.news("review")).to_contain_text(review.headline, timeout=STARTING)
    expect(player.news("review")).to_contain_text(with_symbols(review.summary))

    devtools = page.context.new_cdp_session(page)
    manifest = devtools.send("Page.getAppManifest")
    assert not manifest["errors"] and json.loads(manifest["data"])["start_url"] == "play.html"

    page.evaluate("location.hash = 'record=eNqLdssvyk0sUVAy'")
    expect(page.get_by_role("alert")).to_contain_text("cut short", timeout=STARTING)
    Visitor(page).expect_to_show(game.position)
    page.context.close()


def test_a_lesson_is_finished_and_kept_and_practice_has_its_own_link(page, host):
    page.goto(host.address)
    follow(page, "Zoë's lesson")
    player = Visitor(page)
    player.tap("t1")
    expect(player.table.locator(".cw-banner")).to_contain_text("1 of 2 lessons finished")
    expect(player.table.locator(".cw-banner").get_by_role("button")).to_have_text("Next lesson")
    page.goto(host.address)
    follow(page, "Zoë's lesson")
    player = Visitor(page)
    assert page.url.endswith("&number=2")
    expect(player.fact("Solved")).to_have_text("1 of 3")
    expect(player.table.locator(".cw-prose")).to_contain_text("Who gets the space?")

    page.goto(page.url.replace("lesson.txt", "other.txt"))
    expect(page.locator("#news")).to_have_text("This site has no such lesson.")

    page.goto(host.address)
    page.get_by_label("Practice").get_by_role("link", name="Coyote").click()
    player = Visitor(page)
    player.press("Show answer")
    expect(player.fact("Right")).to_have_text("0 of 1")


def test_a_game_kept_by_0_2_0_goes_on_at_the_table_and_in_a_notebook(page, host):
    page.goto(host.address)
    page.evaluate(STORE_AS_JUPYTERLITE_DOES, json.loads(KEPT_BY_0_2_0.read_bytes()))
    follow(page, "Play")
    player = Visitor(page)
    assert page.url.endswith(f"?game=coyote&deal={ITS_DEAL}")
    player.tap("s")
    expect(player.fact("Moves")).to_have_text("4")
    page.evaluate(WAIT_FOR_THE_COPY)  # so that the kernel reaches its files through our worker

    tab = page.context.new_page()
    tab.goto(host.address)
    follow(tab, "Homework")
    notebook = LiteNotebook(tab)
    assert notebook.run_all() == notebook.run_all() == []
    expect(tab.locator('.cw-facts dt:text-is("Moves") + dd')).to_have_text("4")
    notebook.run("game.new_deal(77, 'acme'); game.play('draw'); import datetime, gc")
    player.choose_game("acme")
    assert page.url.endswith("?game=acme&deal=77")

    tables = "sum(issubclass(type(t), cw.Table) and bool(t.comm) for t in gc.get_objects())"
    assert notebook.value(tables) == 1
    study = "cw.study('coyote', deals=20, player=bot).win_rate"
    assert notebook.value(study) == eval(study, {"cw": cw, "bot": cw.bots.greedy})
    assert notebook.value(f"cw.daily_deal({DAY!r}, 'acme')") == cw.daily_deal(DAY, "acme")
    notebook.run("for _ in 'ab': game.save('saved.txt'); game.play('draw')")
    assert notebook.value("cw.load('saved.txt').moves") == ["draw", "draw"]
    assert "needs matplotlib, which could not be" in notebook.run("import matplotlib.pyplot")
    notebook.start("import helpr")
    assert notebook.finish()[0]["output_type"] == "error"


@pytest.mark.firefox
def test_firefox_plays_at_a_phones_size_and_offline(browser, host):
    game = cw.Game("coyote", 2)
    with firefox(browser.playwright) as other_browser:
        page = new_page(other_browser, viewport=PHONE)
        with host.refusing("asm.wasm"):
            page.goto(f"{host.address}play.html?game=coyote&deal=2")
            expect(page.locator("#news")).to_contain_text("could not be downloaded")
        page.reload()
        player = Visitor(page)
        player.expect_all_in_view()
        player.tap("s")
        game.play("draw")
        player.expect_to_show(game.position)
        page.evaluate(WAIT_FOR_THE_COPY)
        with host.refusing(EVERYTHING):
            page.reload()
            player = Visitor(page)
            player.expect_to_show(game.position)
            player.press("Hint")
            expect(player.message).to_have_text(with_symbols(game.hint(wait=True).reason))
