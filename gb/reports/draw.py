"""Draws figures. The bot calls it in a child process."""

import gc
from collections.abc import Iterable

from gb.reports.figures import Awards, Bars, Card, Cloud, Figure, Graph, Heatmap, Picture, Shares, Trend


def draw(figure: Figure) -> Picture:
    # Imported late: the bot never loads matplotlib, and only a cloud loads wordcloud.
    from gb.reports import awards, bars, card, graph, heatmap, shares, trend

    match figure:
        case Bars():
            return bars.draw_bars(figure)
        case Cloud():
            from gb.reports.cloud import draw_cloud

            return draw_cloud(figure)
        case Graph():
            return graph.draw_graph(figure)
        case Heatmap():
            return heatmap.draw_heatmap(figure)
        case Trend():
            return trend.draw_trend(figure)
        case Shares():
            return shares.draw_shares(figure)
        case Card():
            return card.draw_card(figure)
        case Awards():
            return awards.draw_awards(figure)


def draw_all(figures: Iterable[Figure]) -> list[Picture]:
    pictures: list[Picture] = []
    for figure in figures:
        if pictures:
            # A matplotlib figure is full of cycles, and holds megabytes of pixels.
            gc.collect()
        pictures.append(draw(figure))
    return pictures
