"""The book and the slides, opened from disk in Chromium."""

import os
import sys
from importlib.util import find_spec
from urllib.parse import unquote, urlparse

import pytest
from browsing import chromium

import coursekit as ck
from coursekit import cli
from coursekit.resources import NOTEBOOKS

LESSONS = sorted(path.stem for path in NOTEBOOKS.glob("*.ipynb"))
PAGES = [*LESSONS, "index", "papers", "notation", "glossary", "bibliography", "reference"]

# What a reader would see go wrong, in the part of the page that is given.
FAULTS = r"""part => {
    const words = document.createTreeWalker(part, NodeFilter.SHOW_TEXT), faults = [];
    while (words.nextNode())
        if (/\$|\\[a-zA-Z(\[]|\*\*/.test(words.currentNode.data) && !words.currentNode.parentElement.closest(".sig, pre, code, mjx-container"))
            faults.push("raw: " + words.currentNode.data);
    for (const formula of part.querySelectorAll("[data-mjx-error], mjx-container [fill=red]")) faults.push("bad formula: " + formula.outerHTML.slice(0, 99));
    for (const image of part.querySelectorAll("img")) if (!image.naturalWidth || !image.alt) faults.push("picture: " + image.src);
    return faults;
}"""
MEASURES = """slide => {
    const room = slide.querySelector(".room").getBoundingClientRect(), page = slide.getBoundingClientRect();
    const outside = (box, frame) => box.left < frame.left - 1 || box.right > frame.right + 1 || box.top < frame.top - 1 || box.bottom > frame.bottom + 1;
    const parts = [...slide.querySelectorAll(".content, .content :is(p, table, img, svg, pre, li)")];
    return {
        overflows: parts.some(part => outside(part.getBoundingClientRect(), room)) || outside(room, page) || outside(page, new DOMRect(0, 0, 1280, 720)),
        type: parseFloat(getComputedStyle(slide.querySelector(".content")).fontSize),
        headed: !!slide.querySelector("h1, img"),
        notes: slide.querySelector("aside").textContent.trim().length,
    };
}"""


@pytest.fixture(scope="module")
def book(tmp_path_factory):
    if not find_spec("sphinx") and not os.environ.get("CI"):
        pytest.skip("needs: uv sync --extra book")
    cli.main(["book", str(folder := tmp_path_factory.mktemp("book") / "książka 1")])
    return folder


@pytest.fixture(scope="module")
def visit(book):
    with chromium() as browser:
        page, trouble = browser.new_page(viewport={"width": 1280, "height": 720}, offline=True), []
        page.on(
            "request",
            lambda request: request.url.startswith(("file:", "data:")) or trouble.append(request.url),
        )
        page.on("requestfailed", lambda request: trouble.append(request.url))
        page.on("pageerror", lambda error: trouble.append(error))

        def opened(name, query=""):
            trouble.clear()
            page.goto((book / f"{name}.html").as_uri() + query)
            page.evaluate("window.MathJax?.startup?.promise")
            assert not trouble
            return page

        yield opened


@pytest.mark.slow
@pytest.mark.parametrize("name", PAGES)
def test_a_page_is_whole(visit, name):
    page = visit(name)
    assert not page.locator("details[open]").count()
    page.evaluate("document.querySelectorAll('article details').forEach(fold => fold.open = true)")
    assert page.locator("article").evaluate(FAULTS) == []
    assert page.evaluate("document.documentElement.scrollWidth") <= 1280
    for link in set(page.evaluate("[...document.links].map(link => link.href.split('#')[0])")):
        assert not link.startswith("file:") or os.path.exists(unquote(urlparse(link).path)), link
    exercises = [e for e in ck.exercises.catalog().values() if name.startswith(e.lesson)]
    assert page.locator("summary", has_text="Solution").count() == len(exercises)


@pytest.mark.slow
@pytest.mark.parametrize("name", LESSONS)
def test_every_slide_fits_and_can_be_read_from_the_back(visit, name):
    slides = visit(f"slides/{name}").locator("section").all()
    assert 15 <= len(slides) <= 45
    for number, slide in enumerate(slides, start=1):
        seen = slide.evaluate(MEASURES)
        assert not seen["overflows"] and seen["type"] >= 26 and seen["headed"] and seen["notes"] > 40, (
            number,
            seen,
        )
        assert slide.evaluate(FAULTS) == [], number


@pytest.mark.slow
def test_a_question_waits_for_its_answer_and_the_speaker_has_notes(visit):
    page = visit("slides/08_rprop")
    with page.expect_popup() as opening:
        page.keyboard.press("s")
    while not page.locator(".question.current").count():
        page.keyboard.press("ArrowRight")
    answer = page.locator(".current .step").last
    assert not answer.is_visible() and "a different small batch" in opening.value.inner_text("body")
    page.keyboard.press("ArrowRight")
    assert answer.is_visible()


@pytest.mark.slow
def test_search_works_from_disk(visit):
    found = visit("search", "?q=saliency").locator("#search-results a", has_text="12 · Pruning")
    found.first.wait_for()
    assert "12_pruning.html" in found.first.get_attribute("href")


@pytest.mark.slow
def test_the_appendices_agree_with_the_course(book):
    assert "сеть" in (book / "glossary.html").read_text(encoding="utf-8")
    reference, papers = (
        (book / f"{name}.html").read_text(encoding="utf-8") for name in ("reference", "papers")
    )
    assert all(f"coursekit.{name}" in reference for name in ck.__all__)
    assert all(figure in papers for figure in ("84.7 ± 5.7", "0.086", "15.2", "97.2", "0.0046"))


def test_a_missing_dependency_is_named_with_the_remedy(monkeypatch, tmp_path):
    monkeypatch.setitem(sys.modules, "sphinx", None)
    with pytest.raises(SystemExit, match="(?s)needs sphinx.*--extra book"):
        cli.main(["book", str(tmp_path)])


@pytest.mark.slow
def test_the_book_is_not_written_over_other_files(book, tmp_path):
    (tmp_path / "index.html").write_text("mine")
    with pytest.raises(SystemExit, match="holds other files"):
        cli.main(["book", str(tmp_path)])
    assert (tmp_path / "index.html").read_text() == "mine"
