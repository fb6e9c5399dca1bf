"""An analysis in brief, as text and as JSON. It needs no pandas, so the command line starts quickly."""

import math
import textwrap
import unicodedata
from collections.abc import Sequence
from typing import Any

import numpy as np

from pca_core import Array

from .analysis import Analysis, Indices, after_fit, supplementary
from .analysis.trust import suggestion
from .analysis.wording.findings import findings
from .analysis.wording.shares import percent
from .flags import as_typed
from .messages import Question, UserError, counted, listed
from .spec import SETTINGS
from .terminal import printable

COMPONENTS, VARIABLES, NAME_LENGTH, WIDTH = 5, 20, 28, 88
JSON_COMPONENTS = 10


def document(analysis: Analysis) -> dict[str, Any]:
    """What `pca-lab analyze --json` prints. Users' scripts depend on these names."""
    pca, count = analysis.pca, min(JSON_COMPONENTS, analysis.pca.rank)
    sized = analysis.has_cases or analysis.recipe.sample_size is not None

    def by_name(names: Sequence[str], values: Array) -> dict[str, list[float | None]]:
        return {name: _numbers(row) for name, row in zip(names, values[:, :count].tolist(), strict=True)}

    return {
        "n_cases": len(analysis.rows) if analysis.has_cases else analysis.recipe.sample_size,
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
        "singular_values": _numbers(pca.singular_values.tolist()) if sized else None,
        "variances": _numbers(pca.variances.tolist()),
        "proportion": _numbers(pca.proportion.tolist()),
        "suggested_components": _suggested(analysis),
        "loadings": by_name(analysis.variables, pca.directions),
        "correlations": by_name(analysis.variables, pca.correlations)
        | by_name(analysis.named("supplementary"), supplementary.correlations(analysis, count)),
        "contributions": by_name(analysis.variables, pca.contributions),
        "notices": [notice.text for notice in analysis.notices],
        "questions": [
            {"text": question.text, "choices": question.choices, "flags": _flags(question)}
            for question in analysis.table.questions
        ],
        **after_fit.document(analysis),
    }


def text(analysis: Analysis, rotated: bool = False) -> str:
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
    for title, columns, rows, values in after_fit.rotated_blocks(analysis) if rotated else ():
        lines += [[], [title, *columns], *map(_line, rows, values)]
    sentences = [*(finding.text for finding in findings(analysis)), *after_fit.sentences(analysis)]
    paragraphs = [
        *map(_asked, analysis.table.questions),
        _wrapped(heading(analysis)),
        "\n".join(map(_wrapped, sentences)),
        _aligned(lines),
    ]
    if analysis.notices:
        paragraphs.append("\n".join(_wrapped(notice.text) for notice in analysis.notices))
    if len(analysis.table.sheets) > 1:
        paragraphs.append(_wrapped(f"Sheets: {listed(analysis.table.sheets, 20)}."))
    return "\n\n".join(paragraph for paragraph in paragraphs if paragraph)


def heading(analysis: Analysis) -> str:
    variables = counted(len(analysis.variables), "variable")
    if not analysis.has_cases:
        held = f"a {analysis.table.matrix} matrix of {variables}"
        return f"PCA of {analysis.table.name}: {held}, {analysis.recipe.scaling}"
    size = f"{counted(len(analysis.rows), 'case')}, {variables}"
    return (
        f"PCA of {analysis.table.name}: {size}, {analysis.recipe.scaling}, divisor {analysis.recipe.divisor}"
    )


def strongest_variables(analysis: Analysis) -> tuple[Indices, str]:
    """The variables that weigh most on the components kept, and words for any that are omitted."""
    weights = np.abs(analysis.pca.leading(analysis.k)).max(axis=1)
    omitted = f" (top {VARIABLES} of {len(weights):,})" if len(weights) > VARIABLES else ""
    return np.sort(np.argsort(-weights, kind="stable")[:VARIABLES]), omitted


def _suggested(analysis: Analysis) -> int | None:
    try:
        return int(suggestion(analysis).components)
    except UserError:  # a matrix without its sample size
        return None


def _flags(question: Question) -> dict[str, str]:
    return {answer: as_typed(change, SETTINGS) for answer, change in question.choices.items()}


def _asked(question: Question) -> str:
    """The flags are never wrapped, so that they can be copied."""
    lines = [_wrapped(f"Question: {question.text}")]
    for place, (answer, flags) in enumerate(_flags(question).items()):
        lines.append(printable(f"  {answer}{'' if place else ' (used below)'}: {flags}"))
    return "\n".join(lines)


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
        return name + gap + "".join(number.rjust(number_width) for number in numbers).rstrip()

    return "\n".join(padded(*line) if line else "" for line in lines)


def _width(name: str) -> int:
    """How many places `name` takes on a terminal."""
    letters = [letter for letter in name if not unicodedata.combining(letter)]
    return sum(2 if unicodedata.east_asian_width(letter) in ("W", "F") else 1 for letter in letters)
