"""The sidebar holds only what changes every view."""

from collections.abc import Mapping
from html import escape
from typing import Any

from dash import html
from dash.development.base_component import Component

from ...analysis import Analysis
from ...data import Role, Table
from ...data.examples import EXAMPLES
from ...data.store import Store
from ...messages import Action, counted
from ...spec import Spec
from ...views import Control, markup
from ...views.drawing.coloring import color_name, color_options
from ..shell import tool
from . import controls
from .ids import Id, part
from .screen import Screen

MOST_CHECKED = 100
MOST_KEPT = 50
EXAMPLE_TITLES = {slug: example.title for slug, example in EXAMPLES.items()}

DATASET = Control("dataset", "Examples", "menu", EXAMPLE_TITLES)
SHEET = Control("sheet", "Sheet", "menu")
VARIABLES = Control("variables", "Active variables", "checks")
SCALING = Control(
    "scaling", "Scaling", "choice", {"raw": "Raw", "centered": "Centered", "standardized": "Standardized"}
)
COLOR = Control("color", "Color by", "search", color_options, color_name)
COMPONENTS = Control("components", "Components kept", "slider")
MORE = (
    Control("divisor", "Divisor", "choice", {"n": "n", "n-1": "n − 1"}),
    Control(
        "missing",
        "Missing values",
        "menu",
        {
            "auto": "Decide for me",
            "leave_out": "Leave out the cases",
            "mean": "Fill with means",
            "pca": "Fill by iterative PCA",
        },
    ),
    Control("transform", "Transform", "menu", {"none": "None", "log": "log(x)", "log1p": "log(1 + x)"}),
    Control("most_variable", "Keep the most variable", "number"),
)


def layout(store: Store) -> Component:
    def field(control: Control) -> Component:
        return controls.component(Id.SIDEBAR, control)

    invitation = [html.Strong("Drop a table here"), html.Span("or choose a file, or paste cells")]
    limit: dict[str, Any] = {"data-most-bytes": store.limits.file_bytes}
    keeping = f"Your files stay on this server until unused for {store.idle_hours:g} hours. "
    return html.Aside(
        [
            html.Label(invitation, id=Id.DROP, **limit),
            field(DATASET),
            field(SHEET),
            html.Div(id=Id.ABOUT),
            field(SCALING),
            field(COLOR),
            field(COMPONENTS),
            html.Details(
                [html.Summary("Choose variables"), field(VARIABLES), html.P(id=part(Id.SIDEBAR, "many"))]
            ),
            html.Details(
                [
                    html.Summary("More options"),
                    *map(field, MORE),
                    tool("Project a file of new cases…", "new_cases"),
                ]
            ),
            html.P([keeping, tool("Remove my data", "remove")], className="keeping"),
        ],
        id=Id.SIDEBAR,
    )


def fill(
    screen: Screen, spec: Spec, table: Table | None, roles: Mapping[str, Role], analysis: Analysis | None
) -> None:
    screen.show_controls(Id.SIDEBAR, (SCALING, COLOR, *MORE), spec, analysis)
    example = EXAMPLES.get(spec.dataset)
    own = {} if example else {spec.dataset: table.name if table else "Your file"}
    numeric = (
        {column.name: column.name for column in table.columns if column.slot is not None} if table else {}
    )
    props: dict[str, dict[str, Any] | None] = dict.fromkeys(("sheet", "variables", "components"))
    props["dataset"] = controls.menu(own | EXAMPLE_TITLES, spec.dataset)
    if table and len(table.sheets) > 1:
        props["sheet"] = controls.menu({sheet: sheet for sheet in table.sheets}, table.reading.sheet)
    if 0 < len(numeric) <= MOST_CHECKED:
        props["variables"] = controls.menu(numeric, [name for name in numeric if roles[name] == "active"])
    if analysis:
        props["components"] = {
            "max": min(analysis.pca.rank, max(MOST_KEPT, analysis.k + 10)),
            "value": analysis.k,
        }
    screen.props |= {part(Id.SIDEBAR, setting): value for setting, value in props.items()}

    about = ""
    if analysis:
        cases, variables = counted(len(analysis.rows), "case"), counted(len(analysis.variables), "variable")
        about = f"<p><b>{cases}, {variables}</b></p>"
        screen.html[part(part(Id.SIDEBAR, COMPONENTS.setting), "note")] = f": {analysis.k}"
    if example:
        credit = escape(f"{example.source}. Licence: {example.licence}.")
        about += f"<p>{escape(example.context)}</p><p><small>{credit}</small></p>"
    elsewhere = markup.button(Action("Choose them in the Data tab", {"tab": "data", "expanded": None}))
    screen.html |= {Id.ABOUT: about, part(Id.SIDEBAR, "many"): elsewhere * (len(numeric) > MOST_CHECKED)}
