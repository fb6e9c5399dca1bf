import re
import subprocess
import sys
from types import SimpleNamespace

import numpy as np
import pandas as pd
import plotly.graph_objects as go
import pytest
from sklearn.decomposition import PCA
from sklearn.preprocessing import StandardScaler

import components
from components import UserError, analyze, show
from components.views import VIEWS
from tests.browser.harness import chromium, settle
from tests.exports.samples import PENGUINS, ROOT, USARRESTS, awkward, measurements, saved, with_gaps


@pytest.fixture
def arrests():
    return pd.read_csv(USARRESTS, index_col=0)


def test_a_path_a_frame_and_an_array_agree_with_scikit_learn(arrests):
    expected = PCA(svd_solver="full").fit_transform(StandardScaler().fit_transform(arrests))
    for data in USARRESTS, str(USARRESTS), arrests, arrests.to_numpy(), arrests.to_numpy().tolist():
        np.testing.assert_allclose(analyze(data).scores, expected, atol=1e-12)


def test_the_tables_are_labelled():
    result = analyze(USARRESTS)
    assert result.loadings.loc["Assault", "PC1"] == pytest.approx(0.5831836)
    assert result.variance.loc["PC2", "variance"] == pytest.approx(0.98976515)
    assert result.scores.index[1] == result.diagnostics.index[1] == result.reconstruction.index[1] == "Alaska"
    np.testing.assert_allclose(result.contributions.sum(), 100)
    assert result.suggested_components == 1


@pytest.mark.parametrize(
    "index",
    [
        pd.RangeIndex(100, 180, 2),
        pd.Index(np.arange(40)[::-1] * 1.5, name="v0"),
        pd.Index(["a", "b"] * 20),
        pd.date_range("2020-01-01", periods=40, tz="UTC"),
        pd.MultiIndex.from_product([range(4), list("abcdefghij")], names=["site", None]),
    ],
    ids=lambda index: type(index).__name__,
)
def test_the_index_is_kept_through_every_exclusion_and_is_no_variable(index):
    frame = with_gaps(measurements()).drop(columns="name").set_axis(index)
    result = analyze(frame, missing="leave_out", left_out=[0])
    assert list(result.loadings.index) == list(frame.columns)
    for table in result.scores, result.diagnostics, result.reconstruction, result.table("scores"):
        assert table.index.equals(frame.iloc[1:].dropna().index)
    assert result.project(frame).index.equals(index)


def test_later_changes_to_the_data_do_not_reach_the_result(arrests):
    values = np.asfortranarray(arrests, float)
    result = analyze(values)
    values[:] = 0
    np.testing.assert_allclose(result.scores, analyze(arrests).scores)


def test_cases_are_left_out_by_label_position_or_mask(arrests):
    for left_out in (
        ["Alaska", "Ohio"],
        np.array([1, 34]),
        arrests.index.isin(["Alaska", "Ohio"]),
        [34, "Alaska"],
    ):
        assert analyze(arrests, left_out=left_out).scores.index.equals(arrests.index.drop(["Alaska", "Ohio"]))


def test_columns_go_by_their_names_which_may_be_numbers(arrests):
    result = analyze(arrests.set_axis(range(2020, 2024), axis=1), supplementary=2022, roles={2020: "ignored"})
    assert list(result.correlations.index) == ["2021", "2023", "2022"]
    assert analyze(arrests.to_numpy(), supplementary="Column 1").correlations.index[-1] == "Column 1"


def test_metadata_joins_by_label(arrests):
    extra = pd.DataFrame({"twice": 2 * arrests.Murder}).iloc[::-1]
    found = analyze(USARRESTS, metadata=extra, supplementary="twice").correlations
    np.testing.assert_allclose(found.loc["twice"], found.loc["Murder"])


def test_saved_settings_load_and_keywords_override_them(tmp_path):
    first = analyze(USARRESTS, scaling="centered", flipped=1, left_out="Ohio", supplementary="Rape")
    path = first.export(tmp_path / "settings.json")[0]
    pd.testing.assert_frame_equal(analyze(USARRESTS, settings=path).scores, first.scores)
    second = analyze(USARRESTS, settings=path, scaling="raw", supplementary="Murder")
    assert (len(second.scores), list(second.loadings.index)) == (49, ["Assault", "UrbanPop"])
    assert "mean square" in second.variance


def test_new_cases_are_projected_in_any_form(arrests, tmp_path):
    result = analyze(arrests, transform="log", flipped=2)
    new, expected = arrests.iloc[:3], result.scores.iloc[:3]
    pd.testing.assert_frame_equal(result.project(new[new.columns[::-1]]), expected)
    pd.testing.assert_frame_equal(result.project(saved(new.reset_index(), tmp_path / "new.csv")), expected)
    np.testing.assert_allclose(result.project(new.to_numpy()), expected)
    for one in new.iloc[:1], new.iloc[0][::-1], new.iloc[0].tolist():
        np.testing.assert_allclose(result.project(one), expected.iloc[:1])
    gap = result.project(new.assign(Rape=[1, np.nan, 2]))
    assert list(gap.isna().all(axis=1)) == [False, True, False]


