"""A Spec is all that a browser, a link or a settings file holds. Every setting is validated here."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cache
from typing import Any

import orjson
from pydantic import TypeAdapter, ValidationError

from ..data import Table
from ..messages import Notice, UserError
from .cases import Pin, label_of
from .display import Display
from .documents import VERSION, Document, explained, migrated, refuse_unknown, understood
from .fitting import (
    CASES,
    GROUP,
    as_setting,
    chosen_rows,
    column_misfits,
    fitting_rows,
    own_roles,
    role_misfits,
    sheet_misfits,
    with_rows,
)
from .made_columns import made_columns
from .names import in_file_names, preparation_misfits, with_columns_renamed
from .packing import deflate, inflate
from .recipe import Recipe
from .settings import DISPLAY, RECIPE, SETTINGS

FILES = ("dataset", "metadata", "new_cases")
PARTS = {"recipe": RECIPE, "display": DISPLAY}


@dataclass(frozen=True)
class Spec:
    dataset: str = "usarrests"
    metadata: str | None = None
    new_cases: str | None = None
    recipe: Recipe = field(default_factory=Recipe)
    display: Display = field(default_factory=Display)
    pins: dict[str, Pin] = field(
        default_factory=dict
    )  # by setting; a document has each in its setting's place

    @property
    def values(self) -> dict[str, Any]:
        """The value of every setting, by name."""
        return vars(self.recipe) | vars(self.display)

    def replaced(self, settings: Mapping[str, Any]) -> "Spec":
        """This Spec with `settings`, named as in Recipe and Display, and nothing else changed."""
        refuse_unknown(settings, (*FILES, *SETTINGS))
        document = self.to_document()
        for name, value in settings.items():
            _holder(document, name)[name] = value
        changed = Spec.from_document(document)
        groups = {
            name: pin for name, pin in self.pins.items() if name not in CASES
        }  # valid while their rows stay
        return replace(changed, pins=groups | changed.pins) if groups else changed

    def pinned(self, table: Table) -> "Spec":
        """With a record of who the chosen rows of `table` are. Cases pinned before stay as they are."""
        pins = {
            name: self._pin(name) or Pin.of(rows, table, label_of(table, self.recipe.roles))
            for name, rows in chosen_rows(self.values).items()
        }
        return replace(self, pins=pins)

    def applied_to(self, table: Table) -> tuple["Spec", tuple[Notice, ...]]:
        """The settings that fit `table`, with cases as its bare rows, and notices of what did not apply."""
        values = in_file_names(self.values)
        if (roles := own_roles(table, values["roles"])) != values["roles"]:  # the others chose what was read
            used = table.reading
            values |= {"roles": roles, "samples": used.samples, "variable_names": used.variable_names}
        if table.reading.orders:
            values["orders"] = table.reading.orders
        notices = [
            *sheet_misfits(table, self.recipe.sheet),
            *role_misfits(table, values["roles"]),
            *column_misfits(table, values, made_columns(table, self.recipe).values()),
            *preparation_misfits(table, values),
        ]
        for notice in notices:
            if notice.action:
                values |= notice.action.change
        for name in chosen_rows(values):
            found, misfits = fitting_rows(table, values, name, self._pin(name))
            values |= with_rows(values, name, found)
            notices += misfits
        # The display meets the analysis, whose columns are renamed; the recipe meets the table as read.
        values = with_columns_renamed(values, values["rename"])
        recipe = Recipe(**{name: values[name] for name in RECIPE})
        display = Display(**{name: values[name] for name in DISPLAY})
        return replace(self, recipe=recipe, display=display, pins={}), tuple(notices)

    def to_document(self) -> Document:
        document = {"version": VERSION, **_adapter().dump_python(self, mode="json")}
        for name, pin in document.pop("pins").items():
            if self._pin(name):
                holder = _holder(document, name) if name in CASES else document["recipe"]["saved_groups"]
                holder[name.removeprefix(GROUP)] = pin
        return document

    @staticmethod
    def from_document(document: object) -> "Spec":
        given = migrated(document)
        refuse_unknown(given, ("version", *PARTS, *FILES))
        parts: Document = {"pins": {}}
        for part, settings in PARTS.items():
            if isinstance(values := given.get(part), dict):
                refuse_unknown(values, settings)
                parts[part] = {name: understood(settings[name], value) for name, value in values.items()}
                parts["pins"] |= _lift_pins(parts[part])
        try:
            return _adapter().validate_python(given | parts)
        except ValidationError as error:
            raise UserError(explained(error)) from None

    def to_json(self) -> bytes:
        """A settings file. It names no dataset, so passing it on gives nobody the data."""
        document = {name: value for name, value in self.to_document().items() if name not in FILES}
        return orjson.dumps(document, option=orjson.OPT_INDENT_2 | orjson.OPT_APPEND_NEWLINE)

    @staticmethod
    def from_json(text: str | bytes) -> "Spec":
        try:
            return Spec.from_document(orjson.loads(text))
        except orjson.JSONDecodeError:
            raise UserError("These are not PCA Lab settings: the file is not JSON.") from None

    def to_link(self) -> str:
        """The part of a link after `#s=`, which browsers keep out of server logs."""
        return deflate(orjson.dumps(self.to_document()))

    @staticmethod
    def from_link(text: str) -> "Spec":
        try:
            document = orjson.loads(inflate(text))
        except ValueError:
            raise UserError("This link is damaged or cut short. Ask for it again.") from None
        return Spec.from_document(document)

    def _pin(self, name: str) -> Pin | None:
        """None too if the setting has since been given other rows."""
        pin, rows = self.pins.get(name), chosen_rows(self.values).get(name)
        return pin if pin and (pin.rows is rows or pin.rows == rows) else None


@cache
def _adapter() -> TypeAdapter[Spec]:
    return TypeAdapter(Spec)


def _holder(document: Document, name: str) -> Document:
    """The level of a document that has the setting `name`."""
    return next((document[part] for part, settings in PARTS.items() if name in settings), document)


def _lift_pins(values: Document) -> Document:
    """Take the pins out of `values`, leaving their bare rows."""
    pins = {name: values[name] for name in CASES if isinstance(values.get(name), dict)}
    for name, pin in pins.items():
        rows = pin.get("rows")
        values[name] = as_setting(name, tuple(rows)) if isinstance(rows, list) else rows
    if isinstance(groups := values.get("saved_groups"), dict):
        pinned = {name: pin for name, pin in groups.items() if isinstance(pin, dict)}
        values["saved_groups"] = groups | {name: pin.get("rows") for name, pin in pinned.items()}
        pins |= {GROUP + name: pin for name, pin in pinned.items()}
    return pins
