"""What the Lessons pages ask the server for: a step at given settings, and the pictures of the index."""

from dataclasses import dataclass, field, replace
from functools import cache
from typing import Any

import orjson
from flask import Blueprint, Response, abort, request
from pydantic import TypeAdapter, ValidationError

from ...lessons import LESSONS, Step, find
from ...lessons.engine.controls import Controls
from ...lessons.engine.data import Data
from ...lessons.engine.document import scene_document, step_document
from ...lessons.engine.own import own_data, settle
from ...messages import UserError
from ...spec import Spec
from ...views import Canvas
from ...views.drawing.theme import DARK, LIGHT
from ..server.boundary import attempt
from ..server.tickets import tracked
from ..server.workspace import Workspace

ORDER = [(slug, place + 1) for slug, lesson in LESSONS.items() for place in range(len(lesson.steps))]


@dataclass(frozen=True)
class Question:
    slug: str = ""
    step: str = "1"
    settings: dict[str, list[float]] = field(default_factory=dict)
    own: bool = False  # "Use my table"
    few: tuple[str, ...] = ()  # the columns for steps of two or three variables
    many: tuple[str, ...] = ()  # and for the others
    standardize: bool | None = None
    spec: Any = None  # Explore's, which says what "my table" is
    ticket: str = ""
    dark: bool = False
    font_size: int = Canvas.font_size
    plot_size: tuple[int, int] = (Canvas.width, Canvas.height)

    def canvas(self) -> Canvas:
        width, height = self.plot_size
        return Canvas(max(width, 160), max(height, 120), DARK if self.dark else LIGHT, self.font_size)


def routes(workspace: Workspace) -> Blueprint:
    blueprint = Blueprint("lessons", __name__)
    parse = TypeAdapter(Question).validate_json

    @blueprint.post("/step")
    def step() -> Response:
        try:
            question = parse(request.get_data())
        except ValidationError:
            abort(400, "This is not a question about a lesson.")
        answer: dict[str, Any] = {"refusal": "Cancelled. Press Reset to try again."}
        with tracked(workspace.store, question.ticket):
            error = attempt(lambda: _fill(answer, question, workspace))
            answer["refusal"] = error and str(error)
        return Response(orjson.dumps(answer), mimetype="application/json")

    @blueprint.post("/covers")
    def covers() -> Response:
        return Response(_covers(), mimetype="application/json")

    return blueprint


def _fill(answer: dict[str, Any], question: Question, workspace: Workspace) -> None:
    """A refusal keeps whatever came before it, so that the words and the choice of columns still show."""
    lesson, place = find(question.slug, question.step)
    step = lesson.steps[place]
    answer["lesson"] = {"title": lesson.title, "steps": [other.title for other in lesson.steps]}
    answer["order"] = ORDER
    answer["words"] = step_document(step)
    data = _own(answer, question, step, workspace) if question.own else step.example()
    controls = Controls(question.settings, question.canvas())
    answer["scene"] = scene_document(step.figure(data, controls), controls)


def _own(answer: dict[str, Any], question: Question, step: Step, workspace: Workspace) -> Data:
    if step.needs is None:
        answer["notes"] = ["This step is built around its example, so it does not use your table."]
        return step.example()
    try:
        spec = Spec.from_document(question.spec) if question.spec else workspace.settings.start
        analysis = workspace.analysis(spec)
    except UserError as error:
        raise UserError(f"Your table cannot be used yet; see to it in Explore. {error}") from None
    wanted = question.few if step.needs.most <= 3 else question.many
    choice = settle(analysis, step.needs, wanted, question.standardize)
    answer["table"] = {"name": analysis.table.name, "variables": analysis.variables}
    answer["table"] |= vars(choice) | vars(step.needs)
    data, answer["notes"] = own_data(analysis, step.needs, choice)
    return data


@cache
def _covers() -> bytes:
    scenes = {}
    for slug, lesson in LESSONS.items():
        step, controls = lesson.steps[lesson.cover[0]], Controls({})
        scene = step.figure(step.example(), controls)
        cover = replace(scene, panels=[scene.panels[lesson.cover[1]]], readouts=[])
        scenes[slug] = scene_document(cover, controls)
    return orjson.dumps(scenes)
