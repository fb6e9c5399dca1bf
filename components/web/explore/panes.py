"""The parts of the page that are drawn by a callback each.

Dash's cost for a click grows with the components on the page, so only the main pane stays there. It has the
sidebar and the Overview's cards, among them the 3D view, which would leak WebGL contexts if it came and went.
Every other tab is a pane that is put on the page while it is open.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import get_args

from dash import dcc
from dash.development.base_component import Component

from ...spec import SETTINGS, Tab
from ...views import VIEWS, Control, View
from . import cards, data_tab, notices, prepare, sidebar
from .controls import Field
from .ids import Slot, Updates, part
from .outcome import Outcome


@dataclass(frozen=True)
class Pane:
    name: str
    views: Sequence[View] = ()
    # What the pane has besides its views' cards.
    other_cards: Callable[[], list[Component]] = list
    other_slots: Sequence[Slot] = ()
    fill_others: Callable[[Outcome], Updates] = lambda outcome: {}

    def layout(self) -> list[Component]:
        return [
            *map(cards.card, self.views),
            *self.other_cards(),
            *stores(self.name),
            *stores(self.slow_name),
        ]

    @property
    def slow_name(self) -> str:
        return part(self.name, "slow")

    def slots(self, slow: bool) -> list[Slot]:
        drawn = [slot for view in self.views if view.slow == slow for slot in cards.slots(view)]
        options = [slot for view in self.views for field in cards.fields(view) for slot in field.slots]
        return drawn if slow else [*drawn, *options, *self.other_slots]

    def shown(self, outcome: Outcome) -> list[View]:
        return [view for view in cards.shown(outcome) if view in self.views]

    def fill(self, outcome: Outcome, slow: bool) -> Updates:
        """The slow views come in a second answer, so that they hold up nothing else."""
        updates = {} if slow else self.fill_others(outcome)
        for view in self.shown(outcome):
            for field in () if slow else cards.fields(view):
                updates |= field.fill(outcome)
            if outcome.analysis and view.slow == slow:
                updates |= cards.fill(view, outcome, outcome.analysis)
        return updates


def stores(name: str) -> list[Component]:
    """A server callback hears the first, and says in the second which request it has answered."""
    return [dcc.Store(part(name, "request")), dcc.Store({"answer": name})]


def _own_views(tab: Tab) -> list[View]:
    return [view for view in VIEWS if view.tabs[0] == tab]


def _around_the_cards(outcome: Outcome) -> Updates:
    dragging = DRAGGING.hide()
    if any(view.axes for view in cards.shown(outcome)) or outcome.request.touch:
        dragging = DRAGGING.offer(SETTINGS["drag"].choices, outcome.dragging, outcome)
    return sidebar.fill(outcome) | notices.fill(outcome) | dragging


DRAGGING = Field("tabs", Control("drag"))
MAIN = Pane(
    "main",
    _own_views("overview"),
    other_slots=[*sidebar.SLOTS, *notices.SLOTS, *DRAGGING.slots],
    fill_others=_around_the_cards,
)
TABS = [
    *(Pane(tab, _own_views(tab)) for tab in get_args(Tab) if tab not in ("overview", "data", "prepare")),
    Pane("prepare", _own_views("prepare"), prepare.layout, prepare.SLOTS, prepare.fill),
    Pane("data", (), data_tab.cards, data_tab.SLOTS, data_tab.fill),
]
