#!/bin/bash
# Usage: run.sh [bookworm|trixie] [--short] [pytest's options]
# Tests the installer and the service on a virtual Pi. See docs/vm-test.md.
set -euo pipefail
cd "$(dirname "$0")/../.."
work=$PWD/build/vm

release=bookworm
if [[ ${1-} == bookworm || ${1-} == trixie ]]; then
    release=$1
    shift
fi
if [[ ${1-} == --short ]]; then
    shift
    set -- -m "not long" "$@"
fi

if [[ $EUID != 0 || $(dpkg --print-architecture 2>/dev/null) != amd64 ]]; then
    echo "The VM test needs root on an amd64 Debian machine, to build the virtual Pi's card." >&2
    exit 1
fi
bash firmware/vm/tools.sh "$work/venv"
python=$work/venv/bin/python
bash firmware/vm/build-card.sh "$release" "$work/$release" "$python"
PYTHONPATH=$PWD "$python" -B firmware/vm/cards.py "$work/$release"
# One machine to a core.
EKBOX_VM_CARD=$work/$release exec "$python" -B -m pytest firmware/vm \
    --numprocesses=logical --maxprocesses=4 --maxschedchunk=1 \
    --basetemp="$work/$release/tests" --verbose --durations=0 --durations-min=5 "$@"
