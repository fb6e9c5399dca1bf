"""What the page says around the plots: a refusal, questions, marked cases, and what was done."""

from collections.abc import Sequence

import dash_bootstrap_components as dbc
from dash import html
from dash.development.base_component import Component

from ...analysis import Analysis
from ...analysis.wording.selection import describe_selection
from ...messages import Action, Notice, Question
from ...spec import Display
from ..shell import tool
from . import actions
from .ids import Updates
from .outcome import Outcome

SLOTS = [(name, "children") for name in ("refusal", "questions", "marked", "notices")]


def fill(outcome: Outcome) -> Updates:
    table, analysis, refusal = outcome.table, outcome.analysis, outcome.refusal
    done = list(table.notices) if table else []
    if analysis:
        done = [*analysis.notices, *_projected(analysis)]
    return {
        ("refusal", "children"): actions.explained("refusal", refusal) if refusal else [],
        ("questions", "children"): _questions(table.questions) if table else [],
        ("marked", "children"): _marked(analysis, outcome.spec.display) if analysis else [],
        ("notices", "children"): _list(done),
    }


def _questions(questions: Sequence[Question]) -> list[Component]:
    """One at a time, since an answer can change the next."""
    if not questions:
        return []
    question = questions[0]
    answers = [
        actions.button(f"answer {place}", Action(label, change), "tool" if place else "tool in-use")
        for place, (label, change) in enumerate(question.choices.items())
    ]
    hint = "The plots show the first answer."
    if len(questions) > 1:
        hint += f" This is the first of {len(questions)} questions."
    return [html.P(question.text), html.Div([*answers, html.Small(hint)])]


def _list(notices: Sequence[Notice]) -> list[Component]:
    if not notices:
        return []
    return [
        html.H2("What was done to the data"),
        html.Ul([html.Li(line) for line in actions.notices("done", notices)]),
    ]


def _marked(analysis: Analysis, display: Display) -> list[Component]:
    lines: list[Component] = []
    if not analysis.has_cases:
        return lines
    if len(analysis.positions(display.selected)):
        choices = [Action("Leave out and refit", {"leave_out": None}), Action("Clear", {"selected": []})]
        name = dbc.Input(placeholder="Name", size="sm")
        naming = html.Label([html.Span("The group's name", className="visually-hidden"), name])
        saving = [naming, tool("Save as a group", "saveGroup", className="link")]
        text = describe_selection(analysis, display.selected)
        lines.append(html.P([text, *actions.buttons("selected", choices), *saving]))
    if display.case is not None and len(circled := analysis.positions([display.case])):
        choices = [Action("Uncircle", {"case": None})]
        if display.tab != "cases":
            choices.insert(0, Action("Inspect it", {"tab": "cases", "expanded": None}))
        lines.append(
            html.P([f"{analysis.names(circled)[0]} is circled.", *actions.buttons("circled", choices)])
        )
    return lines


def _projected(analysis: Analysis) -> list[Notice]:
    if not analysis.new_cases:
        return []
    text = f"{analysis.new_cases.name} is projected onto the fit, in the Cases tab."
    return [Notice(text, Action("Remove it", {"new_cases": None}))]
