"""Text that is quick to change.

Matplotlib lays out each string afresh, at about a millisecond apiece, which is too slow for a lab that
rewrites thirty numbers in a frame. Here each character's outline is found once.
"""

from collections.abc import Iterable
from functools import cache
from typing import Any

import numpy as np
from matplotlib.collections import PathCollection
from matplotlib.font_manager import FontProperties
from matplotlib.path import Path
from matplotlib.textpath import TextPath, text_to_path
from matplotlib.transforms import Affine2D, Transform

from ..arrays import Array


@cache
def _glyph(character: str) -> tuple[Array, Array, float]:
    font = FontProperties(family="DejaVu Sans", size=100)
    left, both = (
        text_to_path.get_text_width_height_descent(s, font, False)[0] for s in ("||", f"|{character}|")
    )
    if character.isspace():
        return np.empty((0, 2)), np.empty(0, Path.code_type), (both - left) / 100
    outline = TextPath((0, 0), character, prop=font)
    return np.asarray(outline.vertices) / 100, np.asarray(outline.codes), (both - left) / 100


def _centred(text: str) -> Path:
    corners, codes, widths = zip(*map(_glyph, text or " "), strict=True)
    outline = np.concatenate(corners) - (sum(widths) / 2, 0.36)
    outline[:, 0] += np.repeat(np.cumsum(widths) - widths, [len(c) for c in codes])
    return Path(outline, np.concatenate(codes))


class Lettering(PathCollection):
    """Strings of one size, each centred on a point in the coordinates of `where`."""

    def __init__(self, where: Transform, points: float, dpi: float, **style: Any) -> None:
        super().__init__([], offsets=[(0, 0)], offset_transform=where, linewidths=0, snap=False, **style)
        self.set_transform(Affine2D().scale(points * dpi / 72))

    def write(self, labels: Iterable[tuple[Any, str, str]]) -> None:
        """Replace the text by these: (position, string, colour)."""
        written = list(labels)
        self.set_paths([_centred(text) for _, text, _ in written])
        self.set_offsets(np.reshape([position for position, _, _ in written], (-1, 2)))
        self.set_facecolor([colour for _, _, colour in written])
