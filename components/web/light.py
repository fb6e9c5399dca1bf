"""Components for where there are hundreds on every click, as a table's cells are."""

from functools import cache
from typing import Any

from dash.development.base_component import Component


class Light(Component):
    """`Light(html.Td, "1.5")` is sent as `html.Td("1.5")` is. Its properties go unchecked, which is
    twenty times as fast."""

    def __init__(self, kind: type[Component], children: Any = None, **props: Any) -> None:
        self._sent = _blank(kind) | {"props": {"children": children, **props}}

    def to_plotly_json(self) -> dict[str, Any]:
        return self._sent


@cache
def _blank(kind: type[Component]) -> dict[str, Any]:
    return dict(kind().to_plotly_json())  # type: ignore[no-untyped-call]
