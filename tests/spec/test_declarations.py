"""All that follows from a setting's declaration."""

import shutil
import subprocess
import sys
from dataclasses import replace
from typing import Literal, get_args, get_origin

import pytest

from components.data import Reading
from components.messages import UserError
from components.setting import STAGES, bare
from components.spec import SETTINGS, Paging, Recipe, Spec
from components.spec.settings import DISPLAY, RECIPE
from tests.exports.samples import ROOT, USARRESTS


@pytest.mark.parametrize("setting", SETTINGS.values(), ids=list(SETTINGS))
def test_a_declaration_is_whole(setting):
    assert setting.label
    assert setting.help.endswith(".")
    assert (setting.stage == "display") == (setting.name in DISPLAY) != (setting.name in RECIPE)
    assert (setting.stage == "read") == (setting.name in vars(Reading()))
    assert "another kind" not in setting.refusal
    item = bare(get_args(setting.type)[0]) if setting.kind == "checks" else setting.type
    if setting.kind and get_origin(item) is Literal:
        assert set(setting.choices) == set(get_args(item))


@pytest.mark.parametrize("name", RECIPE)
def test_a_setting_is_in_the_key_of_its_stage_and_the_later_ones_only(name):
    other = replace(Recipe(), **{name: {"something": ["else"]}})
    changed = [stage for stage in STAGES if len({other.key(stage), Recipe().key(stage)}) == 2]
    assert changed == list(STAGES[STAGES.index(SETTINGS[name].stage) :])


@pytest.mark.parametrize(
    ("name", "raw", "value"),
    [
        ("components", "3", 3),
        ("most_variable", "", None),
        ("encoding", "", None),
        ("delimiter", " ", " "),
        ("color", "", ""),
        ("case", "0", 0),
        ("case", "", None),
        ("missing_marks", "99; none, n/a;-9,9", ("99", "none", "n/a", "-9,9")),
        ("missing_marks", None, ()),
        ("tables", {"scores": {"search": "x"}}, {"scores": Paging(search="x")}),
        ("camera", {"eye": {"x": 1, "y": 2, "z": 3}, "projection": {}}, {"eye": {"x": 1, "y": 2, "z": 3}}),
    ],
)
def test_the_raw_value_of_a_control_is_understood(name, raw, value):
    assert Spec().replaced({name: raw}).values[name] == value


@pytest.mark.parametrize("value", ["2.5", 1, "many"])
def test_a_refusal_names_the_control_and_its_range(value):
    with pytest.raises(UserError) as refusal:
        Spec().replaced({"most_variable": value})
    assert str(refusal.value) == '"Keep the most variable" takes a whole number, 2 or more.'


ADDED = """
    passes: int = setting(3, "Passes", "Try 100% more.", stage="fill", kind="number", minimum=1, maximum=9)
    order: Literal[0, 1] = setting(0, "Order", "An order.", stage="fill", choices={0: "None", 1: "First"})
    band: tuple[float, float] | None = setting(None, "Band", "A band.", stage="subset", takes="two numbers")
    weights: dict[str, float] = setting({}, "Weights", "Weights.", stage="scale", flag="--weight")

    def key("""
CHECKS = f"""
from pathlib import Path
from components import analyze
from components.cli import main
from components.spec import SETTINGS, Recipe, Spec

table = {str(USARRESTS)!r}
flags = "--passes 5 --order 1 --band 900 1650 --weight a=2 --weight b=3 --export saved.json"
assert main(["analyze", table, *flags.split()]) == 0
recipe = Spec.from_json(Path("saved.json").read_bytes()).recipe
assert recipe == Recipe(passes=5, order=1, band=(900, 1650), weights=dict(a=2, b=3))
assert analyze(table, band=[1, 2]).analysis.recipe.band == (1, 2)
assert Recipe(passes=5).key("transform") == Recipe().key("transform")
assert Recipe(passes=5).key("fill") != Recipe().key("fill")
assert SETTINGS["passes"].kind == "number"
assert main(["analyze", table, "--passes", "10"]) == 1
main(["analyze", "--help"])
"""


def test_adding_a_setting_takes_only_its_declaration(tmp_path):
    for package in "components", "pca_core":
        shutil.copytree(ROOT / package, tmp_path / package)
    (tmp_path / "assets").symlink_to(ROOT / "assets")
    source = tmp_path / "components" / "spec" / "recipe.py"
    source.write_text(source.read_text("utf-8").replace("\n    def key(", ADDED), "utf-8")
    done = subprocess.run([sys.executable, "-c", CHECKS], cwd=tmp_path, capture_output=True, text=True)
    assert done.stderr == 'pca-lab: "Passes" takes a whole number from 1 to 9.\n'
    assert "Try 100% more. The default is 3." in done.stdout
