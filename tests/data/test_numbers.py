import numpy as np
import pytest


def column(*cells, delimiter="\t"):
    rows = [("name", "x", "y"), *((f"s{i}", cell, str(7 * i % 5 + i)) for i, cell in enumerate(cells))]
    return "".join(delimiter.join(row) + "\n" for row in rows)


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        (["1,234.5", "12,345,678", "7"], [1234.5, 12345678, 7]),
        (["1.234,5", "12.345.678", "0,435"], [1234.5, 12345678, 0.435]),
        (["0,435", "1,234", "12,500"], [0.435, 1.234, 12.5]),
        (["1 234,5", "1\u00a0000", "2\u202f500,25"], [1234.5, 1000, 2500.25]),
        (["1'234.5", "12,34,567", ".28"], [1234.5, 1234567, 0.28]),
        (["$1.50 ", "-$2.25", "$ 1,000.00"], [1.5, -2.25, 1000]),
        (["1,50 €", "2,25€", "3 EUR"], [1.5, 2.25, 3]),
        (["12%", "7.5 %", "-1.20%"], [12, 7.5, -1.2]),
        (["(1,200.50)", "−3.5", "4.5-"], [-1200.5, -3.5, -4.5]),
        (["1.5E+03", "+2e-2", "1.0D+02"], [1500, 0.02, 100]),
        (["1,5E+03", "2,5", "3"], [1500, 2.5, 3]),
    ],
)
def test_numbers_as_people_write_them(load, cells, values):
    table = load(column(*cells))
    assert (table["x"], table.said) == (values, "")


@pytest.mark.parametrize(
    ("delimiter", "cells", "guess", "other"),
    [
        (";", ["1,234", "2,500", "7,125"], 1.234, 1234),
        (",", ['"1,234"', '"2,500"', '"7,125"'], 1234, 1.234),
        (";", ["1.234", "2.500", "7.125"], 1.234, 1234),
    ],
)
def test_an_ambiguous_mark_is_asked_about(load, delimiter, cells, guess, other):
    table = load(text := column(*cells, delimiter=delimiter))
    assert table["x"][0] == guess
    assert "ambiguous" in table.asked
    for answer, value in zip(table.answers[0], (guess, other), strict=True):
        assert (load(text, **answer)["x"][0], load(text, **answer).asked) == (value, "")


def test_the_convention_is_never_decided_cell_by_cell(load):
    table = load(column("1.5", "2.25", "0,435", "4.5"))
    assert table["x"] == [1.5, 2.25, None, 4.5]
    assert "“0,435” in x" in table.said


@pytest.mark.parametrize("mark", ["", "NA", "NaN", "?", ".", "..", "-", "#N/A", "#DIV/0!", " na "])
def test_missing_marks(load, mark):
    table = load(column(mark, "1.5", "2.5", "4", mark))
    assert (table["x"], table.said) == ([None, 1.5, 2.5, 4, None], "")
    assert (table.table.column("x").count, table.table.column("x").mean) == (3, pytest.approx(8 / 3))


def test_infinite_values_are_missing_and_counted(load):
    table = load(column("inf", "1.5", "2.5", "4", "-Inf"))
    assert (table["x"], table.said) == ([None, 1.5, 2.5, 4, None], "2 infinite values read as missing.")


def test_marks_in_text(load):
    table = load("sex,region,x,y\nf,NA,1.5,2\nNA,EU,2.5,1\nm,AS,3,7\nf,ND,1,1\n")
    assert (table["sex"], table["region"]) == (["f", None, "m", "f"], ["NA", "EU", "AS", "ND"])


@pytest.mark.parametrize("sentinel", ["-999", "-99.99", "-9999.0", "9999"])
def test_repeated_far_sentinels_are_missing_until_kept(load, sentinel):
    table = load(text := column("1.5", sentinel, "-2.5", sentinel, "4"))
    assert table["x"] == [1.5, None, -2.5, None, 4]
    assert "far outside" in table.said
    assert load(text, **table.changes[0])["x"][1] == float(sentinel)


