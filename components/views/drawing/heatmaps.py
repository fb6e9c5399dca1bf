"""Matrices as colors, with the variables in an order that puts like beside like."""

from typing import Any

import numpy as np

from pca_core import Array

from ...analysis import Analysis, Indices
from ...analysis.ordering import is_ordered
from ...messages import Notice
from ..view import Canvas, Trace
from .axes import Box
from .marks import encode
from .named_axes import Names, evenly
from .text import literal

MOST_CELLS = 100  # along either side
MOST_UNORDERED = 64
COLOR_KEY = 66  # pixels


def variables_shown(analysis: Analysis) -> tuple[Indices, tuple[Notice, ...]]:
    """Ordered variables keep their order. Others go by their angle on PC1 and PC2, so like meets like."""
    pca, count = analysis.pca, len(analysis.variables)
    if is_ordered(analysis):
        places, how = evenly(count, MOST_CELLS), "evenly spaced"
    else:
        tips = pca.leading(2) * pca.deviations[:2]
        places = np.argsort(-np.hypot.reduce(tips, axis=1, initial=0), kind="stable")[:MOST_UNORDERED]
        places = places[np.argsort(np.arctan2(tips[places, 0], tips[places, -1]), kind="stable")]
        how = "those that the first components carry most"
    if len(places) == count:
        return places, ()
    return places, (Notice(f"Drawing {len(places)} of {count:,} variables, {how}."),)


def heatmap(values: Array, columns: Names, rows: Names, hover: str) -> Trace:
    return {
        "type": "heatmap",
        "z": encode(values),
        "x": columns.categories,
        "y": rows.categories,
        "coloraxis": "coloraxis",
        "hovertemplate": f"{hover}<extra></extra>",
    }


def color_axis(canvas: Canvas, box: Box, extreme: float, title: str = "") -> dict[str, Any]:
    """One scale for every panel, with its key to the right of `box`."""
    across, up = box.domains(canvas)
    key = {
        **{"x": across[1], "xpad": 8, "y": up[0], "yanchor": "bottom", "len": up[1] - up[0], "ypad": 6},
        **{"thickness": 9, "outlinewidth": 0, "exponentformat": "SI", "minexponent": 5},
        "tickfont": {"size": canvas.font_size - 1},
        "title": {"text": literal(title), "side": "right", "font": {"size": canvas.font_size - 1}},
    }
    return {"colorscale": canvas.theme.diverging, "cmin": -extreme, "cmax": extreme, "colorbar": key}
