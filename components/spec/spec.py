"""A Spec is all that a browser, a link or a settings file holds. Every setting is validated here."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace
from difflib import get_close_matches
from functools import cache
from typing import Any

import orjson
from pydantic import TypeAdapter, ValidationError

from ..messages import UserError
from .display import Display
from .packing import deflate, inflate
from .recipe import Recipe
from .settings import DISPLAY, RECIPE

VERSION = 1
FILES = ("dataset", "metadata", "new_cases")


@dataclass(frozen=True)
class Spec:
    dataset: str = "usarrests"
    metadata: str | None = None
    new_cases: str | None = None
    recipe: Recipe = field(default_factory=Recipe)
    display: Display = field(default_factory=Display)

    def replaced(self, settings: Mapping[str, Any]) -> "Spec":
        """This Spec with `settings`, named as in Recipe and Display, and nothing else changed."""
        _refuse_unknown(settings, (*FILES, *RECIPE, *DISPLAY))
        document = self.to_document()
        for name, value in settings.items():
            part = "recipe" if name in RECIPE else "display" if name in DISPLAY else None
            (document[part] if part else document)[name] = value
        return Spec.from_document(document)

    def changed(self, settings: Mapping[str, Any]) -> "Spec":
        """As `replaced`, but choices of rows and columns do not outlive the table they were made in."""
        wanted = self.replaced(settings)
        recipe, tab = Recipe(scaling=self.recipe.scaling, divisor=self.recipe.divisor), self.display.tab
        if wanted.dataset != self.dataset:
            return Spec(recipe=recipe, display=Display(tab=tab)).replaced(settings)
        if wanted.recipe.sheet != self.recipe.sheet:
            return replace(self, recipe=recipe, display=Display(tab=tab)).replaced(settings)
        if _shape(wanted) != _shape(self):
            recipe = replace(self.recipe, roles={}, left_out=(), flipped=())
            return replace(self, recipe=recipe, display=Display(tab=tab)).replaced(settings)
        return wanted

    def to_document(self) -> dict[str, Any]:
        return {"version": VERSION, **_adapter().dump_python(self, mode="json")}

    @staticmethod
    def from_document(document: object) -> "Spec":
        if not isinstance(document, dict) or "version" not in document:
            raise UserError("These are not PCA Lab settings: they have no version.")
        if document["version"] != VERSION:
            raise UserError(
                f"These settings have version {document['version']!r}, and this PCA Lab reads version "
                f"{VERSION}. Upgrade PCA Lab to open them."
            )
        try:
            spec = _adapter().validate_python(document)
        except ValidationError as error:
            raise UserError(_explain(error)) from None
        _refuse_unknown(document, ("version", "recipe", "display", *FILES))
        _refuse_unknown(document.get("recipe", {}), RECIPE)
        _refuse_unknown(document.get("display", {}), DISPLAY)
        return spec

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


@cache
def _adapter() -> TypeAdapter[Spec]:
    return TypeAdapter(Spec)


def _shape(spec: Spec) -> tuple[object, ...]:
    """The settings that decide which rows and columns a file has."""
    recipe = spec.recipe
    return recipe.transpose, recipe.header_row, recipe.delimiter, recipe.encoding


def _refuse_unknown(settings: Mapping[str, Any], known: Collection[str]) -> None:
    for name in settings.keys() - set(known):
        hint = "".join(f" Did you mean {close}?" for close in get_close_matches(name, known, n=1))
        raise UserError(f"There is no setting named {name!r}.{hint}")


def _explain(error: ValidationError) -> str:
    first = error.errors()[0]
    path = [str(part) for part in first["loc"]]
    name = path[1] if len(path) > 1 else path[0]
    return f"{name} cannot be {first['input']!r:.60}. {first['msg'].replace('Input', 'It')}."
