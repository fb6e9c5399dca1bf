"""Analysis -> bytes. Each format is written once, for the page, the Python API and the command line."""

from pathlib import PurePath

from ..analysis import Analysis, Display, Spec
from ..messages import UserError
from .delimited import scored_csv, table_csv

__all__ = ["export", "table_csv"]


def export(analysis: Analysis, display: Display, name: str) -> dict[str, bytes]:
    """The files of one export, by name. The suffix of `name` picks the format."""
    match PurePath(name).suffix.lower():
        case ".csv":
            return {name: scored_csv(analysis)}
        case ".json":
            return {name: Spec(recipe=analysis.recipe, display=display).to_json()}
    raise UserError(f"Cannot export “{name}”. End the name in .csv or .json.")
