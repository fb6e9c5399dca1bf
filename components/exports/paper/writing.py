"""A Sheet as a matplotlib Figure, and as the bytes of a file. Importing this imports matplotlib."""

import io
import threading
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from math import prod
from typing import Any

import matplotlib
import matplotlib.style
from matplotlib.axis import Axis
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.text import Text
from PIL import Image

from ...messages import UserError, listed
from ...spec.figure import FigureFormat
from ...version import VERSION
from ...views.drawing.text import literal
from .fonts import FAMILY, family_of, font_faces, font_for
from .pen import Pen
from .sheet import LETTER_ROOM, MM_AN_INCH, Sheet
from .translate import translate
from .truetype import in_truetype

CREATOR = f"PCA Lab {VERSION}"
MOST_PIXELS = 80_000_000
STYLE = {
    "font.family": FAMILY,
    "font.sans-serif": [FAMILY, "Arial", "Helvetica"],
    "text.parse_math": False,  # a name with $ in it is not TeX
    "text.hinting": "none",  # so that text is as wide in a PNG as in a PDF
    "pdf.fonttype": 42,  # TrueType, which stays text in an editor, and which journals ask for
    "ps.fonttype": 42,
    "svg.fonttype": "none",
    "svg.hashsalt": "pca-lab",  # the same figure gives the same bytes
    "image.composite_image": False,
    "axes.ymargin": 0.04,
    "axes.xmargin": 0.02,
}
# matplotlib's settings and fonts belong to the whole process, so one figure is worked on at a time.
_TURN = threading.RLock()


@contextmanager
def house_style() -> Iterator[None]:
    """Our settings in place of the user's own, which come back afterwards."""
    with _TURN, matplotlib.style.context(["default", STYLE]):
        yield


class PaperFigure(Figure):
    """A Figure whose `savefig` keeps its size and its editable text, whatever matplotlib's settings are."""

    def savefig(self, *arguments: Any, **keywords: Any) -> None:
        with house_style():
            super().savefig(*arguments, **keywords)

    def _repr_png_(self) -> bytes:
        self.savefig(stream := io.BytesIO(), format="png", dpi=200)
        return stream.getvalue()


def figure_of(sheet: Sheet) -> PaperFigure:
    with house_style():
        font_for("", sheet.type_pt)  # introduces our font to matplotlib
        figure = PaperFigure((sheet.width_mm / MM_AN_INCH, sheet.height_mm / MM_AN_INCH), sheet.dpi)
        for part in sheet.parts:
            pen = Pen(
                figure,
                sheet.type_pt,
                part.corner,
                (part.canvas.width, part.canvas.height),
                part.canvas.theme.ink,
            )
            translate(part.figure, pen)
            top = pen.shifted(pen.paper, 0, part.heading_height)
            if part.letter:
                pen.write(figure, f"<b>{part.letter}</b>", (0, 1), top, {}, ("left", "top"), "left")
                figure.texts[-1].set_fontsize(sheet.type_pt + 1)
                top = pen.shifted(top, LETTER_ROOM, 0)
            if part.title:
                pen.write(
                    figure, "<br>".join(map(literal, part.title)), (0, 1), top, {}, ("left", "top"), "left"
                )
    return figure


def written(sheet: Sheet, kind: FigureFormat) -> tuple[bytes, tuple[str, ...]]:
    """The file, and what its author should know of it."""
    pixels = prod(sheet.pixels)
    if kind in ("png", "tiff") and pixels > MOST_PIXELS:
        raise UserError(
            f"This image would have {pixels / 1e6:,.0f} million pixels, and the most is "
            f"{MOST_PIXELS / 1e6:.0f} million. Lower the resolution, or save it as a PDF."
        )
    with house_style(), warnings.catch_warnings():
        figure, stream = figure_of(sheet), io.BytesIO()
        texts = _texts(figure)
        if lacking := _characters_without_font(texts):
            warnings.filterwarnings("ignore", "Glyph .* missing from font")  # the remark below says it once
        if kind == "pdf":
            with in_truetype(texts):
                figure.savefig(stream, format=kind, metadata={"Creator": CREATOR, "CreationDate": None})
        elif kind == "svg":
            stream.write(_svg(figure))
        else:
            across, up = ((count + 0.01) / sheet.dpi for count in sheet.pixels)  # Agg rounds down
            figure.set_size_inches(across, up)
            canvas: Any = FigureCanvasAgg(figure)
            canvas.draw()
            # Journals refuse an image with a channel for transparency.
            image = Image.frombuffer("RGBA", canvas.get_width_height(), canvas.buffer_rgba()).convert("RGB")
            image.save(stream, kind, dpi=(sheet.dpi, sheet.dpi), compression="tiff_lzw", compress_level=3)
    remark = (
        f"No font on this machine has {listed(lacking)}. Install one that does, such as Noto Sans, and "
        "delete matplotlib's cache so that it is found."
    )
    return stream.getvalue(), (remark,) if lacking else ()


def _texts(figure: Figure) -> list[Text]:
    for axis in figure.findobj(Axis):
        axis.get_ticklabels()  # ticks get their text only when it is asked for
    return [text for text in figure.findobj(Text) if text.get_visible() and text.get_text()]


def _characters_without_font(texts: list[Text]) -> list[str]:
    characters = {character for text in texts for character in text.get_text()}
    return sorted(character for character in characters - {"\n"} if family_of(character) is None)


def _svg(figure: Figure) -> bytes:
    figure.savefig(stream := io.StringIO(), format="svg", metadata={"Creator": CREATOR, "Date": None})
    faces = font_faces((text.get_text(), text.get_fontproperties()) for text in _texts(figure))
    opening = '<style type="text/css">'
    return stream.getvalue().replace(opening, opening + faces, 1).encode()
