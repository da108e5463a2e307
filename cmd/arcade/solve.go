package main

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
	"golang.org/x/term"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/games/all"
)

func solveCommand() *cobra.Command {
	cache, err := os.UserCacheDir()
	if err == nil {
		cache = filepath.Join(cache, "arcade")
	}
	solvers := map[string]games.Solver{}
	var names []string
	details := "Solves a puzzle, in the fewest moves where it has moves. With no POSITION, it reads any number from standard input.\n"
	for _, game := range all.Games() {
		if solver := solverOf(game, cache); solver != nil {
			solvers[game.ID], names = solver, append(names, game.ID)
			details += "\n" + game.ID + " takes " + solver.Usage() + "\n"
		}
	}
	c := &cobra.Command{
		Use:   "solve GAME [POSITION] [--json]",
		Short: "solve a puzzle", Long: strings.TrimSpace(details),
		ValidArgs: names,
	}
	asJSON := c.Flags().Bool("json", false, "write a line of JSON for each position")
	for _, name := range names {
		for _, v := range variantsOf(solvers[name]) {
			c.Flags().Bool(v.Name, false, name+": "+v.Usage)
		}
	}
	c.RunE = func(_ *cobra.Command, args []string) error {
		if len(args) == 0 {
			return usageError("which game? arcade solve takes " + strings.Join(names, " or "))
		}
		if solvers[strings.ToLower(args[0])] == nil {
			return unknown("solver for", args[0], names)
		}
		solver, err := chooseVariant(solvers, strings.ToLower(args[0]), c.Flags())
		if err != nil {
			return err
		}
		return hintAtFile(solve(solver, args[1:], *asJSON), args)
	}
	return c
}

// solverOf returns what answers "arcade solve" for a game, or nil.
func solverOf(game *games.Game, cache string) games.Solver {
	if game.NewCoach != nil {
		if solver, ok := game.NewCoach(cache).(games.Solver); ok {
			return solver
		}
	}
	return game.Solver
}

func variantsOf(solver games.Solver) []games.Variant {
	if varied, ok := solver.(games.VariedSolver); ok {
		return varied.Variants()
	}
	return nil
}

func chooseVariant(solvers map[string]games.Solver, game string, flags *pflag.FlagSet) (games.Solver, error) {
	chosen := solvers[game]
	for name, solver := range solvers {
		for _, v := range variantsOf(solver) {
			if on, _ := flags.GetBool(v.Name); on && name != game {
				return nil, usageError("--" + v.Name + " is only for " + name)
			} else if on {
				chosen = v.Solver
			}
		}
	}
	return chosen, nil
}

// hintAtFile replaces a failure with a helpful error if the last argument is the name of a file, given in place of a position.
func hintAtFile(failure error, args []string) error {
	last := args[len(args)-1]
	if info, err := os.Stat(last); failure == nil || len(args) < 2 || err != nil || info.IsDir() {
		return failure
	}
	return fmt.Errorf("%q is a file; to solve what it holds, run arcade solve %s < %[1]q", last, args[0])
}

func solve(solver games.Solver, position []string, asJSON bool) error {
	var input io.Reader = strings.NewReader(strings.Join(position, " "))
	if len(position) == 0 {
		input = os.Stdin
		if term.IsTerminal(int(os.Stdin.Fd())) {
			fmt.Fprintln(os.Stderr, "Type positions, and Ctrl+D to end.")
		}
	}
	return writeAnswers(startAnswers(solver, input), asJSON)
}
