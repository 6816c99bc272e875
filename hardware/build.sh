#!/usr/bin/env bash
# Make every generated file in hardware/ again, or only the named steps, and check the fit.
set -euo pipefail
cd "$(dirname "$0")/.."

if [[ $# -eq 0 || " $* " == *" harness "* ]] && ! command -v dot >/dev/null; then
    echo "hardware: the harness needs Graphviz. On Debian: sudo apt install graphviz fonts-dejavu-core" >&2
    exit 1
fi

bash hardware/setup.sh
.venv-hardware/bin/python -m hardware.build "$@"
if [[ $# -eq 0 || " $* " == *" case "* ]]; then
    .venv-hardware/bin/python -m pytest -q --tb=short hardware/checks/test_fit.py hardware/checks/test_printing.py
fi
