package main

import (
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"github.com/arcade/arcade/internal/typed"
	"github.com/arcade/arcade/sshapp"
)

const dataHelp = "the `DIR` of the database and the host keys (default: arcade in your data directory)"

// dataFolder returns the folder that was asked for, or else the user's own.
func dataFolder(chosen string) (string, error) {
	for _, dir := range []string{chosen, os.Getenv("ARCADE_DATA")} {
		if dir != "" {
			return dir, nil
		}
	}
	if dir := os.Getenv("XDG_DATA_HOME"); filepath.IsAbs(dir) {
		return filepath.Join(dir, "arcade"), nil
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

// serviceFolder is the package's.
var serviceFolder = "/var/lib/arcade"

// adminFolder chooses between the user's own folder and the service's, when neither --data nor ARCADE_DATA names one.
// Root may have a store of its own from a trial, so with two it takes the one whose server runs, or else refuses.
func adminFolder(chosen string) (string, error) {
	own, err := dataFolder(chosen)
	if chosen != "" || os.Getenv("ARCADE_DATA") != "" {
		return own, err
	}
	service, noService := os.Stat(serviceFolder)
	if info, _ := os.Stat(own); noService != nil || os.SameFile(info, service) {
		return own, err
	}
	if err == nil && holdsArcade(own) {
		ownRuns := sshapp.Running(own)
		if ownRuns == sshapp.Running(serviceFolder) {
			return "", usageError(fmt.Sprintf("there are two data folders, and it is not clear which you mean; "+
				"add --data %s for the service's, or --data %s for your own", serviceFolder, own))
		}
		if ownRuns {
			notice("using " + own + ", where a server is running, and not the service's folder")
			return own, nil
		}
	}
	notice("using the service's folder, " + serviceFolder)
	return serviceFolder, nil
}

// holdsArcade reports whether a server has used a folder, even if its database is lost.
func holdsArcade(folder string) bool {
	return slices.ContainsFunc([]string{"arcade.db", "keys", "backups"}, func(name string) bool {
		_, err := os.Stat(filepath.Join(folder, name))
		return err == nil
	})
}

// fillFromEnvironment gives each flag that was not typed the value of its variable.
func fillFromEnvironment(flags *pflag.FlagSet) (err error) {
	flags.VisitAll(func(f *pflag.Flag) {
		variable := variableOf(f)
		if value := os.Getenv(variable); value != "" && !f.Changed && f.Name != "help" && f.Name != "check" && err == nil {
			if failure := flags.Set(f.Name, value); failure != nil {
				err = usageError(fmt.Sprintf("%s: %v", variable, failure))
			}
		}
	})
	return err
}

const variablePrefix = "ARCADE_"

func variableOf(f *pflag.Flag) string {
	return variablePrefix + strings.ToUpper(strings.ReplaceAll(f.Name, "-", "_"))
}

// warnOfStrayVariables never logs a value, which could be a secret.
func warnOfStrayVariables(flags *pflag.FlagSet, log *slog.Logger) {
	var known []string
	flags.VisitAll(func(f *pflag.Flag) { known = append(known, variableOf(f)) })
	for _, entry := range os.Environ() {
		if name, _, _ := strings.Cut(entry, "="); strings.HasPrefix(strings.ToUpper(name), variablePrefix) && !slices.Contains(known, name) {
			log.Warn("this variable means nothing, and is ignored", "variable", name, "did_you_mean", typed.Nearest(name, known))
		}
	}
}
