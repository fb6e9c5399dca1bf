"""Reconstruction, equations and the order of variables, all in the table's own terms."""

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

from components.analysis import tables
from components.analysis.ordering import is_ordered, scale_of
from components.analysis.wording.equations import constant_combinations, equation
from tests.views.support import analysis_of, frame_of, normal, planted, spectra


@pytest.mark.parametrize("transform", ["none", "log", "log1p"])
def test_errors_are_in_each_variables_own_units(transform):
    frame = frame_of(np.exp(planted(9000, 4, 2) / 2) * [1, 10, 100, 1000])  # more than one block
    analysis = analysis_of(frame, transform=transform)
    gaps = frame.to_numpy() - tables.reconstruction(analysis).to_numpy()
    expected = [frame.std(ddof=0), np.sqrt(np.mean(gaps**2, axis=0)), np.abs(gaps).max(axis=0)]
    assert_allclose(tables.reconstruction_errors(analysis).T, expected)
    whole = analysis_of(frame, transform=transform, components=4)
    assert_allclose(tables.reconstruction(whole), frame)
    assert not tables.reconstruction_errors(whole)["largest error"].any()


def test_filled_values_add_no_error():
    values = planted(60, 5, 2)
    values[::3, 0] = np.nan
    analysis = analysis_of(frame_of(values), missing="mean")
    gaps = values - tables.reconstruction(analysis).to_numpy()
    assert_allclose(tables.reconstruction_errors(analysis)["typical error"], np.nanmean(gaps**2, 0) ** 0.5)


def test_a_near_relation_gives_its_spread_and_a_transform_is_named():
    a, b, error = normal(500, 3).T
    analysis = analysis_of(np.exp(pd.DataFrame({"a": a, "b": b, "c": a + b + 0.01 * error})), transform="log")
    (written,) = (equation(analysis, relation) for relation in constant_combinations(analysis))
    assert all(f"log({name})" in written for name in "abc")
    assert float(written.split("give or take ")[1]) == pytest.approx(0.01, rel=0.15)


def test_names_that_look_like_arithmetic_are_quoted():
    frame = pd.DataFrame(normal(20, 1) * [1, 1], columns=["900", "a-b"])
    analysis = analysis_of(frame)
    assert equation(analysis, constant_combinations(analysis)[0]) == "“900” − “a-b” = 0"


def test_filled_values_make_no_equation():
    values = planted(200, 4, 1, noise=1)
    values[20:, 0] = np.nan
    assert constant_combinations(analysis_of(frame_of(values), missing="pca")) == ()


def test_variables_are_ordered_only_if_neighbors_are_alike():
    assert is_ordered(analysis_of("spectra")) and scale_of(analysis_of("spectra"))[1] == 904
    assert is_ordered(analysis_of(frame_of(spectra().to_numpy())))
    assert not any(is_ordered(analysis_of(name)) for name in ("wine", "digits", "decathlon", "wide"))