@pytest.mark.parametrize("view", VIEWS, ids=lambda view: view.slug)
def test_every_view_is_a_plotly_figure(view):
    result = analyze(PENGUINS, supplementary="year", clusters=2)
    figure = result.figure(view.slug, new_cases=PENGUINS, selected=range(30))
    assert isinstance(figure, go.Figure)
    assert figure.data or figure.layout.annotations
    assert view.slug in result.views


def test_a_figure_has_the_scores_as_plain_arrays():
    result = analyze(USARRESTS)
    figure = result.figure("biplot", y_component=3, color="", width=500)
    points = next(trace for trace in figure.data if len(trace.x) == 50)
    np.testing.assert_allclose(np.c_[points.x, points.y], result.scores[["PC1", "PC3"]], atol=1e-6)
    assert figure.layout.width == 500


def test_a_figure_of_a_sample_says_so():
    figure = analyze(np.random.default_rng(0).normal(size=(100_000, 3))).figure("biplot")
    assert "100,000" in figure.layout.annotations[-1].text


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (lambda: analyze("absent.csv"), "absent.csv"),
        (lambda: analyze(ROOT), "is a folder"),
        (lambda: analyze(USARRESTS, scalng="raw"), "Did you mean scaling"),
        (lambda: analyze(USARRESTS, scaling="big"), "raw, centered, standardized or pareto"),
        (lambda: analyze(USARRESTS, dataset="iris"), "no setting"),
        (lambda: analyze(USARRESTS, supplementary="murder"), "Murder"),
        (lambda: analyze(USARRESTS, left_out="Atlantis"), "no case “Atlantis”"),
        (lambda: analyze(USARRESTS, left_out=[True, False]), "needs 50 values"),
        (lambda: analyze(USARRESTS, settings=USARRESTS), "not PCA Lab settings"),
        (lambda: analyze(USARRESTS).figure("pie"), "biplot"),
        (lambda: analyze(USARRESTS).figure("biplot", color="Nothing"), "color cannot be"),
        (lambda: analyze(USARRESTS).figure("biplot", y_component=9), "y_component cannot be"),
        (lambda: analyze(USARRESTS).figure("biplot", scaling="raw"), "pass it to analyze"),
        (lambda: analyze(USARRESTS).table("biplot"), "The tables are"),
        (lambda: analyze(USARRESTS).project([1, 2]), "have 2 columns"),
        (lambda: analyze(USARRESTS).project(PENGUINS), "lack 4 columns"),
    ],
)
def test_a_mistake_is_explained(mistake, message):
    with pytest.raises(UserError, match=message):
        mistake()


def test_the_reprs_summarize_and_keep_text_as_text():
    text = repr(analyze(USARRESTS))
    assert all(fact in text for fact in ("50 cases, 4 variables", "62.0%", "0.5832"))
    result = analyze(awkward().rename(columns={"=1+1": "\x1b[2J"}))
    assert "\x1b" not in repr(result)
    assert "<script" not in result._repr_html_()
    assert "&lt;b&gt;x&lt;/b&gt;" in result._repr_html_()
    assert len(repr(analyze(measurements(p=500))).splitlines()) < 50


def test_importing_loads_nothing_heavy_and_analysing_loads_no_dash():
    code = f"""
import sys, components
assert not {{"numpy", "pandas"}} & sys.modules.keys()
components.analyze({str(USARRESTS)!r}).figure("biplot")
assert not {{"dash", "flask"}} & sys.modules.keys()
"""
    subprocess.run([sys.executable, "-c", code], cwd=ROOT, check=True)
    assert set(components.__all__) <= set(dir(components))
    assert all((ROOT / package / "py.typed").exists() for package in ("components", "pca_core"))


def test_show_puts_the_dashboard_in_a_notebook_cell(tmp_path, monkeypatch):
    shown = []
    display = SimpleNamespace(display_html=lambda html, raw: shown.append(html))
    notebook = SimpleNamespace(get_ipython=lambda: SimpleNamespace(kernel=None), display=display)
    monkeypatch.setenv("PCA_LAB_STORE", str(tmp_path))
    with monkeypatch.context() as patch:
        patch.setitem(sys.modules, "IPython", notebook)
        show(analyze(measurements(n=37), scaling="centered"))
    address = re.search('<iframe src="(.*?)"', shown[0])[1]
    with chromium() as browser:
        page = browser.new_page()
        page.goto(address)
        settle(page)
        assert "37 cases" in page.inner_text("body")
        assert page.get_by_role("radio", name="Centered").is_checked()


def test_a_frames_index_follows_its_rows_past_one_that_is_no_case():
    frame = pd.read_csv(USARRESTS, index_col="State")
    with_total = pd.concat([frame, frame.sum().to_frame("Total").T])
    result = analyze(with_total)
    assert list(result.scores.index) == list(frame.index)
    assert result.clusters.index.equals(result.rotated_scores.index)
