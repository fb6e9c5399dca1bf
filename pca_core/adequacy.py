"""Whether the variables have enough in common to be summarized: the KMO measure and Bartlett's test."""

import math
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from .matrix import Array, DataError, Frozen, ratio
from .summary import Summary

SINGULAR = 1e12  # a variance inflation factor past which a variable is a combination of the others


@dataclass(frozen=True, eq=False)
class Adequacy(Frozen):
    """The Kaiser-Meyer-Olkin measure `overall` and `by_variable` (p), and the log of det(R)."""

    overall: float
    by_variable: Array
    log_determinant: float


class Bartlett(NamedTuple):
    statistic: float
    df: int
    p_value: float


def adequacy(summary: Summary) -> Adequacy:
    """KMO = sum(r^2) / (sum(r^2) + sum(q^2)) over pairs of variables, or over one variable's pairs.

    r is a pair's correlation, and q its partial correlation given all the other variables. Variables that
    correlate with nothing get 0.5, which is the limit as their correlations shrink.
    """
    rows, p = summary.factor.shape
    refusal = DataError(
        "KMO and Bartlett's test need more cases than variables, and no variable that is an exact "
        "combination of the others."
    )
    if rows < p:
        raise refusal
    correlation = summary.correlation()
    try:
        root = np.linalg.cholesky(correlation)
        inverse = np.linalg.inv(correlation)
    except np.linalg.LinAlgError:
        raise refusal from None
    inflation = inverse.diagonal()
    if not ((inflation > 0) & (inflation < SINGULAR)).all():
        raise refusal
    plain, partial = correlation**2, inverse**2 / np.outer(inflation, inflation)
    np.fill_diagonal(plain, 0)
    np.fill_diagonal(partial, 0)
    shared, both = plain.sum(axis=0), (plain + partial).sum(axis=0)
    overall = float(shared.sum() / both.sum()) if both.any() else 0.5
    by_variable = np.where(both > 0, ratio(shared, both), 0.5)
    return Adequacy(overall, by_variable, 2 * float(np.log(root.diagonal()).sum()))


def bartlett(found: Adequacy, n_cases: int) -> Bartlett:
    """The test that no variables correlate: -(n - 1 - (2p + 5) / 6) log det(R), on p (p - 1) / 2 df."""
    p = len(found.by_variable)
    if n_cases <= p:
        raise DataError(f"Bartlett's test needs more cases than the {p:,} variables, not {n_cases:,}.")
    statistic, df = max(0.0, -(n_cases - 1 - (2 * p + 5) / 6) * found.log_determinant), p * (p - 1) // 2
    return Bartlett(statistic, df, _chi_square_tail(statistic, df))


def _chi_square_tail(statistic: float, df: int) -> float:
    """For whole df the tail is a finite sum of x^a e^-x / a!, where x is half the statistic."""
    if (x := statistic / 2) == 0:
        return 1.0
    first = df % 2 / 2
    powers = first + np.arange(df // 2)
    log_factorials = math.lgamma(first + 1) + np.cumsum(np.log(np.maximum(powers, 1)))
    terms = np.exp(powers * math.log(x) - x - log_factorials)
    return min(1.0, float(terms.sum()) + (math.erfc(math.sqrt(x)) if df % 2 else 0))
