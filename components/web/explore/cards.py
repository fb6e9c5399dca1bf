"""A view's card: its frame in the layout, and what fills it."""

from collections.abc import Sequence
from functools import partial
from typing import Any

import orjson
from dash import dcc, html
from dash.development.base_component import Component

from ...analysis import Analysis
from ...messages import Action, Notice, UserError
from ...spec import Display, Paging
from ...views import Panel, View
from ..server.boundary import attempt
from ..shell import attributes, tool
from . import actions, tables
from .controls import Field
from .ids import Pattern, Slot, Updates, part
from .outcome import Outcome
from .pieces import Piece, encoded

NO_WEBGL = (
    "This 3D view needs WebGL, which this browser lacks or has turned off. The flat views work without."
)
GRAPH_CONFIG: dcc.Graph.Config = {
    "displayModeBar": False,
    "showSendToCloud": False,
    "showTips": False,
    "scrollZoom": False,
    "doubleClick": False,
    "showAxisDragHandles": False,
}


def fields(view: View) -> list[Field]:
    return [Field(view.slug, control) for control in view.controls]


def frame(
    slug: str,
    title: str,
    classes: str,
    tools: Sequence[Component],
    parts: Sequence[Component],
    help: Sequence[Component] = (),
) -> Component:
    heading = html.H2(title, id=part(slug, "title"))
    head = html.Div(
        [heading, *help, html.Span(id=part(slug, "buttons"), className="buttons"), *tools], className="head"
    )
    named = attributes("aria", labelledby=part(slug, "title")) | attributes("data", view=slug)
    return html.Section(
        [head, *parts], id=part(slug, "card"), className=f"card {classes}", hidden=True, **named
    )


def card(view: View) -> Component:
    slug = view.slug
    body = [html.Div(id=part(slug, "content"), className="content")]
    if view.kind == "figure":
        graph = dcc.Graph(id=Pattern(graph=slug), config=GRAPH_CONFIG, responsive=False)
        described = attributes("aria", labelledby=part(slug, "title"), describedby=part(slug, "caption"))
        body.insert(
            0, html.Div(graph, id=part(slug, "plot"), className="plot absent", role="figure", **described)
        )
    parts = [html.Div(body, className="body"), html.P(id=part(slug, "caption"), className="caption")]
    if view.controls:
        parts.insert(0, html.Div([field.component() for field in fields(view)], className="controls"))
    traits = {"wide": view.wide, "tall": view.tall, "slow": view.slow}
    classes = " ".join([f"of-{view.kind}", *(trait for trait, held in traits.items() if held)])
    return frame(slug, view.title, classes, _tools(view), parts, _help(view))


def _help(view: View) -> list[Component]:
    if not view.explanation:
        return []
    words: list[Any] = [view.explanation]
    if view.lesson:
        words += [" ", html.A("See the lesson", href=f"lessons/{view.lesson}")]
    mark = html.Summary("?", **attributes("aria", label=f"What {view.title} shows"))
    return [html.Details([mark, html.P(words)], className="help")]


def _tools(view: View) -> list[Component]:
    if view.kind == "text":
        return []
    slug = view.slug
    sizing = [
        actions.button(f"{slug} expand", Action("Expand", {"expanded": slug}), "tool expand"),
        actions.button(f"{slug} close", Action("Close", {"expanded": None}), "tool close"),
    ]
    if view.kind == "table":
        return [tables.search_box(slug), tool("CSV", "csv", f"Save {view.title} as CSV"), *sizing]
    saving = tool("Save", "figure", f"Save {view.title} as a figure")
    options = [tool("Options", "options")] if view.controls else []
    return [*options, saving, *sizing]


def slots(view: View) -> list[Slot]:
    found: list[Slot] = [(part(view.slug, name), "children") for name in ("content", "caption", "buttons")]
    if view.kind == "figure":
        found += [(Pattern(graph=view.slug), "figure"), (part(view.slug, "plot"), "className")]
    if view.kind == "table":
        found.append((part(view.slug, "search-field"), "hidden"))
    return found


