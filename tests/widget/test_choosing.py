"""The chooser, and house rules at the table."""

from xml.etree import ElementTree

import pytest

import courtyard_widget as cw
from courtyard_widget.widget.panels import house_rules


def listed(page):
    [chooser] = (control for control in page.table._state["toolbar"] if control["label"] == "Game")
    return [title for _, title in chooser["options"]]


def titles(page):
    return [row["cells"][0] for row in page.dialog["rows"]]


@pytest.fixture(autouse=True)
def few_deals(monkeypatch):
    monkeypatch.setattr(house_rules, "DEALS", 10)
    monkeypatch.setattr(house_rules, "NODES", 5000)


def test_the_first_screen_lists_the_eight_and_recent_games_come_after_the_first_two(sit_at):
    page = sit_at(cw.Game())
    assert len(listed(page)) == 9 and listed(page)[:2] == ["Courtyard", "Coyote"]
    for name in ("yukon", "freecell"):
        page.press("game", name)
    assert listed(page)[:4] == ["Courtyard", "Coyote", "FreeCell", "Yukon"]


def test_every_game_has_a_picture_and_words_and_is_found_by_name_or_family(sit_at):
    page = sit_at(game := cw.Game())
    page.press("game", "all")
    assert len(titles(page)) == len(cw.CATALOGUE) and titles(page)[:2] == ["Courtyard", "Coyote"]
    for row in page.dialog["rows"]:
        assert len(ElementTree.fromstring(row["picture"])) > 1 and row["cells"][1]
    page.press("find_game", " JOSEPH ")
    [row] = page.dialog["rows"]
    assert row["cells"][1].startswith("Like Forty Thieves, but")
    page.press("find_game", "")
    page.press("find_family", "Fan")
    assert "Box Fan" in titles(page) and "Yukon" not in titles(page)
    page.press(row["click"]["command"], row["click"]["value"])
    assert game.rules == cw.CATALOGUE["josephine"]


def test_rules_that_cannot_work_say_why_and_change_nothing(sit_at):
    page = sit_at(game := cw.Game("courtyard", 1))
    page.press("house_rules")
    page.press("rule:fill", "reserve")
    assert "“Spaces fill from: the reserve” needs a reserve" in page.table._state["form_news"]
    assert not page.dialog["submit"]["enabled"]
    assert "needs a reserve" in page.ask("play_house_rules") and game.rules == cw.COURTYARD
    page.press("rule:reserve", "13")
    assert page.dialog["submit"]["enabled"] and "Reserve" in page.dialog["sections"]


def test_a_variant_is_tried_out_named_and_there_the_next_day(sit_at, tmp_path):
    page = sit_at(game := cw.Game("coyote", journal=tmp_path / "games.txt"))
    page.press("house_rules")
    page.press("rule:passes", "None")
    page.press("rules_name", "Ann's <b>own</b>")
    rules = cw.COYOTE.replace(passes=None, name="Ann's <b>own</b>")
    verdicts = [cw.solve(cw.Position.deal(rules, n), nodes=5000).verdict for n in range(1, 11)]
    found = f"Of 10 deals, {verdicts.count('winnable')} could be won"
    page.wait_for(lambda state: found in state["form_news"])
    page.press("play_house_rules")
    assert game.rules == rules
    page.tap("s")
    for name in cw.GAMES:
        page.press("game", name)
    tomorrow = sit_at(cw.Game(journal=tmp_path / "games.txt"))
    assert "Ann's <b>own</b>" in listed(tomorrow)


def test_every_rule_can_be_changed_and_every_games_own_value_is_offered(sit_at):
    assert {*house_rules.CHOICES, "name"} == vars(cw.COYOTE).keys()
    for name in ("yukon", "freecell", "hawaiian"):
        page = sit_at(cw.Game(name, 1))
        page.press("house_rules")
        for control in page.dialog["controls"][:-1]:
            assert control["value"] in dict(control["options"])


def test_house_rules_never_pass_for_a_game_of_the_catalogue(sit_at):
    for rules, title in (
        (cw.COYOTE.replace(passes=3), "Coyote (house rules)"),
        (cw.COYOTE.replace(passes=3, name="Yukon"), "Yukon (house rules)"),
    ):
        assert title in listed(sit_at(cw.Game(rules, 1)))
