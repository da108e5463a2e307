package main

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/spf13/pflag"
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

// fillFromEnvironment gives each flag that was not typed the value of its variable.
func fillFromEnvironment(flags *pflag.FlagSet) (err error) {
	flags.VisitAll(func(f *pflag.Flag) {
		variable := "ARCADE_" + strings.ToUpper(strings.ReplaceAll(f.Name, "-", "_"))
		if value := os.Getenv(variable); value != "" && !f.Changed && f.Name != "help" && err == nil {
			if failure := flags.Set(f.Name, value); failure != nil {
				err = usageError(fmt.Sprintf("%s: %v", variable, failure))
			}
		}
	})
	return err
}
