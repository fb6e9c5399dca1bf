"""Combinations of the variables that are constant, or nearly: what the smallest components say."""

from dataclasses import dataclass, replace
from functools import cached_property
from itertools import combinations_with_replacement, pairwise

import numpy as np
from numpy.typing import ArrayLike

from .factor import shortened
from .matrix import AnyArray, Array, DataError, Indices, as_table, ratio
from .summary import Summary, summarize
from .svd import svd

MOST_QUADRATIC_VARIABLES = 30
Term = tuple[int, ...]


@dataclass(frozen=True)
class Relation:
    """sum(coefficient * term) = constant, give or take `spread`, all in the variables' own units.

    A term lists the columns that it multiplies: (0,) is x0, (0, 0) its square, (0, 1) a product.
    `relative` is the spread when the terms are standardized and the coefficients have length 1:
    about 1 for unrelated terms, and 0 for an exact relation.
    """

    terms: tuple[Term, ...]
    coefficients: tuple[float, ...]
    constant: float
    spread: float
    relative: float
    exact: bool


@dataclass(frozen=True)
class _Terms:
    """Terms in the standardized variables z, and the way back to those in x / sd = z + mean / sd."""

    terms: list[Term]
    summary: Summary
    noise: Array
    expansion: Array  # a term in x / sd is the terms in z times its column here, plus a constant
    means: Array  # of the terms in x / sd
    units: Array  # a term in x is the term in x / sd times this

    @cached_property
    def sizes(self) -> Array:
        """The standard deviations of the terms in x / sd."""
        return np.asarray(np.linalg.norm((self.summary.factor * self.summary.sd) @ self.expansion, axis=0))


def relations(X: ArrayLike | Summary, quadratic: bool = False, most: int = 5) -> tuple[Relation, ...]:
    """Up to `most` relations sum_j c_j x_j = constant among the columns of X (n x p), tightest first.

    They come from the smallest singular values s of F, where F'F correlates the q terms: the columns and,
    if `quadratic`, their squares and products. A relation is exact if s is rounding noise, and near if s <
    (1 - sqrt(q / n)) / 2, which is twice as tight as chance would give.
    """
    summary = X if isinstance(X, Summary) else summarize(X)
    n, varying = summary.n_cases, np.flatnonzero(~summary.constant)
    _require_cases(n, len(varying))
    found = [
        Relation(((int(column),),), (1.0,), float(summary.mean[column]), 0.0, 0.0, True)
        for column in np.flatnonzero(summary.constant)[:most]
    ]
    if not varying.size:
        return tuple(found)
    terms = _linear(summary, varying)
    exact, free = _exact(terms, most)
    if quadratic:
        if isinstance(X, Summary):
            raise TypeError("Squares and products need the table itself, not its summary.")
        # Leaving out the dependent variables leaves out the many products of their relations.
        terms = _quadratic(as_table(X), summary, varying[free])
        curved, free = _exact(terms, most)
        exact += curved
    return tuple(found + exact + _near(terms, free, most))[:most]


def _require_cases(n: int, terms: int) -> None:
    if n < terms + 2:
        raise DataError(
            f"With {n} cases, some combination of {terms} terms is constant by chance alone. "
            f"This needs at least {terms + 2} cases: choose fewer variables."
        )


def _linear(summary: Summary, columns: Indices) -> _Terms:
    chosen, ones = summary.select(columns), np.ones(len(columns))
    return _Terms(
        [(int(column),) for column in columns],
        replace(chosen, mean=np.zeros_like(ones), sd=ones),
        chosen.noise(ones, chosen.sd),
        np.diag(ones),
        chosen.mean / chosen.sd,
        chosen.sd,
    )


