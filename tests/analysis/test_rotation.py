"""The psychologist's numbers beside psych and GPArotation, from Python to the exports."""

import numpy as np
import pandas as pd
import pytest

from components import UserError, analyze, json_output
from components.analysis import rotation as rotating
from pca_core import DataError
from tests.core.support import REFERENCE, close, frame, from_r, signs_towards

QUESTIONNAIRE = REFERENCE / "questionnaire.csv"
TABLES = {"questionnaire": lambda: QUESTIONNAIRE, "decathlon": lambda: frame("decathlon").iloc[:, :10]}


@pytest.mark.parametrize("name", TABLES)
def test_adequacy_matches_psych(name):
    theirs = from_r("after_fit")["psych"][name]
    result = analyze(TABLES[name](), components=theirs["k"])
    close(result.kmo, theirs["kmo"])
    close(result.kmo_by_variable, theirs["kmo_by_variable"])
    close(result.communalities, theirs["communalities"])
    assert result.bartlett == pytest.approx([theirs["bartlett"][key] for key in ("chisq", "df", "p.value")])
    assert f"χ²({result.bartlett.df}) = {theirs['bartlett']['chisq']:.2f}, p < 0.001" in result.methods


@pytest.mark.parametrize("rotation", ["varimax", "promax", "oblimin"])
@pytest.mark.parametrize("name", TABLES)
def test_rotations_match_psych_and_gparotation(name, rotation):
    reference = from_r("after_fit")["psych"][name]
    result = analyze(TABLES[name](), components=reference["k"], rotation=rotation, divisor="n-1")
    theirs = {part: np.array(values) for part, values in reference[rotation].items()}
    signs = signs_towards(result.rotated_loadings.to_numpy(), theirs["pattern"])
    close(result.rotated_loadings, theirs["pattern"] * signs, 1e-6)
    close(result.rotated_structure, theirs["structure"] * signs, 1e-6)
    close(result.component_correlations, theirs["phi"] * np.outer(signs, signs), 1e-6)
    close(result.rotated_variance["sum of squares"], theirs["sums"], 1e-6)
    close(result.rotated_scores[:20], theirs["scores"] * signs, 1e-6)


def test_a_centered_fit_is_rotated_on_the_scale_of_correlations():
    data = frame("decathlon").iloc[:, :10]
    result = analyze(data, scaling="centered", components=3, rotation="promax")
    close(result.rotated_structure, np.corrcoef(data.T, result.rotated_scores.T)[:10, 10:])
    close((result.rotated_loadings * result.rotated_structure).sum(axis=1), result.communalities)


def test_the_rotation_reaches_every_export(tmp_path):
    result = analyze(QUESTIONNAIRE, components=3, rotation="oblimin", left_out=[4])
    book, scores = result.export(tmp_path / "out.xlsx", tmp_path / "out.csv")
    sheets = pd.read_excel(book, sheet_name=None, index_col=0, engine="calamine")
    for name in ("rotated loadings", "rotated structure", "component correlations", "rotated scores"):
        close(sheets[name], getattr(result, name.replace(" ", "_")), 0)
    close(sheets["communalities"]["KMO"], result.kmo_by_variable, 0)
    close(pd.read_csv(scores).filter(like="RC").drop(4), result.rotated_scores, 1e-14)
    assert "The 3 retained components were rotated by direct oblimin (delta 0), with Kaiser" in result.methods
    close(json_output.document(result.analysis)["component_correlations"], result.component_correlations, 0)


@pytest.mark.parametrize(
    ("settings", "needs"), [({"scaling": "raw"}, "centering"), ({"components": 1}, "2 to")]
)
def test_what_cannot_be_rotated_says_so_and_still_exports(settings, needs, tmp_path):
    result = analyze(QUESTIONNAIRE, rotation="varimax", **settings)
    with pytest.raises(UserError, match=needs):
        _ = result.rotated_loadings
    assert "RC1" not in pd.read_csv(result.export(tmp_path / "out.csv", tmp_path / "out.xlsx")[0])
    assert "rotated" not in result.methods
    assert "The components were not rotated." in str(result)
    assert json_output.document(result.analysis)["rotated_loadings"] is None


def test_the_methods_name_only_a_rotation_that_was_chosen(tmp_path):
    assert "varimax" not in analyze(QUESTIONNAIRE).methods
    (settings,) = analyze(QUESTIONNAIRE, rotation="varimax").export(tmp_path / "settings.json")
    assert "rotated by varimax" in analyze(QUESTIONNAIRE, settings=settings).methods


def refuse_and_count(monkeypatch, method):
    calls = []

    def refuse(*arguments):
        calls.append(arguments)
        raise DataError("It did not settle.")

    monkeypatch.setitem(rotating.METHODS, method, refuse)
    return calls


def everything(result, folder):
    result.export(*(folder / f"out.{suffix}" for suffix in ("csv", "xlsx", "html")))
    return str(result), result.methods, json_output.document(result.analysis)


def test_a_large_rotation_waits_to_be_asked_for(monkeypatch, tmp_path):
    calls = refuse_and_count(monkeypatch, "varimax")
    everything(analyze(np.random.default_rng(0).normal(size=(20, 300)), components=10), tmp_path)
    assert not calls


def test_a_rotation_that_fails_is_tried_once_and_blocks_nothing(monkeypatch, tmp_path):
    calls = refuse_and_count(monkeypatch, "oblimin")
    printed, methods, document = everything(analyze(QUESTIONNAIRE, rotation="oblimin"), tmp_path)
    assert len(calls) == 1
    assert "It did not settle." in printed
    assert "oblimin" not in methods
    assert document["rotation"] is None
