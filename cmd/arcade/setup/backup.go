package setup

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"
)

const (
	backupScript  = "/etc/arcade/send-backup"
	backupService = "arcade-backup.service"
	backupTimer   = "arcade-backup.timer"
)

const backupServiceText = `[Unit]
Description=Send a backup of the arcade off this machine
Wants=network-online.target
After=network-online.target arcade.service

[Service]
Type=oneshot
# Naming the user sets HOME, where programs such as restic and ssh keep their settings.
User=root
WorkingDirectory=~
ExecStart=/usr/bin/arcade admin --data %q backup --to %s
TimeoutStartSec=6h
`

const backupTimerText = `[Unit]
Description=Send a backup of the arcade off this machine each day

[Timer]
OnCalendar=daily
RandomizedDelaySec=1h
Persistent=true

[Install]
WantedBy=timers.target
`

// scheduleBackup adds the steps that pipe a backup to a command each day. With no command, it keeps a timer that exists up to date.
func (p *plan) scheduleBackup(ctx context.Context, data, command string) {
	if command == "" && !p.exists(backupScript) {
		return
	}
	if command != "" {
		// With pipefail, a failure anywhere in a pipeline counts. Only root may read the script, since a command may hold a secret.
		p.file("keep the backup command in "+backupScript, backupScript, "#!/bin/bash\nset -eo pipefail\n"+command+"\n", 0o700)
	}
	const folder = "/etc/systemd/system/"
	changed := p.file("write "+folder+backupService, folder+backupService, fmt.Sprintf(backupServiceText, data, backupScript), 0o644)
	if p.file("write "+folder+backupTimer, folder+backupTimer, backupTimerText, 0o644) || changed || !p.is(ctx, "active", backupTimer) {
		p.add("pipe a checked backup to that command each day, as root", func(ctx context.Context) error {
			return cmp.Or(p.systemctl(ctx, "daemon-reload"), p.systemctl(ctx, "enable", "--quiet", "--now", backupTimer))
		})
	}
}

// tryBackup sends a backup now, as the timer will. If that fails, it puts the earlier script back, unless there was none.
func (m *Machine) tryBackup(ctx context.Context, earlier string) error {
	m.say("", "Sending a backup now, to try the command.")
	began := time.Now()
	if m.systemctl(ctx, "start", backupService) == nil {
		m.say("It was sent, and one will be each day.")
		return nil
	}
	said, _ := m.Run(ctx, "journalctl", "_SYSTEMD_UNIT="+backupService, "--lines=5", "--output=cat",
		fmt.Sprintf("--since=@%d.%06d", began.Unix(), began.Nanosecond()/1000))
	err := fmt.Errorf("the backup was not sent:\n%sThe command runs as root, in /root, with none of your shell's variables. "+
		"Mend it, and run this again", said)
	if earlier != "" && earlier != m.read(backupScript) {
		return errors.Join(err, cmp.Or(m.write(backupScript, earlier, 0o700),
			errors.New("your earlier command stays in use, and sudo systemctl start arcade-backup clears the alarm")))
	}
	return errors.Join(err, errors.New("until then the command is kept, and is tried each day"))
}
