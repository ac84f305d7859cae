"""The course's one style, and the figures that several lessons draw."""

from .curves import band
from .diagram import NetworkDiagram, network, weights
from .figures import figure, show, table
from .plane import Regions, boundary, heights, line, points, regions
from .small_tables import charts, confusion, grid, images, labellings
from .style import CLASSES, GREY, HELD_OUT, MODEL, SERIES, SIGNED, TRAINING, TRUTH, look, shades
from .surfaces import finishers, path, standings, terrain

__all__ = [
    "CLASSES",
    "GREY",
    "HELD_OUT",
    "MODEL",
    "SERIES",
    "SIGNED",
    "TRAINING",
    "TRUTH",
    "NetworkDiagram",
    "Regions",
    "band",
    "boundary",
    "figure",
    "charts",
    "confusion",
    "finishers",
    "grid",
    "heights",
    "images",
    "labellings",
    "line",
    "look",
    "network",
    "path",
    "points",
    "regions",
    "shades",
    "show",
    "standings",
    "table",
    "terrain",
    "weights",
]