def piece(view: View, outcome: Outcome) -> Piece:
    request, display, slug = outcome.request, outcome.spec.display, view.slug
    own = display.zoom.get(slug), display.tables.get(slug)
    browser = request.canvas(slug), outcome.dragging, request.webgl, request.cancelled
    ignored: tuple[str, ...] = ("tab", "zoom", "tables")
    if not view.follows_k and outcome.spec.recipe.clusters is None:  # clusters follow k, and color any view
        ignored += ("components",)
    key = outcome.key(slug, own, browser, without=ignored)
    return Piece(slug, partial(_fill, view, outcome, key), key)


def _fill(view: View, outcome: Outcome, key: str) -> Updates:
    analysis = outcome.analysis
    assert analysis  # or no view would be shown

    def draw() -> tuple[tuple[Slot, bytes], ...]:
        """As bytes, which the cache can weigh, and which keep no array of every case alive."""
        updates = _updates(view, outcome, _panel(view, outcome, analysis))
        return tuple((slot, encoded(value)) for slot, value in updates.items())

    # People toggle back and forth, and a class looks at the same example.
    drawn = attempt(lambda: analysis.memo(key, draw))
    if isinstance(drawn, UserError):
        needs = html.P(actions.explained(f"{view.slug} needs", drawn), className="needs")
        return _updates(view, outcome, Panel("")) | {(part(view.slug, "content"), "children"): [needs]}
    return {slot: orjson.Fragment(content) for slot, content in drawn}


def _updates(view: View, outcome: Outcome, panel: Panel) -> Updates:
    slug, display = view.slug, outcome.spec.display
    paging = display.tables.get(slug, Paging())
    content = [] if panel.table is None else tables.paged_table(slug, view.title, panel.table, panel, paging)
    layout, buttons = panel.figure["layout"] if panel.figure else {}, list(panel.buttons)
    if layout.get("meta", {}).get("zoomed"):
        buttons.append(Action("Reset zoom", {f"zoom.{slug}": None}))
    caption = [Notice(panel.caption), *panel.notes] if panel.caption else panel.notes
    updates: Updates = {
        (part(slug, "content"), "children"): content,
        (part(slug, "caption"), "children"): actions.notices(f"{slug} caption", caption),
        (part(slug, "buttons"), "children"): [
            _button(f"{slug} {place}", action, display) for place, action in enumerate(buttons)
        ],
    }
    if view.kind == "figure":
        updates[part(slug, "plot"), "className"] = "plot" if panel.figure else "plot absent"
    if panel.figure:
        updates[Pattern(graph=slug), "figure"] = {**panel.figure, "layout": _with_dragging(layout, outcome)}
    if view.kind == "table":
        long = panel.table is not None and len(panel.table) > tables.ROWS_A_PAGE
        updates[part(slug, "search-field"), "hidden"] = not (long or paging.search)
    return updates


def _button(key: str, action: Action, display: Display) -> Component:
    """One that would change nothing is the step that is showing."""
    showing = all(
        name in vars(display) and vars(display)[name] == value for name, value in action.change.items()
    )
    return actions.button(key, action, **attributes("aria", pressed="true" if showing else None))


def _with_dragging(layout: dict[str, Any], outcome: Outcome) -> dict[str, Any]:
    scrolls = outcome.dragging == "scroll"
    if "scene" in layout:
        return {**layout, "scene": {**layout["scene"], "dragmode": False if scrolls else "turntable"}}
    if layout.get("dragmode"):
        return {**layout, "dragmode": False if scrolls else outcome.dragging}
    return layout


def _panel(view: View, outcome: Outcome, analysis: Analysis) -> Panel:
    request = outcome.request
    if request.cancelled:
        raise UserError("Cancelled.", Action("Start again", {}))
    panel = view.panel(analysis, outcome.spec.display, request.canvas(view.slug))
    if panel.figure and "scene" in panel.figure["layout"] and not request.webgl:
        raise UserError(NO_WEBGL)
    return panel
