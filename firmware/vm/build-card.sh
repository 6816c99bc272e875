#!/bin/bash
# Usage: build-card.sh RELEASE FOLDER PYTHON
# Builds the virtual Pi's kernel, and the root partition of a blank card for RELEASE, under FOLDER.
# A step is skipped if its result is there and nothing that it is made from has changed.
# shellcheck disable=SC2016,SC2317 # mmdebstrap's hooks expand their own $1, and `step` calls the steps
set -euo pipefail
release=$1 work=$2 python=$3
cd "$(dirname "$0")"

# These are the packages of Raspberry Pi OS Lite that matter here. It has no python3-pip.
lite=systemd-sysv,systemd-timesyncd,udev,dbus,kmod,kbd,apt-utils,e2fsprogs,dosfstools,passwd,login
lite+=,procps,cron,logrotate,ca-certificates,libglib2.0-0,python3-venv,python3-spidev
# Lite has alsa-utils too, but only its library is needed.
lite+=,libasound2
# The released installers ask apt for these, so they are kept for a disk that stands in for it.
online="alsa-utils python3-pip fonts-noto-core libfribidi0"

bootstrap() {
    mmdebstrap --variant=apt --aptopt='Acquire::Retries "5"' "$@"
}

kernel() {
    bootstrap --include=linux-headers-amd64,make,kmod,busybox-static,xz-utils \
        --customize-hook='copy-in board /' \
        --customize-hook='chroot "$1" bash /board/build-kernel.sh' \
        --customize-hook="sync-out /out '$1'" \
        bookworm /dev/null
}

lgpio() {
    "$python" -m pip download --no-deps --no-binary lgpio --dest "$1" lgpio==0.2.2.0
    bootstrap --include=gcc,swig,python3-dev,python3-setuptools \
        --customize-hook="copy-in board '$1/lgpio-0.2.2.0.tar.gz' /" \
        --customize-hook='chroot "$1" bash /board/build-lgpio.sh' \
        --customize-hook="sync-out /out '$1'" \
        "$release" /dev/null
}

debian() {
    mkdir "$1/debs"
    bootstrap --include="$lite" \
        --customize-hook="chroot \"\$1\" apt-get -qq -d --no-install-recommends install $online" \
        --customize-hook='chroot "$1" sh -c "cd /var/cache/apt/archives && apt-ftparchive packages . >Packages"' \
        --customize-hook="sync-out /var/cache/apt/archives '$1/debs'" \
        --customize-hook='rm "$1/var/cache/apt/archives/Packages"' \
        "$release" "$1/root.tar"
}

blank() {
    local root=$1/root
    mkdir "$root"
    tar -xf "$work/$release/debian/root.tar" -C "$root" --numeric-owner
    tar -xf "$work/kernel/modules.tar" -C "$root/usr/lib"
    cp "$work/$release"/lgpio/*.deb "$root/lgpio.deb"
    cp -r guest "$root"
    chroot "$root" bash /guest/prepare.sh
    mke2fs -q -t ext4 -E lazy_itable_init=0 -d "$root" "$1/root.img" 2G
    rm -rf --one-file-system "$root"
}

ram() {
    cp -r "$work/kernel/initrd" "$1/files"
    cp ram/{agent.py,known-lines.txt} "$1/files"
    install ram/init.sh "$1/files/init"
    (cd "$1/files" && find . | bin/busybox cpio -o -H newc) >"$1/initrd"
    cp "$work/kernel/vmlinuz" "$1"
}

# Usage: step FOLDER INPUT...
# Fills FOLDER by calling the function of the same name.
step() {
    local folder=$work/$1 name=${1##*/} recipe
    shift
    recipe=$({ declare -f "$name" && cat "$@"; } | sha256sum)
    if [[ -f $folder/recipe && $(<"$folder/recipe") == "$recipe" ]]; then return; fi
    echo "Building $folder"
    rm -rf --one-file-system "$folder"
    mkdir -p "$folder"
    "$name" "$folder" >"$folder/build.log" 2>&1 &
    wait $! || { tail -n 60 "$folder/build.log" >&2 && return 1; }
    echo "$recipe" >"$folder/recipe"
}

step kernel board/{build-kernel.sh,gpio-sim.sed,*.c} &
kernel=$!
trap wait EXIT
step "$release/debian" - <<<"$lite $online"
step "$release/lgpio" board/build-lgpio.sh
wait "$kernel"
step ram ram/*.* "$work/kernel/recipe"
step "$release/blank" guest/*.* "$work"/{kernel,"$release"/{debian,lgpio}}/recipe
