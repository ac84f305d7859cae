"""The quick operations give what NumPy gives."""

import numpy as np
import pytest

from coursekit import tuning


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("slow", [False, True])
def test_tanh_agrees_with_numpy_on_any_processor(slow, monkeypatch):
    monkeypatch.setattr(tuning.operations, "_tanh_is_slow", lambda: slow)
    rng = np.random.default_rng(0)
    s = rng.normal(size=5000) * 10 ** rng.uniform(-20, 4, 5000)
    s[:4] = 0, np.inf, -np.inf, np.nan
    expected = np.tanh(s)
    tuning.tanh(s, out=s)
    assert np.allclose(s, expected, rtol=0, atol=1e-15, equal_nan=True)
    assert s[:3].tolist() == [0, 1, -1]


@pytest.mark.parametrize("order", ["C", "F"])
def test_by_sign_agrees_with_select(order):
    signs = np.sign(np.random.default_rng(0).integers(-1, 2, (7, 5)) * -1.0).copy(order)
    expected = np.select([signs == 1, signs == 0, signs == -1], [1.2, 1, 0.5])
    assert np.array_equal(tuning.by_sign(signs, positive=1.2, zero=1, negative=0.5), expected)
