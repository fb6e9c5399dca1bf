"""Each exported script is run, and its numbers compared with ours, signs included."""

import runpy
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest

from components import analyze
from tests.exports.samples import EXAMPLES, USARRESTS, awkward, measurements, saved, with_gaps
from tests.prepare.samples import blank_and_gappy, spectra, yields

R_DUMP = """
writeBin(c(variance[[2]], loadings, scores), "numbers.bin")
writeLines(rownames(scores), "labels.txt")
"""


def run_python(path):
    found = runpy.run_path(str(path))
    parts = found["variance"].iloc[:, 1], found["loadings"], found["scores"]
    return np.concatenate([part.to_numpy().ravel("F") for part in parts]), list(map(str, parts[2].index))


def run_r(path):
    path.write_bytes(path.read_bytes() + R_DUMP.encode())
    done = subprocess.run(["Rscript", path], capture_output=True, text=True, errors="replace")
    assert (done.returncode, done.stderr) == (0, "")
    assert "cumulative" in done.stdout
    labels = path.with_name("labels.txt").read_text("utf-8", "replace").splitlines()
    return np.fromfile(path.with_name("numbers.bin")), labels


@pytest.fixture(params=[".py", pytest.param(".R", marks=pytest.mark.r)])
def reproduce(request, tmp_path):
    """Exports a result, runs the script and compares. Gives the files written, and the script's labels."""

    def reproduce(result):
        files = result.export(tmp_path / f"the script{request.param}")
        numbers, labels = (run_python if request.param == ".py" else run_r)(files[0])
        parts = result.variance.iloc[:, 2], result.loadings, result.scores
        expected = np.concatenate([part.to_numpy().ravel("F") for part in parts])
        np.testing.assert_allclose(numbers, expected, rtol=1e-8, atol=1e-8)
        return files, labels

    return reproduce


@pytest.mark.parametrize("divisor", ["n", "n-1"])
@pytest.mark.parametrize("scaling", ["raw", "centered", "standardized"])
def test_every_scaling_and_divisor_from_the_original_file(reproduce, scaling, divisor):
    result = analyze(USARRESTS, scaling=scaling, divisor=divisor)
    files, labels = reproduce(result)
    assert len(files) == 1
    assert labels == list(result.scores.index)


@pytest.mark.parametrize(
    "options",
    [
        {"missing": "leave_out"},
        {"missing": "mean"},
        {"missing": "mean", "transform": "log", "left_out": [0, 7, 39]},
        {"missing": "leave_out", "transform": "log1p", "flipped": [1, 3], "scaling": "raw"},
        {"missing": "leave_out", "most_variable": 2, "left_out": range(10, 30)},
        {"missing": "mean", "most_variable": 3, "transform": "log"},
        {"missing": "leave_out", "supplementary": "v1", "roles": {"v3": "ignored"}},
    ],
    ids=str,
)
def test_steps_that_a_script_can_take_itself(reproduce, tmp_path, options):
    result = analyze(saved(with_gaps(measurements()), tmp_path / "data.csv"), **options)
    files, labels = reproduce(result)
    assert len(files) == 1
    assert labels == list(result.scores.index)


@pytest.mark.parametrize(
    "form",
    [
        {"sep": ";", "decimal": ",", "encoding": "cp1252"},
        {"sep": "\t", "na_rep": "?"},
        {"encoding": "utf-8-sig", "lineterminator": "\r\n"},
        {"sep": "|", "encoding": "utf-16"},
        {"header": False},
        {"na_rep": "-999"},
    ],
    ids=str,
)
def test_forms_of_file(reproduce, tmp_path, form):
    frame = with_gaps(measurements()).rename(columns={"v0": "Größe"})
    reproduce(analyze(saved(frame, tmp_path / "data.csv", **form), missing="leave_out"))


def test_a_title_above_and_row_names_as_r_writes_them(reproduce, tmp_path):
    frame, path = measurements().set_index("name"), tmp_path / "data.txt"
    path.write_text("Survey of 2020\n\n" + frame.to_csv())
    reproduce(analyze(path))
    path.write_text(frame.to_csv(sep=" ", index_label=False))
    reproduce(analyze(path))


