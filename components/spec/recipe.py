"""The settings that change the numbers."""

# ruff: noqa: RUF009  (each call makes a dataclass field)

from collections.abc import Hashable
from dataclasses import dataclass, fields
from functools import cache
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BeforeValidator, Field, FiniteFloat, StringConstraints

from pca_core import Divisor, Scaling

from ..data import Reading, Role
from ..setting import STAGES, Stage, setting
from .conditions import Conditions, parse_condition, split_at_commas
from .packing import Rows

Missing = Literal["auto", "leave_out", "mean", "pca"]
Normalization = Literal["none", "total", "median", "snv", "clr"]
Transform = Literal["none", "log", "log1p", "sqrt"]
Changes = Literal["none", "difference", "log_return"]
RotationMethod = Literal["varimax", "promax", "oblimin"]
Component = Annotated[int, Field(ge=1, lt=1 << 31)]
Name = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1)]
MOST_CLUSTERS = 20


def _odd(number: int) -> int:
    if number % 2 == 0:
        raise ValueError("it is even")
    return number


def _none_by_name(value: Any) -> Any:
    return None if value == "none" else value


def _pairs(text: str) -> dict[str, str]:
    return {old: new for old, _, new in (pair.partition(":") for pair in split_at_commas(text))}


def _rows(text: str) -> list[int | str]:
    """The command line numbers cases from 1. What is no number is left for the Spec to refuse."""
    return [int(item) - 1 if item.isdecimal() else item for item in split_at_commas(text)]


Window = Annotated[int, AfterValidator(_odd)]
ClusterCount = Annotated[int, Field(ge=2, le=MOST_CLUSTERS)]
Clusters = Annotated[ClusterCount | Literal["auto"] | None, BeforeValidator(_none_by_name)]


