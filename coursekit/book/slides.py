"""A lesson as a deck: one figure, one step or one question a slide, with the prose as the speaker's notes."""

import html
import re
from collections.abc import Iterator
from dataclasses import dataclass, field

import jinja2
from markdown_it import MarkdownIt
from mdit_py_plugins.dollarmath import dollarmath_plugin

from ..lessons.cells import Cell, Notebook
from .appendices import ASSETS
from .outputs import outputs

ROOM = 9.5  # lines of large type under a headline


@dataclass
class Slide:
    """The `steps` are Markdown, and appear one at each click."""

    kind: str
    headline: str
    steps: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


def _formula(tex: str, options: dict[str, bool]) -> str:
    if not options["display_mode"]:
        return rf"\({html.escape(tex)}\)"
    # Formulas that stand side by side may go on separate lines, where one line would shrink them.
    parts = [tex] if r"\begin" in tex else re.split(r"\\qquad", tex)
    return " ".join(rf'<span class="formula">\(\displaystyle {html.escape(part)}\)</span>' for part in parts)


_markdown = (
    MarkdownIt("commonmark", {"html": True})
    .enable("table")
    .use(dollarmath_plugin, renderer=_formula, double_inline=True)
)


def _lines(step: str) -> float:
    """Roughly, on the slide."""
    if step.startswith("|"):
        return sum(1 + len(row) // 90 for row in step.splitlines()[1:]) * 0.9
    words = re.sub(r"(?s)\$\$.*?\$\$", "", step)
    return (
        step.count("$$")
        + step.count(r"\qquad") * 0.6
        + sum(1 + len(p) // 60 for p in words.split("\n\n") if p.strip())
        + 0.3
    )


def _steps(cell: Cell) -> Iterator[str]:
    """The display formulas, each under its caption; the quotations; and the tables."""
    captions = iter(cell.metadata.get("captions", ()))
    for block in re.sub(r"(?s)<details>.*?</details>", "", cell.source).split("\n\n"):
        if (block := block.strip()).startswith("$$"):
            yield f"{next(captions, '')}\n\n{block}"
        elif block.startswith(">"):
            yield from re.sub(r"(?m)^> ?", "", block).split("\n\n")
        elif block.startswith("|"):
            yield block


def _slides_of(cell: Cell) -> Iterator[Slide]:
    if "slides" in cell.tags and cell.is_code:
        pictures = [output for output in outputs(cell) if output.kind == "picture"]
        yield from (Slide("picture", "", [picture.markdown("../")]) for picture in pictures)
        if not pictures:
            yield Slide(
                "table",
                cell.metadata["headline"],
                ["\n\n".join(output.markdown() for output in outputs(cell))],
            )
    elif "slides" in cell.tags:
        slide = Slide("idea", cell.metadata["headline"])
        for step in _steps(cell):
            if slide.steps and sum(map(_lines, [*slide.steps, step])) > ROOM:
                yield slide
                slide = Slide("idea", cell.metadata["headline"])
            slide.steps.append(step)
        if slide.steps:
            yield slide
    elif "predict" in cell.tags:
        question, _, folded = re.sub(r"(?m)^> ?", "", cell.source).partition("<details>")
        answer = folded.partition("</summary>")[2].removesuffix("</details>")
        yield Slide("question", "A question", [question.strip(), answer.strip()])


def slides(lesson: Notebook) -> list[Slide]:
    deck = [Slide("title", lesson.title, ["A course on multilayer perceptrons"])]
    lead_in = ""
    for cell in lesson.cells:
        made = list(_slides_of(cell))
        prose = "" if cell.is_code or {"task", "answer"} & set(cell.tags) and not made else cell.source
        # The words that open a cell are about the figure before it, and a new section's about the next.
        opening, *later = re.split(r"(?m)^(?=## )", prose)
        if not made or (later and deck[-1].kind in ("picture", "table")):
            deck[-1].notes.append(opening if made else prose)
            prose = "".join(later)
        if made and deck[-1].kind in ("picture", "table") and not deck[-1].notes:
            deck[-1].notes.append(opening.partition("\n\n")[0])
        for slide in made:
            slide.notes += [prose] * bool(prose) + [lead_in, f"Run it live: `{cell.source}`"] * (
                "lab" in cell.tags
            )
        lead_in = lead_in if cell.is_code else cell.source.rpartition("\n\n")[2]
        deck += made
    for slide, following in zip(deck[-2::-1], deck[:0:-1], strict=True):
        slide.notes += following.notes * (len("".join(slide.notes).strip()) < 80)
    return deck


def deck(lesson: Notebook) -> str:
    template = jinja2.Template((ASSETS / "deck.html").read_text(encoding="utf-8"), autoescape=True)
    return template.render(lesson=lesson, slides=slides(lesson), markdown=_markdown.render)
