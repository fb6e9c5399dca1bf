"""A lesson is data: a few steps, each with its words and a function that draws its scene."""

from collections.abc import Callable
from dataclasses import dataclass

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


@dataclass(frozen=True)
class Lesson:
    slug: str
    title: str
    description: str
    steps: tuple[LessonStep, ...]
    cover: tuple[int, int] = (0, 0)  # the step and the diagram that the index shows
