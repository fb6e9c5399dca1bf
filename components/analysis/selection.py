"""What the selected cases have in common."""

from collections.abc import Sequence

import numpy as np

from ..messages import counted, listed
from .analysis import Analysis
from .evidence import critical_z

LEAST_GAP = 0.2  # in standard deviations; among a million cases, any gap at all beats chance
MOST_NAMED = 3


def describe_selection(analysis: Analysis, rows: Sequence[int]) -> str:
    """Names the variables on which these rows differ from the rest by more than a random set would."""
    positions = np.unique(analysis.positions(rows))
    count, n = len(positions), len(analysis.rows)
    if count in (0, n):
        return f"All {n:,} cases are selected." if count else "No case in the fit is selected."
    weights = np.full(n, -1 / (n - count))
    weights[positions] = 1 / count
    gaps = weights @ analysis.values / analysis.summary.sd
    v_tests = gaps * np.sqrt(count * (n - count) * (n - 1)) / n
    clear = np.flatnonzero((np.abs(v_tests) > critical_z(len(gaps))) & (np.abs(gaps) >= LEAST_GAP))
    clear = clear[np.argsort(-np.abs(gaps[clear]), kind="stable")]
    sides = [
        f"{word} {_few([analysis.variables[place] for place in places])}"
        for word, places in (("higher", clear[gaps[clear] > 0]), ("lower", clear[gaps[clear] < 0]))
        if len(places)
    ]
    selected = f"{counted(count, 'case')} selected"
    if not sides:
        return f"{selected}: no variable sets {'it' if count == 1 else 'them'} clearly apart from the rest."
    return f"{selected}, set apart from the rest by {', and by '.join(sides)}."


def _few(names: list[str]) -> str:
    """One more name is as short as "and 1 more"."""
    return listed(names, MOST_NAMED + (len(names) == MOST_NAMED + 1))
