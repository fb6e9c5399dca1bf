"""A figure function asks for each control where it needs it, and gets the viewer's setting back."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from ...views import Canvas
from .live import Live, Operand, lift


class Knob(Live):
    """A slider's value. Arithmetic on it follows a drag in the browser; `read` involves the server."""

    def __init__(self, name: str, value: float, control: dict[str, Any]) -> None:
        super().__init__(value, "knob")
        self.name, self._control = name, control

    def read(self) -> float:
        """The plain number, as for a new decomposition. The browser will ask again whenever it changes."""
        self._control["asks"] = True
        return float(self.value.item())


class Controls:
    """Settings come from the address too, so each is brought into its range."""

    def __init__(self, settings: Mapping[str, Sequence[float]], canvas: Canvas | None = None) -> None:
        self._settings = {name: [x for x in values if np.isfinite(x)] for name, values in settings.items()}
        self.canvas = canvas or Canvas()
        self.shown: list[dict[str, Any]] = []

    def slider(
        self, name: str, label: str, low: float, high: float, start: float, step: float, unit: str = ""
    ) -> Knob:
        value = float(np.clip((self._settings.get(name) or [start])[0], low, high))
        control = self._add("slider", name, label, value, low=low, high=high, step=step, unit=unit)
        return Knob(name, value, control)

    def angle(self, name: str, label: str, start: float) -> Knob:
        return self.slider(name, label, 0, 360, start, 1, "°")

    def count(self, name: str, label: str, low: int, high: int, start: int) -> int:
        return self._whole("slider", name, label, low, high, start, step=1, unit="")

    def choice(self, name: str, label: str, options: Sequence[str], start: int = 0) -> int:
        return self._whole("choice", name, label, 0, len(options) - 1, start, options=list(options))

    def switch(self, name: str, label: str, start: bool = False) -> bool:
        return bool(self._whole("switch", name, label, 0, 1, start))

    def memory(self, name: str, most: int) -> list[float]:
        """The last numbers that buttons have stored under this name."""
        values = self._settings.get(name, [])[-most:]
        self._add("memory", name, "", values, asks=True)
        return values

    def button(self, label: str, **settings: Operand) -> None:
        changes = {name: lift(value) for name, value in settings.items()}
        self.shown.append({"kind": "button", "label": label, "changes": changes})

    def _whole(self, kind: str, name: str, label: str, low: int, high: int, start: int, **more: Any) -> int:
        value = round(min(max((self._settings.get(name) or [start])[0], low), high))
        self._add(kind, name, label, value, low=low, high=high, asks=True, whole=True, **more)
        return value

    def _add(self, kind: str, name: str, label: str, value: object, **more: Any) -> dict[str, Any]:
        self.shown.append({"kind": kind, "name": name, "label": label, "value": value, **more})
        return self.shown[-1]
