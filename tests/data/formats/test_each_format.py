import io
import pickle
import shutil
import subprocess
import sys
import zipfile

import numpy as np
import odf.opendocument
import odf.table
import pandas as pd
import pyreadstat
import pytest
import rdata
import scipy.io
import scipy.sparse
import xlwt

from components import analyze
from components.data import Limits, Reading, from_frame
from components.data.formats import open_sheets
from components.messages import UserError

from .saved_files import FRAME, SAVED, buffered, written, xlsx


@pytest.fixture
def contents(tmp_path):
    """What each sheet of a file holds, before any guess."""

    def contents(content, **reading):
        (path := tmp_path / "upload").write_bytes(content)
        with open_sheets(path, Reading(**reading), Limits()) as sheets:
            return {sheet.name: sheet.load() for sheet in sheets}

    return contents


@pytest.mark.parametrize("kind", SAVED)
def test_every_format_gives_the_same_numbers_under_the_same_limits(load, kind):
    content = SAVED[kind](FRAME)
    table = load(content, Limits(most_cells=24, smaller_side=3))
    np.testing.assert_allclose(table.values, FRAME, rtol=1e-12)
    if not kind.endswith(("mat", "npy", "npz")):
        assert [name.lower() for name in table.active] == list(FRAME)
    for limits, name in [
        (Limits(file_bytes=len(content) - 1), "MAX_FILE_MB"),
        (Limits(most_cells=23), "MAX_CELLS"),
        (Limits(smaller_side=2), "MAX_SIDE"),
    ]:
        with pytest.raises(UserError, match=name):
            load(content, limits)


