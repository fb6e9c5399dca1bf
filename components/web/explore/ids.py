"""The ids of the page's parts. The scripts in assets/js/explore use the same ones."""

from typing import Any


class Pattern(dict[str, str]):
    """An id that a pattern-matching callback can hear, and that can be a key."""

    def __hash__(self) -> int:  # type: ignore[override]
        return hash(tuple(self.items()))


Slot = tuple[str | Pattern, str]  # a component's id and one of its properties
Updates = dict[Slot, Any]


def part(owner: str, name: str) -> str:
    """The id of a card's part, or of a control, such as `biplot-caption`."""
    return f"{owner}-{name}"


def control_id(owner: str, setting: str, kind: str | None) -> Pattern:
    """Any input with such an id follows its setting in the Spec, wherever it is on the page."""
    return Pattern(owner=owner, setting=setting.replace(".", "/"), kind=kind or "")
