from pathlib import Path

import pytest

from components.messages import UserError
from components.spec import Display, Recipe, Spec

STORED = Path(__file__).with_name("stored")

UNGUESSED = {"form": "cases", "codes_mean": "values", "dashes_mean": "missing", "nd_means": "missing"}
# Version 1 never read a table in these other ways.
UNGUESSED |= {"keep_words": True, "keep_inner_summaries": True}

# What stored/everything-1.* hold. Every later release must open them to exactly this.
RECIPE_1 = Recipe(
    sheet="Sheet 2",
    delimiter=";",
    encoding="cp1252",
    decimal=",",
    header_row=3,
    missing_marks=("99", "none"),
    keep_sentinels=True,
    keep_totals=True,
    transpose=True,
    scaling="centered",
    divisor="n-1",
    components=3,
    roles={"année": "group", "<b>x</b>": "supplementary"},
    missing="mean",
    transform="log1p",
    most_variable=12,
    left_out=tuple(range(0, 3003, 3)),
    flipped=(2,),
    **UNGUESSED,
)
DISPLAY_1 = Display(
    tab="cases",
    expanded="biplot",
    color="année",
    selected=(1, 4),
    case=7,
    x_variable="a",
    y_variable="b",
    z_variable="c",
    overlay=True,
    space="components",
    layers=("points", "rank2"),
    x_component=2,
    y_component=3,
    biplot="correlation",
    ellipses="mean",
    labels=False,
    log_scale=True,
    component=2,
    loadings="curves",
    matrix="covariance",
    x_rotated=2,
    y_rotated=3,
    squares=True,
    all_components=True,
    variable_measure="cos2",
    case_measure="diagnostics",
    rebuild=True,
)
SPEC_1 = Spec("a" * 32, "b" * 32, "c" * 32, RECIPE_1, DISPLAY_1)


def test_a_version_1_link_opens_whole():
    assert Spec.from_link((STORED / "everything-1.link").read_text().strip()) == SPEC_1


def test_a_version_1_settings_file_opens_whole():
    saved = Spec.from_json((STORED / "everything-1.json").read_bytes())
    assert (saved.recipe, saved.display) == (RECIPE_1, DISPLAY_1)


def test_a_link_round_trips():
    assert Spec.from_link(SPEC_1.to_link()) == SPEC_1


def test_a_settings_file_gives_nobody_the_data():
    assert Spec.from_json(SPEC_1.to_json()) == Spec(recipe=RECIPE_1, display=DISPLAY_1)
    assert b"a" * 32 not in SPEC_1.to_json()


@pytest.mark.parametrize("link", ["", "!!!", "é", "AAAA", SPEC_1.to_link()[:-20]])
def test_a_damaged_link_gets_a_message(link):
    with pytest.raises(UserError, match="damaged or cut short"):
        Spec.from_link(link)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("a,b\n1,2", "not JSON"),
        ("[1]", "no version"),
        ('{"version": 3}', "Upgrade PCA Lab"),
        ('{"version": 1, "recipe": 3}', "“recipe” is damaged"),
        (
            '{"version": 1, "recipe": {"scaling": "scaled"}}',
            '"Scaling" takes raw, centered, standardized or pareto',
        ),
        ('{"version": 1, "recipe": {"components": 0}}', '"Components kept" takes a whole number, 1 or more'),
        ('{"version": 1, "recipe": {"left_out": "xyz"}}', '"Cases left out" takes a list of cases'),
        ('{"version": 1, "recipe": {"scalling": "raw"}}', "Did you mean scaling"),
    ],
)
def test_malformed_settings_get_a_message(text, message):
    with pytest.raises(UserError, match=message):
        Spec.from_json(text)
