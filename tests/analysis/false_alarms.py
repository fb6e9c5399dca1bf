"""How often ordinary cases pass the limits of T² and Q: `python -m tests.analysis.false_alarms`."""

import numpy as np

import pca_core
from components.analysis.control_limits import fitted_limits, new_limits

K = 2


def population(rng, p, tails=None):
    """Draws of two components over noise of unequal sizes; with `tails`, Student's t in every cell."""
    pattern, noise = rng.standard_normal((K, p)), rng.uniform(0.3, 1, p)

    def cells(*shape):
        return rng.standard_t(tails, shape) if tails else rng.standard_normal(shape)

    return lambda n: cells(n, K) @ pattern + cells(n, p) * noise


def rates(n, p, tables, scaling="standardized", tails=None, new=False):
    """In percent: T² at the 95% and the 99% limit, then Q at both."""
    rng, found = np.random.default_rng([n, p]), []
    for _ in range(tables):
        draw = population(rng, p, tails)
        values = draw(n)
        pca = pca_core.fit(values, scaling)
        limits = new_limits(pca, values, K) if new else fitted_limits(pca, K)
        cases = pca_core.diagnose(pca, draw(200) if new else values, K)
        found.append(np.c_[cases.t2[:, None] > limits.t2, cases.q[:, None] > limits.q].mean(axis=0))
    return 100 * np.mean(found, axis=0)


if __name__ == "__main__":
    shapes = [(15, 5), (50, 10), (200, 10), (2000, 10), (60, 500)]
    for n, p, tails in [*((*shape, None) for shape in shapes), (200, 10, 5)]:
        cells = np.r_[rates(n, p, 1000, tails=tails), rates(n, p, 1000, tails=tails, new=True)]
        name = f"{n:,} × {p}{', heavy tails' * bool(tails)}"
        print(f"| {name} |", " | ".join(f"{a:.1f}, {b:.1f}" for a, b in cells.reshape(-1, 2)), "|")
