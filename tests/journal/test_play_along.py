"""Games that are played along, in the journal."""

import pytest

import courtyard_widget as cw
from tests.along import begun, play_along, turned_up, winning_line


@pytest.fixture
def path(tmp_path):
    return tmp_path / "games.txt"


@pytest.mark.parametrize("name", cw.GAMES)
def test_it_is_resumed_even_while_a_card_waits(name, path):
    game, true = begun(name, 3, steps=6, journal=path)
    game.play("draw")
    for card in turned_up(true, "draw"):
        again = cw.Game(journal=path)
        assert (again.position, again.unnamed) == (game.position, game.unnamed) and game.unnamed
        assert cw.Journal(path)[-1].end.position == game.position
        (game := again).reveal(card)
    game.undo()
    game = cw.Game(cw.Position.deal(name, 3).view(), journal=path)
    assert game.view() == true.view()
    game.redo()
    assert game.view() == true.after("draw").view() and len(cw.Journal(path)) == 1


def test_a_corrected_slip_is_what_is_kept(path):
    game, true = begun(journal=path)
    game.play("draw=" + true.stock[0])
    game.undo()
    true = play_along(game, true, "draw")
    assert cw.load(path).view() == cw.Game(journal=path).view() == true.view()
    assert f": draw={true.waste[-1]}.\n" in path.read_text()
    path.write_text(path.read_text().lower())
    assert cw.Game(journal=path).position == game.position


def test_it_scores_once_however_often_it_is_opened(path):
    start, moves = winning_line("coyote")
    game = cw.Game(start.view(), journal=path)
    true = play_along(game, start, *moves[:9])
    game.open(str(game.record))
    play_along(game, true, *moves[9:])
    assert game.journal.stats("coyote") == (1, 1, 1)
    game.open(str(game.record))
    game.undo()
    game.play(moves[-1])
    assert game.journal.stats("coyote") == (1, 1, 1) and len(game.journal) == 1
    assert game.journal[0].start == start and game.journal[0].won

    game.restart()
    game.play("draw=" + start.stock[0])
    assert game.journal[0].end.position == game.position
    game.open(str(start))
    assert game.position == start


def test_setting_up_another_gives_it_up(path):
    begun("coyote", 1, steps=3, journal=path)
    game, _ = begun("coyote", 2, steps=3, journal=path)
    assert list(game.journal.to_pandas()["result"]) == ["given up", "in progress"]


def test_two_tables_that_name_different_cards_keep_both(path):
    one, true = begun(journal=path)
    one.play("draw")
    other = cw.Game(journal=path)
    one.reveal(true.stock[0])
    other.reveal(true.stock[1])
    assert [record.end.position for record in one.journal] == [one.position, other.position]
    assert one.journal.stats("courtyard").played == 1


def test_an_impossible_card_is_refused(path):
    game, true = begun("coyote", journal=path)
    game.play("draw=" + true.stock[0])
    path.write_text(path.read_text().replace("=" + true.stock[0], "=AS"))
    with pytest.raises(cw.InvalidRecord, match="game 1: It can't be AS"):
        cw.Game(journal=path)
