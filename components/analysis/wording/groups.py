"""Which of the cases' groups lie apart along which component."""

import numpy as np

from ...messages import Notice
from .. import supplementary
from ..analysis import Analysis
from ..evidence import FALSE_ALARMS
from ..trust import Verdict, independent_cases
from .shares import in_sentence

MOST_COMPONENTS = 5
SEPARATES, DIFFERS = 0.5, 0.25  # the groups' share of a component's variance, beyond chance


def separations(analysis: Analysis, verdicts: tuple[Verdict, ...]) -> tuple[Notice, ...]:
    """The best pairs of a group column and a component, where analysis of variance rules out chance.

    Groups that were made from the scores lie apart by construction, and are no evidence.
    """
    names = [name for name in analysis.named("group") if name not in analysis.made_groups]
    real = sum(verdict.stands_out for verdict in verdicts)
    count = min(max(real, 2), MOST_COMPONENTS, len(verdicts))
    candidates = [
        (share, name, component)
        for name in (names if analysis.has_cases else ())
        for component, share in enumerate(_beyond_chance(analysis, name, count, len(names) * count))
        if share >= DIFFERS and verdicts[component].lone_case is None
    ]
    pairs: dict[int, tuple[str, float]] = {}
    for share, name, component in sorted(candidates, key=lambda candidate: -candidate[0]):
        if component not in pairs and all(name != paired for paired, _ in pairs.values()):
            pairs[component] = name, share
    return tuple(_sentence(analysis, verdicts[place], *pairs[place], count) for place in sorted(pairs))


def _sentence(analysis: Analysis, verdict: Verdict, name: str, share: float, count: int) -> Notice:
    """Only a trusted component is the subject: of any other, this is a fact about these scores alone."""
    groups, levels = supplementary.groups(analysis, name, count), analysis.groups(name)[1]
    means = np.where(groups.counts > 0, groups.means[:, verdict.component], np.nan)
    ends = f"{in_sentence(levels[np.nanargmax(means)])} high, {in_sentence(levels[np.nanargmin(means)])} low"
    component = f"PC{verdict.component + 1}"
    if verdict.word == "trusted":
        verb = "separates the groups of" if share >= SEPARATES else "differs somewhat by"
        return Notice(f"{component} {verb} {name}: {ends}.")
    verb = "lie apart" if share >= SEPARATES else "differ somewhat"
    return Notice(f"In this sample, the groups of {name} {verb} along {component}: {ends}.")


def _beyond_chance(analysis: Analysis, name: str, count: int, tests: int) -> list[float]:
    """Eta squared, less what so many groups get by chance; 0 where the F test does not pass."""
    from scipy.special import betainc

    groups = supplementary.groups(analysis, name, count)
    between = np.count_nonzero(groups.counts) - 1
    within = groups.counts.sum() * independent_cases(analysis) / len(analysis.rows) - 1 - between
    if between < 1 or within < 1:
        return []
    unexplained = 1 - groups.eta_squared
    passes = betainc(within / 2, between / 2, unexplained) < FALSE_ALARMS / tests
    return list(np.where(passes, 1 - unexplained * (within + between) / within, 0))
