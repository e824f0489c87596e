"""Games whose unseen cards nobody knows."""

import copy
import pickle

import pytest
from hypothesis import given, settings

import courtyard_widget as cw
from courtyard_widget.env import SolitaireEnv
from tests.along import begun, play_along, turned_up, winning_line
from tests.strategies import house_rules, random_position, random_walk, rngs

OPENING = "game coyote\nreserve 9S  t1 2C  t2 5D  t3 JH  t4 KS"


def opening():
    return cw.Game(cw.View.parse(OPENING))


def run(cell):
    exec(cell, names := {})
    return names["game"]


def copies(game):
    yield from (cw.Game(cw.Record.parse(str(game.record))), run(game.as_python()))
    yield from (pickle.loads(pickle.dumps(game)), copy.deepcopy(game))
    yield pickle.loads(pickle.dumps(game.record)).game()


def check_against_the_deal(rng, start, steps):
    game, views, copy_at = cw.Game(start.view()), [start.view()], rng.randrange(steps)
    for true, move in random_walk(rng, start, steps):
        cards, unseen = turned_up(true, move), list(true.view().unseen)
        game.play(move)
        if len(views) == copy_at:
            assert {(twin.view(), twin.moves) for twin in copies(game)} == {
                (game.view(), game.moves)
            }
        for waiting in range(len(cards), 0, -1):
            assert game.unnamed == waiting * (len(set(unseen)) > 1)
            unseen.remove(cards[-waiting])
            game.reveal(cards[-waiting])
        views.append(true.after(move).view())
        assert (game.view(), game.unnamed) == (views[-1], 0)
        assert game.legal_moves == views[-1].legal_moves
    assert game.start.after(*game.moves) == game.position
    assert [position.view() for position in game.positions] == views
    for twin in copies(game):
        assert (twin.position, twin.record) == (game.position, game.record)
    game.go_to(back := rng.randrange(len(views)))
    assert game.view() == views[back]


@pytest.mark.parametrize("name", cw.GAMES)
@settings(max_examples=4)
@given(rng=rngs)
def test_each_view_is_the_true_one(name, rng):
    check_against_the_deal(rng, cw.Position.deal(name, rng.randint(1, 10**6)), 160)


@settings(max_examples=40)
@given(rng=rngs, rules=house_rules)
def test_from_any_position_under_any_rules(rng, rules):
    check_against_the_deal(rng, random_position(rng, rules, 30), 60)


def test_no_card_is_made_up():
    game = opening()
    game.play("draw")
    assert game.position.waste == game.view().waste == (None,)
    assert set(game.position.stock) == set(game.position.reserve[:-1]) == {None}
    assert (game.unnamed, game.status, game.legal_moves) == (1, "playing", ())
    assert pickle.loads(pickle.dumps(game.position)) == game.position
    game.reveal("7♥")
    assert game.start.stock[-2:] == (None, "7H")
    assert pickle.loads(pickle.dumps(game.start)) == game.start


@pytest.mark.parametrize(
    ("action", "cause"),
    [
        (lambda game: game.play("draw"), "Name it first"),
        (lambda game: game.hint(), "Name it first"),
        (lambda game: cw.Game(game.position), "Name it first"),
        (lambda game: cw.Record(game.position), "Name it first"),
        (lambda game: game.record.end.add("draw"), "Name it first"),
        (lambda game: cw.Game(game.view()), "has not been named"),
        (lambda game: cw.odds.card_chance(game, "7H"), "game.reveal"),
        (lambda game: game.reveal("9S"), "can't be 9S: it has been seen"),
        (lambda game: game.reveal("AS"), "can't be AS"),
        (lambda game: game.reveal("7X"), "not a card"),
        (lambda game: game.reveal(None), "not a card"),
        (lambda game: game.reveal(), "Say which card"),
        (lambda game: game.reveal("7H", "8H"), "turned up 1 card: 7H, and not 8H"),
    ],
)
def test_while_a_card_waits_for_its_name(action, cause):
    game = opening()
    game.play("draw")
    before = game.snapshot
    with pytest.raises(cw.CourtyardError, match=cause):
        action(game)
    assert game.snapshot is before


