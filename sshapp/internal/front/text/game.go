package text

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/persist/date"
	"github.com/arcade/arcade/sshapp/internal/backend/runs"
	"github.com/arcade/arcade/sshapp/internal/backend/season"
	"github.com/arcade/arcade/sshapp/internal/backend/verdict"
)

// game is the mode that the player has chosen, with their latest run of that mode.
type game struct {
	*conversation
	mode     *games.Mode
	day      date.Date     // the date of the daily that was offered
	attempt  *runs.Attempt // nil before the deal
	view     games.SpeakingView
	previous string       // the line before this one
	told     bool         // the run's result has been said
	plan     []games.Move // the rest of the coach's solution, kept while the player follows it
	goal     string       // the method's current goal, or "" while the method is off
}

// playableByText reports whether a mode can be played by text.
func playableByText(mode *games.Mode) bool {
	_, can := mode.Game.NewView().(games.SpeakingView)
	return can && !mode.Stepped() && !mode.Shared()
}

func (c *conversation) enter(mode *games.Mode) *game {
	if c.game != nil {
		c.game.leave()
	}
	c.game = &game{conversation: c, mode: mode, day: c.Runs.DayFor(c.visitor, mode), view: mode.Game.NewView().(games.SpeakingView)}
	return c.game
}

// offer switches to a mode and describes it, or says why it cannot be played by text. It does not deal, so no clock runs yet.
func (c *conversation) offer(mode *games.Mode) (offered bool) {
	switch {
	case mode.Stepped() || mode.Shared():
		c.say(mode.Game.Title + " needs a clock that speech cannot follow.")
	case !playableByText(mode):
		c.say(mode.Game.Title + " cannot be played by text.")
	default:
		g := c.enter(mode)
		c.say(mode.Title()+". "+cmp.Or(mode.Blurb, mode.Game.Blurb), g.startHint())
	}
	return playableByText(mode)
}

// startHint says what typing "start" would do.
func (g *game) startHint() string {
	const how = "Type start, or help."
	switch card, _ := g.Season.Card(g.visitor.ID(), g.day); { // an error here is reported later, by the deal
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
	if g.mode.Daily && !g.visitor.Guest() {
		g.wait(deal) // dealing a daily waits for the disk
	} else {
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
	*g = game{conversation: g.conversation, mode: g.mode, day: g.day, attempt: a, view: g.mode.Game.NewView().(games.SpeakingView)}
	a.Attach(g.visitor)
	g.say(a.Board(g.view)...)
	g.say(g.whyUnranked(a.Verdict(a.Snapshot())))
}

// gameWords are the words that every game understands, once there is a run.
var gameWords = []string{"board", "status", "tip", "method", "restart"}

func (g *game) answer(said []string) (known bool) {
	line := strings.Join(said, " ")
	defer func() { g.previous = line }()
	if g.attempt != nil {
		g.attempt.EndIfOverdue()
		if g.sayResult("") { // the run has ended in another window, or because its day closed
			return true
		}
	}
	switch holding := g.playing() && g.attempt.Snapshot().Client == g.visitor.Client; {
	case line == "start", line == "restart" && !g.playing():
		g.start()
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

// meantForGame reports whether a line seems to be meant as a move or a question for the game, and not as a command.
func (g *game) meantForGame(said []string) bool {
	_, err := g.Catalogue.Mode(said[0])
	return err != nil && (unicode.IsDigit(rune(said[0][0])) || len(said[0]) == 1 ||
		slices.ContainsFunc(g.view.Words(), func(w games.KeyHelp) bool { return strings.Fields(w.Key)[0] == said[0] }))
}

// look answers a question about the board of a run that is over, and reports whether the game had an answer.
func (g *game) look(said []string) (answered bool) {
	answer := g.attempt.Ask(g.view, said)
	g.say(answer)
	return answer != ""
}

func (g *game) move(said []string) (known bool) {
	before := g.attempt.Snapshot().Result
	answer, made, err := g.attempt.Hear(g.visitor.Client, g.view, said)
	if errors.Is(err, games.ErrUnheard) {
		known = g.meantForGame(said)
		if known {
			g.say("That is no move. Type help to hear them.")
		}
		return known
	}
	if g.sayResult(answer) || g.complain(err) {
		return true
	}
	for _, m := range g.mode.Milestones {
		if !m.Reached(before) && m.Reached(g.attempt.Snapshot().Result) {
			answer = strings.TrimSpace(m.Cheer + " " + answer)
		}
	}
	g.say(answer)
	g.follow(made)
	return true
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
	lines = append(lines, "Also rules, board, status and restart.")
	if g.Coaches.Of(g.mode.Game) != nil || g.playing() && g.attempt.Advises() {
		lines = append(lines, "The word tip gives a move, and makes a run practice.")
	}
	if g.teacher() != nil {
		lines = append(lines, "The word method gives goals to follow, and makes a run practice too.")
	}
	g.say(lines...)
}
