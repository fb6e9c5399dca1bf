"""A table as HTML, for the report and the notebook. Users' text is escaped here."""

from html import escape
from typing import TYPE_CHECKING

from .formatting import cell_texts, words

if TYPE_CHECKING:
    import pandas as pd


def table(frame: "pd.DataFrame") -> str:
    """`frame` with its index."""
    columns = cell_texts(frame)
    classes = ["" if dtype.kind in "fiu" else ' class="words"' for dtype in frame.dtypes]
    head = f'<th scope="col" class="words">{escape(str(frame.index.name or "row"))}</th>' + "".join(
        f'<th scope="col"{css}>{escape(str(name))}</th>'
        for name, css in zip(frame.columns, classes, strict=True)
    )
    body = "".join(
        f'<tr><th scope="row">{escape(words(label))}</th>'
        + "".join(f"<td{css}>{escape(cell)}</td>" for cell, css in zip(cells, classes, strict=True))
        + "</tr>"
        for label, *cells in zip(frame.index, *columns, strict=True)
    )
    return f"<table><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table>"
