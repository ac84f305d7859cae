"""Markdown with formulas, as HTML in which nothing runs and nothing is fetched."""

import html
import re
from collections.abc import Mapping, Sequence
from functools import cache, lru_cache
from itertools import pairwise
from typing import Any
from xml.etree.ElementTree import Element, tostring

import nh3
from latex2mathml.converter import convert_to_element
from markdown_it import MarkdownIt
from markdown_it.token import Token
from markupsafe import Markup
from mdit_py_plugins.amsmath import amsmath_plugin
from mdit_py_plugins.dollarmath import dollarmath_plugin

_LONGEST_FORMULA = 5000
_MATHML = {
    "math",
    "mrow",
    "mi",
    "mn",
    "mo",
    "mtext",
    "mspace",
    "mfrac",
    "msqrt",
    "mroot",
    "mstyle",
    "mpadded",
    "mphantom",
    "menclose",
    "msub",
    "msup",
    "msubsup",
    "munder",
    "mover",
    "munderover",
    "mtable",
    "mtr",
    "mtd",
}
_MATHML_ATTRIBUTES = {
    "display",
    "displaystyle",
    "scriptlevel",
    "mathvariant",
    "accent",
    "stretchy",
    "fence",
    "form",
    "notation",
    "minsize",
    "maxsize",
    "linethickness",
    "movablelimits",
    "columnalign",
    "lspace",
    "rspace",
    "width",
}
_TAG = re.compile(r"""</?(\w+)(?:\s+[\w-]+=(?:"[^"]*"|'[^']*'|[^\s>]+))*\s*/?>""")


def _simplified(tex: str) -> str:
    """In the words that the converter knows."""
    tex = re.sub(r"\{(aligned|align|eqnarray|gather|gathered|split|equation)\*?\}", "{align*}", tex)
    tex = re.sub(r"\\label\{[^}]*\}|\\nonumber", "", tex)
    tex = re.sub(r"\\not\s*=", r"\\neq ", tex)
    return rf"\begin{{align*}}{tex}\end{{align*}}" if r"\\" in tex and r"\begin" not in tex else tex


def _with_dollars(text: str) -> str:
    r"""\( \) and \[ \] mark formulas too. Markdown would take each for a plain bracket."""
    text = re.sub(r"\\\((.{1,500}?)\\\)", r"$\1$", text)
    return re.sub(r"(?s)(?<!\\)\\\[(.{1,2000}?)\\\]", r"$$\1$$", text)


def _tidy(tree: Element) -> None:
    """Spacing and hats as TeX sets them."""
    for parent in tree.iter():
        for before, sign in pairwise(parent):
            follows_a_sign = before.tag == "mo" and before.text in tuple("=(,<>≈[")
            if sign.text == "/" or (sign.text == "−" and follows_a_sign):
                sign.attrib |= {"lspace": "0", "rspace": "0"}
            elif sign.text == "^":
                sign.text = "ˆ"
                sign.attrib |= {"stretchy": "false", "mathvariant": "bold"}


@lru_cache(maxsize=4096)
def _mathml(tex: str, display: bool) -> str:
    as_typed = f"<code>{html.escape(tex)}</code>"
    if len(tex) > _LONGEST_FORMULA:
        return as_typed
    try:
        tree = convert_to_element(_simplified(tex), display="block" if display else "inline")
    except Exception:  # each fault in a formula has an error of its own
        return as_typed
    for element in tree.iter():
        element.text = html.unescape(element.text or "")
    _tidy(tree)
    return tostring(tree, encoding="unicode", short_empty_elements=False)


def _tex(tex: str, display: bool) -> str:
    return rf"\[{html.escape(tex)}\]" if display else rf"\({html.escape(tex)}\)"


def _tag_or_text(_renderer: Any, tokens: Sequence[Token], place: int, *_context: Any) -> str:
    """What only looks like a tag, as in a<b and c>d, stays on the page."""
    text = tokens[place].content
    found = _TAG.fullmatch(text)
    return text if found and found[1].lower() in nh3.ALLOWED_TAGS else html.escape(text)


@cache
def _parser(keep_tex: bool) -> MarkdownIt:
    formula = _tex if keep_tex else _mathml
    parser = MarkdownIt("commonmark").enable("table").disable("html_block")
    parser.use(
        dollarmath_plugin, double_inline=True, renderer=lambda tex, how: formula(tex, how["display_mode"])
    )
    parser.use(amsmath_plugin, renderer=lambda tex: formula(tex, True))
    parser.add_render_rule("html_inline", _tag_or_text)
    return parser


def typeset(text: str, pictures: Mapping[str, str] | None = None, keep_tex: bool = False) -> Markup:
    """`pictures` gives the data of each address that stands for one. `keep_tex` is for MathJax."""

    def address(_tag: str, attribute: str, value: str) -> str | None:
        if attribute == "src":
            value = (pictures or {}).get(value, value)
            return value if value.startswith("data:image/") else None
        return value if attribute != "href" or value.startswith(("https://", "http://")) else None

    return Markup(
        nh3.clean(
            _parser(keep_tex).render(_with_dollars(text)),
            tags=nh3.ALLOWED_TAGS | _MATHML,
            attributes={"a": {"href"}, "img": {"src", "alt"}, "ol": {"start"}}
            | dict.fromkeys(_MATHML, _MATHML_ATTRIBUTES),
            url_schemes={"http", "https", "data", "attachment"},
            attribute_filter=address,
        )
    )
