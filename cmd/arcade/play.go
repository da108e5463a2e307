package main

import (
	"context"
	"os"
	"os/signal"
	"path/filepath"
	"syscall"

	"github.com/arcade/arcade/sshapp"
)

func play(args []string) error {
	flags := newFlags("play")
	data := flags.String("data", "", "keep the scores in `DIR`/local (default: arcade in your data directory)")
	if err := parse(flags, args, 1, "Plays in this terminal, with no server. MODE is fifteen, hanoi-7, snake-fast or the like."); err != nil {
		return err
	}
	dir, err := dataFolder(*data)
	if err != nil {
		return err
	}
	config := sshapp.DefaultConfig()
	config.Data = filepath.Join(dir, "local")
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	defer stop()
	return sshapp.PlayLocal(ctx, config, flags.Arg(0), os.Stdin, os.Stdout)
}
