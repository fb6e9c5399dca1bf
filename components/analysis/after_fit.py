"""Adequacy, rotation and clusters in words and plain values, for the methods and the command line."""

from contextlib import suppress
from typing import Any

import numpy as np

from pca_core import Array

from ..messages import UserError, listed
from . import adequacy
from .analysis import Analysis
from .clustering import CELLS, MOST_LINKED, MOST_SUGGESTED, cluster_count, clusters
from .rotation import is_oblique, rotated, rotated_if_possible

ROTATIONS = {"varimax": "varimax", "promax": "promax (power 4)", "oblimin": "direct oblimin (delta 0)"}
HIDDEN_BELOW = 0.3
MOST_PRINTED = 60

Block = tuple[str, list[str], list[str], Array]  # a title, the columns' names, the rows' names, the values


def methods_sentences(analysis: Analysis) -> list[str]:
    words = _adequacy(analysis)
    if rotated_if_possible(analysis):
        words.append(
            f"Rotated loadings and scores, where given, are from a {ROTATIONS[analysis.recipe.rotation]} "
            f"rotation of the {analysis.k} retained components, with Kaiser normalization."
        )
    if analysis.recipe.clusters:
        long = len(analysis.rows) > MOST_LINKED
        first = f", after k-means had gathered them into about {CELLS} cells" if long else ""
        words.append(
            f"The cases were divided into {cluster_count(analysis)} clusters by Ward's method on the scores "
            f"of the retained components{first}."
        )
    if analysis.recipe.clusters == "auto":
        words.append(
            f"That number, of 2 to {MOST_SUGGESTED}, gave the largest relative fall in the within-cluster "
            "sum of squares."
        )
    return words


def sentences(analysis: Analysis) -> list[str]:
    words = _adequacy(analysis)
    if sizes := cluster_sizes(analysis):
        words.append(f"The {len(sizes)} clusters have {listed([f'{size:,}' for size in sizes], 20)} cases.")
    return words


def cluster_sizes(analysis: Analysis) -> list[int] | None:
    if not analysis.recipe.clusters:
        return None
    sizes: list[int] = np.bincount(clusters(analysis))[1:].tolist()
    return sizes


def rotated_blocks(analysis: Analysis) -> list[Block]:
    """The tables that a journal prints, with NaN where a small loading is hidden."""
    found, method = rotated(analysis), analysis.recipe.rotation.capitalize()
    strongest = np.argsort(-np.abs(found.pattern).max(axis=1), kind="stable")[:MOST_PRINTED]
    order = found.grouped[np.isin(found.grouped, strongest)]
    columns, names = [f"RC{j + 1}" for j in range(analysis.k)], [analysis.variables[place] for place in order]
    some = f"top {len(order)}, " if len(order) < len(analysis.variables) else ""

    def block(title: str, values: Array) -> Block:
        shown = np.where(np.abs(values[order]) < HIDDEN_BELOW, np.nan, values[order])
        return f"{title} ({some}from {HIDDEN_BELOW})", columns, names, shown

    sums = ("Rotated components", columns, ["sum of squares"], found.sums_of_squares[None])
    if not is_oblique(analysis):
        return [block(f"{method} loadings", found.pattern), sums]
    return [
        block(f"{method} pattern", found.pattern),
        block("Structure", found.structure),
        ("Component correlations", columns, columns, found.correlations),
        sums,
    ]


def document(analysis: Analysis) -> dict[str, Any]:
    """Fields of the command line's JSON, each None where it does not apply."""

    def by_variable(values: Array) -> dict[str, Any]:
        return dict(zip(analysis.variables, values.tolist(), strict=True))

    fields: dict[str, Any] = dict.fromkeys(("kmo", "kmo_by_variable", "bartlett"))
    with suppress(UserError):
        kmo = adequacy.kmo(analysis)
        fields |= {"kmo": kmo.overall, "kmo_by_variable": by_variable(kmo.by_variable)}
        fields["bartlett"] = adequacy.bartlett(analysis)._asdict()
    found = rotated_if_possible(analysis)
    return fields | {
        "communalities": by_variable(adequacy.communalities(analysis)),
        "rotation": found and analysis.recipe.rotation,
        "rotated_loadings": found and by_variable(found.pattern),
        "rotated_structure": found and by_variable(found.structure),
        "component_correlations": found and found.correlations.tolist(),
        "rotated_sums_of_squares": found and found.sums_of_squares.tolist(),
        "cluster_sizes": cluster_sizes(analysis),
    }


def _adequacy(analysis: Analysis) -> list[str]:
    """Both measures judge the correlation matrix, which is what a standardized fit takes apart."""
    if analysis.recipe.scaling == "standardized" and len(analysis.variables) > 2:
        with suppress(UserError):
            return [adequacy.statement(analysis)]
    return []
