"""Which components are real: do they stand out from noise, and would another sample find them again?"""

from dataclasses import dataclass
from functools import partial

import numpy as np

import pca_core
from pca_core import Array, Bootstrap

from ..messages import UserError
from ..progress import report
from .analysis import Analysis
from .evidence import critical_z, refusing
from .filling import widened

STEADY_DEGREES = 20
LEAST_CASES = 8
SERIAL = 0.5  # the correlation between successive cases above which they are plainly not independent
FEWEST_RESAMPLED, MOST_RESAMPLED = 5, 20


@dataclass(frozen=True, eq=False)
class Suggestion:
    components: int  # 0 when nothing beats noise
    shares: Array  # each component's share of the total, in the fit that was judged
    noise: Array  # the share of the total that noise gives each component, at most, 95% of the time
    draws: int


def suggestion(analysis: Analysis) -> Suggestion:
    """How many components to keep, by parallel analysis. A raw fit is judged by the centered one."""
    raw = analysis.recipe.scaling == "raw"
    scaling = "centered" if raw else analysis.recipe.scaling

    def compare() -> Suggestion:
        pca = analysis.summary.fit("centered") if raw else analysis.pca
        progress = partial(report, "Comparing with noise")
        with refusing():
            found = pca_core.parallel_analysis(
                analysis.values, pca, analysis.filled, analysis.prepared.fill_rank, progress
            )
        return Suggestion(found.suggested, pca.proportion, found.threshold / pca.variances.sum(), found.draws)

    return analysis.data_memo(("parallel", scaling), compare)


def resampled_count(analysis: Analysis) -> int:
    return min(analysis.pca.rank, max(FEWEST_RESAMPLED, analysis.k), MOST_RESAMPLED)


def stability(analysis: Analysis) -> Bootstrap:
    if (n := len(analysis.rows)) < LEAST_CASES:
        raise UserError(f"Resampling needs at least {LEAST_CASES} cases to say anything, and there are {n}.")
    count = resampled_count(analysis)

    def resample() -> Bootstrap:
        progress = partial(report, "Resampling the cases")
        with refusing():
            found = pca_core.bootstrap(
                analysis.values, analysis.pca, count, analysis.filled, analysis.prepared.fill_rank, progress
            )
        return widened(analysis, found)

    return analysis.memo(("bootstrap", count), resample)


def verdicts(analysis: Analysis) -> list[str]:
    """A word for each resampled component. A raw fit is not compared with noise, so none is "trusted"."""
    found = stability(analysis)
    real = 0 if analysis.recipe.scaling == "raw" else suggestion(analysis).components
    tied = {component for run in found.tied for component in run}

    def verdict(component: int, angle: float) -> str:
        if angle > STEADY_DEGREES:
            return "unstable"
        if component in tied:
            return "tied"
        return "trusted" if component < real else "steady"

    return [verdict(component, angle) for component, angle in enumerate(found.angles.tolist())]


def serial_correlation(analysis: Analysis) -> float:
    """Of successive scores on PC1, or 0 if it is slight, or due to a table sorted by its groups."""
    scores = analysis.scores([0])[:, 0]
    groupings = [np.zeros(len(scores), int), *(analysis.groups(g)[0] + 1 for g in analysis.named("group"))]
    found = []
    for codes in groupings:
        within = scores - (np.bincount(codes, scores) / np.bincount(codes).clip(1))[codes]
        found.append(float(within[1:] @ within[:-1] / (within @ within or 1)))
    return min(found) if min(found) > max(SERIAL, critical_z(10) / np.sqrt(len(scores))) else 0
