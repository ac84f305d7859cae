"""Controls of one look."""

from collections.abc import Callable, Sequence
from typing import Any

import ipywidgets as widgets


def slider(label: str, value: float, low: float, high: float, step: float = 1) -> widgets.ValueWidget:
    """A slider, over whole numbers if `step` is one."""
    settings = {"value": value, "min": low, "max": high, "step": step, "description": label}
    if isinstance(step, int):
        return widgets.IntSlider(**settings)
    decimals = len(f"{step:g}".partition(".")[2])
    return widgets.FloatSlider(**settings, readout_format=f".{decimals}f")


def choice(label: str, options: Sequence[Any], value: Any = None) -> widgets.ValueWidget:
    return widgets.Dropdown(options=options, value=options[0] if value is None else value, description=label)


def button(label: str, action: Callable[[], object]) -> widgets.Button:
    made = widgets.Button(description=label, layout={"width": "auto"})
    made.on_click(lambda _: action())
    return made


def row(parts: Sequence[widgets.Widget]) -> widgets.Box:
    return widgets.Box(parts, layout={"flex_flow": "row wrap"})
