"""Plain values as JSON. It is all that the grader reads from a student's process: never a pickle."""

from collections.abc import Callable
from typing import Any

import numpy as np

from .values import Unusable


def encode(value: Any, functions: list[Any] | None = None) -> Any:
    """A function stays where it is. It is added to `functions`, and its place there is sent."""
    if isinstance(value, np.ndarray | np.generic) and value.dtype.kind in "biuf":
        kind = "array" if isinstance(value, np.ndarray) else "scalar"
        return {kind: value.ravel().tolist(), "shape": value.shape, "dtype": value.dtype.name}
    if isinstance(value, Unusable):
        return {"unusable": None}  # without its words, which an answer can choose
    if value is None or isinstance(value, int | float | str):
        return value
    if isinstance(value, list | range):
        return [encode(part, functions) for part in value]
    if isinstance(value, tuple):
        return {"tuple": encode(list(value), functions)}
    if isinstance(value, dict):
        return {"dict": [encode(list(pair), functions) for pair in value.items()]}
    if callable(value) and functions is not None:
        functions.append(value)
        return {"function": len(functions) - 1}
    raise TypeError(f"a {type(value).__name__} is not made of numbers, text, arrays, lists and tuples")


def decode(sent: Any, remote: Callable[[int], Any] | None = None) -> Any:
    """`remote` makes a stand-in for the function at a place."""
    if isinstance(sent, list):
        return [decode(part, remote) for part in sent]
    if not isinstance(sent, dict):
        return sent
    if "unusable" in sent:
        return Unusable("not made of real numbers")
    if "tuple" in sent:
        return tuple(decode(sent["tuple"], remote))
    if "dict" in sent:
        return dict(decode(sent["dict"], remote))
    if "function" in sent and remote:
        return remote(sent["function"])
    if sent["dtype"] not in _DTYPES:
        raise TypeError(f"{sent['dtype']} is not a type of number")
    array = np.array(sent.get("array", sent.get("scalar")), sent["dtype"]).reshape(sent["shape"])
    return array if "array" in sent else array[()]


_DTYPES = {np.dtype(code).name for code in "?bBhHiIqQefd"}
