package main

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"

	"github.com/arcade/arcade/sshapp"
)

const dataHelp = "the `DIR` of the database and the host keys (default: arcade in your data directory)"

// dataFolder returns the folder that --data or ARCADE_DATA names, or else the user's default data folder.
func dataFolder(chosen string) (string, error) {
	if chosen != "" {
		// A name that looks like leftover shell syntax is refused, unless a folder of that name really exists.
		if _, err := os.Stat(chosen); err != nil {
			return chosen, checkValue("--data", chosen, pathValue)
		}
		return chosen, nil
	}
	if dir := os.Getenv("ARCADE_DATA"); dir != "" {
		return dir, checkValue("ARCADE_DATA", dir, pathValue)
	}
	if dir := os.Getenv("XDG_DATA_HOME"); filepath.IsAbs(dir) {
		return filepath.Join(dir, "arcade"), checkValue("XDG_DATA_HOME", dir, pathValue)
	}
	home, err := os.UserHomeDir()
	if err != nil || !filepath.IsAbs(home) {
		return "", usageError("HOME is not set, so there is no default data folder; give one with --data DIR")
	}
	if runtime.GOOS == "darwin" {
		return filepath.Join(home, "Library", "Application Support", "arcade"), nil
	}
	return filepath.Join(home, ".local", "share", "arcade"), nil
}

// serviceFolder is the data folder of the systemd service that the release packages install. It is a variable so that tests can move it.
var serviceFolder = "/var/lib/arcade"

// serviceSettings is the file of the service's variables. It too is a variable for the sake of tests.
var serviceSettings = "/etc/arcade/arcade.env"

var dataSetting = regexp.MustCompile(`(?m)^[ \t]*ARCADE_DATA[ \t]*=(.*)$`)

// serviceData returns the folder that the service's settings name, or else its usual one. As in systemd, the last line for a variable wins.
func serviceData() string {
	settings, _ := os.ReadFile(serviceSettings) // Usually only root may read the file.
	if lines := dataSetting.FindAllSubmatch(settings, -1); lines != nil {
		if folder := strings.Trim(strings.TrimSpace(string(lines[len(lines)-1][1])), `"'`); filepath.IsAbs(folder) {
			return folder
		}
	}
	return serviceFolder
}

// adminFolder returns the data folder for an admin command. If neither --data nor ARCADE_DATA names one, it chooses between the user's own
// folder and the service's. Root may have both, after trying the arcade out by hand. In that case adminFolder takes the folder whose server
// is running, and refuses if both or neither are.
func adminFolder(chosen string, tell func(string)) (string, error) {
	own, err := dataFolder(chosen)
	if chosen != "" || os.Getenv("ARCADE_DATA") != "" {
		return own, err
	}
	services := serviceData()
	service, noService := os.Stat(services)
	if info, _ := os.Stat(own); noService != nil || os.SameFile(info, service) {
		return own, err
	}
	if err == nil && holdsArcade(own) {
		ownRuns := sshapp.Running(own)
		if ownRuns == sshapp.Running(services) {
			return "", usageError(fmt.Sprintf("there are two data folders, and it is not clear which you mean; "+
				"add --data %s for the service's, or --data %s for your own", services, own))
		}
		if ownRuns {
			tell("using " + own + ", where a server is running, and not the service's folder")
			return own, nil
		}
	}
	tell("using the service's folder, " + services)
	return services, nil
}

// holdsArcade reports whether a server has used a folder, even if its database is lost.
func holdsArcade(folder string) bool {
	return slices.ContainsFunc([]string{"arcade.db", "keys", "backups"}, func(name string) bool {
		_, err := os.Stat(filepath.Join(folder, name))
		return err == nil
	})
}