@pytest.mark.parametrize(
    "action",
    [
        cw.solve,
        lambda game: cw.solve(game.position),
        lambda game: cw.bots.play_out(cw.bots.greedy, game),
        lambda game: game.position.to_dict(),
        lambda game: game.position.export("solvitaire"),
        lambda game: cw.Game(game.view(), winnable=True),
        lambda game: SolitaireEnv("coyote").reset(options={"position": game.position}),
    ],
)
def test_what_needs_every_card_says_so(action):
    with pytest.raises(cw.InvalidPosition, match=r"43 are not known yet.*sample"):
        action(opening())


def test_nothing_is_named_unless_it_has_turned_up():
    for game in opening(), cw.Game("coyote", 1):
        with pytest.raises(cw.InvalidCard, match="no move has been made"):
            game.reveal("7H")
    game = opening()
    game.play("draw=2H", "w-f")
    with pytest.raises(cw.InvalidCard, match="w-f turned up none"):
        game.reveal("7H")
    with pytest.raises(cw.IllegalMove, match="Name it first"):
        game.play("draw", "draw")
    assert game.move_count == 2


def test_undo_forgets_a_card_and_redo_remembers_it():
    game, seen = opening(), []
    game.observe(lambda change: seen.append(change.new.waste), "position")
    game.play("draw")
    game.reveal("7H")
    game.undo()
    assert game.start == opening().start and "7H" not in str(game.record)
    game.redo()
    game.undo()
    game.play("draw")
    game.reveal("8H")
    assert seen == [(None,), ("7H",), (), ("7H",), (), (None,), ("8H",)]
    assert "7H" in game.view().unseen


def test_a_slip_is_corrected_in_an_annotated_game():
    game = opening()
    game.play("draw=2H", "draw=QS", "w-t4")
    record = game.record
    record[1].annotate("Kept.").add("w-f", comment="So is this.")
    record[3].comment = "About the queen."
    game = cw.Game(record)
    game.play("draw=3H")
    assert game.record[3].comment == "About the queen."
    game.go_to(1)
    assert cw.Game(game.record).undone == ("draw", "w-t4")
    game.play("draw")
    assert cw.Game(game.record).unnamed == 1
    game.reveal("QD")
    text = str(game.record)
    assert "Kept." in text and "So is this." in text and "queen" not in text
    assert cw.Record.parse(text).game().view() == game.view()


def test_the_last_cards_need_no_names_and_then_the_solver_can_answer():
    start, moves = winning_line("coyote")
    game, true = cw.Game(start.view()), start
    while len(true.view().unseen) > 1:
        assert str(game.record).startswith('[Format "2"]')
        true = play_along(game, true, moves[game.move_count])
    assert (game.position, game.start) == (true, start)
    assert str(game.record).startswith('[Format "1"]')
    assert cw.solve(game).verdict == "winnable"
    game.play(*moves[game.move_count :])
    assert game.status == "won"


def test_a_stuck_game_is_lost_whatever_is_unknown():
    view = cw.View.parse(
        "pass 2  foundations AC AD AH AS  t1 3C  reserve (14 unseen) 5D  stock --",
        cw.COYOTE.replace(ranks=5, columns=1, reserve=15),
    )
    assert cw.Game(view).status == "stuck"
    assert cw.solve(cw.Game(view)).verdict == "unwinnable"


def test_a_view_is_opened_from_text_but_a_missing_card_is_no_unseen_one(tmp_path):
    game, _ = begun("klondike", steps=30)
    other = cw.Game("coyote", 1)
    other.open(str(game.view()))
    assert other.view() == game.view() and None in other.position.stock
    other.open(OPENING)
    assert other.position == opening().position
    game.save(tmp_path / "a.txt")
    assert cw.load(tmp_path / "a.txt").position == game.position
    with pytest.raises(cw.InvalidPosition, match="Missing: 2C"):
        other.open(str(cw.Position.deal("coyote", 1)).replace("2C", ""))


def test_cards_that_a_text_knows_are_not_asked_for():
    game = cw.Game("coyote", 1)
    game.open(OPENING + " stock (29 unseen 8H 7H)")
    game.play("draw", "draw", "draw")
    assert game.position.waste == ("7H", "8H", None)


def test_pictures_leave_an_unnamed_card_face_down():
    game = opening()
    game.play("draw=7H", "draw")
    assert game.animation(width=120).gif().startswith(b"GIF")
    assert "<img" in game.position._repr_html_() and "??" in repr(game.position)
