"""Traces as plain dicts, which are a hundred times quicker to build than plotly's objects."""

import base64
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from pca_core import Array

from ..view import Trace


def encode(values: ArrayLike) -> dict[str, str]:
    """plotly's binary form of an array, of one or two dimensions."""
    array = np.asarray(values)
    dtype = "i4" if array.dtype.kind in "iub" else "f8"
    data = base64.b64encode(array.astype(f"<{dtype}").tobytes()).decode()
    shape = {"shape": f"{array.shape[0]},{array.shape[1]}"} if array.ndim == 2 else {}
    return {"dtype": dtype, "bdata": data, **shape}


def on_panel(panel: int) -> dict[str, str]:
    """The trace attributes for the given pair of axes, counted from 0."""
    return {"xaxis": f"x{panel + 1}", "yaxis": f"y{panel + 1}"} if panel else {}


def x_axis_name(panel: int) -> str:
    """plotly's name for a panel's x axis, by which zooms and lassos name the panel."""
    return f"x{panel + 1}" if panel else "x"


def scatter(coordinates: Array, mode: str, **attributes: Any) -> Trace:
    """A trace through the rows of `coordinates`, flat or in 3D by their number of columns."""
    return {
        "type": "scatter3d" if coordinates.shape[1] == 3 else "scatter",
        **{axis: encode(column) for axis, column in zip("xyz", coordinates.T, strict=False)},
        "mode": mode,
        "showlegend": False,
        **({} if "hovertemplate" in attributes else {"hoverinfo": "skip"}),
        **attributes,
    }


def line(coordinates: Array, color: str, width: float = 1.5, dash: str = "solid", **attributes: Any) -> Trace:
    return scatter(coordinates, "lines", line={"color": color, "width": width, "dash": dash}, **attributes)


def _pairs(starts: ArrayLike, ends: Array) -> Array:
    """Start, end and a gap for each row, so that one trace draws them all."""
    triples = np.stack([np.broadcast_to(starts, ends.shape), ends, np.full(ends.shape, np.nan)], axis=1)
    return triples.reshape(-1, ends.shape[1])


def segments(starts: ArrayLike, ends: Array, color: str, width: float = 1, **attributes: Any) -> Trace:
    return line(_pairs(starts, ends), color, width, **attributes)


def whiskers(values: Array, low: Array, high: Array, color: str) -> dict[str, Any]:
    """Error bars that run from `low` to `high`."""
    lengths = {"array": encode(high - values), "arrayminus": encode(values - low)}
    return {"type": "data", "symmetric": False, "color": color, "thickness": 1.4, "width": 3, **lengths}


def arrows(
    tips: Array, color: str, width: float = 2, origin: ArrayLike = 0, dash: str = "solid", **attributes: Any
) -> Trace:
    """Flat arrows from `origin` to each row of `tips`."""
    head = {
        "symbol": "arrow",
        "angleref": "previous",
        "size": [0, 5 + 3 * width, 0] * len(tips),
        "color": color,
        "opacity": 1,
        "line": {"width": 0},
    }
    return scatter(
        _pairs(origin, tips),
        "lines+markers",
        line={"color": color, "width": width, "dash": dash},
        marker=head,
        unselected={"marker": {"opacity": 1}},
        **attributes,
    )
