"""The walk of "Adding a view" in docs/architecture.md, made on a copy of the code."""

import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[2]

SETTING = """\
    widest: int = setting(3, "Variables", "How many variables to list.", kind="slider", minimum=1)
"""
VIEW = """\
import pandas as pd

from ...analysis import Analysis
from ...spec import Display
from ..control import Control
from ..view import Canvas, Panel

CONTROLS = (Control("widest", maximum=lambda analysis: len(analysis.variables)),)


def table(analysis: Analysis, display: Display, canvas: Canvas) -> Panel:
    frame = pd.DataFrame({"sd": analysis.summary.sd}, analysis.variables)
    return Panel("The variables that vary most.", table=frame.nlargest(display.widest, "sd"))
"""
ROW = """\
    View("spread", "Spread", spread.table, spread.CONTROLS, kind="table"),
"""
CHECK = """\
from components import analyze
from components.views import view_named


def test_the_new_view():
    result, view = analyze("tests/reference/usarrests.csv"), view_named("spread")
    assert list(result.table("spread", widest=2).index) == ["Assault", "UrbanPop"]
    assert view.tabs == ("variables",)
    (slider,) = view.controls
    assert (slider.label, slider.kind, slider.range_for(result.analysis)) == ("Variables", "slider", (1, 4))
"""


def insert(path, text, after):
    before, found, rest = path.read_text("utf-8").partition(after)
    assert found
    path.write_text(before + found + text + rest, "utf-8")


def add_the_view(code):
    tab = code / "views" / "variables"
    (tab / "spread.py").write_text(VIEW, "utf-8")
    insert(tab / "__init__.py", "from . import spread\n", after="from ..view import View\n")
    insert(tab / "__init__.py", ROW, after="VIEWS = (\n")
    insert(code / "spec" / "display.py", SETTING, after='"The tab that is open.")\n')


def test_a_view_with_a_slider_is_one_function_one_row_and_one_setting(tmp_path):
    for folder in "components", "pca_core", "tests/views", "tests/reference":
        shutil.copytree(ROOT / folder, tmp_path / folder)
    add_the_view(tmp_path / "components")
    (tmp_path / "test_new.py").write_text(CHECK, "utf-8")
    quick = "new_view or (every_table and iris) or (every_option and penguins) or slugs or hole or spread"
    command = ["-m", "pytest", "-q", "test_new.py", "tests/views/test_every_view.py", "-k", quick]
    run = subprocess.run([sys.executable, *command], cwd=tmp_path, capture_output=True, text=True)
    assert run.returncode == 0, run.stdout + run.stderr
