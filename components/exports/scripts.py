"""A short Python or R script that repeats the analysis without PCA Lab."""

import codecs
import textwrap
import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import PurePath

import numpy as np
import pandas as pd

from ..analysis import Analysis, tables
from ..data import Reading, Table
from ..data.arrays import matches, strings
from ..messages import listed
from .account import flips
from .delimited import table_csv
from .files import format_of
from .templates import render

PREPARED = Reading(delimiter=",", encoding="utf-8", decimal=".", header_row=1)


@dataclass(frozen=True)
class Steps:
    """How a script gets from a file to the matrix that was fitted. Places count from 0."""

    file: str
    reading: Reading
    na_marks: Sequence[str]
    width: int
    label: int | None
    columns: Sequence[int]
    notes: Sequence[str] = ()  # what was done before the file was written
    left_out: Sequence[int] = ()
    transform: str = "none"
    missing: str | None = None
    dropped: Sequence[int] = ()  # places among `columns`
    most_variable: int | None = None


def script(analysis: Analysis, name: str, source: str) -> dict[str, bytes]:
    """The script, and with it a prepared table unless plain options and steps lead from `source`."""
    path, recipe, beside = PurePath(name), analysis.recipe, {}
    suffix = format_of(path)
    if source and _readable(analysis.table, suffix) and not analysis.prepared.fill_rank:
        steps = _from_original(analysis, source)
    else:
        content = _prepared(analysis)
        # Named after its content, it can take the place of no other file, nor of an older script's table.
        prepared = path.with_name(f"{path.stem}_prepared_{zlib.crc32(content):08x}.csv")
        beside[str(prepared)] = content
        notes = [notice.text for notice in analysis.notices]
        width = 1 + len(analysis.variables)
        steps = Steps(prepared.name, PREPARED, [""], width, 0, range(1, width), notes)
    text = render(
        f"script{suffix}",
        **vars(steps) | {"na_marks": ", ".join(map(_quoted, steps.na_marks))},
        prepared=bool(beside),
        encoding=codecs.lookup(steps.reading.encoding or "utf-8").name,
        variables=listed(analysis.variables if beside else _candidates(analysis), 8),
        recipe=recipe,
        rank=analysis.pca.rank,
        flipped=flips(analysis),
        spread=analysis.spread_name,
        quoted=_quoted,
        comment=_comment,
        places=_python_places if suffix == ".py" else _r_places,
    )
    return {name: text, **beside}


def _readable(table: Table, suffix: str) -> bool:
    """R takes a quote inside a cell, as in 5" nail, for the start of a text, and so loses rows."""
    if not table.plain or suffix == ".py":
        return table.plain
    names = strings(column.name for column in table.columns)
    return not any(
        matches(texts, '.*".*').any() for texts in (names, *map(table.texts, table.text.column_names))
    )


def _prepared(analysis: Analysis) -> bytes:
    frame = pd.DataFrame(analysis.values, tables.case_index(analysis), list(analysis.variables), copy=False)
    return table_csv(frame).removeprefix(codecs.BOM_UTF8)


def _candidates(analysis: Analysis) -> list[str]:
    """The active variables that decide which cases are complete, whether or not they are then kept."""
    return [name for name in analysis.prepared.names if analysis.roles[name] == "active"]


def _from_original(analysis: Analysis, source: str) -> Steps:
    table, recipe, cases = analysis.table, analysis.recipe, analysis.prepared
    place = {column.name: number for number, column in enumerate(table.columns)}
    names = _candidates(analysis)
    spread = cases.summary.sd[[analysis.roles[name] == "active" for name in cases.names]]
    kept = np.isin(names, analysis.variables)
    # At a tie, rounding would decide which variable a script keeps, so it is told which.
    widest = spread[~kept].max(initial=0)
    ranked = 0 < widest < (1 - 1e-6) * spread[kept].min()
    lost = len(analysis.rows) < table.n_rows - len(set(recipe.left_out))
    return Steps(
        file=source,
        reading=table.reading,
        na_marks=table.na_marks,
        width=len(table.columns),
        label=place[analysis.label] if analysis.label else None,
        columns=[place[name] for name in names],
        left_out=sorted(set(recipe.left_out)),
        transform=recipe.transform,
        missing="mean" if cases.filled is not None else "leave_out" if lost else None,
        dropped=[] if ranked else np.flatnonzero(~kept).tolist(),
        most_variable=len(analysis.variables) if ranked else None,
    )


def _quoted(text: str) -> str:
    """A string that Python and R both read. Accents stay as they are: R finds such a file in any locale."""
    return '"{}"'.format("".join(map(_escaped, text)))


def _escaped(character: str) -> str:
    if character in '"\\':
        return f"\\{character}"
    if character.isprintable():
        return character
    return r"\t" if character == "\t" else f"\\U{ord(character):08x}"


def _comment(text: str) -> str:
    """A line break in users' text must not end the comment."""
    plain = "".join(character if character.isprintable() else " " for character in text)
    return textwrap.fill(plain, 100, initial_indent="# ", subsequent_indent="# ")


def _runs(places: Sequence[int]) -> list[tuple[int, int]]:
    """The first and last of each run of consecutive places."""
    values = np.asarray(places)
    breaks = np.flatnonzero(np.diff(values) != 1)
    return list(zip(values[np.r_[0, breaks + 1]].tolist(), values[np.r_[breaks, -1]].tolist(), strict=True))


def _python_places(places: Sequence[int]) -> str:
    if len(places) <= 12:
        return str(list(places))
    return _wrapped("np.r_[", [f"{a}:{b + 1}" if a < b else f"{a}" for a, b in _runs(places)], "]")


def _r_places(places: Sequence[int]) -> str:
    return _wrapped("c(", [f"{a + 1}:{b + 1}" if a < b else f"{a + 1}" for a, b in _runs(places)], ")")


def _wrapped(opening: str, items: list[str], closing: str) -> str:
    return opening + textwrap.fill(", ".join(items), 80, subsequent_indent="    ") + closing