@pytest.mark.parametrize(
    "cells",
    [
        ["99", "85", "99", "60", "72"],
        ["-999", "-850", "-999", "400", "-1200"],
        ["9.99", "99.99", "99.99", "55"],
    ],
)
def test_nines_among_their_like_are_values(load, cells):
    assert load(column(*cells))["x"] == [float(cell) for cell in cells]


def test_below_detection_is_missing_but_filled(load):
    table = load(column("0.8", "<0.05", "< LOD", "0.4", "BDL"))
    rows, slots, fills = table.table.below_detection
    assert (table["x"], table.table.column("x").count) == ([0.8, None, None, 0.4, None], 2)
    assert (rows.tolist(), slots.tolist(), fills.tolist()) == ([1, 2, 4], [0, 0, 0], [0.025, 0.2, 0.2])
    assert "3 values below detection filled with half the stated limit, else half" in table.said


def test_a_limit_follows_the_decimal_mark(load):
    assert load(column("0,8", "<0,05", "1,5")).table.below_detection[2].tolist() == [0.025]


@pytest.mark.parametrize("row", range(4))
def test_a_stray_word_costs_one_cell(load, row):
    cells = ["1.5", "2.5", "4.5", "3.5"]
    cells[row] = "broken"
    table = load(column(*cells))
    assert (table.active, table["x"].index(None), table.table.n_rows) == (["x", "y"], row, 4)
    assert "“broken” in x" in table.said


def test_floats_read_back_exactly(load):
    rng = np.random.default_rng(0)
    values = rng.normal(size=(300, 3)) * 10.0 ** rng.integers(-30, 30, (300, 3))
    text = "a;b;c\n" + "".join(";".join(map(repr, row)) + "\n" for row in values.tolist())
    np.testing.assert_array_equal(load(text).values, values)
    np.testing.assert_array_equal(load(text.replace(".", ",")).values, values)


@pytest.mark.parametrize("chosen", [None, "cp1250", "cp1251", "cp1257", "cp932"])
def test_pounds_survive_a_wrong_encoding(load, chosen):
    table = load("site,price,cost\na,£1.5,£5.50\nb,£2.5,£7\nc,£3,£12\n".encode("cp1252"), encoding=chosen)
    assert (table["price"], table["cost"]) == ([1.5, 2.5, 3], [5.5, 7, 12])


def test_micrograms_in_a_windows_file(load):
    assert load("site,Cd µg/kg,Pb µg/kg\na,1.5,2\nb,2.5,1\n".encode("cp1252")).active[0] == "Cd µg/kg"


def test_counts_that_happen_to_peak_at_999_are_values(load):
    peaks = [999, 999, *range(940, 1060, 15)]
    rows = [range(len(peaks)), [1] * len(peaks), [3] * len(peaks), [0] * len(peaks), peaks]
    table = load("".join(",".join(map(str, row)) + "\n" for row in rows), header_row=1)
    assert table.values[-1].tolist() == peaks


def test_the_flags_of_official_statistics(load):
    table = load(column("57.8 p", ": c", "69.5 bep", "7 e", "3.5 "))
    assert (table["x"], table.said) == ([57.8, None, 69.5, 7, 3.5], "")


def test_a_repeated_sentinel_is_the_only_negative_among_incomes(load):
    assert load(column("52000", "-999", "0", "-999", "91000"))["x"] == [52000, None, 0, None, 91000]


@pytest.mark.parametrize(("others", "missing"), [((0, 40), 6), ((-200, 0), 0)])
def test_a_floor_that_columns_share_is_a_sentinel_if_far_off(load, others, missing):
    values = np.random.default_rng(0).uniform(*others, (30, 3)).round(1)
    values[[3, 7]] = -200
    table = load("s,a,b,c\n" + "".join(f"s{i},{a},{b},{c}\n" for i, (a, b, c) in enumerate(values)))
    assert np.isnan(table.values).sum() == missing
