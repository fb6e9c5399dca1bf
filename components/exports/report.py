"""One HTML file that holds the findings, figures and tables, and all that it needs to show them."""

import base64
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from importlib.resources import files

import orjson

from ..analysis import Analysis
from ..analysis.rotation import is_exported
from ..analysis.trust import has_sample_size
from ..analysis.wording.findings import findings
from ..messages import UserError, counted
from ..paths import assets_folder
from ..progress import report
from ..spec import SETTINGS, Display, Spec
from ..views import VIEWS, Canvas, Panel, View, markup, view_named
from .account import methods, settings
from .figures import excerpt
from .templates import render

ROTATED_VIEWS = ("rotated", "varimax_table", "component_correlations")
MAIN_VIEWS = (
    *("scree", "parallel", "biplot", "circle", "loadings", "outliers", "heatmap", "scaling", "approximation"),
    *("variance", "stability", "variable_table", *ROTATED_VIEWS),
    *("supplementary", "selection", "new_cases", "scores"),
)
CANVAS = Canvas(width=680, height=400)  # two to a page of A4 or Letter
MOST_ROWS, MOST_COLUMNS = 50, 10  # a page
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
    exhibits, size = list(_exhibits(analysis, display)), counted(len(analysis.variables), "variable")
    if has_sample_size(analysis):
        size = f"{counted(analysis.pca.n_cases, 'case')}, {size}"
    told = [finding.text for finding in findings(analysis)]
    told += [note for exhibit in exhibits if exhibit.view.kind == "text" for note in exhibit.notes if note]
    return render(
        "report.html",
        name=analysis.table.name,
        size=size,
        scaling=analysis.recipe.scaling,
        findings=list(dict.fromkeys(told)),
        notices=[notice.text for notice in analysis.notices],
        figures=[exhibit for exhibit in exhibits if exhibit.figure],
        tables=[exhibit for exhibit in exhibits if exhibit.table],
        methods=methods(analysis),
        settings=settings(analysis),
        canvas=CANVAS,
        fonts={400: _font("Regular"), 700: _font("Bold")},
        plotly=(files("plotly") / "package_data" / "plotly.min.js").read_text("utf-8"),
    )


def _font(style: str) -> str:
    path = assets_folder() / "vendor" / "fonts" / f"LiberationSans-{style}.ttf"
    return base64.b64encode(path.read_bytes()).decode()


def _exhibits(analysis: Analysis, display: Display) -> Iterator[Exhibit]:
    contents = [
        (view, shown) for view, shown in _contents(analysis, display) if view.present(analysis, shown)
    ]
    for done, (view, shown) in enumerate(contents):
        report("Drawing the report", done / len(contents))
        with suppress(UserError):  # this table has nothing to show there
            yield _exhibit(view, view.panel(analysis, shown, CANVAS))


def _contents(analysis: Analysis, display: Display) -> Iterator[tuple[View, Display]]:
    """The main views, and then whatever else is on screen."""
    main = [slug for slug in MAIN_VIEWS if slug not in ROTATED_VIEWS or is_exported(analysis)]
    on_screen = [view for view in VIEWS if display.tab in view.tabs and view.slug not in main]
    for view in *map(view_named, main), *on_screen:
        if view.slug != "variable_table":
            yield view, display
            continue
        # The report has no control to switch among the measures.
        for measure, title in SETTINGS["variable_measure"].choices.items():
            chosen = Spec(display=display).replaced({"variable_measure": measure}).display
            yield replace(view, slug=measure, title=title), chosen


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
