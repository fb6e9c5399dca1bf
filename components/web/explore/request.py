"""What the browser sends: its Spec, the changes that the user has made since, and the room it has."""

from dataclasses import dataclass, field
from typing import Any

from pydantic import TypeAdapter

from ...views import Canvas
from ...views.drawing.theme import DARK, LIGHT
from ...views.view import Window


@dataclass(frozen=True)
class Paging:
    search: str = ""
    sort: int | None = None  # a column's place
    descending: bool = True
    page: int = 0


@dataclass(frozen=True)
class Request:
    spec: Any = None
    changes: list[dict[str, Any]] = field(default_factory=list)
    view: str = ""  # where one view alone is wanted
    ticket: str = ""  # names this request, for its progress and for cancelling it
    dark: bool = False
    font_size: int = Canvas.font_size
    sizes: dict[str, tuple[int, int]] = field(default_factory=dict)
    windows: dict[str, dict[str, Window]] = field(default_factory=dict)
    searches: dict[str, str] = field(default_factory=dict)  # what is typed into each long menu
    pages: dict[str, Paging] = field(default_factory=dict)

    def canvas(self, slug: str) -> Canvas:
        width, height = self.sizes.get(slug, (Canvas.width, Canvas.height))
        theme = DARK if self.dark else LIGHT
        return Canvas(max(width, 160), max(height, 120), theme, self.font_size, self.windows.get(slug, {}))

    def paging(self, slug: str) -> Paging:
        return self.pages.get(slug, Paging())


parse_request = TypeAdapter(Request).validate_python
