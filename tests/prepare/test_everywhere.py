"""Every view and every export copes with a prepared table, and the picture of the steps is true."""

from contextlib import suppress
from dataclasses import replace

import numpy as np
import plotly.graph_objects as go
import pytest
from numpy.testing import assert_allclose
from scipy.signal import savgol_filter
from scipy.stats import zscore

from components import analyze, exports
from components.data import from_frame
from components.messages import UserError
from components.spec import Display
from components.views import VIEWS, Canvas, view_named
from tests.exports.samples import PENGUINS, ROOT
from tests.prepare.samples import spectra, yields
from tests.views.support import decoded

COUNTS = ROOT / "tests" / "reference" / "counts.csv"
PREPARED = {
    "Pareto": lambda: analyze(PENGUINS, scaling="pareto", rename={"body_mass_g": "Mass", "species": "Kind"}),
    "counts": lambda: analyze(
        COUNTS, normalize="total", transform="log1p", most_variable=50, scaling="centered"
    ),
    "spectra": lambda: analyze(spectra(), variable_range=(910, 1000), normalize="snv", derivative=1),
    "series": lambda: analyze(yields().reset_index(), where={"date": {"from": 2007}}, changes="difference"),
}


@pytest.mark.parametrize("kind", PREPARED)
def test_every_view_and_export(kind):
    result = PREPARED[kind]()
    analysis = replace(result.analysis, new_cases=from_frame(result.inputs.table.frame(slice(-8, None))))
    drawn = set()
    for view in VIEWS:
        with suppress(UserError):  # as where a view waits for a selection
            panel = view.panel(analysis, Display(), Canvas())
            drawn.add(view.slug)
            if panel.figure:
                go.Figure(panel.figure)
            if analysis.prepared.not_undone and view.slug != "equations":  # those name their steps
                assert "own units" not in panel.caption, view.slug
    assert drawn >= {"findings", "scaling", "biplot", "scree", "errors", "new_cases", "preparation"}
    for name in "pca.csv", "pca.xlsx", "pca.html":
        assert exports.export(analysis, Display(), name)[name]


def pictures(result):
    """Each picture's lines, by its title."""
    figure = view_named("preparation").panel(result.analysis, Display(), Canvas(1400, 600)).figure
    titles = [note["text"] for note in figure["layout"]["annotations"]]
    return dict(zip(titles, (decoded(trace["y"]) for trace in figure["data"]), strict=True))


def test_the_picture_has_every_spectrum_after_each_step():
    frame = spectra().loc[:, "910":"1000"]
    slopes = savgol_filter(zscore(frame, axis=1, ddof=1), 11, 2, deriv=1)
    expected = {
        "As read": frame,
        "Then: standard normal variate": zscore(frame, axis=1, ddof=1),
        "Then: first derivative": slopes,
        "Then: standardized": zscore(slopes),
    }
    found = pictures(PREPARED["spectra"]())
    assert list(found) == list(expected)
    for title, values in expected.items():
        assert_allclose(found[title].reshape(20, -1)[:, :-1], values, atol=1e-6)


def test_a_long_series_keeps_its_extremes():
    frame = yields(5000).drop(columns="month")
    changes = frame.dropna().diff()
    heights = pictures(analyze(frame.reset_index(), changes="difference"))["Then: differences"].reshape(3, -1)
    assert heights.shape[1] < 1000
    assert_allclose(
        [np.nanmin(heights, axis=1), np.nanmax(heights, axis=1)], [changes.min(), changes.max()], atol=1e-6
    )
