"""What we tell the user: notices beside a result, and refusals in place of one."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, SupportsInt


@dataclass(frozen=True)
class Action:
    """A one-click remedy: `change` maps settings to their new values."""

    label: str
    change: dict[str, Any]


@dataclass(frozen=True)
class Notice:
    """Something that was done to the data, in plain text, with its undo."""

    text: str
    action: Action | None = None


@dataclass(frozen=True)
class Question:
    """Two or more plausible readings. `choices` maps each answer to its settings; the first is in use."""

    text: str
    choices: dict[str, dict[str, Any]]


class UserError(ValueError):
    """A refusal whose message says what is wrong and what to do."""

    def __init__(self, message: str, action: Action | None = None) -> None:
        super().__init__(message)
        self.action = action


class ReadingError(UserError):
    """A refusal that other reading settings, such as another delimiter or header row, may lift."""


def counted(count: SupportsInt, noun: str) -> str:
    """`1 case`, `1,200 cases`."""
    return f"{int(count):,} {noun}{'' if count == 1 else 's'}"


def listed(names: Sequence[str], most: int = 5) -> str:
    """`a, b and c`, or `a, b and 7 more` past `most` names."""
    words = list(names) if len(names) <= most else [*names[:most], f"{len(names) - most:,} more"]
    if len(words) < 2:
        return "".join(words)
    return f"{', '.join(words[:-1])} and {words[-1]}"
