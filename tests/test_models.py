"""From a table to a saved model, and on to new rows."""

import json
import re
import subprocess
import sys
import tracemalloc
from pathlib import Path

import nbformat
import numpy as np
import pandas as pd
import pytest
from nbclient import NotebookClient
from sklearn.preprocessing import OneHotEncoder, StandardScaler

import coursekit as ck
from coursekit.datasets import Encoding, TableWarning, read_table, split
from coursekit.lessons.editions import for_learners
from coursekit.resources import DATA, NOTEBOOKS

pytestmark = pytest.mark.filterwarnings("error")
PENGUINS = DATA / "penguins.csv"


@pytest.fixture(scope="module")
def mass():
    with pytest.warns(TableWarning, match="2 row.s. with no 'body_mass_g' are left out: 5, 273"):
        training, test = split(read_table(PENGUINS, "body_mass_g"), seed=0)
    return ck.Model.fit(training, seed=0), training, test


def test_the_encoding_is_fitted_on_the_training_rows_alone(mass):
    model, training, test = mass
    x, names = model.encoding(test).x, model.encoding.inputs
    scaled = (
        StandardScaler().fit(training.frame[["bill_length_mm"]]).transform(test.frame[["bill_length_mm"]])
    )
    hot = OneHotEncoder(sparse_output=False).fit(training.frame[["island"]])
    centred = hot.transform(test.frame[["island"]]) - hot.transform(training.frame[["island"]]).mean(axis=0)
    assert np.allclose(x[:, [names.index("bill_length_mm")]], scaled)
    assert np.allclose(x[:, [name.startswith("island") for name in names]], centred)


def test_the_report_is_in_the_targets_units(mass):
    model, _, test = mass
    report = model.report(test)
    assert np.isclose(report.error, np.sqrt(np.mean((model.predict(test) - test.y[:, 0]) ** 2)))
    assert 200 < report.error < 400 and np.isclose(report.baseline, test.y.std())


def test_a_new_process_predicts_the_same_from_shuffled_columns(mass, tmp_path):
    model, _, test = mass
    model.save(tmp_path / "m")
    rows = test.frame.drop(columns="body_mass_g").iloc[:, ::-1].rename(columns=str.upper).assign(note="x")
    rows.to_csv(tmp_path / "new.csv", sep=";", decimal=",", index=False)
    script = "import coursekit as ck; print(ck.Model.load('m').predict('new.csv').tolist())"
    answers = json.loads(subprocess.check_output([sys.executable, "-c", script], cwd=tmp_path))
    assert answers == model.predict(test).tolist()


def test_new_rows_that_differ_from_the_training_rows(mass):
    model, training, test = mass
    row = test.frame.iloc[0].to_dict()
    assert model.predict(row | {"island": f" {row['island'].upper()}"}) == model.predict([row])
    with pytest.warns(TableWarning, match="'island' was never 'Skye'.*'year' had no gaps"):
        unknown = model.predict(row | {"island": "Skye", "year": None})
    with pytest.warns(TableWarning):
        assert np.isclose(
            unknown, model.predict(row | {"island": "Mull", "year": training.frame.year.mean()})
        )
    with pytest.raises(ValueError, match="no single column 'sex'"):
        model.predict(test.frame.drop(columns="sex"))
    with pytest.raises(ValueError, match="'year' should hold numbers"):
        model.predict(row | {"year": "soon"})


@pytest.mark.parametrize("target", ["species", "sex"])
def test_classes_come_back_by_name(target):
    training, test = split(read_table(pd.read_csv(PENGUINS).dropna(), target), stratify=True, seed=0)
    model, truth = ck.Model.fit(training, seed=0), test.frame[target].to_numpy()
    report, chances = model.report(test), model.probabilities(test)
    assert report.error == np.mean(model.predict(test) != truth) < 0.15 < report.baseline
    assert np.allclose(chances.sum(axis=1), 1) and (chances.idxmax(axis=1) == model.predict(test)).all()
    assert np.trace(report.confusion) == np.sum(model.predict(test) == truth)


