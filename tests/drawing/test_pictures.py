import io
import subprocess
import sys
from xml.etree import ElementTree

import numpy as np
import pytest
import resvg_py
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image, ImageColor, ImageFilter, ImageSequence

import courtyard_widget as cw
from courtyard_widget.cards import CARDS
from courtyard_widget.drawing import art
from courtyard_widget.drawing.layout import lay_out
from courtyard_widget.drawing.marks import AMBER
from courtyard_widget.drawing.picture import frame
from tests import strategies
from tests.boards import board
from tests.record.samples import endless_moves, klondike

COYOTE = cw.Position.deal("coyote", 1)
LONG = cw.Record.parse(klondike(" ".join(endless_moves(100))))


def pixels(image):
    return np.asarray(image.convert("RGB"), dtype=int)


def count(image, colour):
    return (abs(pixels(image) - ImageColor.getrgb(colour)).max(axis=2) < 16).sum()


def share_unlike(image, other):
    """Blurred, since a card may lie half a pixel from where it does in the other."""
    first, second = (
        pixels(i.convert("RGB").filter(ImageFilter.BoxBlur(2))) for i in (image, other)
    )
    return (abs(first - second).max(axis=2) > 60).mean()


@settings(max_examples=6)
@given(strategies.positions(), st.booleans())
def test_the_png_is_the_svg(position, four_colours):
    picture = position.picture("t1", position.legal_moves[:3], four_colours=four_colours)
    svg = picture.svg()
    assert not "".join(ElementTree.fromstring(svg).itertext())
    whole = resvg_py.svg_to_bytes(svg, skip_system_fonts=True, background="#1b674b")
    assert share_unlike(Image.open(io.BytesIO(picture.png())), Image.open(io.BytesIO(whole))) < 1e-4


def test_every_card_is_told_by_its_index_alone():
    rules, indexes = cw.KLONDIKE.replace(columns=1), set()
    for card in CARDS.values():
        position = board(rules, card)
        x, y = lay_out(position.view()).piles["t1"].corner()
        index = position.picture().image().crop((x, y, x + 100, y + 33))
        assert count(index.crop((0, 0, 50, 33)), art.RED if card.red else art.BLACK) > 40
        indexes.add(index.tobytes())
    assert len(indexes) == 52


@settings(max_examples=10)
@given(strategies.positions(), st.integers(0, 99))
def test_nothing_depends_on_where_unseen_cards_lie(position, seed):
    def made(of):
        picture = of.picture()
        return picture.svg(), picture.png(200), of._repr_png_(), cw.Record(of).animation().gif()

    assert made(position) == made(position.view().sample(seed))


def test_on_paper_an_animation_is_its_first_position():
    game = cw.Game(COYOTE)
    game.play("draw")
    assert game.animation()._repr_png_() == COYOTE._repr_png_() != game.position._repr_png_()


@pytest.mark.parametrize("marks", [{"highlights": "2♠"}, {"highlights": ["r"]}, {"arrows": "2S"}])
def test_marks_are_drawn(marks):
    assert (
        count(COYOTE.picture(**marks).image(), AMBER) > 500 > count(COYOTE.picture().image(), AMBER)
    )


def test_saving_goes_by_the_name(tmp_path):
    picture = COYOTE.view().picture()
    picture.save(tmp_path / "a.SVG")
    picture.save(str(tmp_path / "a.png"), width=np.int64(1601))
    assert (tmp_path / "a.SVG").read_text() == picture.svg()
    with Image.open(tmp_path / "a.png") as image:
        assert (image.format, image.width) == ("PNG", 1601)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: COYOTE.picture().save("a.gif"), "a.svg or a.png"),
        (lambda: COYOTE.picture().save("no/a.png"), "Can't write"),
        (lambda: COYOTE.picture().save("a.png", width=10**6), "from 100 to 5000"),
        (lambda: COYOTE.picture(highlights=COYOTE.stock[0]), "not face up"),
        (lambda: COYOTE.picture(arrows="KS-2S"), "can't go on"),
        (lambda: COYOTE.picture(highlights=3), "text"),
        (lambda: cw.Game().animation().save("a.png"), "a.gif"),
        (lambda: cw.Game().animation(delay=0), "from 0.02 to 60"),
        (lambda: cw.Game().animation(delay="fast"), "from 0.02 to 60"),
        (lambda: LONG.animation(width=5000).gif(), "too many"),
    ],
)
def test_bad_input_is_explained_and_writes_nothing(call, cause, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(cw.CourtyardError, match=cause):
        call()
    assert not list(tmp_path.iterdir())


def test_an_animation_has_a_frame_for_each_position(tmp_path):
    game = cw.Game("coyote", 1)
    game.play("2S-f", "draw", "draw", "draw")
    game.undo()
    game.animation(0.25, width=500).save(path := tmp_path / "a.gif")
    assert path.read_bytes() == game.record.animation(0.25, width=500).gif()
    with Image.open(path) as gif:
        frames = [(f.convert("RGB"), f.info["duration"]) for f in ImageSequence.Iterator(gif)]
    assert [duration for _, duration in frames] == [250, 250, 250, 3000]
    for (shown, _), position, arrows in zip(
        frames, game.positions, ["2S", (), (), ()], strict=True
    ):
        expected = position.picture(arrows=arrows).image(500)
        assert share_unlike(shown.crop((0, 0, *expected.size)), expected) < 1e-4


@settings(max_examples=10)
@given(strategies.positions())
def test_frames_of_a_video_have_one_even_size(position):
    size = frame(cw.Position.deal(position.rules, 2).view()).size
    assert frame(position.view()).size == size
    assert size[0] % 2 == size[1] % 2 == 0


def test_a_frame_shrinks_to_show_a_long_column():
    position = board(cw.KLONDIKE, "|".join(["AC", "2C", "3C", "4C", "5C", "6C", "7C"]), rest="t1")
    image = frame(position.view())
    assert count(image.crop((0, image.height - 2, *image.size)), "#fffefb") == 0


def test_without_the_rasteriser_only_png_and_gif_are_missed():
    script = """
import sys
sys.modules["resvg_py"] = sys.modules["PIL"] = None
import courtyard_widget as cw
game = cw.Game("coyote", 1)
assert game.position.picture().svg() and game.position._repr_png_() is None
for make in game.position.picture().png, game.animation().gif:
    try:
        make()
    except cw.CourtyardError as error:
        print(error)
"""
    run = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True)
    assert run.stdout.count("resvg-py") == 2
