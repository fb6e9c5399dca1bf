"""What a layout holds besides its axes: annotations, shapes and images."""

import base64
import io
import re

import numpy as np
from matplotlib.image import AxesImage
from matplotlib.patches import PathPatch
from matplotlib.path import Path
from matplotlib.transforms import Affine2D, ScaledTranslation
from PIL import Image

from .axes import Plots
from .pen import ANCHORS, Attributes, Pen, UnknownMarkError, rgba
from .symbols import polygon


def annotation(pen: Pen, plots: Plots, note: Attributes) -> None:
    if note.get("showarrow", True):
        raise UnknownMarkError("an annotation's arrow")
    _, transform = plots.locate(note)
    x, y = (float(plots.values(note.get(f"{letter}ref", letter), note[letter])[0]) for letter in "xy")
    across, up = note.get("xanchor", "center"), note.get("yanchor", "middle")
    pad = note.get("borderpad", 1)
    shift = (
        note.get("xshift", 0) + pad * (1 - 2 * ANCHORS[across]),
        note.get("yshift", 0) - pad * (1 - 2 * ANCHORS[up]),
    )
    angle = -note.get("textangle", 0)
    anchor = across, up
    if abs(angle) == 90:  # plotly anchors the text after turning it
        sides, ends = ["left", "center", "right"], ["top", "middle", "bottom"]
        along, over = ends.index(up), sides.index(across)
        anchor = (sides[2 - along], ends[over]) if angle > 0 else (sides[along], ends[2 - over])
    pen.write(
        pen.figure,
        note["text"],
        (x, y),
        pen.shifted(transform, *shift),
        note.get("font", {}),
        anchor,
        note.get("align", "center" if "<br>" in note["text"] else anchor[0]),
        angle,
        rgba(note["bgcolor"]) if "bgcolor" in note else None,
    )


def shape(pen: Pen, plots: Plots, declared: Attributes) -> None:
    axes, transform = plots.locate(declared)
    if in_pixels := declared.get("xsizemode") == "pixel":
        anchor = ScaledTranslation(declared["xanchor"], declared["yanchor"], transform)  # type: ignore[arg-type]
        transform = Affine2D().scale(pen.points(1) / 72) + pen.figure.dpi_scale_trans + anchor
    if in_pixels != (declared.get("ysizemode") == "pixel"):
        raise UnknownMarkError("a shape that is sized in pixels one way only")
    stroke = pen.stroke(declared.get("line", {}))
    patch = PathPatch(
        _outline(plots, declared, in_pixels),
        transform=transform,
        facecolor=rgba(declared.get("fillcolor", "#00000000"), declared.get("opacity", 1)),
        edgecolor=stroke.pop("color"),
        zorder=0 if declared.get("layer") == "below" else 4000,
        **stroke,
    )
    (axes or pen.figure).add_artist(patch)
    patch.set_clip_on("paper" not in (declared.get("xref"), declared.get("yref")) and not in_pixels)


def _outline(plots: Plots, declared: Attributes, in_pixels: bool) -> Path:
    if (kind := declared["type"]) == "path":
        return _parsed(declared["path"])
    (x0, x1), (y0, y1) = (
        plots.values(
            "paper" if in_pixels else declared.get(f"{axis}ref", axis),
            [declared[f"{axis}{end}"] for end in "01"],
        )
        for axis in "xy"
    )
    if kind == "line":
        return Path([(x0, y0), (x1, y1)])
    if kind == "rect":
        return polygon(np.array([(x0, y0), (x1, y0), (x1, y1), (x0, y1)]))
    if kind == "circle":
        return Path.circle((0.5, 0.5), 0.5).transformed(Affine2D().scale(x1 - x0, y1 - y0).translate(x0, y0))
    raise UnknownMarkError(f"a shape of the type {kind!r}")


def _parsed(path: str) -> Path:
    codes = {"M": Path.MOVETO, "L": Path.LINETO, "Z": Path.CLOSEPOLY}
    steps = re.findall(r"([A-Za-z])([-\d., ]*)", path)
    if unknown := {letter for letter, _ in steps} - set(codes):
        raise UnknownMarkError(f"a path with the step {min(unknown)}")
    corners = [
        [float(number) for number in numbers.replace(",", " ").split() or (0, 0)] for _, numbers in steps
    ]
    return Path(corners, [codes[letter] for letter, _ in steps])


def image(plots: Plots, declared: Attributes) -> None:
    axes, _ = plots.locate(declared)
    header, _, content = declared["source"].partition(",")
    if axes is None or header != "data:image/png;base64" or declared.get("sizing") != "stretch":
        raise UnknownMarkError("an image other than a PNG that is stretched over axes")
    pixels = np.asarray(Image.open(io.BytesIO(base64.b64decode(content))).convert("RGBA"))
    left = declared["x"] - ANCHORS[declared.get("xanchor", "left")] * declared["sizex"]
    top = declared["y"] + ANCHORS[declared.get("yanchor", "top")] * declared["sizey"]
    picture = AxesImage(
        axes,
        interpolation="none",  # so a PDF or an SVG holds these very pixels
        extent=(left, left + declared["sizex"], top - declared["sizey"], top),
        alpha=declared.get("opacity"),
        zorder=0.2 if declared.get("layer") == "below" else 4000,
    )
    picture.set_data(pixels)
    picture.set_clip_path(axes.patch)
    axes.add_image(picture)
