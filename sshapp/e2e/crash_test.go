package e2e

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/arcade/arcade/persist"
)

// backUp makes a backup of everything that has been saved so far, and returns its path.
func (a *arcade) backUp() (file string) {
	file = filepath.Join(a.t.TempDir(), "backup")
	a.admin("backup", file)
	return file
}

// crashAt stops the server, and leaves the store as it was in a backup, just as a crash at that moment would have.
func (a *arcade) crashAt(backup string) {
	a.stop()
	check(a.t, os.WriteFile(filepath.Join(a.config.Data, "arcade.db"), must(os.ReadFile(backup)), 0o600))
}

func TestARunThatIsPutAsideOutlivesAKill(t *testing.T) {
	t.Parallel()
	data := dataFolder(t)
	p := spawn(t, data)
	p.key("ada").open("play hanoi").press(enter + "13").quit()
	p.key("ada").open("play snake-slow").press(right + "p").quit()
	eventually(t, "the stored moves", func() bool {
		runs := p.key("ada").runs()
		return len(runs) == 2 && runs[0].Moves == 1
	})
	p.kill()
	ada := spawn(t, data).key("ada")
	lacks(t, ada.open("play hanoi").see("1/31").screen(), "Not ranked")
	ada.open("play snake-slow").see("Paused")
}

func TestEveryUnfinishedRunGoesOnFromItsLastStoredMove(t *testing.T) {
	t.Parallel()
	for name, lose := range map[string]func(a *arcade, backup string){
		"a crash": (*arcade).crashAt,
		"a restore": func(a *arcade, backup string) {
			a.stop()
			a.admin("restore", backup)
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			a := start(t)
			a.player("ghost").tower(5 * time.Second)
			snake := a.player("dan").open("play snake")
			snake.hunt(1)
			snake.press("p")
			a.clock.advance(time.Minute - time.Duration(a.clock.Now().UnixNano())%time.Minute)
			playing := a.player("bob").open("play hanoi").press(enter + "13")
			a.player("cyd").open("play hanoi-3").press("bg" + enter + threeRings[:2])
			a.clock.advance(time.Minute)
			aside := a.player("ada").open("play daily-hanoi").send(enter).see("Moves")
			aside.press(aside.scatteredKeys()[:2]).quit()
			helped := a.player("eve").open("play hanoi").press(enter + "t" + enter).see("Not ranked")
			backup := a.backUp()

			a.clock.advance(30 * time.Second)
			playing.press("12").see("2/31")
			helped.quit()
			lose(a, backup)
			a.clock.jump(10 * time.Second)
			a.open()

			term := a.key("ada").open("play daily-hanoi").see(" 1/", "0:40")
			term.send(term.scatteredKeys()).see("1st of 1").saved()
			equal(t, "the daily's time", a.guest().ranking("daily-hanoi"), "ada:40000")
			a.key("bob").open("play hanoi").see("1/31", "1:40")
			a.key("cyd").open("").choose("Resume").see("1/7", "ghost")
			equal(t, "the snake's score", a.key("dan").open("play snake").see("Paused").figure("Score"), 1)
			a.key("eve").open("play hanoi").see("the coach helped")
		})
	}
}

func TestAMovingSnakeIsStoredEachMinute(t *testing.T) {
	t.Parallel()
	a := start(t)
	a.clock.advance(time.Minute - time.Second/2)
	snake := a.player("ada").open("play snake-slow").press(right)
	a.clock.advance(time.Second / 2)
	head := snake.press("").head()
	a.crashAt(a.backUp())
	a.open()
	snake = a.key("ada").open("play snake-slow").see("Paused").press("p")
	equal(t, "the snake's head", snake.head(), head)
}

func TestARestoreGivesASuspendedRunNoTimeBack(t *testing.T) {
	t.Parallel()
	a := start(t)
	a.player("ada").open("play hanoi").press(enter + "13").quit()
	a.stop()
	backup := a.backUp()
	a.open()
	a.clock.advance(7 * time.Minute)
	a.stop()
	a.admin("restore", backup)
	a.open()
	a.key("ada").open("play hanoi").see("1/31", "7:00")
}

func TestACrashGivesNoTimeBackThoughTheClockIsBehind(t *testing.T) {
	t.Parallel()
	a := start(t, settable)
	a.clock.advance(time.Minute)
	a.player("ada").open("play hanoi").press(enter + "13").quit()
	a.clock.advance(7 * time.Minute)
	a.crashAt(a.backUp())
	a.clock.set(-time.Hour)
	a.open()
	a.key("ada").open("play hanoi").see("1/31", "7:00")
}

func TestAGhostRunWaitsWhileAClockThatIsBehindSealsItsGhost(t *testing.T) {
	t.Parallel()
	a := start(t, settable)
	run := a.player("ada").dailyRun(time.Minute)
	a.toTime(2, 0)
	a.player("bob").open("challenge " + run).press(enter).see("Moves").quit()
	a.stop()
	a.clock.set(-3 * time.Hour)
	a.open()
	equal(t, "status", a.key("bob").runs()[0].Status, "unfinished")
	a.clock.set(3 * time.Hour)
	a.key("bob").open("").choose("Resume").see("Moves", "ada")
}

// Earlier releases did not record the server's uptime in a run that they had not suspended.
func TestARunThatAnEarlierReleaseLeftInACrashGoesOn(t *testing.T) {
	t.Parallel()
	a := start(t)
	a.clock.advance(time.Hour)
	a.player("ada").open("play daily-hanoi").send(enter).see("Moves")
	a.crashAt(a.backUp())
	store := must(persist.Open(filepath.Join(a.config.Data, "arcade.db")))
	check(t, store.Update(func(tx *persist.Tx) error {
		run := tx.OpenRuns()[0]
		persist.Uptime.Set(tx, run.Uptime)
		run.Uptime = 0
		_, err := tx.PutRun(run, nil)
		return err
	}))
	check(t, store.Close())
	a.clock.jump(3 * time.Minute)
	a.open()
	lacks(t, a.key("ada").open("play daily-hanoi").see("Moves", " 3:00").screen(), "Not ranked")
}

func TestACrashEndsARacesRunAndRanksNoSnakeAtZero(t *testing.T) {
	t.Parallel()
	a := start(t)
	host := a.player("bob").open("race hanoi-3")
	a.guest().open("join " + host.raceCode())
	host.see("guest").send(enter).see("Starting")
	a.clock.advance(3 * time.Second)
	a.player("ada").open("play snake-slow").press(right + "p")
	a.crashAt(a.backUp())
	a.open()
	contains(t, a.admin("runs", "bob"), "abandoned")
	equal(t, "the snake", a.key("ada").runs()[0].Status, "unfinished")
	a.clock.jump(day)
	equal(t, "the snake after a day", a.key("ada").runs()[0].Status, "abandoned")
}
