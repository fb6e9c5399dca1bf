"""Every Python block and `pca-lab analyze` line runs, in today's docs and in those of the first release.

A page's examples run in order, sharing their variables and a folder that holds the bundled examples
(penguins.csv, usarrests.csv...). A fragment that is not meant to run goes in a `py` or `text` block.
"""

import re
import shlex
import shutil
import sys
import textwrap
from itertools import takewhile

import pytest

import components
from components.cli import main
from tests.exports.samples import EXAMPLES, ROOT

BLOCK = re.compile(r"^ *```(\w*)\n(.*?)^ *```", re.MULTILINE | re.DOTALL)
COMMAND = re.compile(r"^(?:\$ )?pca-lab (analyze .*)", re.MULTILINE)
SCRIPT = re.compile(r"^python (pca\.py)$", re.MULTILINE)


def examples(page):
    """Python source as a string, and a command as its arguments up to any pipe or redirection."""
    for language, block in BLOCK.findall(page.read_text("utf-8")):
        if language == "python":
            yield textwrap.dedent(block)
        elif language == "json" and '"recipe"' in block:
            yield f"import pathlib, pca_lab; pathlib.Path('saved.json').write_text({block!r})"
            yield "pca_lab.analyze('penguins.csv', settings='saved.json')"
        elif language != "text":
            for line in COMMAND.findall(textwrap.dedent(block).replace("\\\n", " ")):
                yield list(takewhile(lambda word: word not in ("|", ">"), shlex.split(line, comments=True)))
            for script in SCRIPT.findall(block):
                yield f"import runpy; runpy.run_path({script!r}, run_name='__main__')"


PAGES = [page for page in (ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))) if any(examples(page))]
FIRST_RELEASE = sorted(ROOT.glob("tests/spec/stored/programs-1-*.md"))


@pytest.mark.parametrize("page", [*PAGES, *FIRST_RELEASE], ids=lambda page: page.name)
def test_the_examples_run(page, tmp_path, monkeypatch):
    for table in EXAMPLES.glob("*.csv"):
        shutil.copy(table, tmp_path)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PCA_LAB_STORE", str(tmp_path / "store"))
    monkeypatch.setitem(sys.modules, "pca_lab", components)
    # As at a prompt, where show() comes back at once; but with no browser.
    monkeypatch.setattr(sys, "ps1", ">>> ", raising=False)
    monkeypatch.setattr("webbrowser.open", lambda *_, **__: True)
    variables = {}
    for example in examples(page):
        if isinstance(example, str):
            exec(compile(example, f"an example in {page.name}", "exec"), variables)
        else:
            assert main(example) == 0, example


def test_both_kinds_of_example_are_found():
    assert {type(example) for example in examples(ROOT / "docs" / "python.md")} == {str, list}


def test_the_first_release_had_programs_of_each_kind():
    assert [len(list(examples(page))) for page in FIRST_RELEASE] == [5, 9, 2]


def test_every_view_in_the_manual_exists():
    table = re.search(r"^\| Subject .*?\n\n", (ROOT / "docs" / "python.md").read_text("utf-8"), re.M | re.S)[
        0
    ]
    named = set(re.findall(r"`(\w+)`", table))
    assert "biplot" in named
    assert named <= components.analyze(EXAMPLES / "iris.csv").views.keys()
