"""How a setting is declared: once, as a field of Reading, Recipe or Display.

Its control, its command-line flag, its validation and its part in a cache key all follow from the
declaration. The field's annotation is its type:

    window: int = setting(11, "Window", "How many points a derivative uses.", stage="derivative",
                          kind="number", minimum=3)
"""

from collections.abc import Callable, Mapping
from copy import copy
from dataclasses import dataclass, field, fields, replace
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, TypeVar, Union, get_args, get_origin

Value = TypeVar("Value")

# In the order of the work. A setting can change its own stage and the later ones.
Stage = Literal[
    "read",
    "subset",
    "normalize",
    "transform",
    "derivative",
    "changes",
    "most_variable",
    "fill",
    "scale",
    "fit",
    "keep",
    "display",
]
STAGES: tuple[Stage, ...] = get_args(Stage)

# "choice" is radio buttons, "search" a menu that can be very long, "list" several texts in one box.
Kind = Literal["choice", "menu", "search", "checks", "switch", "slider", "number", "text", "list"]


@dataclass(frozen=True)
class Setting:
    default: Any
    label: str
    help: str  # one plain sentence on when to use it
    stage: Stage = "display"
    kind: Kind | None = None  # None for no control
    choices: Mapping[Any, str] = field(default_factory=dict)  # each value's label
    minimum: float | None = None
    maximum: float | None = None
    placeholder: str = ""
    names_column: bool = False  # so it does not apply to a table that lacks that column
    takes: str = ""  # ends '"Label" takes ...', where the type and range do not say it well
    flag: str = ""  # if not --the-name; a setting of the display has a flag only if it names one
    metavar: str | tuple[str, ...] | None = None
    parse: Callable[[str], Any] | None = None  # a flag's text as a value; for a dict, what follows NAME=
    name: str = ""  # the field's
    type: Any = None  # the field's annotation, less `| None` and any Annotated

    @property
    def refusal(self) -> str:
        """What to say of a value that is not valid."""
        return f'"{self.label}" takes {self.takes or self._described(self.type)}.'

    def _described(self, annotation: Any) -> str:
        if get_origin(annotation) is Literal:
            *others, last = map(str, get_args(annotation))
            return f"{', '.join(others)} or {last}" if others else last
        if get_origin(annotation) is tuple:
            return f"a list, of which each item is {self._described(bare(get_args(annotation)[0]))}"
        if annotation is int:
            return f"a whole number{self._range()}"
        if annotation is float:
            return f"a number{self._range()}"
        return {bool: "true or false", str: "text"}.get(annotation, "another kind of value")

    def _range(self) -> str:
        if self.minimum is None:
            return "" if self.maximum is None else f", {self.maximum:g} or less"
        if self.maximum is None:
            return f", {self.minimum:g} or more"
        return f" from {self.minimum:g} to {self.maximum:g}"


def setting(default: Value, label: str, help: str, **details: Any) -> Value:
    """A dataclass field that is a setting. `details` are the other attributes of Setting."""
    declared = Setting(default, label, help, **details)
    metadata = {"setting": declared, "ge": declared.minimum, "le": declared.maximum}  # as pydantic names them
    if isinstance(default, dict):
        return field(default_factory=lambda: copy(default), metadata=metadata)
    return field(default=default, metadata=metadata)


def settings_of(holder: Any) -> dict[str, Setting]:
    """The settings that a dataclass declares, in order."""
    return {
        entry.name: replace(entry.metadata["setting"], name=entry.name, type=bare(entry.type))
        for entry in fields(holder)
    }


def bare(annotation: Any) -> Any:
    """`int`, for `Annotated[int, ...] | None`."""
    if get_origin(annotation) is Annotated:
        return bare(get_args(annotation)[0])
    if get_origin(annotation) in (Union, UnionType):
        kinds = [kind for kind in get_args(annotation) if kind is not NoneType]
        if len(kinds) == 1:
            return bare(kinds[0])
    return annotation
