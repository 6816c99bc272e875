#!/bin/sh
# Turns Raspberry Pi OS Lite into the box. See docs/install.md, or run it with --help.
set -eu

checkout=$(dirname "$(dirname "$(readlink -f "$0")")")
if ! python3 -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
    echo "install.sh: needs Python 3.11 or later, as in Raspberry Pi OS Bookworm and Trixie." >&2
    exit 1
fi
# -B leaves no files of root's in the owner's checkout.
PYTHONPATH="$checkout/firmware:$checkout" exec python3 -B -P -m installer "$@"
