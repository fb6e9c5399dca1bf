"""A lesson is data: a few steps, each with its words and a figure function."""

from collections.abc import Callable
from dataclasses import dataclass

from .controls import Controls
from .data import Data
from .scene import Scene


@dataclass(frozen=True)
class Needs:
    """What a step takes from the user's table."""

    least: int  # variables
    most: int
    rank: int
    cases: int | None = None  # the most, where a step shows or decomposes them one by one
    raw: bool = False  # the step does its own scaling


PAIR, TRIPLE = Needs(2, 2, 2), Needs(3, 3, 3)


@dataclass(frozen=True)
class Step:
    """The words are in the notation of formula.py, between dollar signs except in `formula`."""

    title: str
    figure: Callable[[Data, Controls], Scene]
    example: Callable[[], Data]
    needs: Needs | None  # None where the step makes sense on its example alone
    text: str
    formula: str
    task: str
    question: str
    answer: str


@dataclass(frozen=True)
class Lesson:
    slug: str
    title: str
    summary: str
    steps: tuple[Step, ...]
    cover: tuple[int, int] = (0, 0)  # the step and the panel that the index shows
