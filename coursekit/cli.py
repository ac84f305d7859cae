"""The `coursekit` command."""

import argparse
import io
import os
import sys
import time
from collections.abc import Iterator, Sequence
from importlib.util import find_spec
from pathlib import Path
from urllib.parse import quote

from .resources import NOTEBOOKS

_BOOK_NEEDS = ("sphinx", "myst_parser", "sphinx_book_theme", "sphinx-mathjax-offline", "sphinx_revealjs")


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="coursekit", description="A course on multilayer perceptrons.")
    commands = parser.add_subparsers(dest="command", required=True)
    lab = commands.add_parser(
        "lab",
        help="open the course in JupyterLab",
        description="Copy the lessons to DIR, never over your work, and open JupyterLab there.",
        epilog="Any other option goes to JupyterLab, such as --port 9000 or --no-browser.",
        allow_abbrev=False,
    )
    lab.add_argument("folder", nargs="?", metavar="DIR", help="default: ~/perceptron-course-work")
    lab.add_argument("--copy-only", action="store_true", help="do not start JupyterLab, as on a JupyterHub")
    assign = commands.add_parser(
        "assign",
        help="write a hand-out and an answer key for each student",
        epilog="To add a late student, run it again with the longer roster. Nobody else's hand-out changes.",
    )
    assign.add_argument(
        "words", nargs="*", metavar="WHAT[=POINTS]", help="lessons or exercises: 05 rprop_step=3"
    )
    assign.add_argument("--out", type=Path, required=True, metavar="DIR", help="the assignment's folder")
    assign.add_argument(
        "--roster", type=Path, metavar="CSV", help="with a `student` column, and perhaps `id`"
    )
    assign.add_argument("--exercises", type=Path, metavar="PY", help="a file of your own exercises")
    assign.add_argument("--bare", action="store_true", help="hand out the exercises without their lessons")
    assign.add_argument(
        "--nbgrader", type=Path, metavar="COURSE", help="also write COURSE/source/ for nbgrader"
    )
    assign.add_argument(
        "--no-versions", action="store_true", help="give everyone the lesson's own functions and choices"
    )
    assign.add_argument("--due", metavar="DATE", help='such as 2027-03-01, or "2027-03-01 17:00"')
    assign.add_argument("--late", type=float, metavar="PERCENT", help="of the score, for each day late")
    assign.add_argument(
        "--canvas",
        type=Path,
        metavar="ZIP",
        help="an earlier download from Canvas, to send hand-outs in reply",
    )
    grade = commands.add_parser("grade", help="grade what came back, in a sandbox")
    grade.add_argument("folder", type=Path, metavar="DIR", help="the assignment's folder")
    grade.add_argument(
        "sources",
        type=Path,
        nargs="*",
        metavar="SUBMISSIONS",
        help="folders or zips, to add to what came before",
    )
    grade.add_argument(
        "--trust-submissions", action="store_true", help="no sandbox: their code can reach your files"
    )
    grade.add_argument(
        "--sheet",
        type=Path,
        action="append",
        default=[],
        metavar="CSV",
        help="Moodle's grading worksheet, Canvas's gradebook, or a list with `days late` or `submitted`",
    )
    grade.add_argument("--column", metavar="TITLE", help="this assignment's title in Canvas's gradebook")
    mark = commands.add_parser("mark", help="mark written answers, and settle doubts, in a browser")
    mark.add_argument("folder", type=Path, metavar="DIR", help="the assignment's folder")
    mark.add_argument("--share", default="1/1", metavar="K/N", help="for N markers on their own machines")
    mark.add_argument("--name", help="yours, for the other markers; default: your user name")
    mark.add_argument("--port", type=int, default=8765)
    mark.add_argument("--no-browser", action="store_true")
    totals = commands.add_parser("totals", help="add up several assignments")
    totals.add_argument("folders", type=Path, nargs="+", metavar="DIR")
    totals.add_argument("--out", type=Path, default=Path("totals.csv"), metavar="CSV")
    for command in (assign, grade, mark, totals):
        command.add_argument("--encoding", default="utf-8", help="of your CSV files; default: utf-8")
    exam = commands.add_parser("exam", help="write papers to print, their keys, and a Moodle quiz")
    exam.add_argument(
        "words",
        nargs="*",
        metavar="WHAT[=POINTS]",
        help="midterm, final, or lessons and exercises: 05 outvoted=2",
    )
    exam.add_argument("--out", type=Path, required=True, metavar="DIR", help="the exam's folder")
    exam.add_argument("--versions", type=int, default=4, metavar="N", help="default: 4")
    exam.add_argument("--title", help="default: the folder's name")
    exam.add_argument("--exercises", type=Path, metavar="PY", help="a file of your own exercises")
    book = commands.add_parser("book", help="write the course as a static site, with slides")
    book.add_argument(
        "folder", type=Path, nargs="?", default=Path("book"), metavar="DIR", help="default: ./book"
    )
    slides = commands.add_parser(
        "slides",
        help="make slides from your own copy of a lecture",
        epilog="A lesson's number copies its deck to this folder, unless your copy is already here.",
    )
    slides.add_argument("deck", nargs="?", metavar="DECK", help="a Markdown file, or a lesson's number")
    slides.add_argument("--pdf", action="store_true", help="write a hand-out, with no answers")
    slides.add_argument("--answers", action="store_true", help="write a hand-out with the answers")
    slides.add_argument("--names", action="store_true", help="list the figures, tables and labs")
    build = commands.add_parser("build", help="for authors: generate the notebooks from their source")
    build.add_argument("lessons", nargs="*", metavar="NN", help="default: those that lag their source")
    return parser


