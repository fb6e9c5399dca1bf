"""An analysis in brief, as text. It needs no pandas, so the command line starts quickly."""

import textwrap
import unicodedata
from collections.abc import Callable, Iterator, Mapping
from typing import Any

import numpy as np

from pca_core import Array

from .analysis import Analysis, Indices, adequacy, rotation, supplementary
from .analysis.clustering import cluster_sizes
from .analysis.wording.findings import findings
from .analysis.wording.shares import percent
from .messages import Notice, Question, counted, listed
from .spec.settings import RECIPE
from .terminal import printable

COMPONENTS, VARIABLES, NAME_LENGTH, WIDTH = 5, 20, 28, 88
ROTATED_VARIABLES, HIDDEN_BELOW = 60, 0.3

Spelling = Callable[[Mapping[str, Any]], str]  # a change of settings, as the user would type it


def as_keywords(change: Mapping[str, Any]) -> str:
    return ", ".join(f"{name}={value!r}" for name, value in change.items())


def text(analysis: Analysis, spelled: Spelling = as_keywords) -> str:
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
    sentences = list(adequacy.sentences(analysis))
    if rotation.is_chosen(analysis):
        if reason := rotation.why_not_rotated(analysis):
            sentences.append(f"The components were not rotated. {reason}")
        else:
            lines += _rotated(analysis)
    if sizes := cluster_sizes(analysis):
        counts = listed([f"{size:,}" for size in sizes], 20)
        sentences.append(f"The {len(sizes)} clusters have {counts} cases.")
    paragraphs = [
        *(_asked(question, spelled) for question in analysis.table.questions),
        _wrapped(heading(analysis)),
        "\n".join([*(_found(finding, spelled) for finding in findings(analysis)), *map(_wrapped, sentences)]),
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


def _rotated(analysis: Analysis) -> Iterator[list[str]]:
    """The tables that a journal prints, with the small loadings hidden."""
    found, method = rotation.rotated(analysis), rotation.method_of(analysis).capitalize()
    strongest = np.argsort(-np.abs(found.pattern).max(axis=1), kind="stable")[:ROTATED_VARIABLES]
    order = found.grouped[np.isin(found.grouped, strongest)]
    columns, names = [f"RC{j + 1}" for j in range(analysis.k)], [analysis.variables[place] for place in order]
    some = f"top {len(order)}, " if len(order) < len(analysis.variables) else ""

    def by_variable(title: str, values: Array) -> list[list[str]]:
        shown = np.where(np.abs(values[order]) < HIDDEN_BELOW, np.nan, values[order])
        return [[], [f"{title} ({some}from {HIDDEN_BELOW})", *columns], *map(_line, names, shown)]

    if rotation.is_oblique(analysis):
        yield from by_variable(f"{method} pattern", found.pattern)
        yield from by_variable("Structure", found.structure)
        yield from [[], ["Component correlations", *columns], *map(_line, columns, found.correlations)]
    else:
        yield from by_variable(f"{method} loadings", found.pattern)
    yield from [[], ["Rotated components", *columns], _line("sum of squares", found.sums_of_squares)]


def _found(finding: Notice, spelled: Spelling) -> str:
    """With the settings that a button would change in the page, unless they only change what is shown."""
    action = finding.action
    if action is None or not action.change.keys() <= set(RECIPE):
        return _wrapped(finding.text)
    return f"{_wrapped(finding.text)}\n  {printable(f'{action.label}: {spelled(action.change)}')}"


def _asked(question: Question, spelled: Spelling) -> str:
    """The settings are never wrapped, so that they can be copied."""
    lines = [_wrapped(f"Question: {question.text}")]
    for place, (answer, change) in enumerate(question.choices.items()):
        lines.append(printable(f"  {answer}{'' if place else ' (used below)'}: {spelled(change)}"))
    return "\n".join(lines)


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
