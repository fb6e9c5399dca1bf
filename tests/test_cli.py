import json
import os
import re
import shlex
import signal
import socket
import subprocess
import sys
from urllib.request import urlopen

import numpy as np
import pandas as pd
import pytest

from components import analyze, terminal
from components.cli import main
from components.progress import report
from components.spec import SETTINGS
from components.version import VERSION
from tests.exports.samples import PENGUINS, ROOT, USARRESTS, measurements, saved

COMMAND = [sys.executable, "-m", "components"]


@pytest.fixture
def cli(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PCA_LAB_STORE", str(tmp_path / "store"))

    def cli(*arguments):
        try:
            code = main(list(map(str, arguments)))
        except SystemExit as stop:
            code = stop.code
        return code, *capsys.readouterr()

    return cli


@pytest.fixture
def document(cli):
    def document(*arguments):
        code, out, err = cli("analyze", *arguments, "--json")
        assert (code, err) == (0, "")
        return json.loads(out, parse_constant=pytest.fail)

    return document


def test_the_json_document(document):
    found = document(USARRESTS)
    assert list(found) == [
        *("n_cases", "scaling", "columns", "singular_values", "variances", "proportion"),
        *("suggested_components", "loadings", "correlations", "contributions", "notices", "questions"),
        *("kmo", "kmo_by_variable", "bartlett", "communalities", "rotation", "rotated_loadings"),
        *("rotated_structure", "component_correlations", "rotated_sums_of_squares", "cluster_sizes"),
    ]
    assert (found["n_cases"], found["scaling"], found["suggested_components"]) == (50, "standardized", 1)
    assert found["columns"][:2] == [
        {"name": "State", "role": "label", "count": 50, "mean": None},
        {"name": "Murder", "role": "active", "count": 50, "mean": pytest.approx(7.788)},
    ]
    variances = np.array([2.48024158, 0.98976515, 0.35656318, 0.17343009])
    assert found["variances"] == pytest.approx(variances)
    assert found["singular_values"] == pytest.approx(np.sqrt(50 * variances))
    assert found["proportion"] == pytest.approx(variances / 4)
    assert found["loadings"]["Murder"][0] == pytest.approx(0.5358995)
    assert found["correlations"]["Murder"][0] == pytest.approx(0.5358995 * variances[0] ** 0.5)
    assert found["contributions"]["Murder"][0] == pytest.approx(100 * 0.5358995**2)
    assert found["notices"] == []


def test_columns_are_counted_as_read_before_cases_are_left_out_or_transformed(document):
    found, frame = document(PENGUINS, "--transform", "log"), pd.read_csv(PENGUINS)
    assert found["n_cases"] == 342
    assert {column["name"]: column["count"] for column in found["columns"]} == frame.count().to_dict()
    means = {column["name"]: column["mean"] for column in found["columns"] if column["mean"] is not None}
    assert means == pytest.approx(frame.mean(numeric_only=True).to_dict())


def test_ten_components_with_supplementary_variables_and_no_nan(document):
    frame = measurements(p=14).assign(flat=1.0)
    options = "--supplementary", "v0", "--supplementary", "flat", "--export", "scores.csv"
    found = document(saved(frame, "data.csv"), *options)
    assert len(found["variances"]) == 13
    assert {
        len(row) for part in ("loadings", "correlations", "contributions") for row in found[part].values()
    } == {10}
    assert found["correlations"].keys() - found["loadings"].keys() == {"v0", "flat"}
    assert found["correlations"]["v0"][0] == pytest.approx(frame.v0.corr(pd.read_csv("scores.csv").PC1))
    assert found["correlations"]["flat"] == [None] * 10


def test_the_flags_reach_the_settings(cli, tmp_path):
    frame = measurements().set_index("name").T
    frame.to_csv("data.txt", sep="\t", decimal=",", encoding="cp1252")
    flags = """--delimiter tab --encoding cp1252 --decimal , --header-row 1 --missing-mark -7 --keep-sentinels
        --keep-totals --transpose --scaling centered --divisor n-1 --components 3 --role v0=ignored
        --missing mean --transform log --most-variable 3 --flipped 2 --export settings.json"""
    assert cli("analyze", "data.txt", *flags.split(), "--left-out", "case 4")[::2] == (0, "")
    recipe = json.loads((tmp_path / "settings.json").read_text())["recipe"]
    expected = {
        "delimiter": "\t",
        "encoding": "cp1252",
        "decimal": ",",
        "header_row": 1,
        "missing_marks": ["-7"],
        "keep_sentinels": True,
        "keep_totals": True,
        "transpose": True,
        "scaling": "centered",
        "divisor": "n-1",
        "components": 3,
        "roles": {"v0": "ignored"},
        "missing": "mean",
        "transform": "log",
        "most_variable": 3,
        "flipped": [2],
    }
    assert {name: recipe[name] for name in expected} == expected
    assert (recipe["left_out"]["rows"], recipe["left_out"]["labels"]) == ([4], ["case 4"])


def test_the_help_explains_every_setting_that_changes_the_numbers(cli):
    text = "".join(cli("analyze", "--help")[1].split())
    for setting in SETTINGS.values():
        assert setting.stage == "display" or "".join(setting.help.split()) in text


def test_help_and_version_load_nothing_heavy():
    code = """
import contextlib, sys
from components.cli import main
for flag in "--help", "--version":
    with contextlib.suppress(SystemExit):
        main([flag])
assert not {"numpy", "pydantic"} & sys.modules.keys()
"""
    subprocess.run([sys.executable, "-c", code], cwd=ROOT, check=True, stdout=subprocess.DEVNULL)


def test_a_sheet_and_metadata(cli, document):
    frame = measurements()
    with pd.ExcelWriter("book.xlsx") as book:
        frame.to_excel(book, sheet_name="all", index=False)
        frame.head(12).to_excel(book, sheet_name="few", index=False)
    saved(frame[["name"]].assign(site=["north", "south"] * 20), "sites.csv")
    found = document("book.xlsx", "--sheet", "few", "--metadata", "sites.csv")
    assert found["n_cases"] == 12
    assert "Sheets: all and few." in cli("analyze", "book.xlsx")[1]
    assert found["columns"][-1] == {"name": "site", "role": "group", "count": 12, "mean": None}


def test_a_case_with_no_label_goes_by_the_number_that_tables_show(document):
    document(PENGUINS, "--left-out", "1", "--export", "scores.csv")
    assert list(pd.read_csv("scores.csv").PC1.isna()[:2]) == [True, False]


def test_only_what_is_typed_overrides_saved_settings(document):
    first = document(USARRESTS, "--scaling", "centered", "--divisor", "n-1", "--export", "s.json")
    assert first["variances"][0] == pytest.approx(7011.114851)
    assert document(USARRESTS, "--settings", "s.json") == first
    assert document(USARRESTS, "--settings", "s.json", "--divisor", "n")["variances"][0] == pytest.approx(
        6870.892554
    )


def test_the_summary_names_the_files_written(cli, tmp_path):
    code, out, err = cli("analyze", USARRESTS, "--export", "a.csv", "--export", "b.XLSX")
    assert (code, err) == (0, "")
    assert "86.8%" in out
    assert out.endswith("Wrote a.csv\nWrote b.XLSX\n")
    assert sorted(path.name for path in tmp_path.iterdir()) == ["a.csv", "b.XLSX"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["analyze"], "FILE"),
        (["analyse", "data.csv"], "analyze"),
        (["analyze", "absent.csv", "--json"], "absent.csv"),
        (["analyze", "empty.csv"], "empty"),
        (["analyze", "stream"], "is a pipe"),
        (["analyze", "data.csv", "--scaling", "big"], "centered"),
        (["analyze", "data.csv", "--supplementary", "two\nlines"], "no column"),
        (["analyze", "data.csv", "--most-variable", "2.5"], "takes a whole number, 2 or more."),
        (["analyze", "data.csv", "--role", "v1"], "NAME=ROLE"),
        (["analyze", "data.csv", "--encoding", "klingon"], "klingon"),
        (["analyze", "data.csv", "--export", "data.csv"], "reads that file"),
        (["analyze", "data.csv", "--export", "plot.png"], ".html"),
        (["serve", "--port", "70000"], "65535"),
        (["absent.csv", "--port", "0", "--no-browser"], "absent.csv"),
    ],
    ids=str,
)
def test_a_refusal_is_one_line_on_standard_error(cli, tmp_path, arguments, message):
    saved(measurements(), "data.csv")
    (tmp_path / "empty.csv").touch()
    os.mkfifo("stream")
    code, out, err = cli(*arguments)
    assert code != 0
    assert (out, err.count("\n")) == ("", 1)
    assert message in err


