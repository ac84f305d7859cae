"""A network drawn as units and connections."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.colors import to_rgba_array

from ..arrays import Array
from ..kernels.network import Network
from .style import CLASSES, GREY, TRUTH

Unit = tuple[int, int]  # a layer, counting the inputs as 0, and a place in it
_PLATE = {"facecolor": "white", "edgecolor": "none", "pad": 1}


class NetworkDiagram:
    """Layer k stands at x = k. `places[k]` holds its units' positions, and `links[k]` its lines' ends."""

    def __init__(self, ax: Axes, net: Network, unit_size: float = 27, spread: bool = False) -> None:
        self._ax, self._unit_size = ax, unit_size
        self.connections = LineCollection([], colors=GREY, linewidths=1, zorder=1)
        ax.add_collection(self.connections)
        self.units = ax.scatter([], [], s=unit_size**2, facecolors="white", edgecolors=TRUTH, zorder=2)
        ax.set_axis_off()
        self.arrange(net, spread)

    def arrange(self, net: Network, spread: bool = False) -> None:
        """Place the units of `net`. If `spread`, every layer fills the height."""
        tallest = max(net.sizes)
        self.places = [
            np.column_stack([np.full(units, k), (units - 1) / 2 - np.arange(units)])
            for k, units in enumerate(net.sizes)
        ]
        for places in self.places if spread else []:
            places[:, 1] *= tallest / len(places)
        if net.architecture.shortcuts:  # an arch, or the connections would lie on top of each other
            for k, places in enumerate(self.places[1:-1], start=1):
                places[:, 1] += tallest * (0.45 + 0.8 * np.sin(np.pi * k / (len(net.sizes) - 1)))
        self.links: list[Array] = []
        for k, ends in enumerate(self.places[1:], start=1):
            starts = np.vstack(self.places[:k]) if net.architecture.shortcuts else self.places[k - 1]
            self.links.append(np.stack(np.broadcast_arrays(starts[:, None], ends[None]), axis=2))
        segments = np.concatenate([links.reshape(-1, 2, 2) for links in self.links])
        self.connections.set_segments(list(segments))
        self.units.set_offsets(everywhere := np.vstack(self.places))
        self._ax.set_xlim(-0.45, len(net.sizes) - 0.55)
        self._ax.set_ylim(-tallest / 2 - 0.25, everywhere[:, 1].max() + 0.5)

    def weigh(self, net: Network, crowded: bool = False) -> None:
        """Draw each connection as thick as its weight: orange if positive, dashed blue if negative.

        A `crowded` picture has no dashes, and a fixed scale, on which a withered weight vanishes.
        """
        values = np.concatenate([layer.weights.ravel() for layer in net.layers])
        sizes = np.abs(values)
        widths = (
            2.5 * sizes / (sizes + 2.5) if crowded else (sizes > 0) * (0.4 + 3 * sizes / (sizes.max() or 1))
        )
        self.connections.set(linewidth=widths, color=to_rgba_array(CLASSES)[(values > 0).astype(int)])
        if not crowded:
            self.connections.set_linestyle(["dashed" if value < 0 else "solid" for value in values])

    def arrows(self, routes: Sequence[tuple[Unit, Unit, str]], colour: str) -> None:
        """Labelled arrows, each from one unit to another."""
        gap = self._unit_size / 2
        style = {"arrowstyle": "-|>", "color": colour, "linewidth": 2, "shrinkA": gap, "shrinkB": gap}
        for (layer, unit), (to_layer, to_unit), label in routes:
            start, end = self.places[layer][unit], self.places[to_layer][to_unit]
            self._ax.annotate("", end, start, arrowprops=style)
            x, y = 0.6 * start + 0.4 * end
            self._ax.text(x, y, label, color=colour, size=12, ha="center", va="center", bbox=_PLATE)


def network(
    ax: Axes, net: Network, names: Sequence[str] = (), captions: Sequence[str] = ()
) -> NetworkDiagram:
    """Draw `net`, with a letter for each layer's units and a caption under each layer."""
    diagram = NetworkDiagram(ax, net, 29)
    for name, places in zip(names, diagram.places, strict=False):
        for number, (x, y) in enumerate(places, start=1):
            ax.text(x, y, f"${name}_{number}$" if len(places) > 1 else f"${name}$", ha="center", va="center")
    for k, caption in enumerate(captions):
        ax.text(k, -max(net.sizes) / 2, caption, ha="center", va="top")
    return diagram


def weights(ax: Axes, net: Network, inputs: Sequence[str] = (), biases: bool = False) -> NetworkDiagram:
    """Draw the connections that `net` has left, by their size and sign, with a name beside each input."""
    diagram = NetworkDiagram(ax, net, 9, spread=True)
    diagram.weigh(net)
    for name, (x, y) in zip(inputs, diagram.places[0], strict=False):
        ax.annotate(name, (x, y), (-9, 0), textcoords="offset points", ha="right", va="center", size=9)
    for layer, places in zip(net.layers, diagram.places[1:], strict=True) if biases else ():
        for bias, place in zip(layer.biases, places, strict=True):
            text = f"{bias:.1f}".replace("-", "−")
            ax.annotate(text, place, (0, 9), textcoords="offset points", ha="center", bbox=_PLATE)
    return diagram
