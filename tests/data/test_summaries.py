"""A row is a summary when it equals a statistic of other rows, whatever it is called."""

import numpy as np
import pandas as pd
import pytest

from components.data import RowUse, from_frame
from components.data.guess.summaries import Rows, under_all, under_each_group
from components.messages import UserError

TOWNS = [
    "Turku",
    "Oulu",
    "Espoo",
    "Lahti",
    "Pori",
    "Vaasa",
    "Kemi",
    "Salo",
    "Kotka",
    "Rauma",
    "Imatra",
    "Hanko",
]


def cases(height=12, seed=0, labels=None):
    values = np.random.default_rng(seed).normal([6, 40, 1.3, 2500], [0.5, 8, 0.2, 700], (height, 4)).round(2)
    return pd.DataFrame(values, labels or [f"n{i}" for i in range(height)], list("abcd"))


def rows(frame, **statistics):
    return frame.agg(list(statistics.values())).round(2).set_axis(list(statistics))


def in_groups(frame, size, block):
    return pd.concat([block(frame[start : start + size]) for start in range(0, len(frame), size)])


TOWN = cases(labels=TOWNS)
TALL = cases(3000)
FORMS = {
    "Finnish mean and deviation": (TOWN, pd.concat([TOWN, rows(TOWN, Keskiarvo="mean", Hajonta="std")])),
    "Japanese, mean last": (
        TOWN,
        pd.concat([TOWN, rows(TOWN, 件数="count", 最小="min", 最大="max", 平均="mean")]),
    ),
    "a median alone": (TOWN, pd.concat([TOWN, rows(TOWN, Медиана="median")])),
    "a deviation alone": (TOWN, pd.concat([TOWN, rows(TOWN, σχ="std")])),
    "describe": (TOWN, pd.concat([TOWN, TOWN.describe()])),
    "on top": (TOWN, pd.concat([rows(TOWN, Suomi="sum"), TOWN])),
    "under groups": (TOWN, in_groups(TOWN, 4, lambda g: pd.concat([g, rows(g, Średnia="mean", Błąd="sem")]))),
    "over groups": (TOWN, in_groups(TOWN, 3, lambda g: pd.concat([rows(g, Maakunta="sum"), g]))),
    "subtotals and a total": (
        TOWN,
        pd.concat(
            [in_groups(TOWN, 4, lambda g: pd.concat([g, rows(g, Ara="sum")])), rows(TOWN, Toplam="sum")]
        ),
    ),
    "tall": (TALL, pd.concat([TALL, rows(TALL, Átlag="mean", Szórás="std")])),
    "tall in groups": (TALL, in_groups(TALL, 300, lambda g: pd.concat([g, rows(g, Átlag="mean")]))),
}


@pytest.mark.parametrize("form", FORMS)
def test_summaries_are_no_cases(load, seen, form):
    clean, saved = FORMS[form]
    for table in (load(saved.to_csv()), seen(from_frame(saved))):
        np.testing.assert_array_equal(table.values, clean)
        assert table.asked == ""
        assert (table.table.row_uses == RowUse.SUMMARY).sum() == len(saved) - len(clean)
    assert load(saved.to_csv(), keep_totals=True).table.n_rows == len(saved)


@pytest.mark.parametrize("name", ["Total", "Mean", "Somme", "S.D.", "#4", "#B7"])
def test_a_name_makes_no_summary(load, name):
    table = load(cases(labels=[*TOWNS[:-1], name]).to_csv())
    assert (table.table.n_rows, table.asked) == (12, "")


def test_a_total_of_more_than_is_listed_is_asked_about(load):
    text = pd.concat([TOWN, rows(TOWN * 1.3, Total="sum")]).to_csv()
    table = load(text)
    assert table.table.n_rows == 12
    again = [load(text, **answer) for answer in table.answers[0]]
    assert [(each.table.n_rows, each.asked) for each in again] == [(12, ""), (13, "")]


