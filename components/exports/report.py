"""One HTML file that holds the findings, figures and tables, and all that it needs to show them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from importlib.resources import files

import orjson

from ..analysis import Analysis, Display
from ..analysis.findings import findings
from ..messages import UserError, counted
from ..progress import report
from ..views import VIEWS, Canvas, Panel, View, markup
from .account import methods, settings
from .figures import excerpt
from .templates import render

CANVAS = Canvas(width=680, height=400)  # two to a page of A4 or Letter
MOST_ROWS, MOST_COLUMNS = 60, 10
# A caption's invitation to use the dashboard means nothing here.
INVITATION = re.compile(r"(?<=\.) (Click|Drag|Lasso) [^.]*\.")


@dataclass(frozen=True)
class Exhibit:
    view: View
    caption: str
    notes: list[str]
    figure: str = ""  # JSON
    table: str = ""  # HTML


def html_report(analysis: Analysis, display: Display) -> bytes:
    exhibits = list(_exhibits(analysis, display))
    return render(
        "report.html",
        name=analysis.table.name,
        size=f"{counted(len(analysis.rows), 'case')}, {counted(len(analysis.variables), 'variable')}",
        scaling=analysis.recipe.scaling,
        findings=[finding.text for finding in findings(analysis)],
        notices=[notice.text for notice in analysis.notices],
        figures=[exhibit for exhibit in exhibits if exhibit.figure],
        tables=[exhibit for exhibit in exhibits if exhibit.table],
        methods=methods(analysis),
        settings=settings(analysis),
        canvas=CANVAS,
        plotly=(files("plotly") / "package_data" / "plotly.min.js").read_text("utf-8"),
    )


def _exhibits(analysis: Analysis, display: Display) -> Iterator[Exhibit]:
    views = [view for view in VIEWS if not view.slow and view.present(analysis, display)]
    for done, view in enumerate(views):
        report("Drawing the report", done / len(views))
        try:
            panel = view.draw(analysis, display, CANVAS)
        except UserError:  # this table has nothing to show there
            continue
        yield _exhibit(view, panel)


def _exhibit(view: View, panel: Panel) -> Exhibit:
    caption, notes = INVITATION.sub("", panel.caption), [note.text for note in panel.notes]
    if panel.figure is not None:
        # No "<" is left in the JSON, so no text in it can end its script element.
        figure = orjson.dumps(panel.figure, option=orjson.OPT_SERIALIZE_NUMPY).replace(b"<", rb"\u003c")
        return Exhibit(view, caption, notes, figure=figure.decode())
    if panel.table is None:
        return Exhibit(view, caption, notes)
    shown, cuts = excerpt(panel.table, MOST_ROWS, MOST_COLUMNS)
    return Exhibit(view, caption, notes + cuts, table=markup.table(shown))
