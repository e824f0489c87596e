import threading

import pytest
from matplotlib.figure import Figure

import courtyard_widget as cw
from tests.studies.players import eager, outcomes

MORE_PASSES = cw.COYOTE.replace(passes=None)


def test_two_sets_of_rules():
    comparison = cw.compare(MORE_PASSES, "coyote", deals=200, n_jobs=1)
    first, second = comparison.first, comparison.second
    assert outcomes(second) == outcomes(cw.study("coyote", 200, n_jobs=1))
    assert comparison.only_second == ()
    assert len(comparison.only_first) == first.wins - second.wins
    low, high = comparison.interval
    assert 0 < low < comparison.difference == first.win_rate - second.win_rate < high
    assert high - low < (first.interval.high - second.interval.low) - (
        first.interval.low - second.interval.high
    )
    assert cw.Comparison(second, first).interval == (-high, -low)

    frame = comparison.to_pandas()
    assert tuple(frame.deal[frame.won_first & ~frame.won_second]) == comparison.only_first
    assert len(comparison.plot(Figure().subplots()).lines) == 2
    for text in (repr(comparison), comparison._repr_html_()):
        assert "passes=None" in text
        assert f"{100 * comparison.difference:+.2f} points" in text


def test_no_bot_wins_a_deal_that_the_solver_loses():
    comparison = cw.compare("coyote", players=(None, cw.bots.greedy), deals=200, n_jobs=1)
    assert comparison.second.wins
    assert comparison.only_second == ()


def test_unknowns_count_against_each_end():
    hasty, sure = cw.study("coyote", 100, nodes=5, n_jobs=1), cw.study("coyote", 100, n_jobs=1)
    low, high = cw.Comparison(hasty, sure).interval
    assert low < -sure.win_rate < 0 < (hasty.unknown - sure.wins) / 100 < high


@pytest.mark.parametrize(
    "arguments",
    [
        {},
        {"players": (eager(),)},
        {"players": eager()},
        {"players": (None, None), "player": eager()},
    ],
)
def test_there_must_be_two_things_to_compare(arguments):
    with pytest.raises(cw.CourtyardError, match=r"players=\(first, second\)"):
        cw.compare("coyote", **arguments)


def test_the_deals_must_be_the_same():
    with pytest.raises(cw.CourtyardError, match="same deals"):
        cw.Comparison(cw.study("coyote", [1, 2]), cw.study("coyote", [1, 3]))


def test_a_row_is_the_same_however_it_is_reached():
    study = cw.study("coyote", 3, player=cw.bots.greedy)
    assert [study.rows.index(row) for row in study] == [0, 1, 2]
    assert study[1] in study
    assert len({*study, *study.rows}) == 3


def test_a_bot_keeps_its_memory_cap_beside_the_solver():
    def hoarder(view):
        hoard = b"x" * 300 * 2**20
        threading.Event().wait(60 * bool(hoard))

    with pytest.warns(UserWarning, match="used more than 200 MB"):
        comparison = cw.compare("coyote", players=(None, hoarder), deals=1, memory=200 * 2**20)
    assert comparison.first.to_dict()["budget"]["memory"] == 200 * 2**20
    assert cw.compare("coyote", players=(None, cw.bots.greedy), deals=1, memory=2**24).second
