"""What the selected cases have in common, in a sentence."""

from collections.abc import Sequence

from ...messages import UserError, counted, listed
from ..analysis import Analysis
from ..selection import clear_differences, contrast

MOST_NAMED = 3


def describe_selection(analysis: Analysis, rows: Sequence[int]) -> str:
    """Names the variables on which these rows differ from the rest by more than a random set would."""
    try:
        found = contrast(analysis, rows)
    except UserError as nothing_to_compare:
        return str(nothing_to_compare)
    clear = clear_differences(found)
    higher, lower = clear[found.gaps[clear] > 0], clear[found.gaps[clear] < 0]
    sides = [
        f"{word} {_first_few([analysis.variables[place] for place in places])}"
        for word, places in (("higher", higher), ("lower", lower))
        if len(places)
    ]
    selected = f"{counted(found.count, 'case')} selected"
    if not sides:
        them = "it" if found.count == 1 else "them"
        return f"{selected}: no variable sets {them} clearly apart from the rest."
    return f"{selected}, set apart from the rest by {', and by '.join(sides)}."


def _first_few(names: list[str]) -> str:
    if len(names) == MOST_NAMED + 1:  # one more name is as short as "and 1 more"
        return listed(names, len(names))
    return listed(names, MOST_NAMED)
