//go:build linux

// Command arcade-bench measures the arcade beside two baselines: "stock", a Wish server written as Wish's examples are, and "floor", a bare
// SSH server with no game. It starts every server itself, on loopback. docs/performance.md has the method.
package main

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/spf13/pflag"
)

// bench is one run of the benchmark.
type bench struct {
	dir, binary     string
	window, long    time.Duration
	scale           float64
	profiles, match string
	report          report
}

type scenario struct {
	name string
	run  func(*bench) error
}

var scenarios = []scenario{
	{"keys", (*bench).keys}, {"visits", (*bench).visits},
	{"small", (*bench).small}, {"large", (*bench).large}, {"idle", (*bench).idle}, {"capacity", (*bench).capacity},
	{"together", (*bench).together}, {"club", (*bench).club}, {"openssh", (*bench).openSSH}, {"distance", (*bench).distance},
	{"store", (*bench).store}, {"abuse", (*bench).abuse},
}

func main() {
	var b bench
	var names []string
	for _, s := range scenarios {
		names = append(names, s.name)
	}
	only := pflag.StringSlice("only", names, "the scenarios to run")
	asJSON := pflag.Bool("json", false, "write JSON")
	pflag.StringVar(&b.binary, "arcade", "", "the arcade binary (default: build it from this module)")
	pflag.DurationVar(&b.window, "window", 30*time.Second, "how long each measurement lasts")
	pflag.DurationVar(&b.long, "long", 5*time.Minute, "how long the measurements at 2,000 players last")
	pflag.Float64Var(&b.scale, "scale", 1, "a factor up to 1 on every count; the targets are meant for 1")
	pflag.StringVar(&b.profiles, "profiles", "", "a folder for the arcade's CPU and allocation profiles, which cost a little")
	pflag.StringVar(&b.match, "match", "", "of keys, visits and abuse, only the rows whose names have this text")
	role := pflag.StringSlice("role", nil, "what a child process does")
	_ = pflag.CommandLine.MarkHidden("role") // this fails only for an unknown flag
	pflag.Parse()

	unknown := slices.IndexFunc(*only, func(name string) bool { return !slices.Contains(names, name) })
	if unknown >= 0 || pflag.NArg() > 0 || b.scale <= 0 || b.scale > 1 ||
		min(b.window, b.long) < time.Second || max(b.window, b.long) > time.Hour {
		fmt.Fprintln(os.Stderr, "arcade-bench: --only takes "+strings.Join(names, ", ")+"; --scale up to 1; and times from 1s to 1h")
		os.Exit(2)
	}
	var err error
	if *role != nil {
		err = playRole(*role)
	} else {
		err = errors.Join(b.run(*only), b.report.write(os.Stdout, *asJSON))
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "arcade-bench:", err)
		os.Exit(1)
	}
}

// playRole runs this program as one of the benchmark's child processes.
func playRole(args []string) error {
	switch args[0] {
	case string(floor):
		return serveFloor()
	case "relay":
		return serveRelay(args[1:])
	case string(stock):
		return serveStock()
	default:
		return runProbe(args[1:])
	}
}

func (b *bench) run(only []string) (err error) {
	b.dir, err = os.MkdirTemp("", "arcade-bench")
	if err != nil {
		return err
	}
	defer os.RemoveAll(b.dir)
	if b.binary == "" {
		b.binary = filepath.Join(b.dir, "arcade")
		build := exec.Command("go", "build", "-o", b.binary, "github.com/arcade/arcade/cmd/arcade")
		build.Env = append(os.Environ(), "CGO_ENABLED=0") // as a release is built
		if out, err := build.CombinedOutput(); err != nil {
			return fmt.Errorf("cannot build the arcade; run this inside the repository, or give --arcade: %s", out)
		}
	}
	for _, s := range scenarios {
		if slices.Contains(only, s.name) {
			fmt.Fprintln(os.Stderr, "running", s.name)
			if failure := s.run(b); failure != nil {
				err = errors.Join(err, fmt.Errorf("%s: %w", s.name, failure))
			}
		}
	}
	return err
}

// count scales a number by --scale.
func (b *bench) count(n int) int { return max(2, int(float64(n)*b.scale)) }

// wants reports whether --match lets a row through.
func (b *bench) wants(name string) bool { return strings.Contains(name, b.match) }
