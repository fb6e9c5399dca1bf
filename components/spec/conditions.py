"""The conditions of `where`, as a Recipe holds them: a tuple of values, or the two ends of a range.

Values are held as text, since only the table can say whether 2007 is a number, a year or a name.
"""

import csv
from collections.abc import Iterable, Mapping
from typing import Annotated, Any, Literal, get_args

import numpy as np
from pydantic import BeforeValidator

End = Literal["from", "to"]
Ends = dict[End, str]
ENDS: tuple[End, ...] = get_args(End)


def parse_condition(text: str) -> Any:
    """A flag's `a,b`, or its `FROM..TO`, where either end may be left open."""
    first, dots, last = text.partition("..")
    if dots and not text.startswith('"'):
        return {end: value for end, value in zip(ENDS, (first, last), strict=True) if value}
    return split_at_commas(text)


def split_at_commas(text: str) -> list[str]:
    """An item that has a comma of its own stands in double quotes."""
    return next(csv.reader([text], skipinitialspace=True), [])


def _spelled(value: object) -> str:
    if isinstance(value, bool | np.bool_):
        return str(value).lower()
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return str(value).strip().removesuffix(" 00:00:00")


def _as_text(conditions: Any) -> Any:
    if not isinstance(conditions, Mapping):
        return conditions
    texts: dict[str, Any] = {}
    for column, condition in conditions.items():
        if isinstance(condition, Mapping):
            texts[column] = {
                end: _spelled(value) for end, value in condition.items() if value not in (None, "")
            }
        elif isinstance(condition, Iterable) and not isinstance(condition, str):
            texts[column] = [_spelled(value) for value in condition]
        else:
            texts[column] = None if condition is None else [_spelled(condition)]
    return texts


Condition = tuple[str, ...] | Ends
Conditions = Annotated[dict[str, Condition], BeforeValidator(_as_text)]
