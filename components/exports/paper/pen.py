"""plotly's pixels, colors, lines and marked-up text, as matplotlib takes them."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from html import unescape
from typing import Any, Literal, NamedTuple

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap, to_rgba
from matplotlib.figure import Figure
from matplotlib.text import Text
from matplotlib.transforms import Affine2D, ScaledTranslation, Transform

from ...views.drawing.text import LINE_HEIGHT, text_width
from .fonts import font_for
from .sheet import TYPE_PIXELS

Attributes = Mapping[str, Any]
Rgba = tuple[float, float, float, float]

THINNEST_PT = 0.3  # printers lose thinner lines
LINE_WEIGHT = 0.75  # paper holds a finer line than a screen does
BOLD_WIDTH = 1.09
DASHES = {
    "solid": (),
    "dot": (1, 2),
    "dash": (4, 2.5),
    "longdash": (8, 3),
    "dashdot": (5, 2, 1, 2),
    "longdashdot": (8, 2, 1, 2),
}
ANCHORS = {"left": 0, "center": 0.5, "right": 1, "top": 0, "middle": 0.5, "bottom": 1}


class UnknownMarkError(NotImplementedError):
    """A view drew something that has no translation. Leaving it out would falsify the figure."""

    def __init__(self, what: str) -> None:
        super().__init__(f"A saved figure cannot show {what}.")


class Run(NamedTuple):
    text: str
    bold: bool
    italic: bool
    color: str | None


@dataclass(frozen=True)
class Pen:
    """Draws on one view's canvas, whose lower left corner is `corner` pixels into the figure."""

    figure: Figure
    type_pt: float
    corner: tuple[float, float]
    size: tuple[float, float]
    ink: str

    def points(self, pixels: float) -> float:
        return pixels * self.type_pt / TYPE_PIXELS

    def weight(self, pixels: float) -> float:
        return max(LINE_WEIGHT * self.points(pixels), THINNEST_PT) if pixels else 0

    @property
    def within_figure(self) -> Affine2D:
        """From shares of the canvas, which plotly calls the paper, to shares of the figure."""
        pixel = self.points(1) / 72 / self.figure.get_size_inches()
        return Affine2D().scale(*self.size).translate(*self.corner).scale(*pixel)

    @property
    def paper(self) -> Transform:
        return self.within_figure + self.figure.transFigure

    def add_axes(self, across: Sequence[float], up: Sequence[float], **keywords: Any) -> Axes:
        (left, bottom), (right, top) = self.within_figure.transform(np.column_stack([across, up]))
        return self.figure.add_axes((left, bottom, right - left, top - bottom), frameon=True, **keywords)

    def shifted(self, transform: Transform, x: float, y: float) -> Transform:
        inch = self.points(1) / 72
        return transform + ScaledTranslation(x * inch, y * inch, self.figure.dpi_scale_trans)

    def stroke(self, line: Attributes, width: float = 2) -> dict[str, Any]:
        """The keywords of a Line2D."""
        if (dash := line.get("dash", "solid")) not in DASHES:
            raise UnknownMarkError(f"the dash {dash!r}")
        return {
            "color": rgba(line.get("color", self.ink)),
            "linewidth": self.weight(line.get("width", width)),
            "linestyle": (0, DASHES[dash]) if DASHES[dash] and line.get("width", width) else "solid",
        }

    def style(self, text: Text, markup: str, color: str | None = None) -> None:
        """Give one of matplotlib's own texts, such as an axis title, its words and its type."""
        words = plain(markup)
        text.set(text=words, color=rgba(color or self.ink), fontproperties=font_for(words, self.type_pt))

    def write(
        self,
        holder: Axes | Figure,
        markup: str,
        place: tuple[float, float],
        transform: Transform,
        font: Attributes,
        anchor: tuple[str, str] = ("center", "middle"),
        align: str = "center",
        angle: float = 0,
        backing: Rgba | None = None,
        line_height: float = LINE_HEIGHT,
    ) -> None:
        """Text with its lines where plotly has them. All type has one size, whatever room the view gave it.

        `anchor` is the side of the text, before it is turned by `angle`, that lies at `place`.
        """
        lines, pitch = runs(markup), line_height * font.get("size", TYPE_PIXELS)
        widths = [[_width(run) for run in line] for line in lines]
        block = max(map(sum, widths))
        top, turn = ANCHORS[anchor[1]] * pitch * len(lines), Affine2D().rotate_deg(angle)
        box = {"facecolor": backing, "linewidth": 0, "boxstyle": "round,pad=0.06,rounding_size=0.25"}
        side: Literal["left", "center", "right"] = align  # type: ignore[assignment]
        for number, (line, line_widths) in enumerate(zip(lines, widths, strict=True)):
            left = ANCHORS[align] * (block - sum(line_widths)) - ANCHORS[anchor[0]] * block
            baseline = top - (number + 0.5) * pitch - 0.33 * TYPE_PIXELS
            for run, width in zip(line, line_widths, strict=True):
                shift = turn.transform((left + ANCHORS[align] * width, baseline))
                left += width
                if run.text.strip():
                    bold = run.bold or font.get("weight") in ("bold", 600, 700)
                    holder.text(
                        *place,
                        run.text,
                        transform=self.shifted(transform, *shift),
                        color=rgba(run.color or font.get("color", self.ink)),
                        fontproperties=font_for(run.text, self.type_pt, bold, run.italic),
                        horizontalalignment=side,
                        verticalalignment="baseline",
                        rotation=angle,
                        rotation_mode="anchor",
                        bbox=box if backing else None,
                        zorder=10_000,
                    )


def _width(run: Run) -> float:
    return text_width(run.text, TYPE_PIXELS) * (BOLD_WIDTH if run.bold else 1)


def runs(markup: str) -> list[list[Run]]:
    """Each line's stretches of one style. Users' text holds no tags: `literal` has made entities of them."""
    lines: list[list[Run]] = [[]]
    styles = [Run("", False, False, None)]
    for piece in filter(None, re.split(r"(<[^>]*>)", markup)):
        if not piece.startswith("<"):
            lines[-1].append(styles[-1]._replace(text=printable(unescape(piece))))
        elif piece == "<br>":
            lines.append([])
        elif piece.startswith("</"):
            styles.pop()
        elif piece in ("<b>", "<i>"):
            styles.append(
                styles[-1]._replace(bold=True) if piece == "<b>" else styles[-1]._replace(italic=True)
            )
        elif colored := re.fullmatch(r'<span style="color: ?([^";]+);?">', piece):
            styles.append(styles[-1]._replace(color=colored[1]))
        else:
            raise UnknownMarkError(f"the tag {piece}")
    return lines


def plain(markup: str) -> str:
    return "\n".join("".join(run.text for run in line) for line in runs(markup))


def printable(text: str) -> str:
    """No font has a glyph for a control character, and SVG may not hold one."""
    return re.sub(r"[\x00-\x1f\x7f-\x9f\ufffe\uffff]", " ", text.replace("\u200b", ""))


def rgba(color: str, opacity: float = 1) -> Rgba:
    if color.startswith("rgb"):
        red, green, blue, alpha, *_ = *map(float, re.findall(r"[\d.]+", color)), 1
        return red / 255, green / 255, blue / 255, alpha * opacity
    red, green, blue, alpha = to_rgba(color)
    return red, green, blue, alpha * opacity


def colormap(scale: Sequence[tuple[float, str]]) -> LinearSegmentedColormap:
    return LinearSegmentedColormap.from_list("shades", [(place, rgba(color)) for place, color in scale])
