#!/bin/bash
# Usage: check-aarch64.sh PYTHON
# Has `ekbox card` write the bundle that a Pi gets. Then, with Bookworm's and Trixie's arm64 Python
# under emulation, installs it in a scratch folder, and plays and draws a game with it.
set -euo pipefail
python=$1
cd "$(dirname "$0")/.."
scratch=$(mktemp -d)
trap 'rm -rf --one-file-system "$scratch"' EXIT

# python3-lgpio is in Raspberry Pi's own archive, which only a Pi's apt is set up for.
packages=$(grep -v -e '^#' -e '^python3-lgpio$' -e '^python3-pip$' firmware/packages.txt | paste -s -d ,)
game=$PWD/.ci/game.txt

quietly() {
    "$@" >"$scratch/log" 2>&1 || { cat "$scratch/log" >&2 && return 1; }
}

# Usage: play FOLDER EKBOX...
play() (
    mkdir "$1"
    cd "$1"
    shift
    "$@" play "$game" >shown.json
)

mkdir "$scratch/bootfs"
cp firmware/vm/stock/* "$scratch/bootfs"
touch "$scratch"/bootfs/{kernel8.img,initramfs8}
quietly env XDG_DATA_HOME="$scratch" "$python" -B -m ekbox card "$scratch/bootfs"
play "$scratch/here" env PYTHONPATH="$PWD" "$python" -B -m ekbox

for system in bookworm trixie; do
    root=$scratch/$system
    release=$root/release
    quietly mmdebstrap --skip=check/qemu --variant=extract --architectures=arm64 \
        --aptopt='Acquire::Retries "5"' --include="base-files,libstdc++6,$packages" "$system" "$root"
    # The Zero 2 W's own processor lacks instructions that the emulator's default one has.
    emulator=(qemu-aarch64 -cpu cortex-a53 -L "$root")
    "${emulator[@]}" "$root/usr/bin/python3" -I firmware/vm/aarch64_install.py \
        "$scratch/bootfs" "$release" "${emulator[@]}"
    play "$root/game" "${emulator[@]}" "$release/bin/python" -I "$release/bin/ekbox"
    "$python" firmware/vm/aarch64_compare.py "$scratch/here" "$root/game"
done
