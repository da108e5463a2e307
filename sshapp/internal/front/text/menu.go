package text

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/sshapp/internal/backend/catalogue"
	"github.com/arcade/arcade/sshapp/internal/backend/results"
	"github.com/arcade/arcade/sshapp/internal/base/words"
)

// menu is a numbered list of choices. Menus are built anew each time that they are said, so that they are up to date.
type menu struct {
	title   string
	choices []choice
}

type choice struct {
	label string
	take  func()
	daily bool // in its menu, a game's name stands for this choice, and not for the game's usual mode
}

// isCalled reports whether a line is the choice's label, or that label up to a comma. The word "resume" is also enough.
func (o choice) isCalled(line string) bool {
	name, _, _ := strings.Cut(o.label, ",")
	return strings.EqualFold(o.label, line) || strings.EqualFold(name, line) ||
		strings.EqualFold(line, "resume") && strings.HasPrefix(o.label, "Resume ")
}

func (c *conversation) sayMenu() {
	m := c.menus[len(c.menus)-1]()
	lines := []string{m.title}
	for i, option := range m.choices {
		lines = append(lines, fmt.Sprint(i+1, " for ", option.label))
	}
	c.choices = m.choices
	c.say(lines...)
}

func (c *conversation) back() {
	if c.game != nil {
		c.game.leave()
	} else {
		c.menus = c.menus[:max(1, len(c.menus)-1)]
	}
	c.sayMenu()
}

// choose takes the choice whose number or name the player has typed, and reports whether the line was meant as a choice.
func (c *conversation) choose(line string) (known bool) {
	n, err := strconv.Atoi(strings.Join(wordsOf(line), " "))
	i := slices.IndexFunc(c.choices, func(option choice) bool { return option.isCalled(line) })
	switch mode := c.modeCalled(line); {
	case i >= 0 && (mode == nil || c.choices[i].daily):
		c.choices[i].take()
	case mode != nil: // this comes before the numbers, since Fifteen is a game
		c.offer(mode)
	case n >= 1 && n <= len(c.choices):
		c.choices[n-1].take()
	case err == nil && n < 100:
		c.say(fmt.Sprintf("The choices are 1 to %d. Type help to hear them.", len(c.choices)))
	default:
		return false
	}
	return true
}

// opens returns a choice that opens another menu.
func (c *conversation) opens(label string, next func() menu) choice {
	return choice{label: label, take: func() {
		c.menus = append(c.menus, next)
		c.sayMenu()
	}}
}

// runs returns a choice that runs a command line.
func (c *conversation) runs(label, line string) choice {
	return choice{label: label, take: func() { c.command(line) }}
}

// asks returns a choice that asks a question, and then runs a command line with the answer as its last argument.
func (c *conversation) asks(label, question, line string) choice {
	return choice{label: label, take: func() {
		if answer := c.ask(question); answer != "" {
			c.command(line + " -- " + strconv.Quote(answer))
		}
	}}
}

// mainMenu lists the unfinished runs last, so that the other choices always have the same numbers.
func (c *conversation) mainMenu() menu {
	choices := []choice{c.opens("Today's dailies", c.todayMenu)}
	for _, game := range c.Catalogue.Games {
		if slices.ContainsFunc(game.Modes, catalogue.PlaysByText) {
			choices = append(choices, c.opens(game.Title, func() menu { return c.gameMenu(game) }))
		}
	}
	choices = append(choices, c.opens("Scores", func() menu { return c.scoresMenu("") }), c.runs("Season", "season --limit 5"),
		c.runs("News", "news"), c.opens("Clubs", c.clubsMenu), c.opens("Profile", c.ownMenu))
	for _, a := range c.Runs.Resumable(c.visitor) {
		if catalogue.PlaysByText(a.Mode) {
			choices = append(choices, choice{label: "Resume " + a.Mode.Title(), take: func() { c.resume(a) }})
		}
	}
	return menu{"Main menu", choices}
}

func (c *conversation) gameMenu(game *games.Game) menu {
	m := menu{title: game.Title}
	for _, mode := range game.Modes {
		if catalogue.PlaysByText(mode) {
			m.choices = append(m.choices, choice{label: results.Label(mode), take: func() { c.offer(mode) }})
		}
	}
	return m
}

func (c *conversation) todayMenu() menu {
	card, err := c.Season.Card(c.visitor.ID(), c.Calendar.Today())
	c.complain(err)
	m := menu{title: "Today. You have " + words.Count(card.Points, "points")}
	for _, try := range card.Tries {
		if catalogue.PlaysByText(try.Mode) {
			m.choices = append(m.choices, choice{try.Mode.Game.Title + ", " + try.Text(), func() { c.offer(try.Mode) }, true})
		}
	}
	m.choices = append(m.choices, c.runs("How everyone did", "today"), c.runs("A text to share", "share"),
		c.asks("You against someone", "Their name?", "versus"), c.opens("An earlier day's deal", c.pastMenu))
	return m
}

func (c *conversation) pastMenu() menu {
	m := menu{title: "An earlier day's deal, as practice"}
	for _, mode := range c.Catalogue.Dailies {
		if catalogue.PlaysByText(mode) {
			m.choices = append(m.choices, choice{mode.Game.Title, func() { c.askForDay(mode) }, true})
		}
	}
	return m
}

func (c *conversation) askForDay(daily *games.Mode) {
	answer := c.ask("How many days ago? Or give a date, such as " + c.Calendar.LatestClosed().String() + ".")
	if answer == "" {
		return
	}
	if ago, err := strconv.Atoi(wordsOf(answer)[0]); err == nil && ago < 10_000 {
		answer = c.Calendar.Today().AddDays(-max(0, ago)).String()
	}
	c.command("play " + daily.ID + " --day " + strconv.Quote(answer))
}

// scoresMenu returns the menu of tables. Among is a --club flag to add to each command, with a space in front, or "".
func (c *conversation) scoresMenu(among string) menu {
	all := menu{title: "Scores"}
	for _, game := range c.Catalogue.Games {
		m := menu{title: "Scores of " + game.Title}
		for _, mode := range game.Modes {
			if !mode.Shared() {
				m.choices = append(m.choices, c.runs(results.Label(mode), "top --limit 5 "+mode.ID+among))
			}
		}
		all.choices = append(all.choices, c.opens(game.Title, func() menu { return m }))
	}
	return all
}

func (c *conversation) clubsMenu() menu {
	m := menu{"Clubs", []choice{c.asks("Make a club", "Its name?", "club create"), c.asks("Join a club", "Its code?", "club join")}}
	for _, club := range c.Clubs.Of(c.visitor.ID()) {
		among := " --club=" + club.Name
		m.choices = append(m.choices, c.opens(club.Name, func() menu {
			return menu{club.Name, []choice{
				c.runs("Its day", "today"+among), c.runs("Its season", "season --limit 5"+among),
				c.opens("Its scores", func() menu { return c.scoresMenu(among) }), c.runs("Its news", "news"+among),
				c.runs("Members", "club members "+club.Name), c.runs("Invite a friend", "club code "+club.Name),
			}}
		}))
	}
	return m
}

func (c *conversation) ownMenu() menu {
	return menu{"You are " + c.visitor.Name(), []choice{
		c.runs("Your bests", "me"), c.asks("Change your name", "Your new name, of 2 to 16 letters or digits?", "name"),
		c.runs("Always play by text", "text on"), c.runs("Open the full screen from your next visit", "text off"),
	}}
}
