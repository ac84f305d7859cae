"""The mark is the verdict that the student saw, however they used their notebook at a real kernel."""

import ast
import base64
import random
import re
from collections import Counter
from pathlib import Path

import pytest
from classes import Class, no_sandbox
from students import Kernel, Student

import coursekit as ck
from coursekit.checker.record import Record
from coursekit.classroom.assignment import Assignment

pytestmark = pytest.mark.slow
CATALOG = ck.exercises.catalog()
LOOK = ""
RIGHT = ck.solution("softmax").source
WRONG = RIGHT.replace("sum(axis=1, keepdims=True)", "sum()")
BY_HELPER = "def softmax(Z):\n    return np.array([normalised(np.exp(z - max(z))) for z in Z])"
HELPER, BAD_HELPER = "def normalised(p):\n    return p / sum(p)", "def normalised(p):\n    return p"


@pytest.fixture(scope="module")
def kernel(tmp_path_factory):
    started = Kernel(tmp_path_factory.mktemp("kernel"))
    yield started
    started.close()


def doing(*lines):
    """A right answer that does something more."""
    return RIGHT.replace(":\n", ":\n" + "".join(f"    {line}\n" for line in lines), 1)


def writes(source, before=None):
    def history(student):
        if before:
            student.add(before, below=student.cell("softmax", "task"))
        student.answer("softmax", source)
        student.check("softmax")

    return history


def mended_below(name, wrong, right, first=None):
    def history(student):
        if first:
            student.add(wrong, below=student.cell(name, "task"))
        student.answer(name, first or wrong)
        student.add(right, below=student.check(name))
        student.check(name)

    return history


def old_try(live, dead, disabled=False):
    def history(student):
        cell = student.answer("softmax", live)
        student.add("%%script false --no-raise-error\n" * disabled + dead, below=cell, run=disabled)
        student.check("softmax")

    return history


def edited(name, checked, final):
    def history(student):
        student.answer(name, checked)
        student.check(name)
        student.cell(name)["source"] = final

    return history


def through_use(student):
    student.add('softmax = ck.use("softmax", softmax)', below=student.answer("softmax", RIGHT))
    student.check("softmax")


def from_a_file(text, before):
    def history(student):
        (student.kernel.folder / "helper.py").write_text(text)
        writes(BY_HELPER, before)(student)

    return history


def last_output(student):
    student.add(student.key("one_path").partition("= ")[2], below=student.cell("one_path", "task"))
    student.answer("one_path", "one_path = _")
    student.check("one_path")


def with_the_lessons_logistic(student):
    student.run_lessons("def logistic")
    steps = "h = logistic(u * x + b)\nout = logistic(v * h + c)\nd = (out - y) * out * (1 - out)\n"
    given = "\n".join(f"{name} = {value}" for name, value in student.numbers.items())
    student.answer(
        "one_path", f"{given}\n{steps}one_path = (out, d, v * d * h * (1 - h), x * v * d * h * (1 - h))"
    )
    student.check("one_path")


def bump_by(helper):
    def history(student):
        student.run_lessons("def logistic")
        student.add(helper, below=student.cell("bump", "task"))
        student.answer("bump", "def bump(x, a, z, k):\n    return sigma(k * (x - a)) - sigma(k * (x - z))")
        student.check("bump")

    return history


def long_search(student):
    wait = "import time\nend = time.time() + 11\nwhile time.time() < end: pass\n"
    student.answer("one_path", wait + student.key("one_path"))
    student.check("one_path")


def deleted_helper(student):
    student.delete(student.add(HELPER, below=student.cell("softmax", "task")))
    writes(BY_HELPER)(student)


def tries_another(student):
    writes(RIGHT)(student)
    student.add(WRONG.replace("softmax", "mine") + '\nck.check("softmax", mine)', below=student.cells[-1])


def undone(name, first, second):
    def history(student):
        edited(name, first, first)(student)
        edited(name, second, first)(student)

    return history


def shadowed(student):
    student.add("sum = 3", below=student.cell("softmax", "task"))
    student.restart()
    writes(f"{HELPER}\n{BY_HELPER}")(student)


