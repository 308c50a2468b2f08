"""How long each statistic takes with a million messages in one chat: `python -m benchmarks.statistics`."""

import os
import tempfile
import time
from contextlib import closing
from pathlib import Path
from timeit import repeat

from benchmarks.history import history
from gb.statistics import periods, render
from gb.statistics.views import VIEWS
from gb.store.chats import Chats
from gb.store.database import Database
from gb.store.members import Members
from gb.subprocesses import Subprocesses

MESSAGES = 1_000_000


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        home, now = Path(folder), int(time.time())
        history(home, MESSAGES, 1, now)
        with closing(Database(home / "gb.sqlite3")) as db:
            [chat] = Chats(db).all()
            member = Members(chat).all()[0].key

        def seconds(view: str, period: periods.Period) -> float:
            order = render.Order(view, period, now, member if view == "me" else None)
            return sorted(
                repeat(
                    lambda: render.render(Subprocesses(home), chat, order),
                    timer=lambda: sum(os.times()[:4]),  # With the child's CPU time.
                    number=1,
                    repeat=3,
                )
            )[1]

        print("CPU seconds to the PNG, median of 3\n| View | Week | All time |")
        for view in (*VIEWS, "me"):
            week, ever = seconds(view, periods.last_days(7, now)), seconds(view, periods.ALL_TIME)
            print(f"| {view} | {week:.2f} | {ever:.2f} |", flush=True)
        print(f"| wrapped, one year | | {seconds('wrapped', periods.last_days(365, now)):.2f} |")


if __name__ == "__main__":
    main()
