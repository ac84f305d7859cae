"""How long a lesson takes an average student. docs/studying.md states the rule."""

from collections.abc import Sequence

from ..exercises.registry import find
from .cells import Cell

WORDS_A_MINUTE, CODE_LINES_A_MINUTE = 100, 6
MINUTES = {"formula": 2, "result": 1, "predict": 2, "lab": 6}


def minutes(cell: Cell) -> float:
    if cell.role == "answer":
        return find(cell.exercise).minutes
    if cell.role or {"claim", "sources"} & set(cell.tags):
        return len(cell.source.split()) / WORDS_A_MINUTE if cell.role == "task" else 0
    extra = sum(MINUTES.get(tag, 0) for tag in cell.tags)
    if not cell.is_code:
        formulas = cell.source.count("$$") // 2
        return len(cell.source.split()) / WORDS_A_MINUTE + formulas * MINUTES["formula"] + extra
    lines = 0 if "drawing" in cell.tags else sum(bool(line.strip()) for line in cell.source.splitlines())
    return lines / CODE_LINES_A_MINUTE + MINUTES["result"] + extra


def parts(cells: Sequence[Cell]) -> tuple[list[int], int]:
    """The minutes of each sitting of the core, and of going deeper, to the nearest five."""
    totals, deeper = [0.0], False
    for cell in cells:
        if {"break", "deeper"} & set(cell.tags):
            totals.append(0)
            deeper = deeper or "deeper" in cell.tags
        totals[-1] += minutes(cell)
    rounded = [5 * round(total / 5) for total in totals]
    return (rounded[:-1], rounded[-1]) if deeper else (rounded, 0)


def statement(cells: Sequence[Cell]) -> str:
    sittings, deeper = parts(cells)
    count = "one sitting" if len(sittings) == 1 else "two sittings"
    text = f"**Time.** The core takes {count}, of about {' and '.join(map(str, sittings))} minutes."
    return f"{text} The optional part after it takes about {deeper} more." if deeper else text
