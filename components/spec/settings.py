"""What the user has chosen. A Recipe changes the numbers; a Display is the rest."""

import base64
import zlib
from dataclasses import dataclass, field, fields, replace
from typing import Annotated, Any, Literal

import numpy as np
from pydantic import BeforeValidator, Field, PlainSerializer

from pca_core import Divisor, Scaling

from ..data import Reading, Role

Missing = Literal["auto", "leave_out", "mean", "pca"]
Transform = Literal["none", "log", "log1p"]
Tab = Literal["overview", "scaling", "approximation", "variables", "cases", "components", "data"]
Layer = Literal["points", "rank1", "rank2", "residuals"]
VariableMeasure = Literal["loadings", "correlations", "cos2", "contributions"]

MOST_INFLATED = 1 << 27


def deflate(data: bytes) -> str:
    return base64.urlsafe_b64encode(zlib.compress(data)).decode().rstrip("=")


def inflate(text: str) -> bytes:
    inflater = zlib.decompressobj()
    try:
        data = inflater.decompress(base64.urlsafe_b64decode(text + "=="), MOST_INFLATED)
    except zlib.error as error:
        raise ValueError("it is damaged") from error
    if not inflater.eof:
        raise ValueError("it is cut short")
    return data


def _pack(rows: tuple[int, ...]) -> list[int] | str:
    """A lasso can hold millions of rows, and they travel with every click."""
    return list(rows) if len(rows) <= 1000 else deflate(np.diff(rows, prepend=0).astype("<i4").tobytes())


def _unpack(rows: Any) -> Any:
    return np.frombuffer(inflate(rows), "<i4").cumsum().tolist() if isinstance(rows, str) else rows


Row = Annotated[int, Field(ge=0, lt=1 << 31)]
Rows = Annotated[tuple[Row, ...], BeforeValidator(_unpack), PlainSerializer(_pack)]
Component = Annotated[int, Field(ge=1, lt=1 << 31)]


@dataclass(frozen=True)
class Recipe(Reading):
    """Rows count from 0 in the table as read; components count from 1, as in PC1."""

    scaling: Scaling = "standardized"
    divisor: Divisor = "n"
    components: Component = 2
    roles: dict[str, Role] = field(default_factory=dict)
    missing: Missing = "auto"
    transform: Transform = "none"
    most_variable: Annotated[int, Field(ge=2)] | None = None
    left_out: Rows = ()
    flipped: tuple[Component, ...] = ()

    @property
    def reading(self) -> Reading:
        return Reading(**{option.name: getattr(self, option.name) for option in fields(Reading)})

    @property
    def reading_of_new_cases(self) -> Reading:
        """What the values mean carries over to a second file, but its layout is guessed afresh."""
        return replace(self.reading, sheet=None, delimiter=None, encoding=None, decimal=None, header_row=None)


@dataclass(frozen=True)
class Display:
    """None, or a name or number that the analysis lacks, leaves the choice to the view."""

    tab: Tab = "overview"
    expanded: str | None = None
    color: str | None = None  # "" for no color
    selected: Rows = ()
    case: Row | None = None

    x_variable: str | None = None
    y_variable: str | None = None
    z_variable: str | None = None
    overlay: bool = False
    space: Literal["variables", "components"] = "variables"
    layers: tuple[Layer, ...] = ("points", "rank1", "rank2", "residuals")

    x_component: Component = 1
    y_component: Component = 2
    biplot: Literal["distance", "correlation", "none"] = "distance"
    ellipses: Literal["none", "data", "mean"] = "none"
    labels: bool = True
    log_scale: bool = False
    all_components: bool = False

    component: Component = 1
    loadings: Literal["bars", "curves"] | None = None
    matrix: Literal["correlation", "covariance"] | None = None
    x_rotated: Component = 1
    y_rotated: Component = 2
    squares: bool = False
    variable_measure: VariableMeasure = "loadings"
    case_measure: Literal["scores", "diagnostics", "cos2", "contributions"] = "scores"
    rebuild: bool = False  # the whole table, however large
