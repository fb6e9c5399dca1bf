"""A correlation or covariance matrix gives all that its cases would, except what needs the cases."""

import json

import numpy as np
import pandas as pd
import pytest

from components import UserError, analyze
from components.cli import main
from components.spec import Display
from components.views import VIEWS, Canvas
from tests.core.support import REFERENCE, close, noise

ITEMS = pd.read_csv(REFERENCE / "questionnaire.csv")
WITHOUT_CASES = {"scree", "circle", "loadings", "heatmap", "variable_table", "rotated", "varimax", "variance"}


@pytest.fixture
def path(tmp_path):
    ITEMS.corr().to_csv(tmp_path / "r.csv")
    return tmp_path / "r.csv"


@pytest.mark.parametrize("rotation", ["varimax", "oblimin"])
def test_the_numbers_are_those_of_the_cases(path, rotation):
    settings = {"components": 3, "rotation": rotation, "supplementary": "item_c"}
    ours, theirs = analyze(path, sample_size=300, **settings), analyze(ITEMS, **settings)
    for name in (
        "variance",
        "loadings",
        "correlations",
        "rotated_loadings",
        "communalities",
        "kmo",
        "bartlett",
    ):
        close(getattr(ours, name), getattr(theirs, name), 1e-7)
    assert ours.suggested_components == 3


@pytest.mark.parametrize("divisor", ["n", "n-1"])
def test_a_covariance_matrix_keeps_its_own_eigenvalues(divisor):
    result = analyze(ITEMS.cov(), scaling="centered", divisor=divisor)
    close(result.variance["variance"], np.linalg.eigvalsh(ITEMS.cov())[::-1])
    assert "d" not in result.variance


def test_each_refusal_says_what_is_needed(path, tmp_path):
    result = analyze(path)
    for name in ("bartlett", "suggested_components"):
        with pytest.raises(UserError, match="Sample size"):
            getattr(result, name)
    for name in ("scores", "rotated_scores", "clusters", "diagnostics", "reconstruction", "cross_validation"):
        with pytest.raises(UserError, match="needs the cases"):
            getattr(result, name)
    with pytest.raises(UserError, match="needs the cases"):
        result.export(tmp_path / "scores.csv")
    for settings, cause in ({"scaling": "raw"}, "means"), ({"transform": "log"}, "Transform"):
        with pytest.raises(UserError, match=cause):
            analyze(path, **settings)


@pytest.mark.parametrize("sample_size", [None, 300])
def test_every_view_draws_or_says_what_it_needs(path, sample_size):
    analysis, drawn = analyze(path, sample_size=sample_size).analysis, set()
    for view in VIEWS:
        if view.present(analysis, display := Display(expanded=view.slug)):
            try:
                view.panel(analysis, display, Canvas())
                drawn.add(view.slug)
            except UserError as error:
                assert "needs the cases" in str(error) or (not sample_size and "Sample size" in str(error))
    assert drawn >= WITHOUT_CASES | {"findings"}
    assert ("parallel" in drawn) == bool(sample_size)


def test_exports_and_the_command_line_need_no_cases(path, tmp_path, capsys):
    result = analyze(path, components=3)
    book, report = result.export(tmp_path / "out.xlsx", tmp_path / "out.html")
    close(pd.read_excel(book, "rotated loadings", index_col=0, engine="calamine"), result.rotated_loadings)
    assert "Rotated components" in report.read_text("utf-8")
    for text in (result.methods, repr(result), result._repr_html_(), *result.findings):
        assert "2 cases" not in text
    assert main(["analyze", str(path), "--sample-size", "300", "--json"]) == 0
    printed = json.loads(capsys.readouterr().out)
    assert printed["n_cases"] == 300
    close(printed["bartlett"]["statistic"], analyze(ITEMS).bartlett.statistic)


def test_a_mended_matrix_says_so():
    rounded = pd.DataFrame(noise(6, 9)).add_prefix("v").corr().round(2)
    assert any("negative eigenvalue" in notice for notice in analyze(rounded).notices)
