"""What the browser sends to a callback or a download: its Spec, and the room that it has to draw in."""

from dataclasses import dataclass, field
from typing import Any

from flask import abort
from pydantic import TypeAdapter, ValidationError

from ...views import Canvas
from ...views.drawing.theme import DARK, LIGHT


@dataclass(frozen=True)
class Request:
    ticket: str  # names this request, for its progress and for cancelling it
    spec: Any = None
    change: dict[str, Any] = field(default_factory=dict)  # for a gesture
    view: str = ""  # where one view alone is wanted
    cancelled: bool = False  # the user stopped the slow views, which should say so
    dark: bool = False
    webgl: bool = True
    pixel_ratio: float = 1
    touch: bool = False  # the pointer is a finger
    font_size: int = Canvas.font_size
    sizes: dict[str, tuple[int, int]] = field(default_factory=dict)
    searches: dict[str, str] = field(default_factory=dict)  # what is typed beside each long menu

    def canvas(self, slug: str) -> Canvas:
        width, height = self.sizes.get(slug, (Canvas.width, Canvas.height))
        return Canvas(
            max(width, 160),
            max(height, 120),
            DARK if self.dark else LIGHT,
            self.font_size,
            image_scale=min(max(self.pixel_ratio, 1), 2),
            steady=True,
        )


_ADAPTER = TypeAdapter(Request)


def parse_request(data: object) -> Request:
    try:
        return _ADAPTER.validate_python(data)
    except ValidationError:
        abort(400, "This is no request of the Explore page. Reload the page.")
