"""Three dimensions, seen from where the viewer has turned them. A view is itself a projection."""

from collections.abc import Sequence

import numpy as np

from pca_core import Array

from .controls import Controls
from .live import Live, Operand, beside, cos_sin, lift, stacked
from .parts import ORIGIN
from .scene import Color, Drag, Mark, Panel, lines, path, words


class Space:
    def __init__(
        self, controls: Controls, points: Array, names: Sequence[str], spin: float = 20, rise: float = 28
    ) -> None:
        self._names, self.radius = names, float(np.linalg.norm(points, axis=1).max())
        cos, sin = cos_sin(controls.slider("spin", "Turn the view", -180, 180, spin, 1, "°"))
        level, up = cos_sin(controls.slider("rise", "Raise the view", -90, 90, rise, 1, "°"))
        # The columns point right, up and at the viewer.
        self._view = stacked(
            beside(cos, sin, 0.0),
            beside(-sin * up, cos * up, level),
            beside(sin * level, -cos * level, up),
        ).T

    def deep(self, points: Operand) -> Live:
        """Places on the screen, and depth from -1 to 1."""
        return lift(points) @ (self._view * [1, 1, 1 / self.radius])

    def flat(self, points: Operand) -> Live:
        return lift(points) @ (self._view @ np.eye(3, 2))

    def sheet(self, name: str, basis: Operand, sides: Array, color: Color) -> list[Mark]:
        """The ruled plane through the origin that the two rows of `basis` span."""
        edge = self.flat(basis) * sides[:, None]
        corners = np.array([[-1.0, -1], [1, -1], [1, 1], [-1, 1]])
        rules = np.column_stack([np.linspace(-1, 1, 7), np.ones(7)])
        starts = np.vstack([rules, rules[:, ::-1]])
        ends = starts * np.repeat([[1, -1], [-1, 1]], 7, axis=0)
        return [
            path(name, corners @ edge, color, filled=True, opacity=0.13),
            lines(f"{name} rules", starts @ edge, ends @ edge, color, opacity=0.4, width=0.8),
        ]

    def panel(self, title: str, alt: str, marks: Sequence[Mark], drag: Drag | None = None) -> Panel:
        tips, gain = self.flat(np.eye(3) * 0.9 * self.radius), 70 / self.radius
        axes = lines("axes", -tips, tips, "rule", width=1.2)
        labels = words("axis names", tips, self._names, "muted", toward=tips - ORIGIN)
        drag = drag or Drag(shift={"spin": (-gain, 0), "rise": (0, -gain)})
        window = (-1.08 * self.radius, 1.08 * self.radius, -0.98 * self.radius, 1.02 * self.radius)
        return Panel(title, alt, window, [axes, *marks, labels], equal=True, drag=drag)


def looking_along(direction: Array) -> dict[str, float]:
    """The settings that put the viewer on this unit vector, or opposite it, whichever is above."""
    x, y, z = direction * np.copysign(1, direction[2])
    return {"spin": float(np.degrees(np.arctan2(x, -y))), "rise": float(np.degrees(np.arcsin(min(z, 1))))}
