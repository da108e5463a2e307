package text

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/persist/date"
	"github.com/arcade/arcade/sshapp/internal/backend"
	"github.com/arcade/arcade/sshapp/internal/backend/catalogue"
	"github.com/arcade/arcade/sshapp/internal/backend/results"
	"github.com/arcade/arcade/sshapp/internal/backend/runs"
	"github.com/arcade/arcade/sshapp/internal/backend/scores"
	"github.com/arcade/arcade/sshapp/internal/backend/season"
	"github.com/arcade/arcade/sshapp/internal/backend/verdict"
	"github.com/arcade/arcade/sshapp/internal/front/ui"
)

// game is the mode that the player has chosen, with their latest run of that mode.
type game struct {
	*conversation
	mode     *games.Mode
	day      date.Date      // the date of the daily that was offered
	rival    *scores.Replay // the run that a challenge or a past daily is played against, if there is one
	past     date.Date      // set when the deal of a day that has closed is practised
	attempt  *runs.Attempt  // nil before the deal
	view     games.SpeakingView
	previous string       // the line before this one
	told     bool         // the run's result has been said
	plan     []games.Move // the rest of the coach's solution, kept while the player follows it
	goal     string       // the method's current goal, or "" while the method is off
}

func (c *conversation) enter(mode *games.Mode) *game {
	if c.game != nil {
		c.game.leave()
	}
	c.game = &game{conversation: c, mode: mode, day: c.Runs.DayFor(c.visitor, mode), view: mode.Game.NewView().(games.SpeakingView)}
	return c.game
}

// resume carries on with an unfinished run. A later start deals against the same rival, or the same past day.
func (c *conversation) resume(a *runs.Attempt) {
	g := c.enter(a.Mode)
	if a.Ghost != nil {
		g.rival, _ = c.Scores.Replay(a.Ghost.ID, backend.Viewer(c.visitor)) // if the rival is gone, the run goes on alone
	}
	if a.OfPastDay() || a.Ghost != nil && g.rival == nil && a.Mode.Daily && a.Day != g.day {
		g.past = a.Day
	}
	g.play(a)
}

// goTo offers the game that a command has asked for, and reports whether there is one that can be played by text.
func (c *conversation) goTo(to ui.Destination) (offered bool) {
	switch {
	case to.Challenge != nil:
		return c.offerAgainst(to.Challenge.Mode, to.Challenge, date.Date{})
	case to.PastDaily != nil:
		return c.offerAgainst(to.PastDaily.Mode, to.PastDaily.Rival, to.PastDaily.Day)
	default:
		return to.Mode != nil && c.offer(to.Mode)
	}
}

func (c *conversation) offer(mode *games.Mode) (offered bool) {
	return c.offerAgainst(mode, nil, date.Date{})
}

// offerAgainst switches to a mode and describes it, or says why it cannot be played by text. It does not deal, so no clock runs yet. The
// rival may be nil, and the past day zero.
func (c *conversation) offerAgainst(mode *games.Mode, rival *scores.Replay, past date.Date) (offered bool) {
	switch {
	case mode.Stepped() || mode.Shared():
		c.say(mode.Game.Title + " needs a clock that speech cannot follow.")
	case !catalogue.PlaysByText(mode):
		c.say(mode.Game.Title + " cannot be played by text.")
	default:
		g := c.enter(mode)
		g.rival, g.past = rival, past
		c.say(mode.Title()+". "+cmp.Or(mode.Blurb, mode.Game.Blurb), g.startHint())
	}
	return catalogue.PlaysByText(mode)
}

// startHint says what typing "start" would do.
func (g *game) startHint() string {
	const how = "Type start, or help."
	var deal string
	if !g.past.IsZero() {
		deal = g.past.Format("This is the deal of January 2, 2006, as practice. ")
	}
	switch card, _ := g.Season.Card(g.visitor.ID(), g.day); { // an error here is reported later, by the deal
	case g.rival != nil:
		return deal + "You play the same deal as " + g.rival.Name + ", who has " + results.Text(g.mode, g.rival.Run) + ". " + how
	case deal != "":
		return deal + how
	case g.Runs.Unfinished(g.visitor, g.mode, nil) != nil:
		return "You have an unfinished run, which start carries on."
	case !g.mode.Daily:
		return how
	case g.visitor.Guest():
		return "Guests get an earlier day's deal. " + how
	case slices.ContainsFunc(card.Tries, func(try season.Try) bool { return try.Mode == g.mode && try.Done() }):
		return "Today's try is spent, so this is practice. " + how
	default:
		return "Your first try is the ranked one, and its clock runs from the deal. " + how
	}
}

func (g *game) leave() {
	if g.playing() {
		g.say("Your run is kept, and its clock runs on.")
	}
	g.detach()
	g.game = nil
}

func (g *game) detach() {
	if g.attempt != nil {
		g.attempt.Detach(g.visitor)
	}
}

func (g *game) playing() bool { return g.attempt != nil && g.attempt.Report() == nil }

