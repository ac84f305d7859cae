"""An exam's questions, in each of its versions."""

import inspect
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from ...checker import Exercise
from ...lessons.cells import Notebook


@dataclass(frozen=True)
class Question:
    """`task` is the text that every version shares."""

    exercise: Exercise
    task: str
    points: float

    @property
    def text(self) -> str:
        """Without a choice's options."""
        return "\n\n".join(filter(None, [self.task, self.exercise.stem()]))


def task_of(exercise: Exercise, lessons: list[Notebook]) -> str:
    """Without its heading."""
    cell = next(filter(None, (lesson.find("task", exercise.name) for lesson in lessons)), None)
    return cell.source.partition("\n")[2].strip() if cell else inspect.cleandoc(exercise.task)


def versions_of(exercise: Exercise, secret: int) -> Iterator[Exercise]:
    """Without end. A longer run begins with a shorter one."""
    return exercise.endless_versions(np.random.default_rng([secret, *exercise.name.encode()]))
