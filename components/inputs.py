"""What a caller hands to the Python API or the command line: a path, a DataFrame or an array, and settings."""

import os
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias

from numpy.typing import ArrayLike

from .analysis import Spec
from .analysis.roles import assign_roles, with_role
from .analysis.spec import FILES
from .data import Reading, Table, from_frame, join, read
from .messages import UserError

if TYPE_CHECKING:
    import pandas as pd

FilePath: TypeAlias = str | os.PathLike[str]
Data: TypeAlias = "FilePath | pd.DataFrame | ArrayLike"


@dataclass(frozen=True)
class Inputs:
    table: Table
    spec: Spec
    source: Path | None  # the table's file, if it has one
    files: tuple[Path, ...]  # every file that was read


def gather(
    data: Data,
    supplementary: str | Sequence[str] = (),
    metadata: "Data | None" = None,
    settings: FilePath | None = None,
    **options: Any,
) -> Inputs:
    spec = _spec(settings, supplementary, options)
    table = table_of(data, spec.recipe.reading)
    if metadata is not None:
        own = {column.name for column in table.columns}
        roles = assign_roles(table, {name: role for name, role in spec.recipe.roles.items() if name in own})
        table = join(table, table_of(metadata, Reading()), next(iter(with_role(roles, "label")), None))
    files = [path.resolve() if (path := path_of(given)) else None for given in (data, metadata, settings)]
    return Inputs(table, spec, files[0], tuple(filter(None, files)))


def path_of(data: object) -> Path | None:
    return Path(data).expanduser() if isinstance(data, str | os.PathLike) else None


def table_of(data: Data, reading: Reading) -> Table:
    if (path := path_of(data)) is None:
        return from_frame(data, reading)
    with _opening(path):
        return read(path, reading)


def _spec(settings: FilePath | None, supplementary: str | Sequence[str], options: Mapping[str, Any]) -> Spec:
    """The saved settings, if any, with `options` over them. Roles add to the saved ones."""
    saved = Spec()
    if path := path_of(settings):
        with _opening(path):
            saved = Spec.from_json(path.read_bytes())
    for name in options.keys() & FILES:
        raise UserError(f"There is no setting named {name!r}.")
    spec = saved.replaced(options)
    extra = [supplementary] if isinstance(supplementary, str) else map(str, supplementary)
    roles = saved.recipe.roles | spec.recipe.roles | dict.fromkeys(extra, "supplementary")
    return spec.replaced({"roles": roles})


@contextmanager
def _opening(path: Path) -> Iterator[None]:
    if path.is_dir():
        raise UserError(f"{path} is a folder. Name a file in it.")
    try:
        yield
    except OSError as error:
        raise UserError(f"Cannot read {path}: {error.strerror or error}.") from None
