#!/bin/sh
# The data in /var/lib/arcade stays, even on a purge.
set -e
if [ "$1" = remove ] && [ -d /run/systemd/system ]; then
  systemctl disable --now arcade.service
fi
