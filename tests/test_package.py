import os
import shutil
import subprocess
import sys
import zipfile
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
    assert {Path(line).name for line in listed} == {
        path.name for path in PACKAGE.parent.glob("notebooks/*.ipynb")
    }
    assert all(Path(line).resolve().is_relative_to(tmp_path.resolve()) for line in listed)
