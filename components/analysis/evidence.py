"""What the statistics share: how much it takes to beat chance, and what they ask of a fit."""

from collections.abc import Iterator
from contextlib import contextmanager
from statistics import NormalDist

from pca_core import DataError

from ..messages import Action, UserError, counted
from .analysis import Analysis

FALSE_ALARMS = 0.05
STANDARDIZE = Action("Standardize", {"scaling": "standardized"})


def critical_z(tests: int = 1) -> float:
    """The size of z that chance exceeds 5% of the time, in any of so many tests (Bonferroni)."""
    return NormalDist().inv_cdf(1 - FALSE_ALARMS / 2 / tests)


def keep(count: int) -> Action:
    return Action(f"Keep {counted(count, 'component')}", {"components": count})


@contextmanager
def refusing(action: Action | None = None) -> Iterator[None]:
    """Pass the core's refusals on to the user."""
    try:
        yield
    except DataError as error:
        raise UserError(str(error), action) from None


def require_centering(analysis: Analysis, purpose: str) -> None:
    with refusing(STANDARDIZE):
        analysis.pca.require_centering(purpose)
