package main

import (
	"errors"
	"os"
	"strings"

	"github.com/coreos/go-systemd/v22/daemon"
)

// statusPortTaken is the exit status that the unit lists in RestartPreventExitStatus. A service that kept asking for port 22 would get it
// the next time that sshd restarted, and then nobody could log in.
const statusPortTaken = 78

// tellSystemd sends a state such as READY=1 to systemd. It does nothing unless systemd has started the server as a service.
func tellSystemd(state string) {
	_, _ = daemon.SdNotify(false, state) // The server works just as well if nobody listens.
}

// tellSystemdOfFailure makes the cause of a failure show in "systemctl status".
func tellSystemdOfFailure(err error) {
	tellSystemd("STATUS=" + printable(strings.ReplaceAll(err.Error(), "\n", " ")))
}

// forbidsRestart reports whether systemd has started the server, and must not try again after this error.
func forbidsRestart(err error) bool {
	return os.Getenv("NOTIFY_SOCKET") != "" && errors.As(err, new(portTakenError))
}
