"""Each rule by itself: a column, row or sheet that it must take, and one that it must leave."""

import numpy as np
import pandas as pd
import pytest

from components.data import Reading
from components.data.guess import codes, layout, off_scale, orientation, samples
from components.data.guess.draft import Draft
from components.data.guess.grid import split
from components.data.guess.layout import Head, Top, Verdict
from components.data.profile import Profile

RNG = np.random.default_rng(0)
N = 24
ROW, NOISE = np.arange(N), RNG.normal(9, 2, (N, 3)).round(2)
SHUFFLED = RNG.permutation(N)


def columns(name, values):
    numbers, names = np.asfortranarray(np.c_[values, NOISE]), [name, "a", "b", "c"]
    everything = np.ones(4, bool)
    return codes.NumericColumns(
        numbers, names, Profile.of(numbers), everything, ~everything, False, [*names, "ResponseId"]
    )


COLUMNS = {
    codes.years: (("Jahr", 1990 + ROW % 5), ("Jahr", 1990.5 + ROW % 5)),
    codes.counting: (("x", ROW + 7), ("x", ROW * 2)),
    codes.dates: (("x", 20010601 + ROW), ("x", 20010671 + ROW)),
    codes.identifiers: (("SampleID", SHUFFLED), ("NO", SHUFFLED)),
    codes.named_classes: (("sex", SHUFFLED % 2), ("legs", SHUFFLED % 2)),
    codes.design_codes: (("x", ROW // 3 + 1), ("x", SHUFFLED // 3 + 1)),
    codes.axis: (("time (s)", ROW / 4), ("time (s)", SHUFFLED / 4)),
    codes.bookkeeping: (("Progress", SHUFFLED), ("Q1", SHUFFLED)),
    codes.lone_years: (("x", 1990 + SHUFFLED), ("x", 1490 + SHUFFLED)),
    codes.long_and_unique: (("x", 700_000 + SHUFFLED), ("x", 700_000 + SHUFFLED % 5)),
    codes.few_values: (("x", SHUFFLED % 3), ("x", SHUFFLED % 3 * 50)),
}


@pytest.mark.parametrize("rule", [entry[0] for entry in codes.RULES], ids=lambda rule: rule.__name__)
def test_a_rule_for_any_column(rule):
    taken, left = (rule(columns(*column)).tolist() for column in COLUMNS[rule])
    assert (taken, any(left)) == ([True, False, False, False], False)


@pytest.mark.parametrize("rule", [entry[0] for entry in codes.EDGE_RULES], ids=lambda rule: rule.__name__)
def test_a_rule_for_the_first_or_last_column(rule):
    assert [bool(rule(columns(*column), 0, [1, 2, 3])) for column in COLUMNS[rule]] == [True, False]


CASES = "".join(f"s{i},{a},{b},{c},{a + c:.2f}\n" for i, (a, b, c) in enumerate(NOISE))
TOP_ROWS = {
    Head.skipped_by_the_user: ("s,1,2,3,4", False, Verdict.OPEN),
    Head.words_over_numbers: ("id,a,b,c,d", False, Verdict.NAMES),
    Head.dashes_for_units: (",-,-,-,-", True, Verdict.ABOVE),
    Head.prose: ("Gain,2.5", False, Verdict.OPEN),
    Head.setting: ("LOD,0.1,0.2,0.1,0.3", True, Verdict.ABOVE),
    Head.numbers_as_names: ("site,400,500,600,700", False, Verdict.NAMES),
    Head.codes: ("factor,1,1,1,1", True, Verdict.OPEN),
    Head.level_of_a_header: ("zone,1,1,2,2", False, Verdict.NAMES),
}


@pytest.mark.parametrize("rule", layout.RULES, ids=lambda rule: rule.__name__)
def test_a_rule_for_the_rows_above_the_cases(rule):
    row, named, verdict = TOP_ROWS[rule]
    head = Head(split(f"{row}\n{CASES}".encode(), ","), Reading(skip_rows=(1,)))
    assert [rule(head, row, Top([], named)) for row in (0, 1)] == [verdict, None]


COUNTS = pd.DataFrame(RNG.poisson(np.outer(RNG.lognormal(5, 1, N), np.ones(5))), columns=list("ABCDE"))


def draft_of(frame, **known):
    numbers = np.asfortranarray(frame, float)
    return Draft(list(frame), np.ones(frame.shape[1], bool), numbers, {}, Reading(), **known)


EXTRAS = {
    samples.properties: {"Length": COUNTS["A"] + 1},
    samples.totals: {"Razem": COUNTS.sum(axis=1)},
    samples.strangers: {"Länge": RNG.integers(90, 400, N)},
}


@pytest.mark.parametrize("rule", samples.RULES, ids=lambda rule: rule.__name__)
def test_a_rule_for_columns_that_are_no_samples(rule):
    assert rule(draft_of(COUNTS.assign(**EXTRAS[rule])), list(range(6))) == [5]
    assert rule(draft_of(COUNTS.assign(F=COUNTS["A"] + 1)), list(range(6))) == []


PLAIN = pd.DataFrame(RNG.normal(9, 1, (N, 6)).round(2), [f"r{chr(97 + i)}" for i in ROW], list("ABCDEF"))
SHEETS = {
    orientation.named_like_genes: PLAIN.set_axis([f"ENSMUSG{i:011}" for i in ROW]).to_csv(),
    orientation.headed_as_variables: PLAIN.rename_axis("Metabolite name").to_csv(),
    orientation.placed_like_features: PLAIN.assign(chrom="chr2", start=ROW * 977).to_csv(),
    orientation.columns_repeat_each_other: pd.DataFrame(
        RNG.normal(8, 0.2, (1000, 5)) + RNG.normal(0, 1, (1000, 1)),
        [f"r{i}" for i in range(1000)],
        list("ABCDE"),
    ).to_csv(),
    orientation.annotated_columns: PLAIN.to_csv().replace("\n", "\ndiet" + ",fat,lean" * 3 + "\n", 1),
    orientation.rows_differ_in_scale: PLAIN.mul(10.0 ** (ROW % 5), axis=0).to_csv(),
}


@pytest.mark.parametrize("rule", orientation.SIGNS, ids=lambda rule: rule.__name__)
def test_a_sign_that_the_variables_are_in_rows(load, monkeypatch, rule):
    monkeypatch.setattr(orientation, "SIGNS", (rule,))
    assert [sign for sign, text in SHEETS.items() if "Which are the cases" in load(text).asked] == [rule]


@pytest.mark.parametrize(
    ("rule", "counts", "found"),
    [
        (off_scale.below_the_scale, {-2: 1, -1: 2, 1: 9, 2: 9, 3: 9}, [-2, -1]),
        (off_scale.below_the_scale, {-2: 5, -1: 9, 0: 9, 1: 9, 2: 5}, []),
        (off_scale.below_the_scale, {-3: 9, -1: 9, 1: 9, 3: 9}, []),
        (off_scale.above_the_scale, {1: 9, 2: 9, 3: 9, 4: 5, 8: 1, 9: 2}, [8, 9]),
        (off_scale.above_the_scale, {0: 30, 1: 9, 2: 4, 3: 1, 9: 1}, []),
        (off_scale.above_the_scale, {18: 1, 45: 2, 80: 1, 99: 1}, []),
    ],
)
def test_a_rule_for_codes(rule, counts, found):
    tally = np.array(list(counts), float), np.array(list(counts.values()))
    assert (rule(*tally) if min(counts) < 0 else rule(*tally, sharing=1)).tolist() == found
