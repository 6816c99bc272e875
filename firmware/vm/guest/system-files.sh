#!/bin/bash
# Lists each file, link and folder of the root partition that the installer may change.
find /opt /usr/local/bin /etc/systemd /etc/udev /etc/modules-load.d /etc/passwd /etc/group \
    -type f -exec md5sum {} + -o -printf '%p %l\n'
find /etc -maxdepth 1 -name rpi -o -name sysusers.d
