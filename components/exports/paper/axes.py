"""A layout's axes as matplotlib's, in the manner of a journal: two spines, outward ticks and no grid."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib import dates, ticker
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.transforms import Transform, blended_transform_factory

from pca_core import Array

from ...views.drawing.text import text_width
from .fonts import font_for
from .pen import Attributes, Pen, UnknownMarkError, plain, rgba
from .sheet import TYPE_PIXELS

TICK_LENGTH = 3.5  # pixels
LONGEST_TICK = 4  # digits, past which a power of ten goes into the title
SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")
OPPOSITE = {"bottom": "top", "top": "bottom", "left": "right", "right": "left"}


class Plots:
    """One matplotlib Axes for each pair of a layout's axes that is in use. plotly calls them x, y, x2..."""

    def __init__(self, pen: Pen, layout: Attributes, traces: Sequence[Attributes]) -> None:
        self._pen = pen
        self._declared = {
            key.replace("axis", ""): value for key, value in layout.items() if key[1:5] == "axis"
        }
        for name, axis in self._declared.items():
            if axis.get("type") == "category":
                self._declared[name] = _with_categories(name, axis, traces)
        self._pairs: dict[tuple[str, str], Axes] = {}
        self._homes: dict[str, Axes] = {}  # where each axis has its ticks and title
        for name, axis in self._declared.items():
            if name[0] == "x" and "overlaying" not in axis:
                self.pair(name, axis.get("anchor", "y"))

    def pair(self, x: str, y: str) -> Axes:
        if (x, y) not in self._pairs:
            shared = {"sharex": self._homes.get(x), "sharey": self._homes.get(y)}
            axes = self._pairs[x, y] = self._pen.add_axes(self._domain(x), self._domain(y), **shared)
            axes.patch.set_visible(False)
            axes.spines[:].set_visible(False)
            for name, axis in ((x, axes.xaxis), (y, axes.yaxis)):
                axis.set_visible(name not in self._homes)
                if name not in self._homes:
                    self._homes[name] = axes
                    self._set_scale(axes, name)
        return self._pairs[x, y]

    def values(self, name: str, given: Any) -> Array:
        """Places along an axis as numbers, where the view may give categories or dates."""
        axis = self._declared.get(name, {})
        given = np.atleast_1d(given)
        if axis.get("type") == "date":
            known = ~np.isnan(given) if given.dtype.kind == "f" else np.ones(len(given), bool)
            days = np.full(len(given), np.nan)
            days[known] = dates.date2num(given[known].astype("datetime64[ms]"))  # type: ignore[no-untyped-call]
            return days
        if axis.get("type") == "category" and given.dtype.kind not in "iuf":
            places = {category: place for place, category in enumerate(axis["categoryarray"])}
            return np.array([np.nan if item is None else places[item] for item in given.tolist()], float)
        return np.asarray(given, float)

    def locate(self, item: Attributes) -> tuple[Axes | None, Transform]:
        """The Axes, if any, and the coordinates of an annotation, a shape or an image."""
        references = [item.get(f"{letter}ref", letter).split() for letter in "xy"]
        axes, transforms = None, []
        for name, *domain in references:
            if name == "paper":
                transforms.append(self._pen.paper)
            else:
                axes = self._home(name)
                transforms.append(axes.transAxes if domain else axes.transData)
        return axes, blended_transform_factory(*transforms)

    def finish(self) -> None:
        """Ticks and titles come last, since an axis with no range has only now met its data."""
        for name, declared in self._declared.items():
            axes = self._home(name)
            if "range" not in declared and declared.get("rangemode") == "tozero":
                low, high = getattr(axes, f"get_{name[0]}lim")()
                getattr(axes, f"set_{name[0]}lim")(min(low, 0), max(high, 0))
            axis = axes.xaxis if name[0] == "x" else axes.yaxis
            if declared.get("visible", True):
                length = np.ptp(self._domain(name)) * self._pen.size["xy".index(name[0])]
                if "tickvals" in declared:
                    declared = {**declared, "tickvals": self.values(name, declared["tickvals"])}
                dress(self._pen, axis, declared, float(length))
                _rules(self._pen, axis, declared)
            else:
                axis.set_visible(False)

    def _home(self, name: str) -> Axes:
        if name not in self._homes:
            other = self._declared[name].get("anchor", "y" if name[0] == "x" else "x")
            self.pair(*sorted((name, other)))
        return self._homes[name]

    def _domain(self, name: str) -> list[float]:
        axis = self._declared.get(name, {})
        return self._domain(axis["overlaying"]) if "overlaying" in axis else list(axis.get("domain", (0, 1)))

    def _set_scale(self, axes: Axes, name: str) -> None:
        declared = self._declared.get(name, {})
        if (kind := declared.get("type", "linear")) not in ("linear", "log", "date", "category"):
            raise UnknownMarkError(f"an axis of the type {kind!r}")
        if kind == "log":
            axes.set(**{f"{name[0]}scale": "log"})
        if "range" in declared:
            ends = self.values(name, declared["range"])
            axes.set(**{f"{name[0]}lim": 10**ends if kind == "log" else ends})
        elif declared.get("autorange") == "reversed":
            axes.set(**{f"{name[0]}inverted": True})


