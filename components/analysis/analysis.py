"""An Analysis: the fit, with the names of its cases and variables."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from pca_core import PCA, Array, Summary
from pca_core.matrix import Divisor, Scaling

from ..data import Role, Table
from ..memo import Memo
from ..messages import Action, Notice, UserError
from ..prepare import Indices, Prepared
from ..prepare.cases import CaseNames
from ..prepare.roles import with_role
from ..spec import Recipe


@dataclass(frozen=True, eq=False)
class Analysis:
    """A case's *row* is its place in the table; its *position* is its place among the cases fitted."""

    table: Table
    recipe: Recipe
    roles: dict[str, Role]
    prepared: Prepared
    pca: PCA
    notices: tuple[Notice, ...]
    data_memo: Memo  # for what the scaling does not change
    memo: Memo  # for what depends on the fit; k is not part of its key
    new_cases: Table | None = None  # a second file, to project onto the fit
    made_groups: Mapping[str, Literal["clusters", "saved"]] = field(default_factory=dict)  # by column

    @property
    def has_cases(self) -> bool:
        """False where the file holds only a correlation or covariance matrix."""
        return self.table.matrix is None

    def require_cases(self, purpose: str = "This") -> None:
        if not self.has_cases:
            raise UserError(
                f"{purpose} needs the cases themselves, and this file holds only their {self.table.matrix} "
                "matrix. Open the table that it was computed from.",
                Action("See what the matrix shows", {"tab": "variables", "expanded": None}),
            )

    def require_sample_size(self, purpose: str) -> None:
        if not self.has_cases and self.recipe.sample_size is None:
            raise UserError(
                f"{purpose} needs the number of cases behind this matrix. Enter it as “Sample size”."
            )

    @property
    def rows(self) -> Indices:
        self.require_cases()
        return self.prepared.matrix.rows

    @property
    def variables(self) -> tuple[str, ...]:
        """As they are shown. `prepared` has the file's own names."""
        names, renames = self.prepared.matrix.variables, self.recipe.rename
        if not renames:
            return names
        return self.data_memo("variables", lambda: tuple(renames.get(name, name) for name in names))

    @property
    def columns(self) -> Indices:
        """The variables' places in the block of values that they were chosen from."""
        return self.prepared.matrix.columns

    @property
    def summary(self) -> Summary:
        return self.prepared.summary

    @property
    def flipped(self) -> tuple[int, ...]:
        """The components that were turned round, counted from 0."""
        return flipped_components(self.recipe, self.pca)

    @property
    def k(self) -> int:
        return min(self.recipe.components, self.pca.rank)

    @property
    def values(self) -> Array:
        """The matrix that was fitted (n x p): prepared, but not scaled."""
        self.require_cases()
        return self.data_memo("values", lambda: self.prepared.matrix.values)

    @property
    def filled(self) -> NDArray[np.bool_] | None:
        """Which cells of `values` were filled in."""
        filled = self.prepared.matrix.block.filled
        return None if filled is None else self.data_memo("filled", lambda: filled[:, self.columns])

    @property
    def label(self) -> str | None:
        return next(iter(self.named("label")), None)

    @property
    def spread_name(self) -> str:
        """Without centering, d^2/n is no variance."""
        return "mean square" if self.recipe.scaling == "raw" else "variance"

    def fit_as(self, scaling: Scaling) -> PCA:
        """What the toggle would give, with no component flipped."""
        return fitted(self.prepared, self.data_memo, scaling, self.recipe.divisor)

    def named(self, role: Role) -> tuple[str, ...]:
        return with_role(self.roles, role)

    def scores(self, components: Sequence[int]) -> Array:
        """Scores on the given components, counted from 0."""
        self.require_cases()
        wanted = tuple(components)
        return self.memo(("scores", wanted), lambda: self.pca.scores(self.values, wanted))

    def names(self, positions: Indices) -> list[str]:
        return CaseNames(self.table, self.label).of(self.rows[positions])

    def positions(self, rows: Sequence[int]) -> Indices:
        """The positions of those `rows` that are in the fit."""
        wanted = np.asarray(rows, dtype=np.intp)
        places = np.minimum(np.searchsorted(self.rows, wanted), len(self.rows) - 1)
        return np.asarray(places[self.rows[places] == wanted])

    def groups(self, name: str) -> tuple[NDArray[np.int32], tuple[str, ...]]:
        """Each case's code in the column `name` (-1 for none), and the groups' names."""

        def encode() -> tuple[NDArray[np.int32], tuple[str, ...]]:
            codes, levels = self.table.codes(name)
            return codes[self.rows], levels

        return self.data_memo(("groups", name), encode)


def fitted(prepared: Prepared, data_memo: Memo, scaling: Scaling, divisor: Divisor) -> PCA:
    return data_memo(("fit as", scaling, divisor), lambda: prepared.summary.fit(scaling, divisor))


def flipped_components(recipe: Recipe, pca: PCA) -> tuple[int, ...]:
    return tuple(sorted({number - 1 for number in recipe.flipped if number <= pca.rank}))
