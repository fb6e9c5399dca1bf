"""The table that a step runs on: an example, or chosen columns of the user's own."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property
from typing import Literal

import numpy as np

import pca_core
from pca_core import PCA, Array, Summary

from ...analysis import Indices
from ...data import read
from ...data.examples import EXAMPLES

Scaling = Literal["raw", "centered", "standardized"]  # those that the lessons teach
SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


def indexed(letter: str, count: int) -> tuple[str, ...]:
    return tuple(f"{letter}{number}".translate(SUBSCRIPTS) for number in range(1, count + 1))


@dataclass(frozen=True, eq=False)
class StepData:
    """Only the `drawn` cases are drawn, and so every number must come from the summary or the fit."""

    values: Array
    names: tuple[str, ...]
    summary: Summary
    drawn: Indices
    scaling: Scaling = "centered"
    case_names: Sequence[str] = ()  # of the drawn cases, where they have names

    @staticmethod
    def of(values: Array, names: Sequence[str] = (), scaling: Scaling = "centered") -> "StepData":
        names = tuple(names) or indexed("x", values.shape[1])
        return StepData(values, names, pca_core.summarize(values, names), np.arange(len(values)), scaling)

    @property
    def n(self) -> int:
        return len(self.values)

    def case_name(self, place: int) -> str:
        return self.case_names[place] if self.case_names else f"Case {self.drawn[place] + 1}"

    @cached_property
    def pca(self) -> PCA:
        return self.summary.fit(self.scaling)

    @cached_property
    def points(self) -> Array:
        """The drawn rows of X, the matrix that is decomposed."""
        return self.pca.scaled(self.values[self.drawn])

    @cached_property
    def covariance(self) -> Array:
        """X'X / n."""
        return self.summary.covariance() / np.outer(self.pca.scale, self.pca.scale)

    @property
    def total(self) -> float:
        return float(np.trace(self.covariance))

    @property
    def radius(self) -> float:
        return float(np.linalg.norm(self.points, axis=1).max())

    def thinned(self, count: int) -> "StepData":
        """At most `count` cases from all through the table, as a table of their own."""
        if self.n <= count:
            return self
        rows = np.linspace(0, self.n - 1, count).astype(int)
        # Evenly spaced cases can agree by chance where the table does not.
        if len(self._spanning(rows)) <= self.pca.rank:
            needed = self._spanning(np.arange(self.n))
            rows = np.sort(list(dict.fromkeys([*needed, *rows]))[:count])
        return StepData.of(self.values[rows], self.names, self.scaling)

    def _spanning(self, rows: Indices) -> list[int]:
        """The first of `rows`, then each time the one furthest from the space that those before it span."""
        rest, chosen = (self.values[rows] - self.values[rows[0]]) / self.summary.sd, [int(rows[0])]
        for _ in self.names:
            lengths = np.linalg.norm(rest, axis=1)
            furthest = int(lengths.argmax())
            if lengths[furthest] < 1e-6:
                break
            chosen.append(int(rows[furthest]))
            way = rest[furthest] / lengths[furthest]
            rest -= np.outer(rest @ way, way)
        return chosen


def example(slug: str, scaling: Scaling = "centered") -> Callable[[], StepData]:
    return lambda: _read(slug, scaling)


@cache
def _read(slug: str, scaling: Scaling) -> StepData:
    table = read(EXAMPLES[slug].path)
    slots = {c.name: c.slot for c in table.columns if c.slot is not None and c.role != "group"}
    names = [name.translate(SUBSCRIPTS) if "x1" in slots else name for name in slots]
    data = StepData.of(table.numbers[:, list(slots.values())], names, scaling)
    label = next((column.name for column in table.columns if column.role == "label"), None)
    return replace(data, case_names=table.texts(label).to_pylist()) if label else data
