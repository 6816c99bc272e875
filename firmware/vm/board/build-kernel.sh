#!/bin/bash
# Runs inside a throwaway Debian 12 root. Leaves vmlinuz, modules.tar and the files of the
# initial RAM disk in /out.
set -euo pipefail
here=$(dirname "$0")
version=$(basename /usr/src/linux-headers-*-amd64)
version=${version#linux-headers-}
mkdir -p /out /build
cd /build

# The source must match the headers: gpio-sim reaches into the kernel's private structures.
release=$(dpkg-query --show --showformat '${Version}' "linux-headers-$version")
apt-get -qq -o APT::Sandbox::User=root download "linux-image-$version" "linux-source-6.1=$release"
dpkg-deb --extract linux-image-*.deb image
dpkg-deb --fsys-tarfile linux-source-*.deb | tar -xO ./usr/src/linux-source-6.1.tar.xz |
    tar -xJ --wildcards --transform 's,.*/,,' \
        '*/drivers/gpio/gpio-sim.c' '*/drivers/gpio/gpiolib.h' '*/kernel/irq/irq_sim.c' \
        '*/sound/drivers/dummy.c'

# Debian builds neither driver, and irq_sim is not written to be a module.
sed -i 's/handle_simple_irq(irq_to_desc(irqnum))/generic_handle_irq(irqnum)/' irq_sim.c
echo 'MODULE_LICENSE("GPL");' >>irq_sim.c
sed -i '/#include <linux\/slab.h>/a #include <linux/module.h>' irq_sim.c
sed -i -f "$here/gpio-sim.sed" gpio-sim.c
# A second dummy sound driver, whose first card passes for a Pi's HDMI port.
sed -e 's/"snd_dummy"/"virtual_sound"/' \
    -e 's/\(card->driver, \)"Dummy"/\1dev ? "Dummy" : "vc4-hdmi"/' dummy.c >virtual_sound.c
cp "$here"/*.c .
echo 'obj-m := irq_sim.o gpio-sim.o virtual_pi.o virtual_pinctrl.o virtual_sound.o' >Kbuild
make --silent -C "/usr/src/linux-headers-$version" M=/build modules

modules=image/lib/modules/$version
install -D -t "$modules/extra" ./*.ko
depmod --basedir image "$version"
files_of() {
    modprobe --dirname /build/image --set-version "$version" --show-depends --all "$@" |
        awk '$1 == "insmod" && !seen[$2]++ { print $2 }'
}

install -D /bin/busybox /out/initrd/bin/busybox
install -D -t /out/initrd/modules gpio-sim.ko virtual_*.ko
# Copies modules to the RAM disk, and lists them in the order in which they load.
add_to_initrd() {
    for file in $(files_of "$@"); do
        cp "$file" /out/initrd/modules
        basename "$file"
    done
}
add_to_initrd virtio_pci virtio_blk crc32c_generic ext4 vfat nls_cp437 nls_ascii configfs \
    irq_sim snd-pcm >/out/initrd/modules/always

# Only what the card loads later, so that udev finds no PC drivers to spend time on.
for file in $(files_of nls_utf8 autofs4 i2c-dev spidev snd-dummy cirrus); do
    install -D -m 644 "$file" "card/${file#/build/image/}"
done
cp "$modules"/modules.{order,builtin,builtin.modinfo} "card/lib/modules/$version"
depmod --basedir card "$version"
tar -cf /out/modules.tar -C card/lib modules
cp "image/boot/vmlinuz-$version" /out/vmlinuz