def test_a_taken_port_is_explained(cli):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        code, _, err = cli("serve", "--no-browser", "--port", taken.getsockname()[1])
    assert code == 1
    assert "already in use" in err
    assert "--port" in err


def test_help_and_version(cli):
    assert cli("--version") == (0, f"pca-lab {VERSION}\n", "")
    assert "analyze" in cli("--help")[1]
    assert "--no-browser" in cli("serve", "--help")[1]
    assert "examples:" in cli("analyze", "--help")[1]


@pytest.mark.parametrize(
    ("tty", "patience", "drawn"), [(True, 0, True), (True, 60, False), (False, 0, False)]
)
def test_a_progress_bar_only_for_long_work_on_a_terminal(capsys, monkeypatch, tty, patience, drawn):
    monkeypatch.setattr(terminal, "PATIENCE", patience)
    monkeypatch.setattr(sys.stderr, "isatty", lambda: tty)
    with terminal.progress_bar():
        report("Reading", 0.25)
        report("Fitting", 0.5)
    err = capsys.readouterr().err
    assert ("Reading  25%" in err and "Fitting  50%" in err) if drawn else err == ""


def test_ctrl_c_during_an_analysis_is_quiet(cli, monkeypatch):
    monkeypatch.setattr("components.inputs.gather", lambda *_, **__: signal.default_int_handler(2, None))
    assert cli("analyze", USARRESTS) == (130, "", "")


