import json
import os

import pytest

from gb import cli
from gb.cli import assembly
from tests.support.cli import Shell


class InProcess(Shell):
    """`gb` without the cost of starting Python."""

    def __init__(self, home, monkeypatch, capsys):
        super().__init__(home)
        self._monkeypatch, self._capsys = monkeypatch, capsys

    def _run(self, *args, env=None):
        inherited = {name: value for name, value in os.environ.items() if not name.startswith("GB_")}
        code, message, mask = 0, "", os.umask(0o077)
        assembly.settings.cache_clear()
        assembly.database.cache_clear()
        with self._monkeypatch.context() as patch:
            patch.setattr(os, "environ", inherited | {"GB_HOME": str(self.home)} | (env or {}))
            try:
                cli.main(list(map(str, args)))
            except SystemExit as stop:
                code, message = (1, stop.code) if isinstance(stop.code, str) else (stop.code, "")
            finally:
                if assembly.database.cache_info().currsize:
                    assembly.database().close()
                assembly.settings.cache_clear()
                assembly.database.cache_clear()
                os.umask(mask)
        out, err = self._capsys.readouterr()
        return code, out, err + message

    def file(self, content, name="rows.jsonl"):
        if isinstance(content, list):
            content = "".join(json.dumps(row) + "\n" for row in content)
        path = self.home.parent / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    def remember(self, name, value):
        self("load", self.file([{"type": "note", "name": name, "value": value}]), "--chat=-1", "--replace")

    def notes(self, chat=-1):
        rows = self.rows("export", f"--chat={chat}")
        return {row["name"]: row["value"] for row in rows if row["type"] == "note"}

    @property
    def database(self):
        return self.home / "gb.sqlite3"


@pytest.fixture
def gb(tmp_path, monkeypatch, capsys):
    return InProcess(tmp_path / "home", monkeypatch, capsys)
