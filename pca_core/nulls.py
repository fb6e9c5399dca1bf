"""How large the next component can be if the first k are all that the variables share, and the rest is noise.

Sizes are shares of the variance that k components leave.
"""

from dataclasses import dataclass
from statistics import NormalDist

import numpy as np

from .matrix import SEED, Array, ratio
from .resampling import BATCH_CELLS, Cases, smaller_gram

LEVEL = 0.98  # above 95%, because the signs of skewed values are not quite random
TRACY_WIDOM = 1.60  # that law's point at LEVEL
ROUNDS = (6, 14, 30, 50, 100)  # of draws; a clear verdict needs only the first
MOST_FITTED = 100  # variables or cases; among more, no single one's noise can turn the components
MOST_STEPS = 30


@dataclass(frozen=True, eq=False)
class Noise:
    """On one side of the table: the variables, or the cases."""

    variances: Array  # of each
    spectrum: Array  # how it is spread over the dimensions that k components leave
    dimensions: int
    total: float  # over those dimensions


@dataclass(frozen=True, eq=False)
class Model:
    """k components, whose covariances are L L', plus noise."""

    loadings: Array  # L (p x k)
    variables: Noise
    cases: Noise

    @property
    def share(self) -> float:
        """That of the next component, from uneven noise alone, if there were no sampling error."""
        return float(max(side.spectrum.max() / (side.total or 1) for side in self.sides))

    @property
    def sides(self) -> tuple[Noise, Noise]:
        return self.variables, self.cases


def fit_model(cases: Cases, k: int) -> Model:
    """A residual is smaller than the noise behind it, the more so the more leverage it has on the fit."""
    return Model(*_by_variable(cases, k), _by_case(cases, k))


def _by_variable(cases: Cases, k: int) -> tuple[Array, Noise]:
    directions, variances, totals = cases.directions[:, :k], cases.variances, cases.column_variances
    left = np.maximum(totals - directions**2 @ variances[:k], 0)
    noise = np.minimum(ratio(left, 1 - np.sum(directions**2, axis=1)).clip(0), totals)
    if k == 0 or (p := len(totals)) > MOST_FITTED:
        loadings = directions * np.sqrt(np.maximum(variances[:k] - variances[k:].mean(), 0))
        return loadings, Noise(noise, noise, len(totals) - k, left.sum())
    covariances = (cases.directions * variances) @ cases.directions.T
    loadings, noise = _factor_analysis(covariances, np.eye(p), k, noise, totals, cases.count)
    spectrum = np.abs(np.linalg.eigvalsh(loadings @ loadings.T + np.diag(noise))[: p - k])
    return loadings, Noise(noise, spectrum, p - k, spectrum.sum())


def _by_case(cases: Cases, k: int) -> Noise:
    (n, p), squares = (cases.count, len(cases.directions)), cases.scores(k) ** 2
    leverage = (1 + squares @ (1 / cases.variances[:k])) / n
    left = np.maximum(cases.squared_lengths - squares.sum(axis=1), 0)
    noise = ratio(left, 1 - leverage).clip(0)
    if n > min(p, MOST_FITTED):
        return Noise(noise, noise, n - 1 - k, n * left.mean())
    # Among few cases, each one's residual holds a good part of the others' noise.
    centering, totals = np.eye(n) - 1 / n, cases.squared_lengths * n / (n - 2)
    loadings, noise = _factor_analysis(cases.case_products, centering, k, noise.clip(0, totals), totals, p)
    products = loadings @ loadings.T + centering * noise @ centering
    spectrum = np.abs(np.linalg.eigvalsh(products)[1 : n - k])
    return Noise(noise, spectrum, n - 1 - k, spectrum.sum())


def _factor_analysis(
    products: Array, centering: Array, k: int, noise: Array, totals: Array, samples: int
) -> tuple[Array, Array]:
    """L and the noise for which L L' + C diag(noise) C is closest to `products`, with C the `centering`."""
    for _ in range(MOST_STEPS):
        sizes, vectors = np.linalg.eigh(products - centering * noise @ centering)
        sizes, vectors = sizes[::-1][:k], vectors[:, ::-1][:, :k]
        # With P the projection off the components, P diag(noise) P should leave what the table leaves.
        off = centering - vectors @ vectors.T
        misfit = np.einsum("ij,ij->i", off @ products, off) - off**2 @ noise
        step = _bounded_step(off**2, misfit, noise, totals)
        noise = noise + step
        if np.abs(step).max() < 0.05 * noise.max() / np.sqrt(samples):
            break
    return vectors * np.sqrt(np.maximum(sizes, 0)), noise


