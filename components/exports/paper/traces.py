"""Each kind of trace on matplotlib's Axes."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.cm import ScalarMappable
from matplotlib.collections import PathCollection
from matplotlib.colors import Normalize
from matplotlib.transforms import IdentityTransform

from pca_core import Array

from .axes import Plots
from .keys import colorbar
from .pen import Attributes, Pen, UnknownMarkError, colormap, rgba
from .symbols import arrowhead, symbol_path

BACKING = (1.0, 1.0, 1.0, 0.7)  # behind a name, in place of the screen's halo, which would not stay text
ACROSS = {"left": "right", "center": "center", "right": "left"}
UP = {"top": "bottom", "middle": "middle", "bottom": "top"}


@dataclass(frozen=True)
class Drawing:
    """One trace, with where it goes. `layer` keeps plotly's order, in which later traces lie on top."""

    pen: Pen
    plots: Plots
    layout: Attributes
    trace: Attributes
    layer: int

    @property
    def axes(self) -> Axes:
        return self.plots.pair(self.trace.get("xaxis", "x"), self.trace.get("yaxis", "y"))

    def along(self, letter: str) -> Array:
        return self.plots.values(self.trace.get(f"{letter}axis", letter), self.trace[letter])

    def shades(self, holder: Attributes, values: Any, prefix: str = "c") -> ScalarMappable:
        """The colors that numbers stand for, as a marker or a heatmap declares them. Draws their key."""
        low, high = holder.get(f"{prefix}min"), holder.get(f"{prefix}max")
        norm = Normalize(low, high)
        norm.autoscale_None(np.ma.masked_invalid(values))
        shades = ScalarMappable(norm, colormap(holder["colorscale"]))
        if holder.get("showscale", "colorbar" in holder) and norm.scaled():
            colorbar(self.pen, holder.get("colorbar", {}), shades)
        return shades

    def colors(self, marker: Attributes, count: int) -> Array:
        given = marker.get("color", self.trace.get("line", {}).get("color", self.pen.ink))
        if "coloraxis" in marker:
            colors = shared_shades(self.layout[marker["coloraxis"]]).to_rgba(np.asarray(given))
        elif "colorscale" in marker:
            colors = self.shades(marker, given).to_rgba(np.asarray(given, float))
        else:
            colors = np.array([rgba(color) for color in np.atleast_1d(given).tolist()]).reshape(-1, 4)
        colors = np.broadcast_to(colors, (count, 4)).copy()
        colors[:, 3] *= np.multiply(marker.get("opacity", 1), self.trace.get("opacity", 1))
        return colors


def shared_shades(axis: Attributes) -> ScalarMappable:
    return ScalarMappable(Normalize(axis["cmin"], axis["cmax"]), colormap(axis["colorscale"]))


def draw_trace(drawing: Drawing) -> None:
    kind = drawing.trace.get("type", "scatter")
    if kind not in KINDS:
        raise UnknownMarkError(f"a trace of the type {kind!r}")
    if drawing.trace.get("visible", True) is True:
        KINDS[kind](drawing)


def _scatter(drawing: Drawing) -> None:
    trace, axes, x, y = drawing.trace, drawing.axes, drawing.along("x"), drawing.along("y")
    modes = trace.get("mode", "markers").split("+")
    if (fill := trace.get("fill", "none")) == "toself":
        color = rgba(trace["fillcolor"], trace.get("opacity", 1))
        axes.fill(x, y, color=color, linewidth=0, zorder=drawing.layer)
    elif fill != "none":
        raise UnknownMarkError(f"the fill {fill!r}")
    if "lines" in modes:
        line = trace.get("line", {})
        stroke = drawing.pen.stroke(line)
        stroke["color"] = rgba(line.get("color", drawing.pen.ink), trace.get("opacity", 1))
        steps = {"linear": "default", "hv": "steps-post", "vh": "steps-pre", "hvh": "steps-mid"}
        stroke |= {"drawstyle": steps[line.get("shape", "linear")], "solid_capstyle": "butt"}
        axes.plot(x, y, zorder=drawing.layer, label=trace.get("name"), **stroke)
    _whiskers(drawing, x, y)
    if "markers" in modes:
        _markers(drawing, np.column_stack([x, y]))
    if "text" in modes:
        _names(drawing, x, y)


