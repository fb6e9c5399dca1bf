"""How many components to keep and which to trust, in sentences."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby

from ...messages import Notice, counted, listed
from .. import trust
from ..analysis import Analysis
from ..evidence import keep
from ..pitfalls import distinct_cases, series
from ..trust import MOST_RESAMPLED, Suggestion, Verdict
from . import pitfalls
from .meaning import meaning
from .shares import percent


def advice(analysis: Analysis) -> Notice:
    """The suggestion and its reason, with the click that follows it."""
    found = trust.suggestion(analysis)
    own, reason = found.scaling == analysis.recipe.scaling, _reason(found)
    if not own:
        reason = f"Once {found.scaling}: {reason}"
    if not found.components:
        return Notice(reason)
    action = keep(found.components) if own and found.components != analysis.k else None
    return Notice(f"Suggested: {counted(found.components, 'component')}. {reason}", action)


def _reason(found: Suggestion) -> str:
    count, shares, noise = found.components, found.shares, found.noise

    def versus(component: int) -> str:
        share, limit = shares[component], noise[component]
        digits = next((digits for digits in (1, 2) if abs(share - limit) > 0.01 / 10**digits), 3)
        return f"{percent(share, digits)} against {percent(min(limit, 1), digits)}"

    if not len(noise):
        return "There are too few cases to tell a component from noise."
    if not count:
        return f"Even PC1 is no larger than noise can be ({versus(0)})."
    reason = f"PC{count} is larger than noise ({versus(count - 1)})"
    if count < len(noise):
        return f"{reason}, and PC{count + 1} is not ({versus(count)})."
    if count < len(shares):
        return f"{reason}. No more components can be tested in a table of this size."
    return f"{reason}."


def statement(analysis: Analysis) -> tuple[Notice, ...]:
    """Every verdict, in plain sentences."""
    return tuple(notice for notice in _statement(analysis) if notice)


def _statement(analysis: Analysis) -> Iterator[Notice | None]:
    verdicts = trust.judged(analysis)
    yield from (pitfalls.series(analysis), pitfalls.repeats(analysis))
    yield pitfalls.total(analysis) or pitfalls.units(analysis)

    def sentence(word: trust.Word, ending: str) -> dict[int, Notice]:
        members = [verdict for verdict in verdicts if verdict.word == word]
        if not members:
            return {}
        components = [verdict.component for verdict in members]
        ending = ending.format(be=be(components), wobble=_wobble(members))
        return {components[0]: Notice(f"{component_list(components)} {ending}")}

    compared = trust.tested_scaling(analysis) == analysis.recipe.scaling
    words = {verdict.word for verdict in verdicts}
    if compared and not words & {"trusted", "untested"}:
        yield Notice("No component can be trusted on its own.")
    small = "but not shown to be larger than noise" if compared else "but not compared with noise in this fit"
    said: list[Mapping[int, Notice | None]] = [
        sentence("trusted", "can be trusted: larger than noise, and steady in direction ({wobble})."),
        {verdict.component: pitfalls.lone_case(analysis, verdict) for verdict in verdicts},
        ties(verdicts),
        sentence("steady", f"{{be}} steady in direction ({{wobble}}), {small}."),
        sentence("unstable", "{be} unstable ({wobble}): another sample would give other loadings."),
        sentence("untested", f"{{be}} untested: {_why_untested(analysis)}."),
    ]
    yield from (by_first.get(verdict.component) for verdict in verdicts for by_first in said)
    if analysis.recipe.scaling == "standardized" and len(analysis.variables) == 2:
        yield Notice("Two standardized variables always give directions at 45°, so little can wobble.")


def meanings(analysis: Analysis) -> list[str]:
    """What each judged component stands for, or why that is not said."""
    withheld = {
        "one case": "It is mostly a single case",
        "untested": "It may not hold beyond this sample",
        "unstable": "Another sample would give other loadings",
        "tied": "It means something only together with its neighbor",
        "steady": "It is not shown to be larger than noise",
    }
    return [
        withheld.get(verdict.word) or meaning(analysis, verdict.component, subject="It")
        for verdict in trust.judged(analysis)
    ]


def _why_untested(analysis: Analysis) -> str:
    if not trust.has_sample_size(analysis):
        return "a verdict needs the number of cases behind this matrix, as “Sample size”"
    if trust.is_trending(analysis):
        return "resampling cannot tell a pattern from a trend"
    return f"resampling needs at least {trust.LEAST_CASES} different cases"


def _wobble(verdicts: Sequence[Verdict]) -> str:
    angles = [round(verdict.wobble or 0) for verdict in verdicts]
    low, high = min(angles), max(angles)
    return f"wobble {low}°" if low == high else f"wobble {low}° to {high}°"


def ties(verdicts: Sequence[Verdict]) -> dict[int, Notice]:
    """A sentence for each run of neighbors that has some of these `verdicts` tied, under its first."""
    tied, said = [verdict for verdict in verdicts if verdict.word == "tied"], {}
    for run, group in groupby(tied, key=lambda verdict: verdict.tied):
        members = [verdict.component for verdict in group]
        if len(members) < len(run):
            size = f"{be(members)} nearly tied in size with a neighbor"
            ending = f"{size}, so another sample could give other loadings."
        elif len(run) == 2:
            ending = "are nearly tied in size: they mean something only together, as a plane."
        else:
            ending = "are each nearly tied in size with the next: they mean something only together."
        said[members[0]] = Notice(f"{component_list(members)} {ending}")
    return said


def be(components: Sequence[int]) -> str:
    return "is" if len(components) == 1 else "are"


def runs(components: Sequence[int]) -> Iterator[list[int]]:
    """The unbroken runs of neighbors."""
    for _, pairs in groupby(enumerate(components), key=lambda pair: pair[1] - pair[0]):
        yield [component for _, component in pairs]


def component_list(components: Sequence[int]) -> str:
    """`PC1 and PC3`, with `PC2 to PC5` for each unbroken run of three or more."""
    parts = []
    for run in runs(components):
        names = [f"PC{component + 1}" for component in run]
        parts += [f"{names[0]} to {names[-1]}"] if len(names) > 2 else names
    return listed(parts, MOST_RESAMPLED)


def methods_sentences(analysis: Analysis) -> list[str]:
    """How the components were judged and with what result, for a paper."""
    if analysis.recipe.scaling == "raw" or not trust.has_sample_size(analysis):
        return []
    found = trust.suggestion(analysis)
    if not len(found.noise):
        return []
    made = (
        "made by giving the residuals random signs"
        if analysis.has_cases
        else "made from simulated normal cases"
    )
    null = (
        f"up to {found.draws} null tables {made}"
        if found.draws
        else "the large-sample law of the largest noise component"
    )
    subject = (
        "each component" if found.scaling == analysis.recipe.scaling else f"each {found.scaling} component"
    )
    count = counted(found.components, "component") if found.components else "no component"
    sentences = [
        f"Sequential parallel analysis, which tests {subject} given those before it against {null} "
        f"(98% limit), found {count} larger than noise."
    ]
    if (distinct := distinct_cases(analysis)) is not None:
        sentences.append(f"Only the {len(distinct):,} distinct cases counted as evidence.")
    if (step := trust.smoothed_over(analysis)) > 1:
        sentences.append(f"It used one variable in {step}, since smoothing gives neighbors the same noise.")
    if serial := series(analysis):
        sentences.append(
            f"That test takes the cases to be independent, but successive scores on PC1 correlated by "
            f"{min(serial.correlation, 0.99):.2f}."
        )
    return sentences + _resampling_sentences(analysis)


def _resampling_sentences(analysis: Analysis) -> list[str]:
    outcomes = {
        "trusted": f"stable (median angle to the resampled direction at most {trust.STEADY_DEGREES}°)",
        "tied": "nearly tied in size with a neighbor",
        "unstable": "unstable",
        "one case": "due largely to a single case",
    }
    real = [verdict for verdict in trust.judged(analysis) if verdict.stands_out]
    clauses = [
        f"{component_list(members)} {'was' if len(members) == 1 else 'were'} {outcome}"
        for word, outcome in outcomes.items()
        if (members := [verdict.component for verdict in real if verdict.word == word])
    ]
    if not clauses or not trust.can_resample(analysis):
        return []
    source = "the cases" if analysis.has_cases else "normal cases with this matrix"
    return [f"In {trust.stability(analysis).draws} bootstrap resamples of {source}, {'; '.join(clauses)}."]
