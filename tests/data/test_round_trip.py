"""Random tables, saved in random forms, read back exactly."""

import csv
import gzip
import io

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

FORMS = st.fixed_dictionaries(
    {
        "delimiter": st.sampled_from(",;\t| "),
        "comma": st.booleans(),
        "number": st.sampled_from(["{!r}", "{:,}", "${:,}", "{!r}%", "{:.17e}"]),
        "mark": st.sampled_from(["", "NA", "?", "..", "n.d.", "#N/A", "-"]),
        "quoting": st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
        "end": st.sampled_from(["\n", "\r\n", "\r"]),
        "encoding": st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1252"]),
        "above": st.sampled_from([[], [["Results for 2020"], []], [["# exported"]]]),
        "below": st.sampled_from([[], [[], ["Source: our survey"]]]),
        "labels": st.booleans(),
        "units": st.booleans(),
        "total": st.booleans(),
        "trailing": st.booleans(),
        "gzip": st.booleans(),
    }
)


def saved(values, names, labels, form):
    spaces = form["delimiter"] == " "

    def spell(value):
        if np.isnan(value):
            return form["mark"] or "NA" * spaces
        text = form["number"].format(value)
        return text.translate(str.maketrans(",.", ".,")) if form["comma"] else text

    rows = [["name", *names]] + [["unit"] + ["kg"] * len(names)] * form["units"]
    rows += [[label, *map(spell, row)] for label, row in zip(labels, values.tolist(), strict=True)]
    rows += [["Total", *map(spell, np.nansum(values, axis=0).tolist())]] * form["total"]
    rows = [row[not form["labels"] :] + [""] * (form["trailing"] and not spaces) for row in rows]
    text = io.StringIO()
    writer = csv.writer(
        text, delimiter=form["delimiter"], quoting=form["quoting"], lineterminator=form["end"]
    )
    writer.writerows(form["above"] + rows + form["below"])
    content = text.getvalue().encode(form["encoding"])
    return gzip.compress(content) if form["gzip"] else content


@settings(max_examples=150, derandomize=True, deadline=None)
@given(seed=st.integers(0, 2**32), height=st.integers(8, 40), width=st.integers(2, 9), form=FORMS)
def test_a_random_table_round_trips(load, seed, height, width, form):
    rng = np.random.default_rng(seed)
    values = (rng.normal(1, 1, (height, width)) * 10.0 ** rng.integers(0, 6, width)).round(rng.choice([2, 4]))
    values[rng.integers(0, height, 3), rng.integers(1, width, 3)] = np.nan
    names = [f"durée {j}" for j in range(width)]
    labels = [f"Café, n°{i}" for i in range(height)]
    table = load(saved(values, names, labels, form))
    assert table.active == names
    np.testing.assert_array_equal(table.values, values)
    if form["labels"]:
        assert table["name"] == labels
