"""Progress that outlives the kernel, in a file that a spreadsheet opens."""

import csv
import io
import os
import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import courtyard_widget as cw
from courtyard_widget._support import spreadsheet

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
    head, *lines = (
        path.read_text("utf-8-sig").replace('"', "").replace(",1,", ",1.0,").upper().splitlines()
    )
    path.write_text("\r\n\r\n".join([head + ",Name", *(f"{line} ,Ann" for line in lines)]))
    assert cw.Lesson(LESSON, progress=path).solved == 1
    assert rows(path)[0]["Name"] == "Ann"


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda text: LESSON, "no column 'title'"),
        (lambda text: text.replace("open", "done"), "row 2, the status"),
        (lambda text: text.replace(",0,", ",-1,"), "must be a whole number"),
    ],
)
def test_any_other_file_is_refused_untouched(path, spoil, cause):
    (lesson := cw.Lesson(LESSON)).save_scores(path)
    path.write_text(text := spoil(path.read_text("utf-8-sig")))
    for use in lambda: cw.Lesson(LESSON, progress=path), lambda: lesson.save_scores(path):
        with pytest.raises(cw.FileError, match=cause):
            use()
    assert path.read_text() == text


@pytest.mark.parametrize(("start", "delimiter"), [("", ";"), ("", "\t"), ("sep=;\r\n", ";")])
def test_what_excel_saves_is_read_and_keeps_its_form_and_its_unheaded_columns(
    path, start, delimiter
):
    cw.Lesson(LESSON, progress=path).answer("draw")
    head, first, second = csv.reader(path.read_text("utf-8-sig").splitlines())
    own = [[*head, "", ""], [*first, "good", "-1"], second, ["Total", "2"]]
    csv.writer(text := io.StringIO(), delimiter=delimiter).writerows(own)
    path.write_bytes((start + text.getvalue()).encode())
    lesson = cw.Lesson(LESSON, progress=path)
    assert lesson.solved == 1
    lesson.forward()
    saved = path.read_bytes().decode("utf-8-sig")
    _, first, _, last = csv.reader(saved.removeprefix(start).splitlines(), delimiter=delimiter)
    assert saved.startswith(start) and (first[-2:], last[:2]) == (["good", "-1"], ["Total", "2"])


def test_two_kernels_at_once_lose_no_row(path):
    script = """
import sys, courtyard_widget as cw
for deal in range(int(sys.argv[1]), 30, 2):
    text = f'[Game "coyote"] [Deal "{deal + 1}"] {{[%ask]}} draw'
    cw.Lesson(text, progress=sys.argv[2]).answer("draw")
"""
    kernels = [subprocess.Popen([sys.executable, "-c", script, first, path]) for first in "01"]
    assert [kernel.wait() for kernel in kernels] == [0, 0]
    assert [row["status"] for row in rows(path)] == ["solved"] * 30


@pytest.mark.parametrize(
    ("old", "new", "statuses"),
    [
        ("draw {See?})", "draw {See?}) (KS-t4 {Aside.})", ["solved", "shown"]),
        ("KH-t4 QH-KH", "KH-t4 {[%ask]} QH-KH", ["solved", "open", "shown"]),
        ("{Now the jack.}", "JD-QD", ["solved", "shown"]),
        ("The space", "A new title", ["solved", "shown"]),
    ],
)
def test_an_edit_leaves_unchanged_questions_their_scores_and_rows(path, old, new, statuses):
    lesson = cw.Lesson(LESSON, progress=path)
    lesson.answer("draw")
    lesson.step = 5
    lesson.show_answer()
    edited = cw.Lesson(LESSON.replace(old, new), progress=path)
    assert [question.status for question in edited.questions] == statuses
    assert sorted(row["status"] for row in rows(path)) == sorted(statuses)


def test_a_deleted_file_is_a_fresh_start_for_every_lesson_that_is_open(path):
    lessons = [cw.Lesson(text, progress=path) for text in (LESSON, UNFORESEEN)]
    for lesson in lessons:
        lesson.answer("draw")
    path.unlink()
    for lesson in lessons:
        lesson.back()
    assert [row["status"] for row in rows(path)] == ["open"] * 4
    assert [lesson.solved for lesson in lessons] == [0, 0]


class Excel:
    """Holds a file as on Windows. The retry that is due is kept, and not timed."""

    def __init__(self, path, monkeypatch):
        self.is_open, self.retry, replace = True, None, os.replace

        def refusing(source, target):
            if self.is_open and os.fspath(target) == os.fspath(path):
                raise PermissionError(13, "Access is denied")
            replace(source, target)

        def later(_, action):
            self.retry = action
            return self

        monkeypatch.setattr(os, "replace", refusing)
        monkeypatch.setattr(spreadsheet, "later", later)

    def cancel(self):
        self.retry = None


@pytest.mark.parametrize("then", ["the timer", "a step", "a new kernel"])
def test_a_score_is_written_once_excel_lets_go(path, monkeypatch, then):
    lesson = cw.Lesson(LESSON, progress=path)
    excel = Excel(path, monkeypatch)
    assert lesson.answer("draw").verdict == "right"
    lesson.forward()
    excel.retry()
    assert (lesson.solved, rows(path)[0]["status"]) == (1, "open")
    excel.is_open = False
    reopen = lambda: cw.Lesson(LESSON, progress=path)  # noqa: E731
    {"the timer": excel.retry, "a step": lesson.forward, "a new kernel": reopen}[then]()
    assert rows(path)[0]["status"] == "solved"
    assert not list(path.parent.glob("*.waiting"))


def test_learners_who_share_a_file_keep_their_own_scores(path):
    cw.Lesson(LESSON, progress=path).answer("draw")
    assert cw.Lesson(LESSON, progress=path, learner="Ann").solved == 1
    assert cw.Lesson(LESSON, progress=path).solved == 1
    assert cw.Lesson(LESSON, progress=path, learner="=Bo").solved == 0
    assert cw.Lesson(LESSON, progress=path, learner=" ann").solved == 1
    assert [(row["learner"], row["moves"]) for row in rows(path)[::2]] == [
        ("ann", "draw"),
        ("'=Bo", ""),
    ]
