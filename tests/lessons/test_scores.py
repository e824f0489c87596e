"""Progress that outlives the kernel, in a file that a spreadsheet opens."""

import csv

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import courtyard_widget as cw

from .samples import LESSON, START, UNFORESEEN


@pytest.fixture
def path(tmp_path):
    return tmp_path / "scores.csv"


def rows(path):
    return [*csv.DictReader(path.read_text("utf-8-sig").splitlines())]


@settings(max_examples=15)
@given(st.lists(st.sampled_from(["hint", "show", "draw", "JS-t4", "next", "back"]), max_size=8))
def test_a_lesson_carries_on_where_it_was_left(tmp_path_factory, actions):
    path = tmp_path_factory.mktemp("scores") / "scores.csv"
    first = cw.Lesson(LESSON, progress=path)
    buttons = {"hint": first.hint, "show": first.show_answer, "next": first.next_comment}
    for action in actions:
        try:
            (buttons | {"back": first.back}).get(action, lambda a=action: first.answer(a))()
        except cw.CourtyardError:
            continue
    again = cw.Lesson(LESSON.replace("The king.", "Reworded."), progress=path)
    assert again.questions == first.questions
    if first.position in [node.position for node in first.record]:
        assert again.position == first.position
    assert cw.Lesson(LESSON, step=0, progress=path).step == 0


def test_lessons_share_a_file_and_none_undoes_a_score(path):
    one, stale, other, plain = (
        cw.Lesson(text, progress=path) for text in (LESSON, LESSON, UNFORESEEN, START + "draw")
    )
    one.answer("draw")
    stale.hint()
    other.show_answer()
    plain.forward()
    assert [row["status"] for row in rows(path)] == ["solved", "open", "shown", "open", "open"]
    assert (rows(path)[0]["tries"], rows(path)[0]["hints"]) == ("1", "1")
    assert cw.Lesson(START + "draw", progress=path).step == 1


def test_exported_text_stays_text(path):
    lesson = cw.Lesson(LESSON.replace("The space", "=1+1, é"))
    lesson.answer("draw")
    for _ in range(2):
        lesson.save_scores(path)
    assert [(row["title"], row["question"]) for row in rows(path)] == [
        ("'=1+1, é", "1"),
        ("'=1+1, é", "2"),
    ]
    assert cw.Lesson(LESSON, progress=path).solved == 1


def test_a_file_that_was_edited_by_hand_still_reads_and_keeps_its_own_columns(path):
    cw.Lesson(LESSON, progress=path).answer("draw")
    head, *lines = path.read_text("utf-8-sig").replace('"', "").upper().splitlines()
    path.write_text("\r\n\r\n".join([head + ",Name", *(f"{line} ,Ann" for line in lines)]))
    assert cw.Lesson(LESSON, progress=path).solved == 1
    assert rows(path)[0]["Name"] == "Ann"


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda text: LESSON, "no column 'title'"),
        (lambda text: text.replace("open", "done"), "line 2, the status"),
        (lambda text: text.replace(",0,", ",-1,"), "must be a whole number"),
        (lambda text: text + "a,b", "2 cells for 9 columns"),
    ],
)
def test_any_other_file_is_refused_untouched(path, spoil, cause):
    (lesson := cw.Lesson(LESSON)).save_scores(path)
    path.write_text(text := spoil(path.read_text("utf-8-sig")))
    for use in lambda: cw.Lesson(LESSON, progress=path), lambda: lesson.save_scores(path):
        with pytest.raises(cw.FileError, match=cause):
            use()
    assert path.read_text() == text
