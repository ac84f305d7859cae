"""One case, laid out so that it fits on a screen, and shows where the values differ."""

import sys
from collections.abc import Mapping
from typing import Any

import numpy as np

from ..arrays import Array
from .values import close, misshapen, regular

MOST_LINES, MOST_NUMBERS = 20, 30


def _number(value: float) -> str:
    return f"{0 if abs(value) < 1e-14 else value:.6g}"  # anything smaller is only rounding


def _array(numbers: Array, marked: Any = False) -> str:
    texts = [_number(x) + "*" * bool(mark) for x, mark in np.broadcast(numbers, marked)]
    table = np.array(texts, dtype=object).reshape(np.shape(numbers))
    return np.array2string(
        table, sys.maxsize, separator=", ", formatter={"all": str}, threshold=MOST_NUMBERS, edgeitems=2
    )


def shown(value: Any) -> str:
    if callable(value):
        return f"(the course's {value.__name__})" if hasattr(value, "__name__") else repr(value)
    if isinstance(value, list | tuple):
        parts = [shown(part) for part in value[:20]] + ["..."] * (len(value) > 20)
        if sum(map(len, parts)) < 60 and not any("\n" in part for part in parts):
            return f"[{', '.join(parts)}]"
        return "[" + ",\n".join(parts).replace("\n", "\n ") + "]"
    if isinstance(value, np.ndarray | np.number | float):
        return _array(np.asarray(value, float))
    return str(value)


def _outline(value: Any) -> str:
    """A value on one line, with only the shapes of its large arrays."""
    if "\n" not in (text := shown(value)):
        return text
    if isinstance(value, list | tuple):
        parts = [
            _outline(part) if isinstance(part, list | tuple) else f"shape {np.shape(part)}"
            for part in value[:6]
        ]
        return f"[{', '.join(parts + ['...'] * (len(value) > 6))}]"
    return f"an array of shape {value.shape}" if isinstance(value, np.ndarray) else text.partition("\n")[0]


def _lined_up(rows: Mapping[str, str]) -> str:
    width = max(map(len, rows))
    indent = "\n" + " " * (width + 3)
    return "\n".join(f"{name:>{width}} = " + text.replace("\n", indent) for name, text in rows.items())


def _results(wanted: Any, got: Any, index: str = "") -> dict[str, str]:
    """Both results. Where they have parts that differ in shape, only the first part that is wrong."""
    if misshapen(wanted, got, ""):
        show = shown if (shown(wanted) + shown(got)).count("\n") < MOST_LINES // 2 else _outline
        return {"expected": show(wanted), "yours": show(got)}
    ours, yours = regular(wanted), regular(got)
    if ours is None or yours is None or ours.ndim > 2:
        k = next(k for k in range(len(wanted)) if not close(wanted[k], got[k]))
        return _results(wanted[k], got[k], f"{index}[{k}]")
    differs = ~np.isclose(yours, ours, rtol=1e-6, atol=1e-8, equal_nan=True)
    if ours.size > MOST_NUMBERS or (ours.ndim == 2 and len(ours) > MOST_LINES // 4):
        first = int(np.argwhere(differs)[0, 0])
        rows = slice(max(0, first - 1), first + 2)
        index += f"[{rows.start}:{min(rows.stop, len(ours))}]"
        ours, yours, differs = ours[rows], yours[rows], differs[rows]
    return {f"expected{index}": _array(ours), f"yours{index}": _array(yours, differs & (ours.size > 1))}


def evidence(arguments: Mapping[str, Any], wanted: Any, got: Any) -> str:
    """`got` is the result, or words on why there is none."""
    results = _results(wanted, got)
    rows = {name: shown(value) for name, value in arguments.items()}
    for name in sorted(rows, key=lambda name: -rows[name].count("\n")):
        if _lined_up(rows | results).count("\n") >= MOST_LINES:
            rows[name] = _outline(arguments[name])
    is_marked = not isinstance(got, str) and any("*" in text for text in results.values())
    return _lined_up(rows | results) + "\nA * marks each number that differs." * is_marked
