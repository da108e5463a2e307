#!/bin/sh
# The data stays, even on a purge, and so does the user who owns it.
set -e
if [ "$1" = purge ]; then
  settings=$DPKG_ROOT/etc/arcade/arcade.env
  units=$DPKG_ROOT/etc/systemd/system
  data=$(sed -n 's/^[[:space:]]*ARCADE_DATA=//p' "$settings" 2>/dev/null | tail -n 1)
  # "arcade setup" writes the backup's timer and service, and data.conf.
  if [ -d /run/systemd/system ] && [ -e "$units/arcade-backup.timer" ]; then
    systemctl disable --now arcade-backup.timer || true
  fi
  rm -f "$settings" "$units/multi-user.target.wants/arcade.service" "$units/timers.target.wants/arcade-backup.timer" \
    "$units/arcade-backup.timer" "$units/arcade-backup.service" "$units/arcade.service.d/data.conf"
  rmdir "$units/arcade.service.d" 2>/dev/null || true
  echo "These stay: the players, host keys and backups in ${data:-/var/lib/arcade}, the user arcade, your own files in /etc/arcade,"
  echo "and any change that arcade setup made to sshd's port or to the firewall."
fi
if [ -d /run/systemd/system ]; then
  systemctl daemon-reload
fi
