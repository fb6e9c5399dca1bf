import numpy as np
import pytest
from sklearn import datasets

from components.analysis import run
from components.data import read
from components.data.examples import EXAMPLES
from components.spec import Recipe

SHAPES = {
    "usarrests": (50, 4),
    "iris": (150, 4),
    "penguins": (342, 4),
    "wine": (178, 13),
    "digits": (1797, 61),  # three pixels are always blank
    "toy": (24, 2),
    "cloud": (50, 2),
    "nine_points": (9, 3),
    "donut": (2000, 3),
}


@pytest.mark.parametrize("slug", EXAMPLES)
def test_each_example_opens_with_its_measurements_active(slug):
    assert run(read(EXAMPLES[slug].path), Recipe()).values.shape == SHAPES[slug]


@pytest.mark.parametrize("slug", ["wine", "digits"])
def test_the_numbers_are_the_published_ones(slug):
    published = getattr(datasets, f"load_{slug}")().data
    bundled = run(read(EXAMPLES[slug].path), Recipe()).values
    np.testing.assert_array_equal(bundled, published[:, published.std(axis=0) > 0])
