"""What a room's step asks for, and what may be shown of its answers."""

from dataclasses import asdict, dataclass
from typing import Any

import numpy as np

from ...messages import UserError
from .. import find
from ..engine.lesson import Guess, Guesses, LessonStep
from .rooms import Room, Rooms, TooLate

LARGEST = 1000  # no slider of a guess goes further


@dataclass(frozen=True)
class Question:
    rooms: Rooms
    room: Room

    @property
    def step(self) -> LessonStep | None:
        """None until the instructor's page has shown its first."""
        if not self.room.slug:
            return None
        lesson, place = find(self.room.slug, self.room.step)
        return lesson.steps[place]

    @property
    def guess(self) -> Guess | None:
        return self.step.guess if self.step and self.room.stage != "figure" else None

    @property
    def ballot(self) -> list[str]:
        return self.step.ballot if self.step else []

    def state(self) -> dict[str, Any]:
        """What the pages poll for."""
        return asdict(self.room) | {"knobs": self.guess.knobs if self.guess else None}

    def answer(self, student: str, question: int, numbers: list[float]) -> None:
        """`numbers` are the positions of the guess's knobs, or the place of one option on the ballot."""
        if (question, self.room.stage) != (self.room.question, "asking"):
            raise TooLate
        if self.guess:
            fits = len(numbers) == len(self.guess.knobs) and all(abs(number) <= LARGEST for number in numbers)
        else:
            fits = len(numbers) == 1 and numbers[0] in range(len(self.ballot))
        if not fits:
            raise UserError("That is no answer to this question.")
        self.rooms.answer(self.room.code, student, question, numbers)

    def guesses(self, guess: Guess) -> Guesses:
        if self.room.stage == "asking":
            return Guesses()
        sent = np.array(self.rooms.answers(self.room), np.float64).reshape(-1, len(guess.knobs))
        return Guesses(sent, revealed=self.room.stage == "revealed")

    def votes(self) -> list[int] | None:
        """For each option of the ballot. None while they are hidden."""
        if self.room.stage == "asking":
            return None
        places = [place for (place,) in self.rooms.answers(self.room)] if self.ballot else []
        return [places.count(place) for place in range(len(self.ballot))]

    def right_option(self) -> int | None:
        if self.step and self.ballot and self.room.stage == "revealed":
            return self.ballot.index(self.step.options[0])
        return None
