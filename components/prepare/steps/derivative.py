"""Smoothing each case along its variables, or taking its slope or curvature there (Savitzky and Golay, 1964).

A parabola is fitted to the window around each variable. Near either end, the last whole window serves.
The variables count as one unit apart, and a gap spoils every window that holds it.
"""

from dataclasses import dataclass
from typing import Self

import numpy as np

from pca_core import Array

from ...data import Table
from ...messages import Action, Notice, UserError
from ...spec import Recipe
from ...spec.subsets import numbers_in
from ..cases import CaseNames
from ..matrix import Matrix
from ..step import Step

UNDO = Action("Undo", {"derivative": 0, "window": None})
USUAL_WINDOW = 11
BAND = 32  # variables worked out by one matrix product
RESULTS = ("smoothed values", "first derivative", "second derivative")
FORMULAS = ("smoothed({})", "slope({})", "curvature({})")
# Each order's value at t, in terms of the coefficients of 1, t and t².
TERMS = ("t**0, t, t**2", "0 * t, t**0, 2 * t", "0 * t, 0 * t, 2 * t**0")


@dataclass(frozen=True)
class Derivative(Step):
    stage = "derivative"
    changes_values = True

    order: int
    window: int
    variables: tuple[str, ...]

    @classmethod
    def apply(cls, matrix: Matrix, recipe: Recipe, table: Table) -> tuple[Self, Matrix] | None:
        if not recipe.derivative and recipe.window is None:
            return None
        step = cls(recipe.derivative, recipe.window or USUAL_WINDOW, matrix.variables)
        step._require_a_spectrum()
        return step.on_new(matrix, table)

    @property
    def result_name(self) -> str:
        return RESULTS[self.order]

    @property
    def why_not_undone(self) -> str | None:
        if not self.order:
            return "Smoothing cannot be undone, so these are the smoothed values, not the file's."
        return f"A derivative loses each case's baseline, so these are values of the {RESULTS[self.order]}."

    def variables_needed(self, results: tuple[str, ...]) -> tuple[str, ...]:
        return self.variables

    def on_new(self, matrix: Matrix, table: Table) -> tuple[Self, Matrix]:
        weights, gaps = _weights(self.order, self.window), matrix.gaps
        if gaps is None:
            return self, matrix.with_values(_filtered(matrix.values, weights))
        values = _filtered(np.where(gaps, 0, matrix.values), weights)
        values[_filtered(gaps.astype(float), np.ones_like(weights)) > 0] = np.nan
        return self, matrix.with_values(values)

    def expression(self, variable: str) -> str:
        return FORMULAS[self.order].format(variable)

    def notice(self, case_names: CaseNames) -> Notice:
        return Notice(
            f"Took each case's {RESULTS[self.order]}, over windows of {self.window} variables.", UNDO
        )

    def methods(self) -> str:
        return (
            f"Each case was replaced by its {RESULTS[self.order]}, from a quadratic Savitzky-Golay filter "
            f"(Savitzky and Golay, 1964) with a window of {self.window} points."
        )

    def facts(self) -> dict[str, str]:
        return {"Savitzky-Golay filter": f"{RESULTS[self.order]}, quadratic, window {self.window}"}

    def python(self) -> str:
        window, half = self.window, self.window // 2
        return "\n".join(
            [
                f"# The same as scipy.signal.savgol_filter(X, {window}, 2, deriv={self.order}).",
                f"t = np.arange(-{half}, {half + 1})",
                f"parabola = np.linalg.pinv(np.column_stack([{TERMS[0]}]))",
                f"weights = np.column_stack([{TERMS[self.order]}]) @ parabola",
                f"starts = np.clip(np.arange(X.shape[1]) - {half}, 0, X.shape[1] - {window})",
                "values = X.to_numpy()",
                f"columns = [values[:, s : s + {window}] @ weights[j - s] for j, s in enumerate(starts)]",
                "X = pd.DataFrame(np.column_stack(columns), X.index, X.columns)",
            ]
        )

    def r(self) -> str:
        window, half = self.window, self.window // 2
        terms, parabola = (TERMS[order].replace("**", "^") for order in (self.order, 0))
        return "\n".join(
            [
                f"# The {RESULTS[self.order]}, by a quadratic Savitzky-Golay filter of {window} points.",
                f"t <- -{half}:{half}",
                f"weights <- cbind({terms}) %*% qr.solve(cbind({parabola}), diag({window}))",
                f"starts <- pmin(pmax(seq_len(ncol(X)) - {half + 1}, 0), ncol(X) - {window})",
                f"column <- function(j) X[, starts[j] + 1:{window}] %*% weights[j - starts[j], ]",
                "X[] <- sapply(seq_len(ncol(X)), column)",
            ]
        )

    def _require_a_spectrum(self) -> None:
        if (count := len(self.variables)) < self.window:
            raise UserError(
                f"A window of {self.window:,} needs at least that many variables, and there are {count:,}. "
                "Smoothing and derivatives are for spectra and other curves.",
                UNDO,
            )
        steps = np.diff(numbers_in(self.variables))
        if np.isfinite(steps).all() and (steps > 0).any() and (steps < 0).any():
            turn = int(np.argmax(np.sign(steps) != np.sign(np.median(steps))))
            raise UserError(
                f"Smoothing and derivatives need the variables in order, and {self.variables[turn + 1]} "
                f"comes after {self.variables[turn]}. Sort the columns of the file.",
                UNDO,
            )


def _weights(order: int, window: int) -> Array:
    """Line i gives the result at a window's i-th place from the window's values."""
    powers = np.vander(np.arange(window) - window // 2, 3, increasing=True).astype(float)
    derived = np.polynomial.polynomial.polyder(np.linalg.pinv(powers), order)
    weights: Array = powers[:, : 3 - order] @ derived
    return weights


def _filtered(values: Array, weights: Array) -> Array:
    """By products with a band of weights, which is several times quicker than a convolution."""
    window, count = len(weights), values.shape[1]
    half, result = window // 2, np.empty(values.shape, order="F")
    band = np.zeros((BAND, BAND + window - 1))
    for line in range(BAND):
        band[line, line : line + window] = weights[half]
    np.matmul(weights[:half], values.T[:window], out=result.T[:half])
    np.matmul(weights[half + 1 :], values.T[-window:], out=result.T[-half:])
    for start in range(half, count - half, BAND):
        size = min(BAND, count - half - start)
        around = values.T[start - half : start + size + half]
        np.matmul(band[:size, : len(around)], around, out=result.T[start : start + size])
    return result
