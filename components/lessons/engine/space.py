"""Three dimensions, seen from where the viewer has turned them. A view is itself a projection."""

from collections.abc import Sequence

import numpy as np

from pca_core import Array

from .live import Live, Operand, apply, beside, cos_sin, lift, stacked
from .scene import Color, Diagram, Drag, Mark, labels, lines, path
from .widgets import Widgets

CORNERS = np.array([[-1.0, -1], [1, -1], [1, 1], [-1, 1]])


class Space:
    def __init__(
        self,
        widgets: Widgets,
        points: Array,
        names: Sequence[str],
        spin: float = 20,
        rise: float = 28,
        least_window: float = 0.68,
    ) -> None:
        """The window is at least `least_window` times as large as the sphere around the points."""
        self._names, self.radius = names, float(np.linalg.norm(points, axis=1).max())
        cos, sin = cos_sin(widgets.slider("spin", "Turn view", -180, 180, spin, 1, "°"))
        level, up = cos_sin(widgets.slider("rise", "Raise view", -90, 90, rise, 1, "°"))
        # The window holds the points at any spin, and opens only as far as the rise demands.
        out, high = np.hypot(points[:, :1], points[:, 1:2]), points[:, 2:]
        reaches = beside(out * up + high * level, out * up - high * level, least_window * self.radius)
        self._wide = 1.06 * max(out.max(), least_window * self.radius)
        self._tall = 1.06 * apply("largest", reaches)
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
        rules = np.column_stack([np.linspace(-1, 1, 7), np.ones(7)])
        starts = np.vstack([rules, rules[:, ::-1]])
        ends = starts * np.repeat([[1, -1], [-1, 1]], 7, axis=0)
        return [
            path(name, CORNERS @ edge, color, filled=True, opacity=0.13),
            lines(f"{name} rules", starts @ edge, ends @ edge, color, opacity=0.4, width=0.8),
        ]

    def diagram(self, title: str, alt: str, marks: Sequence[Mark], drag: Drag | None = None) -> Diagram:
        tips, gain = self.flat(np.diag([0.85, 0.85, 0.6]) * self.radius), 70 / self.radius
        axes = lines("axes", -tips, tips, "rule", width=1.2)
        axis_names = labels("axis names", tips, self._names, "muted", toward=tips)
        drag = drag or Drag(shift={"spin": (-gain, 0), "rise": (0, -gain)})
        window = beside(-self._wide, self._wide, -self._tall, self._tall)
        return Diagram(title, alt, window, [axes, *marks, axis_names], equal=True, drag=drag)


def looking_along(direction: Array) -> dict[str, float]:
    """The positions that put the viewer on this unit vector, or opposite it, whichever is above."""
    x, y, z = direction if direction[2] >= 0 else -direction
    return {"spin": float(np.degrees(np.arctan2(x, -y))), "rise": float(np.degrees(np.arcsin(min(z, 1))))}
