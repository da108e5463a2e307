package runs

import (
	"errors"
	"log/slog"
	"time"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/persist"
	"github.com/arcade/arcade/sshapp/internal/backend/accounts"
	"github.com/arcade/arcade/sshapp/internal/backend/events"
	"github.com/arcade/arcade/sshapp/internal/backend/news"
	"github.com/arcade/arcade/sshapp/internal/backend/scores"
	"github.com/arcade/arcade/sshapp/internal/backend/verdict"
	"github.com/arcade/arcade/sshapp/internal/base/writequeue"
)

// Saving is how far a result has got on its way to the disk.
type Saving uint8

// The states of saving.
const (
	Pending   Saving = iota
	Saved            // committed
	Failing          // the write failed, and will be retried
	NotKept          // the run never began, or its player is a guest or has been deleted
	OverLimit        // the player's address has reached its storage limit for today
	Lost             // the write failed, and will not be retried
)

// Report is the outcome of a finished run. The fields from Mine onwards are filled in only once Saving is Saved.
type Report struct {
	Run     persist.Run
	Verdict verdict.Verdict
	Duel    Duel // set if the run raced a ghost
	Saving  Saving

	// Mine is the player's row on the mode's main table, and Next is the row above it. A row that does not exist has rank 0.
	Mine, Next persist.Row
	Total      int
	Before     persist.Run // the player's best until now; its ID is 0 if there was none

	Ao5, Ao12 time.Duration // the averages of 5 and of 12 runs; each is 0 unless this run set a personal best for it
}

// Best reports whether the run is the player's best.
func (r *Report) Best() bool { return r.Mine.Rank > 0 && r.Mine.Run.ID == r.Run.ID }

// Report returns the outcome of the run, or nil if the run is not over.
func (a *Attempt) Report() *Report { return a.report.Load() }

// finish frees the run's slot, saves its result and lets go of the account.
func (a *Attempt) finish() {
	defer a.account.Release()
	a.manager.vacate(a)
	if a.unseal != nil {
		a.unseal()
	}
	record, snapshot := a.Record()
	a.mu.Lock()
	a.over = true
	run := a.summary(snapshot.Result)
	size := 0
	if a.id != 0 && !a.unsaved {
		size = a.chargeAddress(record)
	}
	a.mu.Unlock()
	report := Report{Run: run, Verdict: a.judge(record, snapshot)}
	report.Run.Status, report.Run.Reason = report.Verdict.Status(), a.manager.o.Rules.Stored(report.Verdict)
	if a.Ghost != nil {
		report.Duel = a.duel(snapshot.Result, report.Verdict)
	}
	a.manager.o.News.Changed()
	switch {
	case run.ID == 0 || a.account.Guest():
		a.answerAsGuest(report)
		a.setReport(report, NotKept)
	case a.unsaved:
		a.setReport(report, OverLimit)
	default:
		a.save(a.setReport(report, Pending), record, size)
	}
}

func (a *Attempt) setReport(report Report, saving Saving) *Report {
	report.Saving = saving
	a.report.Store(&report)
	return &report
}

// save queues a result to be stored, and updates the attempt's report when the write succeeds or fails. size is the record's size in
// memory, in bytes.
func (a *Attempt) save(judged *Report, record games.Record, size int) {
	var saved Report
	var name string
	var told []events.Event
	a.account.SaveLarge(size, func(tx *persist.Tx, p persist.Player) (err error) {
		name, told = p.Name, nil
		saved, err = saveResult(tx, p, a.Mode, *judged, record)
		if saved.isRecord(a.Mode) {
			item := events.Event{At: a.manager.clock.Now(), Kind: news.RecordNews, Run: saved.Run.ID}
			told = append(told, events.Add(tx, events.Everyone, item))
		}
		a.answer(tx, p.ID, *judged)
		return err
	}, func(err error) {
		switch {
		case err == nil:
			a.manager.o.News.Tell(told)
			saved.Saving = Saved
			a.report.Store(&saved)
			a.announce(name, saved.Run)
		case errors.Is(err, writequeue.ErrDropped):
			a.setReport(*judged, Lost)
		case errors.Is(err, accounts.ErrDeleted):
			a.setReport(*judged, NotKept)
		default:
			a.setReport(*judged, Failing)
		}
		if client := a.Snapshot().Client; client != nil {
			client.Signal.Notify()
		}
	})
}

// saveResult stores a report's run, and returns the report with the player's rows and averages filled in.
func saveResult(tx *persist.Tx, p persist.Player, mode *games.Mode, r Report, record games.Record) (_ Report, err error) {
	table := scores.MainTable(mode, r.Run.Date()).Table()
	before, _ := tx.Standing(table, p.ID)
	r.Before = before.Run
	r.Run, err = putRun(tx, p, r.Run, record)
	if err != nil {
		return r, err
	}
	if r.Verdict == verdict.Ranked && r.Run.Status != persist.Ranked { // a link has brought an earlier try
		r.Verdict = verdict.Practice
	}
	r.Total = tx.Total(table)
	r.Mine, _ = tx.Standing(table, p.ID)
	if r.Mine.Rank > 1 {
		r.Next = tx.Rows(table, r.Mine.Rank-2, 1)[0]
	}
	if r.Run.Tables&persist.ByAverage != 0 {
		r.Ao5, r.Ao12 = newAverage(tx, table, persist.ByAverage, r.Run), newAverage(tx, table, persist.ByAverage12, r.Run)
	}
	return r, nil
}

// newAverage returns the player's best average if run is the last of the runs in that average. Otherwise it returns 0.
func newAverage(tx *persist.Tx, table persist.Table, by persist.Metric, run persist.Run) time.Duration {
	table.By = by
	if row, _ := tx.Standing(table, run.Player); row.Run.ID == run.ID {
		return row.Average
	}
	return 0
}

func (r *Report) isRecord(mode *games.Mode) bool {
	return r.Best() && r.Mine.Rank == 1 && !mode.Daily && (r.Run.Score > 0 || !mode.Scored())
}

func (a *Attempt) announce(name string, run persist.Run) {
	m := a.manager
	m.o.Ledger.Info(a.address, "result", slog.String("player", name), slog.String("run", run.ID.String()), slog.String("mode", run.Mode),
		slog.String("status", run.Status.String()), slog.Int64("time_ms", run.Time.Milliseconds()), slog.Int("moves", run.Moves),
		slog.Int("score", run.Score), slog.String("reason", run.Reason))
	m.o.Saved(run)
}