def _with_categories(name: str, axis: Attributes, traces: Sequence[Attributes]) -> Attributes:
    """Unless the axis lists them, its categories come in the order that its traces have them."""
    on_it = [trace[name[0]] for trace in traces if trace.get(f"{name[0]}axis", name[0]) == name]
    categories = axis.get("categoryarray") or list(dict.fromkeys(item for items in on_it for item in items))
    return {
        "categoryarray": categories,
        "ticktext": axis.get("tickvals", categories),
        "tickvals": categories,
        **axis,
    }


def dress(pen: Pen, axis: Axis, declared: Attributes, length: float) -> None:
    """Give an axis, `length` pixels long, its spine, ticks and title."""
    across = axis is axis.axes.xaxis
    side = declared.get("side", "bottom" if across else "left")
    numbered = declared.get("showticklabels", True)
    for edge in (side, OPPOSITE[side]) if declared.get("mirror") else (side,):
        axis.axes.spines[edge].set(visible=True, color=pen.ink, linewidth=pen.weight(1), zorder=20_000)
    scale = _set_ticks(axis, declared, length, across)
    angle = -declared.get("tickangle", 0)
    axis.set_tick_params(
        "major",
        False,
        **{side: declared.get("ticks") != "", OPPOSITE[side]: False},
        **{f"label{side}": numbered, f"label{OPPOSITE[side]}": False},
        length=0 if declared.get("ticks") == "" else pen.points(TICK_LENGTH if numbered else 2),
        width=pen.weight(1),
        pad=pen.points(6 if angle % 90 else 2.5),
        colors=pen.ink,
        labelsize=pen.type_pt,
        labelrotation=angle,
        labelfontfamily=font_for(
            "".join(map(plain, declared.get("ticktext", "⁻"))), pen.type_pt
        ).get_family(),
    )
    if angle and across:
        for label in axis.get_ticklabels():
            label.set(ha="right" if angle > 0 else "left", va="center_baseline", rotation_mode="anchor")
    title = declared.get("title", {})
    if words := title.get("text", ""):
        pen.style(axis.label, words + scale, title.get("font", {}).get("color"))
    elif numbered:
        pen.style(axis.label, scale.removeprefix(", "))
    axis.set_label_position(side)
    axis.labelpad = pen.points(5 if side == "top" else 3)


def _rules(pen: Pen, axis: Axis, declared: Attributes) -> None:
    if declared.get("showgrid"):
        axis.grid(color=rgba(declared["gridcolor"]), linewidth=pen.weight(1))
    low, high = sorted(axis.get_view_interval())
    if declared.get("zeroline", True) and declared.get("type", "linear") == "linear" and low < 0 < high:
        rule = axis.axes.axvline if axis is axis.axes.xaxis else axis.axes.axhline
        rule(0, color=rgba(declared.get("zerolinecolor", pen.ink)), linewidth=pen.weight(0.7), zorder=0)


