"""Each untidy form of one table must read as the tidy one does."""

import gzip
import io
import zipfile

import numpy as np
import pandas as pd
import pytest

HEADER = "site,mass,width,depth\n"
ROWS = [
    "Gabès,1.5,20.25,3.1\n",
    "Béja,2.5,10.5,4.7\n",
    "Sfax,0.435,30.75,2.2\n",
    "Médenine,4.25,15.5,8.9\n",
    "Tunis,3.75,25.5,6.4\n",
]
BODY = "".join(ROWS)
CLEAN = HEADER + BODY
FRAME = pd.read_csv(io.StringIO(CLEAN))
VALUES = FRAME.iloc[:, 1:].to_numpy()


def zipped(**members):
    with zipfile.ZipFile(buffer := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return buffer.getvalue()


FORMS = {
    "semicolon": CLEAN.replace(",", ";"),
    "decimal comma": CLEAN.replace(",", ";").replace(".", ","),
    "quoted decimal comma": FRAME.to_csv(index=False, decimal=","),
    "pasted": CLEAN.replace(",", "\t").rstrip(),
    "pipe": CLEAN.replace(",", " | "),
    "spaces": FRAME.to_string(index=False),
    "spaces and decimal commas": CLEAN.replace(",", "  ").replace(".", ","),
    "doubled tabs": CLEAN.replace(",", "\t").replace("\t2.5", "\t\t2.5"),
    "all quoted": FRAME.to_csv(index=False, quoting=1),
    "space before quotes": FRAME.to_csv(index=False, quoting=1).replace(",", ", "),
    "trailing delimiters": CLEAN.replace("\n", ",\n"),
    "trailing delimiters below the header": HEADER + BODY.replace("\n", ",\n"),
    "trailing delimiters in the header": HEADER.replace("\n", ",,\n") + BODY,
    "margins": ",,,,,\n," + CLEAN.replace("\n", ",\n,") + ",,,,\n",
    "crlf": CLEAN.replace("\n", "\r\n"),
    "cr": CLEAN.replace("\n", "\r"),
    "cr cr lf": CLEAN.replace("\n", "\r\r\n"),
    **{name: CLEAN.encode(name) for name in ("utf-8-sig", "cp1252", "utf-16", "utf-16-be", "utf-32")},
    "gzip": gzip.compress(CLEAN.encode("cp1252")),
    "zip": zipped(table=CLEAN),
    "sep line": "sep=;\n" + CLEAN.replace(",", ";"),
    "title": "Survey of 2020\n\n" + CLEAN,
    "padded title": "Survey of 2020,,,\n,,,\n" + CLEAN,
    "prose": "We measured mass, width, depth, and more, in 2020.\nAsk us, or not, if need be\n\n" + CLEAN,
    "prose over spaces": "Taken in the field\n\n" + CLEAN.replace(",", " "),
    "settings": "Instrument,XR-7\nRuns,5\nGain,2.5\n" + CLEAN,
    "comments": f"# made in 2020, by us\n{HEADER}# a,b,c,d\n{ROWS[0]}# checked\n{''.join(ROWS[1:])}# end\n",
    "commented header": "# " + CLEAN.replace(",", " "),
    "units": HEADER + ",kg,mm,m\n" + BODY,
    "no units": HEADER + ",-,-,-\n" + BODY,
    "detection limits": HEADER + "LOD,0.1,0.5,0.2\n" + BODY,
    "units with a name": HEADER + "unit,(kg),(mm),(m)\n" + BODY,
    "descriptions": "where it was,how heavy it was,how wide it was,how deep it was\n" + CLEAN,
    "multipliers": HEADER + "Multiplier,1,1,1\nCurrency,NA,NA,NA\nUnit,kg,kg,kg\n" + BODY,
    "heading over the header": ",Size,,\n" + CLEAN,
    "blank rows": CLEAN.replace("\n", "\n\n"),
    "header again": HEADER + "".join(ROWS[:3]) + HEADER + "".join(ROWS[3:]),
    "notes": CLEAN + "\nSource: our survey, 2020\nNote: mass, width, depth, and so on, are rough\n",
    "padded notes": CLEAN + "Values are rough,,,\n",
    "count below": CLEAN + "\nRows,5\n",
    "total": CLEAN + "Total,12.435,102.5,25.3\n",
    "total without a name": CLEAN + ",12.435,102.5,25.3\n",
    "total on top": HEADER + "Total,12.435,102.5,25.3\n" + BODY,
    "subtotal": HEADER + "".join(ROWS[:2]) + "North total,4,30.75,7.8\n" + "".join(ROWS[2:]),
    "statistics": CLEAN + "\nMean,2.5,20.5,5.1\nSD,1.4,7.1,2.4\nMax,4.25,30.75,8.9\nSource: us\n",
    "second table": CLEAN + "\nLast year\n" + HEADER + BODY.replace("5", "6"),
    "other table": CLEAN + "\ncode,low,high\na,1,2\nb,3,4\n",
    "markdown": "|" + (HEADER + "---,---,---,---\n" + BODY).replace(",", "|").replace("\n", "|\n|")[:-1],
}


@pytest.mark.parametrize("form", FORMS)
def test_a_form_reads_as_the_clean_table(load, form):
    table = load(FORMS[form])
    assert table.roles == {"site": "label", "mass": "active", "width": "active", "depth": "active"}
    assert table["site"] == FRAME["site"].tolist()
    np.testing.assert_array_equal(table.values, VALUES)


@pytest.mark.parametrize(
    ("form", "words"),
    [
        ("title", "Skipped 1 row above the cases, from “Survey of 2020”"),
        ("notes", "Skipped 2 rows of notes"),
        ("total", "Skipped 1 row of totals or other summaries (“Total”)"),
        ("second table", "Another table starts at row 9"),
    ],
)
def test_what_was_skipped_is_said(load, form, words):
    assert words in load(FORMS[form]).said


def test_a_clean_table_needs_no_notice(load):
    assert load(CLEAN).said == ""


def test_a_total_can_be_kept(load):
    assert load(FORMS["total"], **load(FORMS["total"]).changes[0])["site"][-1] == "Total"


@pytest.mark.parametrize("label", ["Max", "SD", "Total phenols", "#7", "NA-1"])
def test_a_last_case_is_not_taken_for_a_foot(load, label):
    assert load(f"{CLEAN}{label},2.25,12.5,3.3\n")["site"][-1] == label


def test_every_guess_is_reported(load):
    reading = load(("Title\n" + FORMS["decimal comma"]).encode("cp1252")).table.reading
    assert (reading.delimiter, reading.encoding, reading.decimal, reading.header_row) == (
        ";",
        "cp1252",
        ",",
        2,
    )


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        ("cp1251", ["Москва", "Новосибирск", "Екатеринбург"]),
        ("shift_jis", ["東京都の観測所", "大阪府の観測所", "さいたま市"]),
        ("gb18030", ["北京市朝阳区", "上海市浦东新区", "广州市天河区"]),
    ],
)
def test_other_scripts(load, encoding, names):
    text = "a,b,c\n" + "".join(f"{name},{i}.5,{i * i}.25\n" for i, name in enumerate(names))
    assert load(text.encode(encoding))["a"] == names


