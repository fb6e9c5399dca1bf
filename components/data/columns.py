"""What is known of each column of a table: its name, its role, and a few figures."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, fields
from functools import cached_property
from operator import attrgetter
from typing import Any, Literal, Self, overload

from .kinds import Kind

Role = Literal["active", "supplementary", "group", "label", "ignored"]


@dataclass(unsafe_hash=True)  # never changed, but not frozen, which is slow for a million columns
class Column:
    name: str
    role: Role
    reason: str
    slot: int | None  # its column in `Table.numbers`; None for text
    count: int
    mean: float | None
    spread: float | None  # the standard deviation, with divisor n
    description: str = ""  # a longer label, such as the wording of a survey's item
    order: tuple[str, ...] = ()  # the answers that were numbered from 1, or from 0 if there are two
    kind: Kind | None = None  # None where the source settles the role
    place: int | None = None  # its column in the sheet, from 0; None if transposed, spread or added


@dataclass(frozen=True)
class Columns(Sequence[Column]):
    """Held field by field, since an object for each of 20,000 genes takes longer to make than their PCA.

    Those objects are made on the first loop over them. Reading and fitting go by the fields.
    """

    names: tuple[str, ...]
    roles: tuple[Role, ...]
    reasons: tuple[str, ...]
    slots: tuple[int | None, ...]
    counts: tuple[int, ...]
    means: tuple[float | None, ...]
    spreads: tuple[float | None, ...]
    descriptions: tuple[str, ...]
    orders: tuple[tuple[str, ...], ...]
    kinds: tuple[Kind | None, ...]
    places: tuple[int | None, ...]

    @classmethod
    def of(cls, columns: Iterable[Column]) -> Self:
        every = list(columns)
        return cls(*(tuple(map(attrgetter(entry.name), every)) for entry in fields(Column)))

    def __len__(self) -> int:
        return len(self.names)

    def __iter__(self) -> Iterator[Column]:
        return iter(self._each)

    @overload
    def __getitem__(self, index: int) -> Column: ...
    @overload
    def __getitem__(self, index: slice) -> Self: ...
    def __getitem__(self, index: int | slice) -> Column | Self:
        chosen: list[Any] = [values[index] for values in self._fields]
        return type(self)(*chosen) if isinstance(index, slice) else Column(*chosen)

    def named(self, names: Iterable[str]) -> list[Column]:
        """Those that have one of `names`, in the table's order."""
        found = sorted(self.positions[name] for name in names if name in self.positions)
        return [self[position] for position in found]

    @cached_property
    def active(self) -> list[int]:
        """The positions of the columns with that role."""
        return [position for position, role in enumerate(self.roles) if role == "active"]

    @cached_property
    def inactive(self) -> tuple[Column, ...]:
        return tuple(self[position] for position, role in enumerate(self.roles) if role != "active")

    @cached_property
    def positions(self) -> dict[str, int]:
        """By name."""
        return dict(zip(self.names, range(len(self)), strict=True))

    @cached_property
    def _fields(self) -> list[tuple[Any, ...]]:
        return [getattr(self, entry.name) for entry in fields(self)]

    @cached_property
    def _each(self) -> tuple[Column, ...]:
        return tuple(map(Column, *self._fields))
