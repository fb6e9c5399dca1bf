"""The parts of the page that are drawn by a callback each.

Dash's cost for a click grows with the components on the page, so only the main pane stays there. It has the
sidebar and the Overview's cards, among them the 3D view, which would leak WebGL contexts if it came and went.
Every other tab is a pane that is put on the page while it is open.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import get_args

from dash import dcc
from dash.development.base_component import Component

from ...spec import SETTINGS, Tab
from ...views import VIEWS, Control, View
from . import cards, data_tab, notices, prepare, sidebar
from .controls import Field
from .ids import Slot, Updates, part
from .outcome import Outcome
from .pieces import Piece


@dataclass(frozen=True)
class Pane:
    tab: Tab
    # What the pane has besides its views' cards.
    other_cards: Callable[[], list[Component]] = list
    other_slots: Sequence[Slot] = ()
    fill_others: Callable[[Outcome], Updates] = lambda outcome: {}
    others_ignore: tuple[str, ...] = ()  # settings that change none of those

    @property
    def name(self) -> str:
        return "main" if self.tab == "overview" else self.tab

    @property
    def views(self) -> list[View]:
        return [view for view in VIEWS if view.tabs[0] == self.tab]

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

    def quick_pieces(self, outcome: Outcome) -> list[Piece]:
        views = self._shown(outcome)
        key = outcome.key(without=self.others_ignore) if self.others_ignore and outcome.table else None
        return [
            Piece("others", partial(self.fill_others, outcome), key),
            *(
                Piece(field.name, partial(field.fill, outcome))
                for view in views
                for field in cards.fields(view)
            ),
            *(cards.piece(view, outcome) for view in views if not view.slow),
        ]

    def slow_pieces(self, outcome: Outcome) -> list[Piece]:
        """They come in a second answer, so that they hold up nothing else."""
        return [cards.piece(view, outcome) for view in self._shown(outcome) if view.slow]

    def _shown(self, outcome: Outcome) -> list[View]:
        return [view for view in outcome.views if view.tabs[0] == self.tab]


def stores(name: str) -> list[Component]:
    """A server callback hears the first, and says in the second which request it has answered."""
    return [dcc.Store(part(name, "request")), dcc.Store({"answer": name})]


def _around_the_cards(outcome: Outcome) -> Updates:
    dragging = DRAGGING.hide()
    if any(view.axes for view in outcome.views) or outcome.request.touch:
        dragging = DRAGGING.offer(SETTINGS["drag"].choices, outcome.dragging, outcome)
    return sidebar.fill(outcome) | notices.fill(outcome) | dragging


DRAGGING = Field("tabs", Control("drag"))
MAIN = Pane(
    "overview",
    other_slots=[*sidebar.SLOTS, *notices.SLOTS, *DRAGGING.slots],
    fill_others=_around_the_cards,
)
TABS = [
    *(Pane(tab) for tab in get_args(Tab) if tab not in ("overview", "data", "prepare")),
    Pane("prepare", prepare.layout, prepare.SLOTS, prepare.fill),
    Pane("data", data_tab.cards, data_tab.SLOTS, data_tab.fill, others_ignore=("scaling", "components")),
]
