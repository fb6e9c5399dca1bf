"""The keys that plotly draws by itself: color bars, and legends of named traces."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.cm import ScalarMappable
from matplotlib.lines import Line2D
from matplotlib.patches import Patch

from ...views.drawing.text import text_width
from .axes import dress
from .fonts import font_for
from .pen import ANCHORS, Attributes, Pen, plain, rgba
from .sheet import TYPE_PIXELS
from .symbols import symbol_path

STEPS = 64
HANDLE = 2  # a legend's sample of a line, in type sizes


def colorbar(pen: Pen, bar: Attributes, shades: ScalarMappable) -> None:
    lying = bar.get("orientation") == "h"
    long = 0 if lying else 1
    pads = np.array([bar.get("xpad", 10), bar.get("ypad", 10)])
    size = bar.get("thickness", 30) + 2.0 * pads
    size[long] = bar.get("len", 1) * (1 if bar.get("lenmode") == "pixels" else pen.size[long])
    anchors = [
        ANCHORS[bar.get("xanchor", "center" if lying else "left")],
        1 - ANCHORS[bar.get("yanchor", "bottom" if lying else "middle")],
    ]
    corner = np.multiply([bar.get("x", 0.5), bar.get("y", 0.5)], pen.size) - size * anchors
    ends = np.array([corner + pads, corner + size - pads]) / pen.size
    axes = pen.add_axes(*ends.T)

    low, high = shades.get_clim()
    edges = np.linspace(low, high, STEPS + 1) if high > low else np.linspace(low - 1, low + 1, STEPS + 1)
    middles = (edges[1:] + edges[:-1])[None] / 2
    mesh: Any = (edges, [0, 1], middles) if lying else ([0, 1], edges, middles.T)
    axes.pcolormesh(*mesh, cmap=shades.cmap, vmin=edges[0], vmax=edges[-1], edgecolors="face", linewidth=0.3)
    (axes.yaxis if lying else axes.xaxis).set_visible(False)
    axes.spines[:].set(color=pen.ink, linewidth=pen.weight(1))
    declared = {"nticks": 6, **bar, "side": "bottom" if lying else "right"}
    dress(pen, axes.xaxis if lying else axes.yaxis, declared, size[long])


def legend(pen: Pen, declared: Attributes, traces: Sequence[Attributes]) -> None:
    listed = [trace for trace in traces if trace.get("showlegend", True) and trace.get("name")]
    if not listed:
        return
    names = [plain(trace["name"]) for trace in listed]
    columns = 1
    if declared.get("orientation") == "h":
        widths = [text_width(name, TYPE_PIXELS) + (HANDLE + 1.4) * TYPE_PIXELS for name in names]
        columns = len(names) if sum(widths) < pen.size[0] else max(int(pen.size[0] / max(widths)), 1)
    up = {"top": "upper", "middle": "center", "bottom": "lower"}[declared.get("yanchor", "top")]
    corner: Any = f"{up} {declared.get('xanchor', 'left')}".replace("center center", "center")
    pen.figure.legend(
        [_handle(pen, trace) for trace in listed],
        names,
        loc=corner,
        bbox_to_anchor=(declared.get("x", 0), declared.get("y", 1)),
        bbox_transform=pen.paper,
        ncols=columns,
        prop=font_for("".join(names), pen.type_pt),
        labelcolor=pen.ink,
        frameon=False,
        handlelength=HANDLE,
        handletextpad=0.4,
        columnspacing=1,
        labelspacing=0.25,
        borderaxespad=0,
        borderpad=0.3,
    )


def _handle(pen: Pen, trace: Attributes) -> Line2D | Patch:
    marker, modes = trace.get("marker", {}), trace.get("mode", "markers")
    stroke = pen.stroke(trace.get("line", {}))
    given = np.atleast_1d(marker.get("color", ()))
    color = rgba(given[0]) if len(given) and given.dtype.kind == "U" else stroke["color"]
    if trace.get("type") == "bar" or "fillcolor" in trace:
        return Patch(facecolor=rgba(trace["fillcolor"]) if "fillcolor" in trace else color, linewidth=0)
    handle = Line2D([], [], **stroke)
    if "lines" not in modes:
        handle.set_linestyle("none")
    if "markers" in modes and (symbol := np.atleast_1d(marker.get("symbol", 0))[0].item()) != "arrow":
        path, hollow = symbol_path(symbol)
        handle.set(
            marker=path,
            markersize=pen.points(np.max(marker.get("size", 6))),
            markerfacecolor="none" if hollow else color,
            markeredgecolor=color,
            markeredgewidth=pen.weight(1.2) if hollow else 0,
        )
    return handle
