"""What was done, in words: a methods paragraph for a paper, and the settings as a list."""

from collections.abc import Iterator
from typing import Any

from ..analysis import Analysis, adequacy
from ..analysis.clustering import CELLS, MOST_LINKED, MOST_SUGGESTED, cluster_count
from ..analysis.rotation import is_chosen, is_exported, method_of
from ..analysis.wording.shares import in_sentence, percent
from ..analysis.wording.trust import methods_sentences
from ..data import Role
from ..messages import counted, listed
from ..prepare.step import was
from ..spec import SETTINGS, Recipe
from ..version import VERSION

SCALINGS = {
    "raw": "neither centered nor scaled",
    "centered": "centered but not scaled",
    "standardized": "centered and scaled to unit variance",
    "pareto": "centered and divided by the square roots of their standard deviations (Pareto scaling)",
}
CONSEQUENCES = {
    "raw": ", so each component's size is a mean square",
    "centered": ", so the covariance matrix was analysed",
    "standardized": ", so the correlation matrix was analysed",
    "pareto": "",
}
ROTATIONS = {"varimax": "varimax", "promax": "promax (power 4)", "oblimin": "direct oblimin (delta 0)"}
ROLES: dict[Role, str] = {
    "supplementary": "Supplementary variables",
    "group": "Groups",
    "label": "Case labels",
    "ignored": "Columns not used",
}


def methods(analysis: Analysis) -> str:
    """A paragraph ready to paste into a paper."""
    steps = [step.methods() for step in analysis.prepared.steps]
    return " ".join([*_data(analysis), *_other_columns(analysis), *steps, *_fit(analysis)])


def scaling_sentences(analysis: Analysis, in_full: bool = False) -> Iterator[str]:
    """A matrix is centered already, and a correlation matrix standardized, whatever scaling is chosen."""
    scaling, divisor = analysis.recipe.scaling, analysis.recipe.divisor.replace("-", " − ")
    if analysis.has_cases:
        detail = f"{CONSEQUENCES[scaling]}, with divisor {divisor}" if in_full else ""
        yield f"The variables were {SCALINGS[scaling]}{detail}."
    elif analysis.table.matrix == "covariance" and scaling == "standardized":
        yield "The covariances were turned into correlations."
    elif analysis.table.matrix == "covariance" and scaling == "pareto":
        yield "Each variable was divided by the square root of its standard deviation (Pareto scaling)."


def cluster_sentences(analysis: Analysis) -> Iterator[str]:
    if not analysis.recipe.clusters:
        return
    long = len(analysis.rows) > MOST_LINKED
    first = f", after k-means had gathered them into about {CELLS} cells" if long else ""
    scores = "PC1" if analysis.k == 1 else f"the first {analysis.k} components"
    yield (
        f"The cases were divided into {cluster_count(analysis)} clusters by Ward's method on their scores on "
        f"{scores}{first}."
    )
    if analysis.recipe.clusters == "auto":
        yield (
            f"That number, of at most {MOST_SUGGESTED}, gave the largest relative fall in the within-cluster "
            "sum of squares."
        )


def settings(analysis: Analysis) -> list[tuple[str, str]]:
    """Each fact that the numbers depend on, by name. The notices tell the rest."""
    table, recipe = analysis.table, analysis.recipe
    facts = {
        "Data": table.name,
        **{SETTINGS[name].label: _option(name, value) for name, value in vars(table.reading).items()},
        **_counts_of_cases(analysis),
        "Variables analysed": len(analysis.variables),
        **{title: listed(names, 50) for role, title in ROLES.items() if (names := analysis.named(role))},
        **{name: fact for step in analysis.prepared.steps for name, fact in step.facts().items()},
        "Renamed": listed([f"{old} as {new}" for old, new in _renames(recipe)], 50),
        "Scaling": recipe.scaling,
        "Divisor": recipe.divisor,
        "Components kept": analysis.k,
        "Rotation": method_of(analysis) if is_exported(analysis) else "",
        "Clusters": cluster_count(analysis) if recipe.clusters else "",
        "Numerical rank": analysis.pca.rank,
        "Made with": f"PCA Lab {VERSION}",
    }
    return [(name, str(value)) for name, value in facts.items() if value != ""]


def _counts_of_cases(analysis: Analysis) -> dict[str, object]:
    if analysis.has_cases:
        return {"Cases read": analysis.table.n_rows, "Cases analysed": len(analysis.rows)}
    return {
        "Input": f"a {analysis.table.matrix} matrix",
        "Sample size": analysis.recipe.sample_size or "unknown",
    }


