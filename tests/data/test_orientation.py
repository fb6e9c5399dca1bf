"""Transposing, and joining metadata."""

import numpy as np
import pandas as pd
import pytest

from components.data import join
from components.messages import UserError

VALUES = np.random.default_rng(0).normal(size=(10, 8)).round(3)
SAMPLES = [f"s{i}" for i in range(8)]
HEADER, BODY = pd.DataFrame(VALUES, list("ABCDEFGHIJ"), SAMPLES).to_csv().split("\n", 1)
TISSUE, GRADE = "tissue" + ",liver,lung" * 4 + "\n", "grade" + ",1,1,2,2" * 2 + "\n"


@pytest.mark.parametrize("text", [GRADE + TISSUE + BODY, TISSUE + GRADE + BODY, BODY + TISSUE])
def test_annotation_rows_suggest_transposing_and_become_groups(load, text):
    table = load(f"{HEADER}\n{text}")
    np.testing.assert_array_equal(table.values, VALUES.T)
    assert table.answers == [[{"transpose": True}, {"transpose": False}]]
    np.testing.assert_array_equal(load(f"{HEADER}\n{text}", transpose=False).values, VALUES)
    turned = load(f"{HEADER}\n{text}", transpose=True)
    np.testing.assert_array_equal(turned.values, VALUES.T)
    assert (turned["case"], turned.active, turned.said) == (SAMPLES, list("ABCDEFGHIJ"), "")
    assert (turned.roles["tissue"], turned["tissue"][:2]) == ("group", ["liver", "lung"])
    assert turned.roles.get("grade", "group") == "group"


def test_variable_names_or_scales_suggest_it_and_a_plain_table_does_not(load):
    scaled = pd.DataFrame((VALUES + 9) * 10.0 ** np.arange(-5, 5)[:, None], list("ABCDEFGHIJ"), SAMPLES)
    assert load(f"Gene ID{HEADER}\n{BODY}").answers == [[{"transpose": True}, {"transpose": False}]]
    assert load(scaled.to_csv()).answers == [[{"transpose": False}, {"transpose": True}]]
    assert load(f"{HEADER}\n{BODY}").asked == load(scaled.T.to_csv()).asked == ""


def test_wavelengths_in_the_first_column_name_the_variables(load):
    text = pd.DataFrame(VALUES, pd.Index(np.arange(10) * 2.5 + 400, name="nm"), SAMPLES).to_csv()
    assert load(text, transpose=True).active[:2] == ["400", "402.5"]


def test_below_detection_is_filled_by_variable_after_transposing(load):
    table = load("element,a,b,c\nMg,<LOD,8,6\nAl,0.1,0.3,0.2\nSi,2,1,3\n", transpose=True).table
    assert [part.tolist() for part in table.below_detection] == [[0], [table.column("Mg").slot], [3]]


@pytest.fixture
def table(load):
    return load("id,x,y\ns1,1.5,2\ns2,2.5,1\ns3,3,7.5\ns4,1,1\ns1,4,4\n").table


def test_metadata_joins_by_label_and_lists_the_rest(load, seen, table):
    metadata = load("diet,sample,x\nlow,S2,20.5\nhigh,s1,10.5\nlow,s9,90.5\nhigh,s3,30.5\nlow,s3,0.5\n").table
    joined = seen(join(table, metadata, "id"))
    assert joined.roles == {
        "id": "label",
        "x": "active",
        "y": "active",
        "diet": "group",
        "x (2)": "supplementary",
    }
    assert joined["diet"] == ["high", "low", "high", None, "high"]
    assert joined["x (2)"] == [10.5, 20.5, 30.5, None, 10.5]
    assert joined.table.column("x (2)").mean == 18
    for words in ("1 case without metadata: s4", "without a case: s9", "the label came before: s3"):
        assert words in joined.said


def test_metadata_of_text_alone(load, seen, table):
    joined = seen(join(table, load("id,diet\ns1,a\ns2,b\ns3,a\ns4,b\n").table, "id"))
    assert (joined["diet"], joined.roles["diet"]) == (list("ababa"), "group")
    assert "Joined upload by matching its “id” to “id”, which found all 5 cases." in joined.said


@pytest.mark.parametrize(("label", "words"), [(None, "has none"), ("id", "such as s1, s2 and s3")])
def test_metadata_that_cannot_be_joined(load, table, label, words):
    with pytest.raises(UserError, match=words):
        join(table, load("id,diet\nt1,a\nt2,b\n").table, label)


def test_german_samples_are_not_taken_for_probes(load):
    assert load(f"Probe{HEADER}\n{BODY}").asked == ""
    assert load(f"Probe ID{HEADER}\n{BODY}").table.reading.transpose
