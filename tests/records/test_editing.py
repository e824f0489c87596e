import copy
import pickle

import pytest

import courtyard_widget as cw

from .samples import EXAMPLE, HEAD, endless_moves, klondike


def test_a_played_game_can_be_annotated():
    game = cw.Game("coyote", 1)
    game.play("2S-f", "draw", "draw")
    record = game.record
    record.comment = "The two of spades can go up at once."
    record[1].annotate("The reserve fills the space.", "!")
    record.add("draw", comment="No hurry, but no gain.", mark="?")
    assert record == cw.Record.parse(EXAMPLE)
    assert [node.position for node in record] == list(game.positions)
    assert game.record.comment == ""


def test_adding_follows_moves_that_are_recorded():
    record = cw.Record.parse(EXAMPLE)
    assert record.add("2S", "draw") is record[2]
    assert record[2].path() == [record[1], record[2]]
    assert record == cw.Record.parse(EXAMPLE)


@pytest.mark.parametrize(
    "edit",
    [
        lambda record: record.end.add("draw", "redeal"),
        lambda record: record.end.add("draw", mark="!!!"),
        lambda record: record.end.add("draw", comment=0),
        lambda record: record[1].annotate(3, "?"),
        lambda record: record.annotate("Fine", "!"),
        lambda record: setattr(record[1], "intro", "Not a variation"),
        lambda record: record.remove(),
        lambda record: record.tags.update(deal="2"),
        lambda record: record.tags.update({"Two words": "x"}),
        lambda record: record.tags.update(Round=1),
    ],
)
def test_a_refused_edit_changes_nothing(edit):
    record = cw.Record.parse(EXAMPLE)
    with pytest.raises(cw.CourtyardError):
        edit(record)
    assert record == cw.Record.parse(EXAMPLE)


def test_promoting_and_removing_keep_an_intro():
    text = HEAD + "2S ({Or} draw {this} draw)"
    record = cw.Record.parse(text)
    record.children[1].end.promote()
    assert record == cw.Record.parse(HEAD + "draw {Or} {this} (2S) draw")
    record = cw.Record.parse(text)
    record[1].remove()
    assert record == cw.Record.parse(HEAD + "draw {Or} {this} draw")


def test_tag_names_ignore_case():
    record = cw.Record.parse(HEAD + '[TITLE "A [first] game"]')
    assert record.tags["Title"] == "A [first] game"
    assert record == cw.Record.parse(HEAD + '[title "A [first] game"]') != cw.Record("coyote", 1)


@pytest.mark.parametrize(
    "twin", [copy.copy, copy.deepcopy, lambda x: pickle.loads(pickle.dumps(x))]
)
def test_a_long_record_is_copied_without_recursion(twin):
    record = cw.Record.parse(klondike(" ".join(endless_moves(2_000)) + " {End}"))
    other = twin(record)
    assert other == record
    other.end.comment = "Changed"
    assert (twin(record.end).number, twin(record.end).comment) == (2_000, "End")
