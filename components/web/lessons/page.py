"""The Lessons pages: the index, and the frame that assets/js/lessons/page.js fills with a step."""

from typing import Any

from dash import ClientsideFunction, Dash, Input, Output, html
from dash.development.base_component import Component

from ...lessons import LESSONS, Lesson
from ...messages import counted
from ..server.config import ServerConfig
from ..server.workspace import Workspace
from ..shell import header, tool
from .routes import routes

ROOT = "lessons"


def layout(config: ServerConfig, slug: str) -> list[Component]:
    if slug in LESSONS:
        tools = [tool("Present", "present", "Present: fill the screen. Esc leaves.")]
        return [header(config.prefix, "Lessons", tools), _frame()]
    return [header(config.prefix, "Lessons", []), _index(config.prefix, slug)]


def register(app: Dash, workspace: Workspace) -> None:
    app.server.register_blueprint(routes(workspace), url_prefix=f"{workspace.config.prefix}scenes")
    # Dash runs a callback for a newly shown page only if it has an output.
    app.clientside_callback(  # type: ignore[no-untyped-call]
        ClientsideFunction("lessons", "start"), Output(ROOT, "lang"), Input(ROOT, "id")
    )


def _index(prefix: str, unknown: str) -> Component:
    children: list[Component] = []
    if unknown:
        children.append(html.P(f"There is no lesson named “{unknown}”. Here are all of them.", role="alert"))
    introduction = html.P(
        "Two lectures, by Stephen Vardeman and Ryan Tibshirani, as pictures that you can move. "
        "Most steps also run on the table that you have open in Explore."
    )
    cards = html.Ol([_card(prefix, number, lesson) for number, lesson in enumerate(LESSONS.values(), 1)])
    children += [html.H2("Principal components, step by step"), introduction, cards]
    return html.Main(children, ROOT, className="lesson-index")


def _card(prefix: str, number: int, lesson: Lesson) -> Component:
    cover: dict[str, Any] = {"data-cover": lesson.slug}
    children = [
        html.Div(**cover),
        html.H3([f"{number}. {lesson.title} ", html.Small(counted(len(lesson.steps), "step"))]),
        html.P(lesson.description),
    ]
    return html.Li(html.A(children, href=f"{prefix}lessons/{lesson.slug}"))


def _frame() -> Component:
    heading = [html.P(id="lesson-name"), html.H2(id="lesson-title")]
    navigation = [
        tool("←", "lessonGo previous", "Previous step (left arrow)"),
        html.Span(id="lesson-steps"),
        tool("→", "lessonGo next", "Next step (right arrow)"),
        tool("Reset", "lessonReset", "Reset this step (R)"),
        tool("Leave", "present", "Leave Present mode (Esc)"),
    ]
    top = [html.Div(heading, **_aria("live", "polite")), html.Nav(navigation, **_aria("label", "Steps"))]
    stage = [
        html.P(id="lesson-refusal", role="alert"),
        html.Div(id="lesson-board"),
        html.Div(id="lesson-widgets"),
        html.P(id="lesson-notes"),
    ]
    side = [
        html.P(id="lesson-text"),
        html.Div([html.Div(id="lesson-formula"), html.Div(id="lesson-readouts")], id="lesson-mathematics"),
        html.P(id="lesson-task"),
        html.Details([html.Summary(id="lesson-question"), html.P(id="lesson-answer")], id="lesson-quiz"),
    ]
    regions = [
        html.Div(top, id="lesson-top"),
        html.Div(id="lesson-chooser"),
        html.Div(stage, id="lesson-stage"),
        html.Section(side, id="lesson-side", tabIndex=0, **_aria("label", "Explanation")),
    ]
    return html.Main(regions, ROOT, className="lesson", **_aria("busy", "true"))


def _aria(attribute: str, value: str) -> dict[str, Any]:
    return {f"aria-{attribute}": value}