def _set_ticks(axis: Axis, declared: Attributes, length: float, across: bool) -> str:
    """Returns what the title must add, such as ", ×10⁶"."""
    low, high = sorted(axis.get_view_interval())
    axis.set_minor_locator(ticker.NullLocator())
    if "tickvals" in declared:
        places = np.asarray(declared["tickvals"], float)
        axis.set_major_locator(ticker.FixedLocator(places.tolist()))
        if "ticktext" in declared:
            axis.set_major_formatter(
                ticker.FixedFormatter([plain(str(text)) for text in declared["ticktext"]])
            )
            return ""
    elif declared.get("type") == "date":
        locator = dates.AutoDateLocator(minticks=2, maxticks=max(int(length / 62), 4))  # type: ignore[no-untyped-call]
        axis.set_major_locator(locator)
        axis.set_major_formatter(dates.AutoDateFormatter(locator))  # type: ignore[no-untyped-call]
        return ""
    elif declared.get("type") == "log":
        steps = (1,) if high > 200 * low else (1, 2, 5)
        axis.set_major_locator(ticker.LogLocator(subs=steps, numticks=max(int(length / 28), 2)))
        axis.set_major_formatter(ticker.FuncFormatter(lambda value, _: _log_tick(value)))
        return ""
    elif "dtick" in declared:
        axis.set_major_locator(ticker.MultipleLocator(declared["dtick"]))
    else:
        axis.set_major_locator(RoundTicks(low, high, length, across, declared.get("nticks", 9)))
    numbers = Numbers(axis.get_major_locator().tick_values(low, high), declared.get("ticksuffix", ""))
    axis.set_major_formatter(numbers)
    return numbers.scale


def _log_tick(value: float) -> str:
    if 1e-3 <= value < 1e5:
        return f"{value:g}"
    digit, _, power = f"{value:.0e}".partition("e")
    return f"{digit}×10{str(int(power)).translate(SUPERSCRIPTS)}".removeprefix("1×")


class Numbers(ticker.Formatter):
    """Short numbers for ticks at `places`. `scale` tells the title what was taken out to shorten them."""

    def __init__(self, places: Any, suffix: str = "") -> None:
        places = np.asarray(places, float)
        self._suffix, self._offset, self._power = suffix, 0.0, 0
        step = float(np.diff(places).min()) if len(places) > 1 else 1.0
        if np.abs(places).max(initial=0) > step * 10 ** (LONGEST_TICK + 1):
            self._offset = float(places[0])
        largest = np.abs(places - self._offset).max(initial=0)
        if largest >= 10**LONGEST_TICK or step < 0.99e-3:
            self._power = int(np.floor(np.log10(largest)))
        self._decimals = _decimals((places - self._offset) / 10.0**self._power)
        self.scale = f", ×10{str(self._power).translate(SUPERSCRIPTS)}" if self._power else ""
        if self._offset:
            self.scale += f", {self._offset:+,.15g}".replace("-", "−")

    def set_locs(self, locs: Any) -> None:
        self._decimals = _decimals((np.asarray(locs) - self._offset) / 10.0**self._power)

    def __call__(self, x: float, pos: int | None = None) -> str:
        value = round((x - self._offset) / 10.0**self._power, self._decimals) + 0.0
        return f"{value:.{self._decimals}f}".replace("-", "−") + self._suffix


def _decimals(values: Array) -> int:
    slack = 1e-4 * np.ptp(values) if len(values) > 1 else 1e-9
    return next((count for count in range(12) if np.allclose(values.round(count), values, 0, slack)), 12)


class RoundTicks(ticker.MaxNLocator):
    """As many round numbers as have room along `length` pixels, less any that would hang past its ends."""

    def __init__(self, low: float, high: float, length: float, across: bool, most: int) -> None:
        trial = ticker.MaxNLocator(5, steps=[1, 2, 5, 10]).tick_values(low, high)
        widest = max(text_width(text, TYPE_PIXELS) for text in Numbers(trial).format_ticks(list(trial)))
        room = widest if across else TYPE_PIXELS
        super().__init__(int(np.clip(length / (room + 20), 2, most)), steps=[1, 2, 5, 10], min_n_ticks=2)
        self._least_step = (room + 5) / length
        self._inset = max(room / 2 - 5.5, 0) / length

    def tick_values(self, vmin: float, vmax: float) -> Any:
        low, high = sorted((vmin, vmax))
        margin = self._inset * (high - low)
        places = np.asarray(super().tick_values(low + margin, high - margin))
        slack = 1e-9 * (high - low)
        # An axis that starts at 0 keeps it: that number is short.
        inside = (places >= low + margin - slack) & (places <= high - margin + slack)
        places = places[inside | ((places == 0) & (low <= 0 <= high))]
        crowded = len(places) > 2 and places[1] - places[0] < self._least_step * (high - low)
        return places[::2] if crowded else places
