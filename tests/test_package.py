import os
import pkgutil
import shutil
import subprocess
import sys
import zipfile
from importlib import import_module
from pathlib import Path

import pytest

import coursekit as ck

PACKAGE = Path(ck.__file__).parent


def test_importing_and_training_load_nothing_heavy():
    script = (
        "import coursekit as ck, sys; ck.train(ck.Network([2, 1]), ck.datasets.xor(), epochs=2); "
        "print(*sys.modules)"
    )
    loaded = set(subprocess.check_output([sys.executable, "-c", script], text=True).split())
    assert not loaded & {"matplotlib", "pandas", "scipy", "IPython", "ipywidgets", "tqdm"}


def test_every_public_name_exists():
    assert all(getattr(ck, name) for name in ck.__all__)


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("uv") and not os.environ.get("CI"), reason="building the wheel needs uv")
def test_the_wheel_carries_the_notebooks_and_the_data(tmp_path):
    subprocess.run(["uv", "build", "--wheel", "-q", "-o", tmp_path, PACKAGE.parent], check=True)
    zipfile.ZipFile(next(tmp_path.glob("perceptron_course-*.whl"))).extractall(tmp_path / "site")
    script = (
        "import coursekit as ck; ck.datasets.sonar(); print(*ck.resources.NOTEBOOKS.glob('*'), sep='\\n')"
    )
    listed = subprocess.check_output(
        [sys.executable, "-c", script], cwd=tmp_path / "site", text=True
    ).splitlines()
    lessons = {path.name for path in PACKAGE.parent.glob("notebooks/*.ipynb")}
    assert {Path(line).name for line in listed} == lessons | {"glossary.md", "project"}
    assert all(Path(line).resolve().is_relative_to(tmp_path.resolve()) for line in listed)


def test_no_module_hides_behind_a_public_name():
    for module in pkgutil.walk_packages(ck.__path__, "coursekit."):
        if not module.name.startswith(
            ("coursekit.book", "coursekit.__main__")
        ):  # one is optional, and one runs
            parent, _, name = module.name.rpartition(".")
            assert import_module(module.name) is getattr(import_module(parent), name)


def test_the_kernels_guide_adds_an_optimizer():
    guide = (PACKAGE / "kernels" / "README.md").read_text(encoding="utf-8")
    function, as_class = (block.partition("```")[0] for block in guide.split("```python")[1:])
    exec(function, names := {})
    first = names["run"]
    exec(as_class, names)
    assert (names["run"].loss == first.loss).all()
    assert (names["run"].loss[-1] < names["run"].loss[0] / 10).all()
    assert all(f"`{path.name}`" in guide for path in (PACKAGE / "kernels").glob("[a-z]*.py"))
