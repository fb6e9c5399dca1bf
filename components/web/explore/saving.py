"""The "Save figure" dialog. Its choices are settings, and its preview is made as the file is."""

import base64
from dataclasses import replace

import dash_bootstrap_components as dbc
from dash import ClientsideFunction, Dash, Input, Output, State, dcc, html, stringify_id
from dash.development.base_component import Component

from ...analysis import Analysis
from ...exports import paper
from ...messages import Action, UserError
from ...spec import SETTINGS, Display
from ...spec.figure import LONGEST_TITLE, MOST_PANELS, PRESETS, FigureFormat
from ...views import VIEWS, Control, View
from ...views.drawing.coloring import coloring
from ..server.boundary import attempt
from ..shell import attributes, tool
from . import actions, panes
from .controls import Field
from .ids import Slot, Updates, control_id, part
from .outcome import Outcome

NAME = "saving"
# No browser shows a TIFF, and not all show a PDF. Each has a twin with the same pixels or the same vectors.
SHOWN_AS: dict[FigureFormat, FigureFormat] = {"pdf": "svg", "svg": "svg", "png": "png", "tiff": "png"}
MEDIA_TYPES = {"svg": "image/svg+xml", "png": "image/png"}


def _has_groups(analysis: Analysis, display: Display) -> bool:
    return analysis.has_cases and bool(coloring(analysis, display).name or display.shape)


FIELDS = {
    control.setting: Field(NAME, control)
    for control in (
        *map(Control, ("width_mm", "height_mm", "type_pt", "point_pt", "figure_format", "grayscale")),
        Control("dpi", applies=lambda analysis, display: SHOWN_AS[display.figure_format] == "png"),
        Control("legend", options={None: "Automatic", **SETTINGS["legend"].choices}, applies=_has_groups),
        Control("labels", applies=lambda analysis, display: analysis.label is not None),
        Control("named_cases", applies=lambda analysis, display: analysis.has_cases),
        Control("named_variables"),
    )
}
DRAWN = ("presets", "titles", "colors", "panels", "preview", "size", "remarks", "caption")
SLOTS: list[Slot] = [
    *((part(NAME, name), "children") for name in DRAWN),
    (part(NAME, "save"), "disabled"),
    *(slot for field in FIELDS.values() for slot in field.slots),
]


def dialog() -> Component:
    """Empty until it is opened, when saving.js puts the stored body into it."""
    title = dbc.ModalHeader(dbc.ModalTitle("Save figure", id=part(NAME, "title")))
    modal = dbc.Modal(
        [title, dbc.ModalBody(id=part(NAME, "body"))],
        id=NAME,
        size="xl",
        fade=False,
        fullscreen="md-down",
        labelledby=part(NAME, "title"),
    )
    return html.Div([modal, dcc.Store(part(NAME, "layout"), data=_body())])


def register_in_browser(app: Dash) -> None:
    # The first has its Output inside the dialog, so it runs only while that is open.
    app.clientside_callback(  # type: ignore[no-untyped-call]
        ClientsideFunction(NAME, "refresh"), Output(part(NAME, "picture"), "className"), Input("spec", "data")
    )
    app.clientside_callback(  # type: ignore[no-untyped-call]
        ClientsideFunction(NAME, "toggled"),
        Output(part(NAME, "body"), "children"),
        Input(NAME, "is_open"),
        State(part(NAME, "layout"), "data"),
        prevent_initial_call=True,
    )


def _body() -> list[Component]:
    def fields(*settings: str) -> list[Component]:
        return [FIELDS[setting].component() for setting in settings]

    def drawn(name: str) -> Component:
        return html.Div(id=part(NAME, name))

    def section(title: str, *parts: Component) -> Component:
        return html.Fieldset([html.Legend(title), *parts], className="section")

    choices = [
        section("Size", drawn("presets"), *fields("width_mm", "height_mm", "type_pt", "point_pt")),
        section("Titles", drawn("titles")),
        section("Colors", drawn("colors"), *fields("grayscale", "legend")),
        section("Names", *fields("labels", "named_cases", "named_variables")),
        section("Panels", drawn("panels")),
    ]
    saving = [
        *fields("figure_format", "dpi"),
        html.Span(id=part(NAME, "size")),
        tool("Save", "saveFigure", id=part(NAME, "save"), disabled=True),
    ]
    result = [
        html.Div(drawn("preview"), id=part(NAME, "picture")),
        html.Div(id=part(NAME, "remarks"), role="status"),
        html.Div(saving, className="file"),
        html.Div([html.H2("Caption"), tool("Copy", "copyCaption", "Copy the caption")], className="file"),
        html.P(id=part(NAME, "caption")),
    ]
    return [html.Div(result, className="result"), html.Div(choices, className="choices"), *panes.stores(NAME)]


