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

// adminFolder takes the service's folder where the user has no store of their own, so that sudo makes no second arcade.
func adminFolder(chosen string) (string, error) {
	dir, err := dataFolder(chosen)
	_, noStore := os.Stat(filepath.Join(dir, "arcade.db"))
	if _, noService := os.Stat(serviceFolder); chosen+os.Getenv("ARCADE_DATA") == "" && noStore != nil && noService == nil {
		notice("using the service's folder, " + serviceFolder)
		return serviceFolder, nil
	}
	return dir, err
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
