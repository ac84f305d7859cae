"""The student's side: do what the grader asks with one student's code, and send back plain values."""

import ast
import builtins
import codeop
import contextlib
import hashlib
import io
import json
import os
import sys
from functools import cache, partial
from typing import Any

import cloudpickle
import numpy as np

import coursekit

from ...checker import wire
from ...checker.capture import register, restore
from ...checker.mistakes import define
from ...checker.running import obstacle, run_case
from ...checker.values import handed_in


class _Grader:
    """The pipes to the grader, moved out of the way of `input` and `print`."""

    def __init__(self) -> None:
        self.incoming, self.outgoing = open(os.dup(0), "rb"), open(os.dup(1), "wb")  # noqa: SIM115
        os.dup2(2, 0)
        os.dup2(2, 1)
        sys.stdin = io.StringIO()

    def send(self, message: Any) -> None:
        self.outgoing.write(json.dumps(message).encode() + b"\n")
        self.outgoing.flush()

    def receive(self) -> Any:
        return json.loads(self.incoming.readline())

    def call(self, place: int, *arguments: Any, **named: Any) -> Any:
        """A function that came as an argument. It may be a solution, so it stays with the grader."""
        self.send({"call": place, "with": wire.encode([arguments, named])})
        reply = self.receive()
        if "error" in reply:
            raise getattr(builtins, reply["error"], ValueError)(reply["detail"])
        return wire.decode(reply["value"])

    def __deepcopy__(self, _memo: Any) -> "_Grader":
        return self


def _display(*things: Any, **options: Any) -> Any:
    from IPython.display import display

    return display(*things, **options)


_parse = cache(ast.parse)


class Session:
    """Each public method is a request that the grader can make. `names` are the notebook's variables."""

    def __init__(self, grader: _Grader) -> None:
        self._grader, self._compile = grader, codeop.Compile()  # it remembers `from __future__`
        self._names: dict[str, Any] = {"__name__": "__main__", "np": np, "ck": coursekit, "display": _display}
        self._names |= {"get_ipython": cache(self._shell), "exit": sys.exit, "quit": sys.exit}
        self._answer: Any = None

    def _shell(self) -> Any:
        """IPython takes longer to load than most notebooks take to grade, so it waits for the first magic."""
        from IPython.core.interactiveshell import InteractiveShell
        from traitlets.config import Config

        return InteractiveShell.instance(
            user_ns=self._names, config=Config(HistoryManager={"enabled": False})
        )

    def run(self, cell: str, place: int, seconds: float) -> str:
        """Run one statement of a cell. Return the kind of error, if there is one."""

        def statement() -> None:
            body = _parse(cell).body
            node: Any = body[place]
            if isinstance(node, ast.Expr) and node is body[-1]:  # the cell's output, which `_` keeps
                shown = eval(self._compile(ast.Expression(node.value), register(cell), "eval"), self._names)  # type: ignore[arg-type]
                self._names |= {} if shown is None else {"_": shown}
            else:
                exec(self._compile(ast.Module([node], []), register(cell), "exec"), self._names)  # type: ignore[arg-type]

        return run_case(statement, (), seconds=seconds).error

    def select(self, name: str) -> str:
        """Make this variable the answer. Return a digest of it and its helpers, or "" if we cannot."""
        self._answer = self._names.get(name)
        try:
            return hashlib.sha256(cloudpickle.dumps(self._answer)).hexdigest()
        except Exception:
            return ""

    def restore(self, function: str, seconds: float) -> str:
        """Make a record's function the answer. Return the kind of error, if there is one."""
        return run_case(lambda: setattr(self, "_answer", restore(function)), (), seconds=seconds).error

    def value(self) -> Any:
        return handed_in(self._answer)

    def obstacle(self, arguments: int) -> str:
        return obstacle(self._answer, arguments)

    def case(self, case: Any, through: str) -> dict[str, Any]:
        arguments = wire.decode(case, lambda place: partial(self._grader.call, place))
        return vars(run_case(self._answer, arguments, define(through) if through else None))


def _limit(memory: int, disk: int) -> None:
    if sys.platform != "win32":
        import resource

        for what, most in (("AS", memory), ("FSIZE", disk), ("NOFILE", 256), ("CORE", 0)):
            with contextlib.suppress(ValueError):  # macOS has no limit on memory, so the grader watches it
                resource.setrlimit(getattr(resource, f"RLIMIT_{what}"), (most, most))


def main(memory: int, disk: int) -> None:
    grader = _Grader()
    _limit(memory, disk)
    session = Session(grader)
    while True:
        request, arguments = grader.receive()
        grader.send({"done": wire.encode(getattr(session, request)(*arguments))})
