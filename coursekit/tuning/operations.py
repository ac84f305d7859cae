"""NumPy's operations, each done in the way that is quickest for the arrays at hand."""

from collections.abc import Callable
from functools import cache
from typing import Any

import numpy as np

from ..arrays import Array

_BLOCK = 400_000  # bytes


def matmul(a: Array, b: Array, out: Array) -> Array:
    """out[...] = a @ b"""
    if out.ndim == 2 and (out.size < 5000 or a.shape[1] == 1):
        # dot starts in a third of matmul's time, but writes only row by row, and first clears its output.
        return a.dot(b, out) if out.flags.c_contiguous else b.T.dot(a.T, out.T).T
    if out.ndim == 2:
        return np.matmul(a, b, out)
    copies_last = out.strides[0] == out.itemsize  # then one loop can run over all of them
    if a.ndim == 2:
        return np.matmul(a, b.T, out.T).T if copies_last else _one_product(a, b, out)
    if copies_last or a.shape[-1] == 1:  # matmul is slow at an outer product
        return np.einsum("...ij,...jk->...ik", a, b, out=out)
    return np.matmul(a, b, out)


def _one_product(a: Array, b: Array, out: Array) -> Array:
    """All copies share `a`, so their columns of `b` can stand side by side in one matrix."""
    columns, results = b.transpose(2, 0, 1).reshape(-1, b.shape[1]), out.transpose(2, 0, 1)
    if results.flags.c_contiguous:
        np.matmul(columns, a.T, results.reshape(len(columns), -1))
    else:
        results[...] = (columns @ a.T).reshape(results.shape)
    return out


@cache
def _tanh_is_slow() -> bool:
    """In float64 on a processor with AVX2 but no AVX-512, it takes well over twice as long as exp."""
    kernel = np.lib.introspect.opt_func_info("^tanh$", "float64").get("tanh", {}).get("dd", {})
    return kernel.get("current") in ("X86_V3", "FMA3__AVX2")  # its new name, and its old


def tanh(s: Array, out: Array) -> None:
    """out[...] = np.tanh(s), to within 1e-15"""
    if s.size < 2000 or s.dtype != np.float64 or not _tanh_is_slow():
        np.tanh(s, out=out)
        return
    # tanh(s) = 1 − 2 / (exp(2s) + 1)
    with np.errstate(over="ignore", under="ignore"):
        np.multiply(s, 2, out=out)
        np.exp(out, out=out)
        out += 1
        np.divide(-2, out, out=out)
        out += 1


def multiply_by(a: Array, function: Callable[[Array], Array], b: Array) -> None:
    """a *= function(b), for a function that works entry by entry."""
    if a.nbytes <= _BLOCK:
        a *= function(b)
        return
    # In blocks, the function's temporary arrays stay in the cache.
    step = max(1, a.shape[-1] * _BLOCK // a.nbytes)
    for start in range(0, a.shape[-1], step):
        a[..., start : start + step] *= function(b[..., start : start + step])


def sum_of_products(a: Array, b: Array) -> Any:
    """(a * b).sum(axis=(-2, -1))"""
    return np.einsum("...pk,...pk->...", a, b) if a.ndim == 3 else np.vdot(a.T, b.T)


@cache
def _constant(values: float | tuple[float, ...], dtype: np.dtype) -> Array:
    return np.array(values, dtype)


def by_sign(signs: Array, *, positive: float, zero: float, negative: float) -> Array:
    """np.select([signs == 1, signs == 0, signs == -1], [positive, zero, negative])"""
    table = _constant((negative, zero, positive), signs.dtype)
    places = (signs + _constant(1, signs.dtype)).astype(np.intp)
    # A copy that has diverged has NaN for signs. "clip" gives it some entry, where a check would raise.
    if places.flags.c_contiguous:
        return table.take(places, mode="clip")
    return table.take(places.T, mode="clip").T


def clip(values: Array, low: float, high: float) -> Array:
    """np.clip(values, low, high), in place."""
    return values.clip(low, high, out=values)


def per_copy_where(condition: Array, these: Array, those: Array) -> Array:
    """np.where(condition[..., None], these, those), in the memory order of `those`."""
    chosen = those.copy(order="K")
    np.copyto(chosen, these, where=condition[..., None])
    return chosen


def all_true(flags: Array) -> Any:
    """flags.all()"""
    return np.count_nonzero(flags) == flags.size if flags.ndim else flags
