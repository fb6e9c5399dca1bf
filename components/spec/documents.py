"""Checking a Spec's JSON form: its version, its names, and the raw values that controls and flags give."""

import re
from collections.abc import Callable, Collection, Iterable
from difflib import get_close_matches
from typing import Any, TypeAlias

from pydantic import ValidationError

from ..messages import UserError
from ..setting import Setting
from .settings import SETTINGS

Document: TypeAlias = dict[str, Any]
VERSION = 2
# What version 1 always did, and is now guessed.
READING_1: Document = {
    "transpose": False,
    "form": "cases",
    "codes_mean": "values",
    "dashes_mean": "missing",
    "nd_means": "missing",
    "keep_words": True,
    "keep_inner_summaries": True,
}


def _from_version_1(document: Document) -> Document:
    """Version 1 gave cases as bare rows. Those still mean rows, and are pinned on meeting a table."""
    recipe = document.get("recipe", {})
    return document | {"version": 2, "recipe": READING_1 | recipe if isinstance(recipe, dict) else recipe}


MIGRATIONS: dict[int, Callable[[Document], Document]] = {1: _from_version_1}


def migrated(document: object) -> Document:
    if not isinstance(document, dict) or not isinstance(document.get("version"), int):
        raise UserError("These are not PCA Lab settings: they have no version.")
    while document["version"] in MIGRATIONS:
        document = MIGRATIONS[document["version"]](document)
    if document["version"] != VERSION:
        raise UserError(
            f"These settings have version {document['version']}, and this PCA Lab reads versions up to "
            f"{VERSION}. Upgrade PCA Lab to open them."
        )
    return document


def refuse_unknown(names: Iterable[str], known: Collection[str]) -> None:
    for name in names:
        if name not in known:
            hint = "".join(f" Did you mean {close}?" for close in get_close_matches(name, known, n=1))
            raise UserError(f"There is no setting named {name!r}.{hint}")


def understood(setting: Setting, value: Any) -> Any:
    """What a control's raw value means. Numbers in text are left to pydantic."""
    if value is None or (isinstance(value, str) and not value):
        can_be_emptied = setting.kind in ("menu", "number", "text", "list")
        return (
            setting.default if can_be_emptied or (setting.kind == "search" and setting.type is int) else value
        )
    if not isinstance(value, str):
        return value
    if setting.kind == "list":
        # A comma with a digit straight after it stays, since -9,9 may be one item.
        return [item.strip() for item in re.split(r";|,(?!\d)", value) if item.strip()]
    return next((choice for choice in setting.choices if str(choice) == value), value)


def explained(error: ValidationError) -> str:
    part, *inside = error.errors()[0]["loc"]
    if inside and inside[0] in SETTINGS:
        return SETTINGS[str(inside[0])].refusal
    return f"These are not PCA Lab settings: “{part}” is damaged."
