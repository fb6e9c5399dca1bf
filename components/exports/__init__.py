"""Analysis -> bytes. Each format is written once, for the page, the Python API and the command line."""

import os
from collections.abc import Sequence
from pathlib import Path, PurePath

from ..analysis import Analysis
from ..messages import UserError
from ..spec import Display, Spec
from .account import methods
from .delimited import scored_csv, table_csv
from .excel import workbook
from .figures import plotly_figure
from .files import check_target, format_of, write_whole
from .report import html_report
from .scripts import script

__all__ = ["check_target", "export", "methods", "plotly_figure", "save", "table_csv"]


def export(analysis: Analysis, display: Display, name: str, source: str | None = None) -> dict[str, bytes]:
    """The files of one export, by name. The suffix of `name` picks the format.

    `source` is where a script finds the data file, seen from the script's folder. By default that is
    the table's name; "" says that the user has no such file, so the script comes with a prepared table.
    """
    match format_of(PurePath(name)):
        case ".csv":
            return {name: scored_csv(analysis)}
        case ".xlsx":
            return {name: workbook(analysis)}
        case ".html":
            return {name: html_report(analysis, display)}
        case ".json":
            return {name: Spec(recipe=analysis.recipe, display=display).pinned(analysis.table).to_json()}
        case _:
            return script(analysis, name, analysis.table.name if source is None else source)


def save(
    analysis: Analysis, display: Display, paths: Sequence[Path], source: Path | None, inputs: Sequence[Path]
) -> list[Path]:
    """Write an export to each of `paths`, or to none, and never over `inputs`. Returns every file written."""
    for path in paths:
        check_target(path, inputs)
    files: dict[Path, bytes] = {}
    for path in paths:
        data_path = _path_from(source, path.parent.resolve()) if source else ""
        for name, content in export(analysis, display, path.name, data_path).items():
            if files.setdefault(path.with_name(name), content) != content:
                raise UserError(f"Two of these exports would be written to {name}. Rename one.")
    write_whole(files, inputs)
    return list(files)


def _path_from(source: Path, folder: Path) -> str:
    """Relative if the data are near, so that a project's folder can be moved; else absolute."""
    near = source.is_relative_to(folder.parent)
    return Path(os.path.relpath(source, folder) if near else source).as_posix()
