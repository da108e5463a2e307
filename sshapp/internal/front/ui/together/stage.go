package together

import (
	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/sshapp/internal/front/ui/widget"
)

// These are the indexes of the filters that choose a race's game and mode, after the header's filter.
const gameFilter, modeFilter = 1, 2

func raceable(mode *games.Mode) bool { return !mode.Daily && !mode.Shared() }

// modeFilters returns the filters of a screen on which a race's mode is chosen.
func (s *Services) modeFilters(header widget.Filter, from *games.Mode, choose func(*games.Mode)) []widget.Filter {
	game, mode := s.Modes.Filters(from, raceable, choose)
	return []widget.Filter{header, game.Compact(), mode.Compact()}
}

// stage is how Together and a race's room divide their room: the game on one side, and the people on the other.
// In the narrow layout the game is above the people, and neither has a frame.
type stage struct {
	game, people games.Size // with their frames
	wide         bool
	top          int // the blank lines above both
}

// newStage divides a room. Picture is how many lines a narrow layout gives to the game's picture.
func newStage(l widget.Layout, room games.Size, picture int) stage {
	if !l.Wide {
		return stage{games.Size{W: room.W, H: picture + 2}, games.Size{W: room.W, H: room.H - picture - 2}, false, 0}
	}
	left, height := room.W*9/20, min(room.H, 32)
	return stage{games.Size{W: left, H: height}, games.Size{W: room.W - left - 1, H: height}, true, (room.H - height) / 2}
}

// rows returns how many lines the people have.
func (g stage) rows() int {
	if g.wide {
		return g.people.H - 2
	}
	return g.people.H
}

// paint draws the frames, and returns the canvases for the game's picture, for the line that names the game, and for the people.
func (g stage) paint(c games.Canvas, gameTitle, peopleTitle string) (picture, line, people games.Canvas) {
	c = widget.Below(c, g.top)
	game := c.Sub(0, 0, g.game)
	if !g.wide {
		return game.Sub(0, 0, games.Size{W: game.W, H: game.H - 2}), widget.Strip(game, game.H-2, game.W), c.Sub(0, game.H, g.people)
	}
	game = widget.Panel(game, gameTitle, games.Wall)
	box := c.Sub(game.W+5, 0, g.people)
	widget.Panel(box, peopleTitle, games.Wall)
	return game.Sub(0, 0, games.Size{W: game.W, H: game.H - 2}), widget.Strip(game, game.H-1, game.W),
		box.Sub(1, 1, games.Size{W: box.W - 2, H: box.H - 2})
}

// paintPicture draws a mode's picture, or its game's icon where there is little room.
func paintPicture(c games.Canvas, mode *games.Mode) {
	if c.H < games.PreviewSize().H {
		widget.PaintIcon(c, mode.Game)
	} else {
		widget.PaintPreview(c, mode)
	}
}
