"""Which variables are blamed for an unusual case, and which set a selection apart."""

import re

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy import stats

from components.analysis.selection import clear_differences, contrast
from tests.views.support import analysis_of, drawn, frame_of, normal, planted


@pytest.mark.parametrize("data", ["iris", "penguins", "usarrests", "wine"])
@pytest.mark.parametrize("k", [1, 2, 3])
def test_a_mistyped_value_is_blamed_on_its_own_variable(data, k):
    sound = analysis_of(data).values
    for column in range(sound.shape[1]):
        for row, error in (7, 12), (21, -7):
            values = sound.copy()
            values[row, column] += error * sound[:, column].std()
            analysis = analysis_of(frame_of(values), components=k)
            assert f"v{column}" in re.findall(r"v\d+", drawn("case", analysis, case=row).caption)
            assert drawn("case_table", analysis, case=row).table.index[0] == f"v{column}"


def test_the_share_explained_alone_is_the_fall_in_mahalanobis_distance():
    values = planted(200, 5, 2, noise=1)
    panel = drawn("case_table", analysis_of(frame_of(values)), case=3)

    def distance(columns):
        centered = (values - values.mean(axis=0))[:, columns]
        return centered[3] @ np.linalg.solve(np.cov(centered.T), centered[3])

    falls = [1 - distance(np.arange(5) != column) / distance(slice(None)) for column in range(5)]
    assert_allclose(panel.table["% of oddness"].sort_index(), 100 * np.divide(falls, sum(falls)))
    assert f"v{np.argmax(falls)} alone would remove {max(falls):.0%}" in panel.caption
    assert_allclose(panel.table.filter(like="%").sum(), 100)


def test_six_samples_of_twelve_can_be_set_apart():
    values = normal(12, 500)
    values[:6, :283] += 4
    analysis = analysis_of(frame_of(values))
    found = contrast(analysis, range(6))
    assert_allclose(found.p_values, stats.ttest_ind(values[:6], values[6:]).pvalue)
    clear = clear_differences(found)
    assert set(clear) == set(np.flatnonzero(stats.false_discovery_control(found.p_values) <= 0.05))
    assert np.count_nonzero(clear < 283) > 270
    assert (
        "set apart from the rest by higher" in drawn("selection", analysis, selected=tuple(range(6))).caption
    )


def test_under_a_log_the_selection_has_plain_means():
    frame = frame_of(np.exp(planted(30, 4, 2)))
    panel = drawn("selection", analysis_of(frame, transform="log"), selected=tuple(range(10)))
    assert_allclose(panel.table["mean of the selected"].sort_index(), frame[:10].mean())
    assert_allclose(panel.table["mean of the rest"].sort_index(), frame[10:].mean())
    assert "own units" in panel.caption
