"""Which components are real: do they stand out from noise, and would another sample find them again?

Every sentence and table that judges a component takes its word from `judged`.
"""

from dataclasses import dataclass
from functools import partial
from typing import Literal

import numpy as np

import pca_core
from pca_core import Array, Bootstrap, Scaling
from pca_core.matrix import Mask

from ..messages import UserError
from ..prepare import Indices
from ..prepare.steps.derivative import Derivative
from ..progress import report
from . import pitfalls
from .analysis import Analysis
from .evidence import refusing
from .filling import widened

STEADY_DEGREES = 20
LEAST_CASES = 8
FEWEST_TESTED_VARIABLES = 10
FEWEST_RESAMPLED, MOST_RESAMPLED = 5, 20
FEW_VARIABLES = 12  # their loadings' intervals cost far less than resampling a second time

Word = Literal["one case", "untested", "unstable", "tied", "trusted", "steady"]


@dataclass(frozen=True, eq=False)
class Suggestion:
    components: int  # 0 when nothing stands out from noise
    scaling: Scaling  # of the fit that was tested
    shares: Array  # each component's share of the total, in that fit
    noise: Array  # the share that each tested component had to exceed
    draws: int  # 0 where the table is large enough for a formula


@dataclass(frozen=True)
class Verdict:
    component: int  # from 0
    word: Word
    stands_out: bool  # from noise
    wobble: float | None  # in degrees, if the cases could be resampled
    tied: tuple[int, ...]  # the run of neighbors that it cannot be told from, with itself; often empty
    lone_case: pitfalls.LoneCase | None


def has_sample_size(analysis: Analysis) -> bool:
    return analysis.has_cases or analysis.recipe.sample_size is not None


def dominant_variables(analysis: Analysis) -> Indices:
    """Those that dominate the fit or, if it is raw, the centered one."""
    scaling = _centered(analysis.recipe.scaling)
    if scaling == "standardized":
        return np.empty(0, np.intp)
    spreads = analysis.summary.sd / analysis.pca.scale
    return analysis.data_memo(("dominant", scaling), lambda: pitfalls.dominant_variables(spreads))


def tested_scaling(analysis: Analysis) -> Scaling:
    """Noise cannot be told from a pattern in a raw fit, nor behind a few variables in large units."""
    return "standardized" if len(dominant_variables(analysis)) else _centered(analysis.recipe.scaling)


def _centered(scaling: Scaling) -> Scaling:
    return "centered" if scaling == "raw" else scaling


def suggestion(analysis: Analysis) -> Suggestion:
    """How many components stand out from noise. A case that repeats another is no evidence."""
    analysis.require_sample_size("Comparing the components with noise")
    scaling = tested_scaling(analysis)

    def compare() -> Suggestion:
        pca = tested = analysis.pca if scaling == analysis.recipe.scaling else analysis.fit_as(scaling)
        values, filled = _evidence(analysis)
        distinct, step = pitfalls.distinct_cases(analysis), smoothed_over(analysis)
        if distinct is not None or step > 1:
            cells = slice(None) if distinct is None else distinct, slice(step // 2, None, step)
            values, filled = analysis.values[cells], None if filled is None else filled[cells]
            tested = pca_core.fit(values, scaling)
        progress = partial(report, "Comparing with noise")
        with refusing():
            found = pca_core.parallel_analysis(values, tested, filled, analysis.prepared.fill_rank, progress)
        count = min(len(found.threshold), pca.rank)
        noise = found.threshold[:count] / tested.variances[:count] * pca.proportion[:count]
        return Suggestion(min(found.suggested, count), scaling, pca.proportion, noise, found.draws)

    return analysis.data_memo(("parallel", scaling, analysis.pca.n_cases), compare)


def smoothed_over(analysis: Analysis) -> int:
    """Smoothing spreads each value's noise over its window, so only variables this far apart are tested."""
    window = max((step.window for step in analysis.prepared.steps if isinstance(step, Derivative)), default=1)
    return max(min(window, len(analysis.variables) // FEWEST_TESTED_VARIABLES), 1)


def _evidence(analysis: Analysis) -> tuple[Array | None, Mask | None]:
    return (analysis.values, analysis.filled) if analysis.has_cases else (None, None)


def standing_out(analysis: Analysis) -> int:
    """How many of this very fit's components stand out: none is known to, if another fit was tested."""
    if not has_sample_size(analysis) or tested_scaling(analysis) != analysis.recipe.scaling:
        return 0
    return suggestion(analysis).components


def independent_cases(analysis: Analysis) -> int:
    """How many the cases are worth, less the repeats, and less what each shares with the one before."""
    distinct, series = pitfalls.distinct_cases(analysis), pitfalls.series(analysis)
    count = analysis.pca.n_cases if distinct is None else len(distinct)
    return max(round(count * series.worth), min(count, LEAST_CASES)) if series else count


def is_trending(analysis: Analysis) -> bool:
    series = pitfalls.series(analysis)
    return series is not None and series.trending


def resampled_count(analysis: Analysis) -> int:
    return min(
        analysis.pca.rank, max(FEWEST_RESAMPLED, analysis.k, standing_out(analysis) + 1), MOST_RESAMPLED
    )


def can_resample(analysis: Analysis) -> bool:
    return has_sample_size(analysis) and independent_cases(analysis) >= LEAST_CASES


def stability(analysis: Analysis, loadings: bool = False) -> Bootstrap:
    """The same resamples serve with and without the `loadings`, whose intervals are slow on a wide table."""
    analysis.require_sample_size("Resampling")
    cases, count = independent_cases(analysis), resampled_count(analysis)
    loadings = loadings or len(analysis.variables) <= FEW_VARIABLES
    if cases < LEAST_CASES:
        raise UserError(
            f"Resampling needs at least {LEAST_CASES} different cases to say anything, and there are {cases}."
        )

    def resample() -> Bootstrap:
        (values, filled), progress = _evidence(analysis), partial(report, "Resampling the cases")
        with refusing():
            found = pca_core.bootstrap(
                values,
                analysis.pca,
                count,
                filled,
                analysis.prepared.fill_rank,
                progress,
                independent_cases=cases,
                loadings=loadings,
            )
        return widened(analysis, found)

    return analysis.memo(("bootstrap", count, cases, loadings), resample)


def judged(analysis: Analysis) -> tuple[Verdict, ...]:
    """A verdict on each of the first components."""
    count, real, trending = resampled_count(analysis), standing_out(analysis), is_trending(analysis)
    found = stability(analysis) if can_resample(analysis) else None
    runs = {component: run for run in (found.tied if found else ()) for component in run}
    lone_cases = pitfalls.lone_cases(analysis, count)

    def word(component: int) -> Word:
        if component in lone_cases:
            return "one case"
        if found is None or trending:
            return "untested"
        if component in runs and runs[component][-1] < real:
            return "tied"  # within a space that stands out as a whole, wobbling is what a tie means
        if found.angles[component] > STEADY_DEGREES:
            return "unstable"
        if component in runs:
            return "tied"
        return "trusted" if component < real else "steady"

    return tuple(
        Verdict(
            component,
            word(component),
            component < real,
            float(found.angles[component]) if found else None,
            runs.get(component, ()),
            lone_cases.get(component),
        )
        for component in range(count)
    )


def verdicts(analysis: Analysis) -> list[Word]:
    return [verdict.word for verdict in judged(analysis)]
