"""Games whose unseen cards nobody knows."""

import copy
import pickle

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import courtyard_widget as cw
from courtyard_widget.engine import STOCK, UNSEEN, WASTE
from courtyard_widget.engine.state import with_cards
from courtyard_widget.env import SolitaireEnv
from courtyard_widget.moves import PILE_NAMES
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


def test_a_card_named_five_moves_ago_is_corrected_and_the_moves_stay(tmp_path):
    game = cw.Game(cw.View.parse(OPENING), journal=tmp_path / "games.txt")
    game.play("draw=7H", "draw=QS", "w-t4", "draw=3D", "draw=4D", "draw=9H")
    game.undo()
    game.correct("waste", 0, "8H")
    game.correct("t2", -1, "6D")
    game.correct("w", 1, "4D")  # The two were named in the wrong order.
    for each in (game, cw.Game(journal=game.journal.path), cw.Game(game.record)):
        assert (each.position.waste, each.position.tableau[1]) == (("8H", "4D", "3D"), ("6D",))
        assert each.move_count == 5 and {"7H", "5D"} <= set(each.view().unseen)
    game.redo()
    assert game.position.waste[-1] == "9H"
    assert (len(game.journal), game.journal.stats("coyote").played) == (1, 1)

    game.correct("t4", -1, "QH")
    assert (game.moves, game.undone, game.position.waste) == (("draw", "draw"), (), ("8H", "QH"))


@pytest.mark.parametrize(
    ("place", "cause"),
    [
        (("r", 0, "7H"), "no named card"),
        (("t1", 1, "7H"), "no named card"),
        (("t9", 0, "7H"), "no pile"),
        (("f1", 0, "7H"), "began on a foundation"),
        (("t1", 0, "AS"), "can't be AS"),
        (("t1", 0, "1X"), "not a card"),
    ],
)
def test_a_refused_correction_changes_nothing(place, cause):
    game = opening()
    before = game.snapshot
    with pytest.raises(cw.CourtyardError, match=cause):
        game.correct(*place)
    assert game.snapshot is before
    with pytest.raises(cw.InvalidCard, match="played along"):
        cw.Game("coyote", 1).correct("t1", 0, "7H")


@settings(max_examples=16)
@given(rng=rngs, name=st.sampled_from(list(cw.GAMES)))
def test_any_card_can_be_corrected_and_put_right_again(rng, name):
    game, _ = begun(name, rng.randint(1, 10**6), steps=rng.randrange(80))
    before, moves = game.position, game.moves
    piles = ["w", "s", *(f"t{n + 1}" for n in range(game.rules.columns))]
    places = [(pile, n) for pile in piles for n, card in enumerate(game.view().pile(pile)) if card]
    pile, index = rng.choice(places)
    if game.view().unseen and before.pile(pile)[index] not in game.start.foundations[0]:
        try:
            game.correct(pile, index, new := rng.choice(game.view().unseen))
        except cw.InvalidCard as refusal:
            assert "foundation" in str(refusal)
            return
        assert game.moves == moves[: game.move_count]
        if game.moves == moves:
            assert game.position.pile(pile)[index] == new
            game.correct(pile, index, before.pile(pile)[index])
            assert game.position == before


def joined(true):
    """The game of someone who comes to a position, and sees only the top card of the waste."""
    places = [(WASTE, depth) for depth in range(len(true.waste) - 1)]
    places += [(STOCK, depth) for depth in range(len(true.stock))]
    state = with_cards(true.view().state, dict.fromkeys(places, UNSEEN))
    return cw.Game(cw.View.parse(str(cw.View(true.rules, state, true.pass_number))))


@pytest.mark.parametrize("name", cw.GAMES)
@settings(max_examples=2)
@given(rng=rngs)
def test_a_game_is_joined_without_knowing_the_waste(name, rng):
    true = cw.Position.deal(name, rng.randint(1, 10**6))
    true = true.after(*(move for _, move in random_walk(rng, true, rng.randrange(20, 70))))
    game = joined(true)
    for before, move in random_walk(rng, true, 70):
        assert game.legal_moves == before.legal_moves
        assert game.status != "stuck" or before.stuck
        game.play(move)
        true = before.after(move)
        while places := game.snapshot.ply.unnamed:
            game.reveal(true.pile(PILE_NAMES[places[0][0]])[places[0][1]])
        known = zip(game.position.waste + game.position.stock, true.waste + true.stock, strict=True)
        assert all(card in (None, real) for card, real in known)
    assert pickle.loads(pickle.dumps(game.view())) == game.view()
    for twin in copies(game):
        assert (twin.view(), twin.moves) == (game.view(), game.moves)


def test_an_unknown_card_in_the_waste_is_asked_for_when_it_shows():
    game = cw.Game(cw.View.parse(OPENING + " waste ?? ?? ?? 2H"))
    assert (game.unnamed, game.status, bool(game.hint())) == (0, "playing", True)
    game.play("w-f")
    assert game.unnamed == 1
    game.reveal("6H")
    assert game.position.waste == (None, None, "6H")