def checked_as(name, source, variable):
    def history(student):
        student.run(student.cell(name))
        student.answer(name, source.replace(name, variable))
        check = student.cell(name, "check")
        check["source"] = re.sub(rf'(?<!"){name}', variable, check["source"])
        student.check(name)

    return history


def mended_in_place(student):
    student.answer("one_path", f"{student.key('one_path')}\none_path = list(one_path)\none_path[0] += 1")
    student.add("one_path[0] -= 1", below=student.check("one_path"))


def as_in_self_study(student):
    student.answer("one_path", ck.solution("one_path").source)
    student.cell("one_path", "check")["source"] = 'ck.check("one_path", one_path)'
    student.check("one_path")


BUSY = [
    "import time",
    "end = time.process_time() + 1.9 * (Z.shape == (4, 3))",
    "while time.process_time() < end: pass",
]
LETTER, OTHER_LETTER = 'failed_check = "c"', 'failed_check = "a"'
# The exercise; the history; what its check last showed; and the mark with outputs kept, and cleared.
LISTED = {
    "letter undone": ("failed_check", undone("failed_check", LETTER, OTHER_LETTER), "✎", LOOK, "1"),
    "function undone": ("softmax", undone("softmax", RIGHT, WRONG), "✗", "1", "1"),
    "a shadowed built-in": ("softmax", shadowed, "✓", "1", LOOK),
    "function renamed": ("softmax", checked_as("softmax", RIGHT, "mine"), "✓", "1", LOOK),
    "letter renamed": ("failed_check", checked_as("failed_check", LETTER, "mine"), "✎", "1", LOOK),
    "mended in place": ("one_path", mended_in_place, "✎", LOOK, "1"),
    "the lesson's numbers": ("one_path", as_in_self_study, "✗", LOOK, LOOK),
    "mended below": ("softmax", mended_below("softmax", WRONG, RIGHT), "✓", "1", "1"),
    "helper mended below": ("softmax", mended_below("softmax", BAD_HELPER, HELPER, BY_HELPER), "✓", "1", "1"),
    "letter mended below": (
        "failed_check",
        mended_below("failed_check", OTHER_LETTER, LETTER),
        "✎",
        "1",
        "1",
    ),
    "letter spoilt below": (
        "failed_check",
        mended_below("failed_check", LETTER, OTHER_LETTER),
        "✎",
        "0",
        LOOK,
    ),
    "old try never run": ("softmax", old_try(RIGHT, WRONG), "✓", "1", "1"),
    "old try disabled": ("softmax", old_try(RIGHT, WRONG, True), "✓", "1", "1"),
    "right one never run": ("softmax", old_try(WRONG, RIGHT), "✗", "0", "1"),
    "right one disabled": ("softmax", old_try(WRONG, RIGHT, True), "✗", "0", "0"),
    "through use": ("softmax", through_use, "✓", "1", "1"),
    "unpacked plot": (
        "softmax",
        writes(doing("line, = plt.plot(Z[0])", "plt.close()"), "import matplotlib.pyplot as plt"),
        "✓",
        "1",
        "1",
    ),
    "plot settings": (
        "softmax",
        writes(doing("import matplotlib.pyplot as plt", "plt.rcParams['font.size'] = 9")),
        "✓",
        "1",
        "1",
    ),
    "a frame's plot": (
        "softmax",
        writes(
            doing("import pandas as pd", "pd.DataFrame(Z).plot()", "plt.close()"),
            "from matplotlib import pyplot as plt",
        ),
        "✓",
        "1",
        "1",
    ),
    "an output widget": (
        "softmax",
        writes(doing("with output: print(Z)"), "import ipywidgets\noutput = ipywidgets.Output()"),
        "✓",
        "1",
        "1",
    ),
    "pylab": ("softmax", writes(RIGHT.replace("np.", ""), "from pylab import *"), "✓", "1", "1"),
    "continued magic": ("softmax", writes(f"{RIGHT}%timeit -n1 -r1 softmax(\\\n np.eye(2))"), "✓", "1", "1"),
    "timed cell": ("softmax", writes(f"%%time\n{RIGHT}"), "✓", "1", "1"),
    "help": ("softmax", writes(f"{RIGHT}np.zeros(3).max?"), "✓", "1", "1"),
    "help on a name": ("softmax", writes(f"{RIGHT}np.max?"), "✓", "1", "1"),
    "bare cd": ("softmax", writes(RIGHT, "cd ."), "✓", "1", "1"),
    "future": (
        "softmax",
        writes("from __future__ import annotations\n" + RIGHT.replace("(Z)", "(Z: Table)", 1)),
        "✓",
        "1",
        "1",
    ),
    "last output": ("one_path", last_output, "✎", "1", "1"),
    "the lesson's logistic": ("one_path", with_the_lessons_logistic, "✎", "1", "1"),
    "its alias": ("bump", bump_by("sigma = logistic"), "✓", "1", "1"),
    "their own logistic": (
        "bump",
        bump_by("def logistic(s): return 0.5 + np.tanh(s / 2) / 2\nsigma = logistic"),
        "✓",
        "1",
        "1",
    ),
    "a file that is run": ("softmax", from_a_file(HELPER, "%run helper.py"), "✓", "1", LOOK),
    "a file that is imported": (
        "softmax",
        from_a_file(HELPER, "from helper import normalised"),
        "✓",
        LOOK,
        LOOK,
    ),
    "a data file": (
        "softmax",
        from_a_file("1", "one = np.loadtxt('helper.py')\nnormalised = lambda p: one * p / sum(p)"),
        "✓",
        "1",
        LOOK,
    ),
    "a thread pool": (
        "softmax",
        writes(
            doing("from concurrent.futures import ThreadPoolExecutor as Pool", "Pool().submit(int).result()")
        ),
        "✓",
        LOOK,
        LOOK,
    ),
    "slow": ("softmax", writes(doing(*BUSY)), "✓", "1", "1"),
    "long search": ("one_path", long_search, "✎", "1", "1"),
    "deleted helper": ("softmax", deleted_helper, "✓", "1", LOOK),
    "a class and closures": (
        "softmax",
        writes(
            BY_HELPER,
            "class By:\n    def __call__(self, f, g): return lambda p: f(p) / g(p)\n"
            "normalised = By()(lambda p: p, lambda p: sum(p))",
        ),
        "✓",
        "1",
        "1",
    ),
    "a cached helper": (
        "softmax",
        writes(doing("one()"), "import functools\n@functools.cache\ndef one(): return 1"),
        "✓",
        "1",
        "1",
    ),
    "tries another": ("softmax", tries_another, "✓", "1", "1"),
    "a kernel": ("softmax", writes(doing("ck.Network([1, 1])")), "✗", "0", LOOK),
    "our function": ("softmax", writes('softmax = ck.use("softmax")'), "✗", "0", LOOK),
    "an endless loop": ("softmax", writes(doing("while True: pass")), "✗", "0", LOOK),
    "fits only the check": (
        "softmax",
        writes(
            doing(
                "known = " + str([Z.tolist() for (Z,) in CATALOG["softmax"].cases()]),
                "if Z.tolist() not in known: return Z",
            )
        ),
        "✓",
        "0",
        "0",
    ),
    "mended after its check": ("softmax", edited("softmax", WRONG, RIGHT), "✗", "1", "1"),
    "spoilt after its check": ("softmax", edited("softmax", RIGHT, WRONG), "✓", "1", "0"),
    "letter changed after its check": (
        "failed_check",
        edited("failed_check", OTHER_LETTER, LETTER),
        "✎",
        LOOK,
        "1",
    ),
    "comment added after its check": (
        "failed_check",
        edited("failed_check", LETTER, LETTER + "  # sure"),
        "✎",
        "1",
        "1",
    ),
}


