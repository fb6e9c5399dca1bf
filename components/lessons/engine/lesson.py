"""A lesson is data: a few steps, each with its words and a function that draws its scene."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from zlib import crc32

from pca_core import Array

from .data import StepData
from .scene import Scene
from .widgets import Widgets


@dataclass(frozen=True)
class Needs:
    """What a step takes from the user's table."""

    least_variables: int
    most_variables: int
    rank: int
    most_cases: int | None = None  # where a step shows or decomposes them one by one
    scales_itself: bool = False

    @property
    def spatial(self) -> bool:
        """Whether each variable gets an axis of the picture."""
        return self.most_variables <= 3


PAIR, TRIPLE = Needs(2, 2, 2), Needs(3, 3, 3)


@dataclass(frozen=True)
class Guesses:
    """What a picture may show of a room's guesses."""

    sent: Array | None = None  # a row for each, and a column for each knob; None while they are hidden
    revealed: bool = False


@dataclass(frozen=True)
class Guess:
    """What a room is asked in place of a vote. Its words and its picture give nothing away."""

    title: str
    task: str
    knobs: tuple[str, ...]  # the sliders whose positions are a guess
    draw: Callable[[StepData, Widgets, Guesses], Scene]
    verdict: Callable[[StepData, Array], str]  # the answer, and how near the guesses came


@dataclass(frozen=True)
class LessonStep:
    """The words are in the notation of formula.py, between dollar signs except in `formula`."""

    title: str
    draw: Callable[[StepData, Widgets], Scene]
    example: Callable[[], StepData]
    needs: Needs | None  # None where the step makes sense on its example alone
    text: str
    formula: str
    task: str
    question: str
    answer: str
    options: tuple[str, ...] = ()  # of a room's vote, in plain text: the right one, then common mistakes
    guess: Guess | None = None
    printed: Mapping[str, float] = field(default_factory=dict)  # the widgets' positions on a handout

    @property
    def ballot(self) -> list[str]:
        """The options in an order that does not tell which is right, and is the same for everyone."""
        return sorted(self.options, key=lambda option: crc32(option.encode()))


@dataclass(frozen=True)
class Lesson:
    slug: str
    title: str
    description: str
    steps: tuple[LessonStep, ...]
    cover: tuple[int, int] = (0, 0)  # the step and the diagram that the index shows
