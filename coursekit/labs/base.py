"""A lab: controls, and a picture that follows them."""

import base64
import html
from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import partial
from typing import Any, ClassVar, NamedTuple

import ipywidgets as widgets
import numpy as np
from matplotlib.artist import Artist
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.text import Text

from ..plots.lettering import Lettering
from ..plots.style import TRUTH
from ..resources import WIDGET_VIEW
from . import png
from .controls import button, row

LARGE_DPI = 150
# In JupyterLab the picture shrinks, until it fits in the window together with its controls.
_STYLE = """<style>.ck-large {--jp-widgets-font-size: 18px; --jp-widgets-inline-height: 32px}
.ck-large .jupyter-button, .ck-large .widget-label-basic {font-size: 18px}
.ck-screen > * {flex: none}
.ck-screen > .widget-image {height: auto; flex: 0 1 auto; min-height: 0}
.ck-screen .widget-html-content {line-height: 1.35}
@media (min-width: 1000px) and (min-height: 600px) {
    .jp-Notebook .ck-screen {max-height: calc(100vh - 130px)}
}</style>"""
_INVITATION = "Move a control, or start from one of the settings above."


class Preset(NamedTuple):
    """Settings that differ from the lab's defaults, and a line on what to notice."""

    settings: dict[str, Any]
    notice: str


def _player(slider: widgets.IntSlider, interval: int) -> widgets.Play:
    limits = {"min": slider.min, "max": slider.max, "step": slider.step}
    player = widgets.Play(slider.value, interval=interval, show_repeat=False, **limits)
    widgets.jslink((slider, "value"), (player, "value"))  # the browser keeps time: no thread here
    return player