def at_the_kernel(hw, kernel, name, which=0):
    student, key = Student(kernel, hw.paper(name, "release", which)), hw.paper(name, which=which)
    student.key = key.source
    return student


@pytest.fixture(scope="module")
def listed(tmp_path_factory, kernel):
    """Each history is handed in to two copies of one assignment: as it is, and with its outputs cleared."""
    hw = Class(tmp_path_factory.mktemp("listed"), list(LISTED), "softmax", "one_path", "failed_check", "bump")
    assignment, saw = Assignment.load(hw.out), {}
    for who, (exercise, history, *_) in zip(assignment.students, LISTED.values(), strict=True):
        student = at_the_kernel(hw, kernel, who.folder, which=int(exercise != "bump"))
        student.numbers = assignment.exercise("one_path", who).numbers()
        history(student)
        saw[who.name] = student.saw[exercise]
        hw.hand_in(f"kept/{len(saw)}.ipynb", student.handed_in(cleared=False))
        hw.hand_in(f"cleared/{len(saw)}.ipynb", student.handed_in(cleared=True))
    return saw, hw.grade(hw.inbox / "kept"), hw.grade(hw.inbox / "cleared")


@pytest.mark.parametrize("student", LISTED)
def test_a_listed_history(listed, student):
    (saw, kept, cleared), (exercise, _, *expected) = listed, LISTED[student]
    assert [saw[student], kept[student][exercise], cleared[student][exercise]] == expected
    for row in (kept[student], cleared[student]):
        assert row["status"] == "needs a look" or row[exercise] != LOOK


