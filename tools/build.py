"""Rebuilds every computed table in data/, the same each time: `python -m tools.build [NAME...]`."""

import argparse
import os
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

from tools.build_languages import DICTIONARIES
from tools.corpora import CORPORA

TOOLS = Path(__file__).resolve().parent
#: No builder reads another's tables, so any order will do.
NAMES = sorted(path.stem.removeprefix("build_") for path in TOOLS.glob("build_*.py"))


def missing_inputs() -> list[str]:
    missing = [
        f"{path} (Debian's wamerican-large, wbritish-large)" for path in DICTIONARIES if not path.exists()
    ]
    if not CORPORA.is_dir():
        missing.append(f"{CORPORA} (set GB_SHARED to the folder that holds corpora/)")
    if not find_spec("wordfreq"):
        missing.append("wordfreq (install the build-data extra)")
    return missing


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.build", description="Rebuild the tables in data/.")
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"{', '.join(NAMES)}; all by default")
    names = parser.parse_args().names or NAMES
    if unknown := [name for name in names if name not in NAMES]:
        parser.error(f"no builder named {unknown[0]}; choose from {', '.join(NAMES)}")
    if missing := missing_inputs():
        sys.exit("Nothing was built. Missing:\n  " + "\n  ".join(missing))
    for name in names:
        print(f"Building {name}", flush=True)
        # A fixed hash seed fixes the order of sets, and with it the last digit of any sum over one.
        built = subprocess.run(
            [
                sys.executable,
                "-m",
                f"tools.build_{name}",
                *([CORPORA.resolve()] if name == "intents" else []),
            ],
            cwd=TOOLS.parent,
            env=os.environ | {"PYTHONHASHSEED": "0", "GB_SHARED": str(CORPORA.parent.resolve())},
        )
        if built.returncode:
            sys.exit(f"Building {name} failed, and its tables may be half written. Run it again.")


if __name__ == "__main__":
    main()
