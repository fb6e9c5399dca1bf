"""How many components to keep and which to trust, in sentences."""

import numpy as np

from ...messages import Notice, counted, listed
from ..analysis import Analysis
from ..evidence import keep
from ..trust import MOST_RESAMPLED, Suggestion, serial_correlation, stability, suggestion, verdicts
from .shares import percent


def advice(analysis: Analysis) -> Notice:
    """The suggestion and its reason, with the click that follows it."""
    found, raw = suggestion(analysis), analysis.recipe.scaling == "raw"
    reason = f"Judged on the centered data: {_reason(found)}" if raw else _reason(found)
    if not found.components:
        return Notice(reason)
    action = None if raw or found.components == analysis.k else keep(found.components)
    return Notice(f"Suggested: {counted(found.components, 'component')}. {reason}", action)


def _reason(found: Suggestion) -> str:
    count, shares, noise = found.components, found.shares, found.noise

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
            sentences.append(f"{_component_list(members.tolist())} {meaning.format(be=be, wobble=wobble)}")
    sentences += [_tie(run, open_ended=run[-1] == len(words)) for run in found.tied]
    if analysis.recipe.scaling == "standardized" and len(analysis.variables) == 2:
        sentences.append("Two standardized variables always give directions at 45°, so little can wobble.")
    if serial := serial_correlation(analysis):
        sentences.append(
            f"But each case resembles the one before (correlation {serial:.2f} on PC1). That is harmless "
            "if the table was only sorted; for a series in time or space, these verdicts are too confident."
        )
    return tuple(map(Notice, sentences))


def _tie(run: tuple[int, ...], open_ended: bool) -> str:
    names = _component_list(list(run))
    if open_ended:
        return f"{names} are nearly tied with their neighbors in size, so their order may be chance."
    shape = "as a plane" if len(run) == 2 else f"as a {len(run)}-dimensional space"
    return f"{names} are nearly tied in size: they mean something only together, {shape}."


def _component_list(components: list[int]) -> str:
    """`PC1 and PC3`, or `PC2 to PC5` for an unbroken run of three or more."""
    if len(components) > 2 and components[-1] - components[0] == len(components) - 1:
        return f"PC{components[0] + 1} to PC{components[-1] + 1}"
    return listed([f"PC{component + 1}" for component in components], MOST_RESAMPLED)


def methods_sentences(analysis: Analysis) -> list[str]:
    """How the components were judged and with what result, for a paper."""
    if analysis.recipe.scaling == "raw":
        return []
    found = suggestion(analysis)
    return [
        f"Parallel analysis (Horn, 1965; 95% limit from {found.draws} simulated tables) found "
        f"{counted(found.components, 'component') if found.components else 'no component'} "
        "larger than expected of unrelated variables."
    ]
