"""A cloud of any size as an image, which costs the browser no more than a few marks do.

Each case stamps its symbol. A pixel takes the color of one of the cases that cover it, chosen by lot so that
no group hides another, and is darker the more cases cover it.
"""

import base64
import io
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from pca_core import Array

from ..view import Window
from .symbols import Symbol

MOST_STAMPED = 30_000  # with more cases, those that share a pixel are stamped together
MOST_LEVELS = 64  # of opacity
FINER = 4  # a symbol is drawn this much larger and then shrunk, which smooths its edge

Ink = NDArray[np.float32]  # how many cases cover each pixel
Lots = NDArray[np.uint32]  # a case's rank in the upper bytes, and its place in the palette in the lowest


class _Stamp(NamedTuple):
    offsets: NDArray[np.intp]  # of the pixels that a mark covers, from the one at its middle
    cover: Ink
    ranks: Lots  # which bytes of a case's lot count there


@dataclass(frozen=True)
class Density:
    png: bytes
    window: Window  # the values at the image's left, right, bottom and top

    def on_axes(self, x_axis: str, opacity: float = 1) -> dict[str, Any]:
        """An entry for plotly's `layout.images`."""
        x0, x1, y0, y1 = self.window
        return {
            "source": f"data:image/png;base64,{base64.b64encode(self.png).decode()}",
            **{"xref": x_axis, "x": x0, "sizex": abs(x1 - x0)},
            **{"yref": x_axis.replace("x", "y"), "y": y1, "sizey": abs(y1 - y0)},
            **{"sizing": "stretch", "layer": "below", "opacity": opacity},
        }


def density(
    points: Array,
    lots: Lots,
    symbols: Sequence[tuple[Symbol, NDArray[np.bool_] | slice]],
    palette: Sequence[str],
    pixel: tuple[float, float],
    diameter: float,
    lone_opacity: float,
) -> Density:
    """`points` (n x 2), where a `pixel` is so many units wide and high and a mark `diameter` pixels across.

    `symbols` pairs each symbol with the points that have it. A pixel's side is negative on a reversed axis.
    """
    reach = int(np.ceil(0.75 * diameter))
    (x, y), (across, up) = points.T, pixel
    left = float(x.min() if across > 0 else x.max()) - (reach + 0.5) * across
    top = float(y.max() if up > 0 else y.min()) + (reach + 0.5) * up
    columns, rows = ((x - left) / across).astype(np.intp), ((top - y) / up).astype(np.intp)
    width, height = int(columns.max()) + reach + 1, int(rows.max()) + reach + 1
    cells = rows * width + columns

    ink, winners = np.zeros(width * height, np.float32), np.zeros(width * height, np.uint32)
    for symbol, members in symbols:
        down, right, cover = _stamp(symbol, round(diameter, 1), reach)
        # A mark's faint edge gives up its rank, so that it does not recolor the mark beneath.
        ranks = np.where(cover > 0.4, 0xFFFFFFFF, 0xFF).astype(np.uint32)
        stamp = _stamp_each if len(cells) <= MOST_STAMPED else _stamp_together
        stamp(ink, winners, cells[members], lots[members], _Stamp(down * width + right, cover, ranks))

    levels, inked = min(256 // len(palette), MOST_LEVELS), np.flatnonzero(ink > 0)
    pixels = np.zeros(width * height, np.uint8)
    pixels[inked] = (winners[inked] & 0xFF) * levels + np.rint(
        (levels - 1) * _opacity(ink[inked], lone_opacity)
    )
    window = (left, left + width * across, top - height * up, top)
    return Density(_png(pixels.reshape(height, width), palette, levels), window)


def _stamp_each(ink: Ink, winners: Lots, cells: NDArray[np.intp], lots: Lots, stamp: _Stamp) -> None:
    covered = (cells[:, None] + stamp.offsets).ravel()
    np.add.at(ink, covered, np.tile(stamp.cover, len(cells)))
    np.maximum.at(winners, covered, (lots[:, None] & stamp.ranks).ravel())


def _stamp_together(ink: Ink, winners: Lots, cells: NDArray[np.intp], lots: Lots, stamp: _Stamp) -> None:
    """Count the cases in each pixel, and lay that whole picture down once for each pixel of the stamp."""
    first, last = cells.min(), cells.max() + 1
    counts, best = np.bincount(cells)[first:].astype(np.float32), np.zeros(last, np.uint32)
    np.maximum.at(best, cells, lots)
    for offset, cover, rank in zip(*stamp, strict=True):
        shifted = slice(first + offset, last + offset)
        ink[shifted] += cover * counts
        np.maximum(winners[shifted], best[first:] & rank, out=winners[shifted])


def _opacity(ink: Ink, lone: float) -> Ink:
    """`lone` under one case, rising with the logarithm of their number to 1 where they are densest."""
    crowding = np.log(np.maximum(ink, 1)) / np.log(max(ink.max(), 3))
    return np.asarray(lone * np.minimum(ink, 1) + (1 - lone) * crowding)


@lru_cache(256)
def _stamp(symbol: Symbol, diameter: float, reach: int) -> tuple[NDArray[np.intp], NDArray[np.intp], Ink]:
    """The pixels that a mark covers, counted down and right from its middle, and how much of each."""
    from PIL import Image, ImageDraw

    side = FINER * (2 * reach + 1)
    corners = (side / 2 + FINER * diameter / 2 * symbol.outline * [1, -1]).ravel().tolist()
    sheet = Image.new("L", (side, side))
    width = max(FINER, round(FINER * diameter / 5))
    ImageDraw.Draw(sheet).polygon(corners, None if symbol.stroke else 255, 255, width)
    cover = np.asarray(sheet.reduce(FINER), np.float32) / 255
    down, right = np.nonzero(cover > 0.1)
    return down - reach, right - reach, cover[down, right].astype(np.float32)


def _png(pixels: NDArray[np.uint8], palette: Sequence[str], levels: int) -> bytes:
    """One byte a pixel: each color of the palette at each of `levels` opacities."""
    from PIL import Image

    image, file = Image.fromarray(pixels), io.BytesIO()
    image.putpalette(b"".join(bytes.fromhex(color[1:7]) * levels for color in palette))
    opacities = np.linspace(0, 255, levels).astype(np.uint8).tobytes() * len(palette)
    image.save(file, "PNG", transparency=opacities, compress_level=1, bits=8)
    return file.getvalue()
