package play

import (
	"slices"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/sshapp/internal/backend/accounts"
	"github.com/arcade/arcade/sshapp/internal/base/term"
	"github.com/arcade/arcade/sshapp/internal/base/words"
	"github.com/arcade/arcade/sshapp/internal/front/ui/field"
	"github.com/arcade/arcade/sshapp/internal/front/ui/screen"
	"github.com/arcade/arcade/sshapp/internal/front/ui/widget"
)

// arenaReadyScreen comes before a shared field, which does not wait for anyone.
type arenaReadyScreen struct {
	*Services
	screen.Base
	mode *games.Mode
}

func (*arenaReadyScreen) Traits() screen.Traits { return screen.Traits{FollowsNews: true} }

func (s *arenaReadyScreen) Handle(e term.Event) {
	key, _ := e.(term.Key)
	if _, arrow := key.Direction(); arrow || key.Chooses() {
		s.Replace(s, newArenaScreen(s.Services, s.mode))
	} else if key.GoesBack() {
		s.Back()
	}
}

func (s *arenaReadyScreen) Paint(p *widget.Page) {
	area, side := p.Split(p.Header(s.mode.Title(), s.Player.Name))
	widget.PaintPreview(area, s.mode)
	company := "Only bots are in it now."
	if n := len(slices.DeleteFunc(slices.Clone(s.News.Digest().Playing), func(p accounts.Person) bool { return p.Mode != s.mode })); n > 0 {
		company = words.Count(n, "players") + " in it now."
	}
	lines := []widget.Text{
		widget.Strong(widget.Blurb(s.mode)), widget.Blank, widget.Plain(company), widget.Blank,
		widget.Muted("You move as soon as you are in. Look for the word \"you\"."), widget.Blank, widget.Selected("  Press Enter to start  "),
	}
	if p.Wide {
		side = widget.Panel(side, "", games.Wall)
		widget.Flow(side, side.W, lines)
		p.FinishSide(nil)
	} else {
		widget.Dialog(area, "", lines...)
	}
	p.Offer(area, widget.NoLine, term.Enter)
	p.Footer(widget.Key("Enter", "start"))
}

func (s *arenaReadyScreen) Help() screen.Topic { return field.Topic(s.mode) }
