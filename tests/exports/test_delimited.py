import io

import numpy as np
import pandas as pd

from components import analyze
from components.exports import delimited, table_csv
from tests.exports.samples import AWKWARD, PENGUINS, awkward, measurements, saved


def exported(result, tmp_path):
    return pd.read_csv(result.export(tmp_path / "out.csv")[0], float_precision="round_trip")


def test_every_original_row_in_order_with_blanks_for_cases_left_out(tmp_path):
    result, original = analyze(PENGUINS, left_out=[10]), pd.read_csv(PENGUINS)
    found = exported(result, tmp_path)
    pd.testing.assert_frame_equal(found[original.columns], original)
    scores = found.drop(columns=original.columns)
    assert list(scores.index[scores.isna().any(axis=1)]) == [3, 10, 271]
    np.testing.assert_allclose(
        scores.dropna(how="all"), result.scores.join(result.rotated_scores), rtol=1e-15
    )


def test_long_ids_keep_their_form_beside_a_gap(tmp_path):
    ids = [None, *range(123456789012, 123456789051)]
    analyze(measurements().assign(id=ids), roles={"id": "ignored"}).export(tmp_path / "out.csv")
    assert ",123456789012," in (tmp_path / "out.csv").read_text()


def test_blocks_join_up_under_one_header(tmp_path, monkeypatch):
    monkeypatch.setattr(delimited, "BLOCK_CELLS", 1)
    frame = measurements(n=350)
    pd.testing.assert_frame_equal(exported(analyze(frame), tmp_path)[frame.columns], frame)


def test_an_export_that_is_analysed_again_keeps_both_sets_of_scores(tmp_path):
    first = analyze(measurements(p=2)).export(tmp_path / "first.csv")[0]
    assert list(exported(analyze(first), tmp_path).filter(like="PC")) == ["PC1", "PC2", "PC1_2", "PC2_2"]


def test_formulas_are_disarmed_and_other_text_is_untouched(tmp_path):
    found = exported(analyze(saved(awkward(), tmp_path / "in.csv")), tmp_path)
    expected = [f"'{text}" if text[0] in "=@" else text for text in AWKWARD]
    assert list(found.name[: len(AWKWARD)]) == expected
    assert {"'=1+1", "'@SUM(A1)", AWKWARD[5]} <= set(found.columns)


def test_numbers_stay_numbers_to_the_last_digit():
    texts = ["-1.5", "+3e8", "-1+1", "\t=1", "-"]
    frame = pd.DataFrame({"x": [-1.5, 0.1 + 0.2, 5e-324, np.nan, 1e300], "t": texts})
    found = pd.read_csv(io.BytesIO(table_csv(frame)), dtype=str)
    np.testing.assert_array_equal(found.x.astype(float), frame.x)
    assert list(found.t) == ["-1.5", "+3e8", "'-1+1", "'\t=1", "'-"]


def test_dates_categories_and_mixed_cells():
    frame = pd.DataFrame(
        {"day": pd.to_datetime(["2020-01-02", None]), "kind": pd.Categorical(["=a", "b"]), "any": [1, "x"]}
    )
    assert table_csv(frame).decode().splitlines()[1:] == ['0,"2020-01-02","\'=a","1"', '1,,"b","x"']


def test_only_accents_bring_the_mark_that_excel_needs():
    assert table_csv(pd.DataFrame({"a": ["é"]})).startswith(b"\xef\xbb\xbf")
    assert table_csv(pd.DataFrame({"a": ["e"]})).isascii()
