#!/bin/busybox sh
# shellcheck shell=dash
# The initial RAM disk's program. It does what a Pi's firmware and built-in drivers do, and
# what Raspberry Pi OS does to a new card before systemd starts.
set -e
/bin/busybox --install -s /bin
mkdir -p /dev /proc /sys /root /boot
mount -t devtmpfs dev /dev
mount -t proc proc /proc
mount -t sysfs sys /sys
while read -r module; do insmod "/modules/$module"; done </modules/always
until [ -b /dev/vda ] && [ -b /dev/vdb ]; do sleep 0.1; done
mount -t ext4 -o ro /dev/vda /root

has_kernel_option() {
    tr ' ' '\n' </proc/cmdline | grep -qxF "$1"
}

# The disk's ID changes at the first start, so an old copy of cmdline.txt no longer boots.
read -r disk_id </root/etc/disk-id
if ! has_kernel_option "root=PARTUUID=$disk_id-02"; then
    echo "<0>cmdline.txt does not name the root partition" >/dev/kmsg
    exit 1
fi

# Usage: change_disk_id OPTION
# This also removes OPTION, which asked for the change, from cmdline.txt.
change_disk_id() {
    mount -o remount,rw /root
    mount -t vfat /dev/vdb /boot
    echo 5eed0002 >/root/etc/disk-id
    sed -i "s/=$disk_id-/=5eed0002-/; s| $1||" /boot/cmdline.txt
    umount /boot
    mount -o remount,ro /root
}

# Imager names the boot partition /boot. The system corrects that, and gives the script a new end.
if has_kernel_option systemd.run=/boot/firstrun.sh; then
    mount -t vfat /dev/vdb /boot
    sed -i 's,/boot/,&firmware/,g' /boot/cmdline.txt
    sed -i '/rm.*firstrun\.sh$/,$d' /boot/firstrun.sh
    printf '%s\n' 'cd /boot/firmware' 'rm firstrun.sh' \
        "sed -i -E 's/ systemd[.][^ ]*//g' cmdline.txt" >>/boot/firstrun.sh
    umount /boot
    reboot -f
fi
bookworms_first_start=init=/usr/lib/raspberrypi-sys-mods/firstboot
if has_kernel_option $bookworms_first_start; then
    change_disk_id $bookworms_first_start
    reboot -f
fi
if has_kernel_option resize; then change_disk_id resize; fi

# A Zero 2 W's firmware obeys the lines that no filter hides from it, up to their 98th character.
mount -t vfat -o ro /dev/vdb /boot
tr -d '\r' </boot/config.txt | cut -c -98 |
    awk '/^\[/ { hidden = $0 !~ /^\[(all|pi0|pi02|pi0w)\]/; next } !hidden && /^[^#]/' >/config.txt
umount /boot

# The firmware would pass over a misspelt line, and so would a test. Here it stops the machine.
if grep -vxE -f /known-lines.txt /config.txt >/unknown; then
    echo "<0>The virtual Pi does not know these lines of config.txt: $(cat /unknown)" >/dev/kmsg
    exit 1
fi

has_line() {
    grep -qxE "$1" /config.txt
}

# Prints 1 if config.txt has the line, and otherwise 0.
is_set() {
    if has_line "$1"; then echo 1; else echo 0; fi
}

# The pins that a gpio= line gives this attribute.
pins_with() {
    sed -nE "s/^gpio=([0-9]+)=(.*,)?$1(,.*)?\$/\1/p" /config.txt
}

insmod /modules/virtual_pinctrl.ko
insmod /modules/virtual_pi.ko i2c="$(is_set dtparam=i2c_arm=on)" spi="$(is_set dtparam=spi=on)"
driven_high=0
for pin in $(pins_with dh); do driven_high=$((driven_high | 1 << pin)); done
insmod /modules/gpio-sim.ko driven_high=$driven_high strict="$(is_set dtparam=strict_gpiod)"

# Usage: claim DEVICE FUNCTION PIN... [FUNCTION PIN...]
# The names and pins below are those of Raspberry Pi's device trees and overlays.
claim() {
    echo "$*" >/sys/module/virtual_pinctrl/parameters/claim
}

if has_line dtparam=i2c_arm=on; then claim 3f804000.i2c alt0 2 3; fi
if has_line dtparam=spi=on; then
    miso=9
    if has_line dtoverlay=spi0-2cs,no_miso; then miso=; fi
    claim 3f204000.spi gpio_out 7 8 alt0 "$miso" 10 11
fi
amplifier=
if has_line dtoverlay=max98357a,no-sdmode; then amplifier=MAX98357A; fi
if has_line dtoverlay=hifiberry-dac; then amplifier=sndrpihifiberry; fi
if [ "$amplifier" ]; then claim 3f203000.i2s alt0 18 19 20 21; fi
sed -n 's/^dtoverlay=w1-gpio,gpiopin=//p' /config.txt | while read -r pin; do
    claim "$(printf onewire@%x "$pin")" gpio_in "$pin"
done

# A Pi's HDMI port is always a sound card, so an amplifier is the second, and not the default.
insmod /modules/virtual_sound.ko "enable=1${amplifier:+,1}" "id=vc4hdmi${amplifier:+,$amplifier}"

mount -t configfs config /sys/kernel/config
add_chip() {
    chip=/sys/kernel/config/gpio-sim/$1
    mkdir "$chip" "$chip/bank0"
    echo "$2" >"$chip/bank0/label"
    echo 54 >"$chip/bank0/num_lines"
    echo 1 >"$chip/live"
}
# gpiozero takes the header to be chip 0 or 4, so both are decoys unless cmdline.txt says otherwise.
header_chip=${header_chip-5}
for number in $(seq "$header_chip"); do add_chip "decoy$number" "gpio-brcmstb@$number"; done
add_chip header pinctrl-bcm2835
for pin in $(pins_with pu); do
    echo pull-up >"/sys/bus/gpio/devices/gpiochip$header_chip/sim_gpio$pin/pull"
done

# The agent travels in RAM, so that a change to it needs no new card.
cp /agent.py /dev
umount /sys/kernel/config /sys /proc
mount --move /dev /root/dev
exec switch_root /root /sbin/init
