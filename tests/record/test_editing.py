import copy
import pickle

import pytest
from hypothesis import given
from hypothesis import strategies as st

import courtyard_widget as cw
from tests import strategies

from .samples import EXAMPLE, HEAD, any_text, endless_moves, klondike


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


def opened(text):
    (game := cw.Game()).open(text)
    return game


def test_removing_the_move_that_a_game_stands_at_steps_back():
    game = opened(EXAMPLE)
    game.undo()
    (record := game.record)[2].remove()
    assert opened(str(record)).moves == ("t2-f",)


@given(strategies.rngs, st.lists(any_text, min_size=12, max_size=12))
def test_whatever_is_written_after_any_edits_opens_on_the_line_that_was_played(rng, texts):
    game = cw.Game(strategies.random_position(rng, max_steps=5))
    game.open(cw.Record(game.start).annotate("Kept"))
    record = game.record
    for text in texts:
        node = rng.choice(list(record.walk()))
        stood_at = record[record.tags.played].path() if "Played" in record.tags else None
        match rng.choice(["add", "add", "promote", "remove", "annotate", "tag", "undo"]):
            case "add":
                node.add(*(move for _, move in strategies.random_walk(rng, node.position, 4)))
            case "promote":
                node.promote()
            case "remove" if node.parent:
                node.remove()
            case "annotate":
                node.annotate(text, "!?" if node.parent else None)
            case "tag":
                record.tags[rng.choice(["Title", "Rule", "Turn"])] = text or "3"
            case "undo":
                game.open(record)
                game.go_to(rng.randint(0, game.move_count))
                record, stood_at = game.record, None
        assert cw.Record.parse(str(record)) == record
        game.open(str(record))
        if stood_at is not None:
            assert game.moves == tuple(node.move for node in record.mainline() if node in stood_at)


@pytest.mark.parametrize("played", ["99", "-1", "yesterday"])
def test_a_played_tag_that_names_no_move_is_refused_only_if_typed(played):
    record = cw.Record.parse(EXAMPLE)
    record.tags["Played"] = played
    assert opened(str(record)).moves == record.moves
    with pytest.raises(cw.InvalidRecord, match=r"Line 4, .* from 0 to 1"):
        cw.Record.parse(f'{HEAD}[Played "{played}"] draw')


@pytest.mark.parametrize("tag", ['[Rule "passes=3"]', '[HouseRules "passes=3"]', '[Passes "3"]'])
def test_a_typed_tag_that_was_meant_as_a_rule_is_refused(tag):
    with pytest.raises(cw.InvalidRecord, match=r'Write \[Rules "passes=3"\]'):
        cw.Record.parse(HEAD + tag)


@given(st.randoms(use_true_random=False))
def test_indexing_follows_every_edit(rng):
    record = cw.Record("klondike", 1)
    for _ in range(25):
        node = rng.choice([*record.walk()])
        if node is record or rng.random() < 0.6:
            node.add(rng.choice(node.position.legal_moves))
        else:
            rng.choice([node.promote, node.remove])()
        line = [record, *record.mainline()]
        assert record.end is line[-1]
        assert all(record[number] is node for number, node in enumerate(line))
