#!/bin/bash
# Runs inside the new root, and gives it what the installer expects of a fresh Raspberry Pi OS
# Lite card.
set -euo pipefail
here=$(dirname "$0")

dpkg --install /lgpio.deb
for group in gpio i2c spi; do groupadd --system "$group"; done
useradd --create-home --uid 1000 pi
mkdir -p /boot/firmware /var/log/journal
echo raspberrypi >/etc/hostname
echo 5eed0001 >/etc/disk-id
# The boot partition's options are the defaults of Raspberry Pi's kernel. Debian's has utf8.
cat >/etc/fstab <<FSTAB
/dev/vda / ext4 defaults,noatime 0 1
/dev/vdb /boot/firmware vfat iocharset=ascii,utf8=0 0 2
FSTAB
for tool in set-user system-files; do install "$here/$tool.sh" "/usr/local/sbin/$tool"; done
install -m 644 "$here"/*.service /usr/lib/systemd/system
systemctl --quiet enable agent.service userconfig.service
systemctl --quiet disable getty@tty1.service
# These have nothing to do here, and each costs the emulator time at every start.
systemctl --quiet mask serial-getty@ttyS0.service systemd-binfmt.service e2scrub_reap.service \
    proc-sys-fs-binfmt_misc.automount modprobe@.service systemd-update-utmp{,-runlevel}.service \
    dev-{hugepages,mqueue}.mount sys-kernel-{config,tracing}.mount
# Without a machine ID, systemd would enable every unit at the first start.
systemd-machine-id-setup
system-files >/srv/stock-files
rm -r /lgpio.deb "$here"
