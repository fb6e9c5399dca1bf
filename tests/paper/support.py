"""Sheets to test, and their text as matplotlib really sets it."""

from itertools import combinations
from pathlib import Path

import numpy as np
import pandas as pd
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.path import Path as Outline
from matplotlib.text import Text
from matplotlib.transforms import Affine2D

from components.exports import paper
from components.exports.paper.writing import house_style
from components.spec import Display
from tests.views.support import analysis_of, planted

WORDS = ["mean", "total", "serum", "iron", "of", "the", "left", "ventricle", "Δ", "mg/L", "index_2", "Wmm"]


def sheet_of(data, views="biplot", **display):
    analysis = analysis_of(data) if isinstance(data, str | pd.DataFrame) else data
    return paper.compose(analysis, Display(**display), paper.views_named(views))


def mtcars():
    return pd.read_csv(Path(__file__).with_name("mtcars.csv"))


def random_table(seed):
    """Names of one to five words, for 3 to 12 variables and 8 to 150 cases in up to four groups."""
    random = np.random.default_rng(seed)
    n, p = random.integers(8, 150), random.integers(3, 13)

    def names(count, most, letter):
        return [
            " ".join([*random.choice(WORDS, random.integers(most)), f"{letter}{place}"])
            for place in range(count)
        ]

    frame = pd.DataFrame(planted(n, p, 3, seed), columns=names(p, 5, "v"))
    return frame.assign(name=names(n, 3, "c"), kind=random.choice(WORDS[: random.integers(2, 5)], n))


def set_type(figure):
    """Each text that is drawn, with the outline of its letters' boxes in the figure's pixels."""
    drawn = []
    with house_style():
        renderer = FigureCanvasAgg(figure).get_renderer()
        renderer.draw_text = lambda gc, x, y, text, font, angle, **_: drawn.append((x, y, text, font, angle))
        figure.draw(renderer)
        outlines = []
        for x, y, text, font, angle in drawn:
            width, height, descent = renderer.get_text_width_height_descent(text, font, False)
            box = Affine2D().scale(width, height).translate(0, -descent).rotate_deg(angle)
            outlines.append(
                (text, Outline.unit_rectangle().transformed(box.translate(x, renderer.height - y)))
            )
    return outlines


def faults_of_type(figure):
    """The texts that are clipped by the figure's edge, and the pairs that overlap."""
    outlines = set_type(figure)
    assert outlines
    page = figure.bbox.padded(1)
    boxes = [outline.get_extents() for _, outline in outlines]
    clipped = [
        text for (text, _), box in zip(outlines, boxes, strict=True) if page.count_contains(box.corners()) < 4
    ]
    touching = [
        (outlines[a][0], outlines[b][0])
        for a, b in combinations(range(len(boxes)), 2)
        if boxes[a].overlaps(boxes[b]) and outlines[a][1].intersects_path(outlines[b][1])
    ]
    return clipped + touching


def words(figure):
    return [text for text, _ in set_type(figure)]


def type_sizes(figure):
    set_type(figure)
    return {text.get_fontsize() for text in figure.findobj(Text) if text.get_text() and text.get_visible()}
