"""Papers, keys, and Moodle XML.

The XML is read here by the rules in Moodle's question/format/xml/format.php, and in
question/type/multianswer/questiontype.php.
"""

import html
import re
import shutil
import subprocess
from pathlib import Path
from xml.etree import ElementTree

import pytest
from browsing import find_chromium

import coursekit as ck
from coursekit.classroom.exam import command
from coursekit.classroom.exam.questions import versions_of
from coursekit.classroom.files import read_record
from coursekit.cli import main
from coursekit.printing import PrintingError

CATALOG = ck.exercises.catalog()
NUMBER = r"-?(?:\d+[.,]?\d*|[.,]\d+)(?:[eE][-+]?\d+)?"


@pytest.fixture
def exam(tmp_path, monkeypatch):
    def no_browser(_page):
        raise PrintingError("There is no browser.")

    def make(*words):
        main(["exam", *map(str, words), "--out", str(tmp_path / "exam")])
        return tmp_path / "exam"

    monkeypatch.setattr(command, "to_pdf", no_browser)
    monkeypatch.setattr(command.secrets, "randbits", lambda _bits: 2027)
    return make


def gaps(text):
    """Each gap's choices, as share, value, tolerance and feedback. A gap ends at its first closing brace."""
    for gap in re.findall(r"\{\d*:NUMERICAL:(.*?)(?<!\\)\}", text):
        found = [re.fullmatch(rf"(=|%0%)({NUMBER}):({NUMBER})(?:#(.*))?", part) for part in gap.split("~")]
        yield [(m[1] == "=", float(m[2]), float(m[3]), html.unescape(m[4] or "")) for m in found]


def moodles_verdict(gap, value):
    return next(((right, said) for right, at, within, said in gap if abs(value - at) <= within), (False, ""))


def test_moodle_grades_every_question_as_we_do(exam):
    folder = exam(*sorted({e.lesson for e in CATALOG.values()}), "--versions", 3)
    secret, asked = read_record(folder / "exam.json", dict)["secret"], []
    for question in ElementTree.parse(folder / "moodle.xml").getroot():
        if question.get("type") == "category":
            (name,) = re.findall(r"^\$course\$/top/exam/\d+ (\w+)$", question.findtext("category/text"))
            dealt, _ = versions_of(CATALOG[name], secret), asked.append(name)
            continue
        text, exercise = question.findtext("questiontext/text"), next(dealt)
        assert question.findtext("name/text") and question.find("questiontext").get("format") == "html"
        assert not re.search(r"\$|notebook|\bck\.|next cell|[Ll]esson", text), name
        if question.get("type") == "multichoice":
            assert sorted(answer.get("fraction") for answer in question.iter("answer")) == [
                "0",
                "0",
                "0",
                "100",
            ]
            assert all(answer.findtext("feedback/text") for answer in question.iter("answer"))
        elif question.get("type") == "essay":
            assert "A full answer" in question.findtext("graderinfo/text")
        else:
            boxes, numbers = list(gaps(text)), exercise.numbers()
            assert question.get("type") == "cloze" and len(boxes) == len(exercise.parts)
            assert all(right for right, _ in map(moodles_verdict, boxes, exercise.solve(**numbers)))
            for mistakes, answer in exercise.wrong_answers(numbers)[: len(exercise.mistakes)]:
                verdicts = list(map(moodles_verdict, boxes, answer))
                assert [right for right, _ in verdicts] == exercise.parts_right(answer)
                assert any(mistakes[0].name.replace("`", "") in said for _, said in verdicts), name
    assert asked == [name for name, exercise in CATALOG.items() if exercise.fits_on_paper]


def test_more_versions_change_no_paper_that_was_printed(exam):
    folder = exam("05", "--versions", 2)
    before = [(folder / f"paper_{k}.html").read_bytes() for k in (1, 2)]
    exam("05", "--versions", 3)
    assert [(folder / f"paper_{k}.html").read_bytes() for k in (1, 2)] == before
    assert before[0].partition(b"Question 1")[2] != before[1].partition(b"Question 1")[2]
    with pytest.raises(SystemExit, match="other questions"):
        exam("06")


def test_own_exercises_and_refusals(exam, tmp_path):
    for words, said in (["softmax"], "cannot be done on paper"), (["05", "--versions", 0], "from 1 to"):
        with pytest.raises(SystemExit, match=said):
            exam(*words)
    folder = exam("--exercises", Path(__file__).with_name("own_exercises.py"), "--title", "<b>A/B")
    paper = (folder / "paper_1.html").read_text(encoding="utf-8")
    assert "3 questions" in paper and "&lt;b&gt;A/B" in paper and "A dead unit" not in paper
    assert "A dead unit" in (folder / "keys.html").read_text(encoding="utf-8")
    (folder / "exam.json").unlink()
    with pytest.raises(SystemExit, match="holds other files"):
        exam("05")


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("pdftotext"), reason="needs pdftotext")
@pytest.mark.parametrize("name", command.SHIPPED)
def test_a_shipped_exam_prints_with_a_key_of_one_page(name, tmp_path):
    find_chromium()
    main(["exam", name, "--out", str(tmp_path), "--versions", "2"])

    def pages(file):
        return subprocess.check_output(["pdftotext", tmp_path / file, "-"], encoding="utf-8").split("\f")[:-1]

    paper = pages("paper_2.pdf")
    assert (
        "90 minutes for 17 questions, which are worth 45 points" in paper[0] and len(pages("keys.pdf")) == 2
    )
    (version,) = set(re.findall(r"Version [\d-]+", "".join(paper)))
    assert all(version in page and "Question" in page for page in paper) and version in pages("keys.pdf")[1]
