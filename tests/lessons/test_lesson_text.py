"""A lesson's text: its mistakes, its safety in a page, and what is left without a kernel."""

import base64
from html.parser import HTMLParser

import nbformat
import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from nbclient import NotebookClient

import courtyard_widget as cw
from courtyard_widget.drawing.marks import Marks
from courtyard_widget.drawing.picture import still_svg
from courtyard_widget.lessons.notes import MAX_COMMENT
from courtyard_widget.widget.lesson.prose import to_html
from courtyard_widget.widget.lesson.still import MAX_PICTURES

from .samples import LESSON, START


@pytest.mark.parametrize(
    ("comment", "cause"),
    [
        ("[%arow draw]", "'arow' is not a direction"),
        ("[%arrow JS-KS]", "JS can't go on KS"),
        ("[%highlight 2C, t9]", "'t9' is neither a card nor a pile"),
        ("[%highlight QD]", "QD is not face up"),
        ("[%arrow]", "is empty"),
        ("[%arrow draw", "never closed"),
        ("[%ask Which?]", "words outside its brackets"),
        ("[%ask]", "needs an answer"),
        ("[%hint Look.]", "needs a question"),
        ("[%show reserve]", r"Write \[%show waste\]"),
    ],
)
def test_a_mistake_names_its_line(comment, cause):
    with pytest.raises(cw.CourtyardError, match=f"^Line 13, column 3: .*{cause}") as raised:
        cw.Lesson(f"{START}{{Some words\n  {comment}}} JS-t4??")
    assert (raised.value.line, raised.value.column) == (13, 3)


def test_a_mistake_made_from_python_names_its_move():
    record = cw.Record("coyote", deal=1)
    record.add("draw", comment="[%arrow t1-t2]")
    with pytest.raises(cw.IllegalMove, match=r"^Move 1, draw: "):
        cw.Lesson(record)


def test_a_comment_has_a_limit():
    cw.Lesson(START + "{" + "[" * MAX_COMMENT + "}")
    with pytest.raises(cw.InvalidRecord, match="at most 20,000"):
        cw.Lesson(START + "{" + "x" * (MAX_COMMENT + 1) + "}")


def test_directions_may_be_typed_loosely_or_quoted_as_code():
    typed = LESSON.replace("[%ask]", "[ % ASK ]").replace("show stock", "Show\n Stock,")
    typed = "\ufeff" + typed.replace("\n", "\r\n")
    assert cw.Lesson(typed)._transport.state() == cw.Lesson(LESSON)._transport.state()
    quoting = cw.Lesson(START + "{Write `[%ask]`.} draw")
    assert not quoting.questions
    assert "<code>[%ask]</code>" in quoting._transport.state()["lesson"]["html"]


def test_a_question_may_leave_out_its_percent_signs_but_a_link_is_a_link():
    typed = LESSON.replace("[%ask]", "[Ask]").replace("[%hint", "[hint")
    assert cw.Lesson(typed).questions == cw.Lesson(LESSON).questions
    assert cw.Lesson(typed).hint() == "Not the jack."
    prose = cw.Lesson(START + "{[ask](https://example.org), or [hint at it].} draw")
    assert not prose.questions and "[hint at it]" in prose.stage.describe()["lesson"]["html"]


def test_a_listed_stock_shows_only_cards_that_were_seen():
    first_pass = cw.Lesson('[Game "coyote"] [Deal "1"] {[%show stock]}')._transport.state()[
        "lesson"
    ]
    assert first_pass["html"] == to_html("*Stock, next first:* " + " ".join("?" * 31))
    assert (
        to_html("*Stock, next first:* KH QD")
        in cw.Lesson(LESSON)._transport.state()["lesson"]["html"]
    )


def test_a_list_stays_until_the_next_comment():
    lesson = cw.Lesson(START + "{[%show stock]} draw KH-t4 {Done.}", step=1)
    assert to_html("*Stock, next first:* QD") in lesson._stage.describe()["lesson"]["html"]
    lesson.forward()
    assert "Stock" not in lesson._stage.describe()["lesson"]["html"]


