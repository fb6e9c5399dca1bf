"""What a column is taken to hold. Rules go by its `Kind`; the words are only for the user."""

from dataclasses import dataclass

from ..kinds import Kind
from ..table import Role

__all__ = ["Guess", "Kind"]


@dataclass(frozen=True)
class Guess:
    role: Role
    reason: str
    kind: Kind | None = None  # None where the source settles the role

    @staticmethod
    def of(role: Role, kind: Kind) -> "Guess":
        return Guess(role, kind.value, kind)
