"""What the hidden tests of an nbgrader export call. Their secrets lie in a file that no student is sent."""

import json
from pathlib import Path
from typing import Any

from IPython.utils.capture import capture_output

from ..exercises import catalog, load

KEYS = "coursekit-keys"  # in nbgrader's course folder, outside all that it hands out


def hidden_fault(assignment: str, name: str, answer: Any) -> str:
    """What is wrong with an answer, in words that quote no case; or "" if it is right."""
    places = (folder / KEYS / f"{assignment}.json" for folder in Path.cwd().parents)
    if (path := next(filter(Path.is_file, places), None)) is None:
        raise FileNotFoundError(f"This test runs only in the instructor's course folder, which holds {KEYS}.")
    key = json.loads(path.read_bytes())
    exercise = (catalog() | (load(key["private"]) if key["private"] else {}))[name]
    exercise = exercise.for_seed(key["numbers"])
    with capture_output():  # an answer may show its arguments
        verdicts = [exercise.check(answer, seed) for seed in key["cases"]]
    failed = next((verdict for verdict in verdicts if not verdict.passed), None)
    if failed is None:
        return ""
    return f"The likely mistake: {'; '.join(failed.mistakes)}." if failed.mistakes else "It is not right."
