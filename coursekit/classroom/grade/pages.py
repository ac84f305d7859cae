"""The feedback pages, the pages of written answers, and the class report."""

import base64
import io
import re
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

import jinja2
import numpy as np
from markupsafe import Markup, escape
from matplotlib.figure import Figure

from ..assignment import Assignment
from ..files import write
from . import similarity
from .gradebook import ABSENT, GRADED, LOOK, Row
from .history import Inherited

_pages = jinja2.Environment(
    loader=jinja2.PackageLoader(__package__),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
)
_pages.filters["number"] = lambda value: "–" if value is None else f"{value:g}"
_pages.filters["ticks"] = lambda text: Markup(re.sub(r"`([^`\n]+)`", r"<code>\1</code>", str(escape(text))))


def _histogram(scores: Sequence[float], most: float) -> str:
    figure = Figure(figsize=(7.4, 2.8), layout="constrained")
    ax = figure.add_subplot(
        xlabel="score", ylabel="students", title=f"The median score is {np.median(scores):g} of {most:g}"
    )
    width = max(1, np.ceil(most / 25))
    ax.hist(scores, np.arange(-0.5, most + width, width).tolist(), color="#332288", rwidth=0.9)
    ax.locator_params(integer=True)
    ax.spines[["top", "right"]].set_visible(False)
    figure.savefig(picture := io.BytesIO(), format="png", metadata={"Software": None})
    return base64.b64encode(picture.getvalue()).decode()


def _summary(name: str, rows: Sequence[Row]) -> dict[str, Any]:
    verdicts = [row.marks[name].result for row in rows if row.handed_in]
    slips = Counter(m for v in verdicts if v.status == "failed" for m in v.mistakes or ["(no known mistake)"])
    return {"name": name, "statuses": Counter(v.status for v in verdicts), "mistakes": slips.most_common(5)}


def write_pages(
    assignment: Assignment,
    rows: Sequence[Row],
    strays: Sequence[tuple[str, str]],
    inherited: Mapping[str, Inherited],
) -> None:
    def render(template: str, path: str, **facts: Any) -> None:
        write(assignment.folder / path, _pages.get_template(template).render(title=assignment.title, **facts))

    for row in rows:
        page = f"feedback/{row.student.folder}.html"
        # An inherited page says more than we now could, so it stays for as long as it is true.
        facts = [
            f"Score: {row.score or 0:g} of {row.most:g}.",
            row.comment,
            *(m.comment for m in row.marks.values()),
        ]
        earlier = inherited.get(row.student.folder)
        if row.digest or not earlier or not all(fact in earlier.feedback for fact in facts):
            render("feedback.html", page, row=row)
    cells = [cell for template in assignment.templates.values() for cell in template.cells]
    tasks = {cell.exercise: cell.source for cell in cells if cell.role == "task"}
    written = {name: e for name, e in assignment.exercises.items() if e.marked_by_hand}
    for name, exercise in written.items():
        present = [row for row in rows if row.status != ABSENT]
        render(
            "written.html",
            f"written/{name}.html",
            name=name,
            task=tasks[name].lstrip("# "),
            model=exercise.source(),
            rows=present,
        )
    scores = [row.score for row in rows if row.status == GRADED and row.score is not None]
    render(
        "report.html",
        "report.html",
        rows=rows,
        groups={status: [row for row in rows if row.status == status] for status in (GRADED, LOOK, ABSENT)},
        strays=strays,
        histogram=scores and _histogram(scores, max(row.most for row in rows)),
        exercises=[_summary(name, rows) for name in assignment.points if name not in written],
        written={name: sum(r.handed_in and r.marks[name].awaits_marking for r in rows) for name in written},
        copies=list(similarity.verbatim(assignment, rows)),
        fitting=list(similarity.others_numbers(assignment, rows)),
    )
