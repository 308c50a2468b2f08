"""Progress on standard error."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial


@contextmanager
def progress(label: str, total: float) -> Iterator[Callable[[float], None]]:
    """Show a progress bar, and yield the function that advances it."""
    from rich.console import Console
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), redirect_stdout=False) as bar:
        task = bar.add_task(label, total=total)
        yield partial(bar.advance, task)
        bar.update(task, completed=total)