def tags_in(html):
    tags, parser = [], HTMLParser()
    parser.handle_starttag = lambda name, attributes: tags.append((name, dict(attributes)))
    parser.feed(html)
    return tags


PIECES = [
    *("<script>alert(1)</script>", "<img src=x onerror=alert(1)>", "<style>", "<!--", "7H"),
    *("![a](https://example.org/a.png)", "![a](data:image/png;base64,AA)", "<javascript:a>"),
    *("[a](javascript:alert(1))", "[a](JaVa&#x53;cript:a)", "[a](//example.org)", "[a]: /b\n"),
    *('[a](https://example.org/"onclick="a "title")', "[a]", '```a"b\n', "`", "*", "\n", "\\"),
]
HARMLESS = {"p", "b", "em", "strong", "code", "pre", "ul", "li", "hr", "br", "a"}


@example(PIECES)
@given(st.lists(st.sampled_from(PIECES)))
def test_a_comment_can_run_nothing_and_load_nothing(pieces):
    for name, attributes in tags_in(to_html("".join(pieces))):
        assert name in HARMLESS
        assert set(attributes) <= {"href", "target", "rel", "class", "style"}
        assert attributes.get("href", "https://").startswith("https://")
        assert attributes.get("style", "color:#").startswith("color:#")


def test_no_text_of_a_record_becomes_markup_in_the_still_picture():
    bad = "<script>a</script> ![a](https://example.org/a.png)"
    record = cw.Record.parse(START).annotate(f"{bad} [%ask] [%hint {bad}]")
    record.tags["Title"] = bad
    record.add("draw", comment=bad)
    record.add("JS-t4", comment=bad).intro = bad
    html = cw.Lesson(record)._stage.still("")
    assert html.count("&lt;script&gt;") == 6
    sources = [attributes["src"] for _, attributes in tags_in(html) if "src" in attributes]
    assert [source[:18] for source in sources] == ["data:image/svg+xml"]


def test_a_long_lesson_keeps_its_words_but_not_all_its_pictures():
    record = node = cw.Record("courtyard", deal=1)
    for number in range(MAX_PICTURES + 10):
        node = node.add("draw", comment=f"Note {number}. [%highlight w]")
    html = cw.Lesson(record)._stage.still("")
    assert (html.count("<img"), html.count("Note ")) == (MAX_PICTURES, MAX_PICTURES + 10)


def test_twenty_boards_read_without_a_kernel_in_under_two_megabytes():
    source = """
import courtyard_widget as cw
for deal in range(1, 21):
    display(cw.Lesson(f'[Game "courtyard"] [Deal "{deal}"] {{Deal **{deal}**.}} draw {{Drawn.}}'))
"""
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(source)])
    NotebookClient(notebook).execute()
    assert notebook.metadata.widgets
    assert len(nbformat.writes(notebook)) < 2_000_000
    stills = [output.data["text/html"] for output in notebook.cells[0].outputs[1::3]]
    for deal, still in zip(range(1, 21), stills, strict=True):
        assert picture(cw.Position.deal("courtyard", deal)) in still
        assert f"Deal <strong>{deal}</strong>" in still
        assert "Drawn." in still


def picture(position, highlights=()):
    view = position.view()
    return base64.b64encode(still_svg(view, Marks.read(view, highlights)).encode()).decode()


def test_without_a_kernel_a_question_shows_its_board_and_folds_its_answer_away():
    record = cw.Record.parse(LESSON)
    question, rest = cw.Lesson(record)._stage.still("").split("<details><summary>Answer</summary>")
    answer, rest = rest.split("</details>")
    assert picture(record.start, "t4") in question
    assert "The king." in answer
    assert "The jack stays for good." in answer
    assert picture(record[5].position) in rest
    assert "Now the jack." in rest
