"""What `pca-lab analyze --json` prints. Users' scripts depend on these names."""

import math
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any

from pca_core import Array

from .analysis import Analysis, adequacy, rotation, supplementary
from .analysis.clustering import cluster_sizes
from .analysis.trust import suggestion
from .flags import as_typed
from .messages import UserError
from .spec import SETTINGS

COMPONENTS = 10
ROTATION_FIELDS = (
    "rotation",
    "rotated_loadings",
    "rotated_structure",
    "component_correlations",
    "rotated_sums_of_squares",
)


def document(analysis: Analysis) -> dict[str, Any]:
    """A field is None where it does not apply."""
    pca, count = analysis.pca, min(COMPONENTS, analysis.pca.rank)
    sized = analysis.has_cases or analysis.recipe.sample_size is not None

    def by_name(names: Sequence[str], values: Array) -> dict[str, list[float | None]]:
        return {name: _numbers(row) for name, row in zip(names, values[:, :count].tolist(), strict=True)}

    return {
        "n_cases": len(analysis.rows) if analysis.has_cases else analysis.recipe.sample_size,
        "scaling": analysis.recipe.scaling,
        "columns": [
            {
                "name": column.name,
                "role": analysis.roles[column.name],
                "count": column.count,
                "mean": _number(column.mean),
            }
            for column in analysis.table.columns
        ],
        "singular_values": _numbers(pca.singular_values.tolist()) if sized else None,
        "variances": _numbers(pca.variances.tolist()),
        "proportion": _numbers(pca.proportion.tolist()),
        "suggested_components": _suggested(analysis),
        "loadings": by_name(analysis.variables, pca.directions),
        "correlations": by_name(analysis.variables, pca.correlations)
        | by_name(analysis.named("supplementary"), supplementary.correlations(analysis, count)),
        "contributions": by_name(analysis.variables, pca.contributions),
        "notices": [notice.text for notice in analysis.notices],
        "questions": [
            {"text": question.text, "choices": question.choices, "flags": _flags(question.choices)}
            for question in analysis.table.questions
        ],
        **_adequacy(analysis),
        **_rotation(analysis),
        "cluster_sizes": cluster_sizes(analysis),
    }


def _adequacy(analysis: Analysis) -> dict[str, Any]:
    fields: dict[str, Any] = dict.fromkeys(("kmo", "kmo_by_variable", "bartlett"))
    with suppress(UserError):
        kmo = adequacy.kmo(analysis)
        fields |= {"kmo": kmo.overall, "kmo_by_variable": _by_variable(analysis, kmo.by_variable)}
        fields["bartlett"] = adequacy.bartlett(analysis)._asdict()
    return fields | {"communalities": _by_variable(analysis, adequacy.communalities(analysis))}


def _rotation(analysis: Analysis) -> dict[str, Any]:
    if not rotation.is_exported(analysis):
        return dict.fromkeys(ROTATION_FIELDS)
    found = rotation.rotated(analysis)
    values = (
        rotation.method_of(analysis),
        _by_variable(analysis, found.pattern),
        _by_variable(analysis, found.structure),
        found.correlations.tolist(),
        found.sums_of_squares.tolist(),
    )
    return dict(zip(ROTATION_FIELDS, values, strict=True))


def _by_variable(analysis: Analysis, values: Array) -> dict[str, Any]:
    return dict(zip(analysis.variables, values.tolist(), strict=True))


def _suggested(analysis: Analysis) -> int | None:
    try:
        return int(suggestion(analysis).components)
    except UserError:  # a matrix without its sample size
        return None


def _flags(choices: Mapping[str, Mapping[str, Any]]) -> dict[str, str]:
    return {answer: as_typed(change, SETTINGS) for answer, change in choices.items()}


def _number(value: float | None) -> float | None:
    return value if value is not None and math.isfinite(value) else None


def _numbers(values: list[float]) -> list[float | None]:
    return list(map(_number, values))
