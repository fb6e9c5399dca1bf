"""Which components are real: do they stand out from noise, and would another sample find them again?"""

from dataclasses import dataclass
from functools import partial

import numpy as np

import pca_core
from pca_core import Array, Bootstrap

from ..messages import Notice, UserError, counted, listed
from ..progress import report
from .analysis import Analysis
from .evidence import critical_z, keep, refusing
from .filling import widened
from .wording.shares import percent

STEADY_DEGREES = 20
LEAST_CASES = 8
SERIAL = 0.5  # the correlation between successive cases above which they are plainly not independent
FEWEST_RESAMPLED, MOST_RESAMPLED = 5, 20


@dataclass(frozen=True, eq=False)
class Suggestion:
    components: int  # 0 when nothing beats noise
    reason: str
    shares: Array  # each component's share of the total, in the fit that was judged
    noise: Array  # the share of the total that noise gives each component, at most, 95% of the time
    draws: int


def suggestion(analysis: Analysis) -> Suggestion:
    """How many components to keep, by parallel analysis. A raw fit is judged by the centered one."""
    raw = analysis.recipe.scaling == "raw"
    scaling = "centered" if raw else analysis.recipe.scaling

    def compare() -> tuple[int, Array, Array, int]:
        pca = analysis.summary.fit("centered") if raw else analysis.pca
        progress = partial(report, "Comparing with noise")
        with refusing():
            found = pca_core.parallel_analysis(
                analysis.values, pca, analysis.filled, analysis.prepared.fill_rank, progress
            )
        return found.suggested, pca.proportion, found.threshold / pca.variances.sum(), found.draws

    count, shares, noise, draws = analysis.data_memo(("parallel", scaling), compare)
    reason = _reason(count, shares, noise)
    return Suggestion(
        count, f"Judged on the centered data: {reason}" if raw else reason, shares, noise, draws
    )


def _reason(count: int, shares: Array, noise: Array) -> str:
    def versus(component: int) -> str:
        share, limit = shares[component], noise[component]
        digits = next((digits for digits in (1, 2) if abs(share - limit) > 0.01 / 10**digits), 3)
        return f"{percent(share, digits)} against {percent(min(limit, 1), digits)}"

    if not count:
        return f"Nothing beats noise: even PC1 is no larger than unrelated variables can give ({versus(0)})."
    reason = f"PC{count} is larger than unrelated variables would give ({versus(count - 1)})"
    if count < len(shares):
        hedge = " clearly so" if shares[count] > noise[count] else ""
        reason += f", and PC{count + 1} is not{hedge} ({versus(count)})"
    return f"{reason}."


def advice(analysis: Analysis) -> Notice:
    """The suggestion and its reason, with the click that follows it."""
    found = suggestion(analysis)
    if not found.components:
        return Notice(found.reason)
    settled = found.components == analysis.k or analysis.recipe.scaling == "raw"
    action = None if settled else keep(found.components)
    return Notice(f"Suggested: {counted(found.components, 'component')}. {found.reason}", action)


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
        return "tied" if component in tied else "trusted" if component < real else "steady"

    return [verdict(component, angle) for component, angle in enumerate(found.angles.tolist())]


def statement(analysis: Analysis) -> tuple[Notice, ...]:
    """Which components can be trusted, in plain sentences."""
    found, words = stability(analysis), np.array(verdicts(analysis))
    raw = analysis.recipe.scaling == "raw"
    sentences = [] if raw or "trusted" in words else ["No component can be trusted on its own."]
    meanings = {
        "trusted": "can be trusted: larger than noise, and steady in direction ({wobble}).",
        "steady": "{be} steady in direction ({wobble})"
        + ("." if raw else ", but too small to stand out from noise."),
        "unstable": "{be} unstable ({wobble}): another sample would give other loadings.",
    }
    for word, meaning in meanings.items():
        if len(members := np.flatnonzero(words == word)):
            low, high = (f"{extreme(found.angles[members]):.0f}°" for extreme in (np.min, np.max))
            wobble = f"wobble {low}" if low == high else f"wobble {low} to {high}"
            be = "is" if len(members) == 1 else "are"
            sentences.append(f"{named(members.tolist())} {meaning.format(be=be, wobble=wobble)}")
    sentences += [_tie(run, open_ended=run[-1] == len(words)) for run in found.tied]
    if analysis.recipe.scaling == "standardized" and len(analysis.variables) == 2:
        sentences.append("Two standardized variables always give directions at 45°, so little can wobble.")
    if serial := serial_correlation(analysis):
        sentences.append(
            f"But each case resembles the one before (correlation {serial:.2f} on PC1). That is harmless "
            "if the table was only sorted; for a series in time or space, these verdicts are too confident."
        )
    return tuple(map(Notice, sentences))


def serial_correlation(analysis: Analysis) -> float:
    """Of successive scores on PC1, or 0 if it is slight, or due to a table sorted by its groups."""
    scores = analysis.scores([0])[:, 0]
    groupings = [np.zeros(len(scores), int), *(analysis.groups(g)[0] + 1 for g in analysis.named("group"))]
    found = []
    for codes in groupings:
        within = scores - (np.bincount(codes, scores) / np.bincount(codes).clip(1))[codes]
        found.append(float(within[1:] @ within[:-1] / (within @ within or 1)))
    return min(found) if min(found) > max(SERIAL, critical_z(10) / np.sqrt(len(scores))) else 0


def _tie(run: tuple[int, ...], open_ended: bool) -> str:
    if open_ended:
        return (
            f"{named(list(run))} are nearly tied with their neighbors in size, so their order may be chance."
        )
    shape = "as a plane" if len(run) == 2 else f"as a {len(run)}-dimensional space"
    return f"{named(list(run))} are nearly tied in size: they mean something only together, {shape}."


def named(components: list[int]) -> str:
    """`PC1 and PC3`, or `PC2 to PC5` for an unbroken run of three or more."""
    if len(components) > 2 and components[-1] - components[0] == len(components) - 1:
        return f"PC{components[0] + 1} to PC{components[-1] + 1}"
    return listed([f"PC{component + 1}" for component in components], MOST_RESAMPLED)
