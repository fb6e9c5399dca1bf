"""A view's card: its frame in the layout, and what fills it."""

from html import escape
from typing import Any

from dash import html
from dash.development.base_component import Component

from ...analysis import Analysis
from ...messages import UserError
from ...spec import Spec
from ...views import Control, Panel, View, markup
from ..server.boundary import attempt, explained
from ..shell import tool
from . import controls
from .ids import part
from .paging import paged_table
from .request import Request
from .screen import Screen

SEARCH = Control("search", "Find", "text")
SEEN_AT_A_GLANCE = 10  # rows; a table of no more needs no search box


def frame(slug: str, title: str, classes: str, tools: list[Component], parts: list[Component]) -> Component:
    heading = html.H2(title, id=part(slug, "title"))
    data: dict[str, Any] = {"data-view": slug, "aria-labelledby": part(slug, "title")}
    header = html.Div(
        [heading, html.Span(id=part(slug, "buttons"), className="buttons"), *tools], className="head"
    )
    return html.Section(
        [header, *parts], id=part(slug, "card"), className=f"card {classes}", hidden=True, **data
    )


def card(view: View) -> Component:
    slug = view.slug
    tools = {
        "figure": [
            tool("Reset zoom", "unzoom"),
            *[tool("Options", "options")] * bool(view.controls),
            tool("SVG", "svg", f"Save {view.title} as SVG"),
            tool("PNG", "png", f"Save {view.title} as PNG"),
        ],
        "table": [controls.component(slug, SEARCH), tool("CSV", "csv", f"Save {view.title} as CSV")],
        "text": [],
    }[view.kind] + [tool("Expand", "expand")] * (view.kind != "text")
    described: dict[str, Any] = {
        "aria-labelledby": part(slug, "title"),
        "aria-describedby": part(slug, "caption"),
    }
    plot = [html.Div(id=part(slug, "plot"), className="plot", role="figure", **described)] * (
        view.kind == "figure"
    )
    parts = [
        *[html.Div([controls.component(slug, control) for control in view.controls], className="controls")]
        * bool(view.controls),
        html.Div([*plot, html.Div(id=part(slug, "content"), className="content")], className="body"),
        html.P(id=part(slug, "caption"), className="caption"),
    ]
    return frame(slug, view.title, f"{view.kind}{' wide' * view.wide}{' tall' * view.tall}", tools, parts)


def fill(screen: Screen, view: View, analysis: Analysis, spec: Spec, request: Request) -> None:
    slug = view.slug
    panel = attempt(lambda: view.draw(analysis, spec.display, request.canvas(slug)))
    content = ""
    if isinstance(panel, UserError):
        content, panel = f'<p class="needs">{explained(panel)}</p>', Panel("")
    elif panel.table is not None:
        content = paged_table(panel.table, request.paging(slug), view.title, panel.rows)
    if view.kind == "figure":
        screen.figures[slug] = panel.figure
    if view.kind == "table":
        long = panel.table is not None and len(panel.table) > SEEN_AT_A_GLANCE
        screen.props[part(slug, SEARCH.setting)] = {} if long or request.paging(slug).search else None
    screen.html |= {
        part(slug, "content"): content,
        part(slug, "caption"): f"{escape(panel.caption)} {markup.notices(panel.notes)}".strip(),
        part(slug, "buttons"): "".join(map(markup.button, panel.buttons)),
    }