def _quadratic(table: AnyArray, summary: Summary, columns: Indices) -> _Terms:
    n, p = len(table), len(columns)
    if p > MOST_QUADRATIC_VARIABLES:
        raise DataError(
            f"{p} variables have too many squares and products. Choose {MOST_QUADRATIC_VARIABLES} or fewer."
        )
    linear = _linear(summary, columns)
    pairs = sorted(combinations_with_replacement(range(p), 2), key=lambda pair: pair[0] != pair[1])
    (left, right), products = np.array(pairs).T, np.arange(p, p + len(pairs))
    _require_cases(n, p + len(pairs))
    parts = []
    for start, stop in pairwise(np.linspace(0, n, n * len(pairs) // 2**22 + 2).astype(int)):
        z = ((table[start:stop, columns] - summary.mean[columns]) / linear.units).T.copy()
        parts.append(summarize(np.vstack([z, z[left] * z[right]]).T))
    pooled, shift = _pool(parts), linear.means
    expansion = np.eye(p + len(pairs))
    expansion[left, products] += shift[right]
    expansion[right, products] += shift[left]
    return _Terms(
        linear.terms + [(int(columns[a]), int(columns[b])) for a, b in pairs],
        pooled,
        ratio(np.concatenate([linear.noise, 2 * (linear.noise[left] + linear.noise[right])]), pooled.sd),
        expansion,
        pooled.mean @ expansion + np.concatenate([shift, shift[left] * shift[right]]),
        np.concatenate([linear.units, linear.units[left] * linear.units[right]]),
    )


def _pool(parts: list[Summary]) -> Summary:
    """The summary of several blocks of cases together."""
    n = sum(block.n_cases for block in parts)
    mean = np.average([block.mean for block in parts], axis=0, weights=[block.n_cases for block in parts])
    rows = [np.vstack([b.factor * b.sd, b.mean - mean]) * np.sqrt(b.n_cases / n) for b in parts]
    factor = shortened(np.vstack(rows))
    sd = np.linalg.norm(factor, axis=0)
    sd[sd < 1e-12] = 0  # the terms are of order 1
    return Summary(n, mean, sd, ratio(factor, sd), None, range(len(mean)))


def _exact(terms: _Terms, most: int) -> tuple[list[Relation], Indices]:
    """The shortest exact relations in row-reduced form, and the terms that do not depend on others."""
    values, directions = svd(terms.summary.factor, terms.noise)
    count, rank = directions.shape
    if rank == count:
        return [], np.arange(count)
    null = np.linalg.qr(directions, mode="complete")[0][:, rank:].T
    pivots, rest = [], null.copy()
    for _ in range(len(null)):  # the last sizeable term is the dependent one, as a total follows its parts
        sizes = np.linalg.norm(rest, axis=0)
        pivots.append(np.flatnonzero(sizes >= 0.1 * sizes.max())[-1])
        axis = rest[:, pivots[-1]] / sizes[pivots[-1]]
        rest -= np.outer(axis, axis @ rest)
    reduced = np.linalg.solve(null[:, pivots], null)[np.argsort(pivots)]
    negligible = min(terms.noise.max() / values[-1], 1e-4)
    reduced[np.abs(reduced) < negligible] = 0
    shortest = np.argsort(np.count_nonzero(reduced, axis=1), kind="stable")[:most]
    found = [_relation(terms, reduced[row], negligible, exact=True) for row in shortest]
    return found, np.setdiff1d(np.arange(count), pivots)


def _near(terms: _Terms, free: Indices, most: int) -> list[Relation]:
    n = terms.summary.n_cases
    if n < 2 * len(free):
        return []
    values, directions = svd(shortened(terms.summary.factor[:, free]), terms.noise[free])
    chance = 1 - np.sqrt(len(free) / n)  # Marchenko and Pastur's lower edge
    found = []
    for component in np.flatnonzero(values < chance / 2)[::-1][:most]:
        weights = np.zeros(len(terms.terms))
        weights[free] = directions[:, component]
        short, full = (_relation(terms, weights, cut * values[component], exact=False) for cut in (0.2, 0))
        found.append(short if short.relative <= 1.1 * full.relative else full)
    return sorted(found, key=lambda relation: relation.relative)


def _relation(terms: _Terms, weights: Array, negligible: float, exact: bool) -> Relation:
    """Rewrite weights on the standardized terms in the variables' own units, without negligible terms."""
    sd, sizes = terms.summary.sd, terms.sizes
    columns, scale = terms.summary.factor * sd, np.where(sd > 0, sd, 1)
    coefficients = np.linalg.solve(terms.expansion, weights / scale)
    effects = np.abs(coefficients) * np.where(sizes > 1e-12, sizes, 1)
    kept = sorted(np.flatnonzero(effects > negligible), key=lambda term: -len(terms.terms[term]))
    coefficients[effects <= negligible] = 0
    lead = next(term for term in kept if effects[term] >= 0.1 * effects.max())
    coefficients /= coefficients[lead]
    combination = terms.expansion @ coefficients
    spread = 0.0 if exact else float(np.linalg.norm(columns @ combination))
    constant = float(coefficients @ terms.means)
    if abs(constant) < 1e-13 * np.abs(coefficients) @ (np.abs(terms.means) + sizes):
        constant = 0.0
    unit = float(terms.units[lead])
    return Relation(
        tuple(terms.terms[term] for term in kept),
        tuple((coefficients[kept] * (unit / terms.units[kept])).tolist()),
        constant * unit,
        spread * unit,
        spread / float(np.linalg.norm(combination * scale)),
        exact,
    )
