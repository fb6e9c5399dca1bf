"""The analysis in two or three plain sentences. Each says only what a test or a threshold supports."""

import numpy as np

from pca_core import Array

from ...messages import Notice, counted, listed
from .. import outliers, supplementary
from ..analysis import Analysis
from ..evidence import FALSE_ALARMS, STANDARDIZE, critical_z, keep
from ..ordering import is_ordered
from ..trust import suggestion
from .shares import in_sentence, percent

MOST_NAMED = 3
MOST_LETTERS = 260
SLIGHT = 0.05  # the share of a component on its lesser side, below which it is no contrast
DOMINANT_SHARE = 0.5  # of the total variance, held by one variable
DOMINANT_SPREAD = 3  # times the others' median standard deviation
ONE_CASE = 0.4  # of a component's variance
CLOSE = 2.5  # over the root of n: two equal variances come out further apart than this half the time
SEPARATES, DIFFERS = 0.5, 0.25  # the groups' share of a component's variance, beyond chance


def findings(analysis: Analysis) -> tuple[Notice, ...]:
    real = suggestion(analysis).components
    if analysis.recipe.scaling == "raw":
        return _uncentered(analysis), _how_many(analysis, real)
    count, groups = _how_many(analysis, real), _groups(analysis, real)
    if units := _units(analysis):
        return (units, count, *groups)
    room = MOST_LETTERS - sum(len(notice.text) for notice in (count, *groups))
    return (count, _drivers(analysis, real, room), *groups)


def _how_many(analysis: Analysis, real: int) -> Notice:
    if not real:
        return Notice("No component stands out from noise.")
    verb = "stands" if real == 1 else "stand"
    subject = f"{counted(real, 'component')} {verb} out from noise"
    if analysis.recipe.scaling == "raw":
        return Notice(f"Once centered, {subject}.")
    text = f"{subject}, with {percent(analysis.pca.cumulative[real - 1])} of the variance."
    return Notice(text, keep(real) if real != analysis.k else None)


def _uncentered(analysis: Analysis) -> Notice:
    pca = analysis.pca
    from_mean = (pca.scores(pca.mean[None], 1)[0, 0] * np.sqrt(pca.n_cases) / pca.singular_values[0]) ** 2
    if from_mean > 0.5:
        return Notice(
            "Without centering, PC1 mostly points at the mean, not along the variation.", STANDARDIZE
        )
    return Notice(f"Without centering, PC1 holds {percent(pca.proportion[0])} of the mean square.")


def _units(analysis: Analysis) -> Notice | None:
    sd = analysis.summary.sd / analysis.summary.sd.max()
    widest, share = int(np.argmax(sd)), 1 / np.sum(sd**2)
    outsized = DOMINANT_SPREAD * np.median(np.delete(sd, widest)) < 1
    if analysis.recipe.scaling != "centered" or share < DOMINANT_SHARE or not outsized:
        return None
    text = (
        f"{in_sentence(analysis.variables[widest])} dominates: in its units it holds {percent(share)} "
        f"of all the variance, and supplies {percent(analysis.pca.directions[widest, 0] ** 2, 0)} of PC1."
    )
    return Notice(text, STANDARDIZE)


def _drivers(analysis: Analysis, real: int, room: int) -> Notice:
    """As many of the real components as there is room for, and always the first."""
    if not real:
        return Notice("The loadings may be chance, so read little into them.")
    pca, clauses = analysis.pca, []
    for j in range(min(real, 3)):
        pair = pca.proportion[j : j + 2]
        if lone := _lone_case(analysis, j, min(real, 3)):
            clauses.append(f"PC{j + 1} {lone}")
        elif len(pair) == 2 and np.ptp(pair) < CLOSE * pair.mean() / np.sqrt(pca.n_cases):
            clauses.append(f"PC{j + 1} and PC{j + 2} are too close in size to interpret one by one")
            break
        else:
            clauses.append(f"PC{j + 1} {_driven_by(analysis, pca.directions[:, j])}")
    while len(clauses) > 1 and len("; ".join(clauses)) >= room:
        clauses.pop()
    return Notice(f"{'; '.join(clauses)}.")


