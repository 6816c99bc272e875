#!/bin/bash
# Usage: run.sh [bookworm|trixie] [--short] [pytest's options]
# Tests the card, the installer and the service on a virtual Pi. See docs/vm-test.md.
set -euo pipefail
cd "$(dirname "$0")/../.."
work=$PWD/build/vm

systems=(bookworm trixie)
if [[ ${1-} == bookworm || ${1-} == trixie ]]; then
    systems=("$1")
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
status=0
for system in "${systems[@]}"; do
    bash firmware/vm/build-card.sh "$system" "$work" "$python"
    # Each core gets one virtual machine.
    EKBOX_VM_SYSTEM=$work/$system "$python" -B -m pytest firmware/vm \
        --numprocesses=logical --maxprocesses=4 --maxschedchunk=1 --instafail \
        --basetemp="$work/$system/tests" --verbose --durations=0 --durations-min=5 "$@" || status=$?
done
exit "$status"