def test_labels_with_spaces_in_aligned_columns(load):
    table = load(
        "state      mass  width\nNew York   1.5   2.5\nOhio       2.5   1.5\nRhode Island  3.5  7.5\n"
    )
    assert table["state"] == ["New York", "Ohio", "Rhode Island"]
    assert table["width"] == [2.5, 1.5, 7.5]


@pytest.mark.parametrize("body", [BODY, "5.1,3.5,1.4,0.2\n4.9,3,1.4,0.3\n4.7,3.2,1.3,0.2\n6.4,3.2,4.5,1.5\n"])
def test_no_header(load, body):
    table = load(body)
    assert (table.table.n_rows, table.names[1]) == (body.count("\n"), "Column 2")
    assert table.changes == [{"header_row": 1}]


@pytest.mark.parametrize(
    "header", ["site,2018,2019,2020", "site,400,500,600", ",0.5,1,2", "site,900.5,800.25,700", "site,0,1,2"]
)
def test_a_header_of_numbers(load, header):
    table = load(f"{header}\n{BODY}")
    assert table.active == header.split(",")[1:]
    np.testing.assert_array_equal(table.values, VALUES)


def test_wavelengths_over_spectra_without_labels(load):
    spectra = np.sort(np.random.default_rng(0).random((6, 12))).round(4)
    text = pd.DataFrame(spectra, columns=np.arange(900, 924, 2)).to_csv(index=False)
    np.testing.assert_array_equal(load(text).values, spectra)
    assert load(text, **load(text).changes[0]).table.n_rows == 7
    assert load(text.split("\n", 1)[1]).table.n_rows == 6


