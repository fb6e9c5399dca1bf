"""Every Python block and `pca-lab analyze` line in the README and the docs runs.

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


def examples(page):
    """Python source as a string, and a command as its arguments up to any pipe or redirection."""
    for language, block in BLOCK.findall(page.read_text("utf-8")):
        if language == "python":
            yield textwrap.dedent(block)
        elif language != "text":
            for line in COMMAND.findall(textwrap.dedent(block).replace("\\\n", " ")):
                yield list(takewhile(lambda word: word not in ("|", ">"), shlex.split(line, comments=True)))


PAGES = [page for page in (ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))) if any(examples(page))]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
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


def test_the_manual_names_every_view():
    manual = (ROOT / "docs" / "python.md").read_text("utf-8")
    assert [
        slug for slug in components.analyze(EXAMPLES / "iris.csv").views if f"`{slug}`" not in manual
    ] == []
