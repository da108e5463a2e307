package web

import (
	"errors"
	"html/template"
	"net/http"
	"runtime"
	"slices"
	"strconv"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/persist"
	"github.com/arcade/arcade/sshapp/internal/backend/calendar"
	"github.com/arcade/arcade/sshapp/internal/backend/results"
	"github.com/arcade/arcade/sshapp/internal/backend/scores"
	"github.com/arcade/arcade/sshapp/internal/backend/timing"
	"github.com/arcade/arcade/sshapp/internal/backend/verdict"
	"github.com/arcade/arcade/sshapp/internal/base/limit"
	"github.com/arcade/arcade/sshapp/internal/base/words"
	"github.com/arcade/arcade/sshapp/internal/front/replay"
)

// maxFrames limits the size of a replay. A longer run shows only every second move, or every third, and so on.
const maxFrames = 4000

type runPage struct {
	who
	Mode                         *games.Mode
	ID, Result, Status, Day, SSH string
	Moves                        string // the game's word for moves
	Figures                      []results.Column
	Hidden                       string // why there is no replay
	Reason, Table                string
	First                        string // the command to play the daily, after which this replay may be seen
	Wide                         bool
	Field                        template.HTML
	Splits                       []splitRow
}

type splitRow struct {
	Name, Time, Moves string
	From              uint32 // where in the record the split starts
}

func (s *site) summary(typed string) (run persist.Run, name string, mode *games.Mode, err error) {
	id, valid := persist.ParseRunID(typed)
	run, name, err = s.Scores.Summary(id, scores.Viewer{})
	if errors.Is(err, persist.ErrDamaged) {
		return run, "", nil, err
	}
	mode, unknown := s.Catalogue.Mode(run.Mode)
	if !valid || err != nil || unknown != nil {
		return run, "", nil, notFound("There is no finished run " + words.Quote(typed) + ". Each row of a table links to its run.")
	}
	return run, name, mode, nil
}

func (s *site) run(r *http.Request) (reply, error) {
	run, name, mode, err := s.summary(r.PathValue("run"))
	if err != nil {
		return reply{}, err
	}
	page := runPage{
		who: s.who(name, run.Player), Mode: mode, ID: run.ID.String(), Result: resultOf(mode, run),
		Moves: results.MoveUnit(mode.Game), Status: results.Status(run),
		Day: run.Date().Format("January 2, 2006"), Wide: mode.Width > 50,
		Table: tableAt(scores.MainTable(mode, run.Date())).String(),
	}
	if run.Status == persist.Unranked && verdict.EndOf(run) != verdict.Lost {
		page.Reason = run.Reason
	}
	if shown, err := s.Scores.Replay(run.ID, s.viewer(r)); errors.Is(err, limit.ErrNoMemory) {
		return reply{}, errBusy
	} else if err != nil {
		page.Hidden = words.Sentence(words.ForPlayer(err).Error()) + "."
		if spoiler := (calendar.SpoilerError{}); errors.As(err, &spoiler) && spoiler.Playable {
			page.First = s.AddressFor(r).WithTerminal("play " + mode.ID)
		}
		if s.Clock.Now().Before(s.Calendar.Closes(run.Date())) {
			run = scores.Unspoilt(mode, run)
		}
	} else {
		page.show(shown)
	}
	if (page.Hidden == "" || page.First != "") && (&scores.Replay{Run: run}).Raceable() == nil {
		page.SSH = s.AddressFor(r).WithTerminal("challenge " + page.ID)
	}
	page.Figures = slices.DeleteFunc(results.Columns(mode, mode.Tables[0], persist.Row{Run: run}), func(c results.Column) bool {
		return c.Text == ""
	})
	out, err := render(s, r, "run", heading{name + ": " + mode.Title(), page.Result + ", on " + page.Day + "."}, page)
	out.lasts = aWhile
	return out, err
}

// resultOf describes a run's result. It puts the status first if the run could otherwise be mistaken for a ranked one.
func resultOf(mode *games.Mode, run persist.Run) string {
	text := results.Text(mode, run)
	if run.Status != persist.Ranked && (run.Status == persist.Void || verdict.EndOf(run) != verdict.Lost) {
		text = results.Status(run) + ": " + text
	}
	return words.Sentence(text)
}

func (page *runPage) show(shown *scores.Replay) {
	for frame := range replay.Frames(shown, 0) {
		page.Field = grid(frame.Field)
	}
	breakdown, from := timing.BreakDown(shown.Mode, shown.Record), uint32(0)
	if breakdown.Wait > 0 {
		page.Splits = append(page.Splits, splitRow{Name: "First move", Time: words.Time(breakdown.Wait)})
		from = shown.Mode.Moment(breakdown.Wait)
	}
	for _, split := range breakdown.Splits {
		page.Splits, from = append(page.Splits, splitRow{split.Name, words.Time(split.Time), strconv.Itoa(split.Moves), from}), split.End
	}
}

// film is a replay as the JSON that the page's script plays.
type film struct {
	Looks  []look      `json:"looks"`
	Frames []filmFrame `json:"frames"`
}

type filmFrame struct {
	Shown int64  `json:"ms"`
	At    uint32 `json:"at"`
	Time  int64  `json:"time"` // on the run's clock
	Text  string `json:"text"`
	// Changes lists the cells that changed, in threes: the index of the first cell, the number of cells, and their index in Looks.
	Changes []int `json:"changes"`
}

func (s *site) frames(r *http.Request) (reply, error) {
	run, _, mode, err := s.summary(r.PathValue("run"))
	if err != nil {
		return reply{}, err
	}
	shown, err := s.Scores.Replay(run.ID, s.viewer(r))
	if errors.Is(err, limit.ErrNoMemory) {
		return reply{}, errBusy
	} else if err != nil {
		return reply{}, notFound(words.Sentence(words.ForPlayer(err).Error()) + ".")
	}
	f := filming{known: map[games.Cell]int{}}
	for frame := range replay.Frames(shown, maxFrames) {
		count := words.Count(frame.Result.Moves, results.MoveUnit(mode.Game))
		if mode.Scored() {
			count = words.Count(frame.Result.Score, results.ScoreUnit(mode.Game))
		}
		f.Frames = append(f.Frames, filmFrame{
			frame.Shown.Milliseconds(), frame.At, frame.Result.Time.Milliseconds(), count, f.changes(frame.Field),
		})
		runtime.Gosched() // let the games' timers run first
	}
	return asJSON(f.film, aWhile)
}

type filming struct {
	film
	known map[games.Cell]int
	shown []games.Cell
}

func (f *filming) changes(c games.Canvas) []int {
	changes, first := []int{}, f.shown == nil
	if first {
		f.shown = make([]games.Cell, c.W*c.H)
	}
	for at := range f.shown {
		cell := c.Row(at / c.W)[at%c.W]
		if cell == f.shown[at] && !first {
			continue
		}
		f.shown[at] = cell
		index, known := f.known[cell]
		if !known {
			index, f.known[cell], f.Looks = len(f.Looks), len(f.Looks), append(f.Looks, lookOf(cell))
		}
		if n := len(changes); n > 0 && changes[n-1] == index && changes[n-3]+changes[n-2] == at {
			changes[n-2]++
		} else {
			changes = append(changes, at, 1, index)
		}
	}
	return changes
}
