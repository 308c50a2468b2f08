"""Draws figures in this process. The bot calls it through the workshop."""

from collections.abc import Iterable

from gb.reports.figures import Awards, Bars, Card, Cloud, Figure, Graph, Heatmap, Picture, Shares, Trend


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
        case Heatmap():
            from gb.reports.heatmap import draw_heatmap

            return draw_heatmap(figure)
        case Trend():
            from gb.reports.trend import draw_trend

            return draw_trend(figure)
        case Shares():
            from gb.reports.shares import draw_shares

            return draw_shares(figure)
        case Card():
            from gb.reports.card import draw_card

            return draw_card(figure)
        case Awards():
            from gb.reports.awards import draw_awards

            return draw_awards(figure)


def draw_all(figures: Iterable[Figure]) -> list[Picture]:
    return [draw(figure) for figure in figures]