def _markers(drawing: Drawing, points: Array) -> None:
    pen, axes, marker = drawing.pen, drawing.axes, drawing.trace.get("marker", {})
    colors = drawing.colors(marker, len(points))
    sizes = np.broadcast_to(marker.get("size", 6), len(points))
    symbols = np.broadcast_to(marker.get("symbol", 0), len(points))
    shown = (sizes > 0) & (colors[:, 3] > 0) & np.isfinite(points).all(axis=1)
    outline = marker.get("line", {})
    for symbol in np.unique(symbols[shown]).tolist():
        chosen = shown & (symbols == symbol)
        if symbol == "arrow":
            steps = np.diff(axes.transData.transform(points), axis=0, prepend=np.nan)[chosen]
            paths, hollow = [arrowhead(angle) for angle in np.arctan2(steps[:, 1], steps[:, 0])], False
        else:
            path, hollow = symbol_path(symbol)
            paths = [path]
        own = _once_if_alike(colors[chosen])
        marks = PathCollection(
            paths,
            _once_if_alike(pen.points(1) * sizes[chosen]) ** 2,
            offsets=points[chosen],
            offset_transform=axes.transData,
            transform=IdentityTransform(),
            facecolors="none" if hollow else own,
            edgecolors=own if hollow else rgba(outline.get("color", pen.ink)),
            linewidths=pen.weight(max(outline.get("width", 0), 1.2) if hollow else outline.get("width", 0)),
            zorder=drawing.layer,
            label=drawing.trace.get("name"),
        )
        axes.add_collection(marks, autolim=False)
        axes.update_datalim(points[chosen])
        axes.autoscale_view()


def _once_if_alike(values: Array) -> Array:
    """matplotlib then writes one mark and its places, which is quicker and far smaller."""
    return values[:1] if (values == values[0]).all() else values


def _names(drawing: Drawing, x: Array, y: Array) -> None:
    trace, axes = drawing.trace, drawing.axes
    font, clear = trace.get("textfont", {}), trace.get("marker", {}).get("size", 0) / 2
    texts, positions, colors = (
        np.broadcast_to(given, len(x)).tolist()
        for given in (
            trace["text"],
            trace.get("textposition", "middle center"),
            font.get("color", drawing.pen.ink),
        )
    )
    limits = np.sort([axes.get_xlim(), axes.get_ylim()])
    for *place, text, position, color in zip(x.tolist(), y.tolist(), texts, positions, colors, strict=True):
        if text and (limits[:, 0] <= place).all() and (place <= limits[:, 1]).all():
            up, across = position.split()
            shift = (
                {"left": -clear, "right": clear}.get(across, 0),
                {"bottom": -clear, "top": clear}.get(up, 0),
            )
            drawing.pen.write(
                axes,
                text,
                (place[0], place[1]),
                drawing.pen.shifted(axes.transData, *shift),
                {**font, "color": color},
                (ACROSS[across], UP[up]),
                ACROSS[across],
                backing=BACKING if "shadow" in font else None,
                line_height=1.08,  # closer than two names ever are, so that a wrapped one reads as one
            )


def _whiskers(drawing: Drawing, x: Array, y: Array) -> None:
    for letter in "xy":
        if bars := drawing.trace.get(f"error_{letter}"):
            weight = drawing.pen.weight(bars["thickness"])
            # An interval from resampling need not hold its estimate, and matplotlib takes no negative length.
            below, above = np.asarray(bars.get("arrayminus", bars["array"])), np.asarray(bars["array"])
            middle = (above - below) / 2
            lengths: dict[str, Any] = {f"{letter}err": np.abs(above + below) / 2}
            drawing.axes.errorbar(
                x + middle if letter == "x" else x,
                y + middle if letter == "y" else y,
                **lengths,
                fmt="none",
                ecolor=rgba(bars["color"]),
                elinewidth=weight,
                capthick=weight,
                capsize=drawing.pen.points(bars["width"]),
                zorder=drawing.layer + 0.5,
            )


