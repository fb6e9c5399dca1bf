"""What the Python API and the command line are given: a path, a DataFrame or an array, and settings."""

import os
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias, get_args, get_origin

import numpy as np
from numpy.typing import ArrayLike

from .analysis import Analysis, run
from .data import Reading, Table, from_frame, join, read
from .data.arrays import among, spelled
from .data.metadata import read_metadata
from .messages import Notice, UserError, listed
from .prepare.roles import assign_roles
from .spec import SETTINGS, Recipe, Spec, label_of, own_roles, read_any_sheet, read_for
from .spec.made_columns import made_columns
from .spec.names import in_file_names, require_preparation_fits
from .spec.spec import FILES

if TYPE_CHECKING:
    import pandas as pd

FilePath: TypeAlias = str | os.PathLike[str]
Data: TypeAlias = "FilePath | pd.DataFrame | ArrayLike"
Names: TypeAlias = str | int | Iterable[str | int]


@dataclass(frozen=True)
class Inputs:
    table: Table
    chosen: Spec  # the saved settings with the keywords over them
    spec: Spec  # as much of that as fits the table
    notices: tuple[Notice, ...]  # of the rest
    source: Path | None  # the table's file, if it has one
    files: tuple[Path, ...]  # every file that was read

    def analysis(self) -> Analysis:
        analysis = run(self.table, self.spec.recipe)
        return replace(analysis, notices=(*self.notices, *analysis.notices))


def gather(
    data: Data,
    supplementary: Names = (),
    metadata: "Data | None" = None,
    settings: FilePath | None = None,
    **options: Any,
) -> Inputs:
    """Saved settings apply as far as they fit the table. A keyword that does not fit is an error."""
    refuse_files(options)
    left_out, groups = options.pop("left_out", None), options.pop("saved_groups", None)
    options = {name: _plain(name, value) for name, value in options.items()}
    saved = _saved(settings)
    chosen = saved.replaced({"roles": {}} | options)
    given_roles = chosen.recipe.roles | {str(name): "supplementary" for name in _several(supplementary)}
    if roles := saved.recipe.roles | given_roles:
        chosen = chosen.replaced({"roles": roles})

    reader = partial(table_of, data)
    table = read_for(reader if "sheet" in options else partial(read_any_sheet, reader), chosen.recipe)
    table = _with_metadata(table, data, metadata, chosen.recipe, options)

    if groups is not None:
        chosen = chosen.replaced(
            {"saved_groups": _groups(table, label_of(table, chosen.recipe.roles), groups)}
        )
    given = in_file_names(chosen.values | {"roles": given_roles})
    _require_columns(
        table, own_roles(table, given["roles"]), chosen.recipe, {name: given[name] for name in options}
    )
    require_preparation_fits(table, options, chosen.values)
    if left_out is not None:
        rows = _rows(table, label_of(table, chosen.recipe.roles), _several(left_out))
        chosen = chosen.replaced({"left_out": rows})
        if (last := max(chosen.recipe.left_out, default=-1)) >= table.n_rows:
            raise UserError(f"Row {last} cannot be left out: rows run from 0 to {table.n_rows - 1}.")

    files = [path.resolve() if (path := path_of(given)) else None for given in (data, metadata, settings)]
    return Inputs(table, chosen, *chosen.applied_to(table), files[0], tuple(filter(None, files)))


def _with_metadata(
    table: Table, data: Data, metadata: "Data | None", recipe: Recipe, options: Mapping[str, Any]
) -> Table:
    sheet = recipe.metadata_sheet
    if metadata is None and sheet not in table.sheets:
        if options.get("metadata_sheet"):
            others = f"Its sheets are {listed(table.sheets, 10)}" if table.sheets else "Give a metadata file"
            raise UserError(f"{table.name} has no sheet named “{sheet}”. {others}.")
        if options.get("metadata_key"):
            raise UserError("A metadata key needs metadata. Give its file, or its sheet in this workbook.")
        return table
    label = label_of(table, recipe.roles)
    found = read_metadata(partial(table_of, data if metadata is None else metadata), sheet, table, label)
    return join(table, found, label, recipe.metadata_key)


def path_of(data: object) -> Path | None:
    return Path(data).expanduser() if isinstance(data, str | os.PathLike) else None


def table_of(data: Data, reading: Reading) -> Table:
    if (path := path_of(data)) is None:
        return from_frame(data, reading)
    with _opening(path):
        if path.is_fifo():  # the reader goes over a file more than once
            raise UserError(f"{path} is a pipe. Save the table to a file first.")
        return read(path, reading)


def _saved(settings: FilePath | None) -> Spec:
    if (path := path_of(settings)) is None:
        return Spec()
    with _opening(path):
        return Spec.from_json(path.read_bytes())


def _plain(name: str, value: Any) -> Any:
    """A keyword's value as the Spec takes it: a list for one item, and text for a name that is a number."""
    annotation = SETTINGS[name].type if name in SETTINGS else None
    if isinstance(value, Mapping):
        return {str(key): item for key, item in value.items()}
    if annotation == tuple[str, ...]:
        return [str(item) for item in _several(value)]
    if get_origin(annotation) is tuple and get_args(annotation)[-1] is ...:
        return _several(value)
    return value


def _require_columns(
    table: Table, roles: Mapping[str, Any], recipe: Recipe, options: Mapping[str, Any]
) -> None:
    """Refuse a column that the table lacks, or a role that its column cannot take."""
    if roles:
        assign_roles(table, roles)
    made = made_columns(table, recipe).values()
    for name, value in options.items():
        if SETTINGS[name].names_column and value and value not in made:
            table.column(value)


def refuse_files(options: Mapping[str, Any]) -> None:
    """A Spec's keys to the dashboard's store mean nothing here."""
    for name in FILES:
        if name in options:
            raise UserError(f"There is no setting named {name!r}.")


def _several(given: Any) -> list[Any]:
    """One value serves where a list is expected."""
    if given is None:
        return []
    return list(given) if isinstance(given, Iterable) and not isinstance(given, str) else [given]


def _groups(table: Table, label: str | None, groups: Any) -> Any:
    if not isinstance(groups, Mapping):
        return groups  # for the Spec to refuse
    return {str(name): _rows(table, label, _several(cases)) for name, cases in groups.items()}


def _rows(table: Table, label: str | None, cases: list[Any]) -> list[Any]:
    """Rows from a mask, or from positions and names. A case with no label column is named by its number."""
    if cases and isinstance(cases[0], bool | np.bool_):
        if len(cases) != table.n_rows:
            raise UserError(f"A mask of cases needs {table.n_rows:,} values, one a row, not {len(cases):,}.")
        return list(np.flatnonzero(cases).tolist())
    if not (wanted := [case for case in cases if isinstance(case, str)]):
        return cases
    names = table.texts(label) if label else spelled(np.arange(1.0, table.n_rows + 1))
    rows = np.flatnonzero(among(names, wanted))
    if unknown := sorted(set(wanted) - set(names.take(rows).to_pylist())):
        how = f"named by {label}" if label else f"numbered from 1 to {table.n_rows:,}"
        raise UserError(f"There is no case {listed([f'“{name}”' for name in unknown])}. Cases are {how}.")
    return sorted({*rows.tolist(), *(case for case in cases if not isinstance(case, str))})


@contextmanager
def _opening(path: Path) -> Iterator[None]:
    if path.is_dir():
        raise UserError(f"{path} is a folder. Name a file in it.")
    try:
        yield
    except OSError as error:
        raise UserError(f"Cannot read {path}: {error.strerror or error}.") from None
