package setup

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/arcade/arcade/deploy"
)

const editSettings = "sudoedit " + settingsPath + " && sudo arcade setup"

// report collects what Check finds.
type report struct {
	*Machine
	faults int
}

func (r *report) good(text string) { r.say("ok    " + text) }

func (r *report) fault(text, mend string) {
	r.faults++
	r.say("WRONG "+strings.ReplaceAll(text, "\n", "\n      "), "      To mend it: "+mend)
}

// Check examines the installed service, and prints each finding with the command that mends it. It changes nothing.
func (m *Machine) Check(ctx context.Context) error {
	if !m.exists(binaryPath) || !m.exists(unitPath) && !m.exists(ownUnitPath) && !m.succeeds(ctx, "systemctl", "cat", service) {
		return errors.New("the arcade is not installed; run this without --check")
	}
	r, data := &report{Machine: m}, m.dataFolder(ctx)
	r.checkService(ctx, data)
	r.checkPorts(ctx)
	r.checkFiles(ctx, data)
	r.checkStrayFolders(data)
	r.checkStatus(ctx, data)
	if r.faults > 0 {
		return fmt.Errorf("the check found %d to mend", r.faults)
	}
	return nil
}

// notForAOneOff matches the settings of a unit that say what it runs and when, as opposed to those that build its sandbox.
var notForAOneOff = regexp.MustCompile(`^(Exec(Start|Stop|Reload|Condition)|Type=|Restart|Timeout|Notify|Standard|RemoveIPC)`)

// loggedWarning matches a line of the server's log that is no cause of a failure.
var loggedWarning = regexp.MustCompile(`(?m)^time=\S+ level=WARN .*\n`)

// checkInSandbox runs "serve --check" with the user, the variables and the sandbox of the service.
func (m *Machine) checkInSandbox(ctx context.Context) error {
	unit, err := m.Run(ctx, "systemctl", "cat", service)
	if err != nil {
		return err
	}
	args, command, section := []string{"--quiet", "--wait", "--pipe", "--collect"}, binaryPath+" serve", ""
	for line := range strings.Lines(strings.ReplaceAll(unit, "\\\n", " ")) {
		switch line = strings.TrimSpace(line); {
		case strings.HasPrefix(line, "["):
			section = line
		case section != "[Service]" || line == "" || line[0] == '#' || line[0] == ';':
		case strings.HasPrefix(line, "ExecStart="):
			command = strings.TrimPrefix(line, "ExecStart=")
		case !notForAOneOff.MatchString(line):
			args = append(args, "--property="+line)
		}
	}
	// The shell splits the command's words much as systemd does.
	_, err = m.Run(ctx, "systemd-run", append(args, "/bin/sh", "-c", "exec "+command+" --check")...)
	if err != nil {
		return errors.New(strings.TrimSpace(loggedWarning.ReplaceAllString(strings.TrimPrefix(err.Error(), "systemd-run: "), "")))
	}
	return nil
}

func (r *report) checkService(ctx context.Context, data string) {
	if err := r.checkInSandbox(ctx); err != nil {
		r.fault("The service cannot start with its settings: "+err.Error(), editSettings)
	} else {
		r.good("The service can read its settings and its files.")
	}
	if r.exists(ownUnitPath) && r.read(ownUnitPath) != deploy.Unit {
		r.fault(ownUnitPath+" hides the arcade's own unit. Changes of your own belong in: sudo systemctl edit arcade",
			"sudo mv "+ownUnitPath+" /root/ && sudo systemctl daemon-reload && sudo systemctl reenable arcade")
	}
	switch {
	case !r.is(ctx, "active", service):
		r.fault("The arcade is not running.", "sudo arcade setup")
	case r.settingsAreNewer(data):
		r.fault("The settings have changed since the arcade started, so they are not in force.", "sudo systemctl restart arcade")
	case !r.is(ctx, "enabled", service):
		r.fault("The arcade will not start after a reboot.", "sudo systemctl enable arcade")
	default:
		r.good("The arcade is running, and starts at boot.")
	}
}