def _split_options(words: Sequence[str]) -> tuple[list[str], list[str]]:
    """Our words, and JupyterLab's. The 9000 of --port 9000 is theirs, not a folder."""
    from jupyterlab.labapp import LabApp

    flags = {name for names in LabApp.flags for name in ([names] if isinstance(names, str) else names)}
    ours: list[str] = []
    theirs: list[str] = []
    wants_value = False
    for word in words:
        option = word.startswith("-") and word not in ("-h", "--help", "--copy-only")
        (theirs if option or wants_value else ours).append(word)
        wants_value = option and "=" not in word and word.lstrip("-") not in flags
    return ours, theirs


def jupyter_options(folder: Path, first_lesson: Path, extra: Sequence[str]) -> list[str]:
    """Our defaults, less any that the user sets. The token is left to Jupyter, which turns it on."""
    defaults = {
        ("--ip", "--ServerApp.ip"): "127.0.0.1",
        ("--ServerApp.root_dir", "--notebook-dir"): str(folder),
        ("--LabApp.default_url",): f"/lab/tree/{quote(first_lesson.name)}",
    }
    given = {word.partition("=")[0] for word in extra}
    options = [f"{names[0]}={value}" for names, value in defaults.items() if given.isdisjoint(names)]
    if hasattr(os, "geteuid") and os.geteuid() == 0 and "--allow-root" not in given:
        options.append("--allow-root")  # containers often have no other user
    return [*options, *extra]


def _lab(folder_name: str | None, copy_only: bool, extra: Sequence[str]) -> None:
    from .checker.progress import FOLDER_VARIABLE
    from .lessons.server import launch
    from .lessons.workspace import deliver, deliver_extras

    folder = Path(folder_name or "~/perceptron-course-work").expanduser().resolve()
    if folder == NOTEBOOKS.resolve():
        sys.exit(f"{folder} holds the course's own copies, which an update replaces. Choose another folder.")
    try:
        deliveries = deliver(NOTEBOOKS, folder)
        deliver_extras(NOTEBOOKS, folder)
    except OSError as error:
        sys.exit(f"The lessons could not be copied to {folder}: {error}. Choose another: coursekit lab DIR")
    for path, _, answers_from, unreadable in deliveries:
        if answers_from:
            names = " and ".join(old.name for old in answers_from)
            print(f"{path.name} is a newer edition of {names}, with your answers carried over.")
        if unreadable:
            print(f"{unreadable.name} is damaged, or is no lesson. It stays; {path.name} is a fresh copy.")
    print(f"Your lessons, answers and progress are in {folder}", flush=True)
    if not copy_only:
        os.environ[FOLDER_VARIABLE] = str(folder)
        launch(jupyter_options(folder, deliveries[0].path, extra))


