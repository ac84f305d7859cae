"""`coursekit exam`."""

import secrets
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import Any

from tqdm import tqdm

from ...exercises import Exercise, catalog
from ...lessons.cells import lessons
from ...printing import PrintingError, to_pdf
from ..assign.choosing import choose, vet
from ..assignment import own_exercises
from ..files import Refusal, read_record, write, write_record
from ..rendering import render
from .moodle import quiz_xml
from .questions import Question, task_of, versions_of

RECORD, MOST_VERSIONS = "exam.json", 300
SHIPPED = {
    "midterm": "negative_derivative one_descent_step=4.5 stuck_neuron one_delta_step=4.5 deep_and_linear "
    "same_ends=6 outside_the_region two_stairs=4 zero_output_weights two_paths=4 one_path=4 "
    "four_times_the_batch two_batches=4.5 read_the_eigenvalues three_moves=4.5 moving_world tiny_input",
    "final": "ravine_numbers=4 one_rprop_move=3.5 outvoted one_damped_move=4.5 after_a_failed_step "
    "three_models=4.5 what_would_help which_set which_weights two_weights=4.5 twin_inputs two_halves=6 "
    "score_by_hand=4.5 what_is_trained rare_illness read_the_matrix=4.5 spot_the_leak",
}


def _chosen(
    words: Sequence[str], known: dict[str, Exercise], private: dict[str, Exercise]
) -> dict[str, float]:
    """A lesson, or a file of one's own, gives those of its exercises that can be done on paper."""
    words = [part for word in words for part in SHIPPED.get(word, word).split()]
    points = choose(words, private)
    named = {word.partition("=")[0] for word in words}
    if unfit := [name for name in points if name in named and not known[name].fits_on_paper]:
        raise Refusal(
            f"{unfit[0]!r} cannot be done on paper. Choose worked problems, choices and written answers."
        )
    if not (points := {name: worth for name, worth in points.items() if known[name].fits_on_paper}):
        raise Refusal("None of these exercises can be done on paper.")
    return points


def _settings(out: Path, points: dict[str, float], versions: int) -> dict[str, Any]:
    """An exam keeps its secret, so that a key always fits the papers that were printed before."""
    stored = read_record(out / RECORD, dict)
    if stored is None and out.exists() and any(out.iterdir()):
        raise Refusal(f"{out} holds other files. Choose a new folder with --out.")
    if stored and stored["points"] != points:
        raise Refusal(f"{out} is already an exam of other questions, or points. Choose another --out.")
    stored = stored or {"secret": secrets.randbits(120), "points": points, "versions": 0}
    stored["versions"] = max(versions, stored["versions"])
    out.mkdir(mode=0o700, parents=True, exist_ok=True)
    write_record(out / RECORD, stored)
    return stored


def exam(
    words: Sequence[str], out: Path, versions: int = 4, title: str | None = None, own: Path | None = None
) -> Iterator[str]:
    if not 1 <= versions <= MOST_VERSIONS:
        raise Refusal(f"--versions must be from 1 to {MOST_VERSIONS}.")
    private = own_exercises(own) if own else {}
    for exercise in private.values():
        vet(exercise)
    known = catalog() | private
    points = _chosen(words, known, private)
    settings, course = _settings(out, points, versions), lessons()
    columns = []
    for name, worth in points.items():
        task, dealt = task_of(known[name], course), versions_of(known[name], settings["secret"])
        columns.append([Question(version, task, worth) for version in islice(dealt, settings["versions"])])
    papers = list(zip(*columns, strict=True))
    title = title or out.resolve().name
    minutes = 5 * round(sum(known[name].exam_minutes for name in points) / 5) or 5
    write(out / "moodle.xml", quiz_xml(title, papers))

    # The code is on each paper and its key, so that the key of another exam is noticed.
    facts = {
        "title": title,
        "minutes": minutes,
        "total": sum(points.values()),
        "code": settings["secret"] % 997,
    }
    numbered = dict(enumerate(papers, start=1))
    pages = {
        f"paper_{k}": render("exam_papers.html", papers={k: paper}, **facts) for k, paper in numbered.items()
    }
    pages["keys"] = render("exam_keys.html", papers=numbered, **facts)
    for name, page in pages.items():
        write(out / f"{name}.html", page)
        (out / f"{name}.pdf").unlink(missing_ok=True)
    yield f"{len(papers)} version(s) of {len(points)} question(s), for about {minutes} minutes."
    try:
        for name, page in tqdm(pages.items(), "Printing", unit=" files", delay=3, leave=False):
            write(out / f"{name}.pdf", to_pdf(page))
        yield f"Print {out / 'paper_1.pdf'} and the other versions. The answers are in {out / 'keys.pdf'}."
    except PrintingError as cause:
        yield f"{cause} Or print the pages in {out} from any browser."
    yield f"For a quiz, import {out / 'moodle.xml'} into Moodle's question bank."
