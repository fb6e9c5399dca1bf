"""How the tabs' own lists of views become one."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import groupby

from ..spec import Tab
from .view import View


def joined(tabs: Mapping[Tab, Sequence[View]]) -> tuple[View, ...]:
    """Each view once, where it is first listed, with the tabs that list it.

    A tab shows its views in this order, two to a row. One that would sit beside a hole is made wide.
    """
    alone = {view for tab, views in tabs.items() for view in _alone_in_a_row(tab, views)}
    return tuple(
        replace(
            view,
            tabs=tuple(tab for tab, views in tabs.items() if view in views),
            wide=view.wide or view in alone,
        )
        for view in dict.fromkeys(view for views in tabs.values() for view in views)
    )


def _alone_in_a_row(tab: Tab, views: Sequence[View]) -> Iterator[View]:
    # The view that a tab is named after takes that tab's whole width.
    for wide, neighbors in groupby(views, key=lambda view: view.wide or view.slug == tab):
        run = list(neighbors)
        if not wide and sum(2 if view.tall else 1 for view in run) % 2:
            yield run[-1]
