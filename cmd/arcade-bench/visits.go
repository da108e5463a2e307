//go:build linux

package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	gossh "golang.org/x/crypto/ssh"

	"github.com/arcade/arcade/persist"
	"github.com/arcade/arcade/sshapp"
)

// visitTarget is the longest that a screen, a command or a page may take, in milliseconds.
const visitTarget = 20

// visits measures every screen, command and page, in an arcade of five players and in one of 100,000.
func (b *bench) visits() error {
	return errors.Join(b.visitsAmong(regulars), b.visitsAmong(max(regulars+1, b.count(100_000))))
}

// tour is a server with its population, as it is measured.
type tour struct {
	*population
	server   *server
	operator gossh.Signer
}

func (b *bench) visitsAmong(players int) (err error) {
	t := &tour{operator: newKey()}
	if t.population, err = b.populate(players, b.count(regularFor)); err != nil {
		return err
	}
	admins := filepath.Join(t.data, "admins")
	// With a backup of today in place, the server makes none while it is measured.
	backup := filepath.Join(t.data, "backups", "arcade-"+time.Now().UTC().Format(time.DateOnly)+".db")
	if err := errors.Join(os.WriteFile(admins, gossh.MarshalAuthorizedKey(t.operator.PublicKey()), 0o600),
		os.Mkdir(filepath.Dir(backup), 0o700), os.WriteFile(backup, nil, 0o600)); err != nil {
		return err
	}
	if t.server, err = b.startOn(arcade, t.data, "--admin-keys", admins); err != nil {
		return err
	}
	defer t.server.stop()
	t.server.awaitRest()
	b.report.note(fmt.Sprint(players, " players after two years, idle: memory without mapped files"), "MB", t.server.kilobytes("RssAnon")/1024)
	b.report.note(fmt.Sprint(players, " players after two years, idle: resident memory"), "MB", t.server.kilobytes("VmRSS")/1024)
	if err := t.checkNothingIsLeftOut(); err != nil {
		return err
	}
	b.profile(t.server, fmt.Sprint("visits-", players))

	row := func(what string, by who, long bool, measure func(*round) (sample, error)) {
		if !b.wants(what) {
			return
		}
		samples, failure := t.repeat(by, measure)
		f := summary(what, fmt.Sprintf("%s among %d", by, players), samples)
		if failure != nil {
			err = errors.Join(err, fmt.Errorf("%s, %s: %w", f.What, f.Case, failure))
			return
		}
		if !long {
			f = f.withinWait(visitTarget)
		}
		b.report.Features = append(b.report.Features, f)
	}
	for _, route := range sshapp.WebRoutes() {
		for _, path := range pages[route] {
			status := http.StatusOK
			if route == "/" { // the route of every address that has no page
				status = http.StatusNotFound
			}
			row(path, anyone, strings.HasPrefix(route, "/run/"), func(r *round) (sample, error) { return r.fetch(path, status) })
		}
	}
	for _, v := range visitList {
		for _, by := range v.by.cases() {
			row(cmp.Or(v.name, v.command), by, v.long, func(r *round) (sample, error) { return r.visit(v) })
		}
	}
	return err
}

var listedCommand = regexp.MustCompile(`(?m)^  ([a-z]+) `)

// checkNothingIsLeftOut fails if the site has a route, or the server's help a command, for which there is no row.
func (t *tour) checkNothingIsLeftOut() (err error) {
	for _, route := range sshapp.WebRoutes() {
		if pages[route] == nil {
			err = errors.Join(err, fmt.Errorf("the route %s has no row", route))
		}
	}
	for _, group := range []string{"", "club ", "admin "} {
		help, failure := runCommand(t.server.address, t.operator, group+"--help")
		list, _, _ := strings.Cut(string(help), "Leaders:")
		listed := listedCommand.FindAllStringSubmatch(list, -1)
		if failure != nil || listed == nil {
			return fmt.Errorf("%s--help lists no command: %s", group, help)
		}
		for _, found := range listed {
			name := group + found[1]
			hasRow := slices.ContainsFunc(visitList, func(v visit) bool { return strings.HasPrefix(v.command+" ", name+" ") })
			if !hasRow && !slices.Contains(hostJobs, name) {
				err = errors.Join(err, fmt.Errorf("the command %s has no row", name))
			}
		}
	}
	return err
}

// repeat measures something once for each regular, or for as many others. Among many players somebody has always just finished a daily,
// so no answer can come from a cache that a result empties.
func (t *tour) repeat(by who, measure func(*round) (sample, error)) (samples []sample, err error) {
	for n := range regulars {
		if t.players > regulars {
			if err := t.finishADaily(); err != nil {
				return nil, err
			}
		}
		r := &round{tour: t, number: n, by: by}
		s, err := measure(r)
		if r.bystander != nil {
			r.bystander.close()
		}
		if err != nil {
			return nil, err
		}
		samples = append(samples, s)
	}
	return samples, nil
}

