"""Every view, on every example and on awkward tables, draws something sound or says what it needs."""

import re
from dataclasses import replace
from itertools import groupby
from typing import get_args

import numpy as np
import orjson
import plotly.graph_objects as go
import pytest

from components.data.examples import EXAMPLES
from components.messages import UserError
from components.spec import SETTINGS, Display, Tab
from components.views import VIEWS, Canvas, markup, view_named
from components.views.drawing.theme import DARK
from tests.views.support import (
    AWKWARD,
    CARD,
    HOSTILE,
    analysis_of,
    assert_labels_are_clear,
    decoded,
    drawn,
    said,
)

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")

SCALINGS = ["raw", "centered", "standardized"]
ROTATED = {"varimax", "varimax_table", "rotated", "component_correlations"}
NEED_CENTERING = {"outliers", "parallel", *ROTATED}
NEED_TWO_COMPONENTS = {"circle", "scatter_matrix", *ROTATED}
RESAMPLED = {"stability", "variance_intervals", "loading_intervals"}


def refusals(analysis):
    """The views that have a reason to refuse."""
    n, p = analysis.values.shape
    return (
        (NEED_CENTERING if analysis.recipe.scaling == "raw" else set())
        | (NEED_TWO_COMPONENTS if analysis.pca.rank == 1 else set())
        | (RESAMPLED if len(np.unique(analysis.values, axis=0)) < 8 else set())
        | ({"cross_validation"} if n < 8 else set())
        | ({"equations"} if n < p + 2 else set())
        | ({"clusters"} if n < 3 else set())
        | ({"outliers"} if analysis.k >= n - 1 else set())
    )


def check(view, analysis, display, canvas):
    panel = view.panel(analysis, display, canvas)
    assert said(panel).strip()
    assert not re.search(r"\b(nan|inf|None)\b|100\.0+%", said(panel))
    assert (panel.figure is not None) == (view.kind == "figure")
    if panel.figure:
        go.Figure(panel.figure["data"], panel.figure["layout"] | {"template": {}})
        orjson.dumps(panel.figure["data"])  # refuses numpy's types
        assert b"null" not in orjson.dumps(panel.figure["layout"])  # as NaN and infinity are written
        assert_labels_are_clear(panel.figure)
        for trace in panel.figure["data"]:
            if trace.get("mode") in ("markers", "text") or trace["type"] in ("bar", "heatmap"):
                arrays = [trace[axis] for axis in "xyz" if isinstance(trace.get(axis), dict)]
                assert all(np.isfinite(decoded(array)).all() for array in arrays)
    if panel.table is not None:
        assert not re.search(r">−?(nan|inf)", markup.table(panel.table.iloc[:20, :20]))
        assert panel.rows is None or len(panel.rows) == len(panel.table)
    return panel


def check_all(analysis, display, canvas=CARD):
    refused = set()
    for view in VIEWS:
        if view.present(analysis, display := replace(display, expanded=view.slug)):
            for control in view.controls:
                if control.value and control.applies(analysis, display):
                    options = control.options_for(analysis)
                    assert control.value(analysis, display) in options
            try:
                check(view, analysis, display, canvas)
            except UserError:
                refused.add(view.slug)
    assert refused == refusals(analysis) & {view.slug for view in VIEWS}


@pytest.mark.parametrize("scaling", SCALINGS)
@pytest.mark.parametrize("name", [*EXAMPLES, *AWKWARD])
def test_every_view_on_every_table(name, scaling):
    new = AWKWARD[name]().iloc[:2] if name in AWKWARD else None
    analysis = analysis_of(name, new, scaling=scaling)
    check_all(analysis, Display(selected=(int(analysis.rows[0]),), ellipses="data"))


@pytest.mark.parametrize("name", ["penguins", "two variables", "wide"])
def test_every_view_under_pareto_scaling_and_for_a_paper(name):
    check_all(analysis_of(name, scaling="pareto"), Display(step="rank1"), Canvas(396, 340, for_paper=True))


