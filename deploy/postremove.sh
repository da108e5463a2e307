#!/bin/sh
# The data in /var/lib/arcade stays, even on a purge, and so does the user who owns it.
set -e
if [ "$1" = purge ]; then
  rm -f "$DPKG_ROOT/etc/arcade/arcade.env" "$DPKG_ROOT/etc/systemd/system/multi-user.target.wants/arcade.service"
fi
if [ -d /run/systemd/system ]; then
  systemctl daemon-reload
fi
