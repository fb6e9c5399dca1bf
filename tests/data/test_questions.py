"""Where two readings are plausible, the likelier is used and a question offers both."""

from functools import partial

import numpy as np
import pandas as pd
import pytest

from components.data import Table, from_frame, read_like, too_few_variables
from components.messages import ReadingError, UserError
from components.spec import Spec, read_for

RNG = np.random.default_rng(0)
N = 40
MEASURES = pd.DataFrame(RNG.normal([5, 50, 0.5], [1, 9, 0.1], (N, 3)).round(3), columns=["a", "b", "c"])
ITEMS = pd.DataFrame(RNG.integers(1, 6, (N, 4)), columns=list("wxyz"))
COUNTS = pd.DataFrame(RNG.poisson(np.outer(RNG.lognormal(5, 1.5, N), [1, 2, 1.5, 1])), columns=list("KLMP"))
GENES = COUNTS.set_axis(pd.Index([f"Xq{chr(97 + i % 26)}{i}" for i in range(N)], name="Gene symbol"))
WIDE = MEASURES[:9].set_axis(pd.Index(list("rstuvwxyz"), name="Baum"))
LONG = WIDE.reset_index().melt("Baum", var_name="Größe", value_name="Zahl")


def csv(frame):
    return frame.to_csv(index=frame.index.name is not None)


def with_cells(frame, value, *cells):
    frame = frame.astype(object)
    for cell in cells:
        frame.iloc[cell] = value
    return frame


SOME = (3, 0), (7, 1), (8, 1), (20, 2)
SKEWED = pd.DataFrame(RNG.geometric(0.4, (N, 3)), columns=list("xyz"))
DOUBTS = {
    **{
        f"code {code}": (with_cells(ITEMS, code, *SOME), with_cells(ITEMS, np.nan, *SOME))
        for code in (-1, -8, 9, 98, 777, 999998)
    },
    "-1 under 0": (with_cells(ITEMS - 1, -1, *SOME), with_cells(ITEMS - 1, np.nan, *SOME)),
    "-1 among decimals": (with_cells(MEASURES, -1, *SOME), with_cells(MEASURES, np.nan, *SOME)),
    "long answers": (
        ITEMS.assign(Wer=np.arange(N) + 100).melt("Wer", var_name="Frage", value_name="Note"),
        ITEMS,
    ),
    "dashes": (with_cells(SKEWED, "–", *SOME), with_cells(SKEWED, 0, *SOME)),
    "dashes among answers": (with_cells(ITEMS, "-", *SOME), with_cells(ITEMS, np.nan, *SOME)),
    "not detected": (with_cells(MEASURES, "n.d.", *SOME), with_cells(MEASURES, np.nan, *SOME)),
    "long": (LONG, WIDE),
    "long, value first": (LONG[["Zahl", "Größe", "Baum"]], WIDE),
    "long, with units": (LONG.assign(Einheit=LONG["Größe"].map({"a": "m", "b": "kg", "c": "l"})), WIDE),
    "genes": (GENES, COUNTS.T),
    "genes with places": (
        GENES.assign(Anfang=np.arange(N) * 910_007 + 10**7, Length=N - COUNTS["K"].values % 7),
        COUNTS.T,
    ),
    "genes with a total": (GENES.assign(Yhteensä=GENES.sum(axis=1)), COUNTS.T),
    "families": (
        pd.concat([(GENES / 900).round(3).add_suffix("_FPKM"), GENES.add_suffix("_count")], axis=1),
        COUNTS.T,
    ),
    "class code": (MEASURES.assign(Sorte=RNG.integers(1, 4, N)), MEASURES),
    "LimeSurvey": (ITEMS.assign(lastpage=RNG.integers(1, 9, N), seed=RNG.integers(1, 10**9, N)), ITEMS),
    "covariances": (
        pd.DataFrame(MEASURES.cov().to_numpy().round(4), columns=list("pqr")),
        MEASURES.cov().round(4),
    ),
}


@pytest.fixture
def under(load):
    """The table that a recipe gives, as the page and Python get it."""

    def under(text, **settings):
        spec = Spec().replaced(settings)
        return read_for(lambda reading: load(text, **vars(reading)).table, spec.recipe)

    return under