class Lab(ABC):
    """Subclasses give the controls, draw the fixed parts once, and move the rest at each event.

    Frames are drawn inside the event, on purpose. The browser holds back a control's next value until
    the kernel has dealt with the last, and then sends only the newest, so dragging builds no backlog.
    """

    title: ClassVar[str]
    alt: ClassVar[str]
    presets: dict[str, Preset]
    all_large: ClassVar[bool] = False
    size: ClassVar[tuple[float, float]] = (8.4, 3.9)
    played: ClassVar[tuple[str, int] | None] = None  # the slider that the play button moves, and ms a frame

    def __init__(self, **controls: widgets.ValueWidget) -> None:
        self.controls = controls
        self._defaults = self.values
        self._held = False
        self.widget = self._assemble()
        self._mount()
        for control in controls.values():
            control.observe(self._on_change, "value")

    @abstractmethod
    def draw(self, figure: Figure) -> Sequence[Artist]:
        """Draw what never changes, and return the artists that `update` moves, back to front."""

    @abstractmethod
    def update(self, *args: Any, **values: Any) -> str:
        """Move the artists to suit the controls' values, and return a line of results."""

    @property
    def values(self) -> dict[str, Any]:
        return {name: control.value for name, control in self.controls.items()}

    @property
    def png(self) -> bytes:
        """The current frame."""
        return bytes(self._image.value)

    def set(self, **values: Any) -> "Lab":
        """Move several controls, and draw one frame."""
        if unknown := values.keys() - self.controls.keys():
            raise ValueError(
                f"This lab has no control {unknown.pop()!r}. It has: {', '.join(self.controls)}."
            )
        self._held = True
        try:
            for name, value in values.items():
                self.controls[name].value = value
        finally:
            self._held = False
            self._redraw()
        return self

    def choose(self, preset: str) -> "Lab":
        """Go to a preset, by name."""
        if preset not in self.presets:
            raise ValueError(f"This lab has no preset {preset!r}. It has: {', '.join(self.presets)}.")
        settings, notice = self.presets[preset]
        for player in self._players:
            setattr(player, "playing" if player.has_trait("playing") else "_playing", False)  # 8, or 7
        self.set(**self._defaults | settings)
        self._notice.value = f"<b>{html.escape(preset)}.</b> {html.escape(notice)}"
        return self

    def compose(self, figure: Figure) -> list[Artist]:
        figure.suptitle(self.title)
        figure.subplots_adjust(
            left=0.115 if self.large else 0.08,
            right=0.97 if self.large else 0.98,
            bottom=0.2,
            top=0.84,
            wspace=0.32 if self.large else 0.25,
        )
        self._readout = Lettering(figure.transFigure, 10.5, figure.dpi)
        return [*self.draw(figure), figure.add_artist(self._readout)]

    def refresh(self) -> None:
        self.results = self.update(**self.values)
        self._readout.write([((0.5, 0.035), self.results, TRUTH)])

    def _on_change(self, change: dict[str, Any]) -> None:
        control = change["owner"]
        # A preset's note is about its whole animation, but about no other settings.
        is_played = self.played and control is self.controls[self.played[0]]
        # The browser rounds a slider to its step, and sends that back as if it had been moved.
        is_rounding = hasattr(control, "step") and abs(change["new"] - change["old"]) <= control.step / 2
        if not is_played and not is_rounding:
            self._notice.value = _INVITATION
        self._redraw()

    def _redraw(self) -> None:
        if self._held:
            return
        self.refresh()
        self._canvas.restore_region(self._background)
        for artist in self._moving:
            self._canvas.figure.draw_artist(artist)
        self._image.value = png.encode(np.asarray(self._canvas.buffer_rgba()))

    def _mount(self, _change: object = None) -> None:
        """Draw the fixed parts, at the size that is asked for."""
        large = self._large.value
        self._canvas = FigureCanvasAgg(Figure(self.size, dpi=LARGE_DPI if large else 100))
        self._moving = self.compose(self._canvas.figure)
        for text in self._canvas.figure.findobj(Text) if large else ():
            # A narrow page shrinks the picture again, so the letters must grow too.
            text.set_fontsize(1.2 * float(text.get_fontsize()))
        for artist in self._moving:
            artist.set_animated(True)
        self._canvas.draw()
        self._background = self._canvas.copy_from_bbox(self._canvas.figure.bbox)
        # The stated size keeps the page from jumping while a frame loads.
        self._image.width, self._image.height = map(str, self._canvas.get_width_height())
        self.widget.layout.max_width = f"{int(self._image.width) + 10}px"
        (self.widget.add_class if large else self.widget.remove_class)("ck-large")
        for control in self.controls.values():
            control.style.description_width = "165px" if large else "125px"
            control.layout.width = "410px"  # two fit side by side on a small screen
        self._redraw()

    @property
    def large(self) -> bool:
        """Whether it is in large type, for a projector."""
        return self._large.value

    @large.setter
    def large(self, wanted: bool) -> None:
        self._large.value = wanted

    def arrange(self, play: list[widgets.Widget]) -> list[widgets.Widget]:
        """The rows of controls. `play` holds the play button, if there is one."""
        played = self.played and self.played[0]
        return [row([part for name, c in self.controls.items() for part in [c, *play * (name == played)]])]

    def _assemble(self) -> widgets.VBox:
        self._image = widgets.Image(layout={"object_fit": "contain"})
        self._notice = widgets.HTML(_INVITATION)
        self._notice.layout.min_height = "44px"
        self._large = widgets.Checkbox(
            Lab.all_large, description="large type", indent=False, layout={"width": "auto"}
        )
        self._large.observe(self._mount, "value")
        self._players = [_player(self.controls[self.played[0]], self.played[1])] if self.played else []
        presets = row([*(button(name, partial(self.choose, name)) for name in self.presets), self._large])
        first, *rest = self.arrange(self._players)
        screen = widgets.VBox([self._image, first, presets, self._notice]).add_class("ck-screen")
        style = widgets.HTML(_STYLE, layout={"display": "none"})
        return widgets.VBox([screen, *rest, style])

    def _repr_mimebundle_(self, **_options: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        """The live widget, and the frame for a reader who has no kernel."""
        picture = {"image/png": base64.b64encode(self.png).decode(), "text/plain": f"Lab: {self.title}"}
        # Written out, because Colab's ipywidgets 7 has no method that gives it.
        view = {"version_major": 2, "version_minor": 0, "model_id": self.widget.model_id}
        return {WIDGET_VIEW: view} | picture, {"image/png": {"alt": self.alt}}
