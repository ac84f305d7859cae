"""Starting a figure, showing it, and showing a table."""

import html
import io
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from IPython.display import Image, Markdown, display
from matplotlib.ticker import FixedLocator, LogLocator, NullFormatter


def figure(
    title: str,
    xlabel: str = "",
    ylabel: str = "",
    *,
    panels: Sequence[str] = (),
    size: tuple[float, float] | None = None,
    **settings: Any,
) -> Any:
    """New axes under a title that states the figure's point; a row of them if `panels` names several.

    `settings` go to each axes, such as yscale="log".
    """
    import matplotlib.pyplot as plt  # labs import this package too, and must not start pyplot

    size = size or ((8.8, 3.7) if panels else (7.4, 3.9))
    canvas, row = plt.subplots(1, len(panels) or 1, figsize=size, layout="constrained", squeeze=False)
    canvas.suptitle(title)
    for ax, name in zip(row[0], panels or [""], strict=True):
        ax.set(title=name, xlabel=xlabel, **settings)
    row[0, 0].set_ylabel(ylabel)
    return row[0] if panels else row[0, 0]


def show(alt: str) -> None:
    """Show the current figure, with a legend clear of the data. `alt` describes it in words."""
    import matplotlib.pyplot as plt

    canvas: Any = plt.gcf()
    entries: dict[str, Any] = {}
    for ax in canvas.axes:
        if ax.get_xscale() == "log" and np.ptp(np.log10(ax.get_xlim())) < 2:  # or its small labels collide
            if not isinstance(ax.xaxis.get_major_locator(), FixedLocator):
                ax.xaxis.set(major_locator=LogLocator(subs=(1, 2, 5)), major_formatter="{x:g}")
            ax.xaxis.set_minor_formatter(NullFormatter())
        if ax.get_legend() is None:
            handles, labels = ax.get_legend_handles_labels()
            entries |= dict(zip(labels, handles, strict=True))
    if entries and len(canvas.axes) > 1:
        canvas.legend(entries.values(), entries, loc="outside lower center", ncols=min(len(entries), 5))
    elif entries:
        canvas.legend(entries.values(), entries, loc="outside right center")
    picture = io.BytesIO()
    canvas.savefig(picture, format="png", metadata={"Software": None}, bbox_inches="tight")
    plt.close(canvas)
    display(Image(picture.getvalue(), metadata={"alt": alt}))  # Colab's IPython has no `alt=`


def table(columns: Mapping[str, Sequence[Any]], digits: int = 3) -> Markdown:
    """A table with these named columns, its fractions rounded to `digits` places."""

    def text(value: Any) -> str:
        shown = f"{value:.{digits}f}".replace("-", "−") if isinstance(value, float) else str(value)
        return html.escape(shown, quote=False).replace("|", r"\|")

    rows = [list(columns), ["--:"] * len(columns), *zip(*columns.values(), strict=True)]
    return Markdown("\n".join("| " + " | ".join(map(text, row)) + " |" for row in rows))
