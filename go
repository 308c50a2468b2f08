#!/bin/sh
# Sets up a virtual environment if need be, then runs the tests (`./go test`) or any gb command (`./go chat`).
set -eu
here=$(cd "$(dirname "$0")" && pwd)
venv=${GB_VENV:-$here/.venv}
python=${PYTHON:-python3}

if [ "${1:-}" = test ]; then extras="[test]" stamp=$venv/test.stamp; else extras="" stamp=$venv/run.stamp; fi
if ! cmp -s "$here/pyproject.toml" "$stamp"; then
    if ! "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))'; then
        echo "GB needs Python 3.11 or newer. Name one with PYTHON=/path/to/python." >&2
        exit 1
    fi
    echo "Installing GB into $venv ..." >&2
    [ -x "$venv/bin/pip" ] || "$python" -m venv "$venv"
    "$venv/bin/pip" install --quiet --disable-pip-version-check --editable "$here$extras" >&2 </dev/null
    cp "$here/pyproject.toml" "$stamp"
    cp "$here/pyproject.toml" "$venv/run.stamp"
fi

if [ "${1:-}" = test ]; then
    shift
    cd "$here"
    # Many tests start GB afresh, and some machines do not keep compiled code unasked.
    "$venv/bin/python" -m compileall -q gb
    exec "$venv/bin/python" -m pytest -n 4 --dist loadfile "$@"
fi
exec "$venv/bin/gb" "$@"
