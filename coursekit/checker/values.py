"""Comparing and showing plain values: numbers, arrays, and lists or tuples of them."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from ..arrays import Array


class Unusable(str):
    """What stood where numbers were wanted, such as "text" or "a dict"."""


def plain(value: Any, depth: int = 0) -> Any:
    """`value` as None, arrays of floats and lists. Anything else becomes words that say what it was."""
    if value is None or isinstance(value, Unusable):
        return value
    if isinstance(value, list | tuple) and depth < 5 and len(value) <= 100_000:
        return [plain(part, depth + 1) for part in value]
    try:
        array = np.asarray(value)
        # Rounding can give a real result, such as an eigenvalue, an imaginary part.
        if array.dtype.kind == "c":
            is_real = np.allclose(array, array.real, rtol=1e-9, atol=1e-9)
            return np.array(array.real, dtype=float) if is_real else Unusable("complex")
        if array.dtype.kind in "biuf" or (array.dtype.kind == "O" and not isinstance(value, str)):
            return np.array(array, dtype=float)
    except (TypeError, ValueError, OverflowError):
        pass
    if isinstance(value, Iterator):
        return Unusable("an iterator, which `list(...)` would turn into a list")
    if isinstance(value, np.ndarray):
        return Unusable("an array of things that are not numbers")
    return Unusable("text" if isinstance(value, str) else f"a {type(value).__name__}")


def blank(answer: Any) -> bool:
    """Whether a worked answer, or any part of it, is still `...`."""
    parts = answer if isinstance(answer, list | tuple) else [answer]
    return answer is None or any(part is ... for part in parts)


def handed_in(answer: Any) -> Any:
    """A worked answer as it goes to the grader: None if it is blank, and otherwise its letter or numbers."""
    if blank(answer):
        return None
    return answer[:100] if isinstance(answer, str) else plain(answer)


def _has_parts(expected: Any) -> bool:
    return isinstance(expected, list | tuple)


def regular(value: Any) -> Array | None:
    """A value as one array, if it is all numbers, and its parts have one shape."""
    if not _has_parts(value):
        is_numeric = isinstance(value, np.ndarray | np.generic | int | float)
        return np.asarray(value, dtype=float) if is_numeric else None
    parts = [regular(part) for part in value]
    fits = all(part is not None for part in parts) and len({np.shape(part) for part in parts}) <= 1  # type: ignore[arg-type]
    return np.array(parts, dtype=float) if fits else None


def _kind(value: Any) -> str:
    if value is None or isinstance(value, str):
        return str(value)
    array = regular(value)
    if array is None:
        return f"a sequence of {len(value)} unlike things"
    return "a single number" if array.ndim == 0 else f"an array of shape {array.shape}"


def misshapen(expected: Any, actual: Any, what: str, names: Sequence[str] = ()) -> str | None:
    """How the form of `actual` differs from that of `expected`, if it does. `names` label the parts."""
    if _has_parts(expected):
        count = len(actual) if _has_parts(actual) or np.ndim(actual) else None
        # An array's rows are not the parts of a result, unless they have the parts' shapes.
        is_one_part = isinstance(actual, np.ndarray) and actual.shape != getattr(
            regular(expected), "shape", None
        )
        if count != len(expected) or is_one_part:
            wanted = (
                f"have the {len(names)} parts `{', '.join(names)}`"
                if names
                else f"be a list of {len(expected)}"
            )
            found = f"has {count}" if _has_parts(actual) else f"is {_kind(actual)}"
            return f"{what} should {wanted}, but it {found}."
        labels = [f"`{name}`" for name in names] or [f"{what}[{k}]" for k in range(len(expected))]
        return next(filter(None, map(misshapen, expected, actual, labels)), None)
    array = regular(actual)
    if array is not None and array.shape == np.shape(expected):
        return None
    advice = ""
    if array is not None and array.ndim == 2 and array.shape[::-1] == np.shape(expected):
        advice = " That is the shape of its transpose."
    elif array is not None and array.size > 1 and array.squeeze().shape == np.squeeze(expected).shape:
        advice = " An axis of length 1 matters: it changes how the array broadcasts."
    elif array is not None and array.ndim > np.ndim(expected):
        advice = (
            " It has an axis too many. Is a sum or a mean missing, or is there a `*` where `@` should be?"
        )
    elif array is not None and array.ndim < np.ndim(expected):
        advice = " It has an axis too few. Has a sum or a mean, with no `axis`, run over everything?"
    return f"{what} should be {_kind(np.asarray(expected))}, but it is {_kind(actual)}.{advice}"


def same_types(value: Any, like: Any) -> bool:
    if _has_parts(like):
        return type(value) is type(like) and all(map(same_types, value, like))
    return np.ndim(like) == 0 or type(value) is np.ndarray


def tidy(value: Any, like: Any) -> Any:
    """A right answer's result, in the types that ours has: lists, tuples, arrays or numbers."""
    if _has_parts(like):
        return type(like)(tidy(part, like[min(k, len(like) - 1)]) for k, part in enumerate(value))
    return np.asarray(value)[()]


def _leaves(value: Any) -> Iterator[Array]:
    if _has_parts(value):
        for part in value:
            yield from _leaves(part)
    else:
        yield np.ravel(value)


def flat(value: Any) -> Array:
    """All the numbers in a value that is well formed."""
    return np.concatenate([np.empty(0), *_leaves(value)])


def close(expected: Any, actual: Any, absolute: float = 1e-8, relative: float = 1e-6) -> bool:
    if misshapen(expected, actual, ""):
        return False
    return np.allclose(flat(actual), flat(expected), rtol=relative, atol=absolute, equal_nan=True)


def literal(value: Any) -> str:
    """Python code that makes the value."""
    if isinstance(value, np.ndarray):
        text = f"np.array({value.tolist()})" if value.size else f"np.zeros({value.shape})"
        return text.replace("nan", "np.nan").replace("inf", "np.inf")
    if isinstance(value, list | tuple):
        inner = ", ".join(map(literal, value))
        return f"[{inner}]" if isinstance(value, list) else f"({inner}{',' * (len(value) == 1)})"
    return repr(value.item() if isinstance(value, np.generic) else value)