def _build(lessons: Sequence[str]) -> None:
    sources = {path.name[:2]: path for path in sorted((NOTEBOOKS / "source").glob("*.py"))}
    if not sources:
        sys.exit("The lessons' source is not installed. Run this in a clone: uv run coursekit build")
    if unknown := [lesson for lesson in lessons if lesson.zfill(2) not in sources]:
        sys.exit(f"There is no lesson {unknown[0]}. There are: {', '.join(sources)}.")
    try:
        from .lessons.building import build, lags
    except ModuleNotFoundError as missing:
        sys.exit(f"Building needs {missing.name}, one of the authors' tools. Run: uv run coursekit build")

    for source in [sources[lesson.zfill(2)] for lesson in lessons] or filter(lags, sources.values()):
        start = time.monotonic()
        try:
            build(source)
        except FileExistsError as refusal:
            sys.exit(str(refusal))
        print(f"{source.stem}: {time.monotonic() - start:.0f} s", flush=True)


def _need_the_book_extra() -> None:
    if missing := [name for name in _BOOK_NEEDS if not find_spec(name)]:
        sys.exit(
            f"This needs {missing[0]}, which is optional. In the course's own folder,\n"
            'put `uv run --extra book` before your command. If you use pip, run: pip install ".[book]"'
        )


def _slides(word: str | None, pdf: bool, answers: bool, names: bool) -> None:
    _need_the_book_extra()
    from .book import decks, slides

    if names:
        print("\n".join(decks.index()))
        return
    if not word:
        sys.exit("Give a deck's file, or a lesson's number: coursekit slides 05")
    try:
        deck = slides.own_copy(word)
        made = slides.print_pdf(deck, answers) if pdf or answers else slides.build(deck)
    except (decks.DeckError, OSError) as error:
        sys.exit(str(error))
    print(f"Open {made}. To change it, edit {deck}, and run this again.")


def _book(folder: Path) -> None:
    _need_the_book_extra()
    from .book.publishing import publish

    try:
        publish(folder.expanduser())
    except OSError as error:
        sys.exit(str(error))
    print(f"Open {folder / 'index.html'}. The slides are in {folder / 'slides'}.")


def _classroom(given: argparse.Namespace) -> Iterator[str]:
    """The command's work, which yields what it has to say."""
    if given.command == "assign":
        from .classroom.assign.command import assign

        return assign(
            given.words,
            given.out,
            roster=given.roster,
            own=given.exercises,
            nbgrader=given.nbgrader,
            bare=given.bare,
            encoding=given.encoding,
            due=given.due,
            late_percent=given.late,
            canvas=given.canvas,
            versions=not given.no_versions,
        )
    if given.command == "mark":
        from .classroom.mark.command import mark

        return mark(given.folder, given.port, given.share, given.name, not given.no_browser, given.encoding)
    if given.command == "exam":
        from .classroom.exam.command import exam

        return exam(given.words, given.out, given.versions, given.title, given.exercises)
    if given.command == "totals":
        from .classroom.totals import totals

        return totals(given.folders, given.out, given.encoding)
    from .classroom.grade.command import grade

    return grade(
        given.folder, given.sources, given.trust_submissions, given.encoding, given.sheet, given.column
    )


def _teach(given: argparse.Namespace) -> None:
    from .classroom.files import Refusal

    try:
        for line in _classroom(given):
            print(line)
    except Refusal as refusal:
        sys.exit(str(refusal))
    except OSError as error:
        sys.exit(f"{error}. Nothing is lost; mend that and run the command again.")
    except KeyboardInterrupt:
        sys.exit("Interrupted. The same command goes on from here.")


def main(argv: Sequence[str] | None = None) -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # a name may be in a script that the terminal lacks
    words = list(sys.argv[1:] if argv is None else argv)
    if words[:1] == ["lab"]:
        ours, theirs = _split_options(words[1:])
        given = _parser().parse_args(["lab", *ours])
        _lab(given.folder, given.copy_only, theirs)
    elif (given := _parser().parse_args(words)).command == "build":
        _build(given.lessons)
    elif given.command == "slides":
        _slides(given.deck, given.pdf, given.answers, given.names)
    elif given.command == "book":
        _book(given.folder)
    else:
        _teach(given)
