"""Any view as a plotly Figure, for use away from the page."""

import base64
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from ..analysis.tables import PERCENT_COLUMNS
from ..views import Canvas, Figure, Panel
from ..views.drawing.text import literal, wrapped
from ..views.drawing.theme import FONT
from ..views.formatting import number

if TYPE_CHECKING:
    import plotly.graph_objects as go

MOST_ROWS, MOST_COLUMNS = 1000, 30
LINE = 1.4  # a line's height, in font sizes


def plotly_figure(panel: Panel, canvas: Canvas, caption: str = "") -> "go.Figure":
    """A figure's `caption`, or else the panel's notes, stand under it, so that they travel with it."""
    import plotly.graph_objects as go

    notes = [note.text for note in panel.notes]
    if panel.figure is not None:
        figure, notes = panel.figure, [caption] if caption else notes
    elif panel.table is not None:
        shown, cuts = excerpt(panel.table, MOST_ROWS, MOST_COLUMNS)
        figure, notes = _blank(canvas, canvas.height, _table(shown, canvas)), notes + cuts
    else:
        figure, notes = _blank(canvas, 10), [panel.caption, *notes]
    layout = figure["layout"] | {"template": {}}
    if caption and panel.figure is not None:
        layout["meta"] = {**layout.get("meta", {}), "caption": caption}
    if layout.get("dragmode") is False:  # away from the page, plotly can do the zooming itself
        del layout["dragmode"]
    return go.Figure(decoded(figure["data"]), layout | _footnotes(layout, notes, canvas))


def excerpt(frame: pd.DataFrame, rows: int, columns: int) -> tuple[pd.DataFrame, list[str]]:
    """The top left corner of `frame`, and a sentence for each cut."""
    cuts = [
        f"These are the first {most:,} of {count:,} {what}."
        for most, count, what in zip((rows, columns), frame.shape, ("rows", "columns"), strict=True)
        if count > most
    ]
    return frame.iloc[:rows, :columns], cuts


def _blank(canvas: Canvas, height: int, *traces: dict[str, Any]) -> Figure:
    hidden, margin = {"visible": False}, dict.fromkeys("lrtb", 4)
    layout = {"width": canvas.width, "height": height, "margin": margin, "xaxis": hidden, "yaxis": hidden}
    return {"data": list(traces), "layout": layout | {"font": {"family": FONT}}}


def _table(frame: pd.DataFrame, canvas: Canvas) -> dict[str, Any]:
    def cell(name: object, value: Any) -> str:
        if pd.isna(value):
            return ""
        if not isinstance(value, float):
            return literal(str(value))
        return f"{value:.2%}" if name in PERCENT_COLUMNS else number(value)

    columns = [(frame.index.name or "row", frame.index), *frame.items()]
    style = {"align": ["left", "right"], "font": {"size": canvas.font_size}, "line": {"color": "#dde1e6"}}
    return {
        "type": "table",
        "header": {"values": [f"<b>{literal(str(name))}</b>" for name, _ in columns], **style},
        "cells": {"values": [[cell(name, value) for value in cells] for name, cells in columns], **style},
    }


def _footnotes(layout: dict[str, Any], notes: list[str], canvas: Canvas) -> dict[str, Any]:
    """The changes to `layout` that add room for `notes` and leave the plot its size."""
    width, size = canvas.width - 16, canvas.font_size
    if not (
        lines := [literal(line) for note in notes if note for line in wrapped(note, width, size, len(note))]
    ):
        return {}
    margin, room = layout["margin"], round(LINE * canvas.font_size * len(lines)) + 8
    note = {
        "text": "<br>".join(lines),
        "align": "left",
        "showarrow": False,
        "font": {"size": canvas.font_size},
    }
    across = {"xref": "paper", "x": 0, "xanchor": "left", "xshift": 8 - margin["l"]}
    down = {"yref": "paper", "y": 0, "yanchor": "top", "yshift": -margin["b"]}
    return {
        "height": layout.get("height", canvas.height) + room,
        "margin": margin | {"b": margin["b"] + room},
        "annotations": [*layout.get("annotations", ()), note | across | down],
    }


def decoded(part: Any) -> Any:
    """`part` of a figure with numpy arrays for its binary ones, which users can read and change."""
    if isinstance(part, list) and part and isinstance(part[0], dict):
        return [decoded(item) for item in part]
    if not isinstance(part, dict):
        return part
    if "bdata" in part:
        shape = [int(size) for size in part.get("shape", "-1").split(",")]
        return np.frombuffer(base64.b64decode(part["bdata"]), f"<{part['dtype']}").reshape(shape)
    return {key: decoded(value) for key, value in part.items()}