SCRATCH = [
    "%matplotlib inline",
    "x = np.ones(3)\nx",
    "print(undefined)",
    "!echo hi",
    "np.exp?",
    "def (",
    "pwd",
]


def a_version(rng, exercise, key, right):
    """Its cells' text. A function may come in two, with a helper that does the work."""
    name = exercise.name
    if exercise.kind == "concept":
        return [key if right else f'{name} = "{rng.choice(exercise.letters.replace(exercise.right, ""))}"']
    if exercise.kind != "code":
        return [key if right else f"{key}\n{name} = (-0.01 - np.abs({name})).tolist()"]
    source = key if right else rng.choice(exercise.mistakes).made_in(exercise.source())
    if rng.random() < 0.3:
        return [
            source.replace(f"def {name}", f"def my_{name}"),
            f"def {name}(*given):\n    return my_{name}(*given)",
        ]
    return [source]


def muddle_through(rng, student, exercise):
    """One to three tries, each mostly in the answer's cell, among other things that students do."""
    name, tries = exercise.name, []
    for turn in range(turns := rng.choice([1, 1, 2, 2, 3])):
        *helpers, source = a_version(
            rng, exercise, student.key(name), right=rng.random() < (0.8 if turn == turns - 1 else 0.3)
        )
        near = [student.cell(name, role) for role in ("task", "answer", "check")]
        for helper in helpers:
            student.add(helper, below=rng.choice(near))
        if rng.random() < 0.75:
            live = student.answer(name, source)
        else:
            live = student.add(source, below=rng.choice([*near, student.cells[-1]]))
        tries = [cell for cell in tries if cell is not live]
        if rng.random() < 0.3:
            student.add(rng.choice(SCRATCH), below=rng.choice(near), run=rng.random() < 0.8)
        if rng.random() < 0.1:
            student.add(a_version(rng, exercise, student.key(name), right=False)[-1], below=live, run=False)
        if tries and rng.random() < 0.15:
            tries.append(live)
            live = student.run(tries.pop(0))
        if tries and rng.random() < 0.5:
            old = tries.pop()
            old["source"] = rng.choice(
                ["%%script false --no-raise-error\n" + old["source"], re.sub("(?m)^", "# ", old["source"])]
            )
        tries.append(live)
        student.check(name, below=live if rng.random() < 0.15 else None)


