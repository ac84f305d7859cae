"""Moodle XML: a category for each question, which holds its versions, for a quiz to draw from."""

import html
import math
import re
from collections.abc import Sequence
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from ...checker import Compute, Concept
from ..typeset import typeset
from .questions import Question


def _html(text: str) -> str:
    return str(typeset(text, keep_tex=True)).strip()


def _add_text(parent: Element, tag: str, text: str, **attributes: str) -> Element:
    element = SubElement(parent, tag, attributes)
    SubElement(element, "text").text = text
    return element


def _in_a_gap(text: str) -> str:
    """A brace or a tilde would end the gap's feedback. Moodle decodes these entities after it has cut."""
    return re.sub(r"[{}~\\]", lambda sign: f"&#{ord(sign[0])};", html.escape(text.replace("`", "")))


def _gap(worked: Compute, place: int, right: float) -> str:
    """One part's box. Moodle takes the first value that fits, so the right one comes first."""
    tolerance, wrong = worked.tolerance, {right: [""]}
    for mistakes, answer in worked.wrong_answers(worked.numbers()):
        if len(mistakes) == 1 and math.isfinite(value := float(answer[place])):
            same = next((other for other in wrong if abs(other - value) <= tolerance), value)
            wrong.setdefault(same, []).append(f"{mistakes[0].name}. {mistakes[0].why}")
    del wrong[right]
    choices = [f"={right:.15g}:{tolerance:g}"]
    for value, reasons in wrong.items():
        choices.append(f"%0%{value:.15g}:{tolerance:g}#A likely mistake: {_in_a_gap(' Or: '.join(reasons))}")
    return "{1:NUMERICAL:" + "~".join(choices) + "}"


def _add_question(quiz: Element, question: Question, name: str) -> None:
    exercise, text = question.exercise, _html(question.text)
    kind = {"compute": "cloze", "concept": "multichoice", "written": "essay"}[exercise.kind]
    element = SubElement(quiz, "question", type=kind)
    _add_text(element, "name", name)
    if isinstance(exercise, Compute):
        for place, (label, value) in enumerate(exercise.labelled_answers()):
            text += _html(label).replace("</p>", f": {_gap(exercise, place, value)}</p>")
    _add_text(element, "questiontext", text, format="html")
    worked_out = exercise.explained() if isinstance(exercise, Compute) else exercise.explanation
    _add_text(element, "generalfeedback", _html(worked_out), format="html")
    SubElement(element, "defaultgrade").text = f"{question.points:g}"
    if isinstance(exercise, Concept):
        SubElement(element, "single").text = "true"
        SubElement(element, "shuffleanswers").text = "true" if exercise.shuffle else "false"
        for letter, (option, why) in zip(exercise.letters, exercise.options, strict=True):
            fraction = "100" if letter == exercise.right else "0"
            answer = _add_text(element, "answer", _html(option), fraction=fraction, format="html")
            _add_text(answer, "feedback", _html(why), format="html")
    elif exercise.marked_by_hand:
        SubElement(element, "attachments").text = "1"  # for a photograph of the work
        SubElement(element, "responserequired").text = "0"
        _add_text(element, "graderinfo", _html(exercise.explained()), format="html")


def quiz_xml(title: str, papers: Sequence[Sequence[Question]]) -> bytes:
    quiz = Element("quiz")
    for number, versions in enumerate(zip(*papers, strict=True), start=1):
        name = f"{number:02} {versions[0].exercise.name}"
        path = f"$course$/top/{title.replace('/', '//')}/{name}"
        _add_text(SubElement(quiz, "question", type="category"), "category", path)
        # Moodle shuffles the options itself, so versions that differ only in their order are one.
        for k, question in enumerate({version.text: version for version in versions}.values(), start=1):
            _add_question(quiz, question, f"{name}, version {k}")
    indent(quiz)
    return tostring(quiz, encoding="utf-8", xml_declaration=True)
