"""The Lessons pages: the index, and the frame that assets/js/lessons/page.js fills with a step."""

from typing import Any

from dash import ClientsideFunction, Dash, Input, Output, html
from dash.development.base_component import Component

from ...lessons import LESSONS, Lesson
from ...messages import counted
from ..server.config import ServerConfig
from ..server.workspace import Workspace
from ..shell import header, tool
from .answers import routes

ROOT = "lessons"


def layout(settings: ServerConfig, slug: str) -> list[Component]:
    if slug in LESSONS:
        tools = [tool("Present", "present", "Present: fill the screen. Esc leaves.")]
        return [header(settings.prefix, "Lessons", tools), _frame()]
    return [header(settings.prefix, "Lessons", []), _index(settings.prefix, slug)]


def register(app: Dash, workspace: Workspace) -> None:
    app.server.register_blueprint(routes(workspace), url_prefix=f"{workspace.settings.prefix}scenes")
    # Dash runs a callback for a newly shown page only if it has an output.
    app.clientside_callback(  # type: ignore[no-untyped-call]
        ClientsideFunction("lessons", "start"), Output(ROOT, "lang"), Input(ROOT, "id")
    )


def _index(prefix: str, unknown: str) -> Component:
    missing = html.P(f"There is no lesson named “{unknown}”. Here are all of them.", role="alert")
    introduction = html.P(
        "Two lectures, by Stephen Vardeman and Ryan Tibshirani, as pictures that you can move. "
        "Most steps also run on the table that you have open in Explore."
    )
    cards = html.Ol([_card(prefix, number, lesson) for number, lesson in enumerate(LESSONS.values(), 1)])
    heading = html.H2("Principal components, step by step")
    return html.Main(
        [*[missing] * bool(unknown), heading, introduction, cards], ROOT, className="lesson-index"
    )


def _card(prefix: str, number: int, lesson: Lesson) -> Component:
    cover: dict[str, Any] = {"data-cover": lesson.slug}
    parts = [
        html.Div(**cover),
        html.H3([f"{number}. {lesson.title} ", html.Small(counted(len(lesson.steps), "step"))]),
        html.P(lesson.summary),
    ]
    return html.Li(html.A(parts, href=f"{prefix}lessons/{lesson.slug}"))


def _frame() -> Component:
    def part(name: str, kind: Any = html.Div, *children: Component, **more: Any) -> Component:
        made: Component = kind(list(children) or None, id=f"lesson-{name}", **more)
        return made

    steps = [
        tool("←", "lessonGo previous", "Previous step (left arrow)"),
        part("steps", html.Span),
        tool("→", "lessonGo next", "Next step (right arrow)"),
        tool("Reset", "lessonReset", "Reset this step (R)"),
        tool("Leave", "present", "Leave Present mode (Esc)"),
    ]
    top = [
        html.Div([part("name", html.P), part("title", html.H2)], **_aria("live", "polite")),
        html.Nav(steps, **_aria("label", "Steps")),
    ]
    stage = [part("refusal", html.P, role="alert"), part("board"), part("controls"), part("notes", html.P)]
    side = [
        part("text", html.P),
        part("mathematics", html.Div, part("formula"), part("readouts")),
        part("task", html.P),
        part("quiz", html.Details, part("question", html.Summary), part("answer", html.P)),
    ]
    parts = [
        part("top", html.Div, *top),
        part("table"),
        part("stage", html.Div, *stage),
        part("side", html.Section, *side, tabIndex=0, **_aria("label", "Explanation")),
    ]
    return html.Main(parts, ROOT, className="lesson", **_aria("busy", "true"))


def _aria(attribute: str, value: str) -> dict[str, Any]:
    return {f"aria-{attribute}": value}