def _lone_case(analysis: Analysis, component: int, count: int) -> str | None:
    """A component that one case makes says little about the variables."""
    shares, n = outliers.contributions(analysis, count)[:, component] / 100, len(analysis.rows)
    if shares.max() < max(ONE_CASE, critical_z(n) ** 2 / n):
        return None
    (name,) = analysis.names(np.array([shares.argmax()]))
    return f"owes {percent(shares.max(), 0)} of its variance to one case, {in_sentence(name)}"


def _driven_by(analysis: Analysis, weights: Array) -> str:
    """The variables with more than half the largest contribution, if they supply most of the component."""
    order = np.argsort(-np.abs(weights).round(9), kind="stable")
    strong = order[weights[order] ** 2 >= 0.5 * weights[order[0]] ** 2]
    top = strong[: MOST_NAMED + 1 if len(strong) == MOST_NAMED + 1 else MOST_NAMED]
    if is_ordered(analysis) and np.sum(weights[top] ** 2) <= 0.5:
        return _shape(analysis.variables, weights, broad=len(strong) > len(weights) / 2)
    if len(strong) == len(weights) > MOST_NAMED and np.ptp(np.sign(weights)) == 0:
        return "moves all the variables together"
    sides = [top[np.sign(weights[top]) == sign * np.sign(weights[top[0]])] for sign in (1, -1)]
    names = " against ".join(
        listed([in_sentence(analysis.variables[place]) for place in side]) for side in sides if len(side)
    )
    enough = 0.5 if len(top) == len(strong) else 2 / 3  # with strong ones unnamed, a bare majority misleads
    if np.sum(weights[top] ** 2) > enough:
        return f"is mostly {names}"
    together = len(strong) > len(weights) / 2 and np.ptp(np.sign(weights)) == 0
    return f"{'moves all the variables together' if together else 'is a broad mix'}, led by {names}"


def _shape(names: tuple[str, ...], weights: Array, broad: bool) -> str:
    """How a curve of loadings runs."""
    lesser = min(np.sum(weights[side] ** 2) for side in (weights > 0, weights < 0))
    if lesser >= SLIGHT:
        high, low = in_sentence(names[np.argmax(weights)]), in_sentence(names[np.argmin(weights)])
        return f"contrasts the range around {high} with that around {low}"
    if lesser and not broad:
        return f"peaks around {in_sentence(names[np.argmax(np.abs(weights))])}"
    return f"moves {'nearly all' if lesser else 'all'} the variables together"


def _groups(analysis: Analysis, real: int) -> tuple[Notice, ...]:
    """The group column and component that go together best, if analysis of variance rules out chance."""
    names, count = analysis.named("group"), min(max(real, 2), 3, analysis.pca.rank)
    candidates = [
        (share, name, component)
        for name in names
        for component, share in enumerate(_beyond_chance(analysis, name, count, len(names) * count))
    ]
    share, name, component = max(candidates, key=lambda candidate: candidate[0], default=(0, "", 0))
    if share < DIFFERS:
        return ()
    v_tests, levels = (
        supplementary.groups(analysis, name, count).v_tests[:, component],
        analysis.groups(name)[1],
    )
    verb = "separates the groups of" if share >= SEPARATES else "differs somewhat by"
    ends = f"{in_sentence(levels[np.argmax(v_tests)])} high, {in_sentence(levels[np.argmin(v_tests)])} low"
    return (Notice(f"PC{component + 1} {verb} {name}: {ends}."),)


def _beyond_chance(analysis: Analysis, name: str, count: int, tests: int) -> list[float]:
    """Eta squared, less what so many groups get by chance; 0 where the F test does not pass."""
    from scipy.special import betainc

    groups = supplementary.groups(analysis, name, count)
    between = np.count_nonzero(groups.counts) - 1
    within = groups.counts.sum() - 1 - between
    if between < 1 or within < 1:
        return []
    unexplained = 1 - groups.eta_squared
    passes = betainc(within / 2, between / 2, unexplained) < FALSE_ALARMS / tests
    return list(np.where(passes, 1 - unexplained * (within + between) / within, 0))
