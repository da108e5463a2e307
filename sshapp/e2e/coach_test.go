package e2e

import (
	"fmt"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/games/fifteen"
	"github.com/arcade/arcade/sshapp"
)

var advice = regexp.MustCompile(`(?:Slide \d+ (up|down|left|right))|Peg (\d) to peg (\d)`)

// advised returns the keys of the move that the screen suggests.
func (term *terminal) advised() string {
	term.t.Helper()
	term.until("advice", func() bool { return advice.MatchString(term.screen()) })
	said := advice.FindStringSubmatch(term.screen())
	return map[string]string{"up": up, "down": down, "left": left, "right": right}[said[1]] + said[2] + said[3]
}

func TestTipsLeadHomeAndMakeARunPractice(t *testing.T) {
	t.Parallel()
	ada := start(t).player("ada")
	term := ada.open("play fifteen-3x3").press(enter)
	fewest := len(solution(term.board()))
	lacks(t, term.press("t").see("Ask the coach?").press("n").screen(), "Not ranked")
	term.press("t" + enter)
	ada.clock.advance(time.Minute)
	for left := fewest; left > 1; left-- {
		term.press(term.see(fmt.Sprint(" ", left, " to go"), "Best:").advised() + "t")
	}
	term.send(term.see(" 1 to go").advised()).see("the fewest", "Not ranked", "coach helped").saved()
	equal(t, "table", ada.ranking("fifteen-3x3"), "")
}

func TestTheCoachFinishesAndShowsTheShortestWay(t *testing.T) {
	t.Parallel()
	a := start(t)
	term := a.key("ada").open("play hanoi-3").press(enter + "122" + "f" + enter).see("7 to go")
	for moves := 2; moves < 8; moves++ {
		a.clock.advance(400 * time.Millisecond)
		term.see(fmt.Sprint(moves, "/7"))
	}
	a.clock.advance(400 * time.Millisecond)
	term.see("8 moves; 7 were enough").saved()
	a.clock.advance(guardTime)
	term.send("t").see("by the coach")
	a.clock.advance(time.Minute)
	term.see("7/7", "The end")
}

func TestPastTheDeadlineATipIsOnlyGood(t *testing.T) {
	t.Parallel()
	ada := start(t, func(c *sshapp.Config) { c.Limits.Tip = 0 }).key("ada")
	for _, mode := range []string{"fifteen-4x4", "fifteen-5x5"} {
		lacks(t, ada.open("play "+mode).send(enter+"t"+enter).see("Good: Slide").screen(), "Best")
	}
}

func TestTheLessonsCanBeFollowed(t *testing.T) {
	t.Parallel()
	ada := start(t).key("ada")
	for turn, game := range map[string]string{"": "Fifteen 4×4", right: "Hanoi 4 rings"} {
		term := ada.openIn(narrow, "").pressUntil(down, "▸ Learn").press(turn+enter).see("Learn", "step 1 of")
		var seen strings.Builder
		term.repeat(func() {
			seen.WriteString(term.screen())
			switch screen := term.screen(); {
			case strings.Contains(screen, "Well done"), strings.Contains(screen, "without help"):
				term.press(enter)
			case strings.Contains(screen, "on your own"):
				step := fifteen.Game().Lesson.Steps[screen[strings.Index(screen, "step ")+len("step ")]-'1']
				for _, m := range step.Way(step.Drill[0]) {
					term.press([]string{up, right, down, left}[m])
				}
			default:
				term.press(term.pressUntil("t", advice.String()).advised())
			}
		}, term.matches("That is all"))
		term.press(enter).see(game, "Press Enter to start")
		if turn == "" {
			contains(t, seen.String(), "Bring 3 under 2", "Free 3 from the trap", "Bring 7 to the right of 4", "on your own", "t tip")
		}
	}
	equal(t, "runs", len(ada.runs()), 0)
}

func TestATipFollowsTheMethodWhileThatIsOn(t *testing.T) {
	t.Parallel()
	a := start(t, func(c *sshapp.Config) {
		c.Games[0].Modes[1].Deal = func(*games.Rand) []byte { return []byte{1, 2, 3, 4, 5, 6, 7, 8, 13, 9, 0, 10, 14, 15, 12, 11} }
	})
	term := a.player("ada").open("play fifteen").press(enter + "m" + enter).press(up + right + right + down + left)
	lacks(t, term.see("Keep 14 out of the trap").screen(), "13 two")
	term.send("t").see("Next: slide", "Keep 14")
	a.player("bob").open("").choose("Learn").see("▼ 1 ▼")
}

func TestMinesIsLearntByDoing(t *testing.T) {
	t.Parallel()
	const toMarks = down + down
	term := start(t).player("ada").openIn(narrow, "")
	term.pressUntil(down, "▸ Learn").pressUntil(right, "‹ Mines").press(enter).see("step 1 of 5", "  A  ", "  B  ")
	lacks(t, term.see("Go to A with the arrows, then press f").screen(), "Go to B")
	term.send(enter).see("First move with the arrow keys")
	term.press(toMarks+enter).see("Hit a mine", "A is a mine, so B is safe")
	term.press(enter + toMarks + "f").see("Go to B, then press Enter").press(right + enter).see("Well done")
	lacks(t, term.press(enter+enter).see("step 2 of 5").screen(), "Hit a mine")
	term.see("Go to A").press(toMarks + "f").see("Go to the lit 1")
	term.press(up + right + enter).see("Well done").press(enter).see("step 3 of 5")
	term.press("t").see("1-1: C is safe").press(toMarks+enter).see("without help").press(enter).see("step 3 of 5", "on your own")
	lacks(t, term.screen(), " C ")
	term.press(right + right + enter + enter).see("step 4 of 5").press("t").see("1-2: B and C are mines")

	term = start(t).player("bob").open("").pressUntil(down, "▸ Learn").pressUntil(right, "‹ Mines").press(enter)
	lacks(t, term.press(toMarks+right+enter).see("Enter go on").screen(), "Enter open")
}

func TestALessonGivesOneExplanationAtATime(t *testing.T) {
	t.Parallel()
	term := start(t).player("ada").open("").choose("Learn").see("Bring 1 to its place", "An arrow key")
	lacks(t, term.screen(), "Get the gap")
	lacks(t, term.press(down).see("Get the gap").screen(), "An arrow key")
}

func TestALessonGoesOnAfterTwoTriesWithHelp(t *testing.T) {
	t.Parallel()
	term := start(t).player("ada").open("").choose("Learn")
	withTips := func(until string) {
		term.repeat(func() { term.press(term.pressUntil("t", advice.String()).advised()) }, term.matches(until))
	}
	withTips("without help")
	term.press(enter)
	withTips("Enter goes on")
	term.press("r").see("step 1 of", "on your own")
	withTips("Enter goes on")
	term.press(enter).see("step 2 of")
}

func TestALessonListsItsStepsAndHelpsSomeoneWhoIsLost(t *testing.T) {
	t.Parallel()
	term := start(t).player("ada").openIn(narrow, "").choose("Learn")
	term.press(strings.Repeat(left+right, 8)).see("Stuck? r restarts")
	term.press(tab).see("1 Move one tile", "4 The trap").choose("3 A row").see("step 3 of 9", "Park 2")
	term.press(tab).choose("9 ").see("step 9 of 9")
	lacks(t, term.screen(), "Stuck?")
	term.press(strings.Repeat(left+right, 8)).see("Stuck? Press t")
	lacks(t, term.press("t").screen(), "Stuck?")
}
