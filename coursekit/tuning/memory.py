"""How arrays lie in memory. The kernels see (..., P, units) and (..., W), whatever is chosen here."""

import numpy as np

from ..arrays import Array

# Linux's malloc hands a large array back to the system when it is freed, and the next one pays for new pages.
# "Large" rises to the largest that has been freed (see mallopt(3)), so this spares every epoch that cost.
np.empty(8_000_000, np.uint8)


class Layout:
    """The memory order for `copies` networks whose largest layer takes `work` multiplications."""

    def __init__(self, copies: int | None, work: int, dtype: np.dtype) -> None:
        self._stack, self._dtype = () if copies is None else (copies,), dtype
        # A BLAS call for each of many tiny networks costs more than their arithmetic.
        self._copies_last = copies is not None and copies >= 32 and work <= 400

    def weights(self, count: int) -> Array:
        """np.empty((..., W))"""
        return np.empty((*self._stack, count), self._dtype, order="F" if self._copies_last else "C")

    def ones(self, patterns: int, units: int) -> Array:
        """np.ones((..., P, units)), with any run of units in one piece of memory."""
        if self._copies_last or not self._stack:
            return np.ones((*self._stack, patterns, units), self._dtype, order="F")
        return np.ones((units, *self._stack, patterns), self._dtype).transpose(1, 2, 0)

    def copy(self, table: Array, after_ones: bool = False) -> Array:
        """A copy of inputs or targets, perhaps after a column of ones. Shared data stays shared."""
        patterns, columns = table.shape[-2], table.shape[-1] + after_ones
        if table.ndim == 3 or (self._copies_last and not after_ones):
            copied = self.ones(patterns, columns)
        else:
            copied = np.ones((patterns, columns), self._dtype, order="C" if after_ones else "F")
        copied[..., int(after_ones) :] = table
        return copied
