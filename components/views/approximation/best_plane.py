"""The best plane and the best line through the cases, and the cases moved onto each."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from pca_core import PCA, Array

from ...analysis import Analysis, Indices
from ...analysis.wording.shares import component_title, percent
from ...messages import Action, Notice
from ...spec import SETTINGS, Display
from ...spec.display import Space as SpaceName
from ..choices import chosen_variables, has_many_variables, own_fit, variable_control
from ..control import Control
from ..drawing.axes import Box, at_equal_scale, bounds, boxes, figure, panel_axes
from ..drawing.cloud import FADED, case_attributes, draw_cases, selection
from ..drawing.coloring import Coloring, coloring, shape_name
from ..drawing.glide import gliding
from ..drawing.legend import Key, Legend
from ..drawing.marks import line, scatter, segments
from ..drawing.sample import at_random
from ..drawing.space import Space, camera_at
from ..drawing.symbols import CIRCLE, LINE, SQUARE, SYMBOLS_IN_3D, group_symbol
from ..formatting import number
from ..orientation import axis_signs
from ..view import Canvas, Figure, Panel, Trace

RANKS = {"cases": None, "rank2": 2, "rank1": 1}
BEARINGS = (-68, -52, -38, -22, -112, -128, -142, -158)  # from the front, with no axis seen end on
LOW_SLOPE = 0.22  # of the line of sight; from lower down, the cases fill more of a low card
STEEP = 0.4  # the sine of a plane's slope
PIXELS_A_CASE = 500  # WebGL takes long over each mark, so a small card draws few
ALWAYS_DRAWN, MOST_ON_PAPER = 400, 5000


def _space(analysis: Analysis, display: Display) -> SpaceName:
    return display.space or ("components" if has_many_variables(analysis) else "variables")


CONTROLS = (
    Control("space", value=_space),
    *(
        variable_control(place, lambda analysis, display: _space(analysis, display) == "variables")
        for place in range(3)
    ),
    Control("layers", applies=lambda analysis, display: _space(analysis, display) != "scores"),
)


@dataclass(frozen=True)
class _Subject:
    """The cases in two or three dimensions, and the fit whose line and plane are drawn."""

    pca: PCA
    titles: list[str]
    directions: Array  # of the line and the plane, in those dimensions
    places: tuple[int, ...] | None = None  # of the variables; None in the space of the components

    def points(self, analysis: Analysis, positions: Indices | slice) -> Array:
        values = analysis.values[positions]
        if self.places:
            return self.pca.scaled(values[:, self.places])
        scores = self.pca.scores(values, min(self.pca.rank, 3))
        return np.pad(scores, ((0, 0), (0, len(self.titles) - scores.shape[1])))

    def nearest(self, points: Array, rank: int | None) -> Array:
        return points if rank is None else points @ self.directions[:, :rank] @ self.directions[:, :rank].T


def _subject(analysis: Analysis, display: Display) -> _Subject:
    if _space(analysis, display) == "variables":
        places = tuple(chosen_variables(analysis, display))
        pca = own_fit(analysis, places, analysis.recipe.scaling)
        return _Subject(pca, [analysis.variables[place] for place in places], pca.leading(2), places)
    pca = analysis.pca
    titles = [component_title(pca, component) for component in range(min(pca.rank, 3))]
    titles += [""] if pca.rank == 1 else []
    return _Subject(pca, titles, np.eye(len(titles), min(pca.rank, 2)))


def draw(analysis: Analysis, display: Display, canvas: Canvas) -> Panel:
    subject, plain = _subject(analysis, display), _space(analysis, display) == "scores"
    in_3d = len(subject.titles) == 3
    steps = {step: label for step, label in SETTINGS["step"].choices.items() if in_3d or step != "rank2"}
    if plain:
        display = replace(display, step="cases", layers=("points",))
    elif display.step not in steps:
        display = replace(display, step="cases")
    picture, remark = (_solid if in_3d else _flat)(analysis, display, canvas, subject)

    rank, count = RANKS[display.step], len(analysis.variables)
    if plain:
        caption = f"Each case's scores on the first {'three ' if in_3d else ''}components."
    else:
        whose = (
            f"these {'three' if in_3d else 'two'} variables" if subject.places else f"all {count:,} variables"
        )
        caption = _what_is_kept(subject.pca, rank, in_3d, f"{analysis.spread_name} of {whose}")
    description = f"{caption}{remark} Each mark is a case.{coloring(analysis, display).description}"
    if rank and "residuals" in display.layers:
        description += " Thin lines join each case to its approximation."
    return Panel(
        caption,
        picture,
        notes=(Notice(remark.strip()),) if remark else (),
        buttons=() if plain else tuple(Action(label, {"step": step}) for step, label in steps.items()),
        description=description,
    )


def _what_is_kept(pca: PCA, rank: int | None, in_3d: bool, total: str) -> str:
    line_keeps, plane_keeps = (percent(pca.cumulative[min(kept, pca.rank) - 1]) for kept in (1, 2))
    if rank is None and in_3d:
        return f"The plane keeps {plane_keeps} of the {total}, and the line {line_keeps}."
    if rank is None:
        return f"The line keeps {line_keeps} of the {total}."
    lost = percent(pca.error(rank) / pca.error(0))
    return (
        f"Moving the cases onto the {'line' if rank == 1 else 'plane'} loses {lost} of the {total} "
        f"(squared error {number(pca.error(rank))})."
    )


def _solid(analysis: Analysis, display: Display, canvas: Canvas, subject: _Subject) -> tuple[Figure, str]:
    theme, rank, layers = canvas.theme, RANKS[display.step], display.layers
    drawn = _drawn(analysis, canvas)
    points = subject.points(analysis, drawn)
    moved, ends, plane = subject.nearest(points, rank), *_line_and_plane(subject, points)
    colors = replace(coloring(analysis, display), hollow=False)
    if not (shape_name(analysis, display) or canvas.for_paper):
        colors = replace(colors, shapes=None)
    size = (
        float(np.clip(0.62 * (canvas.width * canvas.height / len(points)) ** 0.25, 2, 6))
        * canvas.magnification
    )
    size = canvas.point_size or (1.3 * size if canvas.for_paper else size)

    guides, traces, keys = [], [], []
    if "rank2" in layers and len(plane):
        guides.append(_plane(plane, theme.muted))
        keys.append(Key(SQUARE, theme.tint(theme.muted, 0.2), "best plane"))
    if "rank1" in layers:
        guides.append(line(ends, theme.ink, (1.5 if rank == 1 else 4) * canvas.magnification, name="line"))
        keys.append(Key(LINE, theme.ink, "best line"))
    if rank and "residuals" in layers:
        traces.append(segments(points, moved, theme.rule, 1.5, name="residuals"))
    if rank and "points" in layers:
        marker = {"color": theme.rule, "size": 0.55 * size, "line": {"width": 0}}
        traces.append(scatter(points, "markers", marker=marker, name="measured"))
        keys.append(Key(CIRCLE, theme.rule, "before moving"))
    if rank or "points" in layers:
        marker = {"size": size, "line": {"width": 0}, **_looks(analysis, display, canvas, colors, drawn)}
        traces.append(
            scatter(moved, "markers", marker=marker, name="cases", **case_attributes(analysis, drawn))
        )

    # Room for the key that only some steps have, so that the scene keeps its size through them.
    legend = Legend(colors, canvas, keys, SYMBOLS_IN_3D, dispensable=True)
    widest = Legend(
        colors,
        canvas,
        [*keys[:2], Key(CIRCLE, "", "before moving")] if keys else [],
        SYMBOLS_IN_3D,
        dispensable=True,
    )
    room = (canvas.width, canvas.height) - canvas.magnification * np.array([widest.margin, widest.top])
    box = Box(0, 0, *np.maximum(room, 40).tolist())
    held = np.vstack([points, ends]) if "rank1" in layers else points
    camera = {**_first_camera(analysis, subject, canvas), **(display.camera or {})}
    signs = (1, 1, 1) if subject.places else axis_signs(analysis, canvas, range(3))
    space = Space(canvas, box, subject.titles, held, plane if "rank2" in layers else plane[:0], camera, signs)
    # Where an axis runs along the line, the earlier one shows. A scene with no trace would be drawn flat.
    traces = [*guides, *space.axes(), *traces] or [scatter(np.empty((0, 3)), "markers")]
    meta = gliding(analysis, (subject.places, 3), (analysis.recipe.scaling, display.step, camera["eye"]))
    picture = figure(canvas, traces, scene=space.scene(), meta=meta, **legend.layout())
    n = len(analysis.rows)
    return picture, f" A random {len(drawn):,} of the {n:,} cases are drawn." if len(drawn) < n else ""


def _flat(analysis: Analysis, display: Display, canvas: Canvas, subject: _Subject) -> tuple[Figure, str]:
    """With two dimensions there is a line, and no plane to speak of."""
    theme, rank, colors = canvas.theme, RANKS[display.step], coloring(analysis, display)
    points = subject.points(analysis, slice(None))
    moved, (ends, _) = subject.nearest(points, rank), _line_and_plane(subject, points)
    legend = Legend(colors, canvas, [Key(LINE, theme.ink, "best line")] if "rank1" in display.layers else [])
    (box,) = boxes(canvas, top=8 + legend.top, right=legend.margin)
    window = at_equal_scale(bounds(points, ends), box)
    key = ("on the line", subject.places, rank)
    signs = (1, 1) if subject.places else axis_signs(analysis, canvas, range(2))
    marks = draw_cases(analysis, display, canvas, moved, colors, box, window, key, signs=signs)
    traces = [line(ends, theme.ink, name="line")] if "rank1" in display.layers else []
    if rank and "residuals" in display.layers and not marks.images:
        traces.append(segments(points, moved, theme.rule, name="residuals"))
    layout = panel_axes(canvas, box, subject.titles, window, equal=True, signs=signs) | legend.layout()
    meta = gliding(analysis, subject.places, (analysis.recipe.scaling, display.step))
    return figure(canvas, traces + marks.traces, images=marks.images, meta=meta, **layout), ""


def _drawn(analysis: Analysis, canvas: Canvas) -> Indices:
    n = len(analysis.rows)
    count = MOST_ON_PAPER if canvas.for_paper else max(canvas.width * canvas.height // PIXELS_A_CASE, 200)
    count = n if n <= max(ALWAYS_DRAWN, 1.5 * count) else int(float(f"{count:.1g}"))
    return analysis.data_memo(("drawn in 3D", count), lambda: at_random(analysis, np.arange(n), count))


def _looks(
    analysis: Analysis, display: Display, canvas: Canvas, colors: Coloring, drawn: Indices
) -> dict[str, Any]:
    """Each drawn case's color and symbol."""
    palette = colors.palette(canvas)
    places = colors.places_in_palette(drawn).astype(int)
    if (selected := selection(analysis, display, canvas)) is not None:
        places[~selected[drawn]] += len(palette)
        palette += [canvas.theme.tint(color, FADED) for color in palette]
    looks: dict[str, Any] = {"color": [palette[place] for place in places] if places.any() else palette[0]}
    if colors.shapes and colors.shapes.codes is not None:
        looks["symbol"] = [
            group_symbol(code, SYMBOLS_IN_3D).name_in_3d for code in colors.shapes.codes[drawn]
        ]
    return looks


