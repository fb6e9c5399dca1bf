"""A 3D figure as the flat one that its camera sees, so that it is saved as lines, marks and text."""

from collections.abc import Iterator
from itertools import product
from typing import Any

import numpy as np
from matplotlib.path import Path
from matplotlib.transforms import Affine2D

from pca_core import Array

from ...views import Figure
from ...views.drawing.text import LINE_HEIGHT, literal, text_width, wrapped
from .axes import Numbers, RoundTicks
from .inks import COLORS
from .pen import Attributes, UnknownMarkError, plain
from .sheet import TYPE_PIXELS

CORNERS = np.array(list(product((0.0, 1.0), repeat=3)))
EDGE = np.array([[4], [-4]])  # pixels kept clear inside the scene's domain
LEAST_TITLE = 100  # pixels that a title may take along even a short axis
LEAST_EDGE = 36  # pixels; an axis that points at the camera has no room for ticks


class Camera:
    """From places in the scene's box, 0 to 1 each way, to pixels."""

    def __init__(self, scene: Attributes) -> None:
        camera = scene["camera"]
        eye, center, up = (
            np.array(
                [
                    camera.get(name, {}).get(letter, default)
                    for letter, default in zip("xyz", usual, strict=True)
                ],
                float,
            )
            for name, usual in (("eye", (1.25, 1.25, 1.25)), ("center", (0, 0, 0)), ("up", (0, 0, 1)))
        )
        self._sides = np.array([scene["aspectratio"][letter] for letter in "xyz"])
        back = _unit(eye - center, [1, 0, 0])
        right = _unit(np.cross(up, back), _unit(np.cross([0, 1, 0], back), [1, 0, 0]))
        self._frame = np.array([right, np.cross(back, right), -back])
        # The whole box is saved, so a camera that was zoomed into it steps back out.
        least = 0.9 * np.linalg.norm(self._sides)
        self._eye = eye + back * max(least - eye @ back, 0)
        if camera.get("projection", {}).get("type") == "orthographic":
            self._eye = self._eye + 1e4 * back
        self._scale, self._shift = 1.0, np.zeros(2)
        self.far_sides = (self._eye < 0).astype(float)  # of each axis, the end whose wall is behind

    def fit(self, low: Array, high: Array) -> None:
        """Make the box as large as it can be between two corners, in pixels."""
        seen = (self(CORNERS) - self._shift) / self._scale
        self._scale = float(((high - low) / np.ptp(seen, axis=0)).min())
        self._shift = (low + high - self._scale * (seen.min(axis=0) + seen.max(axis=0))) / 2

    def __call__(self, places: Array) -> Array:
        seen = self._seen(places)
        return np.asarray(self._scale * seen[..., :2] / seen[..., 2:] + self._shift)

    def depth(self, places: Array) -> Array:
        return self._seen(places)[..., 2]

    def _seen(self, places: Array) -> Array:
        return np.asarray(((places - 0.5) * self._sides - self._eye) @ self._frame.T)


def _unit(vector: Array, otherwise: Any) -> Array:
    length = np.linalg.norm(vector)
    return np.asarray(vector / length if length > 1e-9 else otherwise, float)


def flattened(figure: Figure) -> Figure:
    """`figure`, with its arrays decoded, on hidden axes that count the canvas's pixels."""
    layout = dict(figure["layout"])
    scene, size = layout.pop("scene"), np.array([layout["width"], layout["height"]], float)
    camera, axes = Camera(scene), [scene[f"{letter}axis"] for letter in "xyz"]
    low, high = np.array([axis["range"] for axis in axes], float).T

    def in_box(holder: Attributes) -> Array:
        places = np.column_stack([np.asarray(holder[letter], float) for letter in "xyz"])
        return np.asarray((places - low) / (high - low))

    room = np.array([scene.get("domain", {}).get(letter, (0, 1)) for letter in "xy"]).T * size + EDGE
    walls, notes = _box(camera, axes, room, layout["font"]["color"])
    notes += layout.get("annotations", ())
    for note in scene.get("annotations", ()):
        x, y = camera(in_box(note))[0]
        notes.append({**note, "x": x, "y": y})
    traces = [flat for trace in figure["data"] for flat in _flat_traces(trace, in_box(trace), camera)]
    traces.sort(key=lambda trace: "markers" in trace["mode"])
    layout |= {
        "xaxis": {"range": [0, size[0]], "visible": False},
        "yaxis": {"range": [0, size[1]], "visible": False},
        "annotations": notes,
    }
    return {"data": walls + traces, "layout": layout}


def _box(camera: Camera, axes: list[Attributes], room: Array, ink: str) -> tuple[list[Any], list[Any]]:
    """The box's lines and words, with the camera fitted so that all of them lie in `room`."""
    overhang = np.zeros((2, 2))
    for _ in range(3):  # the words take their room from the box, which moves the words
        camera.fit(*(room - overhang))
        drawn = [_axis(camera, number, axis, ink) for number, axis in enumerate(axes)]
        notes = _apart([note for _, words in drawn for note in words])
        corners = camera(CORNERS)
        everything = np.vstack([corners, *map(_outline, notes)])
        overhang = np.array([everything.min(0) - corners.min(0), everything.max(0) - corners.max(0)])
    return [line for lines, _ in drawn for line in lines], notes


def _outline(note: Attributes) -> Array:
    lines = plain(note["text"]).splitlines()
    width = max(text_width(line, TYPE_PIXELS) for line in lines) + 2
    box = Affine2D().translate(-0.5, -0.5).scale(width, TYPE_PIXELS * len(lines))
    placed = box.rotate_deg(-note.get("textangle", 0)).translate(note["x"], note["y"])
    return np.asarray(placed.transform(Path.unit_rectangle().vertices))


