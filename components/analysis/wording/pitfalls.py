"""What must be said before any component is interpreted, each with its remedy."""

import numpy as np

from ...messages import Action, Notice, counted, listed
from .. import pitfalls, trust
from ..analysis import Analysis
from ..evidence import STANDARDIZE
from .meaning import meaning
from .shares import in_sentence, percent

USUAL_GENES, USUAL_WINDOW = 500, 15
MOST_WORTH = 0.8  # cases that are worth more than this share of their number lose little


def repeats(analysis: Analysis, least_share: float = 0) -> Notice | None:
    """Said only if they are at least this share of the cases."""
    if (distinct := pitfalls.distinct_cases(analysis)) is None:
        return None
    count = len(analysis.rows) - len(distinct)
    if count < least_share * len(analysis.rows):
        return None
    return Notice(
        f"{counted(count, 'case')} {'repeats' if count == 1 else 'repeat'} an earlier one exactly, so only "
        f"the {len(distinct):,} different cases count as evidence."
    )


def series(analysis: Analysis) -> Notice | None:
    if (found := pitfalls.series(analysis)) is None:
        return None
    alike = f"Each case resembles the one before (correlation {min(found.correlation, 0.99):.2f} on PC1)"
    changes = Action("Analyze the changes", {"changes": "difference"})
    if found.trending:
        text = f"{alike}, as in a series with a trend. Trends alone make large components."
    elif found.worth < MOST_WORTH:
        text = f"{alike}, so these are worth about {trust.independent_cases(analysis):,} independent cases."
    else:
        text = f"{alike}, as in a series or a sorted table."
    return Notice(text, changes if analysis.recipe.changes == "none" else None)


def total(analysis: Analysis) -> Notice | None:
    if (found := pitfalls.total_effect(analysis)) is None:
        return None
    if found.kind == "counts":
        change: dict[str, object] = {"normalize": "total", "transform": "log1p"}
        if len(analysis.named("active")) > USUAL_GENES:
            change["most_variable"] = analysis.recipe.most_variable or USUAL_GENES
    else:
        change = {"normalize": "snv", "derivative": 1, "window": USUAL_WINDOW}
    remedy = Action(f"Prepare as {found.kind}", change | {"scaling": "centered"})
    return Notice(f"{meaning(analysis, 0)}.", remedy)


def units(analysis: Analysis) -> Notice | None:
    widest, pca = trust.dominant_variables(analysis), analysis.pca
    if not len(widest) or pca.scaling == "raw":
        return None
    spreads = pca.lengths / pca.lengths.max()
    share = percent(np.sum(spreads[widest] ** 2) / np.sum(spreads**2))
    names = listed([in_sentence(analysis.variables[place]) for place in widest])
    supplied = percent(min(np.sum(pca.directions[widest, 0] ** 2), 1), 0)
    if len(widest) == 1:
        text = f"dominates: in its units it holds {share} of all the variance, and supplies {supplied} of PC1"
    else:
        text = f"dominate: in their units they hold {share} of all the variance, and supply {supplied} of PC1"
    return Notice(f"{names} {text}.", STANDARDIZE)


def uncentered(analysis: Analysis) -> Notice | None:
    pca = analysis.pca
    if pca.scaling != "raw":
        return None
    from_mean = (pca.scores(pca.mean[None], 1)[0, 0] * np.sqrt(pca.n_cases) / pca.singular_values[0]) ** 2
    if from_mean > 0.5:
        return Notice(
            "Without centering, PC1 mostly points at the mean, not along the variation.", STANDARDIZE
        )
    return Notice(f"Without centering, PC1 holds {percent(pca.proportion[0])} of the mean square.")


def lone_case(analysis: Analysis, verdict: trust.Verdict) -> Notice | None:
    if (lone := verdict.lone_case) is None:
        return None
    (name,), row = analysis.names(np.array([lone.position])), int(analysis.rows[lone.position])
    # A label that is a bare number would read as a count.
    name = f"case {name}" if name.isdecimal() else in_sentence(name)
    return Notice(
        f"PC{verdict.component + 1} owes {percent(min(lone.share, 1), 0)} of its {analysis.spread_name} to "
        f"one case, {name}.",
        Action(f"Look at {name}", {"tab": "cases", "case": row}),
    )
