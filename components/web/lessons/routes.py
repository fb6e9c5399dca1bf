"""What the Lessons pages ask the server for: a step's recorded scene, and the pictures of the index."""

from dataclasses import dataclass, field, replace
from functools import cache
from typing import Any

import orjson
from flask import Blueprint, Response, abort, request
from pydantic import TypeAdapter, ValidationError

from ...lessons import LESSONS, LessonStep, find
from ...lessons.engine.data import StepData
from ...lessons.engine.document import scene_document, step_document
from ...lessons.engine.own import choose_columns, own_data
from ...lessons.engine.widgets import Widgets
from ...messages import UserError
from ...spec import Spec
from ...views import Canvas
from ...views.drawing.theme import DARK, LIGHT
from ..server.boundary import attempt
from ..server.tickets import tracked
from ..server.workspace import Workspace

ORDER = [(slug, place + 1) for slug, lesson in LESSONS.items() for place in range(len(lesson.steps))]


@dataclass(frozen=True)
class StepRequest:
    slug: str = ""
    step: str = "1"
    positions: dict[str, list[float]] = field(default_factory=dict)  # of the widgets that were moved
    ticket: str = ""

    own: bool = False  # "Use my table"
    spec: Any = None  # Explore's, which says what that table is
    few: tuple[str, ...] = ()  # the columns for steps that have an axis for each variable
    many: tuple[str, ...] = ()  # and for the others
    standardize: bool | None = None

    # For a step that shows one of Explore's figures.
    dark: bool = False
    font_size: int = Canvas.font_size
    plot_size: tuple[int, int] = (Canvas.width, Canvas.height)

    def canvas(self) -> Canvas:
        width, height = self.plot_size
        theme = DARK if self.dark else LIGHT
        return Canvas(width=max(width, 160), height=max(height, 120), theme=theme, font_size=self.font_size)


def routes(workspace: Workspace) -> Blueprint:
    blueprint = Blueprint("lessons", __name__)
    parse = TypeAdapter(StepRequest).validate_json

    @blueprint.post("/step")
    def step() -> Response:
        try:
            asked = parse(request.get_data())
        except ValidationError:
            abort(400, "This is not a request for a step of a lesson.")
        reply: dict[str, Any] = {"refusal": "Cancelled. Press Reset to try again."}
        with tracked(workspace.store, asked.ticket):
            error = attempt(lambda: _fill(reply, asked, workspace))
            reply["refusal"] = str(error) if error else None
        return Response(orjson.dumps(reply), mimetype="application/json")

    @blueprint.post("/covers")
    def covers() -> Response:
        return Response(_covers(), mimetype="application/json")

    return blueprint


def _fill(reply: dict[str, Any], asked: StepRequest, workspace: Workspace) -> None:
    """A refusal keeps whatever came before it, so that the words and the choice of columns still show."""
    lesson, place = find(asked.slug, asked.step)
    step = lesson.steps[place]
    reply["lesson"] = {"title": lesson.title, "steps": [other.title for other in lesson.steps]}
    reply["order"] = ORDER
    reply["words"] = step_document(step)
    data = _own_data(reply, asked, step, workspace) if asked.own else step.example()
    widgets = Widgets(asked.positions, asked.canvas())
    reply["scene"] = scene_document(step.draw(data, widgets), widgets)


def _own_data(reply: dict[str, Any], asked: StepRequest, step: LessonStep, workspace: Workspace) -> StepData:
    needs = step.needs
    if needs is None:
        reply["notes"] = ["This step is built around its example, so it does not use your table."]
        return step.example()
    try:
        spec = Spec.from_document(asked.spec) if asked.spec else workspace.config.start
        analysis = workspace.analysis(spec)
    except UserError as error:
        raise UserError(f"Your table cannot be used yet; see to it in Explore. {error}") from None
    choice = choose_columns(analysis, needs, asked.few if needs.spatial else asked.many, asked.standardize)
    reply["chooser"] = {
        "name": analysis.table.name,
        "variables": analysis.variables,
        "columns": choice.columns,
        "standardize": choice.standardize,
        "spatial": needs.spatial,
        "scales_itself": needs.scales_itself,
    }
    data, reply["notes"] = own_data(analysis, needs, choice)
    return data


@cache
def _covers() -> bytes:
    scenes = {}
    for slug, lesson in LESSONS.items():
        step_place, diagram_place = lesson.cover
        step, widgets = lesson.steps[step_place], Widgets({})
        scene = step.draw(step.example(), widgets)
        cover = replace(scene, diagrams=[scene.diagrams[diagram_place]], readouts=[])
        scenes[slug] = scene_document(cover, widgets)
    return orjson.dumps(scenes)
