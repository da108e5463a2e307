package e2e

import (
	"strings"
	"testing"
)

// Each call of say ends with a line of its own, so words that must follow each other are said in one call.
func TestRestartInTextEndsTheDailyOnlyWhenItIsSaidTwiceInARow(t *testing.T) {
	t.Parallel()
	ada := start(t).player("ada")
	l := ada.talk("text daily-hanoi")
	l.say("start")
	contains(t, l.say("restart"), "your ranked try", "Type restart again")
	contains(t, l.say("board\nrestart"), "Type restart again")
	equal(t, "the try so far", ada.runs()[0].Status, "unfinished")
	contains(t, l.say("restart\nrestart"), "It earns 0 season points")
	equal(t, "the try afterwards", ada.runs()[0].Status, "abandoned")

	l.say("start")
	contains(t, l.say("restart"), "Peg 1") // Practice is dealt anew without a question.
}

func TestTheMethodInTextAsksBeforeItSpendsTheDaily(t *testing.T) {
	t.Parallel()
	l := start(t).player("ada").talk("text daily-fifteen")
	l.say("start")
	contains(t, l.say("method"), "your ranked try", "Type method again")
	lacks(t, l.say("status"), "Not ranked")
	contains(t, l.say("method\nmethod"), "This run is now practice")
}

func TestTheMethodAndATipInMinesAskBeforeTheySpendTheDaily(t *testing.T) {
	t.Parallel()
	ada := start(t).player("ada")
	for _, c := range []struct{ mode, figure, key string }{{"daily-fifteen", "Moves", "m"}, {"daily-mines", "Clicks", "t"}} {
		term := ada.open("play "+c.mode).send(enter).see(c.figure).press(c.key).see("Ask the coach?", "ranked try")
		lacks(t, term.press("n").screen(), "Ask the coach?")
		term.press(c.key).see("Ask the coach?") // Only a run that can still rank is asked, so declining has spent nothing.
	}
}

func TestRestartAsksFromTheFortiethMove(t *testing.T) {
	t.Parallel()
	term := start(t).player("ada").open("play hanoi-5").press(enter)
	thirtyNine := strings.Repeat("1221", 19) + "12"
	term.press(thirtyNine).see("39/31").press("r").see(" 0/31")
	term.press(thirtyNine + "21").see("40/31").press("r").see("Give up this run?")
}
