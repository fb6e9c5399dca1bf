"""Tables stay on the server, which searches, sorts and pages them."""

from typing import Any

import dash_bootstrap_components as dbc
import numpy as np
import pandas as pd
from dash import html
from dash.development.base_component import Component

from ...analysis import Indices
from ...messages import Action, counted
from ...spec import Paging
from ...views import Panel
from ...views.drawing.theme import LIGHT, translucent
from ...views.formatting import cell_texts
from ..light import Light
from ..shell import attributes
from .actions import button
from .ids import control_id, part

ROWS_A_PAGE, MOST_COLUMNS = 25, 20
DIVERGING = LIGHT.diverging[0][1], LIGHT.diverging[-1][1]
Tint = dict[str, str] | None


def search_box(slug: str) -> Component:
    box = dbc.Input(
        id=control_id(slug, f"tables.{slug}.search", "text"), type="search", size="sm", debounce=200
    )
    return html.Label(["Find", box], id=part(slug, "search-field"), className="control")


def page_of(paging: Paging, count: int, size: int = ROWS_A_PAGE) -> slice:
    start = size * max(0, min(paging.page, (count - 1) // size))
    return slice(start, min(start + size, count))


def pager(
    slug: str, paging: Paging, count: int, noun: str = "row", size: int = ROWS_A_PAGE
) -> list[Component]:
    if not count:
        return [html.P(f"No {noun} matches.", className="pager")]
    if count <= size:
        return []
    shown = page_of(paging, count, size)

    def turn(label: str, step: int, disabled: bool) -> Component:
        change = {f"tables.{slug}.page": shown.start // size + step}
        return button(f"{slug} {label}", Action(label, change), disabled=disabled)

    turns = [turn("Previous", -1, shown.start == 0), turn("Next", 1, shown.stop == count)]
    return [
        html.P(
            [f"{shown.start + 1:,} to {shown.stop:,} of {counted(count, noun)}", *turns], className="pager"
        )
    ]


def grid(
    title: str,
    headings: list[Any],
    lines: list[list[Any]],
    words: list[bool],
    tints: list[list[Tint]] | None = None,
) -> Component:
    """The first cell of a line heads it. Columns of `words` are set flush left, and numbers flush right."""
    styles = ["words" if wordy else None for wordy in words]
    head = Light(
        html.Tr,
        [
            Light(html.Th, text, scope="col", className=style)
            for text, style in zip(headings, styles, strict=True)
        ],
    )
    body = []
    for line, (name, *texts) in enumerate(lines):
        cells = [
            Light(html.Td, text, className=styles[place + 1], style=tints[line][place] if tints else None)
            for place, text in enumerate(texts)
        ]
        body.append(Light(html.Tr, [Light(html.Th, name, scope="row"), *cells]))
    table = html.Table([html.Thead(head), html.Tbody(body)])
    return html.Div(table, className="scroll", tabIndex=0, role="group", **attributes("aria", label=title))


def paged_table(slug: str, title: str, frame: pd.DataFrame, panel: Panel, paging: Paging) -> list[Component]:
    """One page of the panel's table. In a table of cases, each line's heading inspects that case."""
    rows = panel.rows
    order = _order(frame, paging)
    places = order[page_of(paging, len(order))]
    shown = frame.iloc[places, :MOST_COLUMNS]
    names: list[Any] = ["" if pd.isna(name) else str(name) for name in shown.index]
    if rows is not None:
        names = [
            button(f"{slug} case {line}", Action(name or "(no name)", {panel.row_setting: int(row)}))
            for line, (name, row) in enumerate(zip(names, rows[places], strict=True))
        ]
    headings = [_sorter(slug, place, str(name), paging) for place, name in enumerate(shown.columns)]
    lines = [list(line) for line in zip(names, *cell_texts(shown), strict=True)]
    words = [True, *(dtype.kind not in "fiu" for dtype in shown.dtypes)]
    tints = None
    if panel.shading is not None:
        tints = [list(map(_tint, line)) for line in panel.shading.iloc[places, :MOST_COLUMNS].to_numpy(float)]
    parts = [grid(title, [str(frame.index.name or "row"), *headings], lines, words, tints)]
    if frame.shape[1] > MOST_COLUMNS:
        cut = f"The first {MOST_COLUMNS} of {frame.shape[1]:,} columns. The download has all."
        parts.append(html.P(cut, className="pager"))
    return [*parts, *pager(slug, paging, len(order))]


def _tint(strength: float) -> Tint:
    """The colors of the heatmaps, pale enough for the number to be read."""
    if not abs(strength) > 0:
        return None
    color = DIVERGING[0] if strength < 0 else DIVERGING[1]
    return {"background": translucent(color, 0.45 * min(abs(strength), 1))}


def _order(frame: pd.DataFrame, paging: Paging) -> Indices:
    order = np.arange(len(frame))
    if paging.search:
        names = frame.index.astype("str")
        order = order[names.str.contains(paging.search, case=False, regex=False, na=False)]
    if paging.sort is not None and 0 <= paging.sort < frame.shape[1]:
        column = frame.iloc[order, paging.sort].reset_index(drop=True)
        order = order[column.sort_values(ascending=not paging.descending).index]
    return order


def _sorter(slug: str, place: int, name: str, paging: Paging) -> Component:
    descending = True
    if place == paging.sort:
        name, descending = f"{name} {'↓' if paging.descending else '↑'}", not paging.descending
    change = {f"tables.{slug}": {"search": paging.search, "sort": place, "descending": descending}}
    return button(f"{slug} sort {place}", Action(name, change), "sort")
