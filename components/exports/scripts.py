"""A short Python or R script that repeats the analysis without PCA Lab."""

import codecs
import textwrap
import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import PurePath

import pandas as pd

import pca_core.rotation

from ..analysis import Analysis, clustering, rotation
from ..analysis.tables import component_names
from ..data import Reading, Table
from ..data.arrays import matches, strings
from ..messages import listed
from ..prepare import Matrix
from ..prepare.cases import CaseNames
from ..prepare.code import python_places, r_places
from .delimited import looks_like_formula, table_csv
from .files import format_of
from .templates import render

PREPARED_READING = Reading(delimiter=",", encoding="utf-8", decimal=".", header_row=1)
CELLS_NOTE = (
    "These are too many cases for Ward's method, so PCA Lab gathered them into cells by k-means and "
    "clustered those. That starts from random draws, so the cells were exported with the script. Each case "
    "joins the cluster of the nearest one."
)


@dataclass(frozen=True)
class Source:
    """The file that a script reads, and where its variables are. Places count from 0."""

    file: str
    reading: Reading
    na_marks: Sequence[str]
    width: int
    label: int | None
    columns: Sequence[int]
    variables: Sequence[str]


def script(analysis: Analysis, name: str, original: str) -> dict[str, bytes]:
    """The script, and with it a table unless it can read `original` and take every step itself.

    That table is as read if the script can take the steps that change values, and otherwise as fitted.
    """
    analysis.require_cases("A script")
    path = PurePath(name)
    suffix = format_of(path)
    prepared = analysis.prepared
    steps = [step.python() if suffix == ".py" else step.r() for step in prepared.steps]
    beside = {}

    def put_beside(kind: str, frame: pd.DataFrame) -> str:
        """Named after its content, it can take the place of no other file, nor of an older script's."""
        content = table_csv(frame).removeprefix(codecs.BOM_UTF8)
        table_path = path.with_name(f"{path.stem}_{kind}_{zlib.crc32(content):08x}.csv")
        beside[str(table_path)] = content
        return table_path.name

    reads_original = original and _readable(analysis.table, suffix) and None not in steps
    if reads_original:
        source = _original_source(analysis, original)
    else:
        matrix, steps = prepared.chosen, steps[prepared.steps_to_chosen :]
        if matrix is None or not prepared.changes_values or None in steps:
            matrix, steps = prepared.matrix, []
        source = _prepared_source(matrix.variables, put_beside("prepared", _by_case(analysis, matrix)))
    renames = dict(analysis.recipe.rename)
    if not reads_original:  # that table has an apostrophe before each name that looks like a formula
        renames = {name: name for name in prepared.matrix.variables if looks_like_formula(name)} | renames
    not_rotated = rotation.why_not_rotated(analysis) if rotation.is_chosen(analysis) else None
    cells = _cells(analysis)
    text = render(
        f"script{suffix}",
        file=source.file,
        reading=source.reading,
        encoding=codecs.lookup(source.reading.encoding or "utf-8").name,
        na_marks=", ".join(map(_quoted, source.na_marks)),
        width=source.width,
        label=source.label,
        columns=source.columns,
        variables=listed(source.variables, 8),
        prepared=not reads_original,
        notes=_notes(analysis, len(steps)),
        steps=steps,
        k=analysis.k,
        rotation=None if not_rotated else analysis.recipe.rotation,
        not_rotated=not_rotated and f"The components are not rotated. {not_rotated}",
        core=pca_core.rotation,
        clusters=clustering.cluster_count(analysis) if analysis.recipe.clusters else None,
        cells=None if cells is None else put_beside("cells", cells),
        cells_note=CELLS_NOTE,
        renames=[
            (place, renames[old]) for place, old in enumerate(prepared.matrix.variables) if old in renames
        ],
        recipe=analysis.recipe,
        rank=analysis.pca.rank,
        flipped=analysis.flipped,
        spread=analysis.spread_name,
        quoted=_quoted,
        comment=_comment,
        places=python_places if suffix == ".py" else r_places,
    )
    return {name: text, **beside}


def _notes(analysis: Analysis, steps_in_script: int) -> list[str]:
    """What was done to the table that comes with the script, and not what the script does itself."""
    told = analysis.prepared.notices(CaseNames(analysis.table, analysis.label))
    in_script = told[len(told) - steps_in_script :]
    return [notice.text for notice in analysis.notices if notice not in in_script]


def _cells(analysis: Analysis) -> pd.DataFrame | None:
    """The center and the cluster of each cell, if the table is so long that cells were clustered."""
    if not analysis.recipe.clusters or (found := clustering.hierarchy(analysis)).centers is None:
        return None
    clusters = pd.Index(found.cuts[clustering.cluster_count(analysis) - 1] + 1, name="cluster")
    return pd.DataFrame(found.centers, clusters, component_names(analysis.k))


def _readable(table: Table, suffix: str) -> bool:
    """R takes a quote inside a cell, as in 5" nail, for the start of a text, and so loses rows."""
    if not table.plain or suffix == ".py":
        return table.plain
    names = strings(column.name for column in table.columns)
    return not any(
        matches(texts, '.*".*').any() for texts in (names, *map(table.texts, table.text.column_names))
    )


def _by_case(analysis: Analysis, matrix: Matrix) -> pd.DataFrame:
    if (label := analysis.label) is None:
        index = pd.Index(matrix.rows + 1, name="case")
    else:
        index = analysis.table.frame(matrix.rows, [label]).set_index(label).index
    return pd.DataFrame(matrix.values, index, list(matrix.variables), copy=False)


def _prepared_source(variables: tuple[str, ...], file: str) -> Source:
    width = 1 + len(variables)
    return Source(
        file=file,
        reading=PREPARED_READING,
        na_marks=[""],
        width=width,
        label=0,
        columns=range(1, width),
        variables=variables,
    )


def _original_source(analysis: Analysis, file: str) -> Source:
    table, active = analysis.table, analysis.named("active")
    in_file = [column.name for column in table.columns if column.name not in analysis.made_groups]
    place = {name: number for number, name in enumerate(in_file)}
    return Source(
        file=file,
        reading=table.reading,
        na_marks=table.na_marks,
        width=len(in_file),
        label=place[analysis.label] if analysis.label else None,
        columns=[place[name] for name in active],
        variables=active,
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