@pytest.mark.parametrize("header", [",mass,width,depth\n", "mass,width,depth\n", '"",mass,width,depth\n'])
def test_the_first_header_cell_of_r(load, header):
    table = load(header + BODY)
    assert table.active == ["mass", "width", "depth"]
    np.testing.assert_array_equal(table.values, VALUES)


def test_the_header_of_r_over_row_numbers_and_one_measurement(load):
    rows = "".join(f"{i + 1},{20 + i * 7 % 11},{'AB'[i % 2]}\n" for i in range(9))
    assert load(",breaks,wool\n" + rows).names[1:] == ["breaks", "wool"]


def test_merged_headings_tell_repeated_names_apart(load):
    table = load(
        "id,Sepal,,Petal,\n,length,width,length,width\na,1.5,2.5,3.5,4\nb,2.5,1.5,3,4.5\nc,3,1,2.5,7.5\n"
    )
    assert table.names == ["id", "Sepal length", "Sepal width", "Petal length", "Petal width"]


def test_repeated_names_and_labels(load):
    table = load("site,x,x,x (2)\n" + BODY + ROWS[0])
    assert table.names == ["site", "x", "x (3)", "x (2)"]
    assert (table.roles["site"], table["site"].count("Gabès")) == ("label", 2)


def test_text_stays_as_written(load):
    table = load('<b>x</b>,%{x},$a$,"two\nlines"\n"a, ""b""",1.5,2,3.5\n5" pipe,2.5,1.5,4\nc,3.5,7,1\n')
    assert table.names == ["<b>x</b>", "%{x}", "$a$", "two\nlines"]
    assert table["<b>x</b>"] == ['a, "b"', '5" pipe', "c"]


def test_a_row_with_too_many_cells_is_never_shifted(load):
    table = load(HEADER + ROWS[0] + "Sidi, Bou,1.5,2.5,3.5\n" + "".join(ROWS[1:]))
    np.testing.assert_array_equal(table.values, VALUES)
    assert "Row 3 has more cells" in table.said


def test_a_short_row_is_pointed_out(load):
    table = load(CLEAN + "Kef,1.5,2.5")
    assert (table["width"][-1], table["depth"][-1]) == (2.5, None)
    assert "Row 7 has too few cells" in table.said


def test_overrides_win(load):
    text = "a:b:c\nx:y:z\n1,5:2:7\n2,5:99:3\n4:1:none\n".encode("cp850")
    table = load(text, delimiter=":", encoding="cp850", decimal=",", header_row=2, missing_marks=("99",))
    assert (table["x"], table["y"]) == ([1.5, 2.5, 4], [2, None, 1])


