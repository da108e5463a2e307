package main

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/sshapp"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"arcade": func() {
		serviceFolder = filepath.Join(os.Getenv("WORK"), "service")
		serviceSettings = filepath.Join(os.Getenv("WORK"), "arcade.env")
		main()
	}})
}

func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{Dir: "testdata", Cmds: map[string]func(*testscript.TestScript, bool, []string){
		// served DIR waits until a server runs on that data folder.
		"served": func(ts *testscript.TestScript, _ bool, args []string) {
			for deadline := time.Now().Add(time.Minute); !sshapp.Running(ts.MkAbs(args[0])); {
				if now := <-time.After(10 * time.Millisecond); now.After(deadline) {
					ts.Fatalf("no server came up on %s", args[0])
				}
			}
		},
		// exits STATUS COMMAND... runs a command, and checks that it fails with exactly that status.
		"exits": func(ts *testscript.TestScript, _ bool, args []string) {
			var exit *exec.ExitError
			if err := ts.Exec(args[1], args[2:]...); !errors.As(err, &exit) || strconv.Itoa(exit.ExitCode()) != args[0] {
				ts.Fatalf("got %v, want status %s", err, args[0])
			}
		},
	}})
}

func TestLinesWhateverSavedThem(t *testing.T) {
	want := []games.Line{{Number: 1, Text: "1 2"}, {Number: 2}, {Number: 3, Text: "3 "}}
	for _, text := range []string{"1 2\n\n3 # c", "\ufeff1 2\r\n\r\n3 #", "1 2\r\r3 ",
		"１\u00a0２\n\n3 ", "\xff\xfe1\x00 \x002\x00\n\x00\n\x003\x00 \x00"} {
		if got := slices.Collect(readLines(strings.NewReader(text), func(err error) { t.Error(err) })); !slices.Equal(got, want) {
			t.Errorf("%q: %+v", text, got)
		}
	}
}

type readerFunc func([]byte) (int, error)

func (f readerFunc) Read(p []byte) (int, error) { return f(p) }

func TestAnEndlessLineIsRefusedAtOnce(t *testing.T) {
	read, readAtFault := 0, 0
	endless := readerFunc(func(p []byte) (int, error) {
		read += len(p)
		return copy(p, strings.Repeat("1", len(p))), nil
	})
	lines := slices.Collect(readLines(endless, func(error) { readAtFault = read }))
	if len(lines) > 0 || readAtFault == 0 || readAtFault > 4*maxLine {
		t.Fatalf("%d lines, and a fault after %d bytes", len(lines), readAtFault)
	}
}
