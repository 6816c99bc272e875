#!/bin/busybox sh
# shellcheck shell=dash
# The initial RAM disk's only program: it does what a Pi's firmware and built-in drivers do.
set -e
/bin/busybox --install -s /bin
mkdir -p /dev /sys /root
mount -t devtmpfs dev /dev
mount -t sysfs sys /sys
while read -r module; do insmod "/modules/$module"; done </modules/order

mount -t configfs config /sys/kernel/config
chip=/sys/kernel/config/gpio-sim/header
mkdir "$chip" "$chip/bank0"
echo 54 >"$chip/bank0/num_lines"
echo 1 >"$chip/live"

until [ -b /dev/vda ]; do sleep 0.1; done
mount -t ext4 -o ro /dev/vda /root
umount /sys/kernel/config /sys
mount --move /dev /root/dev
exec switch_root /root /sbin/init
