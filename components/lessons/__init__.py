"""The lessons, in the order of teaching."""

from ..messages import UserError
from .content import (
    biplot,
    centering,
    clustering,
    donut,
    first_direction,
    low_rank,
    next_directions,
    projection,
    small_singular_values,
    svd,
    three_routes,
    variance_explained,
)
from .engine.lesson import Lesson, LessonStep

LESSONS: dict[str, Lesson] = {
    module.LESSON.slug: module.LESSON
    for module in (
        projection,
        centering,
        first_direction,
        next_directions,
        donut,
        variance_explained,
        biplot,
        low_rank,
        svd,
        small_singular_values,
        three_routes,
        clustering,
    )
}


def find(slug: str, number: str) -> tuple[Lesson, int]:
    """The lesson and the place of its step, from the words of an address."""
    if (lesson := LESSONS.get(slug)) is None:
        raise UserError(f"There is no lesson named “{slug}”.")
    numbers = [str(place + 1) for place in range(len(lesson.steps))]
    if number not in numbers:
        raise UserError(f"“{lesson.title}” has steps 1 to {numbers[-1]}, and no step “{number}”.")
    return lesson, numbers.index(number)


__all__ = ["LESSONS", "Lesson", "LessonStep", "find"]