func (r *report) checkPorts(ctx context.Context) {
	now := r.currentSettings()
	for _, port := range now.ports() {
		switch owner := r.ownerOf(ctx, port); {
		case port == sshPort && owner == "sshd":
			r.fault("The arcade is set to port 22, which sshd has.", "sudo arcade setup --undo && sudo arcade setup --port 22")
		case owner == "":
			r.fault(fmt.Sprintf("Nothing listens on port %d.", port), "sudo systemctl restart arcade")
		case owner != serviceUser:
			r.fault(fmt.Sprintf("Port %d belongs to %s. Stop that, or change %s.", port, owner, listenVariable), editSettings)
		case r.ufwBlocks(ctx, port) && !r.listener(ctx, port).local.Addr().IsLoopback():
			r.fault(fmt.Sprintf("The firewall ufw does not let everyone in on port %d.", port), fmt.Sprintf("sudo ufw allow %d/tcp", port))
		default:
			r.good(fmt.Sprintf("Port %d is the arcade's.", port))
		}
	}
	if wanted, _ := r.sshdWants22(ctx); wanted && r.ownerOf(ctx, sshPort) == serviceUser { // a machine without sshd wants no port
		r.fault("sshd is set to port 22, which the arcade has, so you may be unable to log in.", "sudo arcade setup --undo")
	}
	for _, port := range slices.Compact([]int{r.sshdPort(), sshPort}) {
		if r.ownerOf(ctx, port) != "sshd" {
			continue
		}
		if rules, on := r.ufwRules(ctx, port); on && rules == nil {
			r.fault(fmt.Sprintf("The firewall ufw has no rule for your own login, on port %d.", port), fmt.Sprintf("sudo ufw allow %d/tcp", port))
		} else {
			r.good(fmt.Sprintf("Port %d is sshd's, for your own login.", port))
		}
	}
}

func (r *report) checkFiles(ctx context.Context, data string) {
	before := r.faults
	for _, file := range []struct {
		path      string
		forbidden fs.FileMode
		what, fix string
	}{
		{settingsPath, 0o026, "read or change the settings, which may hold a secret", "640"},
		{backupScript, 0o066, "read or change a command that root runs", "700"},
		{r.currentSettings().get(adminsVariable), 0o022, "make themselves admins", "644"},
		{r.currentSettings().get("ARCADE_ALLOW_KEYS"), 0o022, "let anyone in", "644"},
		{data, 0o077, "look into the data folder, which has the host keys", "700"},
	} {
		if info, err := os.Stat(r.Root + file.path); file.path != "" && err == nil && info.Mode()&file.forbidden != 0 {
			r.fault("Other users can "+file.what+".", "sudo chmod "+file.fix+" "+file.path)
		}
	}
	if foreign, _ := r.Run(ctx, "find", "-H", data, "-not", "-user", serviceUser, "-print", "-quit"); foreign != "" { // no folder, no files
		r.fault(strings.TrimSpace(foreign)+" does not belong to the user "+serviceUser+".", "sudo chown -R arcade:arcade "+data)
	}
	if r.faults == before {
		r.good("The files have safe modes and the right owner.")
	}
}

func (r *report) checkStrayFolders(data string) {
	const own = "/.local/share/arcade/arcade.db"
	for _, store := range slices.Concat(r.glob("/root"+own), r.glob("/home/*"+own), r.glob(defaultData+"/arcade.db")) {
		if folder := filepath.Dir(store); folder != filepath.Clean(data) {
			r.fault(folder+" holds another arcade, which the service does not use, and which a command could take for this one.",
				"sudo mv "+folder+" "+folder+".unused")
		}
	}
}

// staleAfter is the age from which a backup that should be sent daily counts as missed.
const staleAfter = 49 * time.Hour

func (r *report) checkStatus(ctx context.Context, data string) {
	var status struct {
		Problems  []string  `json:"problems"`
		LastSent  time.Time `json:"last_sent_backup"`
		SendError string    `json:"sent_backup_error"`
	}
	if !r.is(ctx, "active", service) { // the command would open the database, and might upgrade it
		return
	}
	out, err := r.Run(ctx, binaryPath, "admin", "--data", data, "status", "--json")
	if err := cmp.Or(err, json.Unmarshal([]byte(out), &status)); err != nil {
		r.fault("The arcade does not report on itself: "+err.Error(), "sudo systemctl restart arcade")
		return
	}
	for _, problem := range status.Problems {
		r.fault("The arcade is not healthy: "+problem, "do as that says; sudo journalctl -u 'arcade*' -p warning has more")
	}
	if len(status.Problems) == 0 {
		r.good("The arcade is healthy.")
	}
	const again = "sudo systemctl start arcade-backup || sudo journalctl -u arcade-backup -n 10"
	switch age := time.Since(status.LastSent); {
	case status.SendError != "":
		r.fault("The last backup was not sent: "+status.SendError, again)
	case r.exists(backupScript) && !r.is(ctx, "active", backupTimer):
		r.fault("The timer that sends backups is off.", "sudo systemctl enable --now "+backupTimer)
	case status.LastSent.IsZero():
		r.say("note  No backup has left this machine.", "      To send one each day: sudo arcade setup --backup COMMAND")
	case age > staleAfter:
		r.fault(fmt.Sprintf("The last backup left this machine %d days ago.", age/(24*time.Hour)), again)
	default:
		r.good(fmt.Sprintf("The last backup left this machine %dh %dm ago.", age/time.Hour, age%time.Hour/time.Minute))
	}
}
