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
from .trust import be, component_list, ties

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
    yield from (pitfalls.lone_case(analysis, verdict) for verdict in lone[: 1 if brief else None])
    if trust.tested_scaling(analysis) == analysis.recipe.scaling:
        if not trust.has_sample_size(analysis) or not len(trust.suggestion(analysis).noise):
            real = list(verdicts[:UNTESTED_DESCRIBED])
        yield from _components(analysis, real, most_described)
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


def _components(analysis: Analysis, verdicts: list[Verdict], most_described: int | None) -> Iterator[Notice]:
    brief = most_described is not None
    if not verdicts:
        yield Notice("The loadings may be chance, so read little into them.")
        return

    def called(word: trust.Word) -> list[int]:
        return [verdict.component for verdict in verdicts if verdict.word == word]

    told = [0] if total_effect(analysis) else []
    for word, opening in OPENINGS.items():
        members = [component for component in called(word) if component not in told]
        cut = most_described or len(members)
        meanings = [meaning(analysis, member) for member in members[:cut]]
        if brief:
            yield from (Notice(f"{opening}{said}.") for said in meanings)
        elif meanings:
            yield Notice(f"{opening}{'; '.join(meanings)}.")
        if word == "trusted" and members[cut:]:
            yield Notice(f"{component_list(members[cut:])} can be trusted too.", EVIDENCE)
    doubts = list(ties(verdicts))
    if unstable := called("unstable"):
        names = f"{component_list(unstable)} {be(unstable)}"
        doubts.append(Notice(f"{names} unstable: another sample would give other loadings."))
    if brief and len(doubts) > 1:
        doubts = [
            Notice(f"{component_list(sorted(called('tied') + unstable))} are tied in size or unstable.")
        ]
    yield from doubts
