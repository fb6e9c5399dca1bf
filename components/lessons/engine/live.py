"""Arithmetic that the browser can repeat, so that a drag needs no server and no second copy of a formula.

A figure function computes with Live values as it would with arrays. Each value remembers the operation
that made it, and assets/js/lessons/tape.js replays those operations whenever a knob moves.
"""

from collections.abc import Callable, Sequence
from typing import Any, TypeAlias

import numpy as np

from pca_core import Array

Operand: TypeAlias = "Live | Array | float | Sequence[float]"

OPERATIONS: dict[str, Callable[..., Any]] = {
    "add": np.add,
    "multiply": np.multiply,
    "power": np.power,
    "equal": np.equal,
    "less": np.less,
    "cos": np.cos,
    "sin": np.sin,
    "largest": lambda values: np.abs(values).max(),
    "product": np.matmul,
    "transpose": np.transpose,
    "beside": lambda *parts: np.hstack(
        [np.broadcast_to(part, (max(map(len, parts)), part.shape[1])) for part in parts]
    ),
}


class Live:
    """Always a matrix: a number is 1 x 1 and a vector is one row. Rows and columns broadcast."""

    __array_ufunc__ = None  # so that `array @ live` comes here

    def __init__(self, value: Any, operation: str = "constant", inputs: tuple["Live", ...] = ()) -> None:
        self.value: Array = np.atleast_2d(np.asarray(value, np.float64))
        self.operation, self.inputs = operation, inputs

    def __add__(self, other: Operand) -> "Live":
        return apply("add", self, other)

    def __mul__(self, other: Operand) -> "Live":
        return apply("multiply", self, other)

    __radd__, __rmul__ = __add__, __mul__

    def __neg__(self) -> "Live":
        return self * -1

    def __sub__(self, other: Operand) -> "Live":
        return self + -lift(other)

    def __pow__(self, other: Operand) -> "Live":
        return apply("power", self, other)

    def __truediv__(self, other: Operand) -> "Live":
        return self * lift(other) ** -1

    def __matmul__(self, other: Operand) -> "Live":
        return apply("product", self, other)

    def __rmatmul__(self, other: Operand) -> "Live":
        return apply("product", other, self)

    @property
    def T(self) -> "Live":
        return apply("transpose", self)


def lift(operand: Operand) -> Live:
    return operand if isinstance(operand, Live) else Live(operand)


def apply(operation: str, *operands: Operand) -> Live:
    inputs = tuple(map(lift, operands))
    return Live(OPERATIONS[operation](*(part.value for part in inputs)), operation, inputs)


def beside(*parts: Operand) -> Live:
    return apply("beside", *parts)


def stacked(*rows: Operand) -> Live:
    return beside(*(lift(row).T for row in rows)).T


def cos_sin(degrees: Operand) -> tuple[Live, Live]:
    radians = lift(degrees) * (np.pi / 180)
    return apply("cos", radians), apply("sin", radians)


def heading(degrees: Operand) -> Live:
    """The unit vector at this angle, as a row."""
    return beside(*cos_sin(degrees))


def rotation(degrees: Operand) -> Live:
    """`points @ rotation(a)` turns the points anticlockwise by a."""
    return stacked(heading(degrees), heading(lift(degrees) + 90))
