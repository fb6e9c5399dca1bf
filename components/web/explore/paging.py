"""Tables stay on the server, which searches, sorts and pages them."""

import json
from html import escape

import numpy as np
import pandas as pd

from ...analysis import Indices
from ...messages import Action, counted
from ...views import markup
from .request import Paging

PAGE = 50


def page_of(paging: Paging, count: int) -> slice:
    start = PAGE * max(0, min(paging.page, (count - 1) // PAGE))
    return slice(start, min(start + PAGE, count))


def pager(paging: Paging, count: int, noun: str = "row") -> str:
    if count <= PAGE:
        return "" if count else f'<p class="pager">No {noun} matches.</p>'
    shown = page_of(paging, count)
    page = shown.start // PAGE
    earlier = _button("Previous", {"page": page - 1}, "link", page == 0)
    later = _button("Next", {"page": page + 1}, "link", shown.stop == count)
    place = f"{shown.start + 1:,} to {shown.stop:,} of {counted(count, noun)}"
    return f'<p class="pager">{place} {earlier} {later}</p>'


def scrolling(table: str, label: str) -> str:
    return f'<div class="scroll" tabindex="0" role="group" aria-label="{escape(label)}">{table}</div>'


def paged_table(frame: pd.DataFrame, paging: Paging, title: str, rows: Indices | None = None) -> str:
    """One page of `frame`. With `rows`, each line's heading is a button that inspects that case."""
    order = np.arange(len(frame))
    if paging.search:
        order = order[
            frame.index.astype("str").str.contains(paging.search, case=False, regex=False, na=False)
        ]
    if paging.sort is not None and 0 <= paging.sort < frame.shape[1]:
        column = frame.iloc[order, paging.sort].reset_index(drop=True)
        order = order[column.sort_values(ascending=not paging.descending).index]
    lines = order[page_of(paging, len(order))]

    def heading(place: int, name: str) -> str:
        current = place == paging.sort
        arrow = (" ▾" if paging.descending else " ▴") * current
        return _button(
            name + arrow,
            {"sort": place, "descending": not (current and paging.descending), "page": 0},
            "sort",
        )

    def row_heading(place: int, name: str) -> str:
        if rows is None:
            return escape(name)
        return markup.button(Action(name or "(no name)", {"case": int(rows[lines[place]])}))

    table = scrolling(markup.table(frame.iloc[lines, :PAGE], heading, row_heading), title)
    cut = f'<p class="pager">The first {PAGE} of {frame.shape[1]:,} columns. The download has all.</p>'
    return table + pager(paging, len(order)) + cut * (frame.shape[1] > PAGE)


def _button(label: str, paging: dict[str, int], style: str, disabled: bool = False) -> str:
    attributes = f'class="{style}" data-paging="{escape(json.dumps(paging))}"{" disabled" * disabled}'
    return f'<button type="button" {attributes}>{escape(label)}</button>'
