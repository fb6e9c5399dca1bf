"""A figure for a paper, before it is written: its size, each view drawn on its own part, and the caption.

Views count in pixels. Here a pixel is an eleventh of the type's size, so a view that has left room for
its names on the screen has left just that room on paper.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from math import ceil
from typing import TYPE_CHECKING

from ...analysis import Analysis
from ...messages import UserError, listed
from ...spec import Display
from ...spec.figure import FigureFormat, LegendPlace
from ...views import Canvas, Figure, Panel, View, view_named
from ...views.drawing.coloring import coloring
from ...views.drawing.text import LINE_HEIGHT, literal, literal_3d, wrapped
from .captions import LETTERS, caption
from .inks import COLORS, grays

if TYPE_CHECKING:
    import matplotlib.figure

MM_AN_INCH = 25.4
TYPE_PIXELS = 11  # of a view's names and ticks
LINE = LINE_HEIGHT * TYPE_PIXELS
AXIS_SHARE = 0.65  # of a canvas's side, the least that an axis is likely to take
LETTER_ROOM = 16  # pixels
MARGIN = 3  # pixels at the left and the top, where keys and titles start
GUTTER = 10  # pixels between panels
LEAST_CANVAS = (190, 140)  # pixels
LEAST_PAIR = 620  # the pixels that two panels need to stand side by side
PAGE_HEIGHT_MM = 247
DENSITY_DPI = 300  # what journals ask of a continuous tone


@dataclass(frozen=True)
class Part:
    """One view. Its canvas has its lower left `corner` so many pixels into the sheet."""

    figure: Figure
    canvas: Canvas
    corner: tuple[float, float]
    letter: str
    title: list[str]  # by line
    heading_height: float  # pixels above the canvas, for the letter and the title


@dataclass(frozen=True)
class Sheet:
    width_mm: float
    height_mm: float
    type_pt: float
    dpi: int
    parts: tuple[Part, ...]
    caption: str
    remarks: tuple[str, ...]  # the choices that could not be followed

    @property
    def pixels(self) -> tuple[int, int]:
        """The width and height of a PNG or a TIFF."""
        return round(self.width_mm / MM_AN_INCH * self.dpi), round(self.height_mm / MM_AN_INCH * self.dpi)

    def figure(self) -> "matplotlib.figure.Figure":
        from .writing import figure_of

        return figure_of(self)

    def file(self, kind: FigureFormat) -> tuple[bytes, tuple[str, ...]]:
        """The file, and all that its author should know of it."""
        from .writing import written

        content, remarks = written(self, kind)
        return content, self.remarks + remarks


def compose(analysis: Analysis, display: Display, views: Sequence[View]) -> Sheet:
    """Several views as panels a, b, c. One view comes with the panels that the settings add to it."""
    if len(views) == 1:
        views = [*views, *map(view_named, display.panels.get(views[0].slug, ()))]
    pixel_mm = display.type_pt / TYPE_PIXELS / 72 * MM_AN_INCH
    width = display.width_mm / pixel_mm - MARGIN
    columns = 2 if len(views) > 1 and width >= LEAST_PAIR else 1
    rows = [views[start : start + columns] for start in range(0, len(views), columns)]
    height_mm = display.height_mm or _usual_height(display.width_mm / columns, len(rows))
    pitch = (height_mm / pixel_mm - MARGIN + GUTTER) / len(rows)
    blank = _canvas(analysis, display, pixel_mm)

    parts, panels = list[Part](), []
    for row_number, row in enumerate(rows):
        step = (width + GUTTER) / len(row)
        titles = [_title(display.title.get(view.slug, ""), step - GUTTER - LETTER_ROOM) for view in row]
        heading = LINE * max(*map(len, titles), 1 if len(views) > 1 else 0)
        for column, (view, title) in enumerate(zip(row, titles, strict=True)):
            room = step - GUTTER, pitch - GUTTER - heading
            x_title = _title(display.x_title.get(view.slug, ""), AXIS_SHARE * room[0])
            y_title = _title(display.y_title.get(view.slug, ""), AXIS_SHARE * room[1])
            # A view leaves room for one line of each title.
            left, bottom = (LINE * len(lines[1:]) for lines in (y_title, x_title))
            canvas = replace(blank, width=int(room[0] - left), height=int(room[1] - bottom))
            canvas = replace(canvas, legend=display.legend or _usual_legend(canvas))
            _require_room(canvas, display, height_mm)
            panel, figure = _drawn(view, analysis, replace(display, expanded=view.slug), canvas)
            figure = _retitled(figure, x_title, y_title)
            corner = MARGIN + column * step + left, (len(rows) - 1 - row_number) * pitch + bottom
            letter = LETTERS[len(parts)] if len(views) > 1 else ""
            parts.append(Part(figure, canvas, corner, letter, title, heading))
            panels.append((view, panel))
    size = display.width_mm, height_mm, display.type_pt, display.dpi
    return Sheet(*size, tuple(parts), caption(analysis, panels), tuple(_misfits(analysis, display)))


def _drawn(view: View, analysis: Analysis, display: Display, canvas: Canvas) -> tuple[Panel, Figure]:
    panel = view.panel(analysis, display, canvas) if view.present(analysis, display) else None
    if panel is None or panel.figure is None:
        raise UserError(f"“{view.title}” has no figure to save in this analysis.")
    return panel, panel.figure


def _usual_height(panel_width_mm: float, rows: int) -> float:
    """Nearly square in one column, and wider than tall across a page."""
    return min(ceil(rows * min(0.88 * panel_width_mm, 0.5 * panel_width_mm + 36)), PAGE_HEIGHT_MM)


def _usual_legend(canvas: Canvas) -> LegendPlace:
    """A few groups go above a plot that has no width to spare."""
    return "top" if len(canvas.group_colors) <= 8 and canvas.width < 1.35 * canvas.height else "right"


def group_colors(analysis: Analysis, display: Display) -> dict[str, str]:
    """The color on paper of each group of "Color by"."""
    groups = coloring(analysis, display).levels if analysis.has_cases else ()
    theme, chosen = (grays(len(groups)), {}) if display.grayscale else (COLORS, display.group_colors)
    return {group: chosen.get(group, theme.palette_color(code)) for code, group in enumerate(groups)}


def _canvas(analysis: Analysis, display: Display, pixel_mm: float) -> Canvas:
    colors = tuple(group_colors(analysis, display).values())
    return Canvas(
        theme=grays(len(colors)) if display.grayscale else COLORS,
        font_size=TYPE_PIXELS + 1,
        for_paper=True,
        point_size=display.point_pt and display.point_pt * TYPE_PIXELS / display.type_pt,
        group_colors=colors,
        image_scale=pixel_mm / MM_AN_INCH * DENSITY_DPI,
        named_cases=display.named_cases,
        named_variables=display.named_variables,
    )


def _title(text: str, room: float) -> list[str]:
    return wrapped(text, room, TYPE_PIXELS, most_lines=6) if text.strip() else []


def _require_room(canvas: Canvas, display: Display, height_mm: float) -> None:
    if canvas.width < LEAST_CANVAS[0] or canvas.height < LEAST_CANVAS[1]:
        raise UserError(
            f"At {display.width_mm:g} by {height_mm:g} mm, {display.type_pt:g} pt type leaves no room for "
            "the plot. Make the figure larger, or the type smaller."
        )


def _retitled(figure: Figure, x_title: list[str], y_title: list[str]) -> Figure:
    """With the user's titles on the main axes: those that have one, or all of them if none has."""
    layout = dict(figure["layout"])
    holder, escaped = layout, literal
    if "scene" in layout:
        holder = layout["scene"] = dict(layout["scene"])
        escaped = literal_3d
    for prefix, lines in (("xaxis", x_title), ("yaxis", y_title)):
        if lines:
            main = [
                name for name, axis in holder.items() if name.startswith(prefix) and "overlaying" not in axis
            ]
            for name in [name for name in main if holder[name].get("title", {}).get("text")] or main:
                holder[name] = {**holder[name], "title": {"text": "<br>".join(map(escaped, lines))}}
    return {**figure, "layout": layout}


def _misfits(analysis: Analysis, display: Display) -> Iterator[str]:
    """Settings that were saved with another table still give a figure, with a word on what is not there."""
    variables, groups = {*analysis.variables, *analysis.named("supplementary")}, set[str]()
    if display.group_colors:
        groups = {level for name in analysis.named("group") for level in analysis.groups(name)[1]}
    absent = {
        "case": [name for name in display.named_cases if not _has_case(analysis, name)],
        "variable": [name for name in display.named_variables if name not in variables],
        "group": [name for name in display.group_colors if name not in groups],
    }
    for kind, names in absent.items():
        if names:
            yield f"This analysis has no {kind} named {listed([f'“{name}”' for name in names])}."


def _has_case(analysis: Analysis, name: str) -> bool:
    if analysis.label:
        rows = analysis.table.find(analysis.label, name, analysis.table.n_rows).tolist()
    else:
        rows = [int(word) - 1 for word in name.split()[-1:] if word.isdecimal()]
    return name in analysis.names(analysis.positions(rows))