def test_models_and_networks_are_not_mistaken_for_each_other(mass, tmp_path):
    model, training, _ = mass
    model.save(tmp_path / "model")
    model.network.save(tmp_path / "network")
    with pytest.raises(ValueError, match="Use ck.Model.load"):
        ck.Network.load(tmp_path / "model")
    with pytest.raises(ValueError, match="Use ck.Network.load"):
        ck.Model.load(tmp_path / "network")
    with pytest.raises(ValueError, match="This encoding has"):
        ck.Model(ck.Network([2, 1]), Encoding.fit(training))


def test_a_stored_model_of_format_1_still_predicts():
    model = ck.Model.load(Path(__file__).parent / "stored" / "model-1.npz")
    assert model.predict(PENGUINS)[[0, 200, 300]].tolist() == ["Adelie", "Gentoo", "Chinstrap"]


@pytest.mark.slow
def test_the_manuals_example(tmp_path):
    (code,) = re.findall(
        r"```python\n(.*?)```", (DATA.parent / "docs/tables.md").read_text("utf-8"), re.DOTALL
    )
    assert "off by 2" in subprocess.check_output([sys.executable, "-c", code], cwd=tmp_path, text=True)


@pytest.mark.slow
def test_a_large_table_needs_a_few_times_its_size(tmp_path):
    x = np.random.default_rng(0).standard_normal((100_000, 49)).round(4)
    pd.DataFrame(x).add_prefix("x").assign(y=x[:, 0] * x[:, 1]).to_csv(tmp_path / "big.csv", index=False)
    tracemalloc.start()
    training, test = split(read_table(tmp_path / "big.csv", "y"), seed=0)
    model = ck.Model.fit(training, seed=0, progress=False)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 6 * x.nbytes and model.report(test).error < 0.3


@pytest.mark.slow
@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("target", ["species", "sex"])
def test_the_final_project_runs_on_another_table(tmp_path, target):
    notebook = nbformat.from_dict(for_learners(NOTEBOOKS / "source" / "16_your_own_data.py").to_json())
    for cell in notebook.cells:
        cell.source = cell.source.replace('= ck.datasets.HOUSES, "price"', f"= {str(PENGUINS)!r}, {target!r}")
    NotebookClient(notebook).execute(cwd=str(tmp_path))
    assert re.search(rf"{target}, on \d+ rows: \d+\.\d% right", json.dumps(notebook))


@pytest.mark.parametrize("marks", [[-999, "?"], {"X": [-999, "?"]}])
def test_a_saved_model_remembers_the_marks_for_a_gap(tmp_path, marks):
    x = np.random.default_rng(0).normal(size=60).round(2)
    rows = [f"{-999 if k % 9 == 0 else value},{2 * value}" for k, value in enumerate(x)]
    (tmp_path / "old.csv").write_text("\n".join(["x,y", *rows]))
    (tmp_path / "new.csv").write_text("x,note\n-999.0,a\n?,b\n,c\n")
    ck.Model.fit(read_table(tmp_path / "old.csv", "y", na_values=marks), seed=0).save(tmp_path / "m")
    model = ck.Model.load(tmp_path / "m")
    at_a_gap = model.predict({"x": np.nan})
    for new in (tmp_path / "new.csv", {"x": -999}, pd.Series({"x": "?"})):
        assert np.allclose(model.predict(new), at_a_gap, atol=1e-5)


def test_a_converter_is_asked_for_again(tmp_path):
    (path := tmp_path / "t.csv").write_text("x,y\n" + "".join(f"{k * k},{k / 2}\n" for k in range(20)))
    halved = {"x": lambda cell: float(cell) / 2}
    model = ck.Model.fit(read_table(path, "y", converters=halved), seed=0)
    with pytest.raises(ValueError, match="'x' was read through converters="):
        model.predict(path)
    assert np.allclose(model.predict(path, converters=halved)[4], model.predict({"x": 8}), atol=1e-5)
