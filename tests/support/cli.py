"""Runs the real `gb` command."""

import json
import os
import subprocess
import sys


class Shell:
    def __init__(self, home):
        self.home = home

    def _run(self, *args, stdin="", env=None):
        inherited = {name: value for name, value in os.environ.items() if not name.startswith("GB_")}
        done = subprocess.run(
            [sys.executable, "-m", "gb", *map(str, args)],
            input=stdin if isinstance(stdin, bytes) else stdin.encode(),
            env=inherited | {"GB_HOME": str(self.home), "GB_WIKIPEDIA_URL": "off"} | (env or {}),
            capture_output=True,
            timeout=120,
        )
        return done.returncode, done.stdout.decode(), done.stderr.decode()

    def __call__(self, *args, **options):
        """Standard output of a command that must work."""
        code, out, err = self._run(*args, **options)
        assert code == 0, err
        return out

    def rows(self, *args, **options):
        return [json.loads(line) for line in self(*args, **options).split("\n") if line]

    def fails(self, *args, **options):
        """Standard error of a command that must fail cleanly."""
        code, _, err = self._run(*args, **options)
        assert code != 0 and "Traceback" not in err, err
        return err
