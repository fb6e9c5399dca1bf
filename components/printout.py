"""An analysis in brief, as text and as JSON. It needs no pandas, so the command line starts quickly."""

import math
import textwrap
import unicodedata
from collections.abc import Sequence
from typing import Any

import numpy as np

from pca_core import Array

from .analysis import Analysis, Indices, supplementary
from .analysis.trust import suggestion
from .analysis.wording.findings import findings
from .analysis.wording.shares import percent
from .messages import counted, listed
from .terminal import printable

COMPONENTS, VARIABLES, NAME_LENGTH, WIDTH = 5, 20, 28, 88
JSON_COMPONENTS = 10


def document(analysis: Analysis) -> dict[str, Any]:
    """What `pca-lab analyze --json` prints. Users' scripts depend on these names."""
    pca, count = analysis.pca, min(JSON_COMPONENTS, analysis.pca.rank)

    def by_name(names: Sequence[str], values: Array) -> dict[str, list[float | None]]:
        return {name: _numbers(row) for name, row in zip(names, values[:, :count].tolist(), strict=True)}

    return {
        "n_cases": len(analysis.rows),
        "scaling": analysis.recipe.scaling,
        "columns": [
            {
                "name": column.name,
                "role": analysis.roles[column.name],
                "count": column.count,
                "mean": _number(column.mean),
            }
            for column in analysis.table.columns
        ],
        "singular_values": _numbers(pca.singular_values.tolist()),
        "variances": _numbers(pca.variances.tolist()),
        "proportion": _numbers(pca.proportion.tolist()),
        "suggested_components": int(suggestion(analysis).components),
        "loadings": by_name(analysis.variables, pca.directions),
        "correlations": by_name(analysis.variables, pca.correlations)
        | by_name(analysis.named("supplementary"), supplementary.correlations(analysis, count)),
        "contributions": by_name(analysis.variables, pca.contributions),
        "notices": [notice.text for notice in analysis.notices],
    }


def text(analysis: Analysis) -> str:
    pca, count = analysis.pca, min(COMPONENTS, analysis.pca.rank)
    places, omitted = strongest_variables(analysis)
    names = [f"PC{number + 1}" for number in range(count)]
    lines = [
        ["" if count == pca.rank else f"First {count} of {pca.rank:,}", *names],
        [analysis.spread_name, *(f"{value:.5g}" for value in pca.variances[:count])],
        ["share", *map(percent, pca.proportion[:count])],
        ["cumulative", *map(percent, pca.cumulative[:count])],
        [],
        [f"Loadings{omitted}", *names],
        *(_line(analysis.variables[place], pca.directions[place, :count]) for place in places),
    ]
    if extra := analysis.named("supplementary")[:VARIABLES]:
        lines += [[], ["Supplementary (correlations)", *names]]
        lines += map(_line, extra, supplementary.correlations(analysis, count))
    paragraphs = [
        _wrapped(heading(analysis)),
        "\n".join(_wrapped(finding.text) for finding in findings(analysis)),
        _aligned(lines),
    ]
    if analysis.notices:
        paragraphs.append("\n".join(_wrapped(notice.text) for notice in analysis.notices))
    if len(analysis.table.sheets) > 1:
        paragraphs.append(_wrapped(f"Sheets: {listed(analysis.table.sheets, 20)}."))
    return "\n\n".join(paragraph for paragraph in paragraphs if paragraph)


def heading(analysis: Analysis) -> str:
    size = f"{counted(len(analysis.rows), 'case')}, {counted(len(analysis.variables), 'variable')}"
    return (
        f"PCA of {analysis.table.name}: {size}, {analysis.recipe.scaling}, divisor {analysis.recipe.divisor}"
    )


def strongest_variables(analysis: Analysis) -> tuple[Indices, str]:
    """The variables that weigh most on the components kept, and words for any that are omitted."""
    weights = np.abs(analysis.pca.leading(analysis.k)).max(axis=1)
    omitted = f" (top {VARIABLES} of {len(weights):,})" if len(weights) > VARIABLES else ""
    return np.sort(np.argsort(-weights, kind="stable")[:VARIABLES]), omitted


def _number(value: float | None) -> float | None:
    return value if value is not None and math.isfinite(value) else None


def _numbers(values: list[float]) -> list[float | None]:
    return list(map(_number, values))


def _line(name: str, values: Array) -> list[str]:
    name = printable(name)
    if len(name) > NAME_LENGTH:  # names that share a start often differ at the end
        name = f"{name[: NAME_LENGTH - 11]}...{name[-8:]}"
    return [name, *("" if np.isnan(value) else f"{value:z.4f}" for value in values)]


def _wrapped(sentence: str) -> str:
    return textwrap.fill(printable(sentence), WIDTH, subsequent_indent="  ", break_on_hyphens=False)


def _aligned(lines: list[list[str]]) -> str:
    name_width = max(_width(line[0]) for line in lines if line)
    number_width = 2 + max(len(number) for line in lines for number in line[1:])

    def padded(name: str, *numbers: str) -> str:
        gap = " " * (name_width - _width(name))
        return name + gap + "".join(number.rjust(number_width) for number in numbers)

    return "\n".join(padded(*line) if line else "" for line in lines)


def _width(name: str) -> int:
    """How many places `name` takes on a terminal."""
    letters = [letter for letter in name if not unicodedata.combining(letter)]
    return sum(2 if unicodedata.east_asian_width(letter) in ("W", "F") else 1 for letter in letters)