def test_every_view_on_nci60():
    check_all(analysis_of("nci60"), Display(ellipses="mean"))


@pytest.mark.parametrize(("components", "font_size"), [(3, 12), (4, 12), (2, 20)])
def test_every_view_with_stale_choices_in_the_least_room(components, font_size):
    stale = Display(case=999, color="gone", x_variable="gone", x_component=9, y_rotated=9, component=9)
    check_all(analysis_of("usarrests", components=components), stale, Canvas(160, 120, DARK, font_size))


def values_of(control, analysis):
    if control.kind == "switch":
        return [False, True]
    if control.kind in ("slider", "number"):
        least, most = control.range_for(analysis)
        assert control.kind == "number" or least < most, "a slider needs room to move"
        return [end for end in (least, most) if end is not None]
    options = control.options_for(analysis)
    return [(), *zip(options)] if control.kind == "checks" else [*options][:4]


@pytest.mark.parametrize("name", ["penguins", "spectra"])
def test_every_option_of_every_control(name):
    analysis = analysis_of(name, analysis_of(name).table.frame(slice(3)), components=3)
    for view in VIEWS:
        for control in (control for control in view.controls if hasattr(Display(), control.setting)):
            for value in values_of(control, analysis):
                if not (control.setting == "squares" and name == "spectra"):
                    check(view, analysis, Display(**{control.setting: value}), CARD)


@pytest.mark.parametrize("view", [view for view in VIEWS if view.kind != "text"], ids=lambda view: view.slug)
def test_hostile_names_stay_text(view):
    analysis = analysis_of("hostile", AWKWARD["hostile"]().iloc[:4], clusters=2)
    panel = drawn(view.slug, analysis, CARD, selected=(0, 1), loadings="curves", color="%{y}")
    if panel.table is not None:
        assert not re.search("<(b|i|a)[ >]", markup.table(panel.table))
    for key, text in strings(panel.figure):
        if key not in ("hovertemplate", "texttemplate") and view.slug != "approximation":
            assert not any(name in text for name in (*HOSTILE, "<i>", "%{", "$"))
        assert not any(tag in text for tag in ("<b>x", "<a ", "<i>"))


def strings(part, key=""):
    if isinstance(part, str):
        yield key, part
    elif isinstance(part, dict):
        for name, value in part.items():
            yield from strings(value, name)
    elif isinstance(part, list):
        for value in part:
            yield from strings(value, key)


@pytest.mark.parametrize("name", ["wine", "spectra", "incomplete"])
def test_a_view_that_does_not_follow_k_is_the_same_for_any(name):
    new = analysis_of(name).table.frame(slice(3))
    for view in (view for view in VIEWS if not view.follows_k):
        one, other = (drawn(view.slug, analysis_of(name, new, components=k), CARD) for k in (1, 12))
        for part in ("caption", "notes", "buttons", "figure"):
            assert getattr(one, part) == getattr(other, part), view.slug
        assert one.table is None or one.table.equals(other.table), view.slug


def test_every_view_explains_itself():
    assert [view.slug for view in VIEWS if not view.explanation] == []


def test_slugs_are_unique_and_controls_name_settings():
    assert len({view.slug for view in VIEWS}) == len(VIEWS)
    assert {control.setting for view in VIEWS for control in view.controls} <= set(SETTINGS)
    with pytest.raises(UserError, match=r"The views are .*biplot"):
        view_named("plot")


@pytest.mark.parametrize("tab", get_args(Tab))
def test_no_row_of_a_tab_has_a_hole(tab):
    views = [view for view in VIEWS if tab in view.tabs]
    runs = groupby(views, key=lambda view: view.wide or view.slug == tab)
    assert all(wide or sum(1 + view.tall for view in run) % 2 == 0 for wide, run in runs)
    plain = analysis_of("usarrests")
    assert all(view.wide or view.present(plain, Display()) for view in views)
