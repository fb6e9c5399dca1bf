"""The list of columns: each one's role and its reason, its values in brief, and the order of its answers."""

from collections.abc import Mapping
from typing import Any, get_args

import numpy as np
from dash import html
from dash.development.base_component import Component

from ....data import Column, Role, Table
from ....data.arrays import spaced
from ....messages import Action, counted
from ....prepare.roles import NUMERIC_ROLES
from ....spec import Paging
from ....views.formatting import number
from ...shell import attributes
from .. import actions, tables
from ..ids import Updates
from ..outcome import Outcome
from . import answers

MEANINGS = (
    "Active columns are fitted. Supplementary ones are related to the fit afterwards, groups color "
    "the cases, and the label names them. Spread is the standard deviation."
)
COLUMNS_A_PAGE = 12
MOST_BINS, MOST_BINNED = 16, 100_000


def fill(outcome: Outcome, table: Table) -> Updates:
    paging = outcome.spec.display.tables.get("columns", Paging())
    matches = matching_columns(table, outcome.roles, paging.search)
    lines = [
        _line(outcome, table, column)
        for column in matches[tables.page_of(paging, len(matches), size=COLUMNS_A_PAGE)]
    ]
    headings = ["column", "role", "why", "values", "missing", "mean", "spread"]
    label = f"Make the {counted(len(matches), 'listed column')}…"
    roles = [
        Action(role, {"role": {"role": role, "search": paging.search}})
        for role in get_args(Role)
        if role != "label"
    ]
    return {
        ("columns-buttons", "children"): [actions.menu("roles", label, label, roles)] if matches else [],
        ("columns-content", "children"): [
            tables.grid("Columns", headings, lines, [True, True, True, True, False, False, False]),
            *tables.pager("columns", paging, len(matches), "column", size=COLUMNS_A_PAGE),
            html.P(MEANINGS, className="caption"),
        ],
    }


def matching_columns(table: Table, roles: Mapping[str, Role], search: str) -> list[Column]:
    """Those whose name or description contains `search`, or whose role it is."""
    text = search.casefold()
    return [
        column
        for column in table.columns
        if text in f"{column.name}\n{column.description}".casefold() or text == roles[column.name]
    ]


def role_choices(column: Column) -> list[Action]:
    return [
        Action(role, {"role": {"role": role, "column": column.name}})
        for role in get_args(Role)
        if column.slot is not None or role not in NUMERIC_ROLES
    ]


def _line(outcome: Outcome, table: Table, column: Column) -> list[Any]:
    role, why = outcome.roles[column.name], answers.parts(outcome, table, column)
    return [
        [column.name, html.Small(column.description)] if column.description else column.name,
        actions.menu(f"role {column.name}", f"Role of {column.name}", role, role_choices(column)),
        [column.reason if role == column.role else "your choice", *why],
        _histogram(table, column) if column.slot is not None and column.count else "",
        f"{table.n_rows - column.count:,}",
        *(
            "" if value is None else number(value, column.spread or None)
            for value in (column.mean, column.spread)
        ),
    ]


def _histogram(table: Table, column: Column) -> Component:
    """One element, cut to the outline of the bars. Few whole numbers get a bar each."""
    values = table.numbers[:, column.slot]
    low, high = np.nanmin(values), np.nanmax(values)
    sample = values[spaced(len(values), MOST_BINNED)]
    sample = np.r_[sample[~np.isnan(sample)], [low, high] if len(values) > MOST_BINNED else []]
    span = high / 2 - low / 2  # halved, so that it cannot overflow
    bins = min(MOST_BINS, int(np.sqrt(len(sample))) + 2)
    if span < MOST_BINS / 2 and (sample == np.rint(sample)).all():
        bins = int(2 * span) + 1
    places = np.minimum((sample / 2 - low / 2) / (span or 1) * bins, bins - 1).astype(np.intp)
    counts = np.bincount(places, minlength=bins)
    tops = np.where(counts, np.minimum(100 - 100 * counts / counts.max(), 92), 100)  # a lone case still shows
    edges = np.arange(bins + 1) * 100 / bins
    outline = ",".join(
        f"{left:.1f}% 100%,{left:.1f}% {top:.0f}%,{right - 1.2:.1f}% {top:.0f}%,{right - 1.2:.1f}% 100%"
        for left, right, top in zip(edges, edges[1:], tops, strict=False)
    )
    words = f"Histogram of {column.name}, from {low:.6g} to {high:.6g}"
    style = {"clipPath": f"polygon({outline})"}
    return html.Span(
        className="histogram", style=style, title=words, role="img", **attributes("aria", label=words)
    )
