"""Every id on the page. The JavaScript in assets/ uses the same strings."""

from enum import StrEnum


class Id(StrEnum):
    LOCATION = "location"
    PAGE = "page"

    SIDEBAR = "sidebar"
    DROP = "drop"
    ABOUT = "about"
    STAGE = "stage"
    REFUSAL = "refusal"
    NOTICES = "notices"

    READING = "reading"
    COLUMNS = "columns"
    PREVIEW = "preview"


def part(owner: str, name: str) -> str:
    """The id of a card's part, or of a control, such as `biplot-caption`."""
    return f"{owner}-{name}"
