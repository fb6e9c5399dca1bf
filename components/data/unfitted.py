"""Why columns take no part in the fit."""

from collections.abc import Iterable, Mapping

from ..messages import Action, Notice, ReadingError, UserError, counted, listed
from .columns import Column, Role
from .kinds import Kind
from .table import Table

# What is said of one such column, and of several.
_CAUSES = {
    Kind.EMPTY: ("is empty", "are empty"),
    Kind.MOSTLY_EMPTY: ("is mostly empty", "are mostly empty"),
    Kind.CONSTANT: ("is constant", "are constant"),
    Kind.BELOW_DETECTION: ("is all below detection", "are all below detection"),
    Kind.DATES: ("holds dates", "hold dates"),
    Kind.YEARS: ("holds years", "hold years"),
    Kind.IDENTIFIER: ("looks like an identifier", "look like identifiers"),
    Kind.AXIS: ("looks like an axis", "look like axes"),
    Kind.CLASS_CODE: ("looks like a class code", "look like class codes"),
    Kind.BOOKKEEPING: ("is a survey tool's bookkeeping", "are a survey tool's bookkeeping"),
    Kind.TOTAL: ("sums up other columns", "sum up other columns"),
    Kind.BESIDE_SERIES: ("stands beside a numbered series", "stand beside a numbered series"),
    Kind.MIXED: (
        "mixes numbers with text or another decimal mark",
        "mix numbers with text or another decimal mark",
    ),
}


def unfitted_notice(columns: Iterable[Column]) -> Notice | None:
    """Of the columns that are not fitted, those that hold numbers, or nearly."""
    clauses, count = _clauses(columns)
    return Notice(f"{clauses}, so {'they are' if count > 1 else 'it is'} not fitted.") if count else None


def too_few_variables(table: Table, roles: Mapping[str, Role]) -> UserError:
    """The refusal for a table with fewer than two active columns, with its cause."""
    active = [name for name, role in roles.items() if role == "active"]
    others = [column for column in table.columns if roles.get(column.name) != "active"]
    has = f"only “{active[0]}”" if active else "none"
    need = f"PCA needs at least two numeric variables, and this table has {has}."
    if any(column.role == "active" for column in others):
        undo = Action("Reset the roles", {"roles": {}})
        return UserError(f"{need} The other numeric columns were given other roles.", undo)
    categories = [f"“{column.name}”" for column in others if column.role == "group" and column.slot is None]
    clauses, count = _clauses(others)
    orders = {column.name: column.order for column in others if column.order and column.slot is None}
    if len(orders) + len(active) >= 2:
        text = f"{need} The answers in {listed([f'“{name}”' for name in orders], 3)} can be made numbers."
        return UserError(text, Action("Number the answers", {"orders": table.reading.orders | orders}))
    if len(categories) >= max(2, count):
        method = (
            "factor analysis of mixed data (FAMD)" if active else "multiple correspondence analysis (MCA)"
        )
        return UserError(
            f"{need} {counted(len(categories), 'column')} hold categories ({listed(categories, 3)}). "
            f"Those need {method}, which PCA Lab does not offer. If they are answers on a scale, give their "
            "order, and they will be numbered."
        )
    if any(column.kind is Kind.MIXED for column in others):
        return ReadingError(f"{need} {clauses}. Check the decimal mark and the marks for missing values.")
    if not active and any(column.kind is Kind.CONSTANT for column in others):
        return UserError(f"Nothing varies from case to case: {clauses}.")
    if count:
        return UserError(f"{need} {clauses}.")
    if len(table.columns) == 1:
        return ReadingError(f"{need} It was read as a single column, so check the delimiter.")
    texts = listed([f"“{column.name}”" for column in others], 3)
    return ReadingError(
        f"{need} There are no measurements in {texts}. If there should be, check the header row."
    )


def _clauses(columns: Iterable[Column]) -> tuple[str, int]:
    groups: dict[Kind, list[str]] = {}
    for column in columns:
        evident_label = column.role == "label" and column.place == 0
        numbers = column.slot is not None or column.kind is Kind.MIXED
        if column.kind in _CAUSES and numbers and not evident_label:
            groups.setdefault(column.kind, []).append(f"“{column.name}”")
    clauses = []
    for kind, names in groups.items():
        singular, plural = _CAUSES[kind]
        clauses.append(f"{listed(names, 4)} {plural if len(names) > 1 else singular}")
    return listed(clauses, len(clauses)), sum(map(len, groups.values()))
