"""The settings that change the numbers."""

# ruff: noqa: RUF009  (each call makes a dataclass field)

from collections.abc import Hashable, Mapping
from dataclasses import dataclass, fields, replace
from typing import Annotated, Any, Literal

from pydantic import Field

from pca_core import Divisor, Scaling

from ..data import Reading, Role
from ..setting import STAGES, Stage, setting
from .packing import Rows

Missing = Literal["auto", "leave_out", "mean", "pca"]
Transform = Literal["none", "log", "log1p"]
Component = Annotated[int, Field(ge=1, lt=1 << 31)]


@dataclass(frozen=True)
class Recipe(Reading):
    """Rows count from 0 in the table as read; components count from 1, as in PC1."""

    scaling: Scaling = setting(
        "standardized",
        "Scaling",
        "Standardize variables in different units; center those that share a unit.",
        stage="scale",
        kind="choice",
        choices={"raw": "Raw", "centered": "Centered", "standardized": "Standardized"},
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
        "How many components the reconstruction and the diagnostics use.",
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
        "Take logarithms when a few large values dwarf the rest, as in counts.",
        stage="transform",
        kind="menu",
        choices={"none": "None", "log": "log(x)", "log1p": "log(1 + x)"},
    )
    most_variable: int | None = setting(
        None,
        "Keep the most variable",
        "Keep only this many variables, those of largest variance, as is usual with genes.",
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

    def key(self, stage: Stage) -> Hashable:
        """Equal for two recipes that agree on every setting of `stage` and of the stages before it."""
        stages = STAGES[: STAGES.index(stage) + 1]
        return tuple(
            _hashable(getattr(self, entry.name))
            for entry in fields(self)
            if entry.metadata["setting"].stage in stages
        )

    @property
    def reading(self) -> Reading:
        return Reading(**{entry.name: getattr(self, entry.name) for entry in fields(Reading)})

    @property
    def reading_of_new_cases(self) -> Reading:
        """What the values mean carries over to a second file, but its layout is guessed afresh."""
        return replace(self.reading, sheet=None, delimiter=None, encoding=None, decimal=None, header_row=None)


def _hashable(value: Any) -> Any:
    if isinstance(value, Mapping):
        return frozenset((name, _hashable(item)) for name, item in value.items())
    if isinstance(value, list):
        return tuple(map(_hashable, value))
    return value
