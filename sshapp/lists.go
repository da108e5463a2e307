package sshapp

import (
	"errors"
	"strings"
	"unicode/utf8"

	"github.com/arcade/arcade/sshapp/internal/backend/names"
	"github.com/arcade/arcade/sshapp/internal/backend/news"
	"github.com/arcade/arcade/sshapp/internal/base/keyfile"
	"github.com/arcade/arcade/sshapp/internal/front/transport"
)

// lists holds the contents of the operator's files: the key lists, the blocked names and the lobby's message.
type lists struct {
	access  transport.Access
	blocked *names.Blocklist
	message string
}

// readLists reads each of the operator's files. For a file that cannot be read, the result keeps what old has.
func (c Config) readLists(old lists) (lists, error) {
	l := old
	l.access.Private, l.access.NoGuests = c.AllowKeys != "", c.NoGuests
	admins, adminErr := transport.ReadKeys("--admin-keys", c.AdminKeys, c.Log)
	if adminErr == nil {
		l.access.Admins = admins
	}
	allowed, allowErr := transport.ReadKeys("--allow-keys", c.AllowKeys, c.Log)
	if allowErr == nil {
		l.access.Allowed = allowed
	}
	blocked, blockErr := keyfile.Read("--blocked-names", c.BlockedNames, names.ParseBlocklist)
	if blockErr == nil {
		l.blocked = blocked
	}
	for _, warning := range blocked.Warnings() {
		c.Log.Warn(warning, "file", c.BlockedNames)
	}
	message, messageErr := keyfile.Read("--motd", c.MOTD, news.ParseMessage)
	if messageErr == nil {
		l.message = message
	}
	if strings.ContainsRune(message, utf8.RuneError) {
		c.Log.Warn("the message is not UTF-8, so some letters are lost; save it as UTF-8", "file", c.MOTD)
	}
	return l, errors.Join(adminErr, allowErr, blockErr, messageErr)
}

// Reload reads the key files, the blocked names and the lobby's message again, and ends the sessions that are no longer allowed. Each file
// is applied on its own. If a file cannot be read, its earlier contents stay in force, and the arcade reports itself unhealthy until a
// reload succeeds.
func (s *Server) Reload() error {
	s.reloading.Lock()
	defer s.reloading.Unlock()
	l, err := s.config.readLists(s.lists)
	s.apply(l)
	s.backend.Reloaded(err)
	// Admins are exempt from bans, and a key may just have stopped being an admin's.
	return errors.Join(err, s.backend.Accounts.EnforceBans())
}

func (s *Server) apply(l lists) {
	s.lists = l
	s.transport.SetAccess(&l.access)
	s.backend.News.SetMessage(l.message)
	s.backend.Accounts.Block(l.blocked)
}