def test_a_variable_that_is_constant_in_the_cases_kept(reproduce, tmp_path):
    frame = measurements().assign(v2=[1.5] * 39 + [2.5])
    result = analyze(saved(frame, tmp_path / "data.csv"), left_out=[39])
    assert "v2" not in result.loadings.index
    reproduce(result)


def test_empty_cases_and_variables_and_a_tie_among_the_most_variable(reproduce, tmp_path):
    frame = with_gaps(measurements()).assign(v5=lambda f: -f.v0, v6=[np.nan] * 39 + [2.5])
    frame.iloc[5, 1:] = np.nan
    path = saved(frame, tmp_path / "data.csv")
    above_the_tie = int((frame.iloc[:39, 1:].std() > 1.001 * frame.v0[:39].std()).sum())
    assert above_the_tie
    options = {"left_out": [39], "roles": {"v6": "active"}, "most_variable": above_the_tie + 1}
    result = analyze(path, missing="mean", **options)
    assert "v6 had no values" in result.methods
    assert len({"v0", "v5"} & set(result.loadings.index)) == 1
    assert len(reproduce(result)[0]) == 1


def test_tied_signs_wide_tables_and_dependent_columns(reproduce, tmp_path):
    two = measurements(p=2).assign(v1=lambda frame: -frame.v1)
    for frame in two, measurements(n=6, p=30), measurements().assign(total=lambda f: f.v0 + f.v1):
        reproduce(analyze(saved(frame, tmp_path / "data.csv")))


def test_a_prepared_table_where_the_script_could_not_get_there(reproduce, tmp_path):
    frame = with_gaps(measurements())
    frame.to_excel(tmp_path / "data.xlsx", index=False)
    saved(measurements().set_index("name").T.reset_index(), tmp_path / "turned.csv")
    extra = pd.DataFrame({"name": frame.name, "age": np.sqrt(np.arange(40.0))})
    for result in (
        analyze(saved(frame, tmp_path / "data.csv"), missing="pca", transform="log", flipped=2),
        analyze(tmp_path / "data.xlsx", left_out=[1]),
        analyze(tmp_path / "turned.csv", transpose=True),
        analyze(tmp_path / "data.csv", metadata=extra, roles={"age": "active"}, missing="mean"),
        analyze(frame),
    ):
        files, _ = reproduce(result)
        assert [file.suffix for file in files[1:]] == [".csv"]


def test_awkward_text_stays_text(reproduce, tmp_path):
    reproduce(analyze(saved(awkward(), tmp_path / 'it\'s "é" `長` {x}.csv')))
    reproduce(analyze(awkward(), most_variable=5))


def test_a_bare_quote_in_a_cell(reproduce, tmp_path):
    (path := tmp_path / "data.csv").write_text(
        measurements().to_csv(index=False).replace("case 3,", '5" nail,')
    )
    assert reproduce(analyze(path))[1][3] == '5" nail'


def test_labels_keep_their_zeros(reproduce, tmp_path):
    frame = measurements().assign(name=[f"{i:03}" for i in range(40)])
    for data in saved(frame, tmp_path / "data.csv"), frame:
        assert reproduce(analyze(data, roles={"name": "label"}))[1] == list(frame.name)


def test_a_moved_folder_still_runs_and_prints_the_variance_table(tmp_path):
    (project := tmp_path / "project").mkdir()
    (project / "data.csv").write_bytes(USARRESTS.read_bytes())
    analyze(project / "data.csv").export(project / "pca.py")
    script = project.rename(tmp_path / "moved") / "pca.py"
    done = subprocess.run([sys.executable, "-I", script], capture_output=True, text=True, check=True)
    assert "2.48024157" in done.stdout
    assert "pca_" not in script.read_text()


def test_a_prepared_table_takes_no_other_files_place(tmp_path):
    first = analyze(measurements()).export(tmp_path / "pca.py")[1]
    before = first.read_bytes()
    _, second, _ = analyze(measurements(seed=1)).export(tmp_path / "pca.py", tmp_path / "pca.R")
    assert second != first
    assert first.read_bytes() == before


