import numpy as np

from components.analysis.lasso import enclosed


def test_a_concave_outline_encloses_exactly_its_points():
    points = np.random.default_rng(0).uniform(-1, 3, (5000, 2))
    x, y = points.T
    in_the_l = (x > 0) & (y > 0) & (x < 2) & (y < 2) & ~((x > 1) & (y > 1))
    found = enclosed(points, [0, 2, 2, 1, 1, 0], [0, 0, 1, 1, 2, 2])
    np.testing.assert_array_equal(found, np.flatnonzero(in_the_l))