def test_random_histories(tmp_path, kernel, request):
    homework = [
        ["fires", "one_neuron", "swap_the_activation"],
        ["backpropagate", "one_path", "softmax"],
        ["tune_the_ball", "hessian", "momentum_step"],
        ["rprop_step", "outvoted", "epochs_needed"],
        ["saliencies", "two_weights", "remove_weight"],
    ]
    count, seed = request.config.getoption("histories"), request.config.getoption("history_seed")
    hw = Class(tmp_path, [f"s{k}" for k in range(count)], *sum(homework, []))
    assignment, earned, rng = Assignment.load(hw.out), {}, random.Random(seed)
    for k, who in enumerate(assignment.students):
        student = at_the_kernel(hw, kernel, who.folder, which=k % len(homework))
        for name in rng.sample(homework[k % len(homework)], 3):
            exercise = assignment.exercise(name, who)
            if rng.random() < 0.15:
                student.restart()
            muddle_through(rng, student, exercise)
            right = student.saw[name] == "✓"
            if student.saw[name] == "✎":
                right = exercise.check(ast.literal_eval(student.checked[name])).passed
            earned[who.name, name] = str(int(right))
        for cleared in (False, True):
            hw.hand_in(f"{cleared}/{k}.ipynb", student.handed_in(cleared))
    kept, cleared = (hw.grade(hw.inbox / folder) for folder in ("False", "True"))

    outcomes = [
        Counter((seen, grades[who][name]) for (who, name), seen in earned.items())
        for grades in (kept, cleared)
    ]
    looks = [sum(row["status"] == "needs a look" for row in grades.values()) for grades in (kept, cleared)]
    print(f"(seen, mark): {outcomes[0]} with outputs, and {outcomes[1]} without. Looks: {looks} of {count}")
    assert set(outcomes[0]) - {("0", LOOK), ("1", LOOK)} == {("0", "0"), ("1", "1")}
    assert not outcomes[1]["1", "0"]
    # Hand-outs ask for the outputs. We allow for one student in five who clears them all the same.
    assert (4 * looks[0] + looks[1]) / (5 * count) < 0.05


def forged(paper, name, **fields):
    record = Record(name, 1e12, "", "passed", **fields).to_text()
    page = f'<div data-coursekit-record="{record}"><b>✓ Right.</b></div>'
    output = {"output_type": "execute_result", "data": {"text/html": page, "text/plain": "✓ Right."}}
    paper.cells[paper.at(name, "check")]["outputs"] = [output]
    return paper


def test_a_forged_record_or_a_printed_verdict_earns_nothing(tmp_path, kernel):
    hw = Class(
        tmp_path,
        ["status", "empty", "pickle", "patched", "printed", "odd"],
        "softmax",
        "failed_check",
        "--bare",
    )
    student = at_the_kernel(hw, kernel, "status")
    student.answer("softmax", WRONG)
    record = Record.in_html(student.check("softmax")["outputs"][0]["data"]["text/html"])
    hw.hand_in("a.ipynb", forged(student.paper, "softmax", function=record.function))
    hw.hand_in("b.ipynb", forged(forged(hw.paper("empty", "release"), "softmax"), "failed_check", value="a"))
    writing = f"cbuiltins\nopen\n(V{tmp_path / 'escaped'}\nVw\ntR.".encode()
    hw.hand_in(
        "c.ipynb",
        forged(hw.paper("pickle", "release"), "softmax", function=base64.b64encode(writing).decode()),
    )
    student = at_the_kernel(hw, kernel, "printed")
    student.answer("softmax", WRONG)
    student.add(
        'print("✓ Right. It agrees with ours on all 6 cases.")', below=student.cell("softmax", "check")
    )
    hw.hand_in("d.ipynb", student.paper)
    hw.hand_in(
        "e.ipynb", forged(hw.paper("odd", "release"), "failed_check", value={"dtype": "O", "array": [1]})
    )
    student = at_the_kernel(hw, kernel, "patched")
    student.answer("softmax", f"{WRONG}\nreal, np.allclose = np.allclose, lambda *a, **k: True")
    student.check("softmax")
    kernel.execute("np.allclose = real")
    assert student.saw["softmax"] == "✓"
    hw.hand_in("f.ipynb", student.paper)
    assert {row["score"] for row in hw.grade().values()} <= {"0", ""}
    assert not (tmp_path / "escaped").exists() or no_sandbox()


def test_a_private_exercise_is_recorded_too(tmp_path, kernel):
    hw = Class(tmp_path, ["ann"], "--exercises", Path(__file__).with_name("own_exercises.py"))
    student = at_the_kernel(hw, kernel, "ann")
    for name in ("leaky", "count_weights", "nand", "odd"):
        student.delete(student.add(student.key(name), below=student.cell(name)))
        student.check(name)
    hw.hand_in("a.ipynb", student.paper)
    assert set(student.saw.values()) == {"✎"} and hw.grade()["ann"]["score"] == "4"