def fill(outcome: Outcome) -> Updates:
    analysis, display = outcome.analysis, outcome.spec.display
    drawn: dict[str, object] = {"presets": _presets(display), "size": "", "remarks": [], "caption": ""}
    made = attempt(lambda: _made(outcome))
    if isinstance(made, UserError):
        drawn["preview"] = html.P(actions.explained(NAME, made), className="needs", role="alert")
    else:
        drawn |= made
    for view in VIEWS:
        if analysis and view.slug == outcome.request.view:
            views = [
                view,
                *(
                    other
                    for slug in display.panels.get(view.slug, ())
                    for other in VIEWS
                    if other.slug == slug
                ),
            ]
            drawn |= {
                "titles": _titles(views),
                "colors": _colors(analysis, display),
                "panels": _panels(analysis, display, views),
            }
    updates: Updates = {(part(NAME, name), "children"): children for name, children in drawn.items()}
    for field in FIELDS.values():
        updates |= field.fill(outcome)
    return updates | {(part(NAME, "save"), "disabled"): isinstance(made, UserError)}


def _made(outcome: Outcome) -> dict[str, object]:
    if outcome.analysis is None:
        raise outcome.refusal or UserError("There is no analysis to draw.")
    display = outcome.spec.display
    sheet = paper.compose(outcome.analysis, display, paper.views_named(outcome.request.view))
    kind = SHOWN_AS[display.figure_format]
    content, remarks = sheet.file(kind)
    source = f"data:{MEDIA_TYPES[kind]};base64,{base64.b64encode(content).decode()}"
    pixels = ", {:,} × {:,} pixels".format(*sheet.pixels) if kind == "png" else ""
    return {
        "preview": html.Img(src=source, alt="The figure, as it will be saved"),
        "size": f"{sheet.width_mm:g} × {sheet.height_mm:g} mm{pixels}",
        "remarks": [html.P(remark) for remark in remarks],
        "caption": sheet.caption,
    }


def _presets(display: Display) -> list[Component]:
    buttons = []
    for label, settings in PRESETS.items():
        chosen = all(getattr(display, name) == value for name, value in settings.items())
        pressed = attributes("aria", pressed=str(chosen).lower())
        buttons.append(actions.button(f"{NAME} {label}", Action(label, dict(settings)), "tool", **pressed))
    return buttons


def _titles(views: list[View]) -> list[Component]:
    boxes: list[Component] = []
    for letter, view in zip(paper.LETTERS, dict.fromkeys(views), strict=False):
        for setting, placeholder in (("title", "none"), ("x_title", "as drawn"), ("y_title", "as drawn")):
            box = control_id(NAME, f"{setting}.{view.slug}", "text")
            label = f"{SETTINGS[setting].label} ({letter})" if len(views) > 1 else SETTINGS[setting].label
            parts = [
                html.Label(label, htmlFor=stringify_id(box)),
                dbc.Input(id=box, placeholder=placeholder, maxlength=LONGEST_TITLE, debounce=True, size="sm"),
            ]
            boxes.append(html.Div(parts, className=f"control {setting}"))
    return boxes


def _colors(analysis: Analysis, display: Display) -> list[Component]:
    if display.grayscale:
        return []
    swatches: list[Component] = [
        html.Label([dbc.Input(type="color", name=group, value=color), group])
        for group, color in paper.group_colors(analysis, display).items()
    ]
    if display.group_colors:
        swatches.append(actions.button(f"{NAME} colors", Action("Reset the colors", {"group_colors": {}})))
    return swatches


def _panels(analysis: Analysis, display: Display, views: list[View]) -> list[Component]:
    first, *others = views

    def showing(label: str, more: list[View]) -> Action:
        return Action(label, {"panels": display.panels | {first.slug: [view.slug for view in more]}})

    lines: list[Component] = []
    for letter, view in zip(paper.LETTERS, views if others else (), strict=False):
        remove = showing("Remove", [other for other in others if other is not view])
        named = attributes("aria", label=f"Remove {view.title}")
        button = [] if view is first else [actions.button(f"{NAME} panel {letter}", remove, **named)]
        lines.append(html.P([html.B(letter), f" {view.title} ", *button]))
    if len(views) < MOST_PANELS:
        adding = [
            showing(view.title, [*others, view])
            for view in VIEWS
            if view.kind == "figure" and view not in views
            if view.present(analysis, replace(display, expanded=view.slug))
        ]
        lines.append(actions.menu(f"{NAME} panel", "Add a panel", "Add a panel…", adding))
    return lines
