//go:build linux

package main

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

// kind says which server is measured: the arcade, or one of the two baselines.
type kind string

const (
	arcade kind = "arcade"
	stock  kind = "stock"
	floor  kind = "floor"
)

// server is a process that this benchmark started.
type server struct {
	kind                  kind
	cmd                   *exec.Cmd
	address, metrics, web string
	startUp               time.Duration
}

var started = regexp.MustCompile(`listen=(\S+)(?:.* metrics=(\S+))?(?: web=(\S+))?`)

// child returns a command that does not outlive the benchmark.
func child(program string, args ...string) *exec.Cmd {
	cmd := exec.Command(program, args...)
	cmd.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL}
	return cmd
}

func (b *bench) start(k kind) (*server, error) {
	data, err := os.MkdirTemp(b.dir, "data")
	if err != nil {
		return nil, err
	}
	return b.startOn(k, data)
}

func (b *bench) startOn(k kind, data string, flags ...string) (*server, error) {
	s := &server{kind: k, cmd: child("/proc/self/exe", "--role", string(k))}
	if k == arcade {
		if err := os.WriteFile(filepath.Join(data, "make-new-keys"), nil, 0o600); err != nil { // a prepared store has no host keys
			return nil, err
		}
		s.cmd = child(b.binary, "serve", "--listen", "127.0.0.1:0", "--metrics", "127.0.0.1:0", "--web",
			"127.0.0.1:0", "--data", data, "--max-sessions", "12000", "--max-per-ip", "0")
		s.cmd.Args = append(s.cmd.Args, flags...)
	}
	s.cmd.Dir, s.cmd.Env = data, []string{"TERM=xterm-256color"}
	log, err := s.cmd.StderrPipe()
	began := time.Now()
	if err := errors.Join(err, s.cmd.Start()); err != nil {
		return nil, err
	}
	lines := bufio.NewScanner(log)
	for lines.Scan() {
		if found := started.FindStringSubmatch(lines.Text()); found != nil {
			s.address, s.metrics, s.web = found[1], found[2], found[3]
			s.startUp = time.Since(began)
			go func() { _, _ = io.Copy(io.Discard, log) }()
			return s, nil
		}
	}
	return nil, fmt.Errorf("%s did not start: %w", k, s.cmd.Wait())
}

func (s *server) stop() {
	_ = s.cmd.Process.Kill() // it may have died
	_ = s.cmd.Wait()
}

// cpu returns the processor time that the server has used so far, including time in the kernel.
func (s *server) cpu() time.Duration {
	const schedulerClock = 2
	var t unix.Timespec
	_ = unix.ClockGettime(int32(^s.cmd.Process.Pid<<3|schedulerClock), &t) // if the server has died, other checks report that
	return time.Duration(t.Nano())
}

// awaitRest waits until the server has nothing to do.
func (s *server) awaitRest() {
	for before := -time.Hour; s.cpu()-before > 10*time.Millisecond; time.Sleep(200 * time.Millisecond) {
		before = s.cpu()
	}
}

// kilobytes reads a field of the process's status, such as VmRSS.
func (s *server) kilobytes(field string) float64 {
	status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", s.cmd.Process.Pid))
	_, rest, _ := strings.Cut(string(status), field+":")
	var size float64
	_, _ = fmt.Sscan(rest, &size)
	return size
}

func (s *server) get(path string) ([]byte, error) {
	response, err := http.Get("http://" + s.metrics + path)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	return io.ReadAll(response.Body)
}

// samples holds Prometheus values by name, with their labels.
type samples map[string]float64

func (s *server) scrape() (samples, error) {
	if s.kind != arcade {
		return samples{}, nil
	}
	text, err := s.get("/metrics")
	all := samples{}
	for line := range strings.Lines(string(text)) {
		if name, value, found := strings.Cut(strings.TrimSpace(line), " "); found && name != "#" {
			all[name], _ = strconv.ParseFloat(value, 64)
		}
	}
	return all, err
}

// lateness returns, in milliseconds, the smallest histogram bound within which the given share of the steps came. It counts only the steps
// since the samples before.
func (now samples) lateness(before samples, share float64) float64 {
	const name = "arcade_step_lateness_seconds"
	steps := now[name+"_count"] - before[name+"_count"]
	for _, bound := range []float64{.001, .002, .005, .01, .02, .05, .1, .2, .5, 1} {
		if bucket := fmt.Sprintf(`%s_bucket{le="%g"}`, name, bound); now[bucket]-before[bucket] >= share*steps {
			return 1000 * bound
		}
	}
	return 9999
}

func (b *bench) profile(s *server, name string) {
	if b.profiles == "" || s.kind != arcade {
		return
	}
	save := func(kind string, lasts time.Duration) {
		path := "/debug/pprof/" + kind
		if lasts > 0 {
			path += fmt.Sprint("?seconds=", lasts.Seconds())
		}
		profile, err := s.get(path)
		if err := errors.Join(err, os.WriteFile(filepath.Join(b.profiles, name+"."+kind), profile, 0o600)); err != nil {
			fmt.Fprintln(os.Stderr, "no profile:", err)
		}
	}
	part := (b.window / 2).Truncate(time.Second)
	go save("allocs", part)
	go func() { // one after another, since taking a trace would show in the profile
		save("profile", part)
		save("trace", (part / 2).Truncate(time.Second))
		save("heap", 0)
		save("goroutine", 0)
	}()
}