def _line_and_plane(subject: _Subject, points: Array) -> tuple[Array, Array]:
    """The line's ends, and the plane's corners in order (none if the cases lie on a line)."""
    ends = np.outer(_extent(points, subject.directions[:, 0]), subject.directions[:, 0])
    if subject.directions.shape[1] < 2 or points.shape[1] < 3:
        return ends, np.empty((0, points.shape[1]))
    # A steep plane gets a level top edge. A corner that stood up would take the room from the cases.
    sides, (along, across) = subject.directions, subject.directions[2]
    if (steepness := np.hypot(along, across)) > STEEP:
        sides = sides @ np.array([[across, along], [-along, across]]) / steepness
    (left, right), (near, far) = (_extent(points, side) for side in sides.T)
    return ends, np.array([[left, near], [right, near], [right, far], [left, far]]) @ sides.T


def _extent(points: Array, direction: Array) -> tuple[float, float]:
    """Of the points and the origin."""
    scores = points @ direction
    return scores.min(initial=0), scores.max(initial=0)


def _first_camera(analysis: Analysis, subject: _Subject, canvas: Canvas) -> dict[str, Any]:
    """Across the line and slantwise to the plane. It is the same under every scaling."""
    if subject.places is None:
        # This plane is level, so the taller the card, the higher up it is seen from.
        return camera_at(
            -58, 0.36 if canvas.for_paper else float(np.clip(0.8 * canvas.height / canvas.width, 0.36, 0.7))
        )
    directions = own_fit(analysis, subject.places, "standardized").leading(2)
    cameras = [camera_at(bearing, LOW_SLOPE) for bearing in BEARINGS]
    eyes = np.array([[*camera["eye"].values()] for camera in cameras])
    eyes /= np.linalg.norm(eyes, axis=1)[:, None]
    along = eyes @ directions
    # Seen face on, a plane would hide how far the cases are from it.
    facing = np.sqrt(np.maximum(1 - (along**2).sum(axis=1), 0))
    # An axis that seems to run along the line would have its name among the cases.
    lengths = np.sqrt(np.maximum((1 - along[:, :1] ** 2) * (1 - eyes**2), 1e-9))
    hidden = (((directions[:, 0] - along[:, :1] * eyes) / lengths) ** 12).max(axis=1)
    return cameras[int(np.argmin(1.5 * np.abs(along[:, 0]) + np.abs(facing - 0.5) + hidden / 2))]


def _plane(corners: Array, color: str) -> Trace:
    x, y, z = corners.T.tolist()
    return {
        "type": "mesh3d",
        **{"x": x, "y": y, "z": z, "i": [0, 0], "j": [1, 2], "k": [2, 3]},
        "color": color,
        "opacity": 0.16,
        "lighting": {"ambient": 1, "diffuse": 0, "specular": 0},
        "hoverinfo": "skip",
        "name": "plane",
    }
