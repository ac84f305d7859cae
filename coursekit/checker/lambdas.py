"""A function to pass to an answer as an argument, which the evidence can show as it was written."""

from dataclasses import dataclass
from typing import Any

import numpy as np


@dataclass(frozen=True)
class Lambda:
    """`source` is an exercise's own text, such as "lambda w: np.sum(w**2)", and never a student's."""

    source: str

    def __call__(self, *arguments: Any, **named: Any) -> Any:
        function = eval(self.source, {"np": np})
        # An answer may hand over a list or a range, where the solution has an array.
        arrays = [np.asarray(value) if isinstance(value, list | range) else value for value in arguments]
        return function(*arrays, **named)

    def __repr__(self) -> str:
        return self.source
