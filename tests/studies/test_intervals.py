import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from courtyard_widget.studies.intervals import lowest_difference, wilson

Z = 1.959964
counts = st.integers(0, 2_000)


@given(counts, counts.filter(bool))
def test_wilsons_ends_are_where_the_score_test_just_rejects(wins, losses):
    deals = wins + losses
    for rate in wilson(wins, 0, deals):
        spread = Z * math.sqrt(deals * rate * (1 - rate))
        assert abs(wins - deals * rate) == pytest.approx(spread, rel=1e-5)


@given(counts, counts, counts.filter(bool))
def test_unknowns_count_both_ways(wins, losses, unknown):
    deals = wins + losses + unknown
    expected = wilson(wins, 0, deals).low, wilson(wins + unknown, 0, deals).high
    assert wilson(wins, unknown, deals) == expected


def test_nothing_known_means_anything_is_possible():
    assert wilson(0, 0, 0) == wilson(0, 50, 50) == (0, 1)
    assert lowest_difference(0, 0, 0) == lowest_difference(0, 50, 50) == -1


def test_agreeing_on_every_deal_still_leaves_room_for_a_difference():
    assert lowest_difference(0, 0, 100) == pytest.approx(-(Z**2) / (100 + Z**2))


@pytest.mark.parametrize(("ahead", "behind"), [(0.2, 0.05), (0.1, 0.1), (0.15, 0.0), (0.3, 0.6)])
def test_the_paired_interval_holds_the_true_difference_95_times_in_100(ahead, behind):
    deals, coverage = 80, 0
    for a in range(deals + 1):
        for b in range(deals + 1 - a):
            chance = math.comb(deals, a) * math.comb(deals - a, b)
            chance *= ahead**a * behind**b * (1 - ahead - behind) ** (deals - a - b)
            if chance > 1e-7:
                low, high = lowest_difference(a, b, deals), -lowest_difference(b, a, deals)
                coverage += chance * (low <= ahead - behind <= high)
    assert 0.935 < coverage < 0.975
