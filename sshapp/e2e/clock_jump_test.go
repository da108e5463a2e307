package e2e

import (
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"testing"
	"time"

	"github.com/arcade/arcade/sshapp"
)

// hold is how long a new time must last before the arcade acts on it.
const hold = 5 * time.Minute

// busyDay is an arcade that has one of each kind of thing that the passing of time would end or reveal.
type busyDay struct {
	*arcade
	posts                   *syncBuffer
	winner, deal, guestDeal string
}

func startBusyDay(t *testing.T) busyDay {
	d := busyDay{posts: new(syncBuffer)}
	chat := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) { must(io.Copy(d.posts, r.Body)) }))
	t.Cleanup(chat.Close)
	d.arcade = start(t, settable, neverIdle, func(c *sshapp.Config) { c.Webhook = chat.URL })
	term, deal := d.player("ada").daily(time.Minute)
	d.winner, d.deal, d.guestDeal = term.saved(), deal, d.guest().dealOfTheDay()
	d.player("dan").dailyRun(2 * time.Minute)
	bob := d.player("bob")
	bob.open("play daily-hanoi").send(enter).see("Moves").quit()
	bob.open("play hanoi").press(enter + "13").quit()
	d.player("eve")
	d.admin("ban", "eve", "--for", "3h")
	return d
}

func (u user) dealOfTheDay() string {
	term := u.open("play daily-hanoi").send(enter).see("Moves")
	defer term.quit()
	return term.fieldText()
}

func (d busyDay) nothingHasEnded() {
	d.t.Helper()
	lacks(d.t, d.guest().news()+d.posts.String(), "ada")
	d.guest().fails("replay --cast "+d.winner, 1, "no spoilers")
	equal(d.t, "a guest's deal", d.guest().dealOfTheDay(), d.guestDeal)
	d.key("eve").fails("me", 1, "banned")
	for _, run := range d.key("bob").runs() {
		equal(d.t, "the status of "+run.Mode, run.Status, "unfinished")
	}
}

func (d busyDay) theDayHasEnded() {
	d.t.Helper()
	contains(d.t, d.guest().news(), "ada")
	d.guest().ok("replay --cast " + d.winner)
	d.key("eve").ok("me")
	equal(d.t, "the status of the daily", d.key("bob").runs()[0].Status, "abandoned")
	equal(d.t, "the new day has a new deal", d.key("ada").dealOfTheDay() != d.deal, true)
}

func TestAClockThatIsWrongForAWhileEndsAndRevealsNothing(t *testing.T) {
	t.Parallel()
	for name, by := range map[string]time.Duration{"days ahead": 2 * day, "a year ahead": year, "days behind": -2 * day} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			d := startBusyDay(t)
			d.clock.advance(59 * time.Minute) // so that the hourly check for a backup falls within the first jump
			playing := d.player("cyd").open("play daily-hanoi").send(enter).see("Moves")
			for range 2 { // two short jumps do not add up to a long one
				d.clock.set(by)
				d.clock.advance(hold - time.Minute)
				d.nothingHasEnded()
				contains(t, d.key("ada").ok("today --json"), `"day":"2026-12-25"`)
				d.key("dan").open("play daily-hanoi").send(enter).see("making sure of the date").quit()
				d.clock.set(-by)
				d.clock.advance(time.Minute)
			}
			playing.send(playing.scatteredKeys()).saved()
			equal(t, "the day's table", d.guest().ranking("daily-hanoi"), "ada:60000 dan:120000 cyd:600000")
			equal(t, "backups", d.backups(), "2026-12-25 ")
			equal(t, "the deal afterwards", d.key("dan").dealOfTheDay(), d.deal)
			d.nothingHasEnded()
		})
	}
}

func TestAStartWithAWrongClockEndsAndRevealsNothing(t *testing.T) {
	t.Parallel()
	for name, by := range map[string]time.Duration{"days ahead": 2 * day, "decades behind": -50 * year} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			d := startBusyDay(t)
			d.stop()
			d.clock.set(by)
			d.open()
			if by < 0 { // an older deal gives nothing away
				d.guestDeal = d.guest().dealOfTheDay()
			}
			d.clock.advance(hold - time.Minute)
			d.nothingHasEnded()
			bob := d.key("bob").open("play daily-hanoi").send(enter).see("making sure of the date")

			d.clock.set(-by)
			bob.press("").see("Your try is unfinished")
			d.clock.advance(time.Minute)
			bob.send(enter).see("Moves")
			bob.send(bob.scatteredKeys()).see("3rd of 3").saved()
			lacks(t, d.guest().news(), "ada")
		})
	}
}

func TestACommandOnAStoppedArcadeClosesNoDayByAWrongClock(t *testing.T) {
	t.Parallel()
	d := startBusyDay(t)
	d.stop()
	d.clock.set(day)
	d.admin("ban", "192.0.2.7")
	d.clock.set(-day)
	d.open()
	d.nothingHasEnded()
}

func TestANewTimeThatHoldsIsBelieved(t *testing.T) {
	t.Parallel()
	off := func(gap time.Duration) func(busyDay) {
		return func(d busyDay) {
			d.stop()
			d.clock.jump(gap)
			d.open()
			d.player("cyd").tower(time.Second)
			equal(d.t, "the table of the new day", d.guest().ranking("hanoi-3 --period day"), "cyd:1000")
		}
	}
	for name, pass := range map[string]func(busyDay){
		"asleep for a night": func(d busyDay) { d.clock.set(20 * time.Hour) },
		"off for a night":    off(20 * time.Hour),
		"off for six days":   off(6 * day),
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			d := startBusyDay(t)
			pass(d)
			d.key("ada").open("play daily-hanoi").send(enter).see("dailies open in 5 min").quit()
			d.clock.advance(hold)
			d.theDayHasEnded()
		})
	}
}

func TestARestartOnTheSameDayMakesNobodyWait(t *testing.T) {
	t.Parallel()
	d := startBusyDay(t)
	d.stop()
	d.clock.jump(6 * time.Hour)
	d.open()
	equal(t, "the deal", d.key("cyd").dealOfTheDay(), d.deal)
}

func TestAClockThatIsPutRightAfterItWasBelievedTakesItsNewsBack(t *testing.T) {
	t.Parallel()
	d := startBusyDay(t)
	d.clock.set(3 * day)
	d.clock.advance(20 * time.Minute)
	contains(t, d.guest().news(), "ada")
	equal(t, "a run that is only old", d.key("bob").runs()[1].Status, "unfinished")
	d.clock.set(-3 * day)
	d.clock.advance(hold + 2*time.Minute)
	lacks(t, d.guest().news(), "ada")
	equal(t, "the deal", d.key("cyd").dealOfTheDay(), d.deal)
}

func TestLocalPlayDealsTheNewDayAtOnce(t *testing.T) {
	t.Parallel()
	c, clock := sshapp.DefaultConfig(), newClock()
	c.Data, c.Clock = t.TempDir(), clock
	for range 2 {
		in, typing, err := os.Pipe()
		check(t, err)
		out := must(os.CreateTemp(t.TempDir(), "said"))
		must(typing.WriteString("start\n"))
		check(t, typing.Close())
		check(t, sshapp.PlayText(t.Context(), c, "daily-hanoi", in, out))
		contains(t, string(must(os.ReadFile(out.Name()))), "Your first try is the ranked one", "Peg 1")
		clock.jump(day)
	}
}
