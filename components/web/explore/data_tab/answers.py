"""The order in which a column's worded answers are numbered."""

from typing import Any

import pyarrow.compute as pc
from dash import html
from dash.development.base_component import Component

from ....data import Column, Table
from ....data.arrays import spaced
from ....messages import Action, counted
from ....spec import Paging
from ...shell import attributes
from .. import actions
from ..outcome import Outcome

MOST_ANSWERS = 15


def parts(outcome: Outcome, table: Table, column: Column) -> list[Any]:
    """A button that opens the editor, or the editor. The column whose editor is open is a table's search."""
    if column.place is None or not (words := _words(table, column)):
        return []
    key = f"answers {column.name}"
    if outcome.spec.display.tables.get("answers", Paging()).search != column.name:
        label = "Edit their order" if column.order else "Number them"
        named = attributes("aria", label=f"{label}: {column.name}")
        ends = f", from {column.order[0]} to {column.order[-1]}" if column.order else ""
        change = {"tables.answers": {"search": column.name}}
        if not column.order:
            change |= _ordering(outcome, [column], words)
        return [f"{ends}. ", actions.button(key, Action(label, change), **named)]
    return [
        ". ",
        actions.button(key, Action("Done", {"tables.answers": None})),
        _editor(outcome, table, column, words),
    ]


def _words(table: Table, column: Column) -> list[str]:
    """The answers in their order, and then those that have none. Empty for a column that is no such list."""
    if not column.order and (column.slot is not None or column.role != "group"):
        return []
    if len(pc.unique(table.texts(column.name, spaced(table.n_rows, 1000)))) > 2 * MOST_ANSWERS:
        return []
    if column.order:
        known = {word.casefold() for word in column.order}
        met = pc.unique(table.texts(column.name, spaced(table.n_rows, 10_000))).drop_null().to_pylist()
        return [*column.order, *(word for word in met if word.casefold() not in known)]
    levels = list(table.codes(column.name)[1])
    return levels if 1 < len(levels) <= MOST_ANSWERS else []


def _editor(outcome: Outcome, table: Table, column: Column, words: list[str]) -> Component:
    order = list(column.order)
    alike = [
        other for other in table.columns if order and other.order == column.order and other.place is not None
    ]

    def change(
        key: str, label: str, new: list[str], columns: list[Column] = alike, **props: Any
    ) -> Component:
        action = Action(label, _ordering(outcome, columns or [column], new))
        return actions.button(f"answers {column.name} {key}", action, **props)

    def item(place: int, word: str) -> Component:
        others = [other for other in order if other != word]
        moves = {
            "Lower": ([*others[: place - 1], word, *others[place - 1 :]], place == 0),
            "Higher": ([*others[: place + 1], word, *others[place + 1 :]], place == len(others)),
            "Missing": (others, len(others) < 2),
        }
        buttons = [
            change(
                f"{word} {label}",
                label,
                new,
                disabled=disabled,
                **attributes("aria", label=f"{label}: {word}"),
            )
            for label, (new, disabled) in moves.items()
        ]
        return html.Li([html.Span(f"{place + (len(order) != 2)} = {word}"), *buttons])

    items = [item(place, word) for place, word in enumerate(order)]
    items += [
        html.Li(
            [
                html.Span(f"missing = {word}" if order else word),
                change(f"{word} use", "Number it", [*order, word]),
            ]
        )
        for word in words[len(order) :]
        if order
    ]
    whole = [
        change("reverse", "Reverse this column", order[::-1], [column]),
        change("words", "Keep as words", []),
    ]
    whole = whole if order else [change("number", "Number them", words)]
    others = f"Changes apply to the {counted(len(alike), 'column')} with these answers." if alike[1:] else ""
    return html.Div([html.Ul(items), html.P(others), html.P(whole)], className="answers")


def _ordering(outcome: Outcome, columns: list[Column], order: list[str]) -> dict[str, Any]:
    return {"orders": outcome.chosen.recipe.orders | {column.name: order for column in columns}}
