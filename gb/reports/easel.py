"""The painter's child process: pickled figures on standard input, pickled pictures on standard output."""

import gc
import os
import pickle
import sys
import threading
import time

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


def _end_with(parent: int) -> None:
    # A killed parent frees the heavy-job lock, so its child must not go on holding memory.
    while os.getppid() == parent:
        time.sleep(0.2)
    os._exit(1)


def _main() -> None:
    if sys.platform != "win32":
        os.nice(10)
        threading.Thread(target=_end_with, args=(int(sys.argv[1]),), daemon=True).start()
    pictures = []
    for figure in pickle.load(sys.stdin.buffer):
        pictures.append(draw(figure))
        # A matplotlib figure is full of cycles, which would keep its pixels alive.
        gc.collect()
    pickle.dump(pictures, sys.stdout.buffer)


if __name__ == "__main__":
    _main()
