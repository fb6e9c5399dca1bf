"""Everything that one answer puts on the page. The browser applies only what differs."""

from dataclasses import dataclass, field
from typing import Any

from ...analysis import Analysis
from ...spec import Spec
from ...views import Control, Figure
from . import controls
from .ids import part


@dataclass
class Screen:
    searches: dict[str, str] = field(default_factory=dict)  # by control id; they narrow its options
    html: dict[str, str] = field(default_factory=dict)  # by id; users' text is already escaped
    props: dict[str, dict[str, Any] | None] = field(default_factory=dict)  # by control id; None hides it
    figures: dict[str, Figure | None] = field(default_factory=dict)  # by view

    def show_controls(
        self, owner: str, shown: tuple[Control, ...], spec: Spec, analysis: Analysis | None
    ) -> None:
        for control in shown:
            identity = part(owner, control.setting)
            self.props |= controls.props(identity, control, spec, analysis, self.searches.get(identity, ""))
