"""What was done, in words: a methods paragraph for a paper, and the settings as a list."""

from collections.abc import Iterator
from dataclasses import asdict

from ..analysis import Analysis, after_fit
from ..analysis.rotation import can_rotate
from ..analysis.wording.shares import in_sentence, percent
from ..analysis.wording.trust import methods_sentences
from ..data import Role
from ..messages import counted, listed
from ..prepare.step import was
from ..spec import Recipe
from ..version import VERSION

SCALINGS = {
    "raw": "The variables were neither centered nor scaled, so each component's size is a mean square",
    "centered": "The variables were centered but not scaled, so the covariance matrix was analysed",
    "standardized": "The variables were centered and scaled to unit variance, so the correlation matrix "
    "was analysed",
    "pareto": "The variables were centered and divided by the square roots of their standard deviations "
    "(Pareto scaling)",
}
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


def settings(analysis: Analysis) -> list[tuple[str, str]]:
    """Each fact that the numbers depend on, by name. The notices tell the rest."""
    table, recipe = analysis.table, analysis.recipe
    facts = {
        "Data": table.name,
        **{
            name.replace("_", " ").capitalize(): _option(value)
            for name, value in asdict(table.reading).items()
        },
        **_counts_of_cases(analysis),
        "Variables analysed": len(analysis.variables),
        **{title: listed(names, 50) for role, title in ROLES.items() if (names := analysis.named(role))},
        **{name: fact for step in analysis.prepared.steps for name, fact in step.facts().items()},
        "Renamed": listed([f"{old} as {new}" for old, new in _renames(recipe)], 50),
        "Scaling": recipe.scaling,
        "Divisor": recipe.divisor,
        "Components kept": analysis.k,
        "Rotation": recipe.rotation if can_rotate(analysis) else "",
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


def _option(value: object) -> str:
    """A reading option in words; empty where it played no part."""
    if value is True:
        return "yes"
    if value is None or value is False:
        return ""
    if isinstance(value, tuple):
        return ", ".join(value)
    words = {",": "comma", ".": "point", ";": "semicolon", "\t": "tab", " ": "white space", "0": "none"}
    return words.get(str(value), str(value))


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
    slots = {analysis.table.column(name).slot for name in analysis.variables}
    if slots.intersection(analysis.table.below_detection[1].tolist()):
        yield (
            "Values below the detection limit were replaced by half that limit or, where none was stated, "
            "by half the variable's smallest positive value."
        )


def _other_columns(analysis: Analysis) -> Iterator[str]:
    unused_by_cause: dict[str, list[str]] = {}
    for column in map(analysis.table.column, analysis.named("ignored")):
        if column.slot is not None:
            cause = f"({column.reason})" if column.role == "ignored" else "by the analyst"
            unused_by_cause.setdefault(cause, []).append(in_sentence(column.name))
    for cause, names in unused_by_cause.items():
        subject = "The column" if len(names) == 1 else "The columns"
        yield f"{subject} {listed(names)} {was(len(names))} excluded {cause}."
    if extra := analysis.named("supplementary"):
        yield f"{listed(extra)} {was(len(extra))} treated as supplementary, taking no part in the fit."


def _fit(analysis: Analysis) -> Iterator[str]:
    pca, recipe, k = analysis.pca, analysis.recipe, analysis.k
    yield f"{SCALINGS[recipe.scaling]}, with divisor {recipe.divisor.replace('-', ' − ')}."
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
    yield from after_fit.methods_sentences(analysis)
    yield f"The analysis was made with PCA Lab {VERSION}."