@pytest.mark.parametrize("form", [name for name in FORMS if name not in ("gzip", "zip")])
def test_pandas_agrees_wherever_a_table_is_called_plain(load, form):
    table, content = load(FORMS[form]).table, FORMS[form]
    assert table.plain or form not in ("semicolon", "decimal comma", "title", "crlf", "cp1252")
    if table.plain:
        reading = table.reading
        frame = pd.read_csv(
            io.BytesIO(content.encode() if isinstance(content, str) else content),
            sep=r"\s+" if reading.delimiter == " " else reading.delimiter,
            decimal=reading.decimal,
            encoding=reading.encoding,
            skiprows=reading.header_row - 1,
            na_values=table.na_marks,
            keep_default_na=False,
        )
        np.testing.assert_array_equal(frame.iloc[:, 1:].astype(float), VALUES)


def test_a_rising_first_case_is_no_second_header(load):
    values = np.random.default_rng(0).random((20, 10)).round(3)
    values[0].sort()
    frame = pd.DataFrame(values, list("abcdefghijklmnopqrst"), range(2000, 2010))
    np.testing.assert_array_equal(load(frame.to_csv()).values, values)


@pytest.mark.parametrize("labels", ["case {}", "{} a", "k__A; p__B{}"])
def test_labels_do_not_decide_the_delimiter(load, labels):
    frame = FRAME.assign(site=[labels.format(row) for row in range(5)])
    assert load(frame.to_csv(index=False))["site"] == frame["site"].tolist()


def test_settings_may_outnumber_the_cases(load):
    np.testing.assert_array_equal(load("".join(f"gain {i},{i}\n" for i in range(40)) + CLEAN).values, VALUES)


def test_the_largest_of_several_rising_series_is_no_header(load):
    values = np.outer([20.3, 3.1, 1.7, 0.9, 0.4, 0.3], [1.01, 2.2, 2.7, 3.9]).round(3)
    np.testing.assert_array_equal(load(pd.DataFrame(values).to_csv(index=False, header=False)).values, values)


@pytest.mark.parametrize(
    ("end", "plain"), [("\n\n", True), ("\x1a", False), ("\x1a\r\n", False), (",,,\n", False)]
)
def test_an_ending_that_other_programs_take_for_a_row_is_not_plain(load, end, plain):
    table = load(CLEAN + end)
    np.testing.assert_array_equal(table.values, VALUES)
    assert table.table.plain == plain


def test_groups_are_not_taken_for_settings_or_summaries(load):
    groups = ["Label"] * 3 + ["Average"] * 3
    rows = [f"{group},{i}.5,{i * i}.25\n" for i, group in enumerate(groups)]
    assert load("kind,x,y\n" + "".join(rows))["kind"] == groups


@pytest.mark.parametrize(("name", "labels"), [("Label", list("ABCDEF")), ("Transform:", range(2001, 2007))])
def test_a_row_of_codes_under_the_header_is_no_case(load, name, labels):
    values = np.random.default_rng(0).random((6, 8)).round(3)
    header, body = (
        pd.DataFrame(values, [f"q{label}" for label in labels], list("abcdefgh")).to_csv().split("\n", 1)
    )
    np.testing.assert_array_equal(load(f"{header}\n{name}{',1,2' * 4}\n{body}").values, values)


def test_sample_numbers_in_any_order_over_variables_of_all_sizes(load):
    table = load(
        ",85,4,31,12\nlow,0,1,1,0\nage,19,33,20,21\nweight,2523,2551,2557,2594\nmass,182,155,105,108\n"
    )
    assert table.names[1:] == ["85", "4", "31", "12"]


def test_a_first_case_with_a_gap_is_no_header(load):
    assert load(",1.5,2.5\n3.5,1.25,2.1\n4.5,2.5,1.5\n2.5,1.75,3.5\n").table.n_rows == 4


def test_a_header_of_fractions_can_be_read_as_a_case(load):
    text = "site,900.5,800.25,700\n" + BODY
    assert load(text, **load(text).changes[0]).table.n_rows == 6
    assert load("site,2018,2019,2020\n" + BODY).said == ""