@pytest.mark.parametrize("kind", sorted(SAVED.keys() - {"arff", "html", "por", "xpt"}))
def test_a_file_that_is_cut_off_is_called_so(load, kind):
    content = SAVED[kind](FRAME)
    with pytest.raises(UserError, match="damaged or cut off"):
        load(content[: len(content) * 9 // 10])


def test_no_library_is_imported_until_its_format_is_met(tmp_path):
    FRAME.to_csv(path := tmp_path / "table.csv", index=False)
    slow = {"pyreadstat", "rdata", "scipy", "lxml", "python_calamine", "pandas"}
    code = f"""import sys; from components import cli; cli.main(['analyze', {str(path)!r}])
print(sys.modules.keys() & {slow})"""
    assert subprocess.check_output([sys.executable, "-c", code], text=True).endswith("set()\n")


AGREEMENT = {1: "No way", 2: "Hardly", 3: "Perhaps", 4: "Surely"}
SURVEY = pd.DataFrame(
    {
        "sex": [1, 2, 2, 1, 2, 1, 1, 2],
        "q1": [1, 2, 9, 4, 3, 2, 4, 1],
        "q2": [2, 2, 3, 4, 1, 1, 3, 4],
        "q3": [4, 3, 3, 1, 2, 2, 1, 4],
        "income": [12.5, 9997, 31.0, 18.2, 9999, 40.1, 22.2, 27.0],
    }
)
LABELS = {"sex": {1: "male", 2: "female"}, "q1": AGREEMENT, "q2": AGREEMENT, "q3": AGREEMENT}


def test_spss_has_labels_and_declared_missing_values(load):
    content = written(
        lambda path: pyreadstat.write_sav(
            SURVEY,
            path,
            column_labels={"q1": "I like mornings"},
            variable_value_labels=LABELS | {"q1": AGREEMENT | {9: "Refused"}},
            missing_ranges={"q1": [9], "income": [{"lo": 9000, "hi": 9999}]},
            variable_measure=dict.fromkeys(LABELS, "nominal"),
        )
    )
    table = load(content)
    assert table.active == ["q1", "q2", "q3", "income"]
    assert (table.roles["sex"], table["sex"][:2]) == ("group", ["male", "female"])
    assert (table["q1"][:3], table["income"][:2]) == ([1, 2, None], [12.5, None])
    assert table.table.column("q1").description == "I like mornings"
    assert "9, 9997 and 9999 to mean missing, which blanks 3 cells" in table.said
    assert load(content, **table.changes[0])["q1"][2] == 9


def test_stata_has_labels_and_lettered_missing_values(load):
    frame = SURVEY.assign(q1=pd.Series([1, 2, "a", 4, 3, 2, 4, 1], dtype=object))
    table = load(
        written(
            lambda path: pyreadstat.write_dta(
                frame, path, variable_value_labels=LABELS, missing_user_values={"q1": ["a"]}
            )
        )
    )
    assert (table.roles["sex"], table["sex"][0], table["q1"][:3]) == ("group", "male", [1, 2, None])


def test_the_objects_of_a_file_are_its_sheets(load):
    matrix, other = FRAME.to_numpy(), FRAME.to_numpy()[:5] * 2
    objects = {"note": "text", "y": matrix[:, 0], "X": matrix, "more": {"Z": scipy.sparse.csc_array(other)}}
    files = {
        "more.Z": buffered(lambda file: scipy.io.savemat(file, objects)),
        "Z": buffered(lambda file: np.savez(file, y=matrix[:, 0], X=matrix, Z=other)),
        "more$Z": written(
            lambda path: rdata.write_rda(path, {"note": "text", "X": FRAME, "more": {"Z": other}})
        ),
        "Table 2": (
            FRAME.to_html(index=False) + pd.DataFrame(other, columns=FRAME.columns).to_html(index=False)
        ),
    }
    for sheet, content in files.items():
        np.testing.assert_allclose(load(content).values, matrix)
        np.testing.assert_allclose(load(content, sheet=sheet).values, other)


@pytest.mark.r
@pytest.mark.skipif(not shutil.which("Rscript"), reason="needs R")
def test_what_r_itself_saves(contents, tmp_path):
    script = """
    d <- data.frame(n = c(1L, NA, 3L), i = 1:3, ok = c(TRUE, NA, FALSE), who = c("Zo\\u00eb", NA, "b"),
      size = factor(c("low", "high", NA), c("low", "high"), ordered = TRUE),
      day = as.Date("2020-01-01") + 0:2, row.names = c("p", "q", "r"))
    d$nir <- I(matrix(1:6 / 2, 3, dimnames = list(NULL, c("900", "902"))))
    attr(d$n, "label") <- "How many"
    m <- as.matrix(USArrests); f <- function(x) x; fit <- lm(mpg ~ wt, mtcars)
    save(f, d, m, fit, file = "all.rda", compress = "bzip2"); saveRDS(iris, "iris.rds", ascii = TRUE)
    """
    subprocess.run(["Rscript", "-e", script], cwd=tmp_path, check=True)
    found = contents((tmp_path / "all.rda").read_bytes())
    frame = found["d"].frame
    assert list(frame) == ["n", "i", "ok", "who", "size", "day", "nir.900", "nir.902"]
    assert frame.loc["p"].tolist() == [1, 1, True, "Zoë", "low", pd.Timestamp("2020-01-01"), 0.5, 2]
    assert frame.loc["q"].isna().tolist()[:4] == [True, False, True, True]
    assert frame["size"].dtype == pd.CategoricalDtype(["low", "high"], ordered=True)
    assert found["d"].descriptions == {0: "How many"}
    assert found["m"].frame.loc["Alaska", "Rape"] == 44.5
    assert contents((tmp_path / "iris.rds").read_bytes())[None].frame["Sepal.Length"].sum() == pytest.approx(
        876.5
    )


def test_a_sparse_matrix_is_read_within_the_limits(load):
    matrix = scipy.sparse.random_array((30, 6), density=0.5, rng=0)
    for form in (matrix, matrix.tocsr(), scipy.sparse.lil_matrix(matrix)):
        np.testing.assert_array_equal(from_frame(form).numbers, matrix.toarray())
    saved = buffered(lambda file: scipy.sparse.save_npz(file, matrix.tocsr()))
    np.testing.assert_array_equal(load(saved).values, matrix.toarray())
    with pytest.raises(UserError, match="MAX_CELLS"):
        from_frame(scipy.sparse.coo_array((10**6, 10**6)))


def test_arff_with_names_quotes_comments_and_gaps(load):
    table = load(
        "% Stones\n@RELATION 'my stones'\n@ATTRIBUTE name string\n@ATTRIBUTE 'dry mass' REAL\n"
        "@attribute Größe\tinteger\n@attribute kind{1,2}\n\n@DATA\n"
        "'a, 5% wet', 1.5, 3, 1\n% checked\n'b\\'s', ?, 5, 2\nc,2.5,4,1\nd,3.5,9,2\n"
    )
    assert table.roles == {"name": "label", "dry mass": "active", "Größe": "active", "kind": "group"}
    assert (table["name"][:2], table["dry mass"]) == (["a, 5% wet", "b's"], [1.5, None, 2.5, 3.5])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1252"])
def test_a_web_page_gives_only_the_text_of_its_cells(contents, encoding):
    page = """<!-- saved --><html><table><tr><td><table><caption>Yield</caption>
    <thead><tr><th>Région<th>dry<br>mass<th>x</thead>
    <tr><td rowspan=2><a href="n.html">Côte d'Azur</a><script>go()</script><td>1&nbsp;<td><img src="i.png">2
    <tr><td>3<td>4</table></table>"""
    table = contents(page.encode(encoding))[None]
    assert page.encode(encoding).decode(table.encoding) == page
    assert table.rows == [
        ["Région", "dry mass", "x"],
        ["Côte d'Azur", "1", "2"],
        ["Côte d'Azur", "3", "4"],
    ]


def merged_workbook(kind):
    frame = FRAME.set_index(
        [pd.Index(["north"] * 5 + ["south"] * 3, name="site"), pd.Index([*"abcdefgh"], name="plot")]
    )
    if kind == "html":
        rows = [f"<td>{plot}<td>{'<td>'.join(map(str, row))}" for (_, plot), row in frame.iterrows()]
        rows[0], rows[5] = f"<td rowspan=5>north{rows[0]}", f"<td rowspan=3>south{rows[5]}"
        return (
            "<table><tr><td colspan=5>Plots<tr><th>site<th>plot<th>mass<th>width<th>depth<tr>"
            + "<tr>".join(rows)
        )
    if kind == "xlsx":
        return buffered(lambda file: frame.to_excel(file, engine="xlsxwriter"))
    if kind == "ods":
        plain = frame.reset_index().assign(site=lambda rows: rows["site"].mask(rows["site"].duplicated()))
        book = odf.opendocument.load(
            io.BytesIO(buffered(lambda file: plain.to_excel(file, engine="odf", index=False)))
        )
        rows = book.getElementsByType(odf.table.TableRow)
        for row, span in (1, 5), (6, 3):
            rows[row].firstChild.setAttribute("numberrowsspanned", span)
        return buffered(book.save)
    sheet = (book := xlwt.Workbook()).add_sheet("plots")
    for row, cells in enumerate([["plot", *frame], *frame.reset_index("plot").to_numpy().tolist()]):
        for column, cell in enumerate(cells, 1):
            sheet.write(row, column, cell)
    for top, bottom, text in [(0, 0, "site"), (1, 5, "north"), (6, 8, "south")]:
        sheet.write_merge(top, bottom, 0, 0, text)
    return buffered(book.save)


@pytest.mark.parametrize("kind", ["xlsx", "xls", "ods", "html"])
def test_merged_cells_fill_their_group(load, kind):
    table = load(merged_workbook(kind))
    assert (table.roles["site"], table["site"]) == ("group", ["north"] * 5 + ["south"] * 3)
    np.testing.assert_allclose(table.values, FRAME)


def test_merged_headings_name_their_columns(load):
    rows = [
        [],
        [],
        ["", "wet", "dry", "wet", "dry"],
        *([f"p{i}", *FRAME.iloc[i], i**2 / 7] for i in range(8)),
    ]
    merges = {"A1:E1": "Harvest", "A2:A3": "plot", "B2:C2": "leaf", "D2:E2": "root"}
    table = load(xlsx(*(("merge_range", *merge) for merge in merges.items()), rows=rows))
    assert table.names == ["plot", "leaf wet", "leaf dry", "root wet", "root dry"]


@pytest.mark.parametrize("address", ["XFD4001", "AA1048576", "A1048576", "XFD1048576"])
def test_a_stray_cell_is_left_out_and_named(load, address):
    table = load(xlsx(("write", address, 1)))
    np.testing.assert_allclose(table.values, FRAME)
    assert address in table.said


def test_a_stray_cell_in_an_old_workbook(load):
    sheet = (book := xlwt.Workbook()).add_sheet("plots")
    for row, cells in enumerate([list(FRAME), *FRAME.to_numpy().tolist()], 1):
        for column, cell in enumerate(cells, 1):
            sheet.write(row, column, cell)
    sheet.write(9999, 255, "x")
    table = load(buffered(book.save))
    np.testing.assert_allclose(table.values, FRAME)
    assert "IV10000" in table.said
    assert table.table.reading.header_row == 2


def zipped(members, locked=False):
    with zipfile.ZipFile(buffer := io.BytesIO(), "w") as archive:
        for name, content in members.items():
            archive.writestr(name, content)
            archive.getinfo(name).flag_bits |= locked
    return buffer.getvalue()


OLD_OFFICE = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1".ljust(1024, b"\0")
REFUSED = {
    "locked xlsx": (OLD_OFFICE + "EncryptedPackage".encode("utf-16-le"), "has a password"),
    "locked xls": (OLD_OFFICE + b"\x09\x08\x10\0\0\x06\x05\0" + bytes(12) + b"\x2f\0\6\0", "has a password"),
    "locked ods": (
        zipped({"content.xml": "?", "META-INF/manifest.xml": "<encryption-data/>"}),
        "has a password",
    ),
    "locked zip": (zipped({"table.csv": "a,b"}, locked=True), "has a password"),
    "locked sav": (b"\x1c\0\0\0\0\0\0\0ENCRYPTEDSAV\x15\0\0\0".ljust(500, b"x"), "has a password"),
    "doc": (OLD_OFFICE + "WordDocument".encode("utf-16-le"), "a document"),
    "odt": (zipped({"content.xml": "<a/>", "META-INF/manifest.xml": "opendocument.text"}), "a document"),
    "objects": (buffered(lambda file: np.save(file, np.array([[1, "a"]], object))), "Python objects"),
    "pickle": (pickle.dumps(FRAME), "pickle"),
    "cube": (buffered(lambda file: np.save(file, np.ones((2, 3, 4)))), r"shape \(2, 3, 4\)"),
    "mat 7.3": (b"MATLAB 7.3 MAT-file".ljust(124) + b"\0\2IM" + bytes(400), "version 7.3"),
    "mat of text": (buffered(lambda file: scipy.io.savemat(file, {"a": "text"})), "no matrix"),
    "r vector": (written(lambda path: rdata.write_rds(path, np.arange(3.0))), "no data frame"),
    "sparse arff": (b"@relation r\n@attribute a real\n@data\n{0 1}\n", "sparse"),
    "hdf5": (b"\x89HDF\r\n\x1a\n" + bytes(99), "HDF5"),
    "scattered": (xlsx(*(("write", 2000 * step, 200 * step, 1) for step in range(60))), "nearly all blank"),
}


@pytest.mark.parametrize("kind", REFUSED)
def test_a_refusal_gives_the_true_cause(load, kind):
    content, words = REFUSED[kind]
    with pytest.raises(UserError, match=words):
        load(content)


@pytest.mark.parametrize("kind", ["sav", "rds", "npy", "arff", "html", "sparse", "dict"])
def test_new_cases_come_in_any_form_that_a_table_does(tmp_path, kind):
    if kind in SAVED:
        (data := tmp_path / "table").write_bytes(SAVED[kind](FRAME))
    else:
        data = FRAME.to_dict("list") if kind == "dict" else scipy.sparse.csr_array(FRAME.to_numpy())
    for fitted in analyze(data), analyze(FRAME):
        np.testing.assert_allclose(fitted.project(data), fitted.scores, atol=1e-12)
