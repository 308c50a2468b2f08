"""Draws figures in this process. The bot calls it through the workshop."""

import gc
from collections.abc import Iterable

from gb.reports.figures import Bars, Cloud, Figure, Graph, Picture


def draw(figure: Figure) -> Picture:
    """Draws in this process, loading only the libraries that this kind of figure needs."""
    match figure:
        case Bars():
            from gb.reports.bars import draw_bars

            return draw_bars(figure)
        case Cloud():
            from gb.reports.cloud import draw_cloud

            return draw_cloud(figure)
        case Graph():
            from gb.reports.graph import draw_graph

            return draw_graph(figure)


def draw_all(figures: Iterable[Figure]) -> list[Picture]:
    pictures = []
    for figure in figures:
        pictures.append(draw(figure))
        # A matplotlib figure is full of cycles, which would keep its pixels alive.
        gc.collect()
    return pictures
