#!/bin/sh
set -e
getent passwd arcade >/dev/null ||
  useradd --system --user-group --home-dir /var/lib/arcade --no-create-home --shell /usr/sbin/nologin arcade
install -d -o arcade -g arcade -m 0700 /var/lib/arcade
settings=$DPKG_ROOT/etc/arcade/arcade.env
[ -e "$settings" ] || cp "$DPKG_ROOT/usr/share/arcade/arcade.env" "$settings"
chmod o= "$settings" # it may hold a webhook's secret, and systemd reads it as root
if [ -d /run/systemd/system ]; then
  systemctl daemon-reload
  deb-systemd-invoke try-restart arcade.service || echo "The arcade did not start again. To see why, run: sudo arcade setup --check" >&2
fi
if [ "$1" = configure ] && [ -z "$2" ]; then
  echo "The arcade is installed. To set it up and start it, run: sudo arcade setup"
fi
