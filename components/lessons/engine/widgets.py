"""A step's sliders and buttons. A step asks for each where it needs it, and gets its position back."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from ...views import Canvas
from .live import Live, Operand, lift

Widget = dict[str, Any]  # assets/js/lessons/widgets.js builds each kind


class Knob(Live):
    """A slider's value. Arithmetic on it follows a drag in the browser; `read` involves the server."""

    def __init__(self, name: str, value: float, widget: Widget) -> None:
        super().__init__(value, "knob")
        self.name, self._widget = name, widget

    def read(self) -> float:
        """The plain number, as for a new decomposition. The browser will ask again whenever it changes."""
        self._widget["needs_server"] = True
        return float(self.value.item())

    def show(self, value: Live) -> None:
        """Make the slider show what the picture uses, where that is not simply where it was put."""
        self._widget["shown"] = value


class Widgets:
    """`positions` says where the viewer has put each. An address can say anything, so they are clipped,
    and an angle is brought within one turn.
    """

    def __init__(self, positions: Mapping[str, Sequence[float]], canvas: Canvas | None = None) -> None:
        self._positions = {name: [x for x in values if np.isfinite(x)] for name, values in positions.items()}
        self.canvas = canvas or Canvas()
        self.shown: list[Widget] = []

    def slider(
        self, name: str, label: str, low: float, high: float, start: float, increment: float, unit: str = ""
    ) -> Knob:
        value = self._position(name, low, high, start, circular=unit == "°" and high - low == 360)
        widget = self._add("slider", name, label, value, low=low, high=high, increment=increment, unit=unit)
        return Knob(name, value, widget)

    def angle(self, name: str, label: str, start: float) -> Knob:
        return self.slider(name, label, 0, 360, start, 1, "°")

    def trace(self, name: str, knob: Knob) -> None:
        """The browser keeps the two ends of the arc that an angle has passed through under this name."""
        ends = self._positions.get(name, [])
        self._add("trace", name, "", ends if len(ends) == 2 else [], follows=knob.name)

    def count(self, name: str, label: str, low: int, high: int, start: int) -> int:
        return self._whole("slider", name, label, low, high, start, increment=1, unit="")

    def choice(self, name: str, label: str, options: Sequence[str], start: int = 0, first: int = 0) -> int:
        """The options count from `first`, so that an address can use the numbers that they show."""
        last = first + len(options) - 1
        return self._whole("choice", name, label, first, last, start, options=list(options))

    def menu(self, name: str, label: str, options: Sequence[str], start: int = 0) -> int:
        """A choice among options that are too many or too long for buttons."""
        return self._whole("menu", name, label, 0, len(options) - 1, start, options=list(options))

    def switch(self, name: str, label: str, start: bool = False) -> bool:
        return bool(self._whole("switch", name, label, 0, 1, start))

    def memory(self, name: str) -> list[float]:
        """The numbers that buttons have added under this name."""
        values = self._positions.get(name, [])
        self._add("memory", name, "", values, needs_server=True)
        return values

    def button(self, label: str, **positions: Operand) -> None:
        """A press moves the named widgets to these positions, or adds them to a memory."""
        changes = {name: lift(value) for name, value in positions.items()}
        self.shown.append({"kind": "button", "label": label, "changes": changes})

    def _position(self, name: str, low: float, high: float, start: float, circular: bool = False) -> float:
        value = (self._positions.get(name) or [start])[0]
        if circular and not low <= value <= high:
            return low + (value - low) % 360
        return float(np.clip(value, low, high))

    def _whole(self, kind: str, name: str, label: str, low: int, high: int, start: int, **more: Any) -> int:
        value = round(self._position(name, low, high, start))
        self._add(kind, name, label, value, low=low, high=high, needs_server=True, whole=True, **more)
        return value

    def _add(self, kind: str, name: str, label: str, value: object, **more: Any) -> Widget:
        widget = {"kind": kind, "name": name, "label": label, "value": value, **more}
        self.shown.append(widget)
        return widget
