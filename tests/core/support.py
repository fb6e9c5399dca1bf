"""Tables and outside answers that the core's tests share."""

import json
from functools import cache
from pathlib import Path

import mpmath
import numpy as np
import pandas as pd

REFERENCE = Path(__file__).parents[1] / "reference"
SCALINGS = ("raw", "centered", "standardized")


@cache
def frame(name):
    return pd.read_csv(next(REFERENCE.glob(f"{name}.csv*")), index_col=0)


@cache
def from_r(name):
    return json.loads((REFERENCE / f"{name}.json").read_text())


def events():
    return frame("decathlon").iloc[:, :10].to_numpy()


def noise(n, p, seed=0):
    return np.random.default_rng(seed).standard_normal((n, p))


def planted(n, p, rank, seed=0):
    """Unit noise, plus `rank` factors that each have their own share of the variables."""
    rng = np.random.default_rng(seed)
    return rng.standard_normal((n, p)) + 1.5 * rng.standard_normal((n, rank))[:, np.arange(p) % rank]


def with_spectrum(n, p, values, seed=0):
    """A centered table with these singular values, and its directions."""
    rng = np.random.default_rng(seed)
    left = np.linalg.qr(np.column_stack([np.ones(n), rng.standard_normal((n, len(values)))]))[0][:, 1:]
    right = np.linalg.qr(rng.standard_normal((p, len(values))))[0]
    return left * values @ right.T, right


def with_holes(X, share, seed=0):
    return np.where(np.random.default_rng([seed, 1]).random(X.shape) < share, np.nan, X)


def scaled(X, scaling):
    return X if scaling == "raw" else (X - X.mean(axis=0)) / (1 if scaling == "centered" else X.std(axis=0))


def exact_svd(X, scaling):
    """Singular values and directions of the stored numbers, in 100-digit arithmetic."""
    with mpmath.workdps(100):
        A, (n, p) = np.frompyfunc(mpmath.mpf, 1, 1)(X), X.shape
        if scaling != "raw":
            A = A - A.sum(axis=0) / n
        if scaling == "standardized":
            A = A / np.array([mpmath.sqrt(mpmath.fdot(column, column) / n) for column in A.T])
        side = A.T if n >= p else A
        squares, vectors = mpmath.eigsy(mpmath.matrix([[mpmath.fdot(a, b) for b in side] for a in side]))
        values = np.array([mpmath.sqrt(abs(square)) for square in squares])[::-1]
        vectors = np.array(vectors.tolist())[:, ::-1]
        if n < p:
            vectors = A.T @ vectors / (values + mpmath.mpf("1e-300"))
        return values.astype(float), vectors.astype(float)


def signs_towards(ours, theirs):
    """The one sign for each column that turns theirs towards ours."""
    return np.sign(np.sum(ours * np.asarray(theirs), axis=0))


def close(ours, theirs, atol=1e-8):
    np.testing.assert_allclose(ours, theirs, rtol=0, atol=atol)


def close_up_to_sign(ours, theirs, atol=1e-8):
    close(ours, np.asarray(theirs) * signs_towards(ours, theirs), atol)
