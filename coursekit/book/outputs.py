"""What a lesson's cells gave when they were run, as the book and the slides show it."""

import base64
import html
from typing import Any, NamedTuple

from ..exercises.study import USING_OURS
from ..lessons.cells import Cell, fingerprint


class Output(NamedTuple):
    """The `kind` is "picture", "markdown" or "text". A picture's `text` is its alt text."""

    kind: str
    text: str
    file: str = ""
    png: bytes = b""

    def markdown(self, root: str = "") -> str:
        if self.kind == "picture":
            return (
                f'<p><img class="figure" src="{root}figures/{self.file}" alt="{html.escape(self.text)}"></p>'
            )
        return (
            self.text if self.kind == "markdown" else f'<pre class="output">{_preformatted(self.text)}</pre>'
        )


def _preformatted(text: str) -> str:
    return html.escape(text.rstrip()).replace("\n", "&#10;")  # a blank line would end the HTML


def _output(stored: dict[str, Any], file: str) -> Output:
    data = {kind: "".join(text) for kind, text in stored.get("data", {}).items()}
    if "image/png" in data:
        return Output(
            "picture", stored["metadata"]["image/png"]["alt"], file, base64.b64decode(data["image/png"])
        )
    if "text/markdown" in data:
        return Output("markdown", data["text/markdown"])
    lines = (data.get("text/plain") or "".join(stored["text"])).splitlines()
    # That is said to someone who can write their own function.
    return Output("text", "\n".join(line for line in lines if not line.startswith(USING_OURS)))


def outputs(cell: Cell) -> list[Output]:
    found = (_output(stored, f"{fingerprint([cell])}_{k}.png") for k, stored in enumerate(cell.outputs))
    return [output for output in found if output.text.strip()]
