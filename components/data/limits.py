"""How large a file and its table may be."""

import math
import os
from dataclasses import dataclass
from typing import Self

from ..messages import UserError

MEGABYTE = 2**20


@dataclass(frozen=True)
class Limits:
    file_bytes: int = 1024 * MEGABYTE
    most_cells: int = 200_000_000
    smaller_side: int = 5000

    @classmethod
    def from_environment(cls) -> Self:
        return cls(
            environment_number("PCA_LAB_MAX_FILE_MB", cls.file_bytes, unit=MEGABYTE),
            environment_number("PCA_LAB_MAX_CELLS", cls.most_cells),
            environment_number("PCA_LAB_MAX_SIDE", cls.smaller_side),
        )

    def check_file(self, size: int, unpacked: bool = False) -> None:
        if size > self.file_bytes:
            raise UserError(
                f"The file is over the limit of {self.file_bytes / MEGABYTE:,.6g} MB"
                f"{' once decompressed' if unpacked else ''}. "
                "Keep fewer rows or columns, or raise PCA_LAB_MAX_FILE_MB."
            )

    def check_growth(self, size: float, stored: int, ratio: int = 100) -> None:
        """Refuse a file of `stored` bytes whose `size` once opened is large, and over `ratio` times that."""
        if size > self.most_growth(stored, ratio):
            raise UserError(
                f"This small file would take {size / MEGABYTE:,.0f} MB or more once opened, because the same "
                "values or one long text repeat in it. Remove what repeats, or raise PCA_LAB_MAX_FILE_MB."
            )
        self.check_file(int(size), unpacked=True)

    def most_growth(self, stored: int, ratio: int = 100) -> float:
        return max(self.file_bytes / 16, ratio * stored)

    def check_shape(self, rows: int, columns: int, variables: int | None = None) -> None:
        """`variables` is how many of the columns will be analysed, if not all."""
        if rows * columns > self.most_cells:
            raise UserError(
                f"The table is over the limit of {self.most_cells:,} cells. "
                "Keep fewer rows or columns, or raise PCA_LAB_MAX_CELLS."
            )
        if min(rows, columns if variables is None else variables) > self.smaller_side:
            raise UserError(
                f"Both the cases and the variables are over the limit of {self.smaller_side:,}, which "
                "only one of them may pass. Keep fewer rows or columns, or raise PCA_LAB_MAX_SIDE."
            )

    def check_columns(self, rows: int, columns: int) -> None:
        """For typed columns whose roles are not yet known: a tenth, and ten more, may be no variables."""
        self.check_shape(rows, columns, variables=int(0.9 * columns) - 10)

    def check_grid(self, rows: int, columns: int) -> None:
        """For a sheet whose layout is not yet known: a tenth of each side, and 200 rows, may be no data."""
        self.check_shape(int(0.9 * rows) - 200, columns, variables=int(0.9 * columns))


def environment_number(name: str, default: int, unit: int = 1) -> int:
    """A positive environment variable times `unit`, or `default` if it is not set."""
    if not (text := os.environ.get(name, "").strip()):
        return default
    try:
        value = float(text)
    except ValueError:
        value = math.nan
    if not 0 < value < math.inf:
        raise UserError(f"{name} must be a positive number, not “{text}”.")
    return int(value * unit)
