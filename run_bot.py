"""The same as `gb run`."""

import sys

from gb.cli import main

if __name__ == "__main__":
    main(["run", *sys.argv[1:]])
