"""Figures for a paper: any view as a PDF, SVG, PNG or TIFF of an exact size, with its caption.

`sheet` has the views draw themselves, `translate` turns what they drew into matplotlib's artists, and
`writing` makes the file. matplotlib is imported only when that last step is reached.
"""

import warnings
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from ...messages import UserError
from ...spec.figure import MOST_PANELS, FigureFormat
from ...views import VIEWS, View, view_named
from ..files import check_writable, write_whole
from .captions import LETTERS, caption
from .sheet import Sheet, compose, group_colors

__all__ = [
    "LETTERS",
    "Sheet",
    "caption",
    "compose",
    "group_colors",
    "keywords",
    "parse_wanted",
    "save",
    "views_named",
    "write",
]

FORMATS: dict[str, FigureFormat] = {
    ".pdf": "pdf",
    ".svg": "svg",
    ".png": "png",
    ".tiff": "tiff",
    ".tif": "tiff",
}


def views_named(slugs: str | Sequence[str]) -> list[View]:
    """One view, or two to four for panels."""
    views = [view_named(slug) for slug in ([slugs] if isinstance(slugs, str) else slugs)]
    if not 1 <= len(views) <= MOST_PANELS:
        raise UserError(f"A figure holds one to {MOST_PANELS} views, not {len(views)}.")
    for view in views:
        if view.kind != "figure":
            figures = ", ".join(other.slug for other in VIEWS if other.kind == "figure")
            raise UserError(f"The view {view.slug!r} is no figure. The figures are {figures}.")
    return views


def keywords(views: Sequence[View], choices: Mapping[str, Any]) -> dict[str, Any]:
    """Keywords from Python as settings: a bare title is the first view's, and one name serves as a list."""
    settings = dict(choices)
    for name in ("title", "x_title", "y_title"):
        if isinstance(text := settings.get(name), str):
            settings[name] = {views[0].slug: text}
    for name in ("named_cases", "named_variables"):
        if (given := settings.get(name)) is not None:
            settings[name] = [given] if isinstance(given, str) else [str(item) for item in given]
    if isinstance(colors := settings.get("group_colors"), Mapping):
        settings["group_colors"] = {str(group): color for group, color in colors.items()}
    return settings


def parse_wanted(text: str, inputs: Sequence[Path]) -> tuple[list[View], Path]:
    """What `--figure biplot,scree=fig.pdf` asks for, refused at once if it cannot be saved."""
    slugs, _, name = text.partition("=")
    if not name:
        raise UserError(f"--figure takes a view and a file, as in biplot=figure.pdf, not {text}.")
    views, path = views_named([slug.strip() for slug in slugs.split(",")]), Path(name).expanduser()
    _format_of(path)
    check_writable(path, inputs)
    return views, path


def write(sheet: Sheet, path: Path, inputs: Sequence[Path]) -> tuple[str, ...]:
    """Put the figure at `path`, whole and never over `inputs`. Returns what its author should know."""
    kind = _format_of(path)
    check_writable(path, inputs)
    content, remarks = sheet.file(kind)
    write_whole({path: content}, inputs)
    return remarks


def save(sheet: Sheet, path: Path, inputs: Sequence[Path]) -> str:
    """As `write`, for Python: it warns of the remarks, and returns the caption."""
    for remark in write(sheet, path, inputs):
        warnings.warn(remark, stacklevel=3)
    return sheet.caption


def _format_of(path: Path) -> FigureFormat:
    if (kind := FORMATS.get(path.suffix.lower())) is None:
        raise UserError(
            f"Cannot tell the format of “{path}”. End a figure's name in .pdf, .svg, .png or .tiff."
        )
    return kind