def _renames(recipe: Recipe) -> Iterator[tuple[str, str]]:
    yield from recipe.rename.items()
    for groups in recipe.rename_groups.values():
        yield from groups.items()


def _option(name: str, value: Any) -> str:
    """A reading option in words; empty where it played no part."""
    if value is True:
        return "yes"
    if value is None or value is False:
        return ""
    if isinstance(value, tuple):
        return listed([str(item) for item in value], 50)
    if isinstance(value, dict):
        return "; ".join(f"{column}: {' < '.join(order)}" for column, order in value.items() if order)
    if name == "header_row" and value == 0:
        return "none"
    return SETTINGS[name].choices.get(value, str(value))


def _data(analysis: Analysis) -> Iterator[str]:
    names = f" ({listed(analysis.variables, 12)})" if len(analysis.variables) <= 12 else ""
    variables = f"{counted(len(analysis.variables), 'variable')}{names}"
    opening = "Principal component analysis was performed on"
    if not analysis.has_cases:
        size = analysis.recipe.sample_size
        source = f", computed from {counted(size, 'case')}" if size else ""
        yield f"{opening} the {analysis.table.matrix} matrix of {variables}{source}."
        return
    yield f"{opening} {counted(len(analysis.rows), 'case')} and {variables}."
    yield from _worded_answers(analysis)
    slots = {analysis.table.column(name).slot for name in analysis.variables}
    if slots.intersection(analysis.table.below_detection[1].tolist()):
        yield (
            "Values below the detection limit were replaced by half that limit or, where none was stated, "
            "by half the variable's smallest positive value."
        )


def _worded_answers(analysis: Analysis) -> Iterator[str]:
    """How words became numbers is a choice of the analysis, which a reader cannot guess."""
    columns = {column.name: column for column in analysis.table.columns if column.order}
    names_by_order: dict[tuple[str, ...], list[str]] = {}
    for name in filter(columns.__contains__, analysis.variables):
        names_by_order.setdefault(columns[name].order, []).append(in_sentence(name))
    for order, names in names_by_order.items():
        answers = listed([f"“{answer}”" for answer in order], 12)
        yield f"In {listed(names)}, the answers {answers} were scored in that order, one unit apart."


def _other_columns(analysis: Analysis) -> Iterator[str]:
    unused_by_cause: dict[str, list[str]] = {}
    for column in map(analysis.table.column, analysis.named("ignored")):
        if column.slot is not None:
            reason = column.reason.partition(",")[0]  # the rest says why it is no group either
            cause = f"({reason})" if column.role == "ignored" else "by the analyst"
            unused_by_cause.setdefault(cause, []).append(in_sentence(column.name))
    for cause, names in unused_by_cause.items():
        subject = "The column" if len(names) == 1 else "The columns"
        yield f"{subject} {listed(names)} {was(len(names))} excluded {cause}."
    if extra := analysis.named("supplementary"):
        work = "the preparation or the fit" if analysis.prepared.changes_values else "the fit"
        yield f"{listed(extra)} {was(len(extra))} treated as supplementary, taking no part in {work}."


def _fit(analysis: Analysis) -> Iterator[str]:
    pca, k = analysis.pca, analysis.k
    yield from scaling_sentences(analysis, in_full=True)
    flipped = [f"PC{component + 1}" for component in analysis.flipped]
    exceptions = f" (reversed for {listed(flipped)})" if flipped else ""
    yield (
        "Components were obtained by singular value decomposition, and each was signed so that its largest "
        f"loading is positive{exceptions}."
    )
    shares = ", ".join(f"PC{place + 1} {percent(share)}" for place, share in enumerate(pca.proportion[:k]))
    each = f" ({shares})" if 1 < k <= 5 else ""
    retained = "component was" if k == 1 else f"{k:,} components were"
    yield (
        f"The first {retained} retained, accounting for "
        f"{percent(pca.cumulative[k - 1])} of the total {analysis.spread_name}{each}."
    )
    yield from methods_sentences(analysis)
    yield from adequacy.sentences(analysis)
    if is_chosen(analysis) and is_exported(analysis):
        rotation = ROTATIONS[method_of(analysis)]
        yield f"The {k} retained components were rotated by {rotation}, with Kaiser normalization."
    yield from cluster_sentences(analysis)
    yield f"The analysis was made with PCA Lab {VERSION}."
