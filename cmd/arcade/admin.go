package main

import (
	"os"
	"slices"
	"strings"

	"github.com/arcade/arcade/sshapp"
)

func admin(args []string) error {
	chosen, args, err := cutData(args)
	if err != nil {
		return err
	}
	config := sshapp.DefaultConfig()
	if config.Data, err = dataFolder(chosen); err != nil && !slices.Contains(args, "--help") {
		return err
	}
	return sshapp.Admin(config, args, os.Stdout)
}

// cutData takes --data out from wherever it stands. The other flags are the command's own.
func cutData(args []string) (dir string, rest []string, err error) {
	for i := 0; i < len(args); i++ {
		value, joined := strings.CutPrefix(args[i], "--data=")
		switch {
		case args[i] == "--":
			return dir, append(rest, args[i:]...), nil
		case joined:
			dir = value
		case args[i] != "--data":
			rest = append(rest, args[i])
		case i+1 == len(args):
			return "", nil, usageError("--data needs a folder")
		default:
			i++
			dir = args[i]
		}
	}
	return dir, rest, nil
}
