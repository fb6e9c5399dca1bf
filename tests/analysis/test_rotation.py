"""The psychologist's numbers beside psych and GPArotation, from Python to the exports."""

import numpy as np
import pandas as pd
import pytest

from components import UserError, analyze
from components.analysis import after_fit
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
    assert "direct oblimin (delta 0) rotation of the 3 retained components, with Kaiser" in result.methods
    close(after_fit.document(result.analysis)["component_correlations"], result.component_correlations, 0)


@pytest.mark.parametrize(
    ("settings", "needs"), [({"scaling": "raw"}, "centering"), ({"components": 1}, "2 to")]
)
def test_what_cannot_be_rotated_says_so_and_still_exports(settings, needs, tmp_path):
    result = analyze(QUESTIONNAIRE, **settings)
    with pytest.raises(UserError, match=needs):
        _ = result.rotated_loadings
    assert "RC1" not in pd.read_csv(result.export(tmp_path / "out.csv", tmp_path / "out.xlsx")[0])
    assert "rotation" not in result.methods
    assert after_fit.document(result.analysis)["rotated_loadings"] is None
