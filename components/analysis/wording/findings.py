"""The analysis in a few plain sentences. Each says only what the verdicts support."""

from collections.abc import Iterator

from ...messages import Action, Notice, counted, listed
from .. import trust
from ..analysis import Analysis
from ..evidence import keep
from ..pitfalls import total_effect
from ..trust import Verdict
from . import pitfalls
from .groups import separations
from .meaning import meaning
from .shares import percent
from .trust import be, component_list, runs, ties

MOST_SHARES = 5
NOTABLE_REPEATS = 0.05  # of the cases
MOST_IN_BRIEF = 3
BRIEF_LETTERS = 360  # about what the three lines above the Overview hold
UNTESTED_DESCRIBED = 2
OPENINGS: dict[trust.Word, str] = {"trusted": "", "untested": "In this sample, "}
EVIDENCE = Action("See why", {"tab": "components"})


def findings(analysis: Analysis, brief: bool = False) -> tuple[Notice, ...]:
    """Every trusted component is described, or if `brief`, those that fit are and the rest are named."""
    for most in range(MOST_IN_BRIEF, 0, -1) if brief else [None]:
        found = tuple(notice for notice in _findings(analysis, most) if notice)
        if sum(map(_letters, found)) <= BRIEF_LETTERS:
            break
    return found


def _letters(notice: Notice) -> int:
    return len(notice.text) + (len(notice.action.label) if notice.action else 0)


def _findings(analysis: Analysis, most_described: int | None) -> Iterator[Notice | None]:
    brief = most_described is not None
    if analysis.recipe.scaling == "raw":
        yield from (pitfalls.uncentered(analysis), _repeats(analysis), _how_many(analysis, brief))
        return
    verdicts, trending = trust.judged(analysis), trust.is_trending(analysis)
    yield pitfalls.series(analysis)
    if not trending:
        yield pitfalls.total(analysis) or pitfalls.units(analysis)
    yield from (_repeats(analysis), _how_many(analysis, brief))
    if trending:
        return
    # The first component to fall short may be one case that hides the rest.
    real = [verdict for verdict in verdicts if verdict.stands_out]
    lone = [verdict for verdict in verdicts[: len(real) + 1] if verdict.lone_case]
    alone = {
        verdict.component: pitfalls.lone_case(analysis, verdict) for verdict in lone[: 1 if brief else None]
    }
    if trust.tested_scaling(analysis) != analysis.recipe.scaling:
        yield from alone.values()
    else:
        if not trust.has_sample_size(analysis) or not len(trust.suggestion(analysis).noise):
            real = list(verdicts[:UNTESTED_DESCRIBED])
        said = (alone, _meanings(analysis, real, most_described), _doubts(real, brief))
        yield from (by_first.get(verdict.component) for verdict in verdicts for by_first in said)
        if not real:
            yield Notice("The loadings may be chance, so read little into them.")
    yield from separations(analysis, verdicts)


def _repeats(analysis: Analysis) -> Notice | None:
    """In a wide table, even one repeat makes a component."""
    wide = analysis.pca.n_cases < len(analysis.variables)
    return pitfalls.repeats(analysis, 0 if wide else NOTABLE_REPEATS)


def _how_many(analysis: Analysis, brief: bool) -> Notice:
    """In brief, each component's own share is left to the plots."""
    pca = analysis.pca
    if not trust.has_sample_size(analysis):
        return Notice(
            f"PC1 holds {percent(pca.proportion[0])} of the variance. To learn how many components stand out "
            "from noise, enter the number of cases behind this matrix as “Sample size”."
        )
    found = trust.suggestion(analysis)
    real, own = found.components, found.scaling == analysis.recipe.scaling
    if not len(found.noise):
        return Notice("There are too few cases to tell a component from noise.")
    count = counted(real, "component") if real else "no component"
    text = f"{count} {'stand' if real > 1 else 'stands'} out from noise"
    if not own:
        return Notice(f"Once {found.scaling}, {text}.")
    if trust.is_trending(analysis):
        return Notice(f"If the cases were independent, {count} would stand out from noise.")
    if not real:
        return Notice("No component stands out from noise.")
    shares = [percent(share) for share in pca.proportion[:real]]
    text += f", with {percent(pca.cumulative[real - 1])} of the variance"
    if not brief and real > MOST_SHARES:
        text += f" (from {shares[0]} for PC1 down to {shares[-1]} for PC{real})"
    elif not brief and real > 1:
        text += f" ({listed(shares)})"
    return Notice(f"{text}.", keep(real) if real != analysis.k else None)


def _called(verdicts: list[Verdict], *words: trust.Word) -> list[int]:
    return [verdict.component for verdict in verdicts if verdict.word in words]


def _meanings(analysis: Analysis, verdicts: list[Verdict], most_described: int | None) -> dict[int, Notice]:
    """Each sentence under the first component that it names, so that all can be put in order."""
    said, told = {}, [0] if total_effect(analysis) else []
    for word, opening in OPENINGS.items():
        members = [component for component in _called(verdicts, word) if component not in told]
        described, rest = members[:most_described], members[most_described or len(members) :]
        # In full, neighbors share a sentence.
        for run in ([member] for member in described) if most_described else runs(described):
            said[run[0]] = Notice(f"{opening}{'; '.join(meaning(analysis, member) for member in run)}.")
        if word == "trusted" and rest:
            said[rest[0]] = Notice(f"{component_list(rest)} can be trusted too.", EVIDENCE)
    return said


def _doubts(verdicts: list[Verdict], brief: bool) -> dict[int, Notice]:
    said = ties(verdicts)
    if unstable := _called(verdicts, "unstable"):
        names = f"{component_list(unstable)} {be(unstable)}"
        said[unstable[0]] = Notice(f"{names} unstable: another sample would give other loadings.")
    if brief and len(said) > 1:
        names = component_list(_called(verdicts, "tied", "unstable"))
        return {min(said): Notice(f"{names} are tied in size or unstable.")}
    return said
