#!/usr/bin/env bash
# Install the CAD tools into .venv-hardware (about 1.3 GB), unless they are there already.
set -euo pipefail
cd "$(dirname "$0")/.."
venv=.venv-hardware

fail() {
    echo "hardware: $1" >&2
    exit 1
}

python3 -c 'import sys; sys.exit(sys.version_info < (3, 11))' ||
    fail "python3 must be 3.11 or newer"

if ! cmp -s hardware/requirements.txt "$venv/installed.txt"; then
    python3 -m venv "$venv" || fail "no venv module. On Debian: sudo apt install python3-venv"
    "$venv/bin/pip" install --quiet --disable-pip-version-check -r hardware/requirements.txt
    cp hardware/requirements.txt "$venv/installed.txt"
fi

"$venv/bin/python" -c 'import OCP' ||
    fail "the CAD kernel did not load. On Debian: sudo apt install libgl1 libx11-6 libexpat1"
