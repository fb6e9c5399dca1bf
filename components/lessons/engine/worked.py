"""Sums and equations with enough digits to work as printed, whatever the scale of the data."""

from collections.abc import Sequence
from decimal import Decimal
from math import floor, log10

import numpy as np

from pca_core import Array

DIGITS = range(3, 18)


def worked_sum(pairs: Sequence[tuple[float, float]], total: float, like: float) -> list[str]:
    """The factors of a sum of products, then its total, which has the decimals that suit the size `like`."""
    power = floor(log10(like))
    unit = Decimal(1).scaleb(min(power - 3, 0) if 10 <= like < 1e6 else power - 2)
    result = round(Decimal(total) / unit) * unit
    for digits in DIGITS:
        factors = [(_rounded(a, digits), _rounded(b, digits)) for a, b in pairs]
        if abs(sum(a * b for a, b in factors) - result) < unit / 2:
            break
    # Zeros that only hold places would pass for digits of the total.
    return [_text(number) for pair in factors for number in pair] + [_text(result, exponent=unit > 1)]


def worked_equation(coefficients: Array, terms: Array, constant: float, spread: float) -> list[str]:
    """The sizes of the coefficients, the constant and any spread. `terms` has a row for each case.

    Rounding moves no case by more than a fifth of the spread, or a thousandth of what a term varies by.
    """
    allowed = max(spread / 5, 1e-3 * float(np.max(np.abs(coefficients) * terms.std(axis=0))))
    exact = np.append(coefficients, constant)
    for digits in DIGITS:
        rounded = [_rounded(number, digits) for number in exact]
        errors = np.array(rounded, np.float64) - exact
        if np.abs(terms @ errors[:-1] - errors[-1]).max() <= allowed:
            break
    numbers = [*map(abs, rounded[:-1]), rounded[-1] if abs(constant) > 1e-6 * allowed else Decimal(0)]
    if spread:
        numbers.append(_rounded(spread, 2))
    return [_text(number.normalize()) for number in numbers]


def _rounded(number: float, digits: int) -> Decimal:
    return Decimal(f"{number:.{digits - 1}e}")


def _text(number: Decimal, exponent: bool = False) -> str:
    if not number:
        return "0"
    text = f"{number:f}" if -5 < number.adjusted() < 7 and not exponent else f"{number:e}"
    return text.replace("+", "").replace("-", "−")