def _bounded_step(slopes: Array, misfit: Array, noise: Array, totals: Array) -> Array:
    """Gauss and Newton's step, keeping each noise variance between 0 and the whole variance."""
    free = ((noise > 0) | (misfit > 0)) & ((noise < totals) | (misfit < 0))
    step = np.zeros(len(noise))
    damping = 1e-3 * np.eye(int(free.sum()))
    step[free] = np.linalg.solve(slopes[np.ix_(free, free)] + damping, misfit[free])
    return np.asarray(np.clip(step, -noise, totals - noise))


def flipped_limit(cases: Cases, model: Model, share: float) -> tuple[float, int]:
    """From tables of the model's signal plus the residuals with random signs, and how many it took.

    Each case and each variable keeps its own amount of noise. Drawing stops once it is clear on which side
    of the limit `share` lies.
    """
    (n, p), k = cases.values.shape, model.loadings.shape[1]
    scores = cases.scores(k)
    residuals = cases.values - scores @ cases.directions[:, :k].T
    scores = scores / np.sqrt(cases.variances[:k])
    residuals *= np.sqrt(ratio(model.cases.variances, np.sum(residuals**2, axis=1)))[:, None]
    residuals *= np.sqrt(ratio(model.variables.variances, np.mean(residuals**2, axis=0)))
    signal, rng, shares = scores @ model.loadings.T, np.random.default_rng([SEED, k]), np.empty(0)
    for draws in ROUNDS:
        for size in np.diff([*range(0, draws, max(BATCH_CELLS // (n * p), 1)), draws]):
            bits = np.unpackbits(np.frombuffer(rng.bytes(size * n * p // 8 + 1), np.uint8))
            stack = (2 * bits[: size * n * p].view(np.int8) - 1).reshape(size, n, p) * residuals
            stack += signal
            stack -= np.full((1, n), 1 / n) @ stack
            if cases.power:
                variances = np.einsum("tij,tij->tj", stack, stack) / n
                stack *= ratio(cases.column_variances, variances)[:, None] ** (cases.power / 2)
            rest = np.abs(np.linalg.eigvalsh(smaller_gram(stack))[:, ::-1][:, k:])
            shares = np.append(shares, ratio(rest[:, 0], rest.sum(axis=1)))
        limit = _upper_limit(shares)
        if abs(share - limit) > shares.std() * (40 if share > limit else 8) / len(shares) ** 0.75:
            break
    return limit, len(shares)


def _upper_limit(draws: Array) -> float:
    """The value that one more draw stays under with the chance LEVEL."""
    if len(draws) >= 50:
        return float(np.quantile(draws, LEVEL, method="weibull"))
    z = NormalDist().inv_cdf(LEVEL)
    student = z + (z**3 + z) / 4 / (len(draws) - 1)
    return float(draws.mean() + student * np.sqrt(1 + 1 / len(draws)) * draws.std(ddof=1))


def large_table_limit(model: Model, filled: Array) -> float:
    """What the draws tend to as a table grows, from the noise of each variable and of each case.

    Uneven noise on one side acts as a smaller number on that side, so each side is taken exactly in turn.
    So do gaps that fall on some variables more than others; `filled` is each one's share of them.
    """
    if not all(side.total and side.spectrum.any() for side in model.sides):
        return 1.0
    gaps = _evenness(1 / np.maximum(1 - filled, 0.05))
    return max(
        _edge(side, other.dimensions * _evenness(other.spectrum) * gaps)
        for side, other in (model.sides, model.sides[::-1])
    )


def _evenness(variances: Array) -> float:
    """1 if all are equal, and 1/m if one of m holds everything."""
    return float(variances.mean() ** 2 / np.mean(variances**2))


def _edge(noise: Noise, samples: float) -> float:
    """The largest eigenvalue's share at LEVEL, by El Karoui's (2007) centering of Tracy and Widom's law."""
    count, largest = noise.dimensions, noise.spectrum.max()
    sizes, weight = noise.spectrum / largest, count / len(noise.spectrum) / samples
    if count > samples and len(sizes) > 1:
        # Signs leave a case's length alone, so one that stands clear of the rest adds no scatter itself.
        others = np.sort(sizes)[:-1]
        if others[-1] < 1 and weight * np.sum((others / (1 - others)) ** 2) < 1:
            return float((1 + weight * np.sum(others / (1 - others))) * largest / noise.total)
    # Newton's method for the point where weight * sum(terms^2) = 1 climbs to it from this side.
    point = 1 + np.sqrt(weight)
    for _ in range(MOST_STEPS):
        terms = sizes / (point - sizes)
        squares = weight * (terms @ terms)
        if squares < 1 + 1e-6:
            break
        point += squares * (np.sqrt(squares) - 1) / (weight * np.sum(terms**2 / (point - sizes)))
    middle = 1 + weight * terms.sum()
    spread = np.cbrt((1 + weight * np.sum(terms**2 * terms)) / samples**2)
    return float(point * (middle + TRACY_WIDOM * spread) * largest / noise.total)
