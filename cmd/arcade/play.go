package main

import (
	"context"
	"os"
	"os/signal"
	"path/filepath"
	"strings"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/arcade/arcade/games/all"
	"github.com/arcade/arcade/sshapp"
)

func playCommand() *cobra.Command {
	c := &cobra.Command{
		Use: "play [MODE]", Short: "play in this terminal, with scores of its own",
		Long: "Plays in this terminal, with no server. MODE is fifteen, hanoi-7, snake-fast or the like.", Args: atMost(1),
	}
	for _, game := range all.Games() {
		for _, mode := range game.Modes {
			c.ValidArgs = append(c.ValidArgs, mode.ID)
		}
	}
	data := c.Flags().String("data", "", "keep the scores in `DIR`/local (default: arcade in your data directory)")
	byText := c.Flags().Bool("text", false, "play by text, as with a screen reader")
	c.RunE = func(_ *cobra.Command, args []string) error { return play(*data, strings.Join(args, ""), *byText) }
	return c
}

func play(data, mode string, byText bool) error {
	dir, err := dataFolder(data)
	if err != nil {
		return err
	}
	config := sshapp.DefaultConfig()
	config.Data, config.Notice = filepath.Join(dir, "local"), notice
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	defer stop()
	if byText {
		return sshapp.PlayText(ctx, config, mode, os.Stdin, os.Stdout)
	}
	return sshapp.PlayLocal(ctx, config, mode, os.Stdin, os.Stdout)
}
