"""A slice of `benchmarks.soak`, and that its watchdog works."""

from benchmarks import soak


def test_a_slice_of_the_soak_is_clean():
    results = list(soak.results_of(range(300)))
    assert [(number, fault) for number, _, fault, _ in results if fault] == []
    assert len(results) == 300


def test_the_watchdog_ends_a_case_that_holds_the_interpreter_and_goes_on():
    program = (
        "from benchmarks import soak; import itertools;"
        "hang, answer = lambda _: sum(itertools.repeat(0)), lambda _: 'fine';"
        "soak.call_of = lambda number: (answer if number else hang, None)"
    )
    first, second = soak.results_of(range(2), watchdog=1, program=program)
    assert "hung" in first[2]
    assert second[:3] == [1, "fine", None]
