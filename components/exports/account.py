"""What was done, in words: a methods paragraph for a paper, and the settings as a list."""

from collections.abc import Iterator
from dataclasses import asdict

from ..analysis import Analysis, trust
from ..analysis.wording.shares import in_sentence, percent
from ..data import Role
from ..messages import counted, listed
from ..prepare.prepared import TRANSFORMS
from ..version import VERSION

SCALINGS = {
    "raw": "The variables were neither centered nor scaled, so each component's size is a mean square",
    "centered": "The variables were centered but not scaled, so the covariance matrix was analysed",
    "standardized": "The variables were centered and scaled to unit variance, so the correlation matrix "
    "was analysed",
}
ROLES: dict[Role, str] = {
    "supplementary": "Supplementary variables",
    "group": "Groups",
    "label": "Case labels",
    "ignored": "Columns not used",
}


def methods(analysis: Analysis) -> str:
    """A paragraph ready to paste into a paper."""
    return " ".join([*_data(analysis), *_cases(analysis), *_variables(analysis), *_fit(analysis)])


def settings(analysis: Analysis) -> list[tuple[str, str]]:
    """Each fact that the numbers depend on, by name. The notices tell the rest."""
    table, recipe = analysis.table, analysis.recipe
    rows = [f"{row + 1}" for row in sorted(set(recipe.left_out))]
    facts = {
        "Data": table.name,
        **{
            name.replace("_", " ").capitalize(): _option(value)
            for name, value in asdict(table.reading).items()
        },
        "Cases read": table.n_rows,
        "Cases analysed": len(analysis.rows),
        "Cases left out by choice (from 1)": listed(rows, 100),
        "Variables analysed": len(analysis.variables),
        **{title: listed(names, 50) for role, title in ROLES.items() if (names := analysis.named(role))},
        "Transform": TRANSFORMS[recipe.transform][0] if recipe.transform != "none" else "none",
        "Scaling": recipe.scaling,
        "Divisor": recipe.divisor,
        "Components kept": analysis.k,
        "Numerical rank": analysis.pca.rank,
        "Made with": f"PCA Lab {VERSION}",
    }
    return [(name, str(value)) for name, value in facts.items() if value != ""]


def _option(value: object) -> str:
    """A reading option in words; empty where it played no part."""
    if value is None or isinstance(value, bool):
        return "yes" if value else ""
    if isinstance(value, tuple):
        return ", ".join(value)
    words = {",": "comma", ".": "point", ";": "semicolon", "\t": "tab", " ": "white space", "0": "none"}
    return words.get(str(value), str(value))


def _data(analysis: Analysis) -> Iterator[str]:
    names = f" ({listed(analysis.variables, 12)})" if len(analysis.variables) <= 12 else ""
    yield (
        f"Principal component analysis was performed on {counted(len(analysis.rows), 'case')} and "
        f"{counted(len(analysis.variables), 'variable')}{names}."
    )
    slots = {analysis.table.column(name).slot for name in analysis.variables}
    if slots.intersection(analysis.table.below_detection[1].tolist()):
        yield (
            "Values below the detection limit were replaced by half that limit or, where none was stated, "
            "by half the variable's smallest positive value."
        )
    if analysis.recipe.transform != "none":
        formula = TRANSFORMS[analysis.recipe.transform][0]
        yield f"Each variable was transformed by {formula} (natural logarithm)."


def _cases(analysis: Analysis) -> Iterator[str]:
    total, chosen = analysis.table.n_rows, len(set(analysis.recipe.left_out))
    lacking = "for missing values" if analysis.prepared.method == "leave_out" else "for having no values"
    causes = {"by the analyst": chosen, lacking: total - chosen - len(analysis.rows)}
    if parts := [f"{n:,} {_was(n)} excluded {cause}" for cause, n in causes.items() if n]:
        yield f"Of the {total:,} cases in the table, {listed(parts)}."
    if (filled := analysis.filled) is not None and (cells := int(filled.sum())):
        how = (
            f"regularized iterative PCA (Josse and Husson, 2012) of rank {rank}, chosen by cross-validation"
            if (rank := analysis.prepared.fill_rank)
            else "the variable's mean"
        )
        share = f"{100 * cells / filled.size:.2g}% of the cells"
        cases = counted(int(filled.any(axis=1).sum()), "case")
        yield f"In {cases}, {counted(cells, 'missing value')} ({share}) {_was(cells)} imputed by {how}."


def _variables(analysis: Analysis) -> Iterator[str]:
    active, kept = analysis.named("active"), set(analysis.variables)
    if unused := [name for name in active if name not in kept]:
        if len(kept) == analysis.recipe.most_variable:
            yield f"The variables were the {len(kept):,} with the largest variance among {len(active):,}."
        else:
            yield f"{listed(unused)} did not vary among these cases, and {_was(len(unused))} excluded."
    unused_by_cause: dict[str, list[str]] = {}
    for column in map(analysis.table.column, analysis.named("ignored")):
        if column.slot is not None:
            cause = f"({column.reason})" if column.role == "ignored" else "by the analyst"
            unused_by_cause.setdefault(cause, []).append(in_sentence(column.name))
    for cause, names in unused_by_cause.items():
        yield f"The column{'s' * (len(names) > 1)} {listed(names)} {_was(len(names))} excluded {cause}."
    if extra := analysis.named("supplementary"):
        yield f"{listed(extra)} {_was(len(extra))} treated as supplementary, taking no part in the fit."


def _fit(analysis: Analysis) -> Iterator[str]:
    pca, recipe, k = analysis.pca, analysis.recipe, analysis.k
    yield f"{SCALINGS[recipe.scaling]}, with divisor {recipe.divisor.replace('-', ' − ')}."
    flipped = [f"PC{component + 1}" for component in flips(analysis)]
    yield (
        "Components were obtained by singular value decomposition, and each was signed so that its largest "
        f"loading is positive{f' (reversed for {listed(flipped)})' if flipped else ''}."
    )
    shares = ", ".join(f"PC{place + 1} {percent(share)}" for place, share in enumerate(pca.proportion[:k]))
    each = f" ({shares})" if 1 < k <= 5 else ""
    yield (
        f"The first {'component' if k == 1 else f'{k:,} components'} {_was(k)} retained, accounting for "
        f"{percent(pca.cumulative[k - 1])} of the total {analysis.spread_name}{each}."
    )
    if recipe.scaling != "raw":
        found = trust.suggestion(analysis)
        yield (
            f"Parallel analysis (Horn, 1965; 95% limit from {found.draws} simulated tables) found "
            f"{counted(found.components, 'component') if found.components else 'no component'} "
            "larger than expected of unrelated variables."
        )
    yield f"The analysis was made with PCA Lab {VERSION}."


def flips(analysis: Analysis) -> list[int]:
    """The components that were turned round, counted from 0."""
    return sorted({number - 1 for number in analysis.recipe.flipped if number <= analysis.pca.rank})


def _was(count: int) -> str:
    return "was" if count == 1 else "were"
