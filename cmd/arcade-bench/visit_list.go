//go:build linux

package main

import "strings"

// visit is something that a user opens or runs. Its texts may have the placeholders of round.fill.
type visit struct {
	command string
	// first is a command that a stranger or the operator runs before. It is not measured, and the code in its answer replaces {found}.
	first string
	// shows is a text that proves that a screen has opened. It is empty for a command that needs no terminal.
	shows string
	// steps lead from the command's screen to another. Each is a text to click, or a key. Only the last is measured.
	steps []string
	name  string // of a screen that steps lead to
	by    who
	long  bool // it has no target, since it replays a run, or exports all runs or players
}

// who says whose visits are measured.
type who int

const (
	anyone who = iota // newcomers and regulars
	newcomer
	regular
	operator
)

func (w who) String() string {
	return [...]string{"anyone", "a newcomer", "a regular", "the operator"}[w]
}

// cases returns those for whom a visit has a row.
func (w who) cases() []who {
	if w == anyone {
		return []who{newcomer, regular}
	}
	return []who{w}
}

func screenAt(name, shows string, steps ...string) visit {
	return visit{name: name, shows: shows, steps: steps}
}

func (v visit) forRegulars() visit {
	v.by = regular
	return v
}

// visitList has every screen and command. Those that change something come late, so that the others see the store as it was made.
var visitList = []visit{
	{name: "the lobby", shows: "quit"},
	screenAt("the help", "SSH key", "?"),
	screenAt("Today", "pts", down, home, enter),
	screenAt("My month", "Mo", down, home, enter, "My month"),
	screenAt("me against you", "days", down, home, enter, "player000", enter).forRegulars(),
	screenAt("the text to share", "{today}", "c").forRegulars(),
	screenAt("Together", "race", "Together"),
	screenAt("Clubs", "Join", "Clubs"),
	screenAt("a club", "Invite", "Clubs", "club1").forRegulars(),
	screenAt("Season", "hall of fame", "Rankings", "Season"),
	screenAt("Scores", "all time", "Rankings", "Scores"),
	screenAt("News", "back", "Rankings", "News"),
	screenAt("a lesson", "step 1", "Learn"),
	screenAt("Profile", "My month", "More", "Profile"),
	screenAt("Settings", "Theme", "More", "Settings"),

	{command: "play " + popularMode, shows: "start"},
	{command: "play daily-fifteen --day {closed day}", shows: "start"},
	{command: "text", shows: "help"},
	{command: "challenge {run}", shows: "start"},
	{command: "replay {run}", shows: "back", long: true},
	{command: "replay {run} --cast", long: true},
	{command: "watch {star}", shows: "{star}"},
	{command: "race hanoi-3", shows: "Invite"},
	{command: "join {room}", shows: "Leave"},
	{command: "screen {room}", shows: "{room}"},

	{command: "help"}, {command: "modes"}, {command: "who"}, {command: "me"}, {command: "keys"}, {command: "news"},
	{command: "today"}, {command: "today --json"}, {command: "today --club club1", by: regular},
	{command: "top " + popularMode}, {command: "top " + popularMode + " --club club1", by: regular}, {command: "top daily-fifteen"},
	{command: "stats " + popularMode}, {command: "versus {friend}"}, {command: "share", by: regular},
	{command: "season"}, {command: "season week"}, {command: "season {last month}"}, {command: "season {last year}"},
	{command: "season --club club1", by: regular},
	{command: "export", by: regular, long: true},
	{command: "club"}, {command: "club members {club}", by: regular}, {command: "club code {club}", by: regular},
	{command: "club page {club}", by: regular},

	{command: "admin status", by: operator}, {command: "admin health", by: operator}, {command: "admin who", by: operator},
	{command: "admin players", by: operator, long: true}, {command: "admin players {friend}", by: operator},
	{command: "admin runs {friend}", by: operator, long: true},
	{command: "admin suspects", by: operator}, {command: "admin bans", by: operator}, {command: "admin log", by: operator},
	{command: "admin clubs", by: operator},

	{
		name: "a result", command: "play hanoi-3", shows: "Saved",
		steps: strings.Split(enter+"13123213212313", ""),
	},
	screenAt("Today, for everyone", "‹ everyone ›", down, home, enter, "‹").forRegulars(),
	{command: "link"},
	{command: "link {found}", first: "link", by: newcomer},
	{command: "club leave club7", by: regular},
	{command: "club create own{unique}"},
	{command: "club delete own{unique} --yes", by: regular},
	{command: "club join {found}", first: "club create theirs{unique}"},
	{command: "club remove {club} {friend}", by: regular},
	{command: "club owner {club} {other}", by: regular},

	{command: "admin announce hello", by: operator}, {command: "admin kick {star}", by: operator},
	{command: "admin void {run}", by: operator}, {command: "admin unvoid {run}", by: operator},
	{command: "admin ban {friend}", by: operator}, {command: "admin unban {friend}", by: operator},
	{command: "admin link {me} {key}", by: operator}, {command: "unlink {key}", by: regular},
	{command: "admin unlink {key}", first: "admin link {me} {key}", by: operator},
	{command: "admin club rename {club} other{unique}", by: operator},
	{command: "admin rename {friend} other{unique}", by: operator},
	{command: "admin delete brief{unique} --yes", first: "name brief{unique}", by: operator},
	{command: "name new{unique}"},
	{command: "delete --yes", by: regular},
}

// hostJobs lists the commands that have no row, since they read or write the whole store, or files on the host.
var hostJobs = []string{"admin check", "admin repair", "admin backup", "admin restore", "admin reload"}

// pages has the addresses to fetch for each of the site's routes. A route without one fails the benchmark.
var pages = map[string][]string{
	"/{$}":                     {"/"},
	"/":                        {"/nothing"},
	"/top/{mode}":              {"/top/" + popularMode, "/top/daily-fifteen", "/top/" + popularMode + "?name={friend}"},
	"/season":                  {"/season"},
	"/season/{when}":           {"/season/week", "/season/today", "/season/{last month}", "/season/{last year}"},
	"/player/{name}":           {"/player/{friend}"},
	"/run/{run}":               {"/run/{run}"},
	"/run/{run}/frames":        {"/run/{run}/frames"},
	"/runs/{runs}":             {"/runs/{runs}"},
	"/feed":                    {"/feed"},
	"/club/{token}":            {"/club/{club}", "/club/{club}?all"},
	"/club/{token}/top/{mode}": {"/club/{club}/top/" + popularMode},
	"/club/{token}/feed":       {"/club/{club}/feed"},
	"/api/modes":               {"/api/modes"},
	"/api/top/{mode}":          {"/api/top/" + popularMode},
	"/api/season":              {"/api/season"},
	"/api/season/{when}":       {"/api/season/{last month}"},
	"/api/news":                {"/api/news"},
	"/static/{file}":           {"/static/card.png"},
	"/static/cells.css":        {"/static/cells.css"},
	"/robots.txt":              {"/robots.txt"},
	"/favicon.ico":             {"/favicon.ico"},
	"/apple-touch-icon.png":    {"/apple-touch-icon.png"},
}
