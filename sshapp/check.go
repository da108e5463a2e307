package sshapp

import (
	"fmt"
	"net"
	"strings"

	"github.com/arcade/arcade/sshapp/internal/backend/catalogue"
	"github.com/arcade/arcade/sshapp/internal/base/words"
	"github.com/arcade/arcade/sshapp/internal/front/webhook"
)

// Check reads all the settings and files that NewServer would read for a listener on the given address, and changes nothing. It logs the
// same warnings, and returns a description of who would get in. It can be used while a server is running.
func (c Config) Check(listening net.Addr) (access string, err error) {
	_, lists, err := c.read(listening)
	if err != nil {
		return "", err
	}
	return lists.access.String(), c.dir().Check()
}

// read checks the settings, and reads the list of games and the operator's files. It changes nothing, so Check shares it with NewServer.
func (c Config) read(listening net.Addr) (*catalogue.Catalogue, lists, error) {
	if err := webhook.Check(c.Webhook); err != nil && c.Webhook != "" {
		return nil, lists{}, words.UsageError{Message: err.Error()}
	}
	if _, err := c.zone(); err != nil {
		return nil, lists{}, err
	}
	_, port, _ := net.SplitHostPort(listening.String())
	if _, _, noPort := net.SplitHostPort(c.PublicHost); c.PublicHost != "" && noPort != nil && port != "22" {
		host := strings.Trim(c.PublicHost, "[]")
		c.Log.Warn(fmt.Sprintf("players are told %q, which is port 22, but the arcade listens on %s; "+
			"set --public-host to %s, or to %s if port 22 does lead here",
			c.connectCommand(listening), port, net.JoinHostPort(host, port), net.JoinHostPort(host, "22")))
	}
	modes, err := catalogue.New(c.Games)
	if err != nil {
		return nil, lists{}, err
	}
	l, err := c.readLists(lists{})
	return modes, l, err
}