// finishADaily has a new player make a few moves of Daily 2048 and give up, which keeps their score.
func (t *tour) finishADaily() error {
	c, err := connect(t.server.address, newKey(), "text daily-2048")
	if err != nil {
		return err
	}
	defer c.close()
	for _, line := range []string{"start", "l", "d", "r", "restart", "restart"} {
		c.press(line + enter)
		time.Sleep(40 * time.Millisecond) // a faster run would not rank
	}
	return c.await("Saved")
}

// round is one measurement. Each of a row's rounds has another regular, club and run.
type round struct {
	*tour
	number    int
	by        who
	found     string    // the code that an earlier command gave
	bystander *terminal // the session that is watched or joined, or nil
}

// fill replaces the placeholders in a text.
func (r *round) fill(text string) string {
	name := func(ahead int) string { return numbered(persist.PlayerID(1 + (r.number+ahead)%regulars)).Name }
	var runs []string
	for _, id := range r.replays[(r.number+1)%regulars][:5] {
		runs = append(runs, id.String())
	}
	now := time.Now().UTC()
	return strings.NewReplacer(
		"{me}", name(0), "{friend}", name(1), "{other}", name(2), "{club}", fmt.Sprint("club", r.number),
		"{run}", runs[0], "{runs}", strings.Join(runs, ","), "{key}", fmt.Sprintf("SHA256:%042dA", r.number),
		"{unique}", fmt.Sprint(int(r.by), "-", r.number), "{found}", r.found, "{room}", r.found, "{star}", r.found,
		"{today}", now.Format(time.DateOnly), "{closed day}", now.AddDate(0, 0, -2).Format(time.DateOnly),
		"{last month}", now.AddDate(0, 0, -now.Day()).Format("2006-01"), "{last year}", now.AddDate(-1, 0, 0).Format("2006-01"),
	).Replace(text)
}

func (r *round) fetch(path string, status int) (sample, error) {
	return r.timeAnswer(func() ([]byte, error) {
		response, err := http.Get("http://" + r.server.web + r.fill(path))
		if err != nil {
			return nil, err
		}
		defer response.Body.Close()
		body, err := io.ReadAll(response.Body)
		if response.StatusCode != status {
			return nil, errors.New(response.Status)
		}
		return body, err
	})
}

func (r *round) timeAnswer(ask func() ([]byte, error)) (sample, error) {
	time.Sleep(quiet)
	cpu, began := r.server.cpu(), time.Now()
	answer, err := ask()
	if err != nil {
		return sample{}, fmt.Errorf("%w: %s", err, answer)
	}
	return sample{wait: time.Since(began), cpu: r.server.cpu() - cpu, bytes: len(answer)}, nil
}

func (r *round) visit(v visit) (sample, error) {
	if err := r.prepareFor(v); err != nil {
		return sample{}, err
	}
	key := map[who]gossh.Signer{newcomer: newKey(), regular: r.keys[r.number], operator: r.operator}[r.by]
	if v.shows != "" {
		return r.openScreen(v, key)
	}
	socket, session, err := login(r.server.address, key)
	if err != nil {
		return sample{}, err
	}
	defer socket.Close()
	return r.timeAnswer(func() ([]byte, error) { return session.CombinedOutput(r.fill(v.command)) })
}

var (
	sharedCode = regexp.MustCompile(`(?:join|link) ([0-9A-Z-]{4,})`)
	givenName  = regexp.MustCompile(`[a-z]+-[a-z]+\d+`)
)

// prepareFor runs a visit's first command, or opens the race or the game that the visit needs.
func (r *round) prepareFor(v visit) (err error) {
	switch {
	case strings.HasPrefix(v.first, "admin"):
		_, err = runCommand(r.server.address, r.operator, r.fill(v.first))
	case v.first != "":
		var answer []byte
		answer, err = runCommand(r.server.address, newKey(), r.fill(v.first))
		if code := sharedCode.FindSubmatch(answer); code != nil {
			r.found = string(code[1])
		}
	case strings.Contains(v.command, "{room}"):
		if r.bystander, _, err = open(r.server, newKey(), usualWindow, "race hanoi-3", "Invite"); err == nil {
			r.found = sharedCode.FindStringSubmatch(r.bystander.screen.String())[1]
		}
	case strings.Contains(v.command, "{star}"):
		if r.bystander, _, err = open(r.server, newKey(), usualWindow, "play hanoi-3", "start"); err == nil {
			r.found = givenName.FindString(r.bystander.screen.String())
			_, err = r.bystander.measure(func() { r.bystander.press(enter) }, "Time")
		}
	}
	return err
}

func (r *round) openScreen(v visit, key gossh.Signer) (sample, error) {
	shown := func(step int) string {
		if step == len(v.steps) {
			return r.fill(v.shows)
		}
		return ""
	}
	t, s, err := open(r.server, key, usualWindow, r.fill(v.command), shown(0))
	if err != nil {
		return s, err
	}
	defer t.close()
	for i, step := range v.steps {
		if isKey := len(step) == 1 || step[0] == '\x1b'; !isKey {
			if step, err = t.click(step); err != nil {
				return s, err
			}
		}
		if s, err = t.measure(func() { t.press(step) }, shown(i+1)); err != nil {
			return s, err
		}
	}
	return s, nil
}
