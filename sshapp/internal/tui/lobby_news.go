package tui

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/arcade/arcade/persist"
	"github.com/arcade/arcade/sshapp/internal/accounts"
	"github.com/arcade/arcade/sshapp/internal/tui/widget"
	"github.com/arcade/arcade/sshapp/internal/words"
)

const recordNewsLife = 10 * time.Minute

func (s *session) guestNotice(wide bool) string {
	switch {
	case s.visitor.Fingerprint != "" && wide:
		return "Your address has made too many players today: as a guest, nothing is kept."
	case s.visitor.Fingerprint != "":
		return "Guest for today: nothing is kept"
	case wide:
		return "You are a guest, so nothing is kept. Make a key with ssh-keygen and come back."
	default:
		return "Guest: nothing kept. Run ssh-keygen."
	}
}

// dailyNews counts down in hours unless a daily is chosen, to leave an idle lobby in peace.
func (s *lobbyScreen) dailyNews(p *widget.Page) string {
	wide := p.Wide
	played, dailies := 0, 0
	for _, mode := range s.catalogue.Modes {
		if mode.Daily {
			dailies++
		}
		if s.dailies.Tries[mode].Status.Finished() {
			played++
		}
	}
	if dailies == 0 {
		return ""
	}
	chosen := s.choice().mode
	onDaily := chosen != nil && chosen.Daily
	left := s.today().AddDate(0, 0, 1).Sub(s.now)
	unit, next := time.Hour, fmt.Sprintf("%dh", left/time.Hour)
	if onDaily || left < time.Hour {
		unit, next = time.Minute, fmt.Sprintf("%dh %02dm", left/time.Hour, left/time.Minute%60)
	}
	p.ExpireAt(s.now.Add(left%unit + time.Millisecond))

	state := fmt.Sprintf("Dailies %d/%d", played, dailies)
	if onDaily {
		state = attemptState(s.dailies.Tries[chosen])
		if wide {
			state = "Today's try: " + strings.ToLower(state)
		}
	}
	if wide {
		return fmt.Sprintf("%s · streak: %s · next deal in %s", state, words.Count(s.dailies.Streak, "days"), next)
	}
	return fmt.Sprintf("%s · streak %d · new %s", state, s.dailies.Streak, next)
}

func attemptState(run persist.Run) string {
	switch {
	case run.ID == 0:
		return "Not played"
	case run.Status == persist.Ranked:
		return "Played"
	default:
		return words.Sentence(run.Status.String())
	}
}

// newsLine returns what most needs saying under the menu.
func (s *lobbyScreen) newsLine(p *widget.Page) widget.Text {
	either := func(wide, narrow string) string {
		if p.Wide {
			return wide
		}
		return narrow
	}
	chosen, record := s.choice().mode, s.digest.Record
	playing := slices.IndexFunc(s.digest.Playing, func(p accounts.Person) bool { return p.Name != s.name })
	switch {
	case chosen != nil && chosen.Daily && !s.visitor.Guest():
		return widget.Muted(s.dailyNews(p))
	case len(s.rivals) > 0:
		r, key := s.rivals[0], s.keys.Label("v")
		return widget.Warning(either(fmt.Sprintf("%s passed you in %s, with %s. Press %s to see how.", r.Name, r.Mode.Title(), words.Figure(r.By, r.Row), key),
			fmt.Sprintf("%s passed you: %s replays", r.Name, key)))
	case len(s.digest.Races) > 0:
		race := s.digest.Races[0]
		return widget.Accent(either(fmt.Sprintf("%s has a race open in %s. Join it under Together.", race.Host, race.Mode.Title()), "A race is open: see Together"))
	case record != nil && s.now.Sub(record.At) < recordNewsLife:
		p.ExpireAt(record.At.Add(recordNewsLife))
		return widget.Accent(either(fmt.Sprintf("★ New record in %s: %s, %s", record.Mode.Title(), record.Row.Name, words.Result(record.Mode, record.Row.Run)),
			fmt.Sprintf("★ Record: %s, %s", record.Row.Name, record.Mode.Title())))
	case s.visitor.Guest():
		return widget.Warning(s.guestNotice(p.Wide))
	case playing >= 0:
		return widget.Plain(s.digest.Playing[playing].Name + " plays " + s.digest.Playing[playing].Mode.Title())
	default:
		return widget.Muted(s.dailyNews(p))
	}
}
