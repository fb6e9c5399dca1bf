"""A vote's options, with the room's votes once they are shown."""

from string import ascii_uppercase

import dash_bootstrap_components as dbc
from dash import html
from dash.development.base_component import Component

from ...lessons.room.questions import Question
from ..shell import attributes


def lettered(question: Question) -> list[str]:
    return [f"{letter}. {option}" for letter, option in zip(ascii_uppercase, question.ballot, strict=False)]


def tally(question: Question) -> list[Component]:
    votes, right = question.votes(), question.right_option()
    entries: list[Component] = []
    for place, option in enumerate(lettered(question)):
        parts: list[Component] = [html.P([html.B("Right: "), option] if place == right else option)]
        if votes is not None:
            share = votes[place] / max(sum(votes), 1)
            bar = dbc.Progress(value=100 * share)
            parts += [
                html.Div(bar, **attributes("aria", hidden="true")),
                html.Span(f"{votes[place]} ({share:.0%})"),
            ]
        entries.append(html.Li(parts, className="right" if place == right else None))
    return entries
