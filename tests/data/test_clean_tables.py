"""Tables without a fault lose nothing, and their near neighbors are still read as they were meant."""

import numpy as np
import pandas as pd
import pytest

from components.data import from_frame, too_few_variables

DRAWS = {
    "counts": lambda rng, shape: rng.poisson(rng.uniform(0.5, 6), shape),
    "skewed counts": lambda rng, shape: rng.negative_binomial(1, rng.uniform(0.03, 0.4, shape[1]), shape),
    "answers to 5": lambda rng, shape: rng.integers(1, 6, shape),
    "answers to 9": lambda rng, shape: rng.integers(1, 10, shape),
    "genotypes": lambda rng, shape: rng.integers(0, 3, shape),
    "percentages": lambda rng, shape: rng.integers(0, 101, shape),
    "from -1": lambda rng, shape: rng.integers(-1, 6, shape),
    "across zero": lambda rng, shape: rng.normal(2, 1.5, shape).round(),
}


def saved(values):
    return pd.DataFrame(values).add_prefix("v").to_csv(index=False)


@pytest.mark.parametrize("kind", DRAWS)
def test_no_real_value_is_taken_for_a_code(kind):
    for seed in range(30):
        rng = np.random.default_rng(seed)
        values = DRAWS[kind](rng, (rng.integers(8, 40), rng.integers(3, 9)))
        np.testing.assert_array_equal(from_frame(values).numbers, values, f"seed {seed}")


@pytest.mark.parametrize(
    ("scale", "codes"),
    [((0, 3), [-1]), ((0, 11), [-1]), ((1, 6), [97, 98, 99]), ((1, 8), [9]), ((20, 80), [7777, 9999])],
)
def test_codes_are_still_found(load, scale, codes):
    rng = np.random.default_rng(0)
    values = rng.integers(*scale, (90, 5))
    coded = rng.random(values.shape) < 0.03
    table = load(saved(np.where(coded, rng.choice(codes, values.shape), values)))
    np.testing.assert_array_equal(table.values, np.where(coded, np.nan, values))


@pytest.mark.parametrize(
    "words",
    [
        ["Not at all (1)", 2, 3, 4, "Very much (5)"],
        ["1 Strongly disagree", 2, 3, 4, "5 Always"],
        ["Very inaccurate", "Moderately inaccurate", "Neither", "Moderately accurate", "Very accurate"],
        ["Extremely unlikely", "Very unlikely", "Neutral", "Very likely", "Extremely likely"],
    ],
)
def test_each_wording_keeps_its_own_point(load, words):
    points = np.random.default_rng(0).integers(0, 5, (60, 4))
    np.testing.assert_array_equal(load(saved(np.array(words)[points])).values, points + 1)


def test_yes_and_no_beside_a_measurement_are_offered(load):
    rng = np.random.default_rng(0)
    text = saved(np.c_[rng.normal(38, 1, 30).round(1), rng.choice(["yes", "no"], (30, 4))])
    table = load(text)
    assert table.active == ["v0"]
    assert len(load(text, **too_few_variables(table.table, table.roles).action.change).active) == 5


def test_a_triangle_without_its_last_column(load):
    table = load(
        "Variable,M,SD,1,2,3\n1. a,3.1,1.2,,,\n2. b,4.5,0.9,.5,,\n3. c,2.2,1.1,.3,.4,\n4. d,5,2,.1,.2,.6\n"
    )
    assert (table.table.matrix, table.active[-1]) == ("correlation", "4. d")
    assert table.values[-1].tolist() == [0.1, 0.2, 0.6, 1]


def test_row_numbers_after_a_margin(load):
    frame = pd.DataFrame(np.random.default_rng(0).normal(9, 2, (12, 3)).round(2), columns=list("abc"))
    assert load("".join(f",,{line}\n" for line in frame.to_csv().splitlines())).active == list("abc")


def test_a_few_numbers_with_three_decimals(load):
    table = load("n\ta\tb\tc\nx\t10.251\t3.120\t7.004\ny\t11.870\t2.945\t8.113\nz\t9.302\t3.561\t6.778\n")
    assert (table["a"][0], table.asked) == (10.251, "")


def test_replicates_in_a_long_table_are_averaged(load):
    lines = [
        f"s{case},{name},{case * at + extra}"
        for case in range(5)
        for at, name in enumerate("abc", 1)
        for extra in (0.5, 1.5)
    ]
    table = load("id,variable,value\n" + "\n".join(lines))
    assert (table.active, table["b"]) == (list("abc"), [1, 3, 5, 7, 9])


FRAME = pd.DataFrame(np.random.default_rng(3).normal(9, 2, (24, 4)).round(2), columns=list("abcd"))
R = FRAME.corr().round(3)


def joined(rows):
    return "".join(",".join(map(str, row)) + "\n" for row in rows)


MATRICES = {
    "SAS": [["_TYPE_", "_NAME_", *R], ["MEAN", "", *FRAME.mean()], *(["CORR", name, *R[name]] for name in R)],
    "SPSS's output": [
        ["", "", *R],
        *(
            row
            for name in R
            for row in ([name, "Pearson", *R[name]], ["", "Sig.", *[0.2] * 4], ["", "N", *[24] * 4])
        ),
    ],
    "reliabilities": [
        ["", *R],
        *([name, *R[name][:at], "(.85)", *[""] * (3 - at)] for at, name in enumerate(R)),
    ],
    "no first column": [
        ["", 2, 3, 4],
        *([f"{at + 1}. {name}", *[""] * at, *R[name][at + 1 :]] for at, name in enumerate(R)),
    ],
    "no last column": [
        ["", 1, 2, 3],
        *([f"{at + 1}. {name}", *R[name][:at], *[""] * (3 - at)] for at, name in enumerate(R)),
    ],
}


@pytest.mark.parametrize("form", MATRICES)
def test_correlations_as_programs_and_journals_print_them(load, form):
    table = load(joined(MATRICES[form]))
    assert table.table.matrix == "correlation"
    np.testing.assert_allclose(table.values, R)


def test_the_means_of_groups_at_the_foot(load):
    cases = FRAME.assign(site=list("XYZ") * 8, name=[f"p{row}" for row in range(24)])
    means = cases.groupby("site", as_index=False).mean(numeric_only=True).round(2).assign(name="Snitt")
    np.testing.assert_array_equal(load(pd.concat([cases, means]).to_csv(index=False)).values, FRAME)


def test_a_statistic_after_the_summaries_is_asked_about(load):
    cases = FRAME.rename(index="p{}".format)
    table = load(pd.concat([cases, FRAME.agg(["mean", "std"]).round(2)]).to_csv() + "LSD,0.8,0.7,0.9,1.1\n")
    assert (table.table.n_rows, "“LSD”" in table.asked) == (24, True)


@pytest.mark.parametrize("fill", ["1e+20", "9.96921e+36", "-3.4028235e+38"])
def test_the_fill_values_of_grids(load, fill):
    gappy = FRAME.mask(np.eye(24, 4, dtype=bool))
    np.testing.assert_array_equal(load(gappy.to_csv(index=False, na_rep=fill)).values, gappy)