@dataclass(frozen=True)
class Recipe(Reading):
    """Rows count from 0 in the table as read; components count from 1, as in PC1."""

    metadata_sheet: str | None = setting(
        None,
        "Metadata sheet",
        "The sheet that holds the metadata: of the metadata file, or else of the table's own workbook.",
        stage="subset",
        kind="menu",
        metavar="NAME",
    )
    metadata_key: str | None = setting(
        None,
        "Metadata key",
        "The column of the metadata that holds the cases' labels.",
        stage="subset",
        kind="menu",
        metavar="COLUMN",
    )
    scaling: Scaling = setting(
        "standardized",
        "Scaling",
        "Standardize variables in different units; center those that share a unit. Pareto is halfway.",
        stage="scale",
        kind="choice",
        choices={"raw": "Raw", "centered": "Centered", "standardized": "Standardized", "pareto": "Pareto"},
    )
    divisor: Divisor = setting(
        "n",
        "Divisor",
        "What a sum of squares is divided by to give a variance; R's prcomp uses n − 1.",
        stage="scale",
        kind="choice",
        choices={"n": "n", "n-1": "n − 1"},
    )
    components: Component = setting(
        2,
        "Components kept",
        "How many components the reconstruction, the diagnostics, the rotation and the clusters use.",
        stage="keep",
        kind="slider",
        minimum=1,
    )
    roles: dict[str, Role] = setting(
        {},
        "Roles",
        "Make a column active, supplementary, group, label or ignored, if the guess is wrong.",
        stage="subset",
        takes="a role for each column that it names: active, supplementary, group, label or ignored",
        flag="--role",
        metavar="NAME=ROLE",
    )
    where: Conditions = setting(
        {},
        "Keep only some cases",
        "Fit only the cases of some groups, or those in a range of dates or values.",
        stage="subset",
        takes='a list of values, or a range with "from" and "to", for each column that it names',
        metavar="COLUMN=A,B|FROM..TO",
        parse=parse_condition,
    )
    variable_range: tuple[FiniteFloat | None, FiniteFloat | None] | None = setting(
        None,
        "Keep a range of variables",
        "Cut off the noisy ends of spectra, by the numbers that name them.",
        stage="subset",
        takes="two numbers: the first variable to keep, and the last",
        metavar=("FROM", "TO"),
    )
    normalize: Normalization = setting(
        "none",
        "Normalize each case",
        "Remove each case's overall size, such as a sample's sequencing depth.",
        stage="normalize",
        kind="menu",
        choices={
            "none": "None",
            "total": "Per million (counts)",
            "median": "By its median",
            "snv": "SNV (spectra)",
            "clr": "Log-ratios (compositions)",
        },
    )
    derivative: Literal[0, 1, 2] = setting(
        0,
        "Derivative",
        "Remove the baseline of spectra: the first takes out an offset, the second a slope.",
        stage="derivative",
        kind="menu",
        choices={0: "None", 1: "First", 2: "Second"},
    )
    window: Window | None = setting(
        None,
        "Smoothing window",
        "How many neighboring variables are smoothed together; a derivative uses 11 unless you say.",
        stage="derivative",
        kind="number",
        minimum=3,
        placeholder="automatic",
        takes="an odd whole number, 3 or more",
    )
    changes: Changes = setting(
        "none",
        "Changes from case to case",
        "Keep the trend of a series in time from passing for a pattern.",
        stage="changes",
        kind="menu",
        choices={"none": "None", "difference": "Differences (rates)", "log_return": "Log returns (prices)"},
    )
    missing: Missing = setting(
        "auto",
        "Missing values",
        "Leave out the cases that have gaps, or fill the gaps to keep those cases.",
        stage="fill",
        kind="menu",
        choices={
            "auto": "Decide for me",
            "leave_out": "Leave out the cases",
            "mean": "Fill with means",
            "pca": "Fill by iterative PCA",
        },
    )
    transform: Transform = setting(
        "none",
        "Transform",
        "Take logs or roots when a few large values dwarf the rest, as in counts.",
        stage="transform",
        kind="menu",
        choices={"none": "None", "log": "log(x)", "log1p": "log(1 + x)", "sqrt": "Square root"},
    )
    most_variable: int | None = setting(
        None,
        "Keep the most variable",
        "Fit only this many variables, those of largest variance, as with genes.",
        stage="most_variable",
        kind="number",
        minimum=2,
        placeholder="all",
    )
    left_out: Rows = setting(
        (),
        "Cases left out",
        "Fit without a case, named by its label, or by its number from 1 if there are no labels.",
        stage="subset",
        takes="a list of cases",
        metavar="CASE",
    )
    flipped: tuple[Component, ...] = setting(
        (),
        "Flipped components",
        "Reverse the sign of a component, which is arbitrary, to match another program.",
        stage="fit",
        takes="a list of whole numbers, each 1 or more",
        metavar="N",
    )
    sample_size: int | None = setting(
        None,
        "Sample size",
        "How many cases a correlation or covariance matrix was computed from, which the tests need.",
        stage="scale",
        kind="number",
        minimum=3,
        maximum=10**12,
        placeholder="unknown",
        takes="a whole number, 3 or more",
    )
    rotation: RotationMethod | None = setting(  # None offers varimax, and leaves it out of the methods
        None,
        "Rotation",
        "Varimax keeps the rotated components uncorrelated; promax and oblimin let them correlate.",
        stage="keep",
        kind="menu",
        choices={"varimax": "Varimax", "promax": "Promax", "oblimin": "Oblimin"},
    )
    clusters: Clusters = setting(
        None,
        "Clusters",
        "Sort the cases into groups by their scores on the components kept.",
        stage="keep",
        kind="menu",
        choices={"auto": "Suggest a number", **{count: str(count) for count in range(2, MOST_CLUSTERS + 1)}},
        placeholder="None",
        takes=f"none, auto, or a whole number from 2 to {MOST_CLUSTERS}",
        metavar="N|auto",
    )
    saved_groups: dict[str, Rows] = setting(
        {},
        "Saved groups",
        "Name a set of cases, to color by it and compare it with the rest.",
        stage="keep",
        takes="a list of cases for each group that it names",
        flag="--saved-group",
        metavar="NAME=N,N",
        parse=_rows,
    )
    rename: dict[str, Name] = setting(
        {},
        "Rename",
        "Show a column or a group under a clearer name, in every plot and export.",
        stage="keep",
        takes="a new name for each column that it names",
        metavar="COLUMN=NAME",
    )
    rename_groups: dict[str, dict[str, Name]] = setting(
        {},
        "Rename groups",
        "Show a group under a clearer name, in every plot and export.",
        stage="keep",
        takes="for each column that it names, a new name for some of its groups",
        flag="--rename-group",
        metavar="COLUMN=OLD:NEW,OLD:NEW",
        parse=_pairs,
    )

    def key(self, stage: Stage) -> Hashable:
        """Equal for two recipes that agree on every setting of `stage` and of the stages before it."""
        return tuple(_hashable(getattr(self, name)) for name in _settings_up_to(stage))

    @property
    def reading(self) -> Reading:
        return Reading(**{entry.name: getattr(self, entry.name) for entry in fields(Reading)})


@cache
def _settings_up_to(stage: Stage) -> tuple[str, ...]:
    stages = STAGES[: STAGES.index(stage) + 1]
    return tuple(entry.name for entry in fields(Recipe) if entry.metadata["setting"].stage in stages)


def _hashable(value: Any) -> Any:
    if isinstance(value, dict):  # in order, since notices and the codes of groups follow it
        return tuple((name, _hashable(item)) for name, item in value.items())
    if isinstance(value, list):
        return tuple(map(_hashable, value))
    return value