def test_a_closed_pipe_is_quiet():
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run([*COMMAND, "analyze", USARRESTS], cwd=ROOT, stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (done.returncode, done.stderr) == (141, b"")


def test_the_summary_needs_neither_pandas_nor_dash():
    code = f"""
import sys
from components.cli import main
assert main(["analyze", {str(PENGUINS)!r}]) == 0
assert not {{"pandas", "dash", "plotly"}} & sys.modules.keys()
"""
    subprocess.run([sys.executable, "-c", code], cwd=ROOT, check=True, stdout=subprocess.DEVNULL)


@pytest.mark.parametrize(
    "command",
    [
        [*COMMAND, "serve", USARRESTS, "--port", "0", "--no-browser"],
        [sys.executable, "-c", f"import components; components.show({str(USARRESTS)!r})"],
    ],
    ids=["serve", "show"],
)
def test_the_dashboard_runs_until_ctrl_c_and_stops_cleanly(command, tmp_path):
    with subprocess.Popen(
        command,
        cwd=ROOT,
        env=os.environ | {"PCA_LAB_STORE": str(tmp_path), "BROWSER": "true"},
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # a background job ignores it
    ) as process:
        try:
            address = next(word for word in process.stdout.readline().split() if word.startswith("http"))
            assert urlopen(address, timeout=60).status == 200
            process.send_signal(signal.SIGINT)
            assert process.communicate(timeout=60)[1] == ""
            assert process.returncode in (0, 130)
        finally:
            process.kill()


def test_the_metadata_s_sheet_and_key_are_found_or_chosen(cli, document):
    frame = measurements()
    about = pd.DataFrame({"id": frame.name, "twin": frame.name.shift(10), "site": ["north", "south"] * 20})
    with pd.ExcelWriter("book.xlsx") as book:
        frame.to_excel(book, sheet_name="data", index=False)
        about.to_excel(book, sheet_name="about", index=False)
    for flags in ("--metadata", "book.xlsx"), ("--metadata-sheet", "about"):
        (notice,) = (text for text in document("book.xlsx", *flags)["notices"] if "Joined" in text)
        assert notice.endswith(
            "“about” of book.xlsx by matching its “id” to “name”, which found all 40 cases."
        )
    found = document("book.xlsx", *flags, "--metadata-key", "twin")
    assert "found 30 of 40 cases" in " ".join(found["notices"])
    assert "Its sheets are data and about" in cli("analyze", "book.xlsx", "--metadata-sheet", "other")[2]
    assert "The columns are id" in cli("analyze", "book.xlsx", *flags, "--metadata-key", "other")[2]


def doubtful_tables():
    rng = np.random.default_rng(0)
    frame = measurements().round(2)
    answers = pd.DataFrame(rng.choice([-1, 1, 2, 3, 4, 5], (60, 4), p=[0.05, *[0.19] * 5])).add_prefix("q")
    counts = pd.DataFrame(rng.poisson(rng.gamma(1, 300, (400, 1)), (400, 6))).add_prefix("my sample ")
    return {
        "codes": answers,
        "dashes": pd.DataFrame(rng.poisson(2, (40, 4))).add_prefix("species ").replace(0, "-"),
        "long": frame[["name", "v0", "v1", "v2"]].melt("name"),
        "genes": counts.set_index(
            pd.Index([f"ENSG{row:011}" for row in range(400)], name="gene")
        ).reset_index(),
    }


@pytest.mark.parametrize("kind", ["codes", "dashes", "long", "genes"])
def test_a_question_comes_first_and_each_answer_s_flags_end_it(cli, document, kind):
    path = saved(doubtful_tables()[kind], "data.csv")
    unanswered, out = document(path), cli("analyze", path)[1]
    question = unanswered["questions"][0]
    assert out.startswith("Question: ")
    with pytest.warns(UserWarning, match=re.escape(question["text"])) as caught:
        analyze(path)
    assert caught[0].filename == __file__

    for place, (answer, flags) in enumerate(question["flags"].items()):
        assert f": {flags}\n" in out
        if kind == "long" and place:  # taken as it stands, it has one variable
            continue
        answered = document(path, *shlex.split(flags))
        assert question["text"] not in [other["text"] for other in answered["questions"]]
        assert (answered["variances"] == unanswered["variances"]) == (place == 0)
        shares = analyze(path, **question["choices"][answer]).analysis.pca.proportion
        assert answered["proportion"] == pytest.approx(shares)


def test_a_correlation_matrix_has_no_cases_until_they_are_counted(cli, document):
    pd.read_csv(USARRESTS, index_col=0).corr().to_csv("matrix.csv")
    found, whole = document("matrix.csv"), document(USARRESTS)
    assert (found["n_cases"], found["singular_values"], found["bartlett"]) == (None, None, None)
    assert found["variances"] == pytest.approx(whole["variances"])
    counted = document("matrix.csv", "--sample-size", 50)
    assert (counted["n_cases"], counted["bartlett"]) == (50, pytest.approx(whole["bartlett"]))
    assert "a correlation matrix of 4 variables" in cli("analyze", "matrix.csv")[1]


def test_rotated_loadings_are_printed_when_asked_for(cli):
    assert "Varimax" not in cli("analyze", USARRESTS)[1]
    assert "Varimax loadings" in cli("analyze", USARRESTS, "--rotation", "varimax")[1]
    assert "Component correlations" in cli("analyze", USARRESTS, "--rotation", "oblimin")[1]


def test_a_finding_comes_with_the_flags_of_its_remedy(cli):
    assert "Standardize: --scaling standardized" in cli("analyze", USARRESTS, "--scaling", "centered")[1]


def test_a_repeated_flag_loses_no_value(cli):
    states = [word for state in ("Ohio", "Utah", "Iowa") for word in ("--where", f"State={state}")]
    assert json.loads(cli("analyze", USARRESTS, *states, "--json")[1])["n_cases"] == 3
    ends = ("--where", "UrbanPop=50..", "--where", "UrbanPop=..60")
    assert "UrbanPop is from 50 to 60" in cli("analyze", USARRESTS, *ends)[1]
    assert (
        "Murder is given twice"
        in cli("analyze", USARRESTS, "--rename", "Murder=a", "--rename", "Murder=b")[2]
    )


@pytest.mark.parametrize(
    "flags", [("--y-component", "9"), ("--shape", "Murder"), ("--figure", "scree=a.png")]
)
def test_a_figure_that_cannot_be_as_asked_is_refused_before_any_file(cli, flags, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert cli("analyze", USARRESTS, "--figure", "biplot=a.png", "--export", "a.csv", *flags)[0] == 1
    assert not list(tmp_path.iterdir())
