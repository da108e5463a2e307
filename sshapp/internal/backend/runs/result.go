package runs

import (
	"errors"
	"log/slog"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/persist"
	"github.com/arcade/arcade/sshapp/internal/backend/accounts"
	"github.com/arcade/arcade/sshapp/internal/backend/news"
	"github.com/arcade/arcade/sshapp/internal/backend/scores"
	"github.com/arcade/arcade/sshapp/internal/base/writequeue"
)

// Saving is how far a result has got on its way to the disk.
type Saving uint8

// The states of saving.
const (
	Pending   Saving = iota
	Saved            // committed
	Failing          // to be retried
	NotKept          // a guest's
	OverLimit        // its address has added all that it may today
	Lost             // it failed, and will not be retried
)

// Report is what a finished run came to. All but Run and Saving wait until it is Saved.
type Report struct {
	Run    persist.Run
	Saving Saving

	// Rows of the mode's first table. One that does not exist has rank 0.
	Mine, Before, Next persist.Row
	Total              int

	Ao5, Ao12 persist.Row // the player's best
	Streak    int
}

// Best reports whether the run is the player's best.
func (r *Report) Best() bool { return r.Mine.Rank > 0 && r.Mine.Run.ID == r.Run.ID }

// Report returns nil until the run is over.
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
		size = a.count(record)
	}
	a.mu.Unlock()
	run.Status, run.Reason = a.judge(record, snapshot)
	a.manager.o.News.Changed()
	if run.ID == 0 || a.account.Guest() {
		a.answerAsGuest(run)
		a.report.Store(&Report{Run: run, Saving: NotKept})
		return
	}
	if a.unsaved {
		a.report.Store(&Report{Run: run, Saving: OverLimit})
		return
	}
	a.report.Store(&Report{Run: run})
	var report Report
	var name string
	var told []persist.News
	a.account.SaveLarge(size, func(tx *persist.Tx, p persist.Player) (err error) {
		name = p.Name
		report, err = saveResult(tx, p, a.Mode, run, record)
		told = nil
		if report.isRecord(a.Mode) {
			told = append(told, tx.AddNews(persist.Everyone, persist.News{At: a.manager.clock.Now(), Kind: news.RecordNews, Run: run.ID}))
		}
		a.answer(tx, p.ID, run)
		return err
	}, func(err error) {
		switch {
		case err == nil:
			a.manager.o.News.Tell(told)
			a.report.Store(&report)
			a.announce(name, report.Run)
		case errors.Is(err, writequeue.ErrDropped):
			a.report.Store(&Report{Run: run, Saving: Lost})
		case errors.Is(err, accounts.ErrDeleted):
			a.report.Store(&Report{Run: run, Saving: NotKept})
		default:
			a.report.Store(&Report{Run: run, Saving: Failing})
		}
		if client := a.Snapshot().Client; client != nil {
			client.Signal.Notify()
		}
	})
}

func saveResult(tx *persist.Tx, p persist.Player, mode *games.Mode, run persist.Run, record games.Record) (r Report, err error) {
	table := scores.MainTable(mode, run.Began).Table()
	r.Before, _ = tx.Standing(table, p.ID)
	r.Run, err = putRun(tx, p, run, record)
	if err != nil {
		return r, err
	}
	r.Saving, r.Total = Saved, tx.Total(table)
	r.Mine, _ = tx.Standing(table, p.ID)
	if r.Mine.Rank > 1 {
		r.Next = tx.Rows(table, r.Mine.Rank-2, 1)[0]
	}
	if run.Tables&persist.ByAverage != 0 {
		table.By = persist.ByAverage
		r.Ao5, _ = tx.Standing(table, p.ID)
		table.By = persist.ByAverage12
		r.Ao12, _ = tx.Standing(table, p.ID)
	}
	if mode.Daily {
		r.Streak = tx.Streak(p.ID, run.Began)
	}
	return r, nil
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
