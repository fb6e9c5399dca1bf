"""What the Python API and the command line are given: a path, a DataFrame or an array, and settings."""

import os
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from .data import Reading, Table, from_frame, join, read
from .data.arrays import among, spelled
from .messages import UserError, listed
from .prepare.roles import joining_label
from .spec import Spec
from .spec.spec import FILES

if TYPE_CHECKING:
    import pandas as pd

FilePath: TypeAlias = str | os.PathLike[str]
Data: TypeAlias = "FilePath | pd.DataFrame | ArrayLike"
Names: TypeAlias = str | int | Iterable[str | int]


@dataclass(frozen=True)
class Inputs:
    table: Table
    spec: Spec
    source: Path | None  # the table's file, if it has one
    files: tuple[Path, ...]  # every file that was read


def gather(
    data: Data,
    supplementary: Names = (),
    metadata: "Data | None" = None,
    settings: FilePath | None = None,
    **options: Any,
) -> Inputs:
    left_out = options.pop("left_out", None)
    spec = _spec(settings, supplementary, options)
    table = table_of(data, spec.recipe.reading)
    if metadata is not None:
        table = join(table, table_of(metadata, Reading()), joining_label(table, spec.recipe.roles))
    if left_out is not None:
        label = joining_label(table, spec.recipe.roles)
        spec = spec.replaced({"left_out": _rows(table, label, _several(left_out))})
    files = [path.resolve() if (path := path_of(given)) else None for given in (data, metadata, settings)]
    return Inputs(table, spec, files[0], tuple(filter(None, files)))


def path_of(data: object) -> Path | None:
    return Path(data).expanduser() if isinstance(data, str | os.PathLike) else None


def table_of(data: Data, reading: Reading) -> Table:
    if (path := path_of(data)) is None:
        return from_frame(data, reading)
    with _opening(path):
        if path.is_fifo():  # the reader goes over a file more than once
            raise UserError(f"{path} is a pipe. Save the table to a file first.")
        return read(path, reading)


def _spec(settings: FilePath | None, supplementary: Names, options: dict[str, Any]) -> Spec:
    """The saved settings, if any, with `options` over them. Roles add to the saved ones."""
    saved = Spec()
    if path := path_of(settings):
        with _opening(path):
            saved = Spec.from_json(path.read_bytes())
    refuse_files(options)
    if isinstance(roles := options.get("roles"), Mapping):
        options["roles"] = {str(name): role for name, role in roles.items()}
    if "missing_marks" in options:
        options["missing_marks"] = list(map(str, _several(options["missing_marks"])))
    if "flipped" in options:
        options["flipped"] = _several(options["flipped"])
    spec = saved.replaced(options)
    extra = dict.fromkeys(map(str, _several(supplementary)), "supplementary")
    return spec.replaced({"roles": saved.recipe.roles | spec.recipe.roles | extra})


def refuse_files(options: Mapping[str, Any]) -> None:
    """A Spec's keys to the dashboard's store mean nothing here."""
    for name in options.keys() & FILES:
        raise UserError(f"There is no setting named {name!r}.")


def _several(given: Any) -> list[Any]:
    """One value serves where a list is expected."""
    if given is None:
        return []
    return list(given) if isinstance(given, Iterable) and not isinstance(given, str) else [given]


def _rows(table: Table, label: str | None, cases: list[Any]) -> list[Any]:
    """Rows from a mask, or from positions and names. A case with no label column is named by its number."""
    if cases and isinstance(cases[0], bool | np.bool_):
        if len(cases) != table.n_rows:
            raise UserError(f"A left_out mask needs {table.n_rows:,} values, one a row, not {len(cases):,}.")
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
