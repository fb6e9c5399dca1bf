"""The ids of the page's parts. The scripts in assets/js/explore use the same strings."""

from typing import Any

Slot = tuple[str, str]  # a component's id and one of its properties
Updates = dict[Slot, Any]


def part(owner: str, name: str) -> str:
    """The id of a card's part, or of a control, such as `biplot-caption`."""
    return f"{owner}-{name}"
