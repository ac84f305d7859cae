"""What the checker tells a learner."""

import html
import re
from dataclasses import dataclass, field
from typing import Literal

Status = Literal["passed", "failed", "not tried", "self-marked", "well formed"]
RECORD_ATTRIBUTE = "data-coursekit-record"  # every notebook program saves HTML as it is
_LOOKS = {
    "passed": ("✓ Right.", "#009E73"),
    "failed": ("✗ Not yet.", "#D55E00"),
    "not tried": ("○ Not tried yet.", "#888888"),
    "self-marked": ("✎ Mark this one yourself.", "#0072B2"),
    "well formed": ("✎ Ready to hand in.", "#0072B2"),
}


@dataclass(frozen=True, repr=False)
class Verdict:
    """`diagnosis` says what is wrong, `evidence` shows a case, and `mistakes` names the known ones."""

    status: Status
    diagnosis: str
    evidence: str = ""
    mistakes: tuple[str, ...] = ()
    record: str = field(default="", compare=False)

    @property
    def passed(self) -> bool:
        return self.status == "passed"

    @property
    def message(self) -> str:
        return f"{_LOOKS[self.status][0]} {self.diagnosis}\n\n{self.evidence}".rstrip()

    def __bool__(self) -> bool:
        return self.passed

    def __repr__(self) -> str:
        return self.message

    def _repr_html_(self) -> str:
        heading, colour = _LOOKS[self.status]
        diagnosis = re.sub(r"`([^`\n]+)`", r"<code>\1</code>", html.escape(self.diagnosis)).replace(
            "\n", "<br>"
        )
        evidence = (
            f'<pre style="margin: 0.6em 0 0">{html.escape(self.evidence)}</pre>' if self.evidence else ""
        )
        style = f"border-left: 5px solid {colour}; padding: 0.4em 0.9em"
        record = f' {RECORD_ATTRIBUTE}="{self.record}"' if self.record else ""
        return (
            f'<div{record} class="tex2jax_ignore" style="{style}">'
            f"<b>{heading}</b> {diagnosis}{evidence}</div>"
        )
