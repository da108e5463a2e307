// Package field shows a running game, and passes the player's input to it. The screens for playing, racing and watching share it.
package field

import (
	"errors"
	"strconv"
	"time"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/persist"
	"github.com/arcade/arcade/sshapp/internal/base/term"
	"github.com/arcade/arcade/sshapp/internal/front/ui/player"
	"github.com/arcade/arcade/sshapp/internal/front/ui/screen"
	"github.com/arcade/arcade/sshapp/internal/front/ui/widget"
	"github.com/arcade/arcade/sshapp/internal/live"
)

// Field shows a live run on one screen, for playing, racing or watching.
type Field struct {
	Run   *live.Run // nil until Follow is given a run
	View  games.View
	Light widget.Pointer // says what to highlight on the board; may be nil

	window *screen.Window
	player *player.Player
	patch  Patch // for the last whole frame, if that frame allows patches

	cheer   string // the text for the latest milestone that the run reached
	cheered time.Time
}

// New returns a field that shows no run yet.
func New(window *screen.Window, player *player.Player) *Field {
	return &Field{window: window, player: player}
}

// Follow switches the field to a run, which may be nil, and reports whether the field was showing something else.
func (f *Field) Follow(run *live.Run) bool {
	if run == f.Run {
		return false
	}
	f.Run = run
	if run != nil {
		f.View = run.Mode.Game.NewView()
	}
	return true
}

// Play passes an event to the run, and returns the moves that the event made.
func (f *Field) Play(e term.Event) live.Made {
	in, ok := Input(f.Run.Mode.Game, f.player.Settings, e, f.window.Layout.FieldTop())
	if !ok {
		return nil
	}
	before := f.Run.Snapshot()
	stepping := f.Run.Mode.Stepped() && before.Phase == live.Playing
	made, err := f.Run.Handle(f.player.Client, f.View, in)
	for _, milestone := range f.Run.Mode.Milestones {
		if milestone.Cheer != "" && !milestone.Reached(before.Result) && milestone.Reached(f.Run.Snapshot().Result) {
			f.cheer, f.cheered = milestone.Cheer, f.window.Now
		}
	}
	f.window.SkipFrame = stepping || in.Kind == games.Hover && len(made) == 0
	if len(made) > 0 {
		f.window.Note = widget.Blank // the model clears the note for a key, but not for the pointer's motion
	}
	// A game on a timer leaves no time to read why a key did nothing.
	if !f.Run.Mode.Stepped() && !errors.Is(err, games.ErrOver) {
		f.window.Complain(err)
	}
	return made
}

// PaintCheer celebrates the latest milestone for a few seconds. Unlike an ordinary note, the cheer stays when a key is pressed.
func (f *Field) PaintCheer(p *widget.Page) {
	if ends := f.cheered.Add(4 * time.Second); f.window.Now.Before(ends) {
		p.Note = widget.Selected("  ★ " + f.cheer + " ★  ")
		p.ExpireAt(ends)
		Celebrate(p, widget.Below(p.Canvas, p.FieldTop()), f.player.Settings, f.window.Now, f.cheered)
	}
}

// Shown is the state of a run as one frame showed it, and where that frame put it.
type Shown struct {
	live.Snapshot
	Area games.Canvas // of the board
	Side games.Canvas // what is left of the side panel

	field *Field
	top   int
}

// Paint draws the header, the field and the side panel's figures.
func (f *Field) Paint(p *widget.Page, title, aside string) Shown {
	shown := Shown{field: f, top: p.FieldTop()}
	p.FieldWidth = f.Run.Mode.Width
	shown.Area, shown.Side = p.Split(p.Sub(0, shown.top, games.Size{W: p.W, H: p.H - 2*shown.top}))
	var lasts time.Duration
	shown.Snapshot, lasts = f.Run.Paint(shown.Area, widget.Lit(f.View, f.Light))
	if lasts > 0 {
		p.ExpireAt(f.window.Clock.Now().Add(lasts))
	}
	mode, playing := f.Run.Mode, shown.Phase == live.Playing
	if playing && !mode.Stepped() {
		p.ExpireAt(f.window.Clock.Now().Add(time.Second - shown.Time%time.Second))
	}
	if playing && shown.Client == f.player.Client {
		p.Mouse = Mouse(mode.Game, f.player.Settings)
	}
	shown.Side = p.Figures(shown.Side, title, aside, mode, shown.Result)
	return shown
}

// PaintWatchers shows in the header how many people are watching the client. The narrow layout puts the number after the title.
func PaintWatchers(p *widget.Page, client *live.Client, title string) {
	watchers := client.Feed.Watchers.Size()
	switch {
	case watchers == 0:
	case p.Wide:
		widget.Centre(p.Canvas, 0, "● "+strconv.Itoa(watchers)+" watching", games.Good)
	default:
		widget.Write(p.Canvas, term.TextWidth(title)+1, 0, "●"+strconv.Itoa(watchers), games.Good)
	}
}

// Advise returns the tip of a game that is a games.Adviser, and highlights the piece that the tip names.
func (f *Field) Advise() games.Goal {
	advice := f.Run.Advice()
	f.Light = widget.At(advice)
	return advice
}

// Celebrate throws confetti over a canvas for a short time after since, unless the player has turned celebrations off.
func Celebrate(p *widget.Page, c games.Canvas, settings persist.Settings, now, since time.Time) {
	if settings.Calm {
		return
	}
	if lasts := widget.Confetti(c, now.Sub(since)); lasts > 0 {
		p.ExpireAt(now.Add(lasts))
	}
}
