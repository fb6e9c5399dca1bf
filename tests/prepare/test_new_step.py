"""A step that nothing else has heard of reaches every part of the analysis and the exports."""

import runpy
from dataclasses import dataclass

import numpy as np
import pytest
from numpy.testing import assert_allclose

from components import analyze
from components.analysis import tables
from components.analysis.projection import project
from components.analysis.reconstruction import in_own_units
from components.data import from_frame
from components.messages import Notice, UserError
from components.prepare import prepared
from components.prepare.step import Step
from components.spec import Recipe
from tests.exports.samples import measurements, saved


@dataclass(frozen=True, eq=False)
class Shares(Step):
    """It mixes the variables, and undoing it takes each case's own total."""

    variables: tuple
    rows: np.ndarray
    totals: np.ndarray

    @classmethod
    def apply(cls, matrix, recipe, table):
        totals = matrix.values.sum(axis=1)
        return cls(matrix.variables, matrix.rows, totals), matrix.with_values(matrix.values / totals[:, None])

    def variables_needed(self, results):
        return self.variables

    def on_new(self, matrix, table):
        return self.apply(matrix, None, table)

    def undo(self, matrix):
        return matrix.with_values(matrix.values * self.totals[np.searchsorted(self.rows, matrix.rows), None])

    def expression(self, variable):
        return f"{variable} / total"

    def notice(self, case_names):
        return Notice("Shares were taken.")

    def methods(self):
        return "Each case was divided by its total."

    def python(self):
        return "X = X.div(X.sum(axis=1), axis=0)"

    def r(self):
        return None


@pytest.fixture
def result(monkeypatch, tmp_path):
    choosing_cases, later = prepared.steps_for(Recipe())
    monkeypatch.setattr(prepared, "steps_for", lambda recipe: (choosing_cases, (Shares, *later)))
    path = saved(measurements(), tmp_path / "data.csv")
    return analyze(path, left_out=[2], transform="log", most_variable=3, components=3)


def test_it_is_told(result):
    assert Notice("Shares were taken.") in result.analysis.notices
    assert "divided by its total. Each variable was transformed by log(x)" in result.methods
    assert result.analysis.prepared.expression("v0") == "log(v0 / total)"


def test_new_cases_take_it_and_need_all_of_its_variables(result):
    analysis, frame = result.analysis, measurements()
    assert_allclose(project(analysis, from_frame(frame)).scores[analysis.rows], result.scores, atol=1e-10)
    unkept = [name for name in frame.columns[1:] if name not in analysis.variables]
    with pytest.raises(UserError, match="lack 2 columns"):
        project(analysis, from_frame(frame.drop(columns=unkept)))


def test_it_is_undone(result):
    analysis = result.analysis
    expected = measurements().drop(index=2)[list(analysis.variables)].to_numpy()
    assert_allclose(tables.reconstruction(analysis), expected)
    assert_allclose(in_own_units(analysis, analysis.values[5], 5), expected[5])
    assert analysis.prepared.not_undone == ()


def test_undoing_stops_at_a_step_that_cannot_be_undone(result, monkeypatch):
    monkeypatch.setattr(Shares, "why_not_undone", "The totals are lost.")
    assert_allclose(tables.reconstruction(result.analysis), np.exp(result.analysis.values))
    assert result.analysis.prepared.not_undone == (Notice("The totals are lost."),)


def test_a_script_takes_it_or_else_comes_with_the_prepared_table(result, tmp_path):
    (script,) = result.export(tmp_path / "pca.py")
    assert_allclose(runpy.run_path(str(script))["scores"], result.scores, atol=1e-8)
    assert [file.suffix for file in result.export(tmp_path / "pca.R")] == [".R", ".csv"]
