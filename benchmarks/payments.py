"""How often a payment ends with the right balances: `python -m benchmarks.payments FILE`.

Each line of the file has what Asha says in a group of four, a tab, and the balances that it should leave, as
`Asha=300 Ravi=-300`, or `-` for none. Only GB's first reply counts: a question is no success.
"""

import argparse
from collections import Counter
from pathlib import Path

from benchmarks.requests import group_of_four
from tests.support.ledger import balances


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.payments", description=__doc__)
    parser.add_argument("file", type=Path)
    parser.add_argument("--errors", action="store_true")
    arguments, outcomes = parser.parse_args(), Counter[str]()
    with group_of_four() as group:
        for said, cell in (line.split("\t") for line in arguments.file.read_text("utf-8").splitlines()):
            group.world.now += 4 * 86400
            reply, got = group.say(f"GB {said}"), balances(group)
            wanted = {
                pair.partition("=")[0]: float(pair.partition("=")[2]) for pair in cell.strip("-").split()
            }
            is_right = all(abs(got.get(name, 0) - wanted.get(name, 0)) < 1 for name in {*got, *wanted})
            outcome = "right" if is_right else "wrong" if got else "not recorded"
            outcomes[f"{'payments' if wanted else 'look-alikes'} {outcome}"] += 1
            if arguments.errors and not is_right:
                print(f"{outcome}: {said}\t{cell}\t{reply[:120]!r}")
            group.world.db.execute("DELETE FROM ledger_entries")
    print(", ".join(f"{count} {outcome}" for outcome, count in sorted(outcomes.items())))


if __name__ == "__main__":
    main()