@pytest.mark.parametrize("kind", ["answers", "sparse", "decimals", "binary", "shares", "ramp"])
def test_coincidence_costs_no_case(kind):
    for seed in range(15):
        rng = np.random.default_rng(seed)
        shape = rng.integers(6, 300), rng.integers(2, 9)
        values = {
            "answers": rng.integers(1, 6, shape),
            "sparse": rng.poisson(0.7, shape) * rng.integers(1, 40, shape),
            "decimals": rng.normal(5, 1, shape).round(1),
            "binary": rng.integers(0, 2, shape),
            "shares": rng.dirichlet(np.ones(shape[1]), shape[0]).round(2),
            "ramp": np.outer(np.arange(1, shape[0] + 1), rng.integers(1, 9, shape[1])),
        }[kind]
        labels = ["".join(rng.choice(list("abcdefghij"), 8)) for _ in values]
        assert from_frame(pd.DataFrame(values, labels)).row_uses.max() == RowUse.DATA, seed


def test_each_search_by_itself():
    def searched(rule, frame):
        return rule(Rows(frame.to_numpy(), np.arange(len(frame)), lambda row: [frame.index[row]]))

    with np.errstate(all="ignore"):
        assert searched(under_each_group, FORMS["under groups"][1]) == [4, 5, 10, 11, 16, 17]
        assert searched(under_all, FORMS["tall"][1]) == [3000, 3001]
        assert searched(under_each_group, TOWN) == searched(under_all, TOWN) == []


def test_any_row_can_be_skipped_or_kept(load):
    text = "Survey\n\nsite,x,y\nLOD,0.1,0.2\na,1.5,2\n\nb,2.5,7\nc,3.5,1\n# d\nSum,7.5,10\n\nSource: us\n"
    uses = [RowUse(use).name for use in load(text).table.row_uses]
    assert " ".join(uses) == "TITLE BLANK HEADER ANNOTATION DATA BLANK DATA DATA NOTE SUMMARY BLANK NOTE"
    table = load(text, skip_rows=(7,), keep_rows=(4, 10))
    assert table["site"] == ["LOD", "a", "c", "Sum"]
    assert table.table.row_uses[6] == RowUse.SKIPPED


def test_skipping_every_row_is_refused(load):
    with pytest.raises(UserError, match="no cases"):
        load("site,x,y\na,1.5,2\nb,2.5,7\n", skip_rows=(2, 3))


def test_the_counters_of_star_are_no_genes(load):
    counters = "".join(f"N_{name},{9e5 + i},{8e5 - i}\n" for i, name in enumerate(["unmapped", "noFeature"]))
    genes = "".join(f"g{i},{i * i},{7 * i % 11}\n" for i in range(20))
    assert load(f"name,a,b\n{counters}{genes}")["name"][0] == "g0"


def grouped(sizes, statistics, labelled=True):
    clean = cases(sum(sizes))
    groups = np.split(np.arange(len(clean)), np.cumsum(sizes)[:-1])
    saved = pd.concat(pd.concat([clean.iloc[g], rows(clean.iloc[g], **statistics)]) for g in groups)
    return clean, saved.to_csv(index=labelled)


@pytest.mark.parametrize(
    ("sizes", "statistics", "labelled"),
    [
        ([700, 650], {"Átlag": "mean", "Szórás": "std"}, True),
        ([7, 9, 8], {"Mediana": "median", "Mín": "min", "Máx": "max"}, True),
        ([1, 5, 6], {"Celkem": "sum"}, True),
        ([6, 6, 6], {"m": "mean", "s": "std"}, False),
        ([24], {"m": "mean", "s": "std"}, False),
    ],
)
def test_groups_of_any_size_and_without_labels(load, sizes, statistics, labelled):
    clean, text = grouped(sizes, statistics, labelled)
    np.testing.assert_array_equal(load(text).values, clean)


def test_the_rows_of_version_1_keep_their_numbers(load):
    _, text = grouped([4, 4, 4], {"Mean": "mean"})
    labels = load(text, keep_inner_summaries=True)["Column 1"]
    assert (labels[3:6], labels[-1]) == (["n3", "Mean", "n4"], "n11")
    clean, text = grouped([4, 4, 4], {"Subtotal": "sum"})
    np.testing.assert_array_equal(load(text, keep_inner_summaries=True).values, clean)


def test_a_case_that_is_lowest_in_everything_stays(load):
    rng = np.random.default_rng(1)
    lines = [f"{row // 2 + 1},{rng.integers(1, 30)},{('control', 'drug')[row % 2]},1" for row in range(42)]
    lines[0], lines[5] = "1,1,control,1", "3,1,drug,1"
    assert load("pair,time,arm,event\n" + "\n".join(lines), form="cases").table.n_rows == 42
