"""What makes the kernels quick. Each function gives the same result as the NumPy in its docstring."""

from .memory import Layout
from .operations import all_true, by_sign, clip, matmul, multiply_by, per_copy_where, sum_of_products, tanh
from .threads import ONE_THREAD, Part, Workers, one_thread, parts_for, threads_for

__all__ = [
    "ONE_THREAD",
    "Layout",
    "Part",
    "Workers",
    "parts_for",
    "all_true",
    "by_sign",
    "clip",
    "matmul",
    "multiply_by",
    "one_thread",
    "per_copy_where",
    "sum_of_products",
    "tanh",
    "threads_for",
]
