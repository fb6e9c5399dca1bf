"""A lesson on paper: its figures and questions, with or without answers, and its data as CSV."""

from string import ascii_uppercase
from typing import Any
from unicodedata import normalize

import dash_bootstrap_components as dbc
import numpy as np
from dash import html
from dash.development.base_component import Component

from ...lessons import Lesson, LessonStep
from ...lessons.engine.data import StepData
from ...lessons.engine.document import scene_document, step_document
from ...lessons.engine.widgets import Widgets
from ...messages import listed
from ...views import Canvas
from ..shell import attributes, tool

PLOT = Canvas(width=440, height=170, font_size=11)


def tools() -> list[Component]:
    return [dbc.Switch(id="handout-answers", label="With answers", value=False), tool("Print", "print")]


def layout(prefix: str, lesson: Lesson, root: str) -> Component:
    """assets/js/lessons/handout.js typesets the words and paints the figures."""
    links: list[Any] = []
    for name, data in tables(lesson).items():
        numbers = [str(place) for place, step in enumerate(lesson.steps, 1) if _same(step.example(), data)]
        link = html.A(name, href=f"{prefix}lesson-data/{lesson.slug}/{name}", download=name)
        links += [link, f" ({'steps' if len(numbers) > 1 else 'step'} {listed(numbers)}). "]
    heading = [
        html.H2(lesson.title),
        html.P(lesson.description),
        html.P(["The figures move in PCA Lab’s Lessons. Data: ", *links]),
    ]
    sections = [_section(number, step) for number, step in enumerate(lesson.steps, 1)]
    return html.Main(
        [*heading, *sections],
        root,
        className="handout",
        **attributes("data", slug=lesson.slug),
        **attributes("aria", busy="true"),
    )


def _section(number: int, step: LessonStep) -> Component:
    def words(tag: Any, name: str) -> Component:
        component: Component = tag(className=name, **attributes("data", words=name))
        return component

    options = [
        html.Li(f"{letter}. {option}", className="right" if option == step.options[0] else None)
        for letter, option in zip(ascii_uppercase, step.ballot, strict=False)
    ]
    mathematics = html.Div(
        [words(html.Div, "formula"), html.Div(className="readouts")], className="mathematics"
    )
    return html.Section(
        [
            html.H3([f"{number}. ", words(html.Span, "title")]),
            words(html.P, "text"),
            html.Div([html.Div(className="board"), mathematics], className="illustration"),
            html.P(className="settings"),
            html.P([html.B("On screen: "), words(html.Span, "task")]),
            words(html.P, "question"),
            html.Ul(options),
            html.Div(words(html.P, "answer"), className="room-to-write"),
        ]
    )


def steps(lesson: Lesson) -> list[dict[str, Any]]:
    documents = []
    for step in lesson.steps:
        widgets = Widgets({name: [value] for name, value in step.printed.items()}, PLOT)
        scene = scene_document(step.draw(step.example(), widgets), widgets)
        documents.append({"words": step_document(step), "scene": scene})
    return documents


def tables(lesson: Lesson) -> dict[str, StepData]:
    """Each of the lesson's examples once, under a file name that says which step it first serves."""
    found: dict[str, StepData] = {}
    for number, step in enumerate(lesson.steps, 1):
        if not any(_same(step.example(), data) for data in found.values()):
            found[f"{lesson.slug}-{number}.csv"] = step.example()
    return found


def csv(data: StepData) -> bytes:
    import pandas as pd

    from ...exports.delimited import table_csv

    cases = pd.Index([data.case_name(place) for place in range(data.n)], name="case")
    names = [normalize("NFKC", name) for name in data.names]  # x1 is easier to type than x₁
    return table_csv(pd.DataFrame(data.values, cases, names))


def _same(one: StepData, other: StepData) -> bool:
    return np.array_equal(one.values, other.values)
