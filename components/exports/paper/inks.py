"""The themes of a figure on paper: black type with the page's colors, or grays."""

from dataclasses import replace

from ...views.drawing.theme import LIGHT, Theme

COLORS = replace(LIGHT, ink="#000000", muted="#404040", rule="#b4b4b4", grid="#e6e6e6")
LIGHTEST = 175  # of 255; a paler mark is lost against the paper
MOST_GRAYS = 3  # that a reader tells apart; the marks' shapes tell the rest


class _Grays(Theme):
    @property
    def diverging(self) -> list[tuple[float, str]]:
        """Gray has no hue to show a sign with, so the scale runs from white to black."""
        return [(0, self.paper), (0.5, "#9a9a9a"), (1, self.ink)]


def grays(groups: int) -> Theme:
    """With as few grays as `groups` need, and so as far apart as they can be."""
    count = 2 if groups == 2 else MOST_GRAYS
    palette = tuple(_gray(20 + (LIGHTEST - 20) * step / (count - 1)) for step in range(count))
    inks = {
        name: _gray(100) for name, ink in vars(COLORS).items() if isinstance(ink, str) and not _is_gray(ink)
    }
    shades = {"palette": palette, "shades": (_gray(205), _gray(0)), "rule": _gray(205)}
    return _Grays(**vars(COLORS) | inks | shades)  # type: ignore[arg-type]


def _is_gray(color: str) -> bool:
    return color[1:3] == color[3:5] == color[5:7]


def _gray(level: float) -> str:
    return "#" + 3 * f"{round(level):02x}"
