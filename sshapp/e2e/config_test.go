package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/sshapp"
)

func TestFaultyGamesAreRefusedInWords(t *testing.T) {
	t.Parallel()
	for says, spoil := range map[string]option{
		"is empty":                       func(c *sshapp.Config) { c.Games = nil },
		"a nil game":                     func(c *sshapp.Config) { c.Games[1] = nil },
		`"fifteen-3x3" is used twice`:    func(c *sshapp.Config) { c.Games = append(c.Games, c.Games[0]) },
		`game "hanoi": it needs NewView`: func(c *sshapp.Config) { c.Games[1].NewView = nil },
		`"hanoi-99", is none of`:         func(c *sshapp.Config) { c.Games[1].Default = "hanoi-99" },
		`mode "hanoi-3": it needs Deal`:  func(c *sshapp.Config) { c.Games[1].Modes[0].Load = nil },
		"no capitals":                    func(c *sshapp.Config) { c.Games[1].Modes[0].ID = "Tiny" },
		"not the game that lists it":     func(c *sshapp.Config) { c.Games[1].Modes[0].Game = nil },
		`no table by "style"`:            func(c *sshapp.Config) { c.Games[1].Modes[0].Tables = []games.Metric{"style"} },
		"must be a kind of move":         func(c *sshapp.Config) { c.Games[1].Notes = []games.Move{games.MarkTip} },
		"the arcade's own settings":      func(c *sshapp.Config) { c.Games[0].Options[0].ID = "ascii" },
		"the letters a to z":             func(c *sshapp.Config) { c.Games[0].Options[0].ID = "Big tiles" },
		"needs Label, Off and On":        func(c *sshapp.Config) { c.Games[0].Options[0].On = "" },
		"must set Hover too":             func(c *sshapp.Config) { c.Games[0].Hover = false },
		"two different options":          func(c *sshapp.Config) { c.Games[0].Options[0].ID = "fringe" },
	} {
		c, listener := sshapp.DefaultConfig(), loopback()
		c.Data = filepath.Join(t.TempDir(), "data")
		spoil(&c)
		_, err := sshapp.NewServer(c, listener)
		contains(t, fmt.Sprint(err), "Config.Games", says)
		_, err = os.Stat(c.Data)
		equal(t, "no folder is made", os.IsNotExist(err), true)
		check(t, listener.Close())
	}
}

func TestRaisingAGamesVersionDamagesNothing(t *testing.T) {
	t.Parallel()
	a := start(t)
	run := a.player("ada").tower(time.Second)
	a.key("ada").open("play hanoi").press(enter + "13").quit()
	a.stop()
	a.config.Games[1].Version++
	file := filepath.Join(t.TempDir(), "backup")
	contains(t, a.admin("check"), "ok")
	a.admin("backup", file)
	a.admin("restore", file)
	a.open()
	a.guest().fails("replay --cast "+run, 1, "under rules 1, and this arcade has rules 2")
	a.player("bob").tower(2 * time.Second)
	equal(t, "table", a.guest().ranking("hanoi-3"), "ada:1000 bob:2000")
	a.key("ada").open("play hanoi").press(enter).see("0/31")
}
