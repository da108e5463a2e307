package lobby

import (
	"fmt"
	"time"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/persist"
	"github.com/arcade/arcade/sshapp/internal/live"
)

// Saving is how far a result has got on its way to the disk.
type Saving uint8

// The stages of saving.
const (
	Pending Saving = iota
	Saved          // committed
	Failing        // to be retried
	NotKept        // a guest's
)

// Report is what a finished run came to. All but Run and Saving wait until it is Saved.
type Report struct {
	Run    persist.Run
	Saving Saving

	// Rows of the mode's first table. One that does not exist has rank 0.
	Mine, Before, Next persist.Row
	Total              int

	Average persist.Row // the player's best ao5
	Streak  int
}

// Best reports whether the run is the player's best.
func (r *Report) Best() bool { return r.Mine.Rank > 0 && r.Mine.Run.ID == r.Run.ID }

// Report returns nil until the run is over.
func (a *Attempt) Report() *Report { return a.report.Load() }

// Unranked says why the run will not be ranked however it goes on, or "".
func (a *Attempt) Unranked(g live.Snapshot, rules Rules) string {
	switch {
	case a.kind == race:
		return "a race"
	case a.kind == ghost:
		return "a race against a ghost"
	case a.Practice:
		return persist.Practice
	case g.Tips > 0:
		return "the coach helped"
	case g.Pauses > rules.MaxPauses:
		return fmt.Sprintf("more than %d pauses", rules.MaxPauses)
	default:
		return ""
	}
}

func (l *Lobby) judge(a *Attempt, g live.Snapshot) (status persist.Status, reason string) {
	switch unranked := a.Unranked(g, l.Rules); {
	case g.Ending == live.Broken:
		return persist.Abandoned, "the game failed"
	case g.Ending == live.TooLong:
		return persist.Unranked, fmt.Sprintf("it reached the limit of %d moves", l.Rules.MaxMoves)
	case !a.Mode.Stepped() && g.Outcome != games.Won:
		return persist.Abandoned, ""
	case unranked != "":
		return persist.Unranked, unranked
	case !a.Mode.Stepped() && time.Duration(g.Moves)*time.Second > g.Time*time.Duration(l.Rules.MaxPace):
		return persist.Unranked, fmt.Sprintf("faster than %d moves a second", l.Rules.MaxPace)
	default:
		return persist.Ranked, ""
	}
}

// finish frees the run's slot and saves its result.
func (l *Lobby) finish(a *Attempt) {
	record, snapshot := a.Record()
	l.mu.Lock()
	if s := (slot{a.Mode, a.kind}); a.account.attempts[s] == a {
		delete(a.account.attempts, s)
	}
	l.forgetIfIdle(a.account)
	l.mu.Unlock()

	run, owner := l.summary(a, snapshot.Result)
	run.Status, run.Reason = l.judge(a, snapshot)
	if run.ID == 0 || owner.guest() {
		a.report.Store(&Report{Run: run, Saving: NotKept})
		return
	}
	a.report.Store(&Report{Run: run})
	var report Report
	var name string
	l.queue(owner, func(tx *persist.Tx, p persist.Player) (err error) {
		name = p.Name
		report, err = saveResult(tx, p, a.Mode, run, record)
		return err
	}, func(err error) {
		if err != nil {
			a.report.Store(&Report{Run: run, Saving: Failing})
		} else if report.Saving == Saved {
			a.report.Store(&report)
			l.publish(a.Mode, name, &report)
		}
		if holder := a.Snapshot().Client; holder != nil {
			holder.Signal.Notify()
		}
	})
}

func saveResult(tx *persist.Tx, p persist.Player, mode *games.Mode, run persist.Run, record games.Record) (r Report, err error) {
	query := Query{Mode: mode, By: mode.Tables[0], Period: DefaultPeriod(mode, run.Began)}
	table := query.table()
	r.Before, _ = tx.Standing(table, p.ID)
	if r.Run, err = putRun(tx, p, run, record); err != nil {
		return r, err
	}
	r.Saving, r.Total = Saved, tx.Total(table)
	if r.Mine, _ = tx.Standing(table, p.ID); r.Mine.Rank > 1 {
		for _, row := range tx.Rows(table, r.Mine.Rank-2, 1) {
			r.Next = row
		}
	}
	if table.By = persist.ByAverage; run.Tables&table.By != 0 {
		r.Average, _ = tx.Standing(table, p.ID)
	}
	if mode.Daily {
		r.Streak = tx.Streak(p.ID, run.Began)
	}
	return r, nil
}

func (l *Lobby) publish(mode *games.Mode, name string, r *Report) {
	run := r.Run
	l.log.Info("result", "player", name, "run", run.ID.String(), "mode", run.Mode, "status", run.Status.String(),
		"time_ms", run.Time.Milliseconds(), "moves", run.Moves, "score", run.Score, "reason", run.Reason)
	if l.observer.Finished != nil {
		l.observer.Finished(run.Mode, run.Status.String())
	}
	if r.Best() && r.Mine.Rank == 1 && !mode.Daily && (run.Score > 0 || !mode.Stepped()) {
		l.news.record.Store(&Record{Mode: mode, Row: r.Mine, At: l.Clock.Now()})
	}
	l.changed()
}
