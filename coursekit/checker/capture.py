"""A function as text, with the helpers, imports and constants that it uses, as they stand.

cloudpickle finds all those. It would store bytecode, which only one version of Python can run, so each
piece of code is stored as its source, and compiled again by the grader.
"""

import __future__

import ast
import base64
import io
import linecache
import pickle
import warnings
from collections.abc import Iterator
from types import CodeType
from typing import Any

import cloudpickle

MOST_BYTES = 500_000
_LAZY_ANNOTATIONS = __future__.annotations.compiler_flag


def register(source: str) -> str:
    """A file name under which tracebacks will find this source."""
    name = f"<cell {hash(source)}>"
    linecache.cache[name] = (len(source), None, source.splitlines(True), name)
    return name


def _nested(code: CodeType) -> Iterator[CodeType]:
    for inner in code.co_consts:
        if isinstance(inner, CodeType):
            yield inner
            yield from _nested(inner)


def _compiled(source: str, name: str, line: int, flags: int) -> list[CodeType]:
    """The code of that name that starts on that line. Lambdas may share both."""
    whole = compile(source, register(source), "exec", flags, dont_inherit=True)
    return [code for code in _nested(whole) if (code.co_qualname, code.co_firstlineno) == (name, line)]


def _columns(code: CodeType) -> set[tuple[int | None, ...]]:
    return {position[2:] for position in code.co_positions()}


def _statement(code: CodeType) -> tuple[str, int]:
    """The top-level statement that holds the code, and the line in it at which the code starts."""
    lines = linecache.getlines(code.co_filename)
    for node in ast.parse("".join(lines)).body:
        first = min(part.lineno for part in [node, *getattr(node, "decorator_list", ())])
        if first <= code.co_firstlineno <= (node.end_lineno or 0):
            return "".join(lines[first - 1 : node.end_lineno]), code.co_firstlineno - first + 1
    raise LookupError(f"{code.co_name} has no source")


class _SourcePickler(cloudpickle.Pickler):
    def __init__(self, file: io.BytesIO) -> None:
        super().__init__(file, protocol=5)
        self.sources: list[str] = []

    def persistent_id(self, code: Any) -> Any:
        if not isinstance(code, CodeType):
            return None
        source, line = _statement(code)
        place = source, code.co_qualname, line, code.co_flags & _LAZY_ANNOTATIONS
        namesakes = list(map(_columns, _compiled(*place)))
        self.sources.append(source.rstrip())
        return *place, 0 if len(namesakes) == 1 else namesakes.index(_columns(code))


class _SourceUnpickler(pickle.Unpickler):
    def persistent_load(self, stored: Any) -> CodeType:
        *place, which = stored
        return _compiled(*place)[which]


def capture(function: Any) -> tuple[str, str]:
    """The function for `restore`, and its source for a reader. Both are empty if it cannot be stored."""
    pickler = _SourcePickler(file := io.BytesIO())
    try:
        with warnings.catch_warnings(action="ignore"):
            pickler.dump(function)
    except Exception:  # it holds something such as a widget or an open file, or has no source
        return "", ""
    if file.tell() > MOST_BYTES:
        return "", ""
    return base64.b64encode(file.getvalue()).decode(), "\n\n\n".join(dict.fromkeys(pickler.sources))


def restore(captured: str) -> Any:
    """This runs whatever a student put there, so only the sandbox may call it."""
    return _SourceUnpickler(io.BytesIO(base64.b64decode(captured))).load()
