"""The Lessons pages: the index, and the frame that assets/js/lessons/page.js fills with a step."""

import orjson
from dash import ClientsideFunction, Dash, Input, Output, dcc, html
from dash.development.base_component import Component

from ...lessons import LESSONS, Lesson
from ...lessons.room.rooms import Rooms
from ...messages import counted
from ..server.config import ServerConfig
from ..server.workspace import Workspace
from ..shell import attributes, header, tool
from . import handout, instructor, student
from .routes import routes

ROOT = "lessons"
# The page knows every title beforehand, so that it can name a step that the server fails to draw.
OUTLINE = orjson.dumps(
    {
        slug: {"title": lesson.title, "steps": [step.title for step in lesson.steps]}
        for slug, lesson in LESSONS.items()
    }
).decode()


def layout(config: ServerConfig, path: str) -> list[Component]:
    """`path` is what follows "lessons/" in the address."""
    prefix, (slug, _, rest) = config.prefix, path.partition("/")
    if slug == "room" and rest:
        return [header(prefix, "Lessons", []), _frame(student.panel(), room=rest.upper())]
    if slug in LESSONS and rest == "handout":
        return [header(prefix, "Lessons", handout.tools()), handout.layout(prefix, LESSONS[slug], ROOT)]
    if path in LESSONS:
        tools = [
            html.A("Handout", id="lesson-handout", className="tool", href=f"{prefix}lessons/{slug}/handout"),
            instructor.invite_button(),
            tool("Present", "present", "Present: fill the screen. Esc leaves."),
        ]
        return [header(prefix, "Lessons", tools), _frame(instructor.panel()), *instructor.dialog()]
    return [header(prefix, "Lessons", []), _index(prefix, path)]


def register(app: Dash, workspace: Workspace) -> None:
    config, rooms = workspace.config, Rooms(workspace.store.root / "rooms.sqlite")
    app.server.register_blueprint(routes(workspace, rooms), url_prefix=config.prefix.rstrip("/"))
    instructor.register(app, config, rooms)
    student.register(app, rooms)

    def in_browser(function: str, *dependencies: Input | Output, **options: bool) -> None:
        app.clientside_callback(ClientsideFunction("lessons", function), *dependencies, **options)  # type: ignore[no-untyped-call]

    # Dash runs a callback for a newly shown page only if it has an output.
    in_browser("start", Output(ROOT, "lang"), Input(ROOT, "id"))
    in_browser("seated", Input("room-seat", "data"), prevent_initial_call=True)
    in_browser("moved", Input("room-moved", "data"), prevent_initial_call=True)
    in_browser("showAnswers", Input("handout-answers", "value"), prevent_initial_call=True)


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
    children = [
        html.Div(**attributes("data", cover=lesson.slug)),
        html.H3([f"{number}. {lesson.title} ", html.Small(counted(len(lesson.steps), "step"))]),
        html.P(lesson.description),
    ]
    return html.Li(html.A(children, href=f"{prefix}lessons/{lesson.slug}"))


def _frame(room_panel: list[Component], room: str | None = None) -> Component:
    """With the code of a `room`, the frame is a student's, and follows that room."""
    heading = [html.P(id="lesson-name"), html.H2(id="lesson-title")]
    navigation = [
        tool("←", "lessonGo previous", "Previous step (left arrow)"),
        html.Span(id="lesson-steps"),
        tool("→", "lessonGo next", "Next step (right arrow)"),
        tool("Reset", "lessonReset", "Reset this step (R)"),
        tool("Leave", "present", "Leave Present mode (Esc)"),
    ]
    top = [
        html.Div(heading, **attributes("aria", live="polite")),
        html.Nav(navigation, **attributes("aria", label="Steps")),
    ]
    stage = [
        html.P(id="lesson-refusal", role="alert"),
        html.Div(id="lesson-board", className="board"),
        html.Div(id="lesson-widgets"),
        html.P(id="lesson-notes"),
    ]
    mathematics = [
        html.Div(id="lesson-formula", className="formula"),
        html.Div(id="lesson-readouts", className="readouts"),
    ]
    side = [
        html.P(id="lesson-text"),
        html.Div(mathematics, id="lesson-mathematics", className="mathematics"),
        html.P(id="lesson-task"),
        html.Details([html.Summary(id="lesson-question"), html.P(id="lesson-answer")], id="lesson-quiz"),
    ]
    regions = [
        html.Div(top, id="lesson-top"),
        html.Div(id="lesson-chooser"),
        html.Div(stage, id="lesson-stage"),
        html.Section(side, id="lesson-side", tabIndex=0, **attributes("aria", label="Explanation")),
        html.Section(
            [html.P(id="room-question"), *room_panel], id="room", **attributes("aria", label="The room")
        ),
        dcc.Store("room-seat"),
        dcc.Store("room-state"),
    ]
    return html.Main(
        regions,
        ROOT,
        className="lesson",
        **attributes("aria", busy="true"),
        **attributes("data", outline=OUTLINE, follows=room),
    )
