"""The pages round the lessons: the front page, the notation, the glossary, the papers, and the reference."""

import csv
from collections.abc import Iterator, Sequence
from importlib.metadata import version
from itertools import groupby

from .. import labs
from ..lessons import addresses
from ..lessons.cells import Notebook
from ..resources import NOTEBOOKS
from .outputs import outputs
from .slides import ASSETS

_PARTS = {
    "00": "Start",
    "01": "I. What a network can represent",
    "05": "II. How it learns",
    "10": "III. How large it should be",
    "14": "IV. Real problems",
    "17": "V. From here to today's networks",
}


def _link(lesson: Notebook, text: str = "") -> str:
    return f"[{text or lesson.title}]({lesson.name}.md)"


def _rows(name: str) -> list[dict[str, str]]:
    with (ASSETS / name).open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file, delimiter="|", quoting=csv.QUOTE_NONE))


def _front(lessons: Sequence[Notebook], appendices: Sequence[str]) -> Iterator[str]:
    yield "# A course on multilayer perceptrons"
    yield (
        "From a predictor with one parameter, through your own backpropagation, to RPROP, pruning and "
        "cascade-correlation. You need Python, first-year calculus and matrix products. "
        "Every figure and table was computed by the code beside it. To run that code, move the labs "
        "and have your exercises checked, open the same lessons as notebooks with `coursekit lab`."
    )
    if addresses.SITE:
        wheel = f"perceptron_course-{version('perceptron-course')}-py3-none-any.whl"
        yield (
            f'Download <a href="{addresses.ZIP}">the whole course</a>, and follow its README. '
            f'Or give <a href="{wheel}">the wheel</a> to `pip install`.'
        )
    yield next(output for cell in lessons[0].cells for output in outputs(cell)).markdown()
    yield "\n".join(
        [
            "| Lesson | Lecture |",
            "|---|---|",
            *(f'| {_link(x)} | <a href="slides/{x.name}.html">slides</a> |' for x in lessons),
        ]
    )
    parts = groupby(lessons, lambda lesson: _PARTS[max(k for k in _PARTS if k <= lesson.name[:2])])
    for caption, names in [
        *((part, [x.name for x in group]) for part, group in parts),
        ("Appendices", appendices),
    ]:
        yield "\n".join(["```{toctree}", ":hidden:", f":caption: {caption}", *names, "```"])


def _notation(lessons: Sequence[Notebook]) -> Iterator[str]:
    (cell,) = lessons[0].tagged("notation")
    yield "# Notation\n\nThese letters keep their meanings through the whole course."
    yield "\n".join(line for line in cell.source.splitlines() if line.startswith("|"))
    yield "These come later. Like any other letter, each is explained where it is used."
    rows = (
        f"| {r['symbol']} | {r['meaning']} | {_link(lessons[int(r['lesson'])], r['lesson'])} |"
        for r in _rows("notation.csv")
    )
    yield "\n".join(["| Letter | Meaning | Lesson |", "|---|---|---|", *rows])


def _glossary(_lessons: Sequence[Notebook]) -> Iterator[str]:
    yield (NOTEBOOKS / "glossary.md").read_text(encoding="utf-8")


def _papers(lessons: Sequence[Notebook]) -> Iterator[str]:
    yield (
        "# The papers, repeated\n\nEach published result stands beside ours. These are the lessons' own "
        "outputs, with the words that follow them there."
    )
    for lesson in lessons:
        for paper, group in groupby(enumerate(lesson.cells), lambda placed: placed[1].metadata.get("paper")):
            places, cells = zip(*group, strict=True)
            if paper:
                comment = next(cell for cell in lesson.cells[places[-1] :] if not cell.is_code)
                yield f"## {paper}\n\nFrom {_link(lesson)}."
                yield from (output.markdown() for cell in cells for output in outputs(cell))
                yield comment.source.partition("\n\n")[0]


def _bibliography(lessons: Sequence[Notebook]) -> Iterator[str]:
    yield "# Bibliography"
    for lesson in lessons:
        yield from (f"## {_link(lesson)}\n\n{cell.source}" for cell in lesson.tagged("sources"))


def _reference(_lessons: Sequence[Notebook]) -> Iterator[str]:
    yield "# Reference\n\nEvery public name of `coursekit`, which the lessons import as `ck`."
    for part in ("", ".datasets", ".plots", ".labs", ".exercises"):
        yield f"## ck{part}\n\n```{{eval-rst}}\n.. automodule:: coursekit{part}\n```"
        if part == ".labs":
            yield from (
                f"`ck.labs.{name}()`\n: {lab.title}. {lab.alt}" for name, lab in labs.catalog().items()
            )


def pages(lessons: Sequence[Notebook]) -> dict[str, str]:
    writers = {
        "papers": _papers,
        "notation": _notation,
        "glossary": _glossary,
        "bibliography": _bibliography,
        "reference": _reference,
    }
    found = {name: writer(lessons) for name, writer in writers.items()} | {
        "index": _front(lessons, list(writers))
    }
    return {name: "\n\n".join(blocks) + "\n" for name, blocks in found.items()}
