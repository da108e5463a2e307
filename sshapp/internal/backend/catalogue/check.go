package catalogue

import (
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/persist"
	"github.com/arcade/arcade/sshapp/internal/base/words"
)

// check returns the first fault in a game's description that would break the arcade later.
func check(game *games.Game) error {
	switch {
	case !validID(game.ID):
		return errID
	case game.NewView == nil || game.Preview == nil || len(game.Keys) == 0:
		return errors.New("it needs NewView, Preview and at least one of Keys")
	case game.Lesson != nil && (game.Lesson.Mode == nil || len(game.Lesson.Steps) == 0 ||
		game.NewCoach == nil && game.Lesson.Steps[0].Done == nil):
		return errors.New("its Lesson needs a Mode, Steps, and the game's NewCoach or a Done in each step")
	case slices.ContainsFunc(game.Notes, func(m games.Move) bool { return m != m.Kind() || m.IsMark() }):
		return errors.New("each of its Notes must be a kind of move, from 0 to 239")
	case slices.Contains(game.Modes, nil):
		return errors.New("one of its Modes is nil")
	case !slices.ContainsFunc(game.Modes, func(m *games.Mode) bool { return m.ID == game.Default }):
		return fmt.Errorf("its Default, %q, is none of its Modes", game.Default)
	}
	for i, action := range game.Actions {
		if !strings.ContainsRune(games.ActionKeys, action.Key) ||
			slices.IndexFunc(game.Actions, func(a games.Action) bool { return a.Key == action.Key }) < i {
			return fmt.Errorf("its action %q needs a key of its own, from %q", action.Name, games.ActionKeys)
		}
	}
	if slices.ContainsFunc(game.Figures, func(f games.Figure) bool { return f.Of == nil }) {
		return errors.New("one of its Figures has no Of")
	}
	for _, option := range game.Options {
		if err := checkOption(game, option); err != nil {
			return fmt.Errorf("option %q: %w", option.ID, err)
		}
	}
	for _, mode := range game.Modes {
		if err := checkMode(game, mode); err != nil {
			return fmt.Errorf("mode %q: %w", mode.ID, err)
		}
	}
	return nil
}

var optionID = regexp.MustCompile(`^[a-z0-9_]+$`)

func checkOption(game *games.Game, option games.Option) error {
	switch {
	case !optionID.MatchString(option.ID):
		return errors.New("its ID must consist of the letters a to z, digits and underscores")
	case persist.IsOwnSetting(option.ID):
		return errors.New("one of the arcade's own settings has that ID")
	case option.Label == "" || option.Off == "" || option.On == "":
		return errors.New("it needs Label, Off and On")
	case option.Hover && !game.Hover:
		return errors.New("it sets Hover, so its game must set Hover too")
	default:
		return nil
	}
}

func checkMode(game *games.Game, mode *games.Mode) error {
	unknown := slices.IndexFunc(mode.Tables, func(by games.Metric) bool { return Metric(by) == 0 })
	switch {
	case !validID(mode.ID):
		return errID
	case mode.Game != game:
		return errors.New("its Game is not the game that lists it")
	case mode.Shared() && (!mode.Stepped() || mode.Daily || len(mode.Tables) > 0):
		return errors.New("a mode with NewWorld needs a Step, and has no Tables and no Daily")
	case !mode.Shared() && (mode.Deal == nil || mode.Load == nil || len(mode.Tables) == 0):
		return errors.New("it needs Deal, Load and at least one of Tables")
	case slices.Contains(mode.Tables, games.ByAverage12) && !slices.Contains(mode.Tables, games.ByAverage):
		return errors.New("a table by ao12 needs one by ao5")
	case slices.ContainsFunc(mode.Milestones, func(m games.Milestone) bool { return m.Reached == nil }):
		return errors.New("one of its Milestones has no Reached")
	case !standardFits(mode):
		return errors.New("its Standard must be a positive Time or Score, whichever its first table ranks by")
	case unknown >= 0:
		return fmt.Errorf("there is no table by %q", mode.Tables[unknown])
	default:
		return nil
	}
}

func standardFits(mode *games.Mode) bool {
	switch s := mode.Standard; {
	case s == games.Standard{}:
		return true
	case mode.Shared():
		return false
	case mode.Tables[0] == games.ByScore:
		return s.Score > 0 && s.Time == 0
	default:
		return mode.Tables[0] == games.ByTime && s.Time >= time.Millisecond && s.Score == 0
	}
}

var errID = errors.New("its ID must be 1 to 255 bytes of printable text, with no capitals")

func validID(id string) bool {
	return id != "" && len(id) <= math.MaxUint8 && id == strings.ToLower(words.Printable(id))
}
