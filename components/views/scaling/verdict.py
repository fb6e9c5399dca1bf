"""Whether scaling matters for this table, in a few sentences."""

import numpy as np

from pca_core import PCA

from ...analysis import Analysis
from ...analysis.wording.shares import in_sentence, percent
from ...messages import Notice
from ...spec import Display
from ..view import Canvas, Panel
from .compared import fits
from .spreads import short_number, standard_deviations

ALIKE = 0.95  # the least correlation between two versions of a component that tell the same story
SAME_WEIGHTS = 0.9  # the least cosine between their loadings
LIKE_SPREADS = 1.5  # the widest variable's standard deviation, over the narrowest one's


def draw(analysis: Analysis, display: Display, canvas: Canvas) -> Panel:
    raw, centered, standardized = fits(analysis).values()
    answer, *reasons = _standardizing(analysis, centered, standardized)
    return Panel(answer, notes=tuple(map(Notice, (*reasons, _centering(raw)))))


def _agreement(one: PCA, other: PCA, component: int) -> float:
    """The size of the correlation between two fits' scores, without reading the cases."""
    summary = one.summary
    first, second = (
        summary.factor @ (pca.directions[:, component] * summary.sd / pca.scale) for pca in (one, other)
    )
    return min(abs(float((first / np.linalg.norm(first)) @ (second / np.linalg.norm(second)))), 1)


def _correlation(value: float) -> str:
    """One that falls short is not rounded up to the mark."""
    return f"{value:.3f}" if value < ALIKE <= round(value, 2) else f"{value:.2f}"


def _standardizing(analysis: Analysis, centered: PCA, standardized: PCA) -> list[str]:
    """The answer, and then its reasons."""
    spreads, weights = standard_deviations(analysis), centered.directions[:, 0]
    widest, narrowest, heaviest = (
        in_sentence(analysis.variables[place])
        for place in (spreads.argmax(), spreads.argmin(), np.abs(weights).argmax())
    )
    if spreads.max() <= 1.001 * spreads.min():
        return ["Standardizing changes nothing here.", "The variables already have the same spread."]
    agreements = [
        _agreement(centered, standardized, place) for place in range(min(centered.rank, standardized.rank, 2))
    ]
    span = f"from {short_number(spreads.min())} ({narrowest}) to {short_number(spreads.max())} ({widest})"
    outcome = (
        f"PC1 has {percent(centered.proportion[0])} of the variance when centered and "
        f"{percent(standardized.proportion[0])} when standardized, and the two sets of scores correlate at "
        + " and ".join(f"{_correlation(value)} on PC{place + 1}" for place, value in enumerate(agreements))
    )
    if agreements[0] >= ALIKE and abs(weights @ standardized.directions[:, 0]) >= SAME_WEIGHTS:
        effect = "little for this table" if min(agreements) >= ALIKE else "PC1 little, but matters for PC2"
        return [f"Standardizing changes {effect}.", f"The standard deviations run {span}.", f"{outcome}."]
    if spreads.max() < LIKE_SPREADS * spreads.min():
        cause = f"The standard deviations are alike, {span}, but components of similar size are easily mixed"
    elif (share := float((weights**2).max())) > max(0.5, 1.5 * (standardized.directions[:, 0] ** 2).max()):
        cause = (
            f"The standard deviations run {span}, so with centering alone {heaviest} makes up "
            f"{percent(share, 0)} of PC1"
        )
    else:
        cause = (
            f"The standard deviations run {span}, so with centering alone the widest variables count for most"
        )
    return ["Standardizing matters for this table.", f"{cause}.", f"{outcome}."]


def _centering(raw: PCA) -> str:
    """The means' share of the raw total is what centering takes away."""
    summary = raw.summary
    share = float((np.hypot.reduce(summary.mean) / np.hypot.reduce(raw.lengths)) ** 2)
    if share < 0.05:
        return "Centering changes little, since the means are near zero."
    effect = (
        "mostly points at the means" if share > 0.5 else "mixes the means with the differences between cases"
    )
    return f"Without centering, the means make up {percent(share, 0)} of the total, so the raw PC1 {effect}."