@pytest.mark.parametrize(
    ("data", "options"),
    [
        (spectra(), {"variable_range": (910, 1000), "normalize": "snv", "derivative": 1, "window": 15}),
        (spectra(), {"normalize": "median", "transform": "sqrt", "window": 5, "scaling": "pareto"}),
        (
            spectra(),
            {
                "normalize": "clr",
                "derivative": 2,
                "rename": {"950": "it's \\ `x`"},
                "saved_groups": {"a": [1]},
            },
        ),
        (
            blank_and_gappy(),
            {"normalize": "total", "transform": "log1p", "most_variable": 9, "missing": "mean"},
        ),
        (yields(), {"where": {"date": {"from": "2007"}}, "changes": "difference", "left_out": [300]}),
        (yields()[::-1], {"changes": "log_return", "scaling": "pareto", "divisor": "n-1"}),
    ],
    ids=["snv", "median", "clr", "total", "difference", "log_return"],
)
@pytest.mark.parametrize("from_a_file", [True, False], ids=["file", "frame"])
def test_a_script_prepares_the_values_itself(reproduce, tmp_path, data, options, from_a_file):
    frame = data.reset_index()
    source = saved(frame, tmp_path / "data.csv") if from_a_file else frame
    result = analyze(source, components=19, **options)
    files, labels = reproduce(result)
    assert (len(files), labels) == (1 if from_a_file else 2, list(data.index[result.analysis.rows]))
    assert "exactly as analysed" not in files[0].read_text("utf-8")


def test_a_series_out_of_order_comes_prepared(reproduce, tmp_path):
    path = saved(yields().sample(frac=1, random_state=0).reset_index(), tmp_path / "data.csv")
    assert len(reproduce(analyze(path, changes="difference"))[0]) == 2


def test_names_like_formulas_come_back_whole_from_a_prepared_table(tmp_path):
    names = ["=a", "-log p", "-1"]
    frame = pd.DataFrame(np.random.default_rng(0).normal(size=(20, 3)), columns=names)
    script = analyze(frame).export(tmp_path / "pca.py")[0]
    assert list(runpy.run_path(str(script))["loadings"].index) == names


@pytest.fixture(params=[".py", pytest.param(".R", marks=pytest.mark.r)])
def left_by_script(request, tmp_path):
    """Exports a result and runs the script. Gives the values of some of its variables, end to end."""

    def run(result, *names):
        path = result.export(tmp_path / f"pca{request.param}")[0]
        if request.param == ".py":
            found = runpy.run_path(str(path))
            return np.concatenate([found[name].to_numpy().ravel("F") for name in names])
        dump = f'writeBin(as.double(c({", ".join(names)})), "after.bin")\n'
        path.write_bytes(path.read_bytes() + dump.encode())
        run_r(path)
        return np.fromfile(tmp_path / "after.bin")

    return run


@pytest.mark.parametrize("rotation", ["varimax", "promax", "oblimin"])
@pytest.mark.parametrize(
    "options",
    [{"components": 2, "flipped": [1]}, {"components": 7, "scaling": "pareto", "divisor": "n-1"}],
    ids=str,
)
def test_a_script_rotates_as_we_do(left_by_script, rotation, options):
    result = analyze(EXAMPLES / "wine.csv", rotation=rotation, **options)
    names = "rotated_loadings", "rotated_structure", "component_correlations", "rotated_scores"
    expected = np.concatenate([getattr(result, name).to_numpy().ravel("F") for name in names])
    np.testing.assert_allclose(left_by_script(result, *names), expected, atol=1e-7)


def test_a_script_says_why_it_does_not_rotate(reproduce):
    files, _ = reproduce(analyze(USARRESTS, rotation="promax", components=1))
    assert "not rotated. Rotation takes 2 to 30" in files[0].read_text("utf-8")


@pytest.mark.parametrize(
    ("cases", "options"),
    [
        (200, {"clusters": "auto", "flipped": [1], "left_out": [3]}),
        (200, {"clusters": 9, "components": 1}),
        (4_500, {"clusters": 4, "components": 3, "rotation": "varimax"}),
    ],
    ids=str,
)
def test_a_script_finds_our_clusters(left_by_script, tmp_path, cases, options):
    result = analyze(saved(measurements(cases), tmp_path / "data.csv"), **options)
    np.testing.assert_array_equal(left_by_script(result, "clusters"), result.clusters)
