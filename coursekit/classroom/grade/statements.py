"""A code cell as IPython reads it, and the names that its statements set and read. Nothing is run here."""

import ast
import symtable
import warnings
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple

from IPython.core.inputtransformer2 import TransformerManager

MOST_CHARACTERS = 100_000
ANY_NAME = "*"  # what a statement sets if it could set anything
_RUN_THEIR_TEXT = ("time", "timeit", "capture", "prun")  # magics
_SET_ANY_NAME = ("run", "store", "pylab")


class Statement(NamedTuple):
    sets: frozenset[str]
    reads: frozenset[str]
    is_import: bool = False
    is_idle: bool = False  # a magic, a shell command or a call for help, which can change no variable


@dataclass(frozen=True)
class Parsed:
    """`python` is the cell with its magics turned into calls. `fault` says why it has no statements."""

    python: str = ""
    statements: tuple[Statement, ...] = ()
    fault: str = ""

    @property
    def sets(self) -> set[str]:
        return {name for statement in self.statements for name in statement.sets}

    @cached_property
    def whole(self) -> Statement:
        """All but its imports, as one statement. It reads only the names that it has not first set itself."""
        sets: set[str] = set()
        reads: set[str] = set()
        for statement in self.statements:
            reads |= statement.reads - sets
            sets |= set() if statement.is_import else statement.sets
        return Statement(frozenset(sets), frozenset(reads))


def _globals(table: symtable.SymbolTable) -> Iterator[symtable.Symbol]:
    yield from (symbol for symbol in table.get_symbols() if symbol.is_global())
    for inner in table.get_children():
        yield from _globals(inner)


def _magic(node: ast.AST) -> tuple[str, str]:
    """The name and the text of a magic, if the node is the call that IPython makes of one."""
    match node:
        case ast.Call(
            ast.Attribute(attr="run_line_magic" | "run_cell_magic"),
            [ast.Constant(name), *_, ast.Constant(text)],
        ):
            return str(name), str(text)
    return "", ""


def _hidden(node: ast.AST) -> Iterator[Statement]:
    """The statements that a magic, a star import or `exec` hides from view."""
    magic, text = _magic(node)
    if magic in _RUN_THEIR_TEXT:
        yield from parse(text).statements
    star = isinstance(node, ast.alias) and node.name == "*"
    if star or magic in _SET_ANY_NAME or (isinstance(node, ast.Name) and node.id == "exec"):
        yield Statement(frozenset([ANY_NAME]), frozenset())


def _statement(node: ast.stmt, python: str) -> Statement:
    decorators = "".join(f"@{ast.unparse(d)}\n" for d in getattr(node, "decorator_list", ()))
    table = symtable.symtable(f"{decorators}{ast.get_source_segment(python, node)}", "cell", "exec")
    symbols = list(_globals(table))
    sets = {symbol.get_name() for symbol in symbols if symbol.is_assigned() or symbol.is_imported()}
    reads = {symbol.get_name() for symbol in symbols if symbol.is_referenced()}
    for inner in (statement for part in ast.walk(node) for statement in _hidden(part)):
        sets |= inner.sets
        reads |= inner.reads
    is_import, is_idle = isinstance(node, ast.Import | ast.ImportFrom), not sets and reads == {"get_ipython"}
    return Statement(frozenset(sets), frozenset(reads), is_import, is_idle)


@lru_cache(maxsize=4096)
def parse(cell: str) -> Parsed:
    if len(cell) > MOST_CHARACTERS:
        return Parsed(fault=f"Its cell has more than {MOST_CHARACTERS:,} characters.")
    try:
        with warnings.catch_warnings(action="ignore"):
            python = TransformerManager().transform_cell(cell)
            match body := ast.parse(python).body:
                case [ast.Expr(call)] if _magic(call)[0] in _RUN_THEIR_TEXT:  # such as %%time
                    return parse(_magic(call)[1])
            return Parsed(python, tuple(_statement(node, python) for node in body))
    except SyntaxError as error:
        line = (error.text or "").strip()[:200]
        return Parsed(fault=f"Its cell has a syntax error ({error.msg}) at the line `{line}`.")
    except Exception:  # such as nesting that is too deep
        return Parsed(fault="Python cannot read its cell.")


def behind(names: Iterable[str], statements: Iterable[Statement]) -> set[str]:
    """These names, and all that their values may depend on."""
    found, waiting = set(names), list(statements)
    while sources := [statement for statement in waiting if statement.sets & found]:
        waiting = [statement for statement in waiting if not statement.sets & found]
        found.update(*(statement.reads for statement in sources))
    return found
