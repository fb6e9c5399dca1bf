import subprocess
import sys

import numpy as np
import pandas as pd
import pytest

from components.data import from_frame, read, unfitted_notice
from components.data.examples import EXAMPLES

N = 60
RNG = np.random.default_rng(0)
MEASURES = pd.DataFrame(RNG.normal(10, 2, (N, 3)).round(3), columns=["a", "b", "c"])
DAYS = pd.date_range("2001-06-01", periods=N)


@pytest.mark.parametrize(
    ("name", "values", "role", "reason"),
    [
        ("x", np.arange(1, N + 1), "label", "row numbers"),
        ("", RNG.permutation(N) * 3, "label", "identifier"),
        ("SampleID", RNG.permutation(500)[:N], "label", "identifier"),
        ("x", RNG.permutation(900_000)[:N] + 4_000_000, "label", "identifier"),
        ("x", [f"{7 * i:04}" for i in range(N)], "label", "identifier"),
        ("x", DAYS.strftime("%Y%m%d"), "label", "dates"),
        ("x", pd.period_range("1926-07", periods=N, freq="M").strftime("%Y%m"), "label", "dates"),
        ("x", DAYS.strftime("%d.%m.%Y"), "label", "dates"),
        ("x", np.arange(1950, 1950 + N), "label", "years"),
        ("Year", RNG.integers(2007, 2010, N), "group", "years"),
        ("x", RNG.integers(1, 4, N), "group", "class code"),
        ("x", RNG.choice(["red", "blue"], N), "group", "text"),
        ("x", RNG.choice([True, False], N), "group", "text"),
        ("x", [f"case {i}" for i in range(N)], "label", "names the cases"),
        ("x", np.full(N, 0.1), "ignored", "constant"),
        ("x", np.where(np.arange(N) % 5, np.nan, RNG.random(N)), "ignored", "mostly empty"),
        ("x", np.cumsum(RNG.integers(1, 30, N)), "active", "numbers"),
        ("x", np.cumsum(RNG.random(N)), "active", "numbers"),
        ("income", RNG.integers(20_000, 90_000, N), "active", "numbers"),
        ("NO", RNG.integers(5, 90, N), "active", "numbers"),
    ],
)
def test_a_first_column(load, name, values, role, reason):
    frame = MEASURES.copy()
    frame.insert(0, name, values)
    table = load(frame.to_csv(index=False))
    first = table.table.columns[0]
    assert first.role == role
    assert reason in first.reason
    assert table.active[-3:] == ["a", "b", "c"]


def test_an_id_and_a_class_code_around_ratings_without_names(load):
    rng = np.random.default_rng(1)
    values = np.c_[rng.integers(10**6, 2 * 10**6, N), rng.integers(1, 11, (N, 6)), rng.choice([2, 4], N)]
    roles = load(pd.DataFrame(values).to_csv(index=False, header=False)).roles
    assert list(roles.values()) == ["label", *["active"] * 6, "group"]


@pytest.mark.parametrize("header", [True, False])
@pytest.mark.parametrize("seed", range(5))
def test_answers_and_counts_are_all_active(load, header, seed):
    rng = np.random.default_rng(seed)
    for values in (rng.integers(1, 6, (N, 8)), rng.poisson(rng.uniform(0.3, 20, 8), (N, 8))):
        table = load(pd.DataFrame(values).add_prefix("Q").to_csv(index=False, header=header))
        np.testing.assert_array_equal(table.values, values)


def test_columns_left_out_are_named(load):
    frame = MEASURES.assign(flat=1.5, rare=np.where(np.arange(N) < 5, MEASURES["a"], np.nan))
    assert load(frame.to_csv(index=False)).said == (
        "“flat” is constant and “rare” is mostly empty, so they are not fitted."
    )
    years = MEASURES.assign(year=2007 + np.arange(N) % 3)
    assert load(years.to_csv(index=False)).said == "“year” holds years, so it is not fitted."


def test_a_code_keeps_its_spelling(load):
    table = load(
        "id,big,x,y\n007,12345678901234567891,1.5,2\n012,12345678901234567892,2.5,1\n100,5,3,7.5\n"
    ).table
    assert table.strings("id", [0, 2]) == ["007", "100"]
    assert table.strings("big", [1]) == ["12345678901234567892"]


@pytest.mark.parametrize(
    ("slug", "active", "group"), [("penguins", 4, "year"), ("digits", 61, "digit"), ("wine", 13, "cultivar")]
)
def test_the_examples(seen, slug, active, group):
    table = seen(read(EXAMPLES[slug].path))
    assert (len(table.active), table.roles[group]) == (active, "group")


def test_digits_without_their_header(load):
    table = load(EXAMPLES["digits"].path.read_text().split("\n", 1)[1])
    assert (len(table.active), table.roles["Column 65"], table.table.n_rows) == (61, "group", 1797)


def test_a_clean_file_is_read_without_pandas():
    code = (
        "import sys, pathlib; from components.data import read; "
        "read(pathlib.Path(sys.argv[1])); assert 'pandas' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", code, EXAMPLES["penguins"].path], check=True)


@pytest.mark.parametrize(
    "last",
    [
        {"charges": np.random.default_rng(2).integers(10_000, 90_000, N)},
        {"voltage": np.resize([200, 250, 300, 350], N)},
        {"damage": np.resize([1, 2, 3, 4, 5], N), "treatment": np.resize([0, 1], N)},
    ],
)
def test_a_named_measurement_near_the_edge_is_active(load, last):
    assert load(MEASURES.assign(**last).to_csv(index=False)).active == ["a", "b", "c", next(iter(last))]


def test_a_response_beside_a_spectrum_is_supplementary():
    spectra = pd.DataFrame(RNG.random((12, 60)), columns=[f"{900 + 2.5 * step:g}" for step in range(60)])
    table = from_frame(spectra.assign(protein=RNG.normal(12, 1, 12)))
    assert [column.role for column in table.columns] == ["active"] * 60 + ["supplementary"]
    assert "“protein” stands beside a numbered series" in unfitted_notice(table.columns).text
