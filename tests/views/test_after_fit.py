"""The Variables tab, and the views of cross-validation, clusters and time, by their coordinates."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

from components.analysis import run, tables
from components.data import Columns
from components.spec import Display
from components.views import VIEWS
from components.views.cases import clusters
from components.views.components import cross_validation
from components.views.formatting import cell_texts
from tests.core.support import from_r
from tests.views.support import CARD, analysis_of, drawn, frame_of, named, planted, points, said, tips


def cards(analysis, **display):
    return [
        view.slug for view in VIEWS if "variables" in view.tabs and view.present(analysis, Display(**display))
    ]


def test_the_tab_starts_with_five_cards_and_shows_the_rest_when_they_apply():
    plain = analysis_of("usarrests")
    five = cards(plain)
    assert five == ["circle", "loadings", "variable_table", "heatmap", "rotated"]
    assert cards(analysis_of("usarrests", rotation="promax")) == [
        *five,
        "component_correlations",
        "varimax_table",
    ]
    assert cards(analysis_of("rank one")) == [*five, "equations"]
    for slug in "rotated", "heatmap":
        button = drawn(slug, plain).buttons[0]
        assert button.change["expanded"] in cards(plain, **button.change)
    offered = [
        drawn("rotated", fit).buttons[1:] for fit in (plain, analysis_of("usarrests", rotation="varimax"))
    ]
    assert [[button.change for button in buttons] for buttons in offered] == [[{"rotation": "varimax"}], []]


def test_the_journals_table_is_grouped_labelled_and_blank_where_small():
    plain = analysis_of("questionnaire", components=3, rotation="oblimin")
    columns = Columns.of(
        replace(column, description=f"About {column.name}") for column in plain.table.columns
    )
    analysis = run(replace(plain.table, columns=columns), plain.recipe)
    panel, whole = drawn("rotated", analysis, hide_below=0.4), tables.rotated_loadings(analysis)
    shown = panel.table[whole.columns]
    pd.testing.assert_frame_equal(shown, whole.where(whole.abs() >= 0.4).loc[shown.index])
    leaning = list(zip(shown.abs().idxmax(axis=1), -shown.abs().max(axis=1), strict=True))
    assert leaning == sorted(leaning) and len(leaning) == 12
    assert list(panel.table["label"]) == [f"About {name}" for name in shown.index]
    assert panel.shading.shape == panel.table.shape
    assert cell_texts(panel.table.iloc[[0, -1]])[1] == [f"{shown.iloc[0, 0]:.2f}", ""]
    theirs = from_r("after_fit")["psych"]["questionnaire"]
    for number in (*theirs["oblimin"]["sums"], theirs["kmo"]):
        assert f"{number:.3f}" in said(panel)
    assert drawn("rotated", analysis, hide_below=0).table.notna().all(axis=None)


def test_small_loadings_keep_their_digits_and_their_shades():
    panel = drawn("variable_table", analysis_of(frame_of(planted(12, 400, 2))))
    assert {len(text.partition(".")[2]) for text in cell_texts(panel.table)[0]} == {3}
    assert_allclose(panel.shading * panel.table.abs().max(axis=None), panel.table)
    assert "SPSS" in panel.caption


@pytest.mark.parametrize("p", [13, 40, 300])
def test_the_circle_fills_its_card_and_can_show_every_variable(p):
    analysis = analysis_of(frame_of(planted(50, p, 2)))
    few, every = (drawn("circle", analysis, CARD, every_variable=on) for on in (False, True))
    arrows = len(tips(named(few, "variables")))
    assert arrows == p if p == 13 else arrows <= 8
    lines = tips(named(every, "spokes" if p == 300 else "variables"))
    assert_allclose(np.sort(lines, axis=0), np.sort(analysis.pca.correlations[:, :2], axis=0))
    up = few.figure["layout"]["yaxis"]
    assert 2 / np.ptp(up["range"]) * np.ptp(up["domain"]) > 0.83


def test_the_curve_of_held_out_cells_offers_its_suggestion():
    panel = cross_validation.VIEW.panel(
        analysis_of("questionnaire", scaling="centered", components=5), Display(), CARD
    )
    theirs = from_r("after_fit")["held_out"]["questionnaire"]
    assert_allclose(points(named(panel, "curve"))[:7], np.c_[range(7), 100 * np.array(theirs)])
    assert panel.buttons[0].change == {"components": 3}


def test_one_click_makes_the_clusters_that_the_curve_suggests():
    (make,) = clusters.VIEW.panel(analysis_of("wine", components=3), Display(), CARD).buttons
    assert make.change == {"clusters": "auto", "color": None}
    analysis = analysis_of("wine", components=3, clusters="auto")
    assert make.label == "Make 3 clusters" and analysis.groups("cluster")[1] == ("1", "2", "3")
    assert clusters.PROFILES.panel(analysis, Display(), CARD).table.shape == (13, 3)
    assert drawn("biplot", analysis, ellipses="data").figure != drawn("biplot", analysis).figure
