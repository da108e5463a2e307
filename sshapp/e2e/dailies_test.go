package e2e

import (
	"fmt"
	"testing"
	"time"

	"github.com/arcade/arcade/sshapp"
)

// toTime advances the clock to the next occurrence of a time of day, firing the timers on the way.
func (a *arcade) toTime(hour, minute int) {
	now := a.clock.Now()
	then := now.Truncate(24 * time.Hour).Add(time.Duration(hour)*time.Hour + time.Duration(minute)*time.Minute)
	if !then.After(now) {
		then = then.AddDate(0, 0, 1)
	}
	a.clock.jump(then.Sub(now))
}

func neverIdle(c *sshapp.Config) { c.Limits.Idle = 0 }

func TestYesterdaysPracticeNeverStandsInForToday(t *testing.T) {
	t.Parallel()
	a := start(t)
	ada := a.player("ada")
	term, _ := ada.daily(time.Minute)
	lacks(t, term.see("1st of 1", "Saved").screen(), "Personal best")
	a.clock.advance(guardTime)
	term.send("r").see("Not ranked", "Moves").quit()
	a.toTime(0, 30)
	ada.open("play daily-hanoi").see("Your first try is the").quit()
	a.toTime(9, 0)
	lacks(t, ada.open("").see("Together").screen(), "Resume")
	term, _ = ada.daily(time.Minute)
	term.see("1st of 1").saved()
	equal(t, "streak", ada.me().Streak, 2)
}

func TestAfterMidnightNothingSpendsTodaysTryUnasked(t *testing.T) {
	t.Parallel()
	a := start(t, neverIdle)
	a.toTime(23, 50)
	solved, _ := a.player("ada").daily(time.Minute)
	solved.saved()
	playing := a.player("bob").open("play daily-hanoi").send(enter).see("Moves")
	waiting := a.key("ada").open("play daily-hanoi").see("this is practice")
	a.toTime(0, 5)
	solved.send(enter).see("Your first try is the").press(enter) // a held key
	playing.see("Daily Hanoi Dec 25").send("r" + enter).see("Earns 0 season")
	waiting.see("Your first try is the")
	equal(t, "runs", len(a.key("ada").runs())+len(a.key("bob").runs()), 2)
}

func TestASnakeThatCrossesMidnightSaysWhoseDailyItIs(t *testing.T) {
	t.Parallel()
	a := start(t, neverIdle)
	a.toTime(23, 59)
	a.clock.advance(time.Minute - 100*time.Millisecond)
	snake := a.key("ada").open("play daily-snake").send(enter).see("Press an arrow").press(up)
	a.clock.advance(200 * time.Millisecond)
	snake.see("Daily Snake Dec 25")
}

func TestADayClosesAtOne(t *testing.T) {
	t.Parallel()
	for _, restart := range []bool{false, true} {
		a := start(t, neverIdle)
		_, older := a.guest().daily(time.Second)
		a.toTime(23, 50)
		early, deal := a.player("early").daily(time.Minute)
		run := early.saved()
		for _, name := range []string{"ada", "bob"} {
			a.player(name).open("play daily-hanoi").send(enter).see("Moves").quit()
		}
		snake := a.key("bob").open("play daily-snake").send(enter).see("Press an arrow")
		snake.hunt(1)
		snake.quit()
		a.key("ada").open("play daily-snake").send(enter).see("Press an arrow").quit()

		a.toTime(0, 58)
		_, guests := a.guest().daily(time.Second)
		equal(t, "a guest's deal before the close", guests, older)
		for _, outsider := range []user{a.guest(), a.key("cyd"), a.key("bob")} {
			outsider.fails("replay --cast "+run, 1, "no spoilers")
		}
		ada := a.key("ada").open("play daily-hanoi").see("Yesterday's try waits").press("q").pressUntil(right,
			"Resume.*Hanoi Dec 25").press(enter)
		ada.send(ada.scatteredKeys()).see("2nd of 2").saved()
		a.clock.advance(guardTime)
		ada.press("b").see("yesterday", "2 players")
		bob := a.key("bob").open("").pressUntil(right, "Resume.*Hanoi").press(enter)
		keys := bob.scatteredKeys()
		if restart {
			a.stop()
			a.toTime(1, 0)
			a.open()
		} else {
			a.toTime(1, 0)
			bob.send(keys).see("The day has closed")
		}
		_, guests = a.guest().daily(time.Second)
		equal(t, "a guest's deal after it", guests, deal)
		a.guest().ok("replay --cast " + run)
		equal(t, "rows", len(a.guest().top("daily-hanoi --day 2026-12-25")), 2)
		lacks(t, a.key("bob").open("").see("Together").screen(), "Resume")
		a.key("bob").runs()
		equal(t, "the snakes", fmt.Sprint(a.guest().top("daily-snake --day 2026-12-25")[0].Score,
			len(a.guest().top("daily-snake --day 2026-12-25"))), "1 1")
	}
}

func TestAGhostRunBelongsToTheDayOfItsDeal(t *testing.T) {
	t.Parallel()
	a := start(t)
	term, _ := a.player("ada").daily(time.Minute)
	term.saved()
	a.toTime(0, 10)
	term = a.key("ada").open("play daily-hanoi").press("bp").pressUntil(down, "▸  ?1 ada").press("g").see("Ghost: ada").press(enter)
	a.clock.advance(time.Minute)
	run := term.send(term.scatteredKeys()).saved()
	a.key("ada").ok("replay --cast " + run)
	today, _ := a.player("bob").daily(time.Minute)
	today.saved()
	a.key("bob").fails("replay --cast "+run, 1, "no spoilers")
}

func TestALinkKeepsTheRunThatCanStillRank(t *testing.T) {
	t.Parallel()
	for _, running := range []bool{true, false} {
		for _, keys := range [][2]string{{"home", "work"}, {"work", "home"}} {
			a := start(t)
			home, work := a.player("home"), a.player("work")
			home.open("play hanoi").press(enter + "t" + enter).quit()
			work.open("play hanoi").press(enter + "13").quit()
			snake := work.open("play snake")
			snake.hunt(1)
			snake.quit()
			home.open("play snake").see("Press an arrow")
			term := work.open("play daily-hanoi").send(enter).see("Moves")
			term.press(term.scatteredKeys()[:2]).quit()
			home.open("play daily-hanoi").send(enter).see("Moves").send("r" + enter).see("Saved").quit()
			if !running {
				a.stop()
			}
			a.admin("link", keys[0], fingerprintOf(keys[1]))
			if !running {
				a.open()
			}
			for _, mode := range []string{"hanoi", "daily-hanoi"} {
				lacks(t, a.key("home").open("play "+mode).see(" 1/").screen(), "Not ranked")
			}
			equal(t, "score", a.key("home").open("play snake").see("Paused").figure("Score"), 1)
		}
	}
}

func TestATryLastsUntilItsDayClosesAndNotOnlyADay(t *testing.T) {
	t.Parallel()
	a := start(t)
	a.toTime(0, 5)
	a.player("ada").open("play daily-hanoi").send(enter).see("Moves").quit()
	a.clock.jump(24*time.Hour + 10*time.Minute)
	equal(t, "status", a.key("ada").runs()[0].Status, "unfinished")
}