def _apart(notes: list[Any]) -> list[Any]:
    """Where two axes meet, a tick gives way to a title or to another tick."""
    kept, outlines = [], list[Path]()
    for note in sorted(notes, key=lambda note: "textangle" not in note):
        outline = Path(_outline(note))
        if "textangle" in note or not any(map(outline.intersects_path, outlines)):
            kept.append(note)
            outlines.append(outline)
    return kept


def _flat_traces(trace: Attributes, places: Array, camera: Camera) -> Iterator[dict[str, Any]]:
    flat: dict[str, Any] = {**trace, "type": "scatter"}
    if trace["type"] == "mesh3d":
        triangles = np.column_stack([trace[corner] for corner in "ijk"]).astype(int)
        flat |= {"mode": "none", "fill": "toself", "fillcolor": trace["color"]}
        yield flat | _xy(camera(places[_rim(triangles)]))
        return
    if trace["type"] != "scatter3d":
        raise UnknownMarkError(f"a trace of the type {trace['type']!r}")
    # WebGL draws lines half as wide as they are declared.
    marker, line = trace.get("marker", {}), trace.get("line", {})
    flat |= {"line": {**line, "width": line.get("width", 2) / 2}}
    flat["marker"] = dict(marker)
    if trace["mode"] == "markers":
        farthest_first = np.argsort(-camera.depth(places), kind="stable")
        places = places[farthest_first]
        for key in ("color", "size", "symbol"):
            if np.ndim(value := flat["marker"].get(key)):
                flat["marker"][key] = np.asarray(value)[farthest_first]
    yield flat | _xy(camera(places))


def _rim(triangles: np.ndarray) -> list[int]:
    """The corners around a flat mesh, in order: its outer edges are those of one triangle alone."""
    edges = {
        (a, b)
        for corners in triangles.tolist()
        for a, b in zip(corners, [*corners[1:], corners[0]], strict=True)
    }
    following = {a: b for a, b in edges if (b, a) not in edges}
    rim = [min(following)]
    while len(rim) < len(following):
        rim.append(following[rim[-1]])
    return rim


def _axis(camera: Camera, number: int, axis: Attributes, ink: str) -> tuple[list[Any], list[Any]]:
    """One axis's lines on the far walls, and its ticks and title along an outer edge of the box."""
    along = np.eye(3)[number]
    starts = CORNERS[CORNERS[:, number] == 0]
    direction = camera(0.5 + along / 2) - camera(0.5 - along / 2)
    normal = _unit(np.array([direction[1], -direction[0]]), [0, -1])
    if normal @ [0.45, 1] > 0:  # below the box, or to its left
        normal = -normal
    start = starts[np.argmax(camera(starts + along / 2) @ normal)]
    ends = camera(np.array([start, start + along]))
    length = float(np.linalg.norm(ends[1] - ends[0]))
    direction = _unit(ends[1] - ends[0], [1, 0])
    turned = np.array([direction[1], -direction[0]])
    normal = turned if turned @ normal > 0 else -turned

    low, high = axis["range"]
    values = RoundTicks(low, high, max(length, LEAST_EDGE), abs(direction[0]) > 0.5, 6).tick_values(low, high)
    numbers, shares = Numbers(values), (values - low) / (high - low)
    first, second = (side for side in range(3) if side != number)
    bend = np.tile(camera.far_sides, (3, 1))
    bend[0, first], bend[2, second] = 1 - bend[0, first], 1 - bend[2, second]
    rungs = np.where(along > 0, np.r_[0, shares, 1][:, None, None], bend)
    lines = [_lines(camera(rungs), COLORS.grid, 0.8), _lines(ends[None], ink, 1)]

    notes, depth = [], 0.0
    if length >= LEAST_EDGE:
        places = camera(start + np.outer(shares, along))
        lines.append(_lines(np.stack([places, places + 3.5 * normal], axis=1), ink, 1))
        for place, text in zip(places, numbers.format_ticks(list(values)), strict=True):
            half = np.abs(normal) @ [text_width(text, TYPE_PIXELS) / 2, 0.4 * TYPE_PIXELS]
            depth = max(depth, 2 * half)
            notes.append(_note(text, place + (6 + half) * normal))
    title = axis.get("title", {}).get("text", "")
    # WebGL text decodes no entities, so the title comes with its own guard against tags.
    title = title.replace("&\u200b", "&amp;").replace("<\u200b", "&lt;") + numbers.scale
    if title and length >= LEAST_EDGE:
        rows = wrapped(
            " ".join(plain(title).splitlines()), max(length, LEAST_TITLE), TYPE_PIXELS, most_lines=6
        )
        title, thickness = "<br>".join(map(literal, rows)), LINE_HEIGHT * TYPE_PIXELS * len(rows)
        angle = (np.degrees(np.arctan2(direction[1], direction[0])) + 75) % 180 - 75
        place = ends.mean(axis=0) + (8 + depth + thickness / 2) * normal
        notes.append(_note(title, place) | {"textangle": -angle})
    return lines, notes


def _lines(paths: Array, color: str, width: float) -> dict[str, Any]:
    points = np.concatenate([paths, np.full((len(paths), 1, 2), np.nan)], axis=1).reshape(-1, 2)
    return {"mode": "lines", "line": {"color": color, "width": width}, "showlegend": False, **_xy(points)}


def _note(text: str, place: Array) -> dict[str, Any]:
    return {"text": text, "x": place[0], "y": place[1], "showarrow": False}


def _xy(points: Array) -> dict[str, Array]:
    return {"x": points[:, 0], "y": points[:, 1]}
