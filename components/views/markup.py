"""Tables and notices as HTML, for the page and the report. Users' text is escaped here."""

import json
from collections.abc import Callable, Sequence
from html import escape
from typing import TYPE_CHECKING

from ..messages import Action, Notice
from .formatting import cell_texts, number, words

if TYPE_CHECKING:
    import pandas as pd

__all__ = ["button", "notices", "number", "table"]

LONG = 45  # letters in a name that is wrapped rather than cut


def button(action: Action) -> str:
    change = escape(json.dumps(action.change))
    return f'<button type="button" class="link" data-change="{change}">{escape(action.label)}</button>'


def notices(items: Sequence[Notice]) -> str:
    return " ".join(
        f'<span class="notice">{escape(item.text)}{f" {button(item.action)}" if item.action else ""}</span>'
        for item in items
    )


def table(
    frame: "pd.DataFrame",
    heading: Callable[[int, str], str] = lambda place, name: escape(name),
    row_heading: Callable[[int, str], str] = lambda place, name: escape(name),
) -> str:
    """`frame` with its index. The two functions give a heading's markup from its place and text."""
    columns = [[escape(text) for text in column] for column in cell_texts(frame)]
    kinds = ["" if dtype.kind in "fiu" else ' class="words"' for dtype in frame.dtypes]
    head = "".join(
        f'<th scope="col"{kind}>{heading(place, str(name))}</th>'
        for place, (name, kind) in enumerate(zip(frame.columns, kinds, strict=True))
    )
    body = "".join(
        f'<tr><th scope="row"{" class=long" if len(label) > LONG else ""}>{row_heading(place, label)}</th>'
        + "".join(f"<td{kind}>{cells[place]}</td>" for cells, kind in zip(columns, kinds, strict=True))
        + "</tr>"
        for place, label in enumerate(map(words, frame.index))
    )
    corner = f'<th scope="col" class="words">{escape(str(frame.index.name or "row"))}</th>'
    return f"<table><thead><tr>{corner}{head}</tr></thead><tbody>{body}</tbody></table>"
