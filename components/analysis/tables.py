"""The fit as labelled tables, shared by the page, the exports and the Python API."""

import numpy as np
import pandas as pd

from pca_core import Array

from .analysis import Analysis

LEADING = 10


def leading(analysis: Analysis) -> int:
    """How many components a table shows: ten, or k if that is more."""
    return min(analysis.pca.rank, max(LEADING, analysis.k))


def component_names(count: int, prefix: str = "PC") -> list[str]:
    return [f"{prefix}{number}" for number in range(1, count + 1)]


def case_index(analysis: Analysis) -> pd.Index:
    """The cases' labels, or else their numbers in the table, from 1."""
    if analysis.label is None:
        return pd.Index(analysis.rows + 1, name="case")
    return pd.Index(analysis.table.frame(names=[analysis.label]).iloc[:, 0])[analysis.rows]


def by_variable(analysis: Analysis, values: Array) -> pd.DataFrame:
    index = pd.Index(analysis.variables, name="variable")
    return pd.DataFrame(values, index=index, columns=component_names(values.shape[1]))


def by_case(analysis: Analysis, values: Array) -> pd.DataFrame:
    return pd.DataFrame(values, index=case_index(analysis), columns=component_names(values.shape[1]))


def variance(analysis: Analysis) -> pd.DataFrame:
    pca = analysis.pca
    columns = {
        "d": pca.singular_values,
        "d²": np.square(pca.singular_values),
        analysis.spread_name: pca.variances,
        "share": pca.proportion,
        "cumulative": pca.cumulative,
    }
    return pd.DataFrame(columns, index=pd.Index(component_names(pca.rank), name="component"))


def loadings(analysis: Analysis, count: int | None = None) -> pd.DataFrame:
    return by_variable(analysis, analysis.pca.directions[:, : count or leading(analysis)])


def scores(analysis: Analysis, count: int | None = None) -> pd.DataFrame:
    return by_case(analysis, analysis.scores(range(count or leading(analysis))))
