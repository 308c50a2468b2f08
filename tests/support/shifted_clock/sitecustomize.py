"""Python runs this at start-up. It shifts time.time by a number in a file that a test can change."""

import mmap
import os
import time

with open(os.environ["CLOCK_SHIFT_FILE"], "rb") as _file:
    _shift = memoryview(mmap.mmap(_file.fileno(), 0, access=mmap.ACCESS_READ)).cast("d")
_real = time.time
time.time = lambda: _real() + _shift[0]