@pytest.mark.parametrize("doubt", DOUBTS)
def test_the_likelier_reading_is_used_and_no_answer_is_asked_for_twice(load, under, seen, doubt):
    saved, right = DOUBTS[doubt]
    table = load(text := csv(saved))
    np.testing.assert_array_equal(table.values, right.astype(float))
    assert table.answers
    for question in table.table.questions:
        used, *others = question.choices.values()
        np.testing.assert_array_equal(seen(under(text, **used)).values, table.values)
        for answer in (used, *others):
            assert question.text not in seen(under(text, **answer)).asked


CLEAR = {
    "measurements": MEASURES,
    "answers": ITEMS,
    "answers around zero": ITEMS - 3,
    "counts": SKEWED,
    "dashes beside zeros": with_cells(ITEMS - 1, "-", *SOME),
    "compounds as cases": (MEASURES * [1, 100, 0.01])
    .assign(d=MEASURES["a"] ** 6)
    .rename_axis("compound")
    .rename(index="c{}".format),
    "a panel": MEASURES.assign(firm=list("ABCDEFGH") * 5, year=np.repeat(np.arange(2001, 2006), 8)),
    "rain a year": MEASURES.assign(rain_yr=RNG.uniform(1000, 2100, N).round(1)),
    "a design": pd.concat(
        [pd.DataFrame({"Linie": np.arange(N) // 4 + 1, "Wdh": np.arange(N) % 4 + 1}), MEASURES], axis=1
    ),
}


@pytest.mark.parametrize("name", CLEAR)
def test_a_clear_file_asks_nothing(load, name):
    table = load(csv(CLEAR[name]))
    assert (table.asked, table.table.n_rows) == ("", N)
    assert table.active == [name for name in CLEAR[name] if name not in ("firm", "year", "Linie", "Wdh")]


def test_nd_is_filled_low_unless_it_marks_holidays(load):
    assert len(load(csv(DOUBTS["not detected"][0])).table.below_detection[0]) == len(SOME)
    series = with_cells(MEASURES, "ND", 5, 11, (20, 1)).set_axis(pd.date_range("2020", periods=N, name="d"))
    table = load(csv(series))
    assert (table.asked, len(table.table.below_detection[0])) == ("", 0)


def test_dashes_are_found_in_every_block(load, small_blocks):
    counts = pd.DataFrame(RNG.geometric(0.4, (2000, 3)) - 1, columns=list("xyz"))
    np.testing.assert_array_equal(load(csv(counts.astype(object).replace(0, "-"))).values, counts)


def test_a_long_table_keeps_what_describes_its_cases(load):
    frame = pd.concat([LONG.assign(year=year, Art=LONG["Baum"] < "v") for year in (2001, 2002)])
    table = load(csv(frame.rename(columns={"Größe": "indicator", "Zahl": "value"})))
    assert (table["case"][0], table.table.n_rows, table.active) == ("r 2001", 18, list("abc"))
    assert table.roles["Art"] == "group"


def test_conditions_are_no_families(load):
    names = [f"{condition}_{n}" for condition in ("ctrl", "drug") for n in (1, 2, 3)]
    genes = pd.concat([GENES, GENES.iloc[:, :2] + 3], axis=1).set_axis(names, axis=1)
    assert load(csv(genes))["case"] == names


def test_roles_survive_transposing(under, seen):
    text = csv(GENES.assign(alias=[f"alias {i}" for i in range(N)]))
    settings = {"transpose": True, "roles": {"L": "ignored", "alias": "label", "alias 3": "supplementary"}}
    table = under(text, **settings)
    assert (seen(table)["case"], seen(table).active[0]) == (list("KMP"), "alias 0")
    spec, notices = Spec().replaced(settings).applied_to(table)
    assert (spec.recipe.roles, notices) == ({"alias 3": "supplementary"}, ())


def test_a_role_does_not_answer_which_way_round_a_table_is(under, seen):
    table = seen(under(csv(GENES), roles={"L": "ignored"}))
    assert (table["case"], table.answers) == (list("KMP"), [[{"transpose": True}, {"transpose": False}]])


def test_a_version_1_link_reads_as_it_did(load):
    reading = Spec.from_document({"version": 1, "recipe": {"transpose": False}}).recipe.reading
    for doubt in ("code -1", "genes", "long", "covariances"):
        table = load(csv(DOUBTS[doubt][0]), **vars(reading))
        assert (table.table.n_rows, table.asked, table.table.matrix) == (len(DOUBTS[doubt][0]), "", None)
        assert not np.isnan(table.values).any()


def test_all_of_it_is_saved(load, tmp_path):
    table = load(csv(DOUBTS["families"][0])).table
    table.save(tmp_path)
    again = Table.load(tmp_path)
    for name in ("questions", "columns", "sheet_columns", "reading", "notices"):
        assert getattr(again, name) == getattr(table, name)


R = pd.concat([MEASURES, ITEMS], axis=1).corr().round(2)
LOWER, UPPER = np.tri(7, dtype=bool), np.tri(7, dtype=bool).T


def ragged(kept, labels=True):
    lines = [
        [name] * labels + [f"{r:g}" for r in R.loc[name][keep]] for name, keep in zip(R, kept, strict=True)
    ]
    return "\n".join(" ".join(line) for line in [list(R)] * labels + lines)


MATRICES = {
    "whole": R.to_csv(sep=";", decimal=","),
    "names spelled otherwise": R.rename(index={"a": "A.", "z": "zed"}).to_csv(),
    "upper": R.where(UPPER).to_csv(),
    "no diagonal": R.where(~UPPER).to_csv(),
    "zeros above": R.where(LOWER, 0).to_csv(),
    "ragged": ragged(LOWER),
    "ragged upper": ragged(UPPER),
    "ragged and bare": ragged(LOWER, labels=False),
    "with means": pd.concat([R.assign(M=3.5 + R["a"], SD=1.2), (R[:1] + 9).set_axis(["N"])]).to_csv(),
    "as journals print it": R.map("{:.2f}**".format)
    .where(~UPPER, np.where(np.eye(7), "—", ""))
    .set_axis(range(1, 8), axis=1)
    .rename_axis("Variable")
    .to_csv(),
}


@pytest.mark.parametrize("form", MATRICES)
def test_a_correlation_matrix(load, form):
    table = load(MATRICES[form])
    assert (table.table.matrix, table.asked) == ("correlation", "")
    np.testing.assert_array_equal(table.table.numbers, R)
    assert table.active == list(R) or form == "ragged and bare"


def test_matrices_in_python_and_what_is_none(load):
    assert from_frame(MEASURES.cov()).matrix == "covariance"
    assert from_frame(np.corrcoef(ITEMS.T)).matrix == "correlation"
    assert from_frame(MEASURES[:3]).matrix is None
    assert load(R.to_csv(), form="cases").table.matrix is None
    with pytest.raises(UserError, match="distances"):
        load((1 - R).to_csv())


def worded(*words):
    return ITEMS.map(lambda answer: words[answer - 1])


SCALES = {
    "German": worded(
        "trifft gar nicht zu", "trifft eher nicht zu", "teils/teils", "trifft eher zu", "trifft voll zu"
    ),
    "Spanish": worded("Nunca", "Casi nunca", "A veces", "Casi siempre", "Siempre"),
    "French": worded("Pas du tout d'accord", "Pas d'accord", "Neutre", "D'accord", "Tout à fait d'accord"),
    "satisfaction": worded("Very dissatisfied", "Dissatisfied", "Neutral", "Satisfied", "Very satisfied"),
    "numbered": worded("1 - Ei lainkaan", "2 - Vähän", "3 - Jonkin verran", "4 - Melko", "5 - Paljon"),
    "labelled ends": worded("1 (trist)", "2", "3", "4", "5 (glad)"),
    "equals": worded("1=Aldrig", "2", "3 = Ibland", "4", "5 = Alltid"),
}


@pytest.mark.parametrize("scale", SCALES)
def test_worded_answers_are_numbered(load, seen, scale):
    for table in (load(csv(SCALES[scale])), seen(from_frame(SCALES[scale]))):
        np.testing.assert_array_equal(table.values, ITEMS)
        assert table.asked == ""


def test_an_unused_point_keeps_its_place_and_no_answer_is_missing(load):
    frame = worded("Strongly disagree", "Don't know", "Neutral", "Agree", "Strongly agree")
    np.testing.assert_array_equal(load(csv(frame)).values, ITEMS.replace(2, np.nan))


def test_a_slip_costs_one_answer_and_an_unknown_wording_is_pointed_out(load):
    table = load(csv(with_cells(SCALES["Spanish"], "Simpre", (3, 0))))
    assert (table.active, table["w"].count(None)) == (list("wxyz"), 1)
    table = load(csv(with_cells(SCALES["Spanish"], "Poco", (slice(9), 0))))
    assert "Some answers in “w” are not on that scale" in table.said


def test_an_order_can_be_given_or_taken_away(load):
    order = ("e", "d", "c", "b", "a")
    table = load(csv(worded(*order)), orders={"w": order, "x": order[::-1]})
    assert (table["w"], table["x"]) == (ITEMS["w"].tolist(), (6 - ITEMS["x"]).tolist())
    assert table.table.codes("w")[1] == table.table.column("w").order == order
    assert load(csv(SCALES["Spanish"]), orders={"w": ()}).active == list("xyz")
    assert load(csv(SCALES["Spanish"]), keep_words=True).active == []


def test_words_in_a_long_table_or_without_a_header(load):
    long = (
        SCALES["Spanish"]
        .assign(quien=[f"p{i}" for i in range(N)])
        .melt("quien", var_name="p", value_name="r")
    )
    np.testing.assert_array_equal(load(csv(long)).values, ITEMS)
    votes = (ITEMS > 2).map({True: "y", False: "n"}.get)
    np.testing.assert_array_equal(load(votes.to_csv(index=False, header=False)).values, ITEMS > 2)


def test_factors_and_booleans_in_a_frame(seen):
    factors = worded(*"edcba").astype(pd.CategoricalDtype(list("edcba"), ordered=True))
    np.testing.assert_array_equal(seen(from_frame(factors)).values, ITEMS)
    np.testing.assert_array_equal(seen(from_frame(ITEMS > 2)).values, ITEMS > 2)


def test_an_unordered_factor_of_numbers_is_a_group(seen):
    assert seen(from_frame(MEASURES.assign(w=ITEMS["w"].astype("category")))).roles["w"] == "group"


def test_a_lone_yes_or_no_is_a_group_until_it_is_made_active(load, under, seen):
    text = csv(MEASURES.assign(rökare=np.where(ITEMS["w"] > 2, "ja", "nej")))
    assert load(text).roles["rökare"] == "group"
    assert seen(under(text, roles={"rökare": "active"}))["rökare"] == (ITEMS["w"] > 2).tolist()


def test_units_and_suffixes(load):
    table = load(
        "Ort;Last;Kurs;Fans;Feld;Gabe\nA;1,5 kN;$1,2B;950;1B;5 mg\nB;12 kN;$830M;1,2K;2B;5 mg\n"
        "C;NA;$2B;17;3B;9 mg\nD;7,25 kN;$40K;280;4B;9 mg\nE;3 kN;$1M;3;5B;5 mg\nF;4 kN;$5M;44;6B;9 mg\n"
    )
    assert table.active == ["Last (kN)", "Kurs", "Fans"]
    assert table.values[1].tolist() == [12, 830e6, 1200]
    assert table.roles["Gabe"] == "group"


def test_thousands_are_told_by_the_hundreds_beside_them(load):
    table = load("ville\tx\ty\na\t12.400\t7\nb\t875\t3\nc\t1.020\t9\n")
    assert (table["x"], table.asked) == ([12400, 875, 1020], "")


def test_three_decimals_throughout_are_no_thousands(load):
    table = load((MEASURES + 1).to_csv(sep="\t", index=False, float_format="%.3f"))
    assert (table.asked, table["a"][0]) == ("", pytest.approx(MEASURES["a"][0] + 1))


def test_the_delimiter_gives_every_row_one_length(load):
    lists = [",".join(map(str, RNG.integers(100, 999, size))) for size in RNG.integers(3, 30, N)]
    np.testing.assert_array_equal(
        load(MEASURES.assign(hits=lists).to_csv(index=False, sep="|")).values, MEASURES
    )


def test_inch_marks_join_no_rows(load):
    table = load('part;x;y\n"long one;1.5;2\nbolt;2.5;7\nnut 3";3.5;1\n"a;b";4.5;3\n')
    assert table["part"] == ['"long one', "bolt", 'nut 3"', "a;b"]


def test_the_encoding_is_named_beside_a_name_that_depends_on_it(load):
    content = "Ort,Größe,Höhe\na,1.5,2\nb,2.5,1\n".encode("mac-roman")
    assert "encoding" in (table := load(content)).said
    assert load(content, **table.changes[0]).active == ["Größe", "Höhe"]


@pytest.mark.parametrize(
    ("text", "words", "adjustable"),
    [
        (csv(worded(*"edcba")), r"\(MCA\)", False),
        (csv(worded(*"edcba").assign(a=MEASURES["a"])), r"\(FAMD\)", False),
        ("a,b,c\n1.5,,\n2.5,,\n7,,\n", "“b” and “c” are empty", False),
        ("a:b\n1:2\n3:4\n", "delimiter", True),
    ],
)
def test_a_refusal_gives_the_true_cause(load, text, words, adjustable):
    table = load(text)
    with pytest.raises(UserError, match=words) as refusal:
        raise too_few_variables(table.table, table.roles)
    assert isinstance(refusal.value, ReadingError) == adjustable


SECOND_FILES = {
    "decimal comma": ("x;y\n1,5;2,25\n0,435;7\n3,1;1\n", "x;y\n1,234;2,500\n", [[1.234, 2.5]]),
    "points all the same": ("x;y\n1,5;2,25\n0,435;7\n3,1;1\n", "x;y\n1.25;2.5\n", [[1.25, 2.5]]),
    "commas between cells": ("x;y\n1,5;2,25\n0,435;7\n3,1;1\n", "x,y\n1.234,2.500\n", [[1.234, 2.5]]),
    "a sentinel": (csv(with_cells(MEASURES, -999, *SOME)), "a,b,c\n-999,40,0.5\n", [[np.nan, 40, 0.5]]),
    "a code": (
        csv(DOUBTS["code 9"][0].assign(n=np.arange(N) % 17)),
        "w,x,y,z,n\n9,1,2,3,9\n",
        [[np.nan, 1, 2, 3, 9]],
    ),
    "a scale": (csv(SCALES["Spanish"]), "w,x,y,z\nSiempre,Nunca,Siempre,A veces\n", [[5, 1, 5, 3]]),
    "yes and no": (csv(ITEMS > 2), "w,x,y,z\nyes,no,no,no\n", [[1, 0, 0, 0]]),
    "dashes": (csv(DOUBTS["dashes"][0]), "x,y,z\n-,4,2\n", [[0, 4, 2]]),
    "transposed": (csv(GENES), csv(GENES[["K"]]), [COUNTS["K"]]),
    "no longer transposed": (csv(GENES), GENES.T.to_csv(), COUNTS.T),
    "long": (csv(LONG), csv(LONG[LONG["Baum"] == "s"]), WIDE[1:2]),
    "a header of numbers": (
        MEASURES.set_axis([1, 2, 3], axis=1).to_csv(index=False),
        "1,2,3\n4,5,7\n",
        [[4, 5, 7]],
    ),
}


@pytest.mark.parametrize("name", SECOND_FILES)
def test_a_second_file_is_read_like_the_first(load, name):
    first, second, right = SECOND_FILES[name]
    first, read = load(first), partial(load, second)
    table = read_like(first.table, lambda reading: read(**vars(reading)).table)
    np.testing.assert_array_equal(table.numbers[:, [table.column(name).slot for name in first.active]], right)


@pytest.mark.parametrize(
    ("cells", "first"),
    [
        (["2020-03-01", "2020-03-02T08:00:00"], "2020-03-01"),
        (["01.03.2020", "2.3.2020"], "2020-03-01"),
        (["01/03/2020", "13/03/2020"], "2020-03-01"),
        (["03/01/2020", "03/13/2020"], "2020-03-01"),
        (["202003", "202004"], "2020-03-01"),
        (["2020Q2", "2020Q3"], "2020-04-01"),
    ],
)
def test_dates(load, cells, first):
    table = load(f"when,x,y\n{cells[0]},1.5,2\n{cells[1]},2.5,1\n").table
    assert (table.dates("when")[0], table.dates("x")) == (np.datetime64(first), None)