func (g *game) start() {
	if g.playing() {
		g.play(g.attempt)
		return
	}
	var a *runs.Attempt
	var err error
	deal := func() { a, err = g.Runs.Deal(g.visitor, g.mode, g.day) }
	switch {
	case g.rival != nil:
		if a = g.Runs.Unfinished(g.visitor, g.mode, g.rival); a == nil {
			a, err = g.Runs.DealGhost(g.visitor, g.rival)
		}
	case !g.past.IsZero():
		a, err = g.Runs.DealPast(g.visitor, g.mode, g.past)
	case g.mode.Daily && !g.visitor.Guest():
		g.wait(deal) // dealing a daily waits for the disk
	default:
		deal()
	}
	if errors.Is(err, runs.ErrNewDay) {
		g.complain(err)
		g.offer(g.mode)
	} else if !g.complain(err) {
		g.play(a)
	}
}

func (g *game) play(a *runs.Attempt) {
	if a != g.attempt {
		g.detach()
	}
	*g = game{
		conversation: g.conversation, mode: g.mode, day: g.day, rival: g.rival, past: g.past,
		attempt: a, view: g.mode.Game.NewView().(games.SpeakingView),
	}
	a.Attach(g.visitor)
	g.say(a.Board(g.view)...)
	g.say(g.whyUnranked(a.Verdict(a.Snapshot())))
}

// gameWords are the words that every game understands, once there is a run.
var gameWords = []string{"board", "status", "tip", "method", "restart"}

func (g *game) answer(said []string) (known bool) {
	if slices.Equal(said, []string{"hint"}) {
		said = []string{"tip"}
	}
	line := strings.Join(said, " ")
	defer func() { g.previous = line }()
	if g.attempt != nil {
		g.attempt.EndIfOverdue()
		if g.sayResult("") { // the run has ended in another window, or because its day closed
			return true
		}
	}
	switch holding := g.playing() && g.attempt.Snapshot().Client == g.visitor.Client; {
	case line == "start", line == "resume", (line == "restart" || line == "again") && !g.playing():
		g.start()
	case line == "challenge":
		g.challenge()
	case line == "rules":
		g.say(cmp.Or(g.mode.Rules, g.mode.Game.Rules))
	case line == "board" && g.attempt != nil:
		g.say(g.attempt.Board(g.view)...)
	case line == "status" && g.attempt != nil:
		g.sayStatus()
	case !holding && !slices.Contains(gameWords, line) && !g.meantForGame(said):
		return false
	case g.told && !slices.Contains(gameWords, line) && g.look(said):
	case !g.playing():
		g.say("No run is going on. Type start, or back.")
	case !holding:
		g.say("This run has moved to another window of yours. Type start to play it here.")
	case line == "tip":
		g.tip()
	case line == "method":
		g.method()
	case line == "restart":
		g.restart()
	default:
		return g.move(said)
	}
	return true
}

var cellName = regexp.MustCompile(`^[a-z]\d`)

// meantForGame reports whether a line seems to be meant as a move or a question for the game, and not as a command.
func (g *game) meantForGame(said []string) bool {
	_, err := g.Catalogue.Mode(said[0])
	return err != nil && (unicode.IsDigit(rune(said[0][0])) || len(said[0]) == 1 || cellName.MatchString(said[0]) ||
		slices.ContainsFunc(g.view.Words(), func(w games.KeyHelp) bool { return strings.Fields(w.Key)[0] == said[0] }))
}

// look answers a question about the board of a run that is over, and reports whether the game had an answer.
func (g *game) look(said []string) (answered bool) {
	answer := g.attempt.Ask(g.view, said)
	g.say(answer)
	return answer != ""
}

// warnsOfForfeit protects the day's ranked try from a word that would forfeit it. Unless the player has just typed the same word, it warns
// them of the loss, asks them to type the word again, and reports true.
func (g *game) warnsOfForfeit(word, loss string) bool {
	if !g.attempt.FirstTry() || g.attempt.Verdict(g.attempt.Snapshot()) != verdict.Ranked || g.visitor.Guest() || g.previous == word {
		return false
	}
	g.say("This is your ranked try at the daily, and " + loss + ". Type " + word + " again if you mean it.")
	return true
}

func (g *game) restart() {
	if g.warnsOfForfeit("restart", "that would end it") {
		return
	}
	g.attempt.GiveUp()
	if g.attempt.FirstTry() || g.mode.Scored() && g.attempt.Snapshot().Score > 0 {
		g.sayResult("")
	} else {
		g.told = true
		g.say("A new deal.")
		g.start()
	}
}

func (g *game) help() {
	var lines []string
	if !g.playing() {
		lines = append(lines, "Type start to deal.")
	}
	for _, w := range g.view.Words() {
		lines = append(lines, fmt.Sprintf("%q %s", w.Key, w.Does))
	}
	if _, chains := g.view.(games.ChainingView); chains {
		lines = append(lines, fmt.Sprintf("Up to %d moves may share a line.", games.MovesInALine))
	}
	lines = append(lines, "Also rules, board, status and restart. The words brief and full set how much a move says.")
	if g.Coaches.Of(g.mode.Game) != nil || g.playing() && g.attempt.Advises() {
		lines = append(lines, "The word tip gives a move, and makes a run practice.")
	}
	if g.teacher() != nil {
		lines = append(lines, "The word method gives goals to follow, and makes a run practice too.")
	}
	g.say(lines...)
}