def _bars(drawing: Drawing) -> None:
    trace, x, y = drawing.trace, drawing.along("x"), drawing.along("y")
    if trace.get("textposition", "none") not in ("none", "outside"):
        raise UnknownMarkError("text inside bars")
    marker, lying = trace.get("marker", {}), trace.get("orientation") == "h"
    colors, (places, lengths) = drawing.colors(marker, len(x)), (y, x) if lying else (x, y)
    if colors[:, 3].any():  # clear bars are there to be clicked
        pitch = np.diff(np.unique(places)).min() if len(places) > 1 else 1
        width = trace.get("width", pitch * (1 - drawing.layout.get("bargap", 0.2)))
        number, count = trace.get("place in group", (0, 1))
        outline = marker.get("line", {})
        (drawing.axes.barh if lying else drawing.axes.bar)(
            places + trace.get("offset", width * (number / count - 0.5)),
            lengths,
            width / count,
            trace.get("base", 0),
            align="edge",
            color=colors,
            edgecolor=rgba(outline.get("color", drawing.pen.ink)),
            linewidth=drawing.pen.weight(outline.get("width", 0)),
            zorder=0.5,  # plotly has bars under lines and marks
            label=trace.get("name"),
        )
    _whiskers(drawing, x, y)
    if trace.get("textposition") == "outside":
        sides = ("middle right", "middle left") if lying else ("top center", "bottom center")
        words = {**trace, "textposition": np.where(lengths < 0, sides[1], sides[0]), "marker": {"size": 5}}
        _names(replace(drawing, trace=words), x, y)


def side_by_side(traces: Sequence[Attributes], layout: Attributes) -> Iterator[Attributes]:
    """`traces`, where bars that share their axes, and have no width of their own, know their place."""
    if (mode := layout.get("barmode", "group")) not in ("group", "overlay"):
        raise UnknownMarkError("stacked bars")
    groups = [
        trace.get("xaxis", "x")
        if mode == "group" and trace.get("type") == "bar" and "width" not in trace
        else None
        for trace in traces
    ]
    for number, (trace, group) in enumerate(zip(traces, groups, strict=True)):
        yield (
            {**trace, "place in group": (groups[:number].count(group), groups.count(group))}
            if group
            else trace
        )


def _heatmap(drawing: Drawing) -> None:
    trace, axes, x, y = drawing.trace, drawing.axes, drawing.along("x"), drawing.along("y")
    values = np.asarray(trace["z"], float)
    if "coloraxis" in trace:
        shades = shared_shades(drawing.layout[trace["coloraxis"]])
    else:
        shades = drawing.shades(trace, values, "z")
    # An edge in each cell's own color closes the hairlines that a viewer leaves between them.
    style: dict[str, Any] = {"cmap": shades.cmap, "norm": shades.norm, "edgecolors": "face", "linewidth": 0.1}
    axes.pcolormesh(_edges(x, values.shape[1]), _edges(y, values.shape[0]), values, **style)
    if template := trace.get("texttemplate"):
        if not (form := re.fullmatch(r"%\{z:(.+)\}", template)):
            raise UnknownMarkError(f"the cells' text {template!r}")
        brightness = shades.to_rgba(values)[..., :3] @ [0.3, 0.59, 0.11]
        for row, column in np.argwhere(np.isfinite(values)):
            text = format(values[row, column], form[1].replace("~", "")).replace("-", "−")
            font = {"color": "#ffffff" if brightness[row, column] < 0.5 else drawing.pen.ink}
            drawing.pen.write(axes, text, (x[column], y[row]), axes.transData, font)


def _edges(centers: Array, count: int) -> Array:
    if len(centers) > count:
        return centers
    steps = np.diff(centers) if count > 1 else np.ones(1)
    return np.concatenate([centers[:1] - steps[0] / 2, centers + np.append(steps, steps[-1])[:count] / 2])


KINDS: dict[str, Callable[[Drawing], None]] = {
    "scatter": _scatter,
    "scattergl": _scatter,
    "bar": _bars,
    "heatmap": _heatmap,
}
